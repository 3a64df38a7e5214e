// Shared by the tests, the benchmarks and the README's picture.

export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

/** Runs in the page or in a worker: the size of its WebAssembly memory, which never shrinks. */
export async function ownBytes() {
  const folder = globalThis.document?.querySelector("meta[name=release]")?.getAttribute("content");
  const worker = new URLSearchParams(location.search).get("name");
  const script = folder ? `${folder}/page.js` : `${worker?.replace("topk-worker", "page")}.js`;
  const bindings = await import(new URL(script, location.href).href);
  return Number((await bindings.default()).memory.buffer.byteLength);
}

/** Of the workers with a word in their names. @param {import("@playwright/test").Page} page */
export async function workerBytes(page, word = "") {
  const workers = page.workers().filter((worker) => worker.url().includes(word));
  const sizes = await Promise.all(workers.map((worker) => worker.evaluate(ownBytes)));
  return sizes.reduce((sum, bytes) => sum + bytes, 0);
}
