import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const hash = (text: string) => createHash("sha256").update(text).digest("hex");

/** A study's runs, without the one figure that depends on the machine. */
export const timeless = ({ runs }) => runs.map((run) => ({ ...run, fit_seconds: undefined }));

export function quietmote(...args: string[]): string {
  return execFileSync("target/release/quietmote", args, {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  }).trim();
}

export function nativeEnergies(...args: string[]): Record<string, number> {
  const { runs } = JSON.parse(quietmote("run", "--json", ...args));
  return Object.fromEntries(runs.map((run) => [run.method, run.energy_mj]));
}

export class Lab {
  /** Panics and other errors in the console, if the page is watched. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {}

  async open(address = "") {
    await this.page.goto(address);
    await this.expectState("ready");
  }

  expectState(state: "running" | "ready" | "error") {
    return expect(this.page.locator("body")).toHaveAttribute("data-state", state);
  }

  energies(): Promise<Record<string, number>> {
    return this.page.$$eval("[data-energy-mj]", (rows) =>
      Object.fromEntries(rows.map((row) => [row.dataset.method, Number(row.dataset.energyMj)])),
    );
  }

  expectEnergies(expected: Record<string, number>) {
    return expect.poll(() => this.energies()).toEqual(expected);
  }

  async epoch() {
    return Number(await this.page.locator("[data-epoch]").getAttribute("data-epoch"));
  }

  async seek(epoch: number) {
    await this.page.getByRole("slider", { name: "Epoch" }).fill(String(epoch));
    await expect(this.story).toContainText(`Epoch ${epoch}`);
  }

  press(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Waits until the results are in and the cursor has stopped. */
  async settle() {
    await this.expectState("ready");
    await expect(this.page.locator("main")).toHaveAttribute("data-resting", "");
  }

  async handle(node: string) {
    const box = await this.page.locator(`.handle[data-node="${node}"]`).first().boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Drags a node's reading to the height of another's, and some pixels further down. */
  async dragReading(node: string, beside: string, pixels: number) {
    const [from, to] = [await this.handle(node), await this.handle(beside)];
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x, to.y + pixels, { steps: 6 });
    await this.page.mouse.up();
  }

  /** The cells of a chart's table, such as "Network". */
  async table(chart: string, side = 0) {
    const name = `${chart} as a table or picture`;
    await this.page.getByRole("button", { name }).nth(side).click();
    const rows = this.page.getByRole("dialog", { name }).locator("tbody tr");
    await expect(rows.first()).toBeVisible();
    const cells = await rows.evaluateAll((rows: HTMLTableRowElement[]) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replaceAll("\u00a0", " "))),
    );
    await this.page.keyboard.press("Escape");
    return cells;
  }

  /** The buttons that choose a study's panel. */
  get tabs() {
    return this.page.getByRole("group", { name: "Details", exact: true }).getByRole("button");
  }

  async saveFromResults(button: string) {
    await this.press("Save the results");
    const download = this.page.waitForEvent("download");
    await this.press(button);
    const text = readFileSync(await (await download).path(), "utf8");
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** A study's results, as `run --json` prints them. */
  async results() {
    return JSON.parse(await this.saveFromResults("All as JSON"));
  }

  async studyEvents(method: string) {
    await this.page.locator(`[data-method=${method}]`).click();
    return this.saveFromResults("Events");
  }

  get story() {
    return this.page.locator(".story").first();
  }

  get preview() {
    return this.page.getByRole("dialog", { name: "How your data was read" });
  }

  async download(button: string, path: string) {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    await (await download).saveAs(path);
    return path;
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  /** The pixels of every chart. */
  async pictures() {
    // A frame paints at least one of the canvases that are due.
    await this.page.evaluate(async () => {
      for (const _ of document.querySelectorAll("canvas")) await new Promise(requestAnimationFrame);
    });
    return this.page.$$eval("canvas", (canvases) => canvases.map((canvas) => canvas.toDataURL()));
  }

  choose(name: string, text: string) {
    const file = { name, mimeType: "text/csv", buffer: Buffer.from(text) };
    return this.page.locator("input[name=data]").setInputFiles(file);
  }

  async drop(...paths: string[]) {
    const files = paths.map((path) => [basename(path), readFileSync(path, "base64")]);
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of files) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      }
      return transfer;
    }, files);
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  async events(method: string) {
    await this.page.locator(`[data-method=${method}]`).click();
    const download = this.page.waitForEvent("download");
    await this.press("Events");
    return readFileSync(await (await download).path(), "utf8");
  }
}

/** `lab` and `friend` share nothing. A panic or any other console error fails the test. */
export const test = base.extend<{ lab: Lab; friend: Lab }>({
  lab: ({ page }, use) => watch(page, use),
  friend: async ({ browser }, use) => {
    const context = await browser.newContext({ serviceWorkers: "block" });
    await watch(await context.newPage(), use);
    await context.close();
  },
});

async function watch(page: Page, use: (lab: Lab) => Promise<void>) {
  const lab = new Lab(page);
  const { errors } = lab;
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await use(lab);
  expect(errors).toEqual([]);
}
