//! The `check` cell of a results row, which lets the row survive a spreadsheet.
//!
//! A spreadsheet rewrites whatever looks like a number, a date or a truth value in its locale, and
//! may save in an encoding that lacks a name's letters. It leaves a word of ASCII alone. So the
//! cell is one such word, which holds a copy of each cell that is at risk and a hash of the row:
//! `m`, the measure's index, then `.` with a column's letter and its base64 for each copy, then
//! `.` and the hash.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use xxhash_rust::xxh3::xxh3_64;

use super::rows::{RowCells, column};

/// The words that a spreadsheet or a data frame may convert, in English and German.
const CONVERTED_WORDS: &str = "true false wahr falsch null none infinity january february march \
    april june july august september october november december januar februar juni juli oktober \
    dezember monday tuesday wednesday thursday friday saturday sunday";

/// Whether a spreadsheet is sure to save `text` as it was read. Words of under four letters
/// prove nothing, since they include currencies and abbreviated months.
fn is_spreadsheet_safe(text: &str) -> bool {
    let is_ordinary_word = |word: &str| {
        let word = word.to_ascii_lowercase();
        word.len() >= 4 && !CONVERTED_WORDS.split(' ').any(|other| other.starts_with(&word))
    };
    text.is_empty()
        || text.starts_with(|first: char| first.is_ascii_alphabetic())
            && !text.ends_with(' ')
            && text.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
            && text.split(|letter: char| !letter.is_ascii_alphabetic()).any(is_ordinary_word)
}

fn hash_row(cells: &RowCells, measure_index: &str) -> String {
    let text = format!("{measure_index}\x1f{}", cells.join("\x1f"));
    format!("{:010x}", xxh3_64(text.as_bytes()) >> 24)
}

/// The `check` cell for a row of `cells`.
pub(super) fn create_check_cell(cells: &RowCells, measure_index: Option<usize>) -> String {
    let measure_index = measure_index.map(|index| index.to_string()).unwrap_or_default();
    let mut check = format!("m{measure_index}");
    for ((index, cell), letter) in cells.iter().enumerate().zip('A'..) {
        let is_at_risk = index == column::VALUE || column::TEXT.contains(&index);
        if is_at_risk && !is_spreadsheet_safe(cell) {
            check += &format!(".{letter}{}", URL_SAFE_NO_PAD.encode(cell));
        }
    }
    format!("{check}.{}", hash_row(cells, &measure_index))
}

/// Returns the cells as they were written, and the measure's index. `None` if the hash differs.
pub(super) fn restore_and_verify_cells(
    mut cells: RowCells,
    check: &str,
) -> Option<(RowCells, Option<usize>)> {
    let (content, hash) = check.strip_prefix('m')?.rsplit_once('.')?;
    let mut parts = content.split('.');
    let measure_index = parts.next()?;
    for copy in parts {
        let (letter, encoded) = copy.as_bytes().split_first()?;
        let cell = cells.get_mut(usize::from(letter.checked_sub(b'A')?))?;
        *cell = String::from_utf8(URL_SAFE_NO_PAD.decode(encoded).ok()?).ok()?;
    }
    (hash_row(&cells, measure_index) == hash).then(|| (cells, measure_index.parse().ok()))
}
