//! Bindings for DNA scripts and their editor.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::JsWorld;
use super::convert::{from_js, parse_string, to_js, to_typed_js};
use crate::planet::catalogue::{SpeciesDesign, bots};
use crate::script::check::{self, ScriptCheck};
use crate::script::{Script, prepend_header};

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Returns an individual's script, or a species' commonest script, with a header that gives
    /// its chloroplast count.
    #[wasm_bindgen(js_name = script, unchecked_return_type = "string | null")]
    pub fn get_script(
        &self,
        #[wasm_bindgen(unchecked_param_type = "CommandTarget")] target: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.world().genome(&from_js("target", &target)?)?.get("script"))?)
    }
}

/// Counts a script's genes, and lists its warnings and the features it uses that Orgot ignores.
#[wasm_bindgen(js_name = checkScript)]
pub fn check_script(
    #[wasm_bindgen(unchecked_param_type = "string")] script: JsValue,
) -> Result<Ts<ScriptCheck>, JsError> {
    to_typed_js(&check::check_script(&parse_string("a script", &script)?)?)
}

/// Runs a script once on zeroed memory, and returns the memory locations that are not 0.
#[wasm_bindgen(js_name = evalScript, unchecked_return_type = "Record<string, number>")]
pub fn evaluate_script(
    #[wasm_bindgen(unchecked_param_type = "string")] script: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] seed: JsValue,
) -> Result<JsValue, JsError> {
    let seed = if seed.is_undefined() { 1 } else { from_js("seed", &seed)? };
    Ok(to_js(&check::evaluate_script(&parse_string("a script", &script)?, seed)?)?)
}

/// Creates a species from the text of a Darwinbots file.
#[wasm_bindgen(js_name = readBot)]
pub fn read_bot(
    #[wasm_bindgen(unchecked_param_type = "string")] script: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] file_name: JsValue,
) -> Result<Ts<SpeciesDesign>, JsError> {
    to_typed_js(&bots::design_species_for_script(
        &parse_string("a file's name", &file_name)?,
        &parse_string("a script", &script)?,
    )?)
}

/// Returns the example species that have scripts.
#[wasm_bindgen(js_name = scriptExamples, unchecked_return_type = "SpeciesDesign[]")]
pub fn list_script_examples() -> Result<JsValue, JsError> {
    Ok(to_js(&bots::load_example_species())?)
}

/// @internal Returns the ranges of `script` to colour or to underline.
#[wasm_bindgen(js_name = highlightScript, unchecked_return_type = "Highlight[]")]
pub fn highlight_script(script: &str) -> Result<JsValue, JsError> {
    Ok(to_js(&check::highlight_script(script)?)?)
}

/// @internal Returns the words that the editor offers for `script`.
#[wasm_bindgen(js_name = listScriptCompletions, unchecked_return_type = "Completion[]")]
pub fn list_script_completions(script: &str) -> Result<JsValue, JsError> {
    Ok(to_js(&check::list_completions(script))?)
}

/// @internal Returns `script` with a header that sets `chloroplasts`.
#[wasm_bindgen(js_name = prependScriptHeader)]
pub fn prepend_script_header(script: &str, chloroplasts: i16) -> String {
    prepend_header(script, chloroplasts)
}

/// @internal Returns the chloroplast count that the header of `script` sets, if it has one.
#[wasm_bindgen(js_name = parseScriptChloroplasts)]
pub fn parse_script_chloroplasts(script: &str) -> Option<i16> {
    let (_, chloroplasts) = Script::parse(script).ok()?;
    chloroplasts
}
