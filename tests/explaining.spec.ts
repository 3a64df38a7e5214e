import { readFileSync } from "node:fs";
import { expect, quietmote, test } from "./harness.js";

test("words and marks light each other", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(201);
  await lab.settle();
  const [, network, messages, windows] = await lab.pictures();
  await lab.story.getByText("[29.9, ∞)").hover();
  await expect.poll(async () => (await lab.pictures())[3]).not.toBe(windows);
  expect((await lab.pictures())[1]).not.toBe(network);
  await lab.story.getByText("probe", { exact: true }).hover();
  await expect.poll(async () => (await lab.pictures())[2]).not.toBe(messages);

  const { x, y } = await lab.handle("7");
  await page.mouse.move(x, y);
  await expect(page.locator(".story .lit")).toHaveText(["7"]);
});

test("the base station's view shows no reading that it has not heard", async ({ lab, page }) => {
  await lab.open();
  await lab.seek(200);
  await lab.press("Next round");
  await lab.settle();
  await lab.press("Next round");
  await lab.settle();
  const readings = async () => {
    const rows = await lab.table("Network");
    return [16, 8, 7].map((node) => rows[node - 1][1]);
  };
  expect(await readings()).toEqual(["30.11 °C", "30.05 °C", "27.48 °C"]);
  await page.getByRole("switch", { name: "What the base station knows" }).check();
  expect(await readings()).toEqual(["30.11 °C", "in [29.9, ∞)", "in [27.225, 28.35]"]);
  await lab.seek(201);
  expect(await readings()).toEqual(["30.11 °C", "30.05 °C", "in [27.225, 28.35]"]);
  await expect(lab.story).toContainText("Node 16’s 30.11 °C lies inside node 8’s [29.9, ∞)");
});

test("a decision opens with its numbers, and a dial moves the likelihood", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.seek(201);
  await lab.story.getByRole("button", { name: "Why?" }).click();
  const panel = page.locator(".inspector");
  await expect(panel).toContainText("Why FUGPR updated at epoch 201");
  await expect(panel.locator(".chosen")).toContainText(/10.7\smJ to send .*= 188\smJ/);
  await expect(panel).toContainText("The next violation came at epoch 206");
  expect((await lab.table("Decision")).map((row) => row.slice(0, 6))).toEqual([
    ["16", "[28.89, 29.9]", "[30.08, ∞)", "0.21", "0.53", "9.7"],
    ["8", "[29.9, ∞)", "[29.11, 30.08]", "0.78", "0.56", "101.0"],
  ]);
  await lab.press("Previous decision");
  await expect(panel).toContainText("Why FUGPR skipped at epoch 197");

  await lab.press("Node’s GP");
  const likelihood = panel.locator(".likelihood b");
  await expect(likelihood).toHaveText("−104.1");
  await page.getByRole("slider", { name: "Noise σ" }).fill("60");
  await expect(likelihood).toHaveText(/−([2-9]\d\d|\d{4})/);
  await lab.press("Back to the fitted values");
  await expect(likelihood).toHaveText("−104.1");
});

test("a comparison jumps to where the two event logs part", async ({ lab, page }, info) => {
  const path = info.outputPath("events.jsonl");
  const methods = "topk.methods=['fila-eager','fila-lazy']";
  quietmote("run", "examples/opening.toml", "--set", methods, "--events", path);
  const events = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [eager, lazy] = ["fila-eager", "fila-lazy"].map((id) =>
    events.filter((event) => event.method === id).map(({ method, ...event }) => event),
  );
  const parting = eager.find((event, at) => JSON.stringify(event) !== JSON.stringify(lazy[at]));

  await lab.open();
  await lab.field("Method to watch").selectOption("FILA eager");
  await lab.field("Compare with").selectOption("FILA lazy");
  await lab.press("Where they part");
  await lab.settle();
  await expect(page.locator(".story header")).toHaveText(
    ["eager", "lazy"].map((name) => `FILA ${name}Epoch ${parting.epoch}`),
  );
  await lab.press("By kind");
  const kinds = (await lab.table("Energy")).map((row) => row.join());
  expect(kinds).toContain("FILA lazy,2.63 J,2.06 J,1.13 J,3.99 J,0 mJ,9.81 J");
  expect(kinds).toHaveLength(2);
});
