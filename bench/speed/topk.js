// Times whole scenarios through the page and the command line, and playback in the page.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { median, megabytes, quietmote, stall, usage, withSite, workerBytes } from "./site.js";

/** @typedef {import("@playwright/test").Page} Page */

const CHOOSING_MS = 1000;
const suite = `${process.env.QUIETMOTE_DATA}/topk`;
/** @param {number} nodes @param {number} epochs */
const synthetic = (nodes, epochs) => [
  "examples/opening.toml",
  ...[`trace.nodes=${nodes}`, `trace.epochs=${epochs}`, "topk.k=5"].map((set) => `--set=${set}`),
];
/** @type {[string, string[], number][]} */
const scenarios = [
  ["The opening scenario", ["examples/opening.toml"], 3],
  ["`uwa_temperature_144`", [`${suite}/uwa_temperature_144.toml`], 3],
  ["`intel_temperature_2004-03-01`", [`${suite}/intel_temperature_2004-03-01.toml`], 3],
  ["1,000 nodes, 1,100 epochs", synthetic(1000, 1100), 3],
  ["1,000 nodes, 10,100 epochs", synthetic(1000, 10100), 1],
];

/** Runs in the page: marks the frames that first show one new result, and all eight. */
function markResults() {
  performance.clearMarks();
  const stale = document.querySelector("[data-method=tag]")?.getAttribute("data-energy-mj");
  const look = () => {
    const energy = document.querySelector("[data-method=tag]")?.getAttribute("data-energy-mj");
    const results = energy === stale ? 0 : document.querySelectorAll("[data-energy-mj]").length;
    if (results > 0 && !performance.getEntriesByName("first").length) performance.mark("first");
    if (results === 8) performance.mark("all");
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

/** Both marks, in milliseconds after navigation began. @param {Page} page */
async function marks(page) {
  const options = { timeout: 0, polling: 500 };
  await page.waitForFunction(() => performance.getEntriesByName("all").length, null, options);
  return page.evaluate(() => performance.getEntriesByType("mark").map((mark) => mark.startTime));
}

/** With an empty cache, so that everything is fetched and compiled. @param {Page} page @param {string} address */
async function firstVisit(page, address) {
  await page.addInitScript(markResults);
  await page.goto(address);
  return marks(page);
}

/**
 * Opens a scenario's files, or else its link, in a page that is playing a small scenario.
 * Unless they are chosen with the button, the files arrive without warning.
 * @param {Page} page @param {string} scenario @param {string} fragment
 */
async function inOpenPage(page, scenario, fragment, isChosen = false) {
  await page.evaluate(markResults);
  await page.evaluate(() => {
    const note = () => sessionStorage.setItem("began", String(performance.now()));
    for (const event of ["change", "popstate"]) addEventListener(event, note, true);
  });
  const named = readFileSync(scenario, "utf8").matchAll(/^(?:file|positions) = "(.*)"/gm);
  const files = [...named].map(([, name]) => join(dirname(scenario), name));
  if (files.length && isChosen) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open data" }).click();
    await page.waitForTimeout(CHOOSING_MS);
    await (await chooser).setFiles([scenario, ...files]);
  } else if (files.length)
    await page.locator("input[name=data]").setInputFiles([scenario, ...files]);
  else await page.evaluate((fragment) => location.assign(fragment), fragment);
  const times = await marks(page);
  const began = await page.evaluate(() => Number(sessionStorage.getItem("began")));
  return times.map((time) => time - began);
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

/** Runs in the page: counts the pictures of the filter windows from now on. */
function countPictures() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".windows canvas"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const pictures = { count: 0 };
  context.clearRect = function (...area) {
    pictures.count++;
    CanvasRenderingContext2D.prototype.clearRect.apply(this, area);
  };
  return pictures;
}

/** @param {number[]} gaps */
const rate = (gaps) => Math.round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap));

/** Runs in the page: moves the slider of epochs in every frame, from end to end in three seconds. */
function scrub() {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("[aria-label=Epoch]"));
  const [began, first, last] = [performance.now(), Number(slider.min), Number(slider.max)];
  const move = () => {
    const share = (performance.now() - began) / 3000;
    slider.value = String(Math.round(first + share * (last - first)));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (share < 1) requestAnimationFrame(move);
  };
  move();
}

/** Runs in the page: keeps the longest task from now on. */
function watchTasks() {
  sessionStorage.setItem("longest", "0");
  new PerformanceObserver((list) => {
    const times = list.getEntries().map((task) => task.duration);
    sessionStorage.setItem("longest", String(Math.max(Number(sessionStorage.longest), ...times)));
  }).observe({ type: "longtask" });
}

/** @param {Page} page */
async function playback(page) {
  const rates = [];
  for (const speed of [1, 8, 128]) {
    await page.getByRole("slider", { name: "Epoch" }).fill("200");
    await page.getByRole("slider", { name: "Speed" }).fill(String(Math.log2(speed)));
    await page.getByRole("button", { name: "Play", exact: true }).click();
    rates.push(rate(await page.evaluate(frameGaps)));
  }
  const pictures = await page.evaluateHandle(countPictures);
  await page.evaluate(scrub);
  const scrubbing = rate(await page.evaluate(frameGaps));
  const { count } = await pictures.jsonValue();
  return `${rates.join(", ")} | ${scrubbing}, ${Math.round(count / 3)}`;
}

await withSite(async (browser, origin) => {
  const newPage = () => browser.newPage({ viewport: { width: 1366, height: 768 } });
  const small = quietmote(["link", ...synthetic(9, 200)]);
  console.log(
    "\n| Scenario | Command line | Open page | First visit | Memory | Playing | Scrubbing | Long task |",
  );
  console.log("|---|---|---|---|---|---|---|---|");
  for (const [name, args, repeats] of scenarios) {
    const fragment = quietmote(["link", ...args]);
    const [native, warm, cold] = /** @type {number[][][]} */ ([[], [], []]);
    const more = [];
    for (let repeat = 1; repeat <= repeats; repeat++) {
      const { ms, bytes } = usage(["run", ...args]);
      native.push([ms]);

      let page = await newPage();
      cold.push(await firstVisit(page, `${origin}/dist/${fragment}`));
      await page.close();

      page = await newPage();
      await firstVisit(page, `${origin}/dist/${small}`);
      await page.evaluate(watchTasks);
      warm.push(await inOpenPage(page, args[0], fragment));
      if (repeat === repeats) {
        const rates = await playback(page);
        const memories = [bytes, await workerBytes(page)].map(megabytes).join(", ");
        more.push(memories, rates, stall(Number(await page.evaluate("sessionStorage.longest"))));
      }
      await page.close();
    }
    const medians = (/** @type {number[][]} */ runs) =>
      runs[0].map((_, mark) => median(runs.map((run) => run[mark]))).join(", ");
    console.log(`| ${name} | ${[...[native, warm, cold].map(medians), ...more].join(" | ")} |`);
  }

  const [, [name, [scenario]]] = scenarios;
  const firsts = [];
  for (let repeat = 0; repeat < 3; repeat++) {
    const page = await newPage();
    await firstVisit(page, `${origin}/dist/${small}`);
    firsts.push((await inOpenPage(page, scenario, "", true))[0]);
    await page.close();
  }
  console.log(`\nChosen with Open data, ${name} has its first curve in ${median(firsts)}.`);
});
