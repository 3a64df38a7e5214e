import { expect, nativeEnergies, quietmote, test } from "./harness.js";

test("it opens on a running scenario, from a sub-path, all in view", async ({ lab, page }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(new URL(request.url()).pathname));
  await lab.open();
  await lab.expectEnergies(nativeEnergies("examples/opening.toml"));
  await expect(lab.story).toContainText(/Node \d+ (rose|fell) to/);
  expect(await lab.epoch()).toBeGreaterThan(199);
  expect(requested.filter((path) => !path.startsWith("/dist/"))).toEqual([]);
  for (const part of [".network", ".windows", ".story", ".results", ".transport"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
});

test("stepping, scrubbing and the next violation move every view", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(199);
  const before = await lab.pictures();
  await lab.press("Next violation");
  await expect(lab.story).toContainText(/Epoch 201.*report.*internal.*probe.*reply.*update/);
  await lab.press("Next epoch");
  await expect.poll(() => lab.epoch()).toBe(202);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => lab.epoch()).toBe(201);
  await lab.seek(900);
  const later = await lab.pictures();
  // The last picture is the timeline, which does not depend on the cursor.
  for (const chart of [1, 3, 4]) expect(later[chart]).not.toBe(before[chart]);
  await lab.seek(199);
  await expect.poll(async () => String(await lab.pictures()) === String(before)).toBe(true);
});

test("a cursor that outruns the replay is followed by whole pictures", async ({ lab, page }) => {
  await lab.open();
  // Nothing is fetched ahead of the last epoch, so no request is under way.
  await lab.seek(1099);
  await lab.settle();
  const held = await page.evaluateHandle(() => {
    const [post, held] = [Worker.prototype.postMessage, [] as (() => void)[]];
    Worker.prototype.postMessage = function (message) {
      held.push(() => post.call(this, message));
    };
    return held;
  });
  const slider = page.getByRole("slider", { name: "Epoch" });
  await slider.fill("500");
  await expect.poll(() => held.evaluate((held) => held.length)).toBe(1);
  await slider.fill("900");
  await held.evaluate((held) => held.shift()());
  await expect(lab.story).toContainText("Epoch 500");
  expect(await lab.epoch()).toBe(900);
  await expect(page.locator("main")).not.toHaveAttribute("data-resting");
  await expect.poll(() => held.evaluate((held) => held.length)).toBe(1);
  await held.evaluate((held) => held.shift()());
  await expect(lab.story).toContainText("Epoch 900");
  await lab.settle();
});

test("Space plays even after a button was clicked", async ({ lab, page }) => {
  await lab.open();
  await lab.press("First epoch");
  await page.keyboard.press("Space");
  await expect.poll(() => lab.epoch()).toBeGreaterThan(101);
});

test("an epoch plays one round at a time", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(200);
  for (const stillAhead of [3, 3, 2, 1, 0]) {
    await lab.press("Next round");
    await expect(page.locator(".story li.ahead")).toHaveCount(stillAhead);
  }
  expect(await lab.epoch()).toBe(201);
});

test("playback runs to the last epoch and stops there", async ({ lab, page }) => {
  await lab.open();
  await page.getByRole("slider", { name: "Speed" }).fill("8");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
  expect(await lab.epoch()).toBe(1099);
});

test("a long job can be stopped, and a changed setting replaces it", async ({ lab, page }) => {
  const sets = ["trace.nodes=1500", "trace.epochs=19000"].flatMap((set) => ["--set", set]);
  await page.goto(quietmote("link", "examples/opening.toml", ...sets));
  await expect(page.locator(".results progress").first()).toBeVisible();
  await lab.press("Stop");
  await lab.expectState("ready");
  await expect(page.locator("[data-method=range-caching]")).toContainText("stopped");
  await lab.press("Run again");
  await lab.expectState("running");
  await page.getByText("More settings").click();
  await lab.field("Nodes").fill("64");
  await lab.field("Epochs").fill("1100");
  await lab.expectEnergies(nativeEnergies("examples/opening.toml"));
  await lab.expectState("ready");
});

test("dark follows the system until it is switched, charts included", async ({ lab, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.open();
  await lab.seek(300);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 18, 24)");
  const dark = await lab.pictures();
  await lab.press("Switch between light and dark");
  expect((await lab.pictures())[3]).not.toBe(dark[3]);
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(242, 244, 247)");
});

test("on a phone nothing overflows and the transport stays put", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.open();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expect(page.locator(".transport")).toBeInViewport({ ratio: 1 });
});
