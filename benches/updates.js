// The default world in wasm at three sizes, compared with the peers and the ceiling at the same population.
// Their runs are interleaved, since a machine's speed drifts.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { join } from "node:path";
import { computeMedian, getWasmMegabytes, measureCpuSeconds, World } from "./common.js";

const SIZES = [
  { width: 256, height: 192, ticks: 600, rounds: 9 },
  { width: 900, height: 675, ticks: 64, rounds: 9 },
  { width: 2048, height: 2048, ticks: 32, rounds: 5 },
];
const WARM_UP_TICKS = 2000;

const resolvePath = (path) => join(import.meta.dirname, path);
/** `density` is each program's approximate number of animals per tile. */
const PEERS = [
  { name: "Plain JavaScript", density: 0.384, command: [process.execPath, resolvePath("peers/objects.js")] },
  {
    name: "krABMaga, native",
    density: 0.381,
    command: [resolvePath("../target/peers/release/krabmaga-peer")],
  },
  { name: "Ceiling, wasm", density: 0.2, command: [process.execPath, resolvePath("peers/ceiling.js")] },
];

/** A large model is timed before it reaches equilibrium, so each run corrects `density` for the next. */
function runPeer(peer, animalCount) {
  const [[program, ...options], side] = [peer.command, Math.round(Math.sqrt(animalCount / peer.density))];
  const run = JSON.parse(execFileSync(program, [...options, side]));
  peer.density = run.updates / run.ticks / side ** 2;
  return run;
}

function compareWithPeers({ width, height, ticks, rounds }) {
  using world = World.create("default", { width, height });
  world.step(WARM_UP_TICKS);
  const megabytes = getWasmMegabytes();
  const results = Array.from({ length: rounds }, () => {
    const initialUpdateCount = world.summary().animal_updates;
    const cpu = measureCpuSeconds(() => world.step(ticks));
    const updates = world.summary().animal_updates - initialUpdateCount;
    return [{ updates, cpu, ticks }, ...PEERS.map((peer) => runPeer(peer, updates / ticks))];
  });

  console.log(`${width}×${height}: ${megabytes.toFixed(0)} MB of wasm memory; medians of ${rounds} rounds`);
  const rates = results.map((round) => round.map(({ updates, cpu }) => updates / cpu / 1e6));
  for (const [index, { name }] of [{ name: "Orgot, wasm" }, ...PEERS].entries()) {
    const animalCount = Math.round(
      computeMedian(results.map((round) => round[index].updates / round[index].ticks)),
    );
    const rate = computeMedian(rates.map((round) => round[index])).toFixed(1);
    console.log(`  ${name}: ${rate} million updates per CPU second, ${animalCount} animals`);
  }
  const ratios = rates.map(([orgot, objects, krabmaga]) => orgot / Math.max(objects, krabmaga));
  const [median, min, max] = [computeMedian(ratios), Math.min(...ratios), Math.max(...ratios)];
  console.log(`  Over the faster peer: ${median.toFixed(2)} (${min.toFixed(2)} to ${max.toFixed(2)})`);
  const ceilingRatios = rates.map(([orgot, _objects, _krabmaga, ceiling]) => ceiling / orgot);
  console.log(`  The ceiling over Orgot: ${computeMedian(ceilingRatios).toFixed(1)}`);
}

// Each size has a process of its own, since wasm memory never shrinks.
if (process.argv[2]) {
  compareWithPeers(SIZES[process.argv[2]]);
} else {
  console.log(`${cpus()[0].model}, Node.js ${process.versions.node}`);
  for (const index of SIZES.keys())
    execFileSync(process.execPath, [import.meta.filename, index], { stdio: "inherit" });
}
