// Prints the mean seconds that the page takes to train `mogp` on each file that is named.
import { readFileSync } from "node:fs";
import { open, quietmote, scenario, timeLink, withSite } from "./site.js";

await withSite(async (browser, origin) => {
  const link = (/** @type {string[]} */ ...sets) =>
    quietmote(["link", ...scenario("reconstruct", ...sets)]);
  const [page, files] = [
    await open(browser, origin, link("trace.epochs=20")),
    process.argv.slice(2),
  ];
  let seconds = 0;
  for (const file of files) {
    await page.evaluate(timeLink, link(`trace.file=${file}`, 'reconstruct.methods=["mogp"]'));
    await page.getByRole("button", { name: "Save the results" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "All as JSON" }).click();
    seconds += JSON.parse(readFileSync(await (await download).path(), "utf8")).runs[0].fit_seconds;
    await page.keyboard.press("Escape");
  }
  console.log(seconds / files.length);
});
