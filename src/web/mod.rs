//! The JavaScript bindings: argument conversion and canvas calls. No other module calls the browser.
//!
//! A doc comment here becomes the TypeScript declaration's. `@internal` marks a call that only the
//! page and the benchmarks use, and that may change in any release.

#![expect(private_interfaces, reason = "wasm-bindgen needs `pub`, but the callers are JavaScript")]

pub mod chart;
mod convert;
mod designs;
mod dish;
mod embedding;
mod experiments;
mod fatal_errors;
mod files;
mod input_rules;
mod lessons;
pub mod map;
mod microbes;
mod run;
mod scripts;
mod trials;
mod world;

use wasm_bindgen::prelude::*;

pub use self::dish::JsDish;
pub use self::fatal_errors::install_panic_hook;
pub use self::world::JsWorld;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Slot = "ignore" | { prefer: string } | { avoid: string };
/** Genes by name. `script` is the text of a DNA script, and "" removes the script. */
export type Genome = Record<string, number | boolean | string | Slot>;
/** One observation of a census view, by column. */
export type Row = Record<string, number | string | null>;
/** Settings by name. */
export type Settings = Record<string, number | boolean | string>;
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
}
