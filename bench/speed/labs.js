// Times the duty-cycle, reconstruction and mobile labs through the page and the command line.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { median, quietmote, withSite } from "./site.js";

/** @typedef {import("@playwright/test").Page} Page */

const data = process.env.QUIETMOTE_DATA;
const folder = mkdtempSync(join(tmpdir(), "quietmote-"));
const river = readFileSync(`${data}/water/logan_river_MS2018.csv`, "utf8").split("\n");

/** @param {number} rows */
function riverRows(rows) {
  const path = join(folder, `river-${rows}.csv`);
  writeFileSync(path, [river[0], ...river.slice(5001, 5001 + rows)].join("\n"));
  return `trace.file=${path}`;
}

/** @param {string} lab @param {string[]} sets */
function scenario(lab, ...sets) {
  const path = join(folder, `${lab}.toml`);
  writeFileSync(path, `version = 1\nlab = "${lab}"\n`);
  return [path, ...sets.map((set) => `--set=${set}`)];
}

/** Runs in the page: from a change of address until every method has its row. @param {string} link */
async function timeLink(link) {
  const frame = () => new Promise(requestAnimationFrame);
  const isDone = () => !document.querySelector(".results .stale");
  let longest = 0;
  const observer = new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
  });
  observer.observe({ type: "longtask" });
  const [start, before] = [performance.now(), document.querySelector(".results")?.textContent];
  location.hash = link;
  while (!isDone() || document.querySelector(".results")?.textContent === before) await frame();
  observer.disconnect();
  return [performance.now() - start, longest];
}

/** Runs in the page: the pictures drawn in a second of playback. */
async function picturesASecond() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector(".picture canvas"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let pictures = 0;
  const clear = context.clearRect.bind(context);
  context.clearRect = (...box) => {
    pictures += 1;
    clear(...box);
  };
  await new Promise((later) => setTimeout(later, 5000));
  return pictures / 5;
}

/** The workers' WebAssembly memories, which never shrink. @param {Page} page */
async function megabytes(page) {
  const size = "wasm_bindgen().then((exports) => exports.memory.buffer.byteLength)";
  const sizes = await Promise.all(page.workers().map((worker) => worker.evaluate(size)));
  return Math.round(sizes.reduce((sum, bytes) => sum + Number(bytes), 0) / 1e6);
}

const big = ["mobile.nodes=200"];
/** @param {string} method */
const only = (method) => `mobile.methods=["${method}"]`;
/** @type {[string, string[], string[]?][]} Each name, its scenario, and the one on screen before it. */
const cases = [
  ["Duty cycle: 1,000 rows of 4 channels, all 7 methods", scenario("duty", riverRows(1000))],
  [
    "Duty cycle: a year, 35,028 rows",
    scenario("duty", `trace.file=${data}/water/logan_river_MS2018.csv`),
  ],
  [
    "Duty cycle: 100,000 rows of 3 channels",
    scenario("duty", `trace.file=${data}/weather/uwa_2000_1min.csv`),
  ],
  [
    "Reconstruct: one frame, all 5 methods",
    scenario("reconstruct", `trace.file=${data}/quindio/datosprueba3.csv`),
  ],
  ["Reconstruct: 1,000 rows of 4 channels", scenario("reconstruct", riverRows(1000))],
  ["Reconstruct: 10,000 rows", scenario("reconstruct", riverRows(10000))],
  ["Reconstruct: 30,000 rows", scenario("reconstruct", riverRows(30000))],
  ["Mobile: 200 nodes for an hour, `flooding`", scenario("mobile", ...big, only("flooding"))],
  ["Mobile: `learned`, with its training", scenario("mobile", ...big, only("learned"))],
  [
    "Mobile: `learned`, once trained",
    scenario("mobile", ...big, only("learned"), "seed=2"),
    scenario("mobile", ...big, only("learned")),
  ],
  ["Mobile: 2,000 nodes, `flooding`", scenario("mobile", "mobile.nodes=2000", only("flooding"))],
];
/** What is on screen first, so that the workers have loaded. @type {Record<string, string[]>} */
const quick = {
  duty: ["duty", "trace.epochs=50"],
  reconstruct: ["reconstruct", "trace.epochs=20"],
  mobile: ["mobile", "mobile.nodes=5", only("location")],
};

await withSite(async (browser, origin) => {
  /** @param {string} link */
  const open = async (link) => {
    const page = await browser.newPage({
      viewport: { width: 1366, height: 768 },
      serviceWorkers: "block",
    });
    await page.goto(`${origin}/dist/${link}`);
    await page.waitForSelector("body[data-state=ready]", { timeout: 0 });
    return page;
  };

  console.log(
    "| Work | Page | Longest task | Workers' memory | Command line |\n|---|---|---|---|---|",
  );
  for (const [name, args, before] of cases.filter(([name]) => name.match(process.argv[2] ?? ""))) {
    const [lab, ...sets] = quick[basename(args[0], ".toml")];
    const [link, earlier] = [args, before ?? scenario(lab, ...sets)].map(
      (one) => `${quietmote(["link", ...one])}&paused=1`,
    );
    /** @type {number[][]} */
    const [inPage, native, tasks] = [[], [], []];
    let memory = 0;
    for (let run = 0; run < 3; run++) {
      const page = await open(earlier);
      const [time, longest] = await page.evaluate(timeLink, link);
      memory = await megabytes(page);
      await page.close();
      const start = performance.now();
      if (!before) quietmote(["run", ...args]);
      inPage.push(time);
      tasks.push(longest);
      native.push(performance.now() - start);
    }
    const longest = Math.max(...tasks) ? `${Math.max(...tasks)} ms` : "under 50 ms";
    console.log(
      `| ${name} | ${median(inPage)} | ${longest} | ${memory} MB | ${before ? "" : median(native)} |`,
    );
  }

  const fits = [];
  const page = await open(quietmote(["link", ...scenario("reconstruct", "trace.epochs=20")]));
  for (let frame = 1; frame <= 10; frame++) {
    const sets = [
      `trace.file=${data}/quindio/datosprueba${frame}.csv`,
      'reconstruct.methods=["mogp"]',
    ];
    await page.evaluate(timeLink, quietmote(["link", ...scenario("reconstruct", ...sets)]));
    await page.getByRole("button", { name: "Save the results" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "All as JSON" }).click();
    fits.push(JSON.parse(readFileSync(await (await download).path(), "utf8")).runs[0].fit_seconds);
    await page.keyboard.press("Escape");
  }
  await page.close();
  const mean = fits.reduce((sum, seconds) => sum + seconds) / fits.length;
  console.log(
    `\nTraining \`mogp\` on a frame in the page: ${mean.toFixed(3)} s, as the mean of ten.`,
  );

  for (const nodes of [100, 200]) {
    const page = await open(quietmote(["link", ...scenario("mobile", `mobile.nodes=${nodes}`)]));
    console.log(
      `Mobile playback at ${nodes} nodes: ${await page.evaluate(picturesASecond)} pictures a second.`,
    );
    await page.close();
  }
});
rmSync(folder, { recursive: true });
