// Every feature through the API, the command line and the page, at the usual size and at ten times
// that. SEED=n picks other worlds.
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Dish, scriptExamples, World } from "./common.js";
import { measureApiFeatures } from "./features/api.js";
import { measureCommandLineFeatures } from "./features/command-line.js";
import { measurePageFeatures } from "./features/page.js";

const seed = Number(process.env.SEED ?? 7777);
const TICK_COUNT = 500;
const SIZES = [
  { width: 256, height: 192, dishSide: 128, founders: 1000, seeds: 4 },
  { width: 810, height: 607, dishSide: 405, founders: 10_000, seeds: 40 },
];

/** Creates the inputs that all three interfaces share, as values and as files in `directory`. */
function createInputs({ width, height, dishSide, founders, seeds }, directory) {
  const scenario = { seed, width, height };
  using world = World.create(scenario);
  world.step(TICK_COUNT);
  const animals = world.summary().species.filter(({ level }) => level !== "plant");
  const centre = [width >> 1, height >> 1];
  const bot = scriptExamples().find(({ name }) => name === "Scripted grazer");
  const dish = { seed, width: dishSide, height: dishSide };
  using dishSimulation = Dish.create(dish);
  const inputs = {
    scenario,
    save: world.save(),
    link: world.link(),
    dish,
    dishSave: dishSimulation.save(),
    scripted: {
      ...scenario,
      commands: [{ tick: 0, do: { new_species: { species: bot, founders, near: centre } } }],
    },
    experiment: {
      experiment: 1,
      name: "sunlight",
      scenario: { width: 64, height: 48, settings: { founders: 2 } },
      vary: [{ setting: "sunlight", values: [0.5, 2], control: 1 }],
      first_seed: seed,
      seeds,
      ticks: 300,
      measures: [{ of: "primary", take: "mean" }],
    },
  };
  const files = {};
  for (const [name, value] of Object.entries(inputs)) {
    files[name] = join(directory, name);
    writeFileSync(files[name], value instanceof Uint8Array ? value : JSON.stringify(value));
  }
  const species = animals.toSorted((a, b) => b.population - a.population)[0].name;
  return { ...inputs, files, directory, centre, species, ticks: TICK_COUNT, runCount: 3 * seeds };
}

const INTERFACES = {
  API: measureApiFeatures,
  "command line": measureCommandLineFeatures,
  page: measurePageFeatures,
};
const interfaces = Object.entries(INTERFACES).filter(([name]) => name.startsWith(process.argv[2] ?? ""));
const times = {};
for (const size of SIZES) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "orgot-"));
  const inputs = createInputs(size, directory.path);
  for (const [interfaceName, measureFeatures] of interfaces) {
    for await (const [feature, durationMs] of measureFeatures(inputs)) {
      console.warn(`${size.width}×${size.height}, ${interfaceName}: ${feature}`);
      times[feature] ??= {};
      times[feature][interfaceName] ??= [];
      times[feature][interfaceName].push(
        durationMs < 10 ? durationMs.toFixed(1) : Math.round(durationMs).toLocaleString("en-US"),
      );
    }
  }
}
console.log(`| Milliseconds | ${interfaces.map(([interfaceName]) => interfaceName).join(" | ")} |`);
for (const [feature, timesByInterface] of Object.entries(times))
  console.log(
    `| ${feature} | ${interfaces.map(([interfaceName]) => timesByInterface[interfaceName]?.join("; ") ?? "").join(" | ")} |`,
  );
