//! Parses users' JSON, with the location of any error in its message.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{Error, Result, require, truncate_for_message};
use super::limits::check_text_size;
use super::names::is_same_name;
use super::parameters::ParameterValues;

/// Parses `text` as a `T`, with keys in any letter case. Errors call the text `noun`.
pub(crate) fn parse_typed<T: DeserializeOwned>(noun: &str, text: &str) -> Result<T> {
    deserialize_json_value(parse_value(noun, text)?).map_err(|error| error.with_context(noun))
}

/// Parses `text`, after checking its size and removing any byte-order mark. Errors call the text
/// `noun`.
pub(crate) fn parse_value(noun: &str, text: &str) -> Result<Value> {
    check_text_size(noun, text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let excerpt = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        match error.is_eof() {
            true => Error::InvalidInput(format!(
                "the {noun} is cut short, so it is not valid JSON: {error}"
            )),
            false => Error::InvalidInput(format!(
                "the {noun} is not valid JSON: {error}, at {:?}",
                truncate_for_message(excerpt)
            )),
        }
    })
}

/// Fails if the `format` field is above `max_version`. Call it before deserialising, because a
/// newer format may have fields that this release lacks.
pub(crate) fn check_format_version(noun: &str, json: &Value, max_version: u32) -> Result<()> {
    check_version_field(noun, json, "format", max_version)
}

/// The field of the object `json` whose key matches `name` by [`is_same_name`].
pub(crate) fn find_field<'a>(json: &'a Value, name: &str) -> Option<&'a Value> {
    json.as_object()?.iter().find_map(|(key, value)| is_same_name(key, name).then_some(value))
}

/// Whether the object `json` has a field that matches one of `names`.
pub(super) fn has_any_field(json: &Value, names: &[&str]) -> bool {
    names.iter().any(|name| find_field(json, name).is_some())
}

/// As [`check_format_version`], for a version in the field `key`.
pub(crate) fn check_version_field(
    noun: &str,
    json: &Value,
    key: &str,
    max_version: u32,
) -> Result<()> {
    let Some(value) = find_field(json, key) else { return Ok(()) };
    let format = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    let format = format.ok_or_else(|| {
        let value = truncate_for_message(value);
        Error::InvalidInput(format!("\"{key}\" is the version of this {noun}'s format, and must be a whole number, not {value}"))
    })?;
    require!(
        format <= max_version.into(),
        NewerFormat: "this {noun} has format {}, from a newer Orgot; this one reads up to format {max_version}",
        truncate_for_message(format)
    );
    Ok(())
}

/// Deserialises `value`, with keys in any letter case. An error gives the path of its field.
pub fn deserialize_json_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(normalise_value(value)?).map_err(|error| {
        // Replaces Rust's type names, which mean nothing to users.
        let message = error
            .to_string()
            .replace("expected u32", "expected a whole number from 0 to 4294967295");
        Error::InvalidInput(
            message
                .replace("expected u64", "expected a whole number")
                .replace("expected f64", "expected a number"),
        )
    })
}

/// Recursively trims and lower-cases keys, and turns integral floats into integers.
fn normalise_value(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Array(items) => items.into_iter().map(normalise_value).collect::<Result<_>>()?,
        Value::Object(fields) => {
            let mut normalised = ParameterValues::new();
            for (key, value) in fields {
                let key = key.trim().to_lowercase();
                require!(
                    !normalised.contains_key(&key),
                    "\"{}\" is given twice",
                    truncate_for_message(&key)
                );
                normalised.insert(key, normalise_value(value)?);
            }
            normalised.into()
        }
        // Spreadsheets and scripts write 256 as 256.0.
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() && float.fract() == 0.0 && float.abs() < 9e15 => {
                (float as i64).into()
            }
            _ => number.into(),
        },
        other => other,
    })
}
