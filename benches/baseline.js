// Compares this build's speed on the default world with the package in the directory $BASELINE.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [PAIR_COUNT, ROUND_COUNT, WARM_UP_ROUND_COUNT, TICKS_PER_ROUND] = [5, 50, 10, 64];
const computeMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Returns the speed of the second build divided by that of the first. */
async function measureSpeedRatio(directories) {
  const worlds = [];
  for (const directory of directories) {
    const orgot = await import(pathToFileURL(join(directory, "orgot.js")));
    await orgot.default({ module_or_path: readFileSync(join(directory, "orgot_bg.wasm")) });
    worlds.push(orgot.World.create("default"));
  }
  const ratios = Array.from({ length: WARM_UP_ROUND_COUNT + ROUND_COUNT }, (_, round) => {
    const times = [];
    for (const index of round % 2 ? [0, 1] : [1, 0]) {
      const startTime = performance.now();
      worlds[index].step(TICKS_PER_ROUND);
      times[index] = performance.now() - startTime;
    }
    return times[0] / times[1];
  });
  return computeMedian(ratios.slice(WARM_UP_ROUND_COUNT));
}

if (process.argv[2]) {
  console.log(await measureSpeedRatio(process.argv.slice(2)));
} else if (process.env.BASELINE) {
  // The order of loading moves the result by a percent or so, so each is loaded first in turn.
  const builds = [resolve(process.env.BASELINE), join(import.meta.dirname, "../pkg")];
  const measureInSubprocess = (directories) =>
    Number(execFileSync(process.execPath, [import.meta.filename, ...directories]));
  const ratios = Array.from({ length: PAIR_COUNT }, () =>
    Math.sqrt(measureInSubprocess(builds) / measureInSubprocess(builds.toReversed())),
  );
  const [median, min, max] = [computeMedian(ratios), Math.min(...ratios), Math.max(...ratios)].map((ratio) =>
    ratio.toFixed(3),
  );
  console.log(`Against the baseline: ${median} times its speed (${min} to ${max})`);
}
