// Deep time in wasm: 1,000 epochs from one ancestor, on the default planet and on larger ones.
import { World } from "./common.js";

const EPOCH_COUNT = 1000;
const SEEDS = [7001, 7002, 7003];

function measureDeepTime(options) {
  using world = World.create("default", options);
  const startTime = performance.now();
  world.evolve(EPOCH_COUNT);
  return { seconds: (performance.now() - startTime) / 1000, patches: world.microbes().patches.length };
}

for (const scale of [1, 2, 4]) {
  const [width, height] = [256 * scale, 192 * scale];
  const runs = SEEDS.map((seed) => measureDeepTime({ seed, width, height }));
  const sumField = (field) => runs.reduce((total, run) => total + run[field], 0);
  const maxSeconds = Math.max(...runs.map(({ seconds }) => seconds));
  console.log(
    `${width}×${height}: ${Math.round(sumField("patches") / runs.length)} patches, 1,000 epochs in ` +
      `${(sumField("seconds") / runs.length).toFixed(2)} s (slowest ${maxSeconds.toFixed(2)}), ` +
      `${((1e6 * sumField("seconds")) / sumField("patches") / EPOCH_COUNT).toFixed(1)} µs for each patch and epoch`,
  );
}
