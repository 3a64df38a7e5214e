import { readFileSync, writeFileSync } from "node:fs";
import { expect, nativeEnergies, test } from "./harness.js";

const FILE = "examples/office.csv";
const expected = () =>
  nativeEnergies("examples/office.toml", "--set=topk={k=3}", "--set=network={}");

test("a file outlasts a reload, is listed with its size, and can be deleted", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.drop(FILE);
  await lab.expectEnergies(expected());
  await lab.seek(120);
  await expect(page).toHaveURL(/epoch=120/);
  await lab.press("Your files (1)");
  await expect(page.locator(".files li")).toHaveText(/office.csv\s*6\skB\s*Delete/);
  await page.reload();
  await lab.expectEnergies(expected());
  const address = page.url();

  await lab.open();
  await lab.press("Your files (1)");
  await page.getByRole("checkbox", { name: "office.csv" }).check();
  await lab.press("Open");
  await lab.expectEnergies(expected());
  await lab.press("Your files (1)");
  await lab.press("Delete office.csv");
  await expect(page.locator(".files li")).toHaveCount(0);
  await page.goto("about:blank");
  await page.goto(address);
  await expect(lab.alert).toContainText("needs the file “office.csv”");
});

const failures = {
  "turned off": () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  },
  full: () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  },
};

for (const [name, failure] of Object.entries(failures)) {
  test(`with storage ${name}, it says so and carries on`, async ({ lab, page }) => {
    await page.addInitScript(failure);
    await lab.open();
    await lab.drop(FILE);
    await expect(lab.alert).toContainText("lasts only until this page is closed");
    await lab.expectEnergies(expected());
    await lab.expectState("ready");
  });
}

test("a saved scenario opens in the page and on the command line", async ({
  lab,
  friend,
}, info) => {
  await lab.open();
  await lab.drop("examples/office.toml", FILE, "examples/office-positions.csv");
  const energies = nativeEnergies("examples/office.toml");
  await lab.expectEnergies(energies);
  await lab.press("Share");
  const plain = await lab.download("Save scenario", info.outputPath("plain.toml"));
  const whole = await lab.download("Save scenario with data", info.outputPath("whole.toml"));
  expect(readFileSync(plain, "utf8")).not.toContain("[data]");
  expect(nativeEnergies(whole)).toEqual(energies);

  await friend.open();
  await friend.drop(plain);
  await expect(friend.alert).toContainText("needs the files");
  await friend.drop(FILE, "examples/office-positions.csv");
  await friend.expectEnergies(energies);
  await friend.open();
  await friend.drop(whole);
  await friend.expectEnergies(energies);
});

test("data too large for a link is offered as a scenario file", async ({ lab }) => {
  await lab.open();
  await lab.drop("assets/samples/vlinder-temperature.csv");
  await expect(lab.page.locator(".network")).toContainText("27 nodes");
  await lab.press("Share");
  await lab.press("Copy link with data");
  await expect(lab.page.getByRole("dialog").getByRole("status")).toContainText(
    "too large for a link",
  );
  await expect(lab.field("Link")).not.toHaveValue(/data=/);
});

test("no request carries any part of an upload", async ({ lab, page }, info) => {
  const sent: string[] = [];
  page.context().on("request", (request) => {
    sent.push(
      JSON.stringify([request.method(), request.url(), request.headers(), request.postData()]),
    );
  });
  writeFileSync(
    info.outputPath("hushed.csv"),
    readFileSync("examples/greenhouse.csv", "utf8").replaceAll("north", "secret"),
  );
  await lab.open();
  await lab.drop(info.outputPath("hushed.csv"));
  await lab.press("Use this data");
  await lab.press("Share");
  await lab.press("Copy link with data");
  await expect(lab.field("Link")).toHaveValue(/data=/);
  expect(page.url()).not.toContain("data=");
  await page.reload();
  await lab.expectState("ready");
  expect(sent.length).toBeGreaterThan(10);
  const isPlain =
    /^\["GET","http:\/\/127.0.0.1:\d+\/dist\/(\d+\/[\w.-]+(\?name=[\w-]+)?)?",.*,null\]$/;
  expect(
    sent.filter((request) => !isPlain.test(request) || /secret|hushed|v1=/.test(request)),
  ).toEqual([]);
});
