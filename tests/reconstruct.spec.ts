import { readdirSync } from "node:fs";
import { expect, test } from "./harness.js";

test("a press drops a reading, a drag drops a stretch, and the link keeps both", async ({
  lab,
  friend,
  page,
}) => {
  await lab.open("#lab=reconstruct");
  const stage = await page.locator(".picture .stage").boundingBox();
  const [before] = await lab.pictures();
  await page.mouse.click(stage.x + 200, stage.y + 55);
  await expect(page.getByRole("button", { name: "Close my gaps" })).toBeVisible();
  await lab.settle();
  expect(Object.values((await lab.results()).runs[0].rmse).filter(Boolean)).toHaveLength(2);
  await page.mouse.move(stage.x + 700, stage.y + 150);
  await page.mouse.down();
  await page.mouse.move(stage.x + 900, stage.y + 150, { steps: 4 });
  await page.mouse.up();
  await expect
    .poll(
      async () => Object.values((await lab.results()).runs[0]?.rmse ?? {}).filter(Boolean).length,
    )
    .toBe(3);
  await lab.settle();

  await lab.press("Share");
  await friend.open(await lab.field("Link").inputValue());
  await page.keyboard.press("Escape");
  expect((await friend.results()).runs[0].rmse).toEqual((await lab.results()).runs[0].rmse);
  await friend.press("Close my gaps");
  await friend.page.getByRole("slider", { name: "Epoch" }).fill("59");
  await expect(friend.page.getByRole("button", { name: "Close my gaps" })).toBeHidden();
  expect((await lab.pictures())[0]).not.toBe(before);
});

for (const ending of [".csv", ".mat"]) {
  test(`one drop of the ten ${ending} frames gives the paper's tables @real-data`, async ({
    lab,
    page,
  }) => {
    const folder = `${process.env.QUIETMOTE_DATA}/quindio`;
    await lab.open("#lab=reconstruct&tab=tables");
    await lab.drop(
      ...readdirSync(folder)
        .filter((name) => name.endsWith(ending))
        .map((name) => `${folder}/${name}`),
    );
    await lab.press("Use this data");
    await expect(page.locator(".details table").first()).toContainText("datosprueba10");
    const numbered = page.locator(".details caption", { hasText: /^Table \d/ });
    await expect(numbered).toHaveCount(4);
    await lab.expectState("ready");
  });
}

test("an outage goes with its sensor", async ({ lab, page }) => {
  await lab.open("#lab=reconstruct");
  await lab.field("do").uncheck();
  await expect(lab.field("Silent sensor").locator(":checked")).toHaveText("None");
  await expect(page.locator(".standings > header")).not.toContainText("silent");
  await lab.expectState("ready");
});

test("one channel of neighbouring nodes can be the outputs", async ({ lab, page }) => {
  const row = (index: number) => {
    const [minute, mote] = [Math.floor(index / 3), index % 3];
    const wave = Math.sin(minute / 6) + mote / 4;
    return `2024-05-13 10:${String(minute).padStart(2, "0")},m${mote},${(20 + wave).toFixed(2)},${(50 - wave).toFixed(1)}`;
  };
  await lab.open("#lab=reconstruct");
  const rows = Array.from({ length: 150 }, (_, index) => row(index));
  await lab.choose("motes.csv", ["time,mote,temperature,humidity", ...rows].join("\n"));
  await lab.press("Use this data");
  await expect(page.locator(".channels .check")).toHaveText(["temperature", "humidity"]);
  await lab.field("Node").selectOption("Every node's humidity");
  await expect(page.locator(".channels .check")).toHaveText(["m0", "m1", "m2"]);
  await lab.expectState("ready");
});
