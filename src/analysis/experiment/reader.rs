//! Reads a results file, as Orgot wrote it or as a spreadsheet saved it again.

use csv::StringRecord;

use super::PROTOCOL_PREFIX;
use super::checksum::restore_and_verify_cells;
use super::format_1::SpreadsheetLocale;
use super::numbers::{could_be_saved_as, parse_english_and_german, parse_whole_number};
use super::rows::{CHECK_COLUMN, DATA_COLUMNS, Observation, RowCells, column};
use super::series::Take;
use crate::base::error::{Error, Result, require, truncate_for_message};
use crate::base::file_type::results_header::{
    create_csv_reader, find_column, find_header, is_header, split_single_cell,
};

struct CsvRow {
    line: u64,
    cells: RowCells,
    check: String,
}

/// Removes the `'` that kept a spreadsheet from evaluating `cell` as a formula.
fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// The delimiter, and each row with its cells in the order of [`DATA_COLUMNS`].
fn parse_csv_rows(text: &str) -> Result<(u8, Vec<CsvRow>)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (header_index, delimiter, header) = find_header(&text).ok_or_else(|| {
        Error::WrongFileType("these are not an experiment's results: no line names the columns \"protocol\", \"seed\" and \"value\"".into())
    })?;
    let indices = DATA_COLUMNS.map(|name| find_column(&header, name));
    let check_index = find_column(&header, CHECK_COLUMN);
    let required_count = if check_index.is_some() { indices.len() } else { column::NOTE + 1 };
    if let Some(missing) = indices[..required_count].iter().position(Option::is_none) {
        return Err(Error::InvalidInput(format!(
            "there is no \"{}\" column",
            DATA_COLUMNS[missing]
        )));
    }
    let min_length = indices[..=column::VALUE].iter().flatten().max().map_or(0, |last| last + 1);

    let body = text.splitn(header_index + 2, '\n').nth(header_index + 1).unwrap_or("");
    let (mut reader, mut record, mut rows) =
        (create_csv_reader(body, delimiter), StringRecord::new(), Vec::new());
    while reader.read_record(&mut record).map_err(Error::invalid_input)? {
        let position = record.position().expect("a record from a reader has a position");
        let blank_lines =
            body.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
        let line = header_index as u64 + 1 + position.line() + blank_lines.count() as u64;
        let record = split_single_cell(std::mem::take(&mut record));
        // Files that were concatenated repeat the header.
        if record.iter().all(str::is_empty) || is_header(&record) {
            continue;
        }
        // Excel may leave out empty cells at the end of a line, but it ends every line.
        let is_unterminated =
            reader.position().byte() as usize == body.len() && !body.ends_with('\n');
        let expected_length = if is_unterminated { header.len() } else { min_length };
        require!(record.len() >= expected_length, "line {line} is cut short");
        let get_cell = |index: Option<usize>| {
            unescape_formula(index.and_then(|index| record.get(index)).unwrap_or(""))
                .replace('\u{a0}', " ")
        };
        let (cells, check) = (indices.map(get_cell), get_cell(check_index));
        // Skips a total or a remark that somebody added under the table.
        let keys = [&cells[column::PROTOCOL], &cells[column::MEASURE], &check];
        if keys.iter().any(|cell| !cell.is_empty()) {
            rows.push(CsvRow { line, cells, check });
        }
    }
    Ok((delimiter, rows))
}

fn parse_count(name: &str, text: &str) -> Result<u32> {
    parse_whole_number(text).ok_or_else(|| {
        Error::InvalidInput(format!(
            "{name} must be a whole number, not \"{}\"",
            truncate_for_message(text)
        ))
    })
}

fn create_observation(
    cells: RowCells,
    value: Option<f64>,
    measure_index: Option<usize>,
) -> Result<Observation> {
    let [
        experiment,
        protocol,
        arm,
        treatment,
        factor_1,
        level_1,
        factor_2,
        level_2,
        seed,
        measure,
        _,
        note,
        take,
        censored_at,
    ] = cells;
    require!(!protocol.is_empty() && !measure.is_empty(), "it has no protocol, or no measure");
    Ok(Observation {
        arm: parse_count("arm", &arm)?,
        seed: parse_count("seed", &seed)?,
        take: (!take.is_empty()).then(|| Take::parse(&take)).transpose()?,
        censored_at: (!censored_at.is_empty())
            .then(|| parse_count("censored_at", &censored_at))
            .transpose()?,
        levels: [[factor_1, level_1], [factor_2, level_2]],
        experiment,
        protocol,
        treatment,
        measure,
        measure_index,
        value,
        note,
    })
}

/// Restores a row from its `check` cell. Fails if the row has been edited.
fn read_checked_row(CsvRow { mut cells, check, .. }: CsvRow) -> Result<Observation> {
    // R writes an empty cell as NA. A name that really is NA has a copy in `check`.
    cells.iter_mut().filter(|cell| *cell == "NA").for_each(String::clear);
    for index in [column::ARM, column::SEED, column::CENSORED_AT] {
        if let Some(number) = parse_whole_number(&cells[index]) {
            cells[index] = number.to_string();
        }
    }
    let saved_value = cells[column::VALUE].clone();
    let (cells, measure_index) = restore_and_verify_cells(cells, &check).ok_or_else(|| {
        Error::invalid_input("it does not match its \"check\" cell, so it was changed or cut short after Orgot wrote it")
    })?;
    let written_value = &cells[column::VALUE];
    require!(
        could_be_saved_as(written_value, &saved_value),
        "its value was changed from {written_value} to \"{}\"",
        truncate_for_message(saved_value)
    );
    let value = written_value.parse().ok().filter(|value: &f64| value.abs() < 1e300);
    create_observation(cells, value, measure_index)
}

/// Reads a row of format 1, which has no `check` cell.
fn read_unchecked_row(
    CsvRow { mut cells, .. }: CsvRow,
    locale: &SpreadsheetLocale,
) -> Result<Observation> {
    require!(
        !cells[column::PROTOCOL].starts_with(PROTOCOL_PREFIX),
        "it has no \"check\" cell: the row is cut short, or that column was deleted"
    );
    for index in column::LEVELS {
        if let ([_, Some(level)], true) =
            (parse_english_and_german(&cells[index]), cells[index].contains(','))
        {
            cells[index] = level.to_string();
        }
    }
    let value = locale.parse_value(&cells[column::VALUE])?;
    create_observation(cells, value, None)
}

/// Parses a results file. An error names its line.
pub(super) fn parse_results_csv(text: &str) -> Result<Vec<Observation>> {
    let (delimiter, rows) = parse_csv_rows(text)?;
    let unchecked = rows.iter().filter(|row| row.check.is_empty());
    let locale =
        SpreadsheetLocale::infer(delimiter, unchecked.map(|row| &*row.cells[column::VALUE]));
    let (mut observations, mut unchecked_lines) = (Vec::new(), Vec::new());
    for row in rows {
        let (line, is_checked) = (row.line, !row.check.is_empty());
        let observation =
            if is_checked { read_checked_row(row) } else { read_unchecked_row(row, &locale) };
        unchecked_lines.extend((!is_checked).then_some((line, observations.len())));
        observations.push(observation.map_err(|error| error.with_context(format!("line {line}")))?);
    }
    let unchecked = unchecked_lines.into_iter().map(|(line, index)| (line, &observations[index]));
    locale.reject_lost_decimal_points(&unchecked.collect::<Vec<_>>())?;
    Ok(observations)
}
