// The main thread's tasks of over 50 ms during a random walk, lab by lab.
import { readdirSync } from "node:fs";
import { setPriority } from "node:os";
import type { Browser } from "@playwright/test";
import { test } from "../../tests/harness.js";
import { Walker } from "../../tests/walk/steps.js";

const STEPS = 600;
/** As a quick user would. */
const PAUSE_MS = 100;
const LONG_MS = 50;

/** On Linux: puts every thread of the browser behind the pages' own, as if those had a core each. */
async function favourPages(browser: Browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const favour = () => {
    for (const { id, type } of processInfo) {
      try {
        const threads = readdirSync(`/proc/${id}/task`).map(Number);
        for (const thread of threads)
          if (type !== "renderer" || thread !== id) setPriority(thread, 10);
      } catch {
        // It has just ended.
      }
    }
  };
  setPriority(10);
  return setInterval(favour, 20);
}

for (const isFavoured of [false, true]) {
  test(`stalls, favoured: ${isFavoured}`, async ({ lab, page, browser }) => {
    test.setTimeout(0);
    test.skip(isFavoured && process.platform !== "linux");
    await lab.open();
    const favouring = isFavoured ? await favourPages(browser) : undefined;
    const walker = new Walker(page, "stalls");
    const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
    await browser.startTracing(page, { categories });
    for (let count = 0; count < STEPS; count++) {
      await page.evaluate(() => console.timeStamp(document.body.dataset.lab));
      await walker.take(await walker.draw());
      await page.waitForTimeout(PAUSE_MS);
    }
    clearInterval(favouring);
    const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
    const stamps = traceEvents.filter(({ name }) => name === "TimeStamp");
    const labAt = (time: number) => stamps.findLast(({ ts }) => ts <= time)?.args.data.message;
    const [{ pid, tid }] = stamps;
    const tasks = traceEvents.filter(
      (task) =>
        task.name === "RunTask" && task.pid === pid && task.tid === tid && task.dur > 10_000,
    );

    console.log(
      `\n| Lab${isFavoured ? ", favoured" : ""} | Actions | Long tasks | Longest | By processor time | Longest |`,
    );
    console.log("|---|---|---|---|---|---|");
    for (const name of ["topk", "duty", "reconstruct", "mobile"]) {
      const own = tasks.filter(({ ts }) => labAt(ts) === name);
      const cells = ["dur", "tdur"].flatMap((clock) => {
        const times = own.map((task) => (task[clock] ?? 0) / 1000);
        return [times.filter((ms) => ms > LONG_MS).length, `${Math.max(...times).toFixed(0)} ms`];
      });
      const actions = stamps.filter(({ args }) => args.data.message === name).length;
      console.log(`| \`${name}\` | ${actions} | ${cells.join(" | ")} |`);
    }
  });
}
