// What users stored with each release opens in the page.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, nativeEnergies, test } from "./harness.js";

const read = (path: string) => readFileSync(path, "utf8");

for (const release of readdirSync("tests/fixtures")) {
  const folder = `tests/fixtures/${release}`;
  if (!existsSync(`${folder}/links`)) continue;

  test(`every link of ${release} opens`, async ({ lab, page }) => {
    const links = readdirSync(`${folder}/links`).filter((name) => !name.includes("plain"));
    for (const name of links) {
      await page.goto("about:blank");
      await lab.open(read(`${folder}/links/${name}`).trim());
      await expect(page.locator("[data-method], [data-points]").first(), name).toBeAttached();
    }
  });

  test(`files that ${release} kept in the browser are still there`, async ({ lab, page }) => {
    const shelf = JSON.parse(read(`${folder}/shelf.json`));
    for (const record of shelf.records) record.text = read(`${folder}/scenarios/${record.name}`);
    await page.goto("licences.txt");
    await page.evaluate(async ({ database, version, store, records }) => {
      const opening = indexedDB.open(database, version);
      opening.onupgradeneeded = () => {
        const files = opening.result.createObjectStore(store);
        for (const { text, ...record } of records) {
          files.put({ ...record, blob: new File([text], record.name) }, record.digest);
        }
      };
      await new Promise((done) => opening.addEventListener("success", done));
      opening.result.close();
    }, shelf);
    await lab.open(read(`${folder}/links/${shelf.link}`).trim());
    await lab.expectEnergies(nativeEnergies(`${folder}/scenarios/${shelf.scenario}`));
    await lab.press(`Your files (${shelf.records.length})`);
    for (const { name } of shelf.records) await expect(page.locator(".files")).toContainText(name);
  });
}
