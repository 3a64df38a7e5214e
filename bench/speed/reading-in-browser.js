// Opens a file in the page. Prints the median seconds until its preview is complete, the
// longest main-thread task over 50 ms meanwhile, and the reader's bytes of memory.
import { open, withSite, workerBytes } from "./site.js";

/** Runs in the page. @returns {Promise<number[]>} */
function watchOpening() {
  return new Promise((done) => {
    let [began, longest] = [0, 0];
    const tasks = new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
    });
    const start = () => {
      began = performance.now();
      tasks.observe({ type: "longtask" });
    };
    addEventListener("change", start, true);
    new MutationObserver(() => {
      if (document.querySelector(".notes")) done([(performance.now() - began) / 1000, longest]);
    }).observe(document.body, { childList: true, subtree: true });
  });
}

await withSite(async (browser, origin) => {
  const runs = [];
  for (let repeat = 0; repeat < 3; repeat++) {
    const page = await open(browser, origin, "");
    const opened = page.evaluate(watchOpening);
    await page.locator("input[name=data]").setInputFiles(process.argv[2]);
    const [seconds, longest] = await opened;
    runs.push([seconds, longest, await workerBytes(page, "reader")]);
    await page.close();
  }
  runs.sort((a, b) => a[0] - b[0]);
  console.log(runs[1][0], Math.max(...runs.map((run) => run[1])), runs[1][2]);
});
