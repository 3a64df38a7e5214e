import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "./harness.js";
import { claims } from "./lesson-claims.js";

const read = (name: string) => JSON.parse(readFileSync(`assets/lessons/${name}.json`, "utf8"));

for (const id of read("index")) {
  test(`what the lesson “${id}” claims really happens`, async ({ lab, page }) => {
    const { steps } = read(id);
    // The other labs' crates check their own captions.
    const isTopk = (steps[0]?.scenario.lab ?? "topk") === "topk";
    if (isTopk) expect(claims[id]).toHaveLength(steps.length);
    await lab.open();
    await page.getByRole("slider", { name: "Speed" }).fill("3");
    await lab.press("Lessons");
    await page.locator(`[data-lesson=${id}]`).click();
    for (const [index, { caption, choices, answer }] of steps.entries()) {
      await expect(page.locator("[data-step]")).toHaveAttribute("data-step", String(index + 1));
      await expect(page.locator(".says")).toHaveText(caption.replace(/[*{}]/g, ""));
      await (isTopk ? lab.settle() : lab.expectState("ready"));
      if (isTopk) await test.step(`step ${index + 1}`, () => claims[id][index](lab));
      // Whatever else is checked, no energy may be quoted that the simulation does not show.
      for (const [energy] of isTopk ? caption.matchAll(/[\d.]+ m?J(?! a (message|byte))/g) : []) {
        await expect(page.locator(".board")).toContainText(energy);
      }
      if (choices) {
        await expect(page.locator(".results")).toBeHidden();
        await lab.press(choices[answer]);
        await expect(page.locator(".reveal")).toHaveText(`✓ Right: ${choices[answer]}`);
      } else if (index + 1 < steps.length) {
        await lab.press("Next");
      }
    }
  });
}

test("a lesson written in the page reaches a student by its link", async ({
  lab,
  friend,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open();
  await lab.press("Lessons");
  await lab.press("Write your own");
  await lab.field("Title").fill("Week <3>");
  await lab.seek(200);
  await lab.press("Add this view as a step");
  await lab.field("Caption").fill("Will {16} stay *inside*? <img src=x>");
  await lab.field("Choices").pressSequentially("Yes\nNo");
  await page.getByLabel("Right answer").selectOption("No");
  await lab.press("Settings");
  await lab.field("Method to watch").selectOption("FILA lazy");
  await lab.seek(201);
  await lab.press("Back to the lesson");
  await lab.press("Add this view as a step");
  await lab.field("Caption").fill("It overtakes {8}.");
  const own = () => new URLSearchParams(page.url()).get("own");
  await expect
    .poll(() => String(inflateSync(Buffer.from(own(), "base64url"))))
    .toContain("overtakes");
  await page.reload();
  await expect(lab.field("Caption")).toHaveValue("It overtakes {8}.");
  await lab.press("Copy students’ link");
  await expect(page.getByText("Copied")).toBeVisible();

  await friend.open(await page.evaluate(() => navigator.clipboard.readText()));
  const card = friend.page.locator(".lesson");
  await expect(card).toContainText("Week <3>Will 16 stay inside? <img src=x>");
  expect(await friend.epoch()).toBe(200);
  await friend.press("Yes");
  await expect(card).toContainText("Not quite. It is: NoIt overtakes 8.");
  await expect(friend.story).toContainText("Node 16 rose to 30.11 °C, out of [29.08, 29.995]");
});

test("a student's sheet agrees with the key, and with the lab", async ({
  lab,
  friend,
  page,
}, info) => {
  await lab.open("#lesson=homework&writing=1");
  await lab.press("Answer key…");
  await lab.field("Student ids").fill("S 1001, =2+2\ns1001\n\n1003");
  await expect(page.getByRole("dialog")).toContainText("3 students");
  const csv = readFileSync(
    await lab.download("Save answers as CSV", info.outputPath("a.csv")),
    "utf8",
  );
  const key = readFileSync(
    await lab.download("Save the worked key", info.outputPath("k.txt")),
    "utf8",
  );
  const rows = csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  expect(rows.map(([student]) => student)).toEqual(
    ["S 1001", "'=2+2", "1003"].flatMap((id) => [id, id, id]),
  );
  expect(key.match(/^Student .*/gm)).toHaveLength(3);

  await friend.open("#lesson=homework&step=2");
  await friend.field("Student id").fill("s1001");
  await friend.press("Open my sheet");
  for (const [, epoch, , kind, asked, low, high, energy] of rows.slice(0, 3)) {
    const fields = friend.page.getByRole("group", { name: `Epoch ${epoch}` }).getByRole("textbox");
    const typed = [kind, asked, `${low || "-inf"} ${high || "inf"}`, epoch === "3" ? "99" : energy];
    for (const [index, text] of typed.entries()) await fields.nth(index).fill(text);
  }
  await expect(friend.page).toHaveURL(/answer=99/);
  await friend.page.reload();
  await friend.press("Open my sheet");
  await friend.press("Check my answers");
  await expect(friend.page.locator("dialog output")).toHaveText([
    ...Array(11).fill("✓"),
    `✗ ${rows[2][7]} mJ`,
  ]);
  await friend.press("Play it in the lab");
  await friend.settle();
  for (const [, epoch, violator, kind, , , , energy] of rows.slice(0, 3)) {
    await friend.seek(Number(epoch));
    await expect(friend.story).toContainText(
      new RegExp(`Node ${violator} .* ${kind}.*${energy}\\smJ$`),
    );
  }
});
