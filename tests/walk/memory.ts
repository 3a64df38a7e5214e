// What a page holds once its garbage is collected, by the DevTools protocol.
import type { Page } from "@playwright/test";
import { ownBytes, workerBytes } from "../browser.js";

export type Memory = Record<
  "heapBytes" | "nodes" | "listeners" | "workers" | "pageWasmBytes" | "workersWasmBytes",
  number
>;

export async function measure(page: Page): Promise<Memory> {
  const session = await page.context().newCDPSession(page);
  // Finalizers run between collections, and free more.
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return {
    heapBytes: usedSize,
    nodes,
    listeners: jsEventListeners,
    workers: page.workers().length,
    pageWasmBytes: await page.evaluate(ownBytes),
    workersWasmBytes: await workerBytes(page),
  };
}
