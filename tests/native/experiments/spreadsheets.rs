//! Results files that a spreadsheet has opened and saved again.

use super::results_files::{FORMAT_1, FORMAT_2, summarise_files};
use super::{EXPECTED_CSV, pool_files};
use crate::cli::run_cli_for_json;
use crate::fixtures::{assert_error_contains, create_proptest_config};
use orgot::{FileType, Lesson, Observation, Results};
use proptest::prelude::*;
use serde_json::json;

/// Writes `text` again with `delimiter` and CRLF, passing each cell through `convert_cell`.
fn rewrite_csv(text: &str, delimiter: u8, convert_cell: fn(&str) -> String) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.delimiter(delimiter).terminator(csv::Terminator::CRLF).from_writer(vec![]);
    for record in
        csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records()
    {
        writer.write_record(record.unwrap().iter().map(convert_cell)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn use_decimal_comma(cell: &str) -> String {
    if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.into() }
}

/// What Excel in a German locale does to a cell that was written for an English one.
fn convert_as_german_excel(cell: &str) -> String {
    match (cell.parse::<f64>(), cell.split_once('.')) {
        (Ok(_), Some((_, decimals))) if decimals.len() >= 3 => {
            let number: i64 = cell.replace('.', "").parse().unwrap();
            let digits = number.unsigned_abs().to_string().into_bytes();
            let groups: Vec<_> = digits.rchunks(3).rev().map(String::from_utf8_lossy).collect();
            format!("{}{}", if number < 0 { "-" } else { "" }, groups.join("."))
        }
        (Ok(1.0..13.0), Some((day, _))) => format!("{day}. Mai"),
        _ if cell == "1-2" => "01. Feb".into(),
        _ if cell.eq_ignore_ascii_case("true") => "WAHR".into(),
        _ => cell.chars().map(|letter| if letter.is_ascii() { letter } else { '?' }).collect(),
    }
}

fn round_to_two_decimals(cell: &str) -> String {
    cell.parse::<f64>().map_or(cell.into(), |number| format!("{number:.2}"))
}

/// Writes a file of one row.
fn format_observation(observation: Observation) -> String {
    let mut results = Results::default();
    results.add_observations(vec![observation]).unwrap();
    results.csv()
}

#[test]
fn reordered_columns_other_delimiters_and_blank_lines_give_the_same_rows() {
    let rewrite_reversed = |delimiter: u8, convert_cell: fn(&str) -> String| {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_reader(EXPECTED_CSV.as_bytes());
        for record in reader.records() {
            writer.write_record(record.unwrap().iter().rev().map(convert_cell)).unwrap();
        }
        let rows = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        format!("\u{feff}\r\n{rows}\r\n{}\r\n", char::from(delimiter))
    };
    for text in [
        rewrite_reversed(b',', |cell| cell.replace("seed", "Seed")),
        rewrite_reversed(b';', use_decimal_comma),
        rewrite_reversed(b'\t', str::to_owned),
    ] {
        assert_eq!(pool_files(&[&text]).unwrap().csv(), *EXPECTED_CSV);
    }
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_gives_the_same_rows() {
    let original = pool_files(&[FORMAT_2]).unwrap().csv();
    let (header, body) = original.split_once('\n').unwrap();
    let quote_line = |line: &str| format!("\"{}\"\r\n", line.replace('"', "\"\""));
    let variants = [
        rewrite_csv(&original, b';', convert_as_german_excel),
        rewrite_csv(&original, b',', round_to_two_decimals),
        rewrite_csv(
            &original,
            b',',
            |cell| if cell.is_empty() { "NA".into() } else { cell.into() },
        ),
        rewrite_csv(&original, b',', use_decimal_comma),
        rewrite_csv(&original, b'\t', use_decimal_comma),
        format!("sep=;\r\n{}", rewrite_csv(&original, b';', use_decimal_comma)),
        format!("Class 9b,,,\n\n{original}Total,,4,,,,,,8,,12,,,,,\n"),
        format!("{header}\n{}", body.lines().rev().collect::<Vec<_>>().join("\n")),
        format!("{original}\u{feff}{original}"),
        original.replace('\n', "\r"),
        original.lines().map(quote_line).collect(),
        encoding_rs::WINDOWS_1252.decode(original.as_bytes()).0.into_owned(),
    ];
    for (index, text) in variants.iter().enumerate() {
        assert_eq!(FileType::detect(text), FileType::Results, "variant {index}");
        assert_eq!(
            pool_files(&[text]).map(|results| results.csv()),
            Ok(original.clone()),
            "variant {index}"
        );
    }
}

#[test]
fn format_1_files_pool_with_each_other_and_not_with_new_runs() {
    let other_seed_file = FORMAT_1.replace(",,,1,", ",,,2,");
    let expected = summarise_files(&[FORMAT_1, &other_seed_file]);
    assert_eq!(expected[3]["arms"][1]["replicates"], json!([[1, 0.99633], [2, 0.99633]]));
    for text in [
        rewrite_csv(&other_seed_file, b';', use_decimal_comma),
        rewrite_csv(&other_seed_file, b'\t', use_decimal_comma),
        format!("Title\n{}", rewrite_csv(&other_seed_file, b',', use_decimal_comma)),
        format!("sep=;\n{}", rewrite_csv(&other_seed_file, b';', str::to_owned)),
        other_seed_file.replace('²', "\u{fffd}"),
        other_seed_file.replace('²', "Â²"),
        other_seed_file.replace(",\n", "\n"),
        other_seed_file.replacen("late mean", "late\u{a0}mean", 1),
        pool_files(&[&other_seed_file]).unwrap().csv(),
    ] {
        assert_eq!(summarise_files(&[FORMAT_1, &text]), expected, "{text}");
    }
    let protocol = Lesson::from_built_in_name("growth").unwrap().create_protocol().unwrap();
    let mut new_results = Results::default();
    new_results.add_observations(protocol.run_replicate(0, 2)).unwrap();
    assert_error_contains(pool_files(&[FORMAT_1, &new_results.csv()]), &["earlier release"]);

    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.csv"), FORMAT_1).unwrap();
    std::fs::write(
        directory.path().join("b.csv"),
        encoding_rs::WINDOWS_1252.encode(&other_seed_file).0,
    )
    .unwrap();
    assert_eq!(run_cli_for_json(directory.path(), "join b.csv a.csv --json", ""), expected);
}

#[test]
fn a_format_1_value_that_lost_its_decimal_point_is_rejected() {
    let create_file = |values: &[&str]| {
        let row = |(seed, value)| format!("drift,p1,0,jar,,,,,{seed},frequency,{value},\r\n");
        let rows: String = values.iter().enumerate().map(row).collect();
        format!("{}\r\n{rows}", FORMAT_1.lines().next().unwrap())
    };
    assert!(pool_files(&[&create_file(&["0.256123", "0.344", "1", "0"])]).is_ok());
    assert_error_contains(
        pool_files(&[&create_file(&["0.256123", "344", "1"])]),
        &["line 3", "0.344"],
    );
    assert_error_contains(
        pool_files(&[&rewrite_csv(FORMAT_1, b';', convert_as_german_excel)]),
        &["line 2", "decimal point"],
    );
    assert_error_contains(
        pool_files(&[&create_file(&["0.25", "256.123"]).replace(',', ";")]),
        &["line 3", "256123"],
    );
    assert_error_contains(pool_files(&[&create_file(&["\"1,080\""])]), &["line 2", "1080 or 1.08"]);
}

proptest! {
    #![proptest_config(create_proptest_config(300))]

    #[test]
    fn any_label_and_value_survive_a_german_spreadsheet(
        label in "[-=+@' \",;.0-9a-cé兎]{1,8}|TRUE|1-2|NA|Mar 5", millionths in -99_999_999_999..99_999_999_999_i64,
        zeros in 0..8_u32, seed: u32,
    ) {
        let value = (millionths / 10_i64.pow(zeros)) as f64 / 1e6 * f64::from(10_u32.pow(zeros / 2));
        let observation = Observation {
            treatment: label.clone(), measure: label.clone(), note: label.clone(), seed,
            levels: [[label.clone(), label], Default::default()], value: Some((value * 1e6).round() / 1e6 + 0.0),
            ..pool_files(&[FORMAT_2]).unwrap().first_observation().unwrap().clone()
        };
        let text = format_observation(observation.clone());
        for text in [rewrite_csv(&text, b';', convert_as_german_excel), text] {
            let results = pool_files(&[&text]).unwrap();
            prop_assert_eq!((results.first_observation(), results.count_runs()), (Some(&observation), 1));
        }
    }
}
