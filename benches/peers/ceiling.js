// Runs the bare loop in wasm. `node ceiling.js SIDE`.
import { readFileSync } from "node:fs";
import { reportUpdateRate } from "./report.js";

const wasm = new URL("../../target/peers/wasm32-unknown-unknown/release/ceiling.wasm", import.meta.url);
const { exports } = (await WebAssembly.instantiate(readFileSync(wasm))).instance;
const meadow = exports.create_meadow(Number(process.argv[2]));
reportUpdateRate(() => exports.step_meadow(meadow), { warmUpTicks: 100, maxTicks: 2000 });
