import { readFileSync } from "node:fs";
import { expect, test } from "./harness.js";

/** Ten days of a probe, as a European spreadsheet saves them. */
function probe() {
  const row = (index: number) => {
    const time = new Date(Date.UTC(2024, 4, 13) + index * 900_000).toISOString();
    const [wave, date] = [Math.sin((index / 48) * Math.PI), `${time.slice(8, 10)}.05.2024`];
    const oxygen = index >= 100 && index < 140 ? "" : (9 + wave).toFixed(2);
    return `${date} ${time.slice(11, 16)};${(12 + 2 * wave).toFixed(2).replace(".", ",")};${oxygen.replace(".", ",")}`;
  };
  return [
    "Probe 7",
    "Time;Temp (°C);<b>O2</b>",
    ...Array.from({ length: 960 }, (_, i) => row(i)),
  ].join("\r\n");
}

test("an engineer goes from a file to a bound, advice and firmware settings", async ({
  lab,
  page,
}, info) => {
  await lab.open("#lab=duty");
  await lab.choose("probe.csv", probe());
  await expect(lab.preview).toContainText("2 channels by 960 epochs");
  await lab.press("Use this data");
  await expect(lab.field("<b>O2</b>")).toBeChecked();
  await lab.field("<b>O2</b>").uncheck();
  await page.getByLabel("Bound for Temp").fill("0,25");
  await expect(page.locator(".standings")).toContainText("within ±0.25");
  await lab.expectState("ready");
  const runs = Object.fromEntries((await lab.results()).runs.map((run) => [run.method, run]));
  expect(runs.gm.sent).toBe(384);
  for (const method of ["deadband", "lms", "dbp", "hush"]) {
    expect(runs[method].max_abs_error).toBeLessThanOrEqual(0.25);
  }

  await lab.press("Advice");
  await lab.press("Use Hush");
  await expect(page.locator(".picture > header > h2")).toHaveText("Hush");
  await page.locator("[data-method=deadband]").click();
  await lab.press("Export");
  await page.getByRole("button", { name: /^ESPHome/ }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Save as/ }).click();
  await (await download).saveAs(info.outputPath("filters"));
  expect(readFileSync(info.outputPath("filters"), "utf8")).toMatch(/delta: 0\.2/);
});

test("a press chooses the window whose steps are worked through", async ({ lab, page }) => {
  await lab.open("#lab=duty&tab=grey");
  const [steps, stage] = [page.locator(".subtitle"), page.locator(".picture .stage")];
  await expect(steps).toContainText("epochs 600 to 603");
  await stage.click({ position: { x: 150, y: 80 } });
  await expect(steps).not.toContainText("epochs 600");
  const first = Math.floor((await lab.epoch()) / 10) * 10;
  await expect(steps).toContainText(`epochs ${first} to ${first + 3}`);
});

test("the picture zooms and pans, and saves what it shows", async ({ lab, page }) => {
  await lab.open("#lab=duty");
  const epochs = async () => {
    await lab.settle();
    const truth = (await lab.table("Picture")).filter(([series]) => series === "Truth");
    return [truth[0], truth.at(-1)].map((row) => Number(row[1]));
  };
  await lab.press("Zoom in");
  expect(await epochs()).toEqual([566, 646]);
  await page.mouse.move(800, 200);
  await page.mouse.down();
  await page.mouse.move(500, 200, { steps: 4 });
  await page.mouse.up();
  expect((await epochs())[0]).toBeGreaterThan(580);
});

test("the first sweep moves a bound that is set, and says when a figure does not move", async ({
  lab,
  page,
}) => {
  await lab.open("#lab=duty");
  await lab.field("Bound for ph").fill("0.04");
  await expect(page.locator(".standings")).toContainText("within ±0.04,");
  await lab.press("Sweep");
  await expect(lab.field("duty.max_errors.ph")).toHaveValue("0.01, 0.02, 0.04, 0.08, 0.16");
  await expect(page.locator("[data-points]")).toHaveAttribute("data-points", "5");
  await expect(page.locator(".means > .callout")).toBeHidden();
  await lab.field("Metric").selectOption("Readings");
  await expect(page.locator(".means > .callout")).toContainText("does not change this figure");
});
