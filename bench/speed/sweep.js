// Times a sweep of k = 1..10 over all methods, through the command line and the page.
import { median, open, quietmote, withSite } from "./site.js";

const REPEATS = 3;
const suite = `${process.env.QUIETMOTE_DATA}/topk`;
const values = `--set=sweep."topk.k"=[${Array.from({ length: 10 }, (_, k) => k + 1)}]`;

/** Runs in the page: presses Sweep, and waits for the last point. @returns {Promise<number>} */
function timeSweep() {
  const began = performance.now();
  [...document.querySelectorAll("button")].find((one) => one.textContent === "Sweep")?.click();
  return new Promise((done) => {
    const look = () =>
      document.querySelector(".tally[data-points='10']")
        ? done(performance.now() - began)
        : requestAnimationFrame(look);
    look();
  });
}

await withSite(async (browser, origin) => {
  console.log("\n| Trace | Command line | Page |\n|---|---|---|");
  for (const name of [
    "uwa_temperature_64",
    "intel_temperature_2004-03-01",
    "uwa_temperature_144",
  ]) {
    const [native, inPage] = /** @type {number[][]} */ ([[], []]);
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const began = performance.now();
      quietmote(["sweep", `${suite}/${name}.toml`, values]);
      native.push(performance.now() - began);

      const link = `${quietmote(["link", `${suite}/${name}.toml`])}&paused=1`;
      const page = await open(browser, origin, link);
      inPage.push(await page.evaluate(timeSweep));
      await page.close();
    }
    console.log(`| \`${name}\` | ${median(native)} | ${median(inPage)} |`);
  }
});
