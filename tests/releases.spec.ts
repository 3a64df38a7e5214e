// What users stored with each release opens in the page.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, nativeEnergies, test } from "./harness.js";

const read = (path: string) => readFileSync(path, "utf8").trim();

/** Writes the browser's store as that release did, before the page has ever run. */
async function fillShelf(page: Page, folder: string) {
  const shelf = JSON.parse(read(`${folder}/shelf.json`));
  for (const record of shelf.records) {
    record.bytes = [...readFileSync(`${folder}/scenarios/${record.name}`)];
  }
  const body = '<link rel="icon" href="data:,">';
  await page.route(/empty$/, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto("empty");
  await page.evaluate(async ({ database, version, store, records }) => {
    const opening = indexedDB.open(database, version);
    opening.onupgradeneeded = () => {
      const files = opening.result.createObjectStore(store);
      for (const { bytes, ...record } of records) {
        const blob = new File([new Uint8Array(bytes)], record.name);
        files.put({ ...record, blob }, record.digest);
      }
    };
    await new Promise((done) => opening.addEventListener("success", done));
    opening.result.close();
  }, shelf);
  return shelf;
}

for (const release of readdirSync("tests/fixtures")) {
  const folder = `tests/fixtures/${release}`;
  if (!existsSync(`${folder}/links`)) continue;

  test(`every link of ${release} opens`, async ({ lab, page }) => {
    await fillShelf(page, folder);
    for (const name of readdirSync(`${folder}/links`)) {
      await page.goto("about:blank");
      await lab.open(read(`${folder}/links/${name}`));
      await expect(page.locator("[data-method], [data-points]").first(), name).toBeAttached();
    }
  });

  test(`files that ${release} kept in the browser are still there`, async ({ lab, page }) => {
    const shelf = await fillShelf(page, folder);
    await lab.open(read(`${folder}/links/${shelf.link}`));
    await lab.expectEnergies(nativeEnergies(`${folder}/scenarios/${shelf.scenario}`));
    await lab.press(`Your files (${shelf.records.length})`);
    for (const { name } of shelf.records) await expect(page.locator(".files")).toContainText(name);
  });
}
