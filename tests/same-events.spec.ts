import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { TestInfo } from "@playwright/test";
import { expect, hash, type Lab, nativeEnergies, quietmote, test } from "./harness.js";

async function expectSameEvents(lab: Lab, info: TestInfo, scenario: string, sets: string[]) {
  const args = [scenario, ...sets.flatMap((set) => ["--set", set])];
  const energies = nativeEnergies(...args, "--events", info.outputPath("events"));
  await lab.open(quietmote("link", ...args));
  await lab.expectEnergies(energies);
  const pages = createHash("sha256");
  for (const method of Object.keys(energies)) pages.update(await lab.events(method));
  expect(pages.digest("hex")).toBe(hash(readFileSync(info.outputPath("events"), "utf8")));
}

for (const sets of [
  [],
  [
    "trace.sample=vlinder-humidity",
    "network.layout=random",
    "topk.kernel=ard",
    "topk.rule=literal",
  ],
]) {
  test(`the page and the command line log the same events with [${sets}]`, ({ lab }, info) =>
    expectSameEvents(lab, info, "examples/opening.toml", sets));
}

test("they do so on every trace of the suite @real-data", async ({ lab, page }, info) => {
  test.slow();
  const folder = `${process.env.QUIETMOTE_DATA}/topk`;
  const scenarios = readdirSync(folder).filter((name) => name.endsWith(".toml"));
  expect(scenarios).toHaveLength(10);
  for (const name of scenarios) {
    await page.goto("about:blank");
    await expectSameEvents(lab, info, `${folder}/${name}`, []);
  }
});
