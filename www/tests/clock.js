// Fake clocks and wait conditions, which the page tests use instead of sleeping.
import { expect } from "@playwright/test";

export const waitForFrames = (page, frameCount) =>
  page.evaluate(async (frameCount) => {
    for (let frame = 0; frame < frameCount; frame++) await new Promise(requestAnimationFrame);
  }, frameCount);

/** An init script that tracks unanswered worker calls. A comlink call and its reply share an `id`. */
function trackWorkerCalls() {
  const workers = new Set();
  window.countPendingWorkerCalls = () =>
    [...workers].reduce((sum, worker) => sum + worker.pendingIds.size, 0);
  window.Worker = class extends Worker {
    pendingIds = new Set();

    constructor(...args) {
      super(...args);
      workers.add(this);
      this.addEventListener("message", ({ data }) => this.pendingIds.delete(data.id));
    }

    postMessage(message, ...rest) {
      super.postMessage(message, ...rest);
      this.pendingIds.add(message.id);
    }

    terminate() {
      workers.delete(this);
      super.terminate();
    }
  };
}

/** Enables `advanceClock` in the pages that `context` loads from now on. Their time still passes normally. */
export async function installClock(context) {
  await context.clock.install();
  await context.addInitScript(trackWorkerCalls);
}

/** Runs the timers due in the next `durationMs`, and waits for the worker calls that they make. */
export async function advanceClock(page, durationMs) {
  await page.clock.runFor(durationMs);
  await expect.poll(() => page.evaluate(() => countPendingWorkerCalls()), { intervals: [10] }).toBe(0);
}

/** Gives all later events one `timeStamp`, so that two clicks are a double click on any machine. */
export const freezeEventTimestamps = (page) =>
  page.evaluate(() => {
    const timeStamp = performance.now();
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => timeStamp });
  });

/** Runs in a worker, before the worker's own script. */
function installWorkerClock() {
  let nowMs = 0;
  performance.now = () => nowMs;
  addEventListener("message", (event) => {
    if (event.data?.advanceMs === undefined) return;
    event.stopImmediatePropagation();
    nowMs += event.data.advanceMs;
  });
}

/**
 * Freezes `performance.now()` in each worker that the page creates, until `advanceWorkerClocks` is called.
 */
export const freezeWorkerClocks = (page) =>
  page.addInitScript((prelude) => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(url) {
        const source = `${prelude}importScripts(${JSON.stringify(url)});`;
        super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
        window.workers.push(this);
      }
    };
  }, `(${installWorkerClock})();`);

export const advanceWorkerClocks = (page, advanceMs) =>
  page.evaluate((advanceMs) => {
    for (const worker of window.workers) worker.postMessage({ advanceMs });
  }, advanceMs);
