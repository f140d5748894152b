// Checks the transitions of the worker's activity state machine, with a fake clock.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { ActivityMachine } from "../../www/src/worker/activity.ts";

function createMachine() {
  const clock = { speed: 0, setSpeed: (speed) => (clock.speed = speed) };
  return { clock, machine: new ActivityMachine(clock) };
}

/** A task that runs until it is cancelled. */
const waitForAbort = (signal) => once(signal, "abort").then(() => "aborted");

test("a stroke stops the clock, and its end resumes the latest speed", () => {
  const { clock, machine } = createMachine();
  machine.setSpeed(4);
  assert.deepEqual([machine.state, clock.speed], ["running", 4]);
  const stroke = machine.beginStroke();
  machine.setSpeed(8);
  machine.cancelTask();
  assert.equal(machine.beginStroke(), stroke);
  assert.deepEqual([machine.state, clock.speed], ["painting", 0]);
  machine.endStroke();
  assert.deepEqual([machine.state, clock.speed], ["running", 8]);
  machine.setSpeed(0);
  assert.deepEqual([machine.state, clock.speed], ["idle", 0]);
});

test("no task runs during a stroke", async () => {
  const { machine } = createMachine();
  machine.beginStroke();
  assert.equal(await machine.runTask("seeking", () => assert.fail("the task ran")), undefined);
  assert.equal(machine.state, "painting");
});

test("a task that completes or throws leaves the machine idle", async () => {
  const { machine } = createMachine();
  assert.equal(await machine.runTask("seeking", async () => machine.state), "seeking");
  assert.equal(machine.state, "idle");
  await assert.rejects(machine.runTask("deepTime", () => Promise.reject(new Error("rejected by the core"))));
  assert.equal(machine.state, "idle");
});

test("pausing, ending a stroke, or cancelling another kind of task leaves a task in progress", () => {
  const { machine } = createMachine();
  void machine.runTask("seeking", waitForAbort);
  machine.setSpeed(0);
  machine.endStroke();
  machine.cancelTask("deepTime");
  assert.equal(machine.state, "seeking");
});

for (const [trigger, interrupt, expectedState] of [
  ["cancelTask", (machine) => machine.cancelTask("deepTime"), "idle"],
  ["a speed above 0", (machine) => machine.setSpeed(4), "running"],
  ["a stroke", (machine) => machine.beginStroke(), "painting"],
  ["another task", (machine) => machine.runTask("seeking", waitForAbort), "seeking"],
]) {
  test(`${trigger} aborts a task, whose return does not change the new state`, async () => {
    const { machine } = createMachine();
    const task = machine.runTask("deepTime", waitForAbort);
    interrupt(machine);
    assert.equal(await task, "aborted");
    assert.equal(machine.state, expectedState);
  });
}
