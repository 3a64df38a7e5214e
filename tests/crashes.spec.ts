// A worker that dies is replaced once. These tests expect errors in the console, so use no `lab`.
import { test as base, type Page } from "@playwright/test";
import { launchOptions } from "./browser.js";
import { expect, Lab, nativeEnergies, quietmote } from "./harness.js";

const [RESTARTED, LOST] = ["crashed and was restarted", "worker crashed twice"];
const OFFICE = ["examples/office.toml", "--set=topk={k=3}", "--set=network={}"];
const SMALL = ["examples/opening.toml", "--set=trace.nodes=9", "--set=trace.epochs=200"];
const DUTY = ["examples/duty.toml", "--set=trace.epochs=200"];

/** Runs in the page. An empty message makes a worker panic. */
function watchWorkers() {
  const state = { toSpoil: 0, started: 0, hints: "" };
  window.Worker = class extends Worker {
    constructor(address: string | URL, options?: WorkerOptions) {
      super(address, options);
      state.started += 1;
    }

    postMessage(parts: unknown[]) {
      super.postMessage(Array.isArray(parts) && state.toSpoil-- > 0 ? [new Uint8Array()] : parts);
    }
  };
  // A hint fades by itself.
  addEventListener("animationstart", ({ target }) => {
    state.hints += (target as Element).matches(".hint") ? (target as Element).textContent : "";
  });
  Object.assign(window, { state });
}

const spoil = (page: Page, messages: number) => page.evaluate(`state.toSpoil = ${messages}`);
const started = (page: Page) => page.evaluate<number>("state.started");
const expectRestart = (page: Page) =>
  expect.poll(() => page.evaluate("state.hints")).toContain(RESTARTED);

const test = base.extend<{ lab: Lab }>({
  lab: async ({ page }, use) => {
    await page.addInitScript(watchWorkers);
    await use(new Lab(page));
  },
  // A worker has 128 MB, so that a large job really runs out.
  launchOptions: [
    { ...launchOptions, args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=2048"] },
    { scope: "worker" },
  ],
});

async function openStill(lab: Lab, args: string[]) {
  await lab.open(`${quietmote("link", ...args)}&paused=1`);
  await lab.settle();
}

const edits = [
  { name: "top-k", args: SMALL, label: "k", set: "--set=topk.k=2" },
  { name: "a study", args: DUTY, label: "Then sleep for", set: "--set=duty.predict=2" },
];

for (const { name, args, label, set } of edits) {
  test(`${name}: after a panic, a new worker finishes the job`, async ({ lab, page }) => {
    await openStill(lab, args);
    await spoil(page, 1);
    await lab.field(label).fill("2");
    await expectRestart(page);
    await lab.expectEnergies(nativeEnergies(...args, set));
    await lab.expectState("ready");
  });

  test(`${name}: a job that kills every worker ends in an error`, async ({ lab, page }) => {
    await openStill(lab, args);
    const before = await started(page);
    await spoil(page, Number.POSITIVE_INFINITY);
    await lab.field(label).fill("2");
    await expect(lab.alert).toContainText(LOST);
    await expect(lab.field(label)).toHaveValue("2");
    await spoil(page, 0);
    await lab.press("Run again");
    await lab.expectEnergies(nativeEnergies(...args, set));
    expect((await started(page)) - before).toBe(2);
  });

  test(`${name}: a worker that cannot be downloaded is tried again`, async ({ lab, page }) => {
    await page.context().route(/\.wasm/, (route, request) => {
      const isFromPage = request.headers().referer?.endsWith("/") ?? true;
      return isFromPage ? route.continue() : route.abort();
    });
    await page.goto(quietmote("link", ...args));
    await expect(lab.alert).toContainText(LOST);
    await page.context().unrouteAll();
    await lab.press("Run again");
    await lab.expectEnergies(nativeEnergies(...args));
  });

  test(`${name}: a sweep loses no point to a panic, and stops if all panic`, async ({
    lab,
    page,
  }, info) => {
    const swept = [...args, "--set=sweep.seed=[1,2,3]"];
    await lab.open(quietmote("link", ...args, "--set=sweep.seed=[1,2]"));
    await spoil(page, 1);
    await page.evaluate((link) => location.assign(link), quietmote("link", ...swept));
    await expect(page.locator(".tally")).toHaveText(/^3 of 3\s/);
    await expectRestart(page);
    await lab.download("Save as CSV", info.outputPath("rows"));
    await expect(page.locator(".failures")).toBeHidden();

    await spoil(page, Number.POSITIVE_INFINITY);
    await lab.field("seed").fill("1..500");
    await page.keyboard.press("Enter");
    await expect(page.locator(".failures")).toContainText(LOST);
    await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
    expect(await started(page)).toBeLessThan(80);
  });
}

test("top-k: a panic while scrubbing brings the run back, under a refused edit", async ({
  lab,
  page,
}) => {
  await openStill(lab, ["examples/opening.toml", "--set=trace.nodes=9"]);
  await lab.field("k").fill("99");
  await lab.expectState("error");
  await spoil(page, 1);
  await lab.seek(800);
  await expectRestart(page);
  await expect(lab.alert).toContainText("k must be from 1 to 9");
  await expect(lab.field("k")).toHaveValue("99");
});

test("top-k: a job too large for the memory ends in an error", async ({ lab, page }) => {
  const large = ["examples/opening.toml", "--set=trace.nodes=1000", "--set=trace.epochs=20000"];
  await page.goto(quietmote("link", ...large));
  await expect(lab.alert).toContainText(LOST);
  expect(await started(page)).toBe(2);
  await openStill(lab, SMALL);
  await lab.expectEnergies(nativeEnergies(...SMALL));
});

test("the reader: a new one reads the file, which outlasts other crashes", async ({
  lab,
  page,
}) => {
  await openStill(lab, SMALL.slice(0, 1));
  await spoil(page, 1);
  await lab.drop("examples/office.csv");
  await expectRestart(page);
  await lab.expectEnergies(nativeEnergies(...OFFICE));
  await lab.settle();

  await spoil(page, Number.POSITIVE_INFINITY);
  await lab.drop("examples/greenhouse.csv");
  await expect(lab.alert).toContainText(LOST);
  await spoil(page, 1);
  await lab.field("k").fill("2");
  await lab.expectEnergies(nativeEnergies(...OFFICE, "--set=topk.k=2"));
});
