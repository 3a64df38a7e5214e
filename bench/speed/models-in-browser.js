// Like fit-models, but in Chromium: cases on standard input, fits on standard output.
import { text } from "node:stream/consumers";
import { withSite } from "./site.js";

const cases = await text(process.stdin);
await withSite(async (browser, origin) => {
  const page = await browser.newPage();
  const address = `${origin}/target/bench-models/quietmote_bench_models.js`;
  await page.goto(address);
  const fit = async (/** @type {string[]} */ [address, cases]) => {
    const wasm = await import(address);
    await wasm.default();
    return wasm.fit(cases);
  };
  console.log(await page.evaluate(fit, [address, cases]));
});
