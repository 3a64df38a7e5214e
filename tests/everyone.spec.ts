import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, type Lab, test } from "./harness.js";

const click = (name: string) => (lab: Lab) => lab.press(name);

/** Each screen: the address that it starts from, and what is pressed there. */
const screens: [string, ...((lab: Lab) => Promise<unknown>)[]][] = [
  [
    "#lesson=skipping&step=4",
    click("Leave the lesson"),
    click("Close the inspector"),
    click("Type a table"),
  ],
  ["#lesson=filter&step=4", click("Nobody"), click("Lessons")],
  ["#lesson=lazy&step=5", click("By kind"), (lab) => lab.page.keyboard.press("Escape")],
  ["#lesson=filter&step=6", click("Spike"), click("1 edit")],
  ["#lesson=process&step=3", click("Gaussian process as a table or picture")],
  ["#lesson=tag&step=4&writing=1", click("Help and keys")],
  ["#lesson=homework&writing=1", click("Answer key…")],
  ["#lesson=homework&step=2&student=7", click("Open my sheet"), click("Check my answers")],
  ["#lesson=violations&step=5", click("Share"), (lab) => lab.page.getByText("Embed it").click()],
  ["#lesson=flapping&step=2&present=1"],
  [
    "#lesson=filter",
    click("Leave the lesson"),
    (lab) => lab.page.getByText("Battery", { exact: true }).click(),
    click("Lifetime"),
    click("Sweep"),
  ],
  ["#lesson=noise&hide=header.settings.energy"],
  ["#lab=duty", click("Advice"), click("Export"), click("Specification…")],
  ["#lab=reconstruct", click("Tables"), click("Help and keys")],
  ["#lab=mobile&paused=1", click("Choice"), click("Save the results")],
];

async function visitScreens(lab: Lab, check: (page: Page, where: string) => Promise<void>) {
  for (const [address, ...actions] of screens) {
    await lab.page.goto("about:blank");
    await lab.open(address);
    for (const [index, act] of [async () => {}, ...actions].entries()) {
      await act(lab);
      await lab.expectState("ready");
      await check(lab.page, `${address}, after ${index} actions`);
    }
  }
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ lab, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visitScreens(lab, async (page, where) => {
      await expect(page.locator("main")).not.toHaveClass(/waiting/);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      const found = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      expect.soft(found, where).toEqual([]);
    });
  });
}

test("on a phone no screen overflows sideways", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await visitScreens(lab, async (page, where) => {
    const overflowing = await page.$$eval(
      "html, .panel, .lesson, .top, .transport, dialog[open]",
      (parts) =>
        parts
          .filter((part) => part.scrollWidth > part.clientWidth)
          .map((part) => part.className || part.tagName),
    );
    expect.soft(overflowing, where).toEqual([]);
  });
});

test("the keyboard alone provokes a violation, and a screen reader hears it", async ({
  lab,
  page,
}) => {
  await lab.open("#lesson=filter&step=3");
  await lab.settle();
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await lab.settle();
    }
  };
  const spoken = page.locator(".narration[aria-live=polite]");
  await press("]", "]", "]");
  await expect(spoken).toContainText("Every node was silent. Answer: A, B. Selected node C: 37.");
  await press("ArrowUp", "ArrowUp", "ArrowUp");
  await expect(spoken).toContainText(/report, 0.76\smJ: Node C rose .* a join/);
  await press("Control+z");
  await expect(spoken).toContainText("Every node was silent");
  await press("Shift+ArrowLeft");
  await expect(page.getByRole("button", { name: "1 edit" })).toBeVisible();
  await press("k", "c");
  await expect(page).toHaveURL(/rival=tag&knows=1/);
  await press("PageDown");
  await expect(page.locator("[data-step]")).toHaveAttribute("data-step", "4");
  await press("?");
  await expect(page.getByRole("dialog")).toContainText("Raise or lower its reading");
});

test("with reduced motion, no message is ever drawn part of the way", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open();
  await lab.seek(200);
  const pictures = page.evaluate(async () => {
    const canvas = document.querySelector<HTMLCanvasElement>(".network canvas:last-of-type");
    const seen = new Set([canvas.toDataURL()]);
    const isOver = () => document.querySelector("[data-resting] ~ * [data-epoch='201']");
    while (!isOver()) {
      await new Promise(requestAnimationFrame);
      seen.add(canvas.toDataURL());
    }
    return seen.size;
  });
  await lab.press("Next violation");
  expect(await pictures).toBe(2);
});
