// Times dragging a reading on 64 nodes: to the redrawn chart, and to the recomputed future.
import { open, quietmote, withSite } from "./site.js";

const DRAGS = 20;
const suite = `${process.env.QUIETMOTE_DATA}/topk`;
const scenarios = [
  ["The opening scenario", "examples/opening.toml"],
  ["`uwa_temperature_64`", `${suite}/uwa_temperature_64.toml`],
];

/** @typedef {{ isSameFrame: boolean, drawn: number, watched: number, all: number }} Timing */

/** Runs in the page: times the next move of the pointer. @returns {Promise<Timing>} */
function timeNextMove() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".windows canvas"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const timing = { isSameFrame: false, drawn: 0, watched: 0, all: 0 };
  return new Promise((done) => {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const since = () => performance.now() - event.timeStamp;
      context.clearRect = function (...area) {
        queueMicrotask(() => {
          timing.drawn ||= since();
        });
        CanvasRenderingContext2D.prototype.clearRect.apply(this, area);
      };
      // An observer first reports after the next frame's callbacks, and before that frame is shown.
      const frame = new ResizeObserver(() => {
        timing.isSameFrame = timing.drawn > 0;
        frame.disconnect();
      });
      frame.observe(canvas);
      // The first result marks the other methods as stale, and the last one ends the job.
      const observer = new MutationObserver(() => {
        if (document.querySelector(".results .stale")) timing.watched ||= since();
        if (timing.watched && document.body.dataset.state === "ready") {
          observer.disconnect();
          done({ ...timing, all: since() });
        }
      });
      observer.observe(document.body, { attributes: true, subtree: true });
    };
    addEventListener("pointermove", follow, { capture: true, once: true });
  });
}

/** @param {number[]} times */
function spread(times) {
  times.sort((a, b) => a - b);
  return [times[times.length >> 1], times[times.length - 1]]
    .map((ms) => `${ms.toFixed(0)} ms`)
    .join(", ");
}

await withSite(async (browser, origin) => {
  console.log(
    "\n| Scenario | Watched | In the same frame | Chart redrawn | Its future | All methods |",
  );
  console.log("|---|---|---|---|---|---|");
  for (const [name, scenario] of scenarios) {
    for (const method of ["fugpr", "hush"]) {
      const link = `${quietmote(["link", scenario])}&method=${method}&paused=1`;
      const page = await open(browser, origin, link);
      /** @type {Timing[]} */
      const timings = [];
      for (let drag = 0; drag < DRAGS; drag++) {
        await page.getByRole("slider", { name: "Epoch" }).fill(String(110 + 20 * drag));
        await page.locator("main[data-resting]").waitFor();
        await page.waitForTimeout(200);
        await page.locator(".handle").first().hover({ force: true });
        const { x, y } = (await page.locator(".handle").first().boundingBox()) ?? { x: 0, y: 0 };
        await page.mouse.down();
        const timing = page.evaluate(timeNextMove);
        await page.waitForTimeout(50);
        await page.mouse.move(x + 12, y + 12 + 40 + 5 * drag);
        timings.push(await timing);
        await page.mouse.up();
        await page.getByRole("button", { name: "Undo" }).click();
        await page.locator("body[data-state=ready]").waitFor();
      }
      const same = `${timings.filter((timing) => timing.isSameFrame).length} of ${DRAGS}`;
      const keys = /** @type {const} */ (["drawn", "watched", "all"]);
      const spreads = keys.map((key) => spread(timings.map((timing) => timing[key])));
      console.log(`| ${name} | \`${method}\` | ${same} | ${spreads.join(" | ")} |`);
      await page.close();
    }
  }
});
