// Takes the README's picture from the built page: node docs/picture.js
import { withSite } from "../bench/site.js";

await withSite(async (browser, origin) => {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${origin}/dist/`);
  await page.locator("body[data-state=ready]").waitFor();
  await page.getByRole("slider", { name: "Epoch" }).fill("201");
  await page.getByText("Epoch 201:").waitFor();
  await page.getByRole("heading", { name: "Quietmote" }).click();
  await page.waitForTimeout(500);
  await page.screenshot({ path: "docs/page.png" });
});
