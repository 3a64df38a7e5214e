// One action of a restless user, as plain data: drawing it at random, and carrying it out.
import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { BAD_TEXT, FILES, GOOD_TEXT, KEYS, links, SCREENS } from "./props.js";

/** Shares of a control's width and height. */
type Place = [number, number];

export type Step =
  | { act: "press"; among: string; name: string }
  | { act: "type"; among: string; name: string; text: string; commits: boolean }
  | { act: "choose"; among: string; name: string; share: number }
  | { act: "point"; among: string; name: string; from: Place; to?: Place; wheel?: number }
  | { act: "key"; key: string }
  | { act: "open"; files: string[] }
  | { act: "follow"; link: string }
  | { act: "travel"; by: number }
  | { act: "resize"; width: number; height: number }
  | { act: "wait"; ms: number };

const BUTTONS = "button, summary, [type=checkbox], [type=radio]";
const FIELDS = "input:is([type=text], [type=number], :not([type])):not([readonly]), textarea";

/** Runs in the page: the names of the controls within reach, or the one with a name. */
function reach([among, wanted]: [string, string?]) {
  const root = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const name = (control: HTMLInputElement) =>
    control.ariaLabel || control.id || (control.labels?.[0] ?? control).textContent.slice(0, 40);
  const controls = [...root.querySelectorAll<HTMLInputElement>(among)].filter(
    // A window that fills the screen cannot be resized.
    (control) => control.checkVisibility() && !control.disabled && name(control) !== "Full screen",
  );
  return wanted === undefined ? controls.map(name) : controls.find((one) => name(one) === wanted);
}

export class Walker {
  private draws = 0;
  private readonly links = links();

  constructor(
    readonly page: Page,
    readonly seed: string,
  ) {}

  private share() {
    const hash = createHash("sha256")
      .update(`${this.seed} ${this.draws++}`)
      .digest();
    return (hash.readUInt32BE() % 10_000) / 10_000;
  }

  private pick<T>(items: T[]): T {
    return items[Math.floor(this.share() * items.length)];
  }

  private async control(among: string) {
    const name = this.pick((await this.page.evaluate(reach, [among])) as string[]);
    return name === undefined ? undefined : { among, name };
  }

  /** Steps on controls that are not there are drawn again. */
  async draw(): Promise<Step> {
    const on = async (among: string, rest: object) => {
      const control = await this.control(among);
      return control && ({ ...rest, ...control } as Step);
    };
    const press = (among: string) => () => on(among, { act: "press" });
    const type = (texts: string[]) => () =>
      on(FIELDS, { act: "type", text: this.pick(texts), commits: this.share() < 0.8 });
    const place = () => [this.share(), this.share()];
    const point = (more: () => object) => () =>
      on("canvas, [type=range], .handle", { act: "point", from: place(), ...more() });
    const files = () => Array.from({ length: this.pick([1, 1, 2]) }, () => this.pick(fileNames));
    const fileNames = Object.keys(FILES);
    const odds: [number, () => Step | Promise<Step>][] = [
      [22, press(BUTTONS)],
      [3, press("summary")],
      [4, press(".labs button")],
      [2, press("[aria-label=View] button")],
      [8, press(".banner button")],
      [3, press(".status button, .means footer button")],
      [5, press(".lesson button")],
      [30, press("[data-lesson], dialog .actions button")],
      [12, type(GOOD_TEXT)],
      [4, type(BAD_TEXT)],
      [8, () => on("select", { act: "choose", share: this.share() })],
      [5, point(() => ({}))],
      [4, point(() => ({ to: place() }))],
      [2, point(() => ({ wheel: this.pick([-200, 200]) }))],
      [12, () => ({ act: "key", key: this.pick(KEYS) })],
      [3, () => ({ act: "key", key: "Escape" })],
      [4, () => ({ act: "open", files: files() })],
      [3, () => ({ act: "follow", link: this.pick(Object.keys(this.links)) })],
      [4, () => ({ act: "travel", by: this.pick([-1, -1, 1]) })],
      [2, () => ({ act: "resize", ...this.pick([SCREENS[0], SCREENS[0], ...SCREENS]) })],
      [6, () => ({ act: "wait", ms: this.pick([20, 100, 400]) })],
    ];
    const make = this.pick(odds.flatMap(([weight, make]) => Array(weight).fill(make)));
    return (await make()) ?? this.draw();
  }

  /** It never waits for a result, and does nothing if its control has gone. */
  async take(step: Step) {
    const { page } = this;
    switch (step.act) {
      case "key":
        return page.keyboard.press(step.key);
      case "open":
        return page
          .locator("input[name=data]")
          .setInputFiles(
            step.files.map((name) => ({ name, mimeType: "", buffer: Buffer.from(FILES[name]) })),
          );
      case "follow":
        return page.evaluate((link) => location.assign(link), this.links[step.link]);
      case "travel":
        return page.evaluate(`(${step.by} > 0 || navigation.canGoBack) && history.go(${step.by})`);
      case "resize":
        return page.setViewportSize({ width: step.width, height: step.height });
      case "wait":
        return page.waitForTimeout(step.ms);
      default:
        return this.handle(step);
    }
  }

  private async handle(step: Extract<Step, { among: string }>) {
    const { keyboard, mouse } = this.page;
    const control = await this.page.evaluateHandle(reach, [step.among, step.name]);
    const box = await control.evaluate((control: HTMLInputElement & HTMLSelectElement, step) => {
      if (!control) return;
      control.scrollIntoView({ block: "nearest", behavior: "instant" });
      if (step.act === "type") {
        control.focus();
        control.select();
      } else if (step.act === "choose") {
        const option = control.options[Math.floor(step.share * control.length)];
        if (!option || option.selected || option.disabled) return;
        option.selected = true;
        control.dispatchEvent(new Event("change", { bubbles: true }));
      }
      return control.getBoundingClientRect().toJSON();
    }, step);
    await control.dispose();
    if (!box) return;
    const at = ([x, y]: Place): Place => [box.x + x * box.width, box.y + y * box.height];
    if (step.act === "press") {
      await mouse.click(...at([0.5, 0.5]));
    } else if (step.act === "type") {
      await (step.text ? keyboard.insertText(step.text) : keyboard.press("Delete"));
      if (step.commits) await keyboard.press("Tab");
    } else if (step.act === "point") {
      await mouse.move(...at(step.from));
      if (step.wheel) return mouse.wheel(0, step.wheel);
      await mouse.down();
      if (step.to) await mouse.move(...at(step.to), { steps: 3 });
      await mouse.up();
    }
  }
}
