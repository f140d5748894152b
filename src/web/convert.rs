//! Converts between JavaScript values and Rust values. A `label` names an argument in errors.

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::analysis::chart::Figure;
use crate::base::error::{Error, Result};
use crate::base::json;
use crate::base::limits::check_save_size;
use crate::base::table::Table;

/// Serialises `value` to plain objects and arrays. `None` becomes `null`.
pub(super) fn to_js(value: &impl Serialize) -> Result<JsValue> {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(Error::io)
}

/// As [`to_js`], with the TypeScript type of `T` in the binding's declaration.
pub(super) fn to_typed_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::new_unchecked(to_js(value)?))
}

/// Converts `table` to an array with one object for each row.
pub(super) fn to_js_rows(table: &Table) -> Result<JsValue, JsError> {
    Ok(js_sys::JSON::parse(&serde_json::to_string(table)?).expect("serde_json writes valid JSON"))
}

/// Stringifies `value` as JSON. A string is returned unchanged.
pub(super) fn to_json_text(label: &str, value: &JsValue) -> Result<String> {
    let stringify = || js_sys::JSON::stringify(value).ok()?.as_string();
    let text = value.as_string().or_else(stringify);
    text.ok_or_else(|| Error::InvalidInput(format!("the {label} is missing, or is not plain data")))
}

/// Deserialises `value` by way of JSON, whose errors name the invalid field. A string is parsed as
/// JSON if it contains a `{` or a `[`, and is otherwise the value itself.
pub(super) fn from_js<T: DeserializeOwned>(label: &str, value: &JsValue) -> Result<T> {
    match value.as_string() {
        Some(text) if !text.contains(['{', '[']) => {
            json::deserialize_json_value(text.into()).map_err(|error| error.with_context(label))
        }
        _ => json::parse_typed(label, &to_json_text(label, value)?),
    }
}

/// As [`from_js`], but `null` and `undefined` give `T::default()`.
pub(super) fn from_js_or_default<T: DeserializeOwned + Default>(
    label: &str,
    value: &JsValue,
) -> Result<T> {
    if value.is_null_or_undefined() { Ok(T::default()) } else { from_js(label, value) }
}

/// Converts a number that must be an integer from 0 to `max`.
pub(super) fn parse_count(label: &str, value: &JsValue, max: u32) -> Result<u32> {
    let is_valid = |number: &f64| number.fract() == 0.0 && (0.0..=max.into()).contains(number);
    let count = value.as_f64().filter(is_valid).map(|number| number as u32);
    count.ok_or_else(|| {
        Error::InvalidInput(format!("{label} must be a whole number from 0 to {max}"))
    })
}

/// Converts a value that must be a string.
pub(super) fn parse_string(label: &str, value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| Error::InvalidInput(format!("{label} must be text")))
}

pub(super) fn parse_species_name(species: &JsValue) -> Result<String> {
    species.as_string().ok_or_else(|| Error::invalid_input("a species is given by its name"))
}

/// Copies a `Uint8Array` or an `ArrayBuffer` into wasm memory, unless it is too large for a save.
pub(super) fn parse_save_bytes(value: JsValue) -> Result<Vec<u8>> {
    let bytes = match value.dyn_into::<Uint8Array>() {
        Ok(bytes) => bytes,
        Err(buffer) if buffer.is_instance_of::<ArrayBuffer>() => Uint8Array::new(&buffer),
        Err(_) => {
            return Err(Error::invalid_input("a save must be a Uint8Array or an ArrayBuffer"));
        }
    };
    check_save_size(bytes.length() as usize)?;
    Ok(bytes.to_vec())
}

/// Serialises `chart` for the `Chart` class. An error becomes the caption of an empty chart.
pub(super) fn encode_chart(chart: Result<Figure>) -> Result<Vec<u8>, JsError> {
    let chart =
        chart.unwrap_or_else(|error| Figure { caption: error.to_string(), ..Figure::default() });
    Ok(postcard::to_vec(&chart).map_err(Error::io)?)
}

/// Copies `bytes` into `buffer` if they fit, and otherwise into a new buffer with 25% to spare.
pub(super) fn copy_to_buffer(bytes: &[u8], buffer: ArrayBuffer) -> Uint8Array {
    let len = bytes.len() as u32;
    let buffer = if buffer.byte_length() >= len { buffer } else { ArrayBuffer::new(len + len / 4) };
    let array = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, len);
    array.copy_from(bytes);
    array
}
