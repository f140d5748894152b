// How costs grow with the number of species: each is timed at 100 species and at 1,000.
import { computeMedian, measureCpuSeconds, World } from "./common.js";

const SPECIES_COUNTS = [100, 1000];
/** The built-in species count towards the limit of 1,000, even when a scenario leaves them out. */
const MAX_OWN_SPECIES = 960;
const ROUND_COUNT = 3;
const VIEWS = `populations levels biomes phase gene_spread gene_history alleles genotypes births_and_deaths
  deaths life_spans ages food_web pyramid tree diversity feed`.split(/\s+/);

/** Of every 20 designs, 11 are plants, 5 plant eaters, 2 hunters and 2 recyclers. */
function buildDesign(index) {
  const name = `Species ${index}`;
  const size = 0.21 + (index % 17) / 100;
  const slot = index % 20;
  if (slot < 11) return { name, level: "plant", genome: { form: "grass", size, temperature_tolerance: 40 } };
  if (slot < 16) return { name, level: "primary", genome: { leaves: 1, size, food_size: 0.3 } };
  if (slot < 18) return { name, level: "secondary", genome: { meat: 1, size, weapons: 0.6, food_size: 0.3 } };
  return { name, level: "detritivore", genome: { detritus: 1, size } };
}

const measureMilliseconds = (action) =>
  1000 * computeMedian(Array.from({ length: ROUND_COUNT }, () => measureCpuSeconds(action)));

function measureCosts(speciesCount) {
  const designs = Array.from({ length: speciesCount }, (_, index) => buildDesign(index));
  const scenario = {
    width: 128,
    height: 96,
    catalogue: [],
    species: designs.slice(0, MAX_OWN_SPECIES),
    settings: { sea: 0, founders: 2 },
  };
  const measureFounding = (size) => measureMilliseconds(() => World.create(scenario, size).free());
  const costs = {
    founding: measureFounding(),
    "founding 8×8 tiles": measureFounding({ width: 8, height: 8 }),
  };

  // Founding has room for only some of the designs, so the others are released.
  using world = World.create(scenario);
  const founded = new Set(world.summary().species.map(({ name }) => name));
  const others = designs.filter(({ name }) => !founded.has(name));
  const releaseSeconds = measureCpuSeconds(() => {
    for (const species of others) world.command({ new_species: { species, founders: 10 } });
  });
  costs["one release"] = (1000 * releaseSeconds) / others.length;
  costs["100 ticks"] = measureMilliseconds(() => world.step(100));
  const save = world.save();
  const animals = world.summary().species.filter(({ level }) => level !== "plant");
  const animal = animals.find(({ population }) => population > 0).name;
  const calls = {
    save: () => world.save(),
    load: () => World.load(save).free(),
    summary: () => world.summary(),
    status: () => world.status(),
    roster: () => world.roster(),
    "inspect a species": () => world.inspect({ species: animal }),
    "inspect an orgot": () => world.inspect({ orgot: world.orgots(animal)[0] }),
    "feed of one level": () => world.encodeChart({ view: "feed", of: "plant" }),
    ...Object.fromEntries(VIEWS.map((view) => [view, () => world.encodeChart(view)])),
  };
  for (const [name, call] of Object.entries(calls)) costs[name] = measureMilliseconds(call);
  return costs;
}

// The first run lets the engine optimise the wasm.
measureCosts(SPECIES_COUNTS[0]);
const [fewSpeciesCosts, manySpeciesCosts] = SPECIES_COUNTS.map(measureCosts);
console.log(`Milliseconds at ${SPECIES_COUNTS.join(" and ")} species, and their ratio:`);
for (const name of Object.keys(fewSpeciesCosts)) {
  const cells = [
    fewSpeciesCosts[name].toFixed(2),
    manySpeciesCosts[name].toFixed(2),
    `×${(manySpeciesCosts[name] / fewSpeciesCosts[name]).toFixed(1)}`,
  ];
  console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(10)).join(""));
}
