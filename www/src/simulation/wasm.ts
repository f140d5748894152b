// Loads the wasm module on the main thread, and keeps it to pass to each worker.
import init from "orgot";
import wasmUrl from "../../../pkg/orgot_bg.wasm?url";

/** Bytes on a `file:` page or in a sandboxed frame, which cannot post a compiled module to a worker. */
export let wasmModule: WebAssembly.Module | ArrayBuffer;

export async function loadWasm() {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`the wasm module could not be fetched (status ${response.status})`);
  const bytes = await response.arrayBuffer();
  wasmModule = origin === "null" || location.protocol === "file:" ? bytes : await WebAssembly.compile(bytes);
  await init({ module_or_path: wasmModule });
}
