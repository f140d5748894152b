// Timers for the worker's event loop.

/** The longest that the clock runs ticks before it lets the worker handle messages. */
const SLICE_MS = 6;
/** Ticks that are overdue by more than this are dropped. */
const MAX_BACKLOG_MS = 25;

/** Calls `onTick` at a fixed rate that is independent of the page's frame rate. */
export class TickClock {
  #ticksPerSecond = 0;
  #dueTime = 0;
  #lastTickTime = Number.NEGATIVE_INFINITY;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isMessagePending = false;
  // A message is delivered at once, whereas nested timers are delayed by 4 ms.
  readonly #channel = new MessageChannel();
  readonly #onTick: () => void;
  readonly #onSliceEnd: () => void;

  constructor(onTick: () => void, onSliceEnd: () => void) {
    this.#onTick = onTick;
    this.#onSliceEnd = onSliceEnd;
    this.#channel.port1.onmessage = () => {
      this.#isMessagePending = false;
      this.#runSlice();
    };
  }

  /** A `ticksPerSecond` of 0 stops the clock. */
  setSpeed(ticksPerSecond: number) {
    if (ticksPerSecond === this.#ticksPerSecond) return;
    this.#ticksPerSecond = ticksPerSecond;
    this.#dueTime = Math.max(performance.now(), this.#lastTickTime + 1000 / ticksPerSecond);
    this.#scheduleSlice();
  }

  #scheduleSlice() {
    clearTimeout(this.#timer);
    if (this.#ticksPerSecond === 0 || this.#isMessagePending) return;
    const delayMs = this.#dueTime - performance.now();
    if (delayMs > 0) {
      this.#timer = setTimeout(() => this.#runSlice(), delayMs);
    } else {
      this.#isMessagePending = true;
      this.#channel.port2.postMessage(null);
    }
  }

  #runSlice() {
    const startTime = performance.now();
    this.#dueTime = Math.max(this.#dueTime, startTime - MAX_BACKLOG_MS);
    for (
      let now = startTime;
      this.#ticksPerSecond > 0 && this.#dueTime <= now && now - startTime < SLICE_MS;
      now = performance.now()
    ) {
      this.#dueTime += 1000 / this.#ticksPerSecond;
      this.#lastTickTime = now;
      this.#onTick();
    }
    if (this.#ticksPerSecond > 0) this.#onSliceEnd();
    this.#scheduleSlice();
  }
}

/** Resolves after the worker has handled its queued messages, without a timer's delay. */
export function yieldToEventLoop(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
