// Opens a file in the page. Prints the median seconds until its preview is complete, and the
// longest main-thread task meanwhile, in milliseconds.
import { withSite } from "./site.js";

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
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(`${origin}/dist/`);
    await page.locator("body[data-state=ready]").waitFor();
    const opened = page.evaluate(watchOpening);
    await page.locator("input[name=data]").setInputFiles(process.argv[2]);
    runs.push(await opened);
    await page.close();
  }
  runs.sort((a, b) => a[0] - b[0]);
  console.log(runs[1][0], Math.max(...runs.map((run) => run[1])));
});
