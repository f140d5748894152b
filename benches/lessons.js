// Measures whether each lesson holds its tick rate on a machine that is four times slower.
import {
  lessons,
  measureCpuSeconds,
  readExperiment,
  readLesson,
  replicateScenario,
  World,
} from "./common.js";
import { openPage } from "./page.js";

const [THROTTLE_FACTOR, SAMPLE_MS] = [4, 3000];

/** Returns the slowest treatment's CPU seconds. Chromium cannot throttle a worker, so this runs in Node. */
function measureSlowestRun({ experiment }) {
  const seconds = readExperiment(experiment).treatments.map((_, treatmentIndex) =>
    measureCpuSeconds(() => {
      using world = World.create(replicateScenario(experiment, treatmentIndex, 200_001));
      world.keepCheckpoints();
      world.step(experiment.ticks);
    }),
  );
  return Math.max(...seconds);
}

await using browser = await openPage();
const { page, getButton, loadFreshPage, session, readTick } = browser;
for (const name of lessons()) {
  const lesson = readLesson(name);
  await loadFreshPage(`#lesson=${name}`);
  await getButton("Run").click();
  await session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE_FACTOR });
  const [startTick, startTime] = [await readTick(), performance.now()];
  await page.waitForTimeout(SAMPLE_MS);
  const pageTickRate = (1000 * ((await readTick()) - startTick)) / (performance.now() - startTime);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await page.goto("about:blank");
  const seconds = measureSlowestRun(lesson);
  const maxWorkerTickRate = Math.round(lesson.experiment.ticks / seconds / THROTTLE_FACTOR);
  console.log(
    `${name}: a run takes ${seconds.toFixed(2)} s; pace ${lesson.pace}, slowed page ${Math.round(pageTickRate)}, slowed worker up to ${maxWorkerTickRate}`,
  );
}
