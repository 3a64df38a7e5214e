import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { expect, nativeEnergies, test } from "./harness.js";

test.use({ serviceWorkers: "allow" });

/** Serves the built site, as any release that `site.release` names. */
async function host() {
  const stamp = readFileSync("dist/offline.js", "utf8").match(/release = "(\d+)"/)[1];
  const [files, site] = [sirv(".", { dev: true }), { release: stamp, isUp: true, address: "" }];
  const server = createServer((request, response) => {
    const file = { "/dist/": "index.html", "/dist/offline.js": "offline.js" }[request.url];
    if (!site.isUp) return request.socket.destroy();
    // Like a static host, it has only the latest release's folder.
    const [, folder] = request.url.match(/^\/dist\/(\w+)\//) ?? [];
    if (folder) request.url = request.url.replace(folder, folder === site.release ? stamp : "gone");
    if (!file) return files(request, response);
    response.setHeader("content-type", file === "offline.js" ? "text/javascript" : "text/html");
    response.end(readFileSync(`dist/${file}`, "utf8").replaceAll(stamp, site.release));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  site.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/dist/`;
  server.unref();
  return site;
}

test("after one visit, samples, files and lessons work offline", async ({ lab, page }) => {
  const site = await host();
  await lab.open(site.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.isUp = false;
  await page.goto("about:blank");
  await lab.open(`${site.address}#lesson=tag`);
  await expect(page.locator(".lesson")).toContainText("TAG: merge on the way");
  await lab.press("Leave the lesson");
  await lab.field("Data").selectOption("Real: humidity");
  await expect(page.locator(".network")).toContainText("27 nodes");
  await lab.drop("examples/office.toml", "examples/office.csv", "examples/office-positions.csv");
  await lab.expectEnergies(nativeEnergies("examples/office.toml"));
});

test("a new release shows at the next load, and an open tab keeps its own", async ({
  lab,
  page,
  context,
}) => {
  const site = await host();
  const first = site.release;
  await lab.open(site.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const kept = () =>
    page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ")[2]));

  const tab = await context.newPage();
  const visit = async () => {
    await tab.goto("about:blank");
    await tab.goto(site.address);
    await expect(tab.locator("body")).toHaveAttribute("data-state", "ready");
    await expect(tab.locator("meta[name=release]")).toHaveAttribute("content", site.release);
  };
  const publish = async (release: string) => {
    site.release = release;
    const replaced = page.evaluate(
      () =>
        new Promise((done) =>
          navigator.serviceWorker.addEventListener("controllerchange", () => done(null)),
        ),
    );
    await visit();
    await replaced;
  };
  await publish("second");
  expect(await kept()).toEqual([first, "second"]);
  site.isUp = false;
  await visit();
  await lab.field("Data").selectOption("Real: humidity");
  await expect(page.locator(".network")).toContainText("27 nodes");

  site.isUp = true;
  await publish("third");
  await expect.poll(kept).toEqual(["second", "third"]);
});
