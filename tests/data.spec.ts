import { readFileSync } from "node:fs";
import { expect, nativeEnergies, test } from "./harness.js";

const FILES = ["examples/office.csv", "examples/office-positions.csv"];
const asUploaded = (network: string) =>
  nativeEnergies("examples/office.toml", "--set", "topk={k=3}", "--set", `network=${network}`);

test("a file from the picker runs, and nothing of it leaves the page", async ({ lab, page }) => {
  await lab.open();
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.locator("input[name=data]").setInputFiles(FILES[0]);
  await lab.expectEnergies(asUploaded("{}"));
  await lab.seek(120);
  await expect(page).toHaveURL(/epoch=120&paused=1$/);
  expect(page.url().length).toBeLessThan(300);
  const ownCode = /^GET http:\/\/127.0.0.1:\d+\/dist\/\d+\/[\w.-]+(\?name=reader-worker)?$/;
  expect(requests.filter((request) => !ownCode.test(request))).toEqual([]);
});

test("dropped readings and positions run, and a friend is asked for them", async ({
  lab,
  friend,
  page,
}) => {
  await lab.open();
  await lab.drop(...FILES);
  const energies = asUploaded("{positions='office-positions.csv'}");
  await lab.expectEnergies(energies);
  await lab.seek(120);
  await expect(page).toHaveURL(/epoch=120/);

  await friend.page.goto(page.url());
  await expect(friend.alert).toContainText(
    "needs the files “office.csv” and “office-positions.csv”",
  );
  await friend.drop(FILES[0]);
  await expect(friend.alert).toContainText("needs the file “office-positions.csv”");
  await friend.drop(FILES[1]);
  await friend.expectEnergies(energies);
  expect(await friend.epoch()).toBe(120);
});

test("a link with data is an explicit choice, and opens without the file", async ({
  lab,
  friend,
}) => {
  await lab.open();
  await lab.drop(FILES[0]);
  await lab.expectEnergies(asUploaded("{}"));
  await lab.press("Share");
  await expect(lab.field("Link")).not.toHaveValue(/data=/);
  await lab.press("Copy link with data");
  await expect(lab.field("Link")).toHaveValue(/data=/);
  await friend.open(await lab.field("Link").inputValue());
  await friend.expectEnergies(asUploaded("{}"));
});

test("markup in a header stays text", async ({ lab, page }) => {
  await lab.open();
  await lab.choose(
    "<i>.csv",
    readFileSync(FILES[0], "utf8").replace(/,(?=[a-z])/g, ",<img src=x>"),
  );
  await expect(page.locator(".answer")).toContainText("<img src=x>");
  await expect(page.locator("img")).toHaveCount(0);
});

test("gaps, ties and constant readings play without a fault", async ({ lab, page }) => {
  await lab.open();
  const row = (epoch: number) =>
    epoch % 7 === 0 ? `${epoch},,,` : `${epoch},5,5,${epoch % 2 ? "" : 5}`;
  await lab.choose(
    "flat.csv",
    ["epoch,a,b,c", ...Array.from({ length: 130 }, (_, epoch) => row(epoch))].join("\n"),
  );
  await expect(page.locator(".network")).toContainText("3 nodes");
  await page.getByRole("slider", { name: "Speed" }).fill("5");
  await expect.poll(() => lab.epoch()).toBe(129);
  await expect(page.locator(".results td:last-child")).toHaveText(Array(8).fill("✓"));
});
