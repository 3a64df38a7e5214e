import { expect, test } from "./harness.js";

test("it opens playing, and a press starts a leak that changes only the future", async ({
  lab,
  page,
}) => {
  await lab.open("#lab=mobile");
  const start = await lab.epoch();
  await expect.poll(() => lab.epoch()).toBeGreaterThan(start);
  await page.getByRole("slider", { name: "Epoch" }).fill("2400");
  await lab.settle();
  const [nodes, energies] = [await lab.table("Picture"), await lab.energies()];
  await page.locator(".picture .stage").click({ position: { x: 200, y: 150 } });
  await expect
    .poll(async () => (await lab.energies()).learned ?? 0)
    .toBeGreaterThan(energies.learned);
  await page.getByRole("slider", { name: "Epoch" }).fill("2400");
  await lab.settle();
  expect(await lab.table("Picture")).toEqual(nodes);
  expect((await lab.energies()).flooding).toBe(energies.flooding);
});

test("a rule is typed in the page, and a bad one names its line", async ({ lab, page }) => {
  await lab.open("#lab=mobile&paused=1&method=rule");
  const before = await lab.energies();
  await lab.field("Rule").fill("sample; flood while any reading is above 50");
  await lab.press("Apply");
  await expect.poll(async () => (await lab.energies()).rule ?? before.rule).not.toBe(before.rule);
  await lab.field("Rule").fill("flood\nsing <b>loudly</b>");
  await lab.press("Apply");
  await expect(page.locator(".field.invalid")).toContainText(/line 2/i);
});

test("dropped movements open the mobile lab, and broken ones lose nothing", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.choose("walk.movements", "0 0 0 600 100 0\n0 50 50 600 50 150\n0 120 0 600 120 90\n");
  await expect(page.locator(".standings")).toContainText("3 nodes");
  await lab.expectState("ready");
  await lab.choose("cut.movements", "0 0 0 600 100 0\n0 50 50 600 x\n");
  await expect(lab.alert).toContainText("line 2");
  await expect(page.locator(".standings")).toContainText("3 nodes");
});
