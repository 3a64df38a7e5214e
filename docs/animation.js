// Records the README's animation from the built page: node docs/animation.js
import sharp from "sharp";
import { withSite } from "../bench/speed/site.js";

const FRAME_MS = 80;

/** Runs in the page: screenshots leave the pointer out, so this draws one. */
function showPointer() {
  const pointer = document.body.appendChild(document.createElement("i"));
  pointer.style.cssText = `position: fixed; width: 26px; height: 26px; translate: -50% -50%;
    border-radius: 50%; background: #1a202940; pointer-events: none; left: -50px`;
  addEventListener("pointermove", ({ clientX, clientY }) => {
    Object.assign(pointer.style, { left: `${clientX}px`, top: `${clientY}px` });
  });
}

await withSite(async (browser, origin) => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  /** @type {Buffer[]} */
  const frames = [];
  // The page's clock moves only when told to, so the result is the same on a slow machine.
  const record = async (count = 1) => {
    for (let frame = 0; frame < count; frame++) {
      await page.clock.runFor(FRAME_MS);
      await page.locator("body[data-state=ready]").waitFor();
      frames.push(await page.screenshot());
    }
  };
  /** @param {number} x @param {number} from @param {number} to @param {number} steps */
  const glide = async (x, from, to, steps) => {
    for (let step = 1; step <= steps; step++) {
      await page.mouse.move(x, from + ((to - from) * step) / steps);
      await record();
    }
  };

  await page.clock.install();
  await page.goto(`${origin}/dist/`);
  await page.locator("body[data-state=ready]").waitFor();
  await page.getByLabel("Method to watch").selectOption("FILA lazy");
  await page.getByRole("slider", { name: "Epoch" }).fill("202");
  await page.getByRole("heading", { name: "Quietmote" }).click();
  await page.locator("main[data-resting]").waitFor();
  await page.evaluate(showPointer);
  await page.clock.pauseAt(Date.now() + 60_000);

  const handle = await page.locator('.handle[data-node="7"]').boundingBox();
  const [x, y] = [(handle?.x ?? 0) + 12, (handle?.y ?? 0) + 12];
  await record(8);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await glide(x, y, y - 100, 14);
  await record(6);
  await page.mouse.up();
  await page.mouse.move(-50, -50);
  await record(80);
  await page.keyboard.press("k");
  await record(30);

  const gif = { delay: frames.map(() => FRAME_MS), colours: 128, dither: 0, interFrameMaxError: 4 };
  await sharp(frames, { join: { animated: true } })
    .gif(gif)
    .toFile("docs/page.gif");
});
