// The time and memory of many commands on a small world and a small dish.
import { Dish, getWasmMegabytes, measureCpuSeconds, World } from "./common.js";

for (const [Simulation, setting] of [
  [Dish, "light"],
  [World, "night"],
]) {
  for (const commandCount of [10_000, 100_000]) {
    using simulation = Simulation.create({ width: 16, height: 16 });
    simulation.keepCheckpoints();
    const seconds = measureCpuSeconds(() => {
      for (let index = 0; index < commandCount; index++)
        simulation.command({ set: { [setting]: index % 2 ? 0.25 : 0.75 } });
    });
    const microseconds = Math.round((1e6 * seconds) / commandCount);
    console.log(
      `${commandCount} commands on a ${Simulation.name}: ${microseconds} µs each; wasm memory ${getWasmMegabytes().toFixed(0)} MB`,
    );
  }
}
