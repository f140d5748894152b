//! Bindings that identify and check files and links.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{parse_save_bytes, parse_string, to_js, to_typed_js};
use crate::base::error::{Error, Result};
use crate::base::file_type::{FileType, zip};
use crate::base::scenario::SimulationKind;
use crate::session::link::Link;
use crate::session::save::container::{self, Container};

/// Converts a link to a world or a dish.
pub(super) fn parse_link(link: &JsValue) -> Result<Link> {
    Link::parse(&parse_string("a link", link)?)
}

/// @internal Returns the type of the file or link that starts with `text`. Nothing is validated.
#[wasm_bindgen(js_name = detectFileType)]
pub fn detect_file_type(text: &str) -> Result<Ts<FileType>, JsError> {
    to_typed_js(&FileType::detect(text))
}

/// @internal Returns whether the file that starts with `text` is a zip, as the page's backup is.
#[wasm_bindgen(js_name = isZipFile)]
pub fn is_zip_file(text: &str) -> bool {
    zip::is_zip(text.as_bytes())
}

/// Combines a world's save and a dish's save into one file.
#[wasm_bindgen(js_name = joinSaves, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
pub fn join_saves(
    #[wasm_bindgen(unchecked_param_type = "(Uint8Array | ArrayBuffer)[]")] saves: JsValue,
) -> Result<Vec<u8>, JsError> {
    let saves = saves
        .dyn_into::<js_sys::Array>()
        .map_err(|_| Error::invalid_input("joinSaves takes an array of saves"))?;
    let saves = saves.iter().map(parse_save_bytes).collect::<Result<Vec<_>>>()?;
    Ok(container::join_saves(&saves.iter().map(Vec::as_slice).collect::<Vec<_>>())?)
}

/// Checks a save, and returns the kinds of simulation that it holds.
#[wasm_bindgen(js_name = saveHolds, unchecked_return_type = "SimulationKind[]")]
pub fn list_saved_kinds(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> Result<JsValue, JsError> {
    let bytes = parse_save_bytes(bytes)?;
    let save = Container::open(&bytes)?;
    Ok(to_js(
        &SimulationKind::ALL.into_iter().filter(|&kind| save.has_part(kind)).collect::<Vec<_>>(),
    )?)
}

/// Checks a link. `caveat` is a warning if the link is from an older model, whose run may differ.
#[wasm_bindgen(js_name = readLink, unchecked_return_type = "{ kind: SimulationKind; model: number; caveat: string | null }")]
pub fn check_link(
    #[wasm_bindgen(unchecked_param_type = "string")] link: JsValue,
) -> Result<JsValue, JsError> {
    let link = parse_link(&link)?;
    Ok(to_js(
        &serde_json::json!({"kind": link.kind(), "model": link.model(), "caveat": link.get_model_warning()}),
    )?)
}
