//! Bindings that give the page's controls the core's limits, name rules and census view options.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js, to_typed_js};
use crate::analysis::view_options::{self, GroupOptions, ViewOptions};
use crate::base::{names, numbered_names};
use crate::render::input_limits::InputLimits;

/// @internal
#[wasm_bindgen(js_name = getInputLimits)]
pub fn get_input_limits() -> Result<Ts<InputLimits>, JsError> {
    to_typed_js(&InputLimits::VALUES)
}

/// @internal Returns a key that is equal for two names exactly when the core treats them as one.
#[wasm_bindgen(js_name = toNameKey)]
pub fn to_name_key(name: &str) -> String {
    names::to_name_key(name)
}

/// @internal Returns `name`, a space and `number`. A long `name` is truncated to fit the limit.
#[wasm_bindgen(js_name = appendNumberToName)]
pub fn append_number_to_name(name: &str, number: u32) -> String {
    numbered_names::append_number_to_name(name, number)
}

/// @internal Returns the query fields that the census view called `view` takes.
#[wasm_bindgen(js_name = getViewOptions)]
pub fn get_view_options(
    #[wasm_bindgen(unchecked_param_type = "View")] view: JsValue,
) -> Result<Ts<ViewOptions>, JsError> {
    to_typed_js(&ViewOptions::for_view(from_js("view", &view)?))
}

/// @internal Returns the options that offer every trophic level and every species.
#[wasm_bindgen(js_name = getAllGroupOptions)]
pub fn get_all_group_options() -> Result<Ts<GroupOptions>, JsError> {
    to_typed_js(&GroupOptions::LEVELS_AND_SPECIES)
}

/// @internal Returns the names of the genes that have alleles.
#[wasm_bindgen(js_name = listMendelianGenes, unchecked_return_type = "string[]")]
pub fn list_mendelian_genes() -> Result<JsValue, JsError> {
    Ok(to_js(&view_options::list_mendelian_genes())?)
}
