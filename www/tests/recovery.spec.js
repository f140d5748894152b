// Performs random actions in two tabs, and closes each at random times. A new tab must restore every
// change that is older than MAX_LOST_MS on the fake clock.
import { readFileSync } from "node:fs";
import { advanceClock, installClock } from "./clock.js";
import { expect, getButton, openMeadow, readTick, test } from "./page.js";
import {
  accessStore,
  describeWorld,
  getLessonHeading,
  getResultsPane,
  openScriptEditor,
  reopenTab,
  rewindTo,
  runTinyExperiment,
  stepOnce,
  strikeWithMeteor,
} from "./storage.js";

const MAX_LOST_MS = 2000;
const CLOCK_STEP_MS = 250;
const ROUND_COUNT = 4;
const SPECIES = ["Hare", "Meadow grass"];
const lesson = JSON.parse(readFileSync(new URL("../../lessons/cascade.json", import.meta.url)));

function createRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const readLessonPosition = async (page) => ({
  page: await getLessonHeading(page).textContent(),
  world: await describeWorld(page),
});

async function readScript(page, species) {
  return (await (await openScriptEditor(page, species)).innerText()).trim();
}

async function readResultsHeading(page) {
  await getButton(page, "Experiment").click();
  const heading = await getResultsPane(page).getByRole("heading").textContent();
  await getButton(page, "Planet").click();
  return heading;
}

async function strikeAndRecord(page, random, record) {
  await strikeWithMeteor(page, random(200) - 100);
  await record("world");
  await stepOnce(page);
  await record("world");
}

/** After each change, an action calls `record` with the name of the reader that observes the change. */
const SANDBOX = {
  url: "./",
  readers: {
    world: describeWorld,
    results: readResultsHeading,
    ...Object.fromEntries(SPECIES.map((species) => [species, (page) => readScript(page, species)])),
  },
  actions: [
    strikeAndRecord,
    async (page, random, record) => {
      await stepOnce(page);
      await record("world");
      await rewindTo(page, random(await readTick(page)));
      await record("world");
      await strikeAndRecord(page, random, record);
    },
    async (page, random, record) => {
      const species = SPECIES[random(2)];
      await (await openScriptEditor(page, species)).fill(`cond start ${random(1000)} .up store stop`);
      await record(species);
    },
    async (page, random, record) => {
      await runTinyExperiment(page, {
        name: `Run ${random(1000)}`,
        ticks: 1 + random(1000),
        seeds: 1 + random(3),
      });
      await record("results");
    },
  ],
};

const LESSON = {
  url: "./#lesson=cascade",
  readers: { position: readLessonPosition },
  actions: [
    (page, _, record) => stepOnce(page).then(() => record("position")),
    async (page, random, record) => {
      const step = Number((await getLessonHeading(page).textContent()).replace("Step ", ""));
      const goesBack = step === lesson.steps.length || (step > 1 && random(3) === 0);
      await getButton(page, goesBack ? "Back" : "Next").click();
      await expect(getLessonHeading(page)).toHaveText(`Step ${step + (goesBack ? -1 : 1)}`);
      await record("position");
    },
  ],
};

/** Advances the fake clock in steps, and lets the storage writes that each step starts complete. */
async function advanceTime(tab, durationMs) {
  for (let elapsedMs = 0; elapsedMs < durationMs; elapsedMs += CLOCK_STEP_MS) {
    await advanceClock(tab.page, CLOCK_STEP_MS);
    // IndexedDB starts this transaction after the page's pending ones.
    await accessStore(tab.page, "none/");
    tab.timeMs += CLOCK_STEP_MS;
  }
}

/** Replaces each reader's history with its current value, which counts as older than MAX_LOST_MS. */
async function resetHistories(tab) {
  tab.timeMs = 0;
  tab.histories = {};
  for (const [name, read] of Object.entries(tab.readers))
    tab.histories[name] = [{ time: -MAX_LOST_MS, value: await read(tab.page) }];
}

async function workAndReopen(tab, random) {
  async function record(name) {
    tab.histories[name].push({ time: tab.timeMs, value: await tab.readers[name](tab.page) });
    await advanceTime(tab, random(3) * CLOCK_STEP_MS);
  }
  const [firstAction, actionCount] = [random(tab.actions.length), 2 + random(3)];
  for (let index = 0; index < actionCount; index++)
    await tab.actions[(firstAction + index) % tab.actions.length](tab.page, random, record);
  await advanceTime(tab, random(2) * MAX_LOST_MS);
  // The tab closes while any write that this starts is still in progress.
  await tab.page.clock.runFor(random(400));
  const [histories, cutoff] = [tab.histories, tab.timeMs - MAX_LOST_MS];
  tab.page = await reopenTab(tab.page, tab.url);
  await resetHistories(tab);
  for (const [name, history] of Object.entries(histories)) {
    const [restored] = tab.histories[name];
    const lastOldIndex = history.findLastIndex(({ time }) => time <= cutoff);
    const allowed = history.slice(lastOldIndex).map(({ value }) => value);
    expect(allowed, name).toContainEqual(restored.value);
  }
}

test("work that is older than two seconds survives tabs that close at random moments", async ({
  page,
  context,
}) => {
  test.slow();
  const random = createRandom(Number(process.env.SEED ?? 20));
  await installClock(context);
  await openMeadow(page);
  const lessonPage = await context.newPage();
  await lessonPage.goto(LESSON.url);
  await lessonPage.getByRole("radio").first().check();
  await getButton(lessonPage, "Next").click();
  await expect(getLessonHeading(lessonPage)).toHaveText("Step 1");
  const tabs = [
    { ...SANDBOX, page },
    { ...LESSON, page: lessonPage },
  ];
  for (const tab of tabs) await advanceTime(Object.assign(tab, { timeMs: 0 }), MAX_LOST_MS);
  for (const tab of tabs) await resetHistories(tab);
  for (let round = 0; round < ROUND_COUNT; round++) for (const tab of tabs) await workAndReopen(tab, random);
});
