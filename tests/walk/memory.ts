// What a page holds once its garbage is collected, by the DevTools protocol.
import type { CDPSession, Page } from "@playwright/test";

type Send = CDPSession["send"];

export type Memory = Record<
  "heapBytes" | "nodes" | "listeners" | "workers" | "pageWasmBytes" | "workersWasmBytes",
  number
>;

async function wasmBytes(send: Send): Promise<number> {
  const prototype = await send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await send("Runtime.queryObjects", {
    prototypeObjectId: prototype.result.objectId,
  });
  const { result } = await send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration:
      "function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) }",
  });
  return result.value;
}

/** Playwright opens no session to a worker, so its commands go through the page's. */
function relay(session: CDPSession, sessionId: string): Send {
  return (method, params) =>
    new Promise((resolve, reject) => {
      session.once("Target.receivedMessageFromTarget", ({ message }) =>
        resolve(JSON.parse(message).result),
      );
      const message = JSON.stringify({ id: 1, method, params });
      session.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
}

export async function measure(page: Page): Promise<Memory> {
  const session = await page.context().newCDPSession(page);
  const workers: string[] = [];
  session.on("Target.attachedToTarget", ({ sessionId }) => workers.push(sessionId));
  await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false });
  let workersWasmBytes = 0;
  for (const worker of workers) workersWasmBytes += await wasmBytes(relay(session, worker));
  // Finalizers run between collections, and free more.
  for (let round = 0; round < 3; round++) await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  const pageWasmBytes = await wasmBytes(session.send.bind(session));
  await session.detach();
  return {
    heapBytes: usedSize,
    nodes,
    listeners: jsEventListeners,
    workers: workers.length,
    pageWasmBytes,
    workersWasmBytes,
  };
}
