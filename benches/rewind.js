// Rewinding a 20,000-tick run of the default world, and what its checkpoints cost.
import assert from "node:assert/strict";
import { computeMedian, World } from "./common.js";

const TICK_COUNT = 20_000;
const seed = Number(process.env.SEED ?? 1);

using world = World.create("default", { seed });
using referenceWorld = World.create("default", { seed });
world.keepCheckpoints();
world.step(TICK_COUNT);
// The last tick before each checkpoint needs the longest replay.
const ticks = [...world.listCheckpointTicks().slice(1), TICK_COUNT + 1].map((tick) => tick - 1);
const hashes = ticks.map((tick) => {
  referenceWorld.step(tick - referenceWorld.status().tick);
  return referenceWorld.summary().hash;
});
const slowdown = world.summary().seconds / referenceWorld.summary().seconds;

const measureRewinds = () =>
  ticks.toReversed().map((tick) => {
    const startTime = performance.now();
    world.rewind(tick);
    const durationMs = performance.now() - startTime;
    assert.equal(world.summary().hash, hashes[ticks.indexOf(tick)]);
    return durationMs;
  });
const rounds = [measureRewinds(), measureRewinds(), measureRewinds()];
const times = ticks.map((_, index) => computeMedian(rounds.map((round) => round[index])));
const [medianMs, maxMedianMs, maxMs] = [
  computeMedian(times),
  Math.max(...times),
  Math.max(...rounds.flat()),
].map(Math.round);
console.log(
  `Rewind to the ${times.length} worst ticks: median ${medianMs} ms, slowest ${maxMedianMs} ms (${maxMs} in one round)`,
);
const megabytes = (world.countCheckpointBytes() / 1e6).toFixed(0);
console.log(`Checkpoints: ${megabytes} MB; ${slowdown.toFixed(2)}× the run time`);
