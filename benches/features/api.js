import { readFileSync } from "node:fs";
import { computeMedian, Dish, measureElapsedMs, Results, runReplicate, World } from "../common.js";

const types = readFileSync(new URL("../../pkg/orgot.d.ts", import.meta.url), "utf8");
const VIEWS = JSON.parse(`[${types.match(/^export type View = (.*);/m)[1].replaceAll("|", ",")}]`);

async function measureMedianMs(action) {
  const times = [];
  for (let round = 0; round < 3; round++) times.push(await measureElapsedMs(() => action(round)));
  return computeMedian(times);
}

export async function* measureApiFeatures(inputs) {
  const { save, species, centre, ticks } = inputs;
  yield ["Founding", await measureMedianMs(() => World.create(inputs.scenario).free())];
  yield ["Loading", await measureMedianMs(() => World.load(save).free())];
  using world = World.load(save);
  yield ["Saving", await measureMedianMs(() => world.save())];
  yield ["The summary, with its hash", await measureMedianMs(() => world.summary())];
  const subjects = [{ orgot: world.orgots(species)[0] }, { tile: centre }, { species }];
  const measureSlowestMs = async (items, action) => {
    const times = [];
    for (const item of items) times.push(await measureMedianMs(() => action(item)));
    return Math.max(...times);
  };
  yield [
    "The inspector's slowest report",
    await measureSlowestMs(subjects, (subject) => world.inspect(subject)),
  ];
  const queries = VIEWS.map((view) => ({ view, ...(/gene/.test(view) && { of: species, gene: "size" }) }));
  yield ["The slowest census view", await measureSlowestMs(queries, (query) => world.census(query))];
  yield [
    "The slowest export",
    await measureSlowestMs(queries, (query) => [world.csv(query), world.svg(query)]),
  ];
  yield ["Making a link", await measureMedianMs(() => world.link())];
  const createStroke = (round) => ({
    brush: "raise",
    radius: 5,
    path: [centre.map((coordinate) => coordinate + 20 * round)],
  });
  yield ["A terrain edit", await measureMedianMs((round) => world.command({ paint: createStroke(round) }))];
  yield ["Undo", await measureMedianMs(() => world.undo())];
  yield [
    "Improving a species, in trials of 20 ticks",
    await measureElapsedMs(() => world.improve(species, { ticks: 20 })),
  ];
  yield ["300 epochs", await measureElapsedMs(() => world.evolve(300))];
  yield ["Opening a link to tick 500", await measureElapsedMs(() => World.fromLink(inputs.link).free())];

  using rewound = World.load(save);
  rewound.keepCheckpoints();
  rewound.step(ticks);
  yield ["Rewind", await measureMedianMs((round) => rewound.rewind(2 * ticks - 70 - 130 * round))];
  using dish = Dish.create(inputs.dish);
  yield ["500 turns of a dish", await measureElapsedMs(() => dish.step(500))];
  using scripted = World.create(inputs.scripted);
  yield ["100 ticks with scripts", await measureElapsedMs(() => scripted.step(100))];
  function runExperiment() {
    using results = new Results();
    for (let index = 0; index < inputs.runCount; index++) results.add(runReplicate(inputs.experiment, index));
    results.findings();
  }
  yield ["An experiment", await measureElapsedMs(runExperiment)];
}
