// Times whole scenarios through the page and the command line, and playback in the page.
import { execFileSync } from "node:child_process";
import { withSite } from "./site.js";

/** @typedef {import("@playwright/test").Page} Page */

const suite = `${process.env.QUIETMOTE_DATA}/topk`;
/** @param {number} nodes @param {number} epochs */
const synthetic = (nodes, epochs) => [
  "examples/opening.toml",
  ...[`trace.nodes=${nodes}`, `trace.epochs=${epochs}`, "topk.k=5"].map((set) => `--set=${set}`),
];
/** @type {[string, string[], number][]} */
const scenarios = [
  ["The opening scenario", ["examples/opening.toml"], 5],
  ["`uwa_temperature_144`", [`${suite}/uwa_temperature_144.toml`], 5],
  ["`intel_temperature_2004-03-01`", [`${suite}/intel_temperature_2004-03-01.toml`], 5],
  ["1,000 nodes, 1,100 epochs", synthetic(1000, 1100), 3],
  ["1,000 nodes, 10,100 epochs", synthetic(1000, 10100), 1],
];

/** @param {string[]} args */
const quietmote = (args) => execFileSync("target/release/quietmote", args, { encoding: "utf8", maxBuffer: 1 << 28 }).trim();

/** @param {number[]} times */
const median = (times) => `${(times.sort((a, b) => a - b)[times.length >> 1] / 1000).toFixed(2)} s`;

/** Runs in the page: marks the frames that first show one result, and all seven. */
function markResults() {
  const look = () => {
    const results = document.querySelectorAll("[data-energy-mj]").length;
    if (results > 0 && !performance.getEntriesByName("first").length) performance.mark("first");
    if (results === 7) performance.mark("all");
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

/** Milliseconds from the start of navigation. @param {Page} page @param {string} address */
async function open(page, address) {
  await page.addInitScript(markResults);
  await page.goto(address);
  await page.waitForFunction(() => performance.getEntriesByName("all").length, null, { timeout: 0, polling: 500 });
  return page.evaluate(() => ["first", "all"].map((mark) => performance.getEntriesByName(mark)[0].startTime));
}

/** Runs in the page: the gaps between frames for three seconds. @returns {Promise<number[]>} */
function frameGaps() {
  return new Promise((done) => {
    /** @type {number[]} */
    const times = [];
    const tick = (/** @type {number} */ now) => {
      times.push(now);
      if (now - times[0] < 3000) requestAnimationFrame(tick);
      else done(times.slice(1).map((time, index) => time - times[index]));
    };
    requestAnimationFrame(tick);
  });
}

/** @param {Page} page */
async function playback(page) {
  const rates = [];
  for (const speed of [1, 8, 128]) {
    await page.getByRole("slider", { name: "Epoch" }).fill("200");
    await page.getByRole("slider", { name: "Speed" }).fill(String(Math.log2(speed)));
    await page.getByRole("button", { name: "Play", exact: true }).click();
    const gaps = await page.evaluate(frameGaps);
    rates.push(Math.round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap)));
  }
  return rates.join(", ");
}

await withSite(async (browser, origin) => {
  console.log("\n| Scenario | Command line | First curves | All seven | Frames a second at 1×, 8×, 128× |");
  console.log("|---|---|---|---|---|");
  for (const [name, args, repeats] of scenarios) {
    const address = `${origin}/dist/${quietmote(["link", ...args])}`;
    const [native, first, all] = /** @type {number[][]} */ ([[], [], []]);
    let rates = "";
    for (let repeat = 1; repeat <= repeats; repeat++) {
      const began = performance.now();
      quietmote(["run", ...args]);
      native.push(performance.now() - began);
      // A new context has an empty cache, so each visit downloads and compiles everything.
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      const times = await open(page, address);
      first.push(times[0]);
      all.push(times[1]);
      if (repeat === repeats) rates = await playback(page);
      await page.close();
    }
    console.log(`| ${name} | ${[native, first, all].map(median).join(" | ")} | ${rates} |`);
  }
});
