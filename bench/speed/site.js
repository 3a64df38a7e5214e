// The command line, a browser, and the project's folder served to it.
import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { launchOptions } from "../tests/browser.js";

/** @param {string[]} args */
export const quietmote = (args) =>
  execFileSync("target/release/quietmote", args, { encoding: "utf8", maxBuffer: 1 << 28 }).trim();

/** @param {number[]} times */
export const median = (times) =>
  `${(times.sort((a, b) => a - b)[times.length >> 1] / 1000).toFixed(2)} s`;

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
