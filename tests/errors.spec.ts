import { expect, type Lab, nativeEnergies, test } from "./harness.js";

const mistakes: [string, (lab: Lab) => Promise<unknown>, string][] = [
  ["k out of range", (lab) => lab.field("k").fill("65"), "k must be from 1 to 64"],
  [
    "a trace shorter than its history",
    (lab) => lab.choose("short.csv", "epoch,a,b,c\n0,1,2,3\n1,2,3,4\n"),
    "only 2 epochs, so a history of 100",
  ],
  [
    "a cell that is not a number",
    (lab) => lab.choose("typo.csv", "epoch,a,b\n0,1,2\n1,2O.5,3\n"),
    'typo.csv: line 3, column "a": "2O.5" is not a number',
  ],
  [
    "a disconnected network",
    (lab) => lab.field("Radio range").fill("2,5"),
    "disconnected: with a range of 2.5 m",
  ],
];

for (const [name, make, cause] of mistakes) {
  test(`${name} is explained, and the last good result stays`, async ({ lab, page }) => {
    await lab.open();
    const grid = await lab.energies();
    await lab.field("Network").selectOption("Random");
    await expect.poll(async () => (await lab.energies()).fugpr ?? grid.fugpr).not.toBe(grid.fugpr);
    await lab.expectState("ready");
    const good = await lab.energies();

    await make(lab);
    await expect(lab.alert).toContainText(cause);
    await lab.expectState("error");
    expect(await lab.energies()).toEqual(good);
    await lab.seek(800);

    await page.locator(".banner button").last().click();
    await lab.expectState("ready");
    await lab.expectEnergies(good);
  });
}

test("a wrong value is explained beside its control, which mends it", async ({ lab }) => {
  await lab.open();
  await lab.field("k").fill("0");
  await expect(lab.field("k")).toHaveAccessibleDescription(/k must be from 1 to 64/);
  await lab.field("k").fill("2.5");
  await expect(lab.field("k")).toHaveAccessibleDescription(/whole number/);
  await lab.field("k").fill("2");
  await lab.expectState("ready");
});

test("a file that fails does not keep the edit before it from running", async ({ lab, page }) => {
  await lab.open();
  await lab.field("k").evaluate((k: HTMLInputElement) => {
    k.value = "2";
    for (const name of ["input", "change"]) k.dispatchEvent(new Event(name, { bubbles: true }));
    const [chooser, chosen] = [
      document.querySelector<HTMLInputElement>("[name=data]"),
      new DataTransfer(),
    ];
    chosen.items.add(new File(["version = ="], "broken.toml"));
    chooser.files = chosen.files;
    chooser.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await expect(lab.alert).toContainText("broken.toml");
  await expect(page.locator(".energy")).toContainText("Top 2");
  await lab.expectEnergies(nativeEnergies("examples/opening.toml", "--set=topk.k=2"));
});
