// What holds for the duty-cycle, reconstruction and mobile labs alike.
import { readFileSync } from "node:fs";
import { expect, hash, type Lab, quietmote, test, timeless } from "./harness.js";

/** Each lab's name, and a setting with a good value, a bad one and the complaint. */
const labs = {
  duty: ["Duty cycle", "Then sleep for", "9", "Send", "0"],
  reconstruct: ["Reconstruct", "Silent rows", "50 70", "Silent rows", "50 9999"],
  mobile: ["Mobile", "Price of energy (alpha)", "0.5", "Price of energy (alpha)", "-1"],
};

async function fill(lab: Lab, label: string, text: string) {
  await lab.field(label).fill(text);
  await lab.field(label).blur();
}

for (const [id, [name, label, value, badLabel, badValue]] of Object.entries(labs)) {
  test(`${id}: the page and the command line give the same results and events`, async ({
    lab,
  }, info) => {
    const [scenario, log] = [`examples/${id}.toml`, info.outputPath("events")];
    const sets = id === "mobile" ? ["--set", "mobile.duration_s=900"] : [];
    const native = JSON.parse(quietmote("run", scenario, ...sets, "--json", "--events", log));
    await lab.open(quietmote("link", scenario, ...sets));
    expect(timeless(await lab.results())).toEqual(timeless(native));
    let events = "";
    for (const { method } of native.runs) events += await lab.studyEvents(method);
    expect(hash(events)).toBe(hash(readFileSync(log, "utf8")));
  });

  test(`${id}: a link brings the setting, the method, the tab and the cursor`, async ({
    lab,
    friend,
    page,
  }) => {
    await lab.open();
    await lab.press(name);
    await expect(lab.field(label)).toBeVisible();
    await lab.expectState("ready");
    const before = await page.locator(".results tbody").innerText();
    await fill(lab, label, value);
    await expect(page.locator(".results tbody")).not.toHaveText(before, { useInnerText: true });
    await page.locator("[data-method]").nth(1).click();
    await lab.tabs.nth(1).click();
    await page.getByRole("slider", { name: "Epoch" }).fill("77");
    await lab.settle();
    await expect(page).toHaveURL(/epoch=77.*tab=/);
    expect(new URL(page.url()).hash.length).toBeLessThan(300);

    await friend.open(page.url());
    await friend.settle();
    await expect(friend.field(label)).toHaveValue(value);
    expect((await friend.pictures())[0]).toBe((await lab.pictures())[0]);
    const details = await page.locator(".details").innerText();
    await expect(friend.page.locator(".details")).toHaveText(details, { useInnerText: true });
  });

  test(`${id}: a bad value is explained, and the last result stays`, async ({ lab, page }) => {
    await lab.open(`#lab=${id}&paused=1`);
    const before = await page.locator(".results tbody").innerText();
    await fill(lab, badLabel, badValue);
    await lab.expectState("error");
    await expect(page.locator(".field.invalid")).toContainText(badLabel);
    expect(await page.locator(".results tbody").innerText()).toBe(before);
    await lab.press("Use the example");
    await lab.expectState("ready");
  });

  test(`${id}: every tab says something, and never NaN`, async ({ lab, page }) => {
    await lab.open(`#lab=${id}&paused=1`);
    const seen = new Set();
    for (const tab of await lab.tabs.all()) {
      await tab.click();
      await lab.settle();
      seen.add(await page.locator(".subtitle").innerText());
      await expect(page.locator(".board")).not.toContainText(/NaN|\binf\b/);
    }
    expect(seen.size).toBe(await lab.tabs.count());
  });

  test(`${id}: a sweep gives the command line's rows`, async ({ lab }, info) => {
    const method = { duty: "hush", reconstruct: "linear", mobile: "sampling" }[id];
    const sets = [`${id}.methods=["${method}"]`, "sweep.seed=[1,2,3]"];
    const args = [`examples/${id}.toml`, ...sets.flatMap((set) => ["--set", set])];
    await lab.open(quietmote("link", ...args));
    await expect(lab.page.locator("[data-points]")).toHaveAttribute("data-points", "3");
    const saved = readFileSync(await lab.download("Save as JSON", info.outputPath("rows")), "utf8");
    const rows = (text: string) =>
      timeless({
        runs: text
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
      });
    expect(rows(saved)).toEqual(rows(quietmote("sweep", ...args, "--json")));
  });
}

test("each lab opens as it was left, and Back crosses labs", async ({ lab, page }) => {
  await lab.open();
  await lab.field("k").fill("2");
  await expect(page.locator(".energy")).toContainText("Top 2");
  await lab.expectState("ready");
  const topk = await lab.energies();
  await lab.press("Duty cycle");
  await lab.field("Send").fill("5");
  await expect(page.locator(".picture")).toContainText("Sends 5");
  await expect(page).toHaveURL(/method=gm/);
  await lab.press("Top-k");
  await lab.expectEnergies(topk);
  await expect(page).toHaveURL(/method=fugpr/);
  await lab.press("Duty cycle");
  await expect(lab.field("Send")).toHaveValue("5");
  await expect(page).toHaveURL(/method=gm/);
  await page.goBack();
  await lab.expectEnergies(topk);
});

test("Back returns through every lab, however briefly it was open", async ({ lab, page }) => {
  await lab.open();
  await page.evaluate(() => location.assign("#lab=duty"));
  await expect(page.locator(".study")).toBeVisible();
  await page.evaluate(async () => {
    for (const index of [2, 3]) {
      document.querySelectorAll<HTMLElement>(".labs button")[index].click();
      await new Promise((next) => setTimeout(next, 30));
    }
  });
  await expect(page).toHaveURL(/method=learned/);
  for (const earlier of ["reconstruct", "duty", "topk"]) {
    await page.goBack();
    await expect(page.locator("body")).toHaveAttribute("data-lab", earlier);
  }
});

test("an open file comes along to the labs of one device", async ({ lab, page }) => {
  await lab.open();
  await lab.drop("examples/greenhouse.csv");
  await lab.press("Use this data");
  await lab.press("Duty cycle");
  await expect(page.locator(".study")).toBeVisible();
  await lab.expectState("ready");
  await expect(lab.field("Data").locator(":checked")).toHaveText("greenhouse.csv");
});

test("a slow run can be stopped and replaced", async ({ lab, page }) => {
  const slow = ["--set=trace.epochs=40000", "--set=reconstruct.outage_rows=[40,79]"];
  await page.goto(quietmote("link", "examples/reconstruct.toml", ...slow));
  await expect(page.locator(".picture .working progress[value]")).toBeVisible();
  await lab.press("Stop");
  await expect(page.locator("[data-method=mogp]")).toContainText("stopped");
  await lab.press("Duty cycle");
  await lab.expectState("ready");
  expect(Object.keys(await lab.energies())).toHaveLength(7);
});

test("a first visit to one lab fetches no other lab's worker", async ({ lab, page }) => {
  const fetched = new Set<string>();
  page.on("request", (request) => fetched.add(request.url().match(/\w+(?=-worker_bg)/)?.[0]));
  await lab.open("#lab=duty");
  expect([...fetched].filter(Boolean)).toEqual(["duty"]);
});
