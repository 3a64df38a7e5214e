// The command line, a browser, and the project's folder served to it.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { launchOptions } from "../../tests/browser.js";

export { workerBytes } from "../../tests/browser.js";

/** @param {string[]} args */
export const quietmote = (args) =>
  execFileSync("target/release/quietmote", args, { encoding: "utf8", maxBuffer: 1 << 28 }).trim();

/** The arguments for a lab's defaults, with some keys set. @param {string} lab @param {string[]} sets */
export function scenario(lab, ...sets) {
  writeFileSync(`target/${lab}.toml`, `version = 1\nlab = "${lab}"\n`);
  return [`target/${lab}.toml`, ...sets.map((set) => `--set=${set}`)];
}

/** The command line's milliseconds and peak bytes of memory. @param {string[]} args */
export function usage(args) {
  const command = ["bench/speed/usage.py", "target/release/quietmote", ...args];
  const [seconds, bytes] = execFileSync("python3", command, { encoding: "utf8" }).split(" ");
  return { ms: 1000 * Number(seconds), bytes: Number(bytes) };
}

/** @param {number[]} times */
export const median = (times) =>
  `${(times.sort((a, b) => a - b)[times.length >> 1] / 1000).toFixed(2)} s`;

/** @param {number} bytes */
export const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

/** @param {number} ms */
export const stall = (ms) => (ms ? `${ms} ms` : "none");

/** @param {import("@playwright/test").Browser} browser @param {string} origin @param {string} link */
export async function open(browser, origin, link) {
  const viewport = { width: 1366, height: 768 };
  const page = await browser.newPage({ viewport, serviceWorkers: "block" });
  await page.goto(`${origin}/dist/${link}`);
  await page.waitForSelector("body[data-state=ready]", { timeout: 0 });
  return page;
}

/** Runs in the page: from a change of address until every method has its row. @param {string} link */
export async function timeLink(link) {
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

/** @param {(browser: import("@playwright/test").Browser, origin: string) => Promise<void>} use */
export async function withSite(use) {
  const server = createServer(sirv(".", { dev: true }));
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch(launchOptions);
  try {
    await use(browser, `http://127.0.0.1:${port}`);
  } finally {
    await browser.close();
    server.close();
  }
}
