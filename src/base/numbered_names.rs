//! Makes a name unique by appending a number to it.

use super::limits::MAX_NAME_CHARS;

/// Room for a space and four digits.
const SUFFIX_CHARS: usize = 5;

/// Returns `name`, a space and `number`. `name` is truncated so that, for a `number` below 10,000,
/// the result has at most [`MAX_NAME_CHARS`] characters.
pub(crate) fn append_number_to_name(name: &str, number: u32) -> String {
    let prefix: String = name.chars().take(MAX_NAME_CHARS - SUFFIX_CHARS).collect();
    format!("{prefix} {number}")
}
