// Firefox tells the command line's story. Chromium's tests compare with the same.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { test } from "./firefox.js";
import { expect, hash, nativeEnergies, quietmote, timeless } from "./harness.js";

const cases = [
  ["opening"],
  [
    "opening",
    "trace.sample=vlinder-humidity",
    "network.layout=random",
    "topk.kernel=ard",
    "topk.rule=literal",
    "faults.loss=0.1",
  ],
  ["duty"],
  ["reconstruct"],
  ["mobile", "mobile.duration_s=900"],
];

for (const [name, ...sets] of cases) {
  test(`every method of ${name} [${sets}] has the same results and events`, async ({
    firefox,
  }, info) => {
    test.slow();
    const args = [`examples/${name}.toml`, ...sets.map((set) => `--set=${set}`)];
    const [log, isStudy] = [info.outputPath("events"), name !== "opening"];
    const native = JSON.parse(quietmote("run", ...args, "--json", "--events", log));
    await firefox.open(`${quietmote("link", ...args)}&paused=1`);
    const save = async (button: string) => {
      if (isStudy) await firefox.press("Save the results");
      const bytes = await firefox.download(button);
      if (isStudy) await firefox.page.keyboard.press("Escape");
      return bytes.toString();
    };
    if (isStudy) {
      expect(timeless(JSON.parse(await save("All as JSON")))).toEqual(timeless(native));
    } else {
      expect(await firefox.energies()).toEqual(nativeEnergies(...args));
    }
    await firefox.page.screenshot({ path: info.outputPath("page.png") });
    let events = "";
    for (const { method } of native.runs) {
      await firefox.click(`[data-method=${method}] button`);
      events += await save("Events");
    }
    expect(hash(events)).toBe(hash(readFileSync(log, "utf8")));
  });
}

test("a dropped file is read, outlasts a reload, and its chart saves as a PNG", async ({
  firefox,
}) => {
  const energies = nativeEnergies("examples/office.toml", "--set=topk={k=3}", "--set=network={}");
  await firefox.open("#lab=topk&paused=1");
  await firefox.page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "office.csv"));
      const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
      document.querySelector("main").dispatchEvent(drop);
    },
    readFileSync("examples/office.csv", "utf8"),
  );
  await expect.poll(() => firefox.energies()).toEqual(energies);
  await firefox.press("Your files (1)");
  const text = () => firefox.page.evaluate(() => document.body.textContent);
  await expect.poll(text).toMatch(/kB\s*Delete/);
  await expect.poll(() => firefox.page.evaluate(() => location.hash)).not.toMatch(/epoch=199\b/);
  await firefox.page.reload();
  await expect.poll(() => firefox.energies()).toEqual(energies);

  await firefox.page.waitForSelector("main[data-resting]");
  await firefox.press("Network as a table or picture");
  const { entropy } = await sharp(await firefox.download("Save as PNG")).stats();
  expect(entropy).toBeGreaterThan(0.1);
});

test("a sweep writes the command line's CSV", async ({ firefox }) => {
  const sets = ["trace.nodes=16", "trace.epochs=300", "sweep.seed=[1,2,3]"];
  const args = ["examples/opening.toml", ...sets.map((set) => `--set=${set}`)];
  await firefox.open(quietmote("link", ...args));
  await firefox.page.waitForSelector("body[data-state=ready] [data-points='3']");
  expect(String(await firefox.download("Save as CSV")).trim()).toBe(quietmote("sweep", ...args));
});
