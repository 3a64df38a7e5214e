// Times the duty-cycle, reconstruction and mobile labs through the page and the command line.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import * as site from "./site.js";

const { median, megabytes, open, quietmote, scenario, stall, timeLink, usage, workerBytes } = site;
const data = process.env.QUIETMOTE_DATA;
const river = readFileSync(`${data}/water/logan_river_MS2018.csv`, "utf8").split("\n");

/** @param {number} rows */
function riverRows(rows) {
  const path = resolve(`target/river-${rows}.csv`);
  writeFileSync(path, [river[0], ...river.slice(5001, 5001 + rows)].join("\n"));
  return `trace.file=${path}`;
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

const big = ["mobile.nodes=200"];
/** @param {string} method */
const only = (method) => `mobile.methods=["${method}"]`;
/** @type {[string, string[], string[]?][]} Each name, its scenario, and the one on screen before it. */
const cases = [
  ["Duty cycle: 1,000 rows of 4 channels, all 7 methods", scenario("duty", riverRows(1000))],
  ["Duty cycle: 10,000 rows", scenario("duty", riverRows(10000))],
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

await site.withSite(async (browser, origin) => {
  console.log("\n| Work | Command line | Its memory | Page | Workers' memory | Long task |");
  console.log("|---|---|---|---|---|---|");
  for (const [name, args, before] of cases.filter(([name]) => name.match(process.argv[2] ?? ""))) {
    const [lab, ...sets] = quick[basename(args[0], ".toml")];
    const [link, earlier] = [args, before ?? scenario(lab, ...sets)].map(
      (one) => `${quietmote(["link", ...one])}&paused=1`,
    );
    const runs = [];
    for (let run = 0; run < 3; run++) {
      const page = await open(browser, origin, earlier);
      const [ms, longest] = await page.evaluate(timeLink, link);
      const bytes = await workerBytes(page);
      await page.close();
      runs.push({ ms, longest, bytes, native: before ? undefined : usage(["run", ...args]) });
    }
    const native = runs.flatMap((run) => run.native ?? []);
    const cells = [
      before ? "" : median(native.map((run) => run.ms)),
      before ? "" : megabytes(native[0].bytes),
      median(runs.map((run) => run.ms)),
      megabytes(runs[0].bytes),
      stall(Math.max(...runs.map((run) => run.longest))),
    ];
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }

  const link = quietmote(["link", ...scenario("mobile", ...big)]);
  const pictures = await (await open(browser, origin, link)).evaluate(picturesASecond);
  console.log(`\nThe mobile lab plays 200 nodes at ${pictures} pictures a second.`);
});
