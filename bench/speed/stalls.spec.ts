// The main thread's tasks of over 50 ms during the random walk, lab by lab.
import { test } from "../../tests/harness.js";
import { Walker } from "../../tests/walk/steps.js";

const STEPS = 600;
/** As a quick user would. */
const PAUSE_MS = 100;

type Stall = { lab: string; ms: number };

/** Runs in the page. */
function watchTasks() {
  const stalls: Stall[] = [];
  new PerformanceObserver((list) => {
    const { lab } = document.body.dataset;
    stalls.push(...list.getEntries().map((task) => ({ lab, ms: task.duration })));
  }).observe({ type: "longtask" });
  Object.assign(window, { drain: () => ({ ...document.body.dataset, stalls: stalls.splice(0) }) });
}

test("stalls", async ({ lab, page }) => {
  test.setTimeout(0);
  await lab.open();
  await page.evaluate(watchTasks);
  const walker = new Walker(page, "stalls");
  const steps: { lab: string; stalls: Stall[] }[] = [];
  for (let count = 0; count < STEPS; count++) {
    const step = await walker.draw();
    await walker.take(step);
    await page.waitForTimeout(PAUSE_MS);
    steps.push(await page.evaluate("drain()"));
    for (const stall of steps.at(-1).stalls) console.error(JSON.stringify({ ...stall, ...step }));
  }
  console.log("\n| Lab | Actions | Tasks over 50 ms | Longest |\n|---|---|---|---|");
  for (const name of ["topk", "duty", "reconstruct", "mobile"]) {
    const own = steps.filter((step) => step.lab === name);
    const times = own.flatMap((step) => step.stalls.map((stall) => stall.ms));
    const longest = times.length ? `${Math.max(...times)} ms` : "";
    console.log(`| \`${name}\` | ${own.length} | ${times.length} | ${longest} |`);
  }
});
