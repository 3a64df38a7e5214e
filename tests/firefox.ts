// An ordinary Firefox, driven by WebDriver BiDi. Playwright's commands need a build of its own.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";

/** Beside what Puppeteer turns off. No host's name is looked up. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
};

export class Firefox {
  constructor(
    readonly page: Page,
    private readonly site: string,
    private readonly downloads: string,
  ) {}

  async open(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.site + fragment);
    await this.page.waitForSelector("body[data-state=ready]");
  }

  async click(selector: string) {
    await (await this.page.waitForSelector(selector, { visible: true })).click();
  }

  press(name: string) {
    const isNamed = `@aria-label="${name}" or normalize-space()="${name}"`;
    return this.click(`xpath/.//button[${isNamed}]`);
  }

  energies(): Promise<Record<string, number>> {
    return this.page.$$eval("tr[data-energy-mj]", (rows) =>
      Object.fromEntries(rows.map((row) => [row.dataset.method, Number(row.dataset.energyMj)])),
    );
  }

  async download(button: string): Promise<Buffer> {
    await this.press(button);
    // Firefox fills a ".part" beside an empty file, and then renames it.
    const paths = () => readdirSync(this.downloads).map((name) => join(this.downloads, name));
    const isWhole = (path: string) =>
      !path.endsWith(".part") && statSync(path, { throwIfNoEntry: false })?.size > 0;
    await expect.poll(() => paths().map(isWhole)).toEqual([true]);
    const [path] = paths();
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }
}

/** A panic or any other console error fails the test. */
export const test = base.extend<{ firefox: Firefox }>({
  firefox: async ({ baseURL, viewport }, use, info) => {
    const downloads = info.outputPath("downloads");
    mkdirSync(downloads, { recursive: true });
    const browser = await launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      defaultViewport: viewport,
      timeout: info.timeout,
      extraPrefsFirefox: {
        ...OFFLINE,
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        "browser.download.alwaysOpenPanel": false,
      },
    });
    const [page, errors] = [await browser.newPage(), []];
    page.setDefaultTimeout(info.timeout / 2);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(new Firefox(page, baseURL, downloads));
    await browser.close();
    expect(errors).toEqual([]);
  },
});
