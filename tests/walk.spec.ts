// A seeded random walk over the whole page. $WALK_SEED and $WALK_STEPS choose another, and
// $WALK_TRAIL replays the file of steps that a failure names.
import { appendFileSync, readFileSync } from "node:fs";
import { expect, Lab, test } from "./harness.js";
import { type Memory, measure } from "./walk/memory.js";
import { SCREENS } from "./walk/props.js";
import { type Step, Walker } from "./walk/steps.js";

const { WALK_SEED = "1", WALK_STEPS = "2000", WALK_TRAIL } = process.env;
const STEPS_BETWEEN_CHECKS = 100;
/** How long a fit took differs from run to run. */
const IS_A_TIME = /^<?[\d.]+\sm?s$/;
const MB = 2 ** 20;

/** Compiled code and caches fill slowly, and a wasm memory stays as large as its largest job. */
const GROWTH_ALLOWED: Memory = {
  heapBytes: 2 * MB,
  nodes: 100,
  listeners: 50,
  workers: 0,
  pageWasmBytes: 4 * MB,
  workersWasmBytes: 48 * MB,
};

/** Leaves dialogs, errors and sweeps as a user would, until the results are those of the address. */
async function comeToRest(lab: Lab) {
  const { page } = lab;
  const waysOut = [
    "dialog:modal > div > header button",
    ".blank",
    "[aria-label='Stop presenting']",
    ".means footer button:text-is('Cancel')",
    "body:has(.sweep) .top button:text-is('Watch')",
    ".banner button:last-child",
    ".status button:text-is('Run again')",
  ];
  await page.setViewportSize(SCREENS[0]);
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await expect(async () => {
    for (const way of waysOut) {
      const button = page.locator(way).filter({ visible: true }).last();
      if (await button.count()) await button.dispatchEvent("click", {}, { timeout: 500 });
    }
    // The address follows a change within this time.
    await page.waitForTimeout(400);
    expect(await page.locator("body").getAttribute("data-state")).toBe("ready");
    expect(await page.locator("dialog:modal, .sweep, .stopped, .banner").count()).toBe(0);
  }).toPass({ intervals: [0], timeout: 120_000 });
}

const table = async (lab: Lab) => ({
  cells: (await lab.page.locator(".results tbody :is(th, td)").allTextContents()).filter(
    (cell) => !IS_A_TIME.test(cell),
  ),
  energies: await lab.energies(),
});

/** False if the walk has deleted a file that the link needs. */
async function matchesFreshPage(lab: Lab) {
  const [shown, address] = [await table(lab), lab.page.url()];
  const fresh = new Lab(await lab.page.context().newPage());
  await fresh.page.goto(address);
  await fresh.page.waitForSelector("body:not([data-state=running])", { timeout: 120_000 });
  const lacksFile = (await fresh.alert.filter({ hasText: "needs the file" }).count()) > 0;
  if (!lacksFile) expect(shown, `the results of ${address}`).toEqual(await table(fresh));
  await fresh.page.close();
  return !lacksFile;
}

/** In the top-k lab with a file open, having left another. */
async function measureAtHome(lab: Lab, walker: Walker) {
  for (const link of ["duty", "office"]) {
    await walker.take({ act: "follow", link });
    await comeToRest(lab);
  }
  await lab.seek(120);
  await lab.settle();
  return measure(lab.page);
}

test("a random walk meets no panic, no stale result and no growing memory", async ({
  lab,
  page,
}, info) => {
  const replayed: Step[] | undefined = WALK_TRAIL
    ? readFileSync(WALK_TRAIL, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : undefined;
  const length = replayed?.length ?? Number(WALK_STEPS);
  test.setTimeout(120_000 + length * 1000);
  const [walker, trail] = [new Walker(page, WALK_SEED), info.outputPath("trail.jsonl")];
  const memories: Memory[] = [];
  let comparisons = 0;
  await lab.open();
  try {
    for (let count = 1; count <= length; count++) {
      const step = replayed?.[count - 1] ?? (await walker.draw());
      appendFileSync(trail, `${JSON.stringify(step)}\n`);
      await walker.take(step);
      if (lab.errors.length > 0) throw new Error(lab.errors.join("\n"));
      if (count % STEPS_BETWEEN_CHECKS > 0 && count < length) continue;
      await comeToRest(lab);
      comparisons += Number(await matchesFreshPage(lab));
      const isEarly = memories.length === 0 && count >= length / 4;
      if (isEarly || count === length) memories.push(await measureAtHome(lab, walker));
    }
  } catch (failure) {
    const last = readFileSync(trail, "utf8").split("\n").slice(-21).join("\n");
    console.log(`The walk ended at ${page.url()}, after:\n${last}`);
    console.log(`To replay it, copy ${trail} out of that folder and name it in $WALK_TRAIL.`);
    throw failure;
  }
  expect(comparisons).toBeGreaterThan(length / STEPS_BETWEEN_CHECKS / 2);
  const [early, late] = [memories[0], memories.at(-1)];
  console.table({ early, late });
  for (const [measure, allowed] of Object.entries(GROWTH_ALLOWED)) {
    expect.soft(early[measure], measure).toBeGreaterThan(0);
    expect.soft(late[measure] - early[measure], measure).toBeLessThanOrEqual(allowed);
  }
});
