//! Stored, damaged and repeated results files.

use super::{EXPECTED_CSV, pool_files};
use crate::fixtures::{CorruptionTest, assert_error_contains};
use orgot::Result;
use serde_json::{Value, json};

pub const FORMAT_1: &str = include_str!("../../saves/results-format-1.csv");

/// A file whose labels look like numbers, dates, Booleans and formulas, with seeds over 2³¹.
pub const FORMAT_2: &str = include_str!("../../saves/results-format-2.csv");

/// Pools `files` and returns their findings as JSON.
pub fn summarise_files(files: &[&str]) -> Value {
    json!(pool_files(files).unwrap().compute_findings())
}

#[test]
fn a_stored_format_2_file_loads_without_loss() {
    assert_eq!(pool_files(&[FORMAT_2]).unwrap().csv(), FORMAT_2.trim_start_matches('\u{feff}'));
    let findings = summarise_files(&[FORMAT_2]);
    assert_eq!(findings[1]["measure"], "Größe 兎");
    assert_eq!(findings[0]["arms"][0]["replicates"][0][0], 4_000_000_000_u32);
    assert_eq!(findings[2]["arms"][0]["crossing"]["censored_at"], 60);
}

#[test]
fn a_stored_format_1_file_is_written_again_with_every_cell() {
    let written = pool_files(&[FORMAT_1]).unwrap().csv();
    assert_eq!(written.lines().count(), FORMAT_1.lines().count());
    assert!(written.lines().zip(FORMAT_1.lines()).all(|(new, old)| new.starts_with(old)));
}

#[test]
fn repeated_rows_count_once_and_a_rejected_addition_changes_nothing() {
    let mut results = pool_files(&[&EXPECTED_CSV]).unwrap();
    assert_eq!((results.add_csv(&EXPECTED_CSV).unwrap(), results.count_runs()), (27, 9));
    let mut conflicting = results.first_observation().unwrap().clone();
    conflicting.value = Some(-1.0);
    assert_error_contains(
        results.add_observations(vec![conflicting.clone()]),
        &["two values", "=Hare population"],
    );
    conflicting.protocol.push('0');
    assert_error_contains(results.add_observations(vec![conflicting]), &["cannot be pooled"]);
    assert_error_contains(
        results.add_csv(&EXPECTED_CSV.replace(",0.3,,max", ",big,,max")),
        &["line 6", "\"big\""],
    );
    assert_error_contains(
        results.add_csv("tick,species\n1,Hare"),
        &["not an experiment's results"],
    );
    assert_error_contains(
        results.add_csv(&EXPECTED_CSV.replacen("arm", "leg", 1)),
        &["no \"arm\" column"],
    );
    assert_eq!(results.csv(), *EXPECTED_CSV);
}

#[test]
fn an_edited_or_truncated_row_is_rejected_with_its_line_number() {
    let edit_line_3 = |column: usize, new: &str| {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_reader(FORMAT_2.as_bytes());
        let mut writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(vec![]);
        for (index, record) in reader.records().map(Result::unwrap).enumerate() {
            let cells = record.iter().enumerate();
            writer
                .write_record(cells.map(
                    |(cell_index, old)| if (index, cell_index) == (2, column) { new } else { old },
                ))
                .unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    for (column, new) in
        [(2, "1"), (8, "7"), (10, "77.7"), (10, ""), (10, "big"), (11, "fine"), (15, "")]
    {
        assert_error_contains(pool_files(&[&edit_line_3(column, new)]), &["line 3:"]);
    }
    assert_error_contains(
        pool_files(&[&format!(
            "Title\r\n\r\n{}",
            edit_line_3(8, "7").replacen("\r\n", "\r\n\r\n", 2)
        )]),
        &["line 7:"],
    );
    assert_error_contains(
        pool_files(&[&FORMAT_2.replace(",check\n", ",other\n")]),
        &["line 2", "\"check\""],
    );
    for text in [FORMAT_1, FORMAT_2] {
        let last_line = text.lines().last().unwrap();
        for removed_len in 2..=last_line.len() {
            if let Some(truncated) = text.get(..text.len() - removed_len) {
                assert_error_contains(
                    pool_files(&[truncated]),
                    &[&format!("line {}", text.lines().count())],
                );
            }
        }
        let without_last_row = pool_files(&[&text[..text.len() - last_line.len() - 1]]).unwrap();
        assert!(without_last_row.collect_notes()[0].contains("lost rows"));
    }
}

#[test]
fn a_corrupted_file_is_rejected_or_yields_only_original_rows() {
    let test = CorruptionTest {
        case_count: 600,
        max_removed_bytes: 8,
        inserted_pattern: "[-0-9e\",;.\n]{0,4}",
        min_accepted_count: 20,
    };
    let original = pool_files(&[FORMAT_2]).unwrap().csv();
    test.run(&original, |text| {
        let Ok(results) = pool_files(&[text]) else { return false };
        assert!(results.csv().lines().all(|line| original.contains(line)));
        true
    });
}
