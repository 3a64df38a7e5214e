// Like train-gp, but in Chromium: cases on standard input, fits on standard output.
import { text } from "node:stream/consumers";
import { withSite } from "./site.js";

const cases = await text(process.stdin);
await withSite(async (browser, origin) => {
  const page = await browser.newPage();
  const address = `${origin}/target/bench-gp/quietmote_bench_gp.js`;
  await page.goto(address);
  const train = async (/** @type {string[]} */ [address, cases]) => {
    const wasm = await import(address);
    await wasm.default();
    return wasm.train(cases);
  };
  console.log(await page.evaluate(train, [address, cases]));
});
