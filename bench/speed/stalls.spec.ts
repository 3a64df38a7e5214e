// The main thread's tasks of over 50 ms during a random walk, lab by lab.
import { test } from "../../tests/harness.js";
import { Walker } from "../../tests/walk/steps.js";

const STEPS = 600;
/** As a quick user would. */
const PAUSE_MS = 100;
const LONG_MS = 50;

test("stalls", async ({ lab, page, browser }) => {
  test.setTimeout(0);
  await lab.open();
  const walker = new Walker(page, "stalls");
  const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await browser.startTracing(page, { categories });
  for (let count = 0; count < STEPS; count++) {
    await page.evaluate(() => console.timeStamp(document.body.dataset.lab));
    await walker.take(await walker.draw());
    await page.waitForTimeout(PAUSE_MS);
  }
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const stamps = traceEvents.filter(({ name }) => name === "TimeStamp");
  const labAt = (time: number) => stamps.findLast(({ ts }) => ts <= time)?.args.data.message;
  const [{ pid, tid }] = stamps;
  const tasks = traceEvents.filter(
    (task) => task.name === "RunTask" && task.pid === pid && task.tid === tid && task.dur > 10_000,
  );

  console.log("\n| Lab | Actions | Long tasks | Longest | By processor time | Longest |");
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
