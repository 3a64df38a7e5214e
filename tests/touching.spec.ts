import { expect, nativeEnergies, test } from "./harness.js";

// At epoch 200 nodes 8, 16 and 7 lead, 15 is the best outsider, and nothing is violated.
const drags = [
  {
    kind: "internal",
    node: "7",
    beside: "16",
    pixels: 24,
    told: /Node 7 rose .* an internal violation/,
  },
  { kind: "join", node: "15", beside: "7", pixels: -12, told: /Node 15 rose .* a join/ },
  { kind: "leave", node: "7", beside: "15", pixels: 14, told: /Node 7 fell .* a leave/ },
];

for (const { kind, node, beside, pixels, told } of drags) {
  test(`a drag provokes ${kind}, and a friend sees the same`, async ({ lab, friend, page }) => {
    await lab.open();
    await lab.seek(200);
    await expect(lab.story).toContainText("nothing is sent");
    const before = await lab.energies();
    await lab.dragReading(node, beside, pixels);
    await expect(lab.story).toContainText(told);
    await expect(page.locator(".story li.ahead").first()).toBeAttached();
    await lab.settle();
    await expect(lab.story.locator("li:visible .round")).toContainText(["report", "probe"]);
    const after = await lab.energies();
    expect(after["fila-lazy"]).not.toBe(before["fila-lazy"]);
    await expect(page).toHaveURL(/epoch=200&paused=1$/);

    await friend.open(page.url());
    await friend.expectEnergies(after);
    await expect(friend.story).toHaveText(await lab.story.textContent());
    await expect
      .poll(async () => String(await friend.pictures()) === String(await lab.pictures()))
      .toBe(true);
    await friend.press("Undo");
    await friend.expectEnergies(before);
  });
}

test("edits are undone, redone and saved for the command line", async ({ lab, page }, info) => {
  await lab.open();
  await lab.seek(200);
  const history = [await lab.energies()];
  await lab.field("Selected node").selectOption("Node 7");
  for (const tool of ["Spike", "Drift", "Noise"]) {
    await lab.seek(200);
    await lab.press(tool);
    await expect.poll(async () => (await lab.energies()).fugpr).not.toBe(history.at(-1).fugpr);
    await lab.expectState("ready");
    history.push(await lab.energies());
  }
  await lab.press("Share");
  const saved = await lab.download("Save scenario", info.outputPath("edited.toml"));
  expect(nativeEnergies(saved)).toEqual(history[3]);
  await page.keyboard.press("Escape");
  for (const step of [2, 1, 0]) {
    await page.keyboard.press("Control+z");
    await lab.expectEnergies(history[step]);
  }
  await lab.press("Redo");
  await lab.expectEnergies(history[1]);
});

test("the base station can be dragged, but no node out of range", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(200);
  const map = await page.locator(".network .stage").boundingBox();
  // The legend takes the lowest 22 pixels, and the grid's rows are a seventh of the rest apart.
  const [x, y, step] = [
    map.x + map.width / 2,
    map.y + (map.height - 22) / 2,
    (map.height - 66) / 7,
  ];
  const drag = async (from: number[], to: number[]) => {
    await page.mouse.move(x + from[0] * step, y + from[1] * step);
    await page.mouse.down();
    await page.mouse.move(x + to[0] * step, y + to[1] * step, { steps: 4 });
    await page.mouse.up();
  };
  await drag([-3.5, -3.5], [-5, -3.5]);
  await expect(page.getByText("out of radio range")).toBeVisible();
  await expect(page.getByRole("button", { name: "Undo" })).toBeHidden();
  await drag([0, 0], [3, -3]);
  const moved = "edits=[{move={node='base',to=[65,65]}}]";
  await lab.expectEnergies(nativeEnergies("examples/opening.toml", "--set", moved));
  expect((await lab.table("Network"))[7].slice(4, 6)).toEqual(["base station", "1"]);
});

test("a pasted table travels in a plain link", async ({ lab, friend, page }) => {
  await lab.open();
  await lab.press("Type a table");
  await lab.field("Readings").fill("A 1 2\nB 3");
  await expect(page.getByRole("button", { name: "Use this table" })).toBeDisabled();
  await lab.field("Readings").fill("Hall\tLab\t<i>\n30\t20\t10\n31\t19\t22,5\n");
  await lab.press("Use this table");
  await lab.settle();
  await lab.press("Next violation");
  await expect(lab.story).toContainText("Node <i> rose to 22.5, out of (−∞, 15]: a join.");
  await lab.settle();
  await expect(page).toHaveURL(/epoch=1&paused=1$/);
  await friend.open(page.url());
  await expect(friend.story).toHaveText(await lab.story.textContent());

  await lab.field("Data").selectOption("Warm patches");
  await expect(lab.field("History")).toHaveValue("100");
});

test("a finger drags a reading on a phone", async ({ browser }) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const context = await browser.newContext({ ...phone, serviceWorkers: "block" });
  const page = await context.newPage();
  await page.goto("#lesson=filter&step=6");
  const handle = page.locator(".handle[data-node=D]");
  await handle.evaluate((handle) => handle.scrollIntoView({ block: "center" }));
  const { x, y, width } = await handle.boundingBox();
  const screen = await context.newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove", up: number) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + width / 2, y: y + width / 2 - up }],
    });
  await touch("touchStart", 0);
  for (const up of [20, 50, 80, 110]) await touch("touchMove", up);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.locator(".story")).toContainText(/Node D rose .* a join/);
  await context.close();
});

test("a press ends when other data takes its node away", async ({ lab, page }) => {
  await lab.open("#lab=topk&paused=1");
  await lab.settle();
  const handle = await lab.handle("16");
  await page.mouse.move(handle.x, handle.y);
  await page.mouse.down();
  await page.evaluate(() => location.assign("#lesson=homework"));
  await expect(page.locator(".network")).toContainText("5 nodes");
  await page.mouse.up();
  await lab.settle();
  await expect(lab.field("Selected node")).toHaveValue("Node…");
});
