//! Finds the header row of a results file, however a spreadsheet has saved it.

use csv::StringRecord;

use crate::base::names::is_same_name;

/// The number of columns before `value` in a results file.
pub(crate) const VALUE_COLUMN_INDEX: usize = 10;
/// The header is looked for in this many lines, since a title or a `sep=` line may precede it.
const MAX_HEADER_LINE: usize = 20;

const DELIMITERS: [u8; 4] = *b",;\t|";

pub(crate) fn create_csv_reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

/// A spreadsheet that expects another delimiter puts each line in one cell, and may quote it.
pub(crate) fn split_single_cell(record: StringRecord) -> StringRecord {
    let is_whole_line = record.len() == 1 && record[0].matches(',').count() >= VALUE_COLUMN_INDEX;
    let inner = is_whole_line.then(|| create_csv_reader(&record[0], b',').records().next()?.ok());
    inner.flatten().unwrap_or(record)
}

pub(crate) fn find_column(record: &StringRecord, name: &str) -> Option<usize> {
    record.iter().position(|cell| is_same_name(cell.trim_start_matches('\u{feff}'), name))
}

pub(crate) fn is_header(record: &StringRecord) -> bool {
    ["protocol", "seed", "value"].iter().all(|name| find_column(record, name).is_some())
}

/// The header's line index, its delimiter and its cells.
pub(crate) fn find_header(text: &str) -> Option<(usize, u8, StringRecord)> {
    let lines = text.split(['\n', '\r']).take(2 * MAX_HEADER_LINE);
    lines.enumerate().find_map(|(index, line)| {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let record =
                split_single_cell(create_csv_reader(line, delimiter).records().next()?.ok()?);
            is_header(&record).then_some((index, delimiter, record))
        })
    })
}
