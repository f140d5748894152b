// An evolved 256×256 dish in wasm, and its diffusion beside the same job in plain JavaScript.
import { computeMedian, Dish, measureCpuSeconds } from "./common.js";

const SIDE_LENGTH = 256;
const ROUND_COUNT = 9;

using dish = Dish.create("default", { seed: 7001, width: SIDE_LENGTH, height: SIDE_LENGTH });
dish.step(2000);

function measureCellUpdateRate() {
  const initialUpdateCount = dish.summary().cell_updates;
  const seconds = measureCpuSeconds(() => dish.step(100));
  return (dish.summary().cell_updates - initialUpdateCount) / seconds;
}

/** The JavaScript baseline: eight chemicals on a torus, with no walls and no random rounding. */
const rowLength = SIDE_LENGTH * 8;
const gridLength = SIDE_LENGTH * rowLength;
let [front, back] = [0, 1].map(() =>
  Uint16Array.from({ length: gridLength + 2 * rowLength }, (_, index) => (index * 2654435761) >>> 16),
);
function applyStencil(source, target) {
  source
    .copyWithin(0, gridLength, gridLength + rowLength)
    .copyWithin(gridLength + rowLength, rowLength, 2 * rowLength);
  for (let index = rowLength; index < rowLength + gridLength; index++) {
    const sameRowSum = (source[index + 8] >> 3) + (source[index - 8] >> 3);
    const adjacentRowSum =
      (source[index + rowLength] >> 3) +
      (source[index - rowLength] >> 3) +
      (source[index + rowLength - 8] >> 3) +
      (source[index - rowLength + 8] >> 3);
    target[index] = source[index] - 6 * (source[index] >> 3) + sameRowSum + adjacentRowSum;
  }
}
function diffuseInJavaScript(turnCount) {
  for (let turn = 0; turn < turnCount; turn++) {
    applyStencil(front, back);
    [front, back] = [back, front];
  }
}

const measureTileRate = (turnCount, diffuse) =>
  (turnCount * SIDE_LENGTH * SIDE_LENGTH) / measureCpuSeconds(() => diffuse(turnCount));
const rounds = Array.from({ length: ROUND_COUNT }, () => ({
  cells: measureCellUpdateRate(),
  wasm: measureTileRate(500, (turnCount) => dish.benchmarkDiffusion(turnCount)),
  javaScript: measureTileRate(100, diffuseInJavaScript),
}));
const formatMillions = (key) => (computeMedian(rounds.map((round) => round[key])) / 1e6).toFixed(1);
console.log(
  `Dish: ${formatMillions("cells")} million cell updates per CPU second, ${dish.summary().cells} cells`,
);
console.log(
  `Diffusion, million tiles per CPU second: wasm ${formatMillions("wasm")}, plain JavaScript ${formatMillions("javaScript")}; ` +
    `ratio ${computeMedian(rounds.map(({ wasm, javaScript }) => wasm / javaScript)).toFixed(1)}`,
);
