// What a first visit downloads, and what the page may load at all.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { test as base } from "@playwright/test";
import { expect, Lab, nativeEnergies, test } from "./harness.js";

const BUDGET_BYTES = 500_000;

const gzipped = (paths: Set<string>) =>
  [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);

test("the first result is drawn within the budget, and the other views follow", async ({
  lab,
  page,
}) => {
  const paths = new Set<string>();
  let letThrough: (value?: unknown) => void;
  const held = new Promise((release) => {
    letThrough = release;
  });
  let beforeViews = 0;
  await page.context().route(/\/dist\//, async (route, request) => {
    const path = new URL(request.url()).pathname.slice(1).replace(/\/$/, "/index.html");
    // Whatever is asked for once there is a result is kept waiting.
    if (/\.wasm$/.test(path) && (await page.locator("[data-energy-mj]").count())) await held;
    else beforeViews = gzipped(paths.add(path));
    paths.add(path);
    await route.continue();
  });
  await page.goto("");
  await lab.expectEnergies(nativeEnergies("examples/opening.toml"));
  await expect(page.getByRole("img", { name: "Each method's energy" })).toBeVisible();
  await expect(lab.field("k")).toBeHidden();
  expect(beforeViews).toBeLessThanOrEqual(BUDGET_BYTES);
  const first = beforeViews;

  letThrough();
  await lab.expectState("ready");
  await expect(lab.field("k")).toBeVisible();
  console.log(`Gzipped bytes until the first result: ${first}; all views: ${gzipped(paths)}`);
  expect([...paths].filter((path) => /-worker|samples|lessons|study/.test(path))).toEqual([]);
});

test("a host need not know WebAssembly's media type", async ({ lab, page }) => {
  await page.context().route(/\.wasm$/, (route, request) => {
    const path = new URL(request.url()).pathname.slice(1);
    return route.fulfill({ path, contentType: "application/octet-stream" });
  });
  await lab.open();
  await lab.press("Duty cycle");
  await expect(page.locator("[data-method=deadband]")).toHaveAttribute("data-energy-mj");
});

base("the policy refuses other origins and inline scripts", async ({ page }) => {
  await new Lab(page).open();
  const refused = page.evaluate(
    () =>
      new Promise<string[]>((done) => {
        const directives: string[] = [];
        addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
          if (directives.push(effectiveDirective) === 4) done(directives.sort());
        });
        // The test's own server, under another name.
        const other = location.href.replace("127.0.0.1", "localhost");
        fetch(other).catch(() => {});
        new Image().src = other;
        const make = (tag: string, fields: object) =>
          document.head.append(Object.assign(document.createElement(tag), fields));
        make("script", { textContent: "document.title = 'ran'" });
        make("link", { rel: "stylesheet", href: other });
      }),
  );
  expect(await refused).toEqual(["connect-src", "img-src", "script-src-elem", "style-src-elem"]);
});

base("a part that cannot be downloaded is explained, and tried again", async ({ page }) => {
  const lab = new Lab(page);
  await page.route(/split_views/, (route) => route.abort());
  await page.goto("");
  await expect(lab.alert).toContainText("The page could not be downloaded");

  await page.unrouteAll();
  await page.route(/split_(study|extras)/, (route) => route.abort());
  await page.reload();
  await lab.expectState("ready");
  const tries = [
    ["Share", lab.field("Link")],
    ["Duty cycle", lab.field("Send")],
  ] as const;
  for (const [button] of tries) {
    await lab.press(button);
    await expect(lab.alert).toContainText("could not be downloaded");
    await lab.press("Dismiss");
  }
  await page.unrouteAll();
  for (const [button, shown] of tries) {
    await lab.press(button);
    await expect(shown).toBeVisible();
    await page.keyboard.press("Escape");
  }
});
