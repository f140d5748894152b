// Shared helpers of the benchmarks. Importing this module initialises the wasm.
import { readFileSync } from "node:fs";
import init from "../pkg/orgot.js";

export * from "../pkg/orgot.js";

const { memory } = await init({
  module_or_path: readFileSync(new URL("../pkg/orgot_bg.wasm", import.meta.url)),
});

export const getWasmMegabytes = () => memory.buffer.byteLength / 1e6;

export const computeQuantile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(fraction * values.length), values.length - 1)];
export const computeMedian = (values) => computeQuantile(values, 0.5);

export function measureCpuSeconds(action) {
  const start = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export async function measureElapsedMs(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}
