// 10,000 orgots with a script of 100 words in wasm.
import { checkScript, computeMedian, measureCpuSeconds, scriptExamples, World } from "./common.js";

const ROUND_COUNT = 9;
const TICK_COUNT = 100;

function measureTickRate(world) {
  const initialUpdateCount = world.summary().animal_updates;
  const rate = TICK_COUNT / measureCpuSeconds(() => world.step(TICK_COUNT));
  return { rate, population: (world.summary().animal_updates - initialUpdateCount) / TICK_COUNT };
}

const grazer = scriptExamples().find(({ name }) => name === "Scripted grazer");
const sums = "*.nrg 3 div *.eye5 add 7 mod *.robage sub 50 store ".repeat(9);
const scripts = {
  "the example grazer": `${grazer.genome.script}cond *.health 9000 < *.eye5 0 > *.refkin 0 = start 1 .dn store 99 rnd .aimsx store stop`,
  "sums in which every word runs": `start ${sums}`,
};
for (const [label, script] of Object.entries(scripts)) {
  using world = World.create({ seed: 7001, catalogue: ["Meadow grass", "Sun grass"], settings: { sea: 0 } });
  const species = { ...grazer, genome: { ...grazer.genome, script, food_max: 400 } };
  const rounds = Array.from({ length: ROUND_COUNT }, () => {
    world.command({ new_species: { species, founders: 10_000, near: [128, 96] } });
    const round = measureTickRate(world);
    world.undo();
    return round;
  });
  const [rate, population] = ["rate", "population"].map((key) =>
    Math.round(computeMedian(rounds.map((round) => round[key]))),
  );
  console.log(
    `Scripts, ${label} (${checkScript(script).words} words): ${rate} ticks a second, ${population} orgots`,
  );
}
