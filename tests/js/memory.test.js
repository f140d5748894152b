// The memory of the wasm instance: bounded under many commands, and reported when it runs out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const wasm = readFileSync(new URL("../../pkg/orgot_bg.wasm", import.meta.url));
const CHECKPOINT_BUDGET = 128e6;
const PAGE_BYTES = 1 << 16;

/** Each distinct `name` loads a new wasm instance. */
async function loadInstance(name) {
  const orgot = await import(`../../pkg/orgot.js?${name}`);
  const { memory } = await orgot.default({ module_or_path: wasm });
  return { ...orgot, memory };
}

for (const [className, setting] of [
  ["World", "night"],
  ["Dish", "light"],
])
  test(`100,000 commands on a small ${className} stay within the checkpoint budget`, async () => {
    const orgot = await loadInstance(className);
    using simulation = orgot[className].create({ width: 16, height: 16 });
    simulation.keepCheckpoints();
    for (let index = 0; index < 100_000; index++) {
      simulation.command({ set: { [setting]: index % 2 ? 0.25 : 0.75 } });
      if (index % 100 === 0) simulation.step();
    }
    assert.ok(orgot.memory.buffer.byteLength < CHECKPOINT_BUDGET, `${orgot.memory.buffer.byteLength} bytes`);
    assert.ok(simulation.undo() && simulation.undo());
    using loaded = orgot[className].load(simulation.save());
    assert.equal(loaded.summary().hash, simulation.summary().hash);
  });

test("running out of memory throws a RuntimeError that names the cause", async () => {
  const { memory, World } = await loadInstance("exhausted");
  // The allocator does not use pages that it did not request itself.
  memory.grow(2 ** 32 / PAGE_BYTES - memory.buffer.byteLength / PAGE_BYTES - 16);
  assert.throws(() => World.create("default"), { name: "RuntimeError", message: "Orgot ran out of memory" });
});
