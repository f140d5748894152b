// The state machine that says what a session is doing. Only one activity changes the simulation at a time.
//
//   From                 Trigger                              To
//   idle, running        setSpeed                             running if the speed is above 0, else idle
//   any                  beginStroke                          painting
//   painting             endStroke                            idle or running
//   any but painting     runTask                              seeking or deepTime
//   seeking, deepTime    completion, cancelTask, speed > 0    idle or running
//
// Leaving `seeking` or `deepTime` aborts that task's signal.
import type { TickClock } from "./clock.ts";

/** The activities that run in slices, between which the worker handles other calls. */
type TaskName = "seeking" | "deepTime";

/** `hasCommand` is whether the simulation has accepted a command for the stroke, which later calls amend. */
type Stroke = { name: "painting"; hasCommand: boolean };

type Activity =
  { name: "idle" } | { name: "running" } | Stroke | { name: TaskName; controller: AbortController };

export class ActivityMachine {
  #activity: Activity = { name: "idle" };
  /** The speed that the page has requested. The clock has this speed only in the `running` state. */
  #ticksPerSecond = 0;
  readonly #clock: Pick<TickClock, "setSpeed">;

  constructor(clock: Pick<TickClock, "setSpeed">) {
    this.#clock = clock;
  }

  get state() {
    return this.#activity.name;
  }

  get ticksPerSecond() {
    return this.#ticksPerSecond;
  }

  setSpeed(ticksPerSecond: number) {
    this.#ticksPerSecond = ticksPerSecond;
    if (this.state === "running" || (ticksPerSecond > 0 && this.state !== "painting")) this.#resumePlayback();
  }

  /** Returns the stroke in progress, or begins one. No ticks pass during it, so it is one command at one tick. */
  beginStroke(): Stroke {
    if (this.#activity.name === "painting") return this.#activity;
    const stroke: Stroke = { name: "painting", hasCommand: false };
    this.#enterState(stroke);
    return stroke;
  }

  endStroke() {
    if (this.state === "painting") this.#resumePlayback();
  }

  /**
   * Cancels any task in progress, and runs `task`, which must return without using the simulation again once
   * its signal has aborted. During a stroke, this returns undefined and does not run `task`.
   */
  async runTask<T>(name: TaskName, task: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    if (this.state === "painting") return undefined;
    const controller = new AbortController();
    this.#enterState({ name, controller });
    try {
      return await task(controller.signal);
    } finally {
      if (!controller.signal.aborted) this.#resumePlayback();
    }
  }

  /** Cancels the task in progress. If `name` is given, it cancels only a task of that name. */
  cancelTask(name?: TaskName) {
    if ("controller" in this.#activity && (name === undefined || name === this.state)) this.#resumePlayback();
  }

  #resumePlayback() {
    this.#enterState({ name: this.#ticksPerSecond > 0 ? "running" : "idle" });
  }

  #enterState(activity: Activity) {
    if ("controller" in this.#activity) this.#activity.controller.abort();
    this.#activity = activity;
    this.#clock.setSpeed(activity.name === "running" ? this.#ticksPerSecond : 0);
  }
}
