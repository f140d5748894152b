import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, {
  Dish,
  joinSaves,
  lessonLink,
  lessons,
  Results,
  readExperiment,
  readLesson,
  readLink,
  replicateScenario,
  runReplicate,
  saveHolds,
  World,
} from "../../pkg/orgot.js";

const readFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
await init({ module_or_path: readFile("pkg/orgot_bg.wasm") });
const docBlocks = String(readFile("docs/experiments.md")).split("```");

test("a world and a dish rewind, fork, and round-trip through links and a joined save", () => {
  const saves = [
    [World, { night: 0.9 }],
    [Dish, { flow: 3 }],
  ].map(([Simulation, set]) => {
    using simulation = Simulation.create("default", { width: 24, height: 24 });
    simulation.keepCheckpoints();
    simulation.step(300);
    const originalHash = simulation.summary().hash;
    simulation.rewind(250);
    simulation.command({ set });
    simulation.step(10);
    assert.deepEqual(simulation.status().times.others, [{ future: 1, from: 250, end: 300, change: null }]);
    assert.equal(
      Simulation.fromLink(`https://example.org/${simulation.link()}`).summary().hash,
      simulation.summary().hash,
    );
    assert.equal(readLink(simulation.link()).caveat, null);
    assert.throws(() => simulation.rewind(261), /has not been reached/);
    assert.throws(() => simulation.rewind("soon"), /whole number/);
    simulation.switchFuture(1);
    assert.equal(simulation.summary().hash, originalHash);
    return simulation.save();
  });
  assert.deepEqual(saveHolds(joinSaves(saves)), ["planet", "dish"]);
  assert.throws(() => joinSaves(saves[0]), /array of saves/);
  assert.throws(() => World.fromLink(7), /must be text/);
});

test("the docs' example program runs the docs' example experiment", () => {
  const program = docBlocks.find((block) => block.startsWith("js\n")).slice(3);
  const loggedValues = [];
  const globals = {
    Results,
    readExperiment,
    runReplicate,
    experiment: docBlocks[1].slice(4),
    console: { log: (...values) => loggedValues.push(...values) },
  };
  new Function(...Object.keys(globals), program)(...Object.values(globals));
  assert.deepEqual(
    loggedValues[0][0].arms.map(({ treatment, estimate }) => [treatment, estimate.n]),
    [
      ["sunlight 1", 4],
      ["sunlight 0.5", 4],
      ["sunlight 2", 4],
    ],
  );
  assert.throws(() => runReplicate(globals.experiment, 12), /from 0 to 11/);
});

test("a replicate's scenario reproduces the run's measured population", () => {
  const experiment = {
    scenario: { width: 48, height: 40 },
    vary: [{ species: "Fruit hopper", gene: "roaming", values: [0.9] }],
    measures: [{ of: "Fruit hopper" }],
    seeds: 3,
    ticks: 30,
  };
  using results = new Results();
  for (let index = 0; index < 6; index++) results.add(runReplicate(experiment, index));
  for (const { arm, replicates } of results.findings()[0].arms) {
    for (const [seed, value] of replicates) {
      using world = World.create(replicateScenario(experiment, arm, seed));
      world.step(30);
      assert.ok(value > 0);
      assert.equal(world.census({ view: "populations", of: "Fruit hopper" }).at(-1).population, value);
    }
  }
});

test("each lesson round-trips through a link that embeds it", () => {
  for (const name of lessons()) {
    const lesson = readLesson(name);
    const decodedLesson = readLesson(lessonLink(lesson));
    assert.equal(lessonLink(name), `#lesson=${name}`);
    assert.deepEqual(decodedLesson, lesson);
    assert.equal(
      readExperiment(decodedLesson.experiment).protocol,
      readExperiment(String(readFile(`lessons/${name}.json`))).protocol,
    );
  }
});
