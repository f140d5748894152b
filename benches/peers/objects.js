// A peer: wolves, sheep and grass on a torus, as plain JavaScript objects. `node objects.js SIDE`.
import { reportUpdateRate } from "./report.js";

const side = Number(process.argv[2]);
const cellCount = side * side;
const REGROWTH_TICKS = 10;
const ENERGY_GAIN = [5, 13];
const BIRTH_PROBABILITY = [0.4, 0.2];
const DX = [1, 1, 0, -1, -1, -1, 0, 1];
const DY = [0, 1, 1, 1, 0, -1, -1, -1];

const randomBelow = (limit) => (Math.random() * limit) | 0;
const wrapCoordinate = (coordinate) => (coordinate + side) % side;
const createAnimal = (x, y, energy) => ({ x, y, energy, dead: false, next: null });

const grass = Uint8Array.from({ length: cellCount }, () =>
  randomBelow(2) ? 0 : 1 + randomBelow(REGROWTH_TICKS),
);
const sheepByCell = new Array(cellCount).fill(null);
const populations = [0.2, 0.1].map((density, kind) =>
  Array.from({ length: Math.round(density * cellCount) }, () =>
    createAnimal(randomBelow(side), randomBelow(side), 1 + randomBelow(2 * ENERGY_GAIN[kind])),
  ),
);

function shuffle(animals) {
  for (let i = animals.length - 1; i > 0; i--) {
    const j = randomBelow(i + 1);
    const moved = animals[i];
    animals[i] = animals[j];
    animals[j] = moved;
  }
  return animals;
}

function addToCell(sheep) {
  const cell = sheep.y * side + sheep.x;
  sheep.next = sheepByCell[cell];
  sheepByCell[cell] = sheep;
}

function stepModel() {
  const population = populations[0].length + populations[1].length;
  sheepByCell.fill(null);
  for (let kind = 0; kind < 2; kind++) {
    const animals = shuffle(populations[kind]);
    for (let i = 0, count = animals.length; i < count; i++) {
      const animal = animals[i];
      const direction = randomBelow(8);
      animal.x = wrapCoordinate(animal.x + DX[direction]);
      animal.y = wrapCoordinate(animal.y + DY[direction]);
      animal.energy--;
      const cell = animal.y * side + animal.x;
      if (kind === 0) {
        if (grass[cell] === 0) {
          grass[cell] = REGROWTH_TICKS;
          animal.energy += ENERGY_GAIN[0];
        }
      } else if (sheepByCell[cell]) {
        sheepByCell[cell].dead = true;
        sheepByCell[cell] = sheepByCell[cell].next;
        animal.energy += ENERGY_GAIN[1];
      }
      if (animal.energy < 1 - kind) {
        animal.dead = true;
        continue;
      }
      if (Math.random() < BIRTH_PROBABILITY[kind]) {
        animal.energy /= 2;
        const child = createAnimal(animal.x, animal.y, animal.energy);
        animals.push(child);
        if (!kind) addToCell(child);
      }
      if (!kind) addToCell(animal);
    }
  }
  for (let kind = 0; kind < 2; kind++) populations[kind] = populations[kind].filter((animal) => !animal.dead);
  for (let i = 0; i < cellCount; i++) if (grass[i]) grass[i]--;
  return population;
}

reportUpdateRate(stepModel, { warmUpTicks: 20, maxTicks: 200 });
