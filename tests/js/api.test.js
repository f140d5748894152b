// The npm package in Node, compared with the command line. `make test` builds both first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import init, { checkScript, Dish, evalScript, readBot, scriptExamples, World } from "../../pkg/orgot.js";

const root = join(import.meta.dirname, "../..");
await init({ module_or_path: readFileSync(join(root, "pkg/orgot_bg.wasm")) });
const runNative = (...args) =>
  JSON.parse(execFileSync(join(root, "target/debug/orgot"), ["run", "--json", ...args]));
const createSmallWorld = () => World.create("default", { seed: 3, width: 96, height: 72 });

test("native and wasm agree after 2,000 ticks of the default world", () => {
  using world = World.create("default", { seed: 7 });
  world.step(2000);
  assert.deepEqual(
    { ...world.summary(), seconds: 0 },
    { ...runNative("--seed", "7", "--ticks", "2000"), seconds: 0 },
  );
});

test("an edited world continues natively, from its save or its scenario, to the same hash", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
  using world = createSmallWorld();
  const [savePath, scenarioPath] = ["w.orgot", "s.json"].map((name) => join(directory.path, name));
  for (const kind of ["fire", "drought", "flood", "cold_snap", "plague", "meteor"]) {
    world.step(10);
    world.command({ disaster: { kind, at: [48, 36], radius: 6 } });
    world.command({
      paint: {
        brush: "raise",
        path: [
          [3, 60],
          [90, 11],
        ],
        radius: 1,
      },
    });
  }
  writeFileSync(savePath, world.save());
  writeFileSync(scenarioPath, JSON.stringify(world.scenario()));
  world.step(140);
  assert.equal(runNative("--load", savePath, "--ticks", "140").hash, world.summary().hash);
  assert.equal(runNative(scenarioPath, "--ticks", "200").hash, world.summary().hash);
});

test("results are plain data, a genome round-trips, and edits can be undone", () => {
  using world = createSmallWorld();
  const summary = world.summary();
  assert.deepEqual(JSON.parse(JSON.stringify(summary)), summary);
  const [orgot] = world.orgots(summary.species.find((entry) => entry.level === "primary").name);
  world.editGenome({ orgot }, world.genome({ orgot }));
  assert.equal(world.summary().hash, summary.hash);
  world.editGenome({ orgot }, { roaming: 0.5, turning: 0.2 });
  assert.partialDeepStrictEqual(world.genome({ orgot }), { roaming: 0.5, turning: 0.2 });
  assert.deepEqual([world.undo(), world.summary().hash], [true, summary.hash]);
});

test("bad input throws an Error that names the cause, and changes nothing", () => {
  using world = createSmallWorld();
  const { hash } = world.summary();
  const cases = [
    [() => World.create("default", { width: 10000, height: 10000 }), /2048×2048/],
    [() => World.create("default", { seed: 1.5 }), /seed/],
    [() => World.create("default", { sead: 1 }), /sead/],
    [() => World.create('{"width": '), /not valid JSON/],
    [() => World.load(world.save().slice(0, 99)), /cut short/],
    [() => World.load("text"), /Uint8Array/],
    [() => world.step(-1), /whole number/],
    [() => world.step(Number.NaN), /whole number/],
    [() => world.genome({ species: "Dodo" }), /Dodo/],
    [() => world.census("pie"), /unknown view "pie"/],
    [() => world.csv({ view: "ages", of: 7 }), /of: expected a species/],
    [() => world.svg({ veiw: "ages" }), /veiw/],
    [() => world.stepUntil({ population: { of: "animals" } }), /at_least or at_most/],
    [() => world.genome(), /target is missing/],
    [
      () => world.editGenome({ orgot: 1 }, { turning: 0.1, roaming: Number.NaN }),
      /roaming must be a number from 0 to 1/,
    ],
    [() => world.editGenome({ orgot: 1 }, { roaming: 1n }), /plain data/],
  ];
  for (const [action, message] of cases) assert.throws(action, { name: "Error", message });
  assert.equal(world.summary().hash, hash);
});

test("every view of the census has the same numbers on the command line, as CSV and as rows", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
  using world = createSmallWorld();
  const [savePath, csvPath] = ["w.orgot", "view.csv"].map((name) => join(directory.path, name));
  runNative("--seed", "3", "--size", "96x72", "--ticks", "1300", "--save", savePath);
  world.step(1300);
  const [, views] = readFileSync(join(root, "pkg/orgot.d.ts"), "utf8").match(/type View = (.*);/);
  for (const view of JSON.parse(`[${views.replaceAll("|", ",")}]`)) {
    runNative("--load", savePath, "--ticks", "0", "--view", view, "--csv", csvPath);
    assert.equal(world.csv(view), readFileSync(csvPath, "utf8"), view);
    const [header, ...lines] = world.csv({ view }).trimEnd().split("\n");
    const rows = world.census(view);
    assert.equal(Object.keys(rows[0]).join(), header);
    assert.deepEqual(
      rows.map((row) => Object.values(row).join()),
      lines.map((line) => line.replaceAll('"', "")),
    );
    assert.match(world.svg(view), /^<svg/);
  }
  assert.equal(world.csv(), world.csv("populations"));
});

test("stepUntil returns the reason that it stopped, or null", () => {
  using world = createSmallWorld();
  assert.equal(world.stepUntil({ tick: 30 }), "Stopped at tick 30.");
  assert.equal(world.stepUntil({ population: { of: "animals", at_most: 0 } }, 5), null);
  assert.equal(world.status().tick, 35);
});

test("deep time reports progress, can be stopped, and agrees with the command line", () => {
  using world = createSmallWorld();
  const progressCalls = [];
  assert.equal(
    world.evolve(500, (completedCount, epochs) => progressCalls.push([completedCount, epochs]) < 120),
    120,
  );
  assert.deepEqual([progressCalls.length, progressCalls.at(-1)], [120, [120, 500]]);
  const args = ["evolve", "--json", "--seed", "3", "--size", "96x72", "--epochs", "120"];
  const { hash, seconds, ...report } = JSON.parse(execFileSync(join(root, "target/debug/orgot"), args));
  assert.deepEqual([world.summary().hash, world.microbes()], [hash, report]);
  assert.deepEqual(world.scenario().commands, [{ tick: 0, do: { deep_time: { epochs: 120 } } }]);

  assert.throws(() => world.evolve(1e6), /from 0 to 100000/);
  assert.throws(() => world.evolve(5, "soon"), /must be a function/);
  assert.throws(() => world.predictMicrobe({ pilli: 1 }), /unknown field `pilli`/);
  assert.equal(world.summary().hash, hash);
  assert.throws(() => world.evolve(5, () => assert.fail("mine")), /mine/);
  assert.equal(world.microbes().epoch, 121);
});

test("a dish has the same hash natively and in wasm, from its seed, its save or its scenario", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
  const [savePath, scenarioPath, genesPath, csvPath] = ["d.orgot", "d.json", "genes.json", "d.csv"].map(
    (name) => join(directory.path, name),
  );
  const runNativeDish = (...args) => ({
    ...JSON.parse(execFileSync(join(root, "target/debug/orgot"), ["dish", "--json", ...args])),
    seconds: 0,
  });
  using dish = Dish.create("default", { seed: 7 });
  dish.step(400);
  assert.deepEqual(
    { ...dish.summary(), seconds: 0 },
    runNativeDish("--seed", "7", "--turns", "400", "--save-genes", genesPath),
  );
  assert.deepEqual(dish.genome(), JSON.parse(readFileSync(genesPath)));

  dish.command({ set: { light: 0.3, spring_change: 5 } });
  dish.command({
    paint: {
      brush: "cells",
      path: [
        [3, 3],
        [90, 60],
      ],
      radius: 2,
      genes: "sun eater",
    },
  });
  dish.editGenome({ strain: "Wild" }, { mutation_rate: 100 });
  writeFileSync(savePath, dish.save());
  dish.step(100);
  writeFileSync(scenarioPath, JSON.stringify(dish.scenario()));
  const { hash } = dish.summary();
  assert.equal(
    runNativeDish("--load", savePath, "--turns", "100", "--view", "stats", "--csv", csvPath).hash,
    hash,
  );
  assert.equal(runNativeDish(scenarioPath, "--turns", "500").hash, hash);
  assert.equal(dish.csv("stats"), readFileSync(csvPath, "utf8"));

  using dishFromGenes = Dish.create(readFileSync(genesPath, "utf8"));
  assert.equal(dishFromGenes.summary().hash, runNativeDish("--genes", genesPath, "--turns", "0").hash);
  assert.throws(
    () => dish.editGenome({ strain: "Wild" }, { receptors: [{ action: "fly" }] }),
    /receptors\[0\]: action/,
  );
  assert.throws(() => dish.step(-1), /turns must be a whole number/);
  assert.equal(dish.summary().hash, hash);
  assert.ok(dish.undo() && dish.status().tick === 400);
});

test("scripts check, evaluate, and run to the same hash natively and in wasm", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
  using world = createSmallWorld();
  const text =
    "'#chlr: 9000\r\nstart *.robage sin 7 3 logx *.xpos 5 angle mult add .setaim store 1 .up store x";
  assert.deepEqual(checkScript(text).warnings, [{ line: 2, message: 'unknown word "x"; it counts as 0' }]);
  assert.deepEqual(evalScript("start 7 50 store stop"), { 50: 7 });
  assert.throws(() => checkScript(5), /a script must be text/);
  for (const species of [readBot(text, "Spinner.txt"), ...scriptExamples()])
    world.command({ new_species: { species } });
  assert.match(world.script({ species: "Spinner" }), /^'#chlr: 9000\nstart/);
  assert.equal(world.script({ orgot: 1 }), null);
  world.step(1000);
  const scenarioPath = join(directory.path, "s.json");
  writeFileSync(scenarioPath, JSON.stringify(world.scenario()));
  assert.equal(runNative(scenarioPath, "--ticks", "1000").hash, world.summary().hash);
});
