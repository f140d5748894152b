//! The output, files and errors of the subcommands other than `sweep`.

use std::path::Path;

use super::{CliOutput, run_cli, run_cli_for_json};
use orgot::Timeline;
use serde_json::{Value, json};

/// Compares JSON values, with a relative tolerance of 1e-9 for numbers.
fn is_close(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            actual.len() == expected.len()
                && expected.iter().all(|(key, expected)| is_close(&actual[key], expected))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(actual, expected)| is_close(actual, expected))
        }
        (Value::Number(actual), Value::Number(expected)) => {
            let (actual, expected) = (actual.as_f64().unwrap(), expected.as_f64().unwrap());
            (actual - expected).abs() <= 1e-9 * expected.abs().max(1.0)
        }
        _ => actual == expected,
    }
}

#[test]
fn formula_matches_the_patch_light_and_pyramid_vectors() {
    for (formula, vectors, case_count) in [
        ("patch", include_str!("../../vectors/patch.json"), 12),
        ("light", include_str!("../../vectors/light.json"), 15),
        ("pyramid", include_str!("../../vectors/pyramid.json"), 8),
    ] {
        let vectors: Value = serde_json::from_str(vectors).unwrap();
        assert_eq!(vectors["cases"].as_array().unwrap().len(), case_count);
        for case in vectors["cases"].as_array().unwrap() {
            let actual = run_cli_for_json(
                Path::new("."),
                &format!("formula {formula} -"),
                &case["input"].to_string(),
            );
            assert!(is_close(&actual, &case["expected"]), "{}: {actual}", case["name"]);
        }
    }
}

#[test]
fn a_printed_scenario_resumed_from_a_save_matches_an_uninterrupted_run() {
    let directory = tempfile::tempdir().unwrap();
    let (root, read_file) = (directory.path(), |name: &str| {
        std::fs::read_to_string(directory.path().join(name)).unwrap()
    });
    let scenario = run_cli_for_json(root, "scenario default", "");
    assert_eq!([&scenario["seed"], &scenario["width"], &scenario["height"]], [1, 256, 192]);
    let utf16: Vec<u8> =
        format!("\u{feff}{scenario}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(root.join("s.json"), utf16).unwrap();

    let uninterrupted = run_cli_for_json(
        root,
        "run --seed 5 --size 64x48 --ticks 100 --csv straight.csv --json",
        "",
    );
    run_cli_for_json(root, "run s.json --seed 5 --size 64x48 --ticks 50 --save w.orgot --json", "");
    let resumed = run_cli_for_json(
        root,
        "run --load w.orgot --save w.orgot --ticks 50 --csv resumed.csv --json",
        "",
    );
    assert_eq!((&resumed["hash"], &resumed["tick"]), (&uninterrupted["hash"], &json!(100)));
    assert_eq!(read_file("resumed.csv"), read_file("straight.csv"));
    assert_eq!(
        (uninterrupted["hash"].as_str().unwrap().len(), &uninterrupted["species"][0]["parent"]),
        (16, &Value::Null)
    );
    assert!(run_cli(root, "scenario", "").stdout.contains("ice-age"));
}

#[test]
fn errors_go_to_stderr_with_their_cause_and_change_no_file() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("keep.json"), "{\"width\": 8}").unwrap();
    let cases = [
        ("run --size 10000x10000 --save keep.json", 1, "2048×2048"),
        ("run --size big", 2, "256x192"),
        ("run --seed 4294967296", 2, "--seed"),
        ("run missing.json", 1, "cannot read missing.json"),
        ("run mars", 1, "unknown scenario"),
        ("run --load keep.json", 1, "not an Orgot save"),
        ("run --load keep.json --seed 1", 2, "cannot be used with"),
        ("run keep.json --csv keep.json", 1, "overwritten"),
        ("run --link keep.json --save keep.json", 1, "overwritten"),
        ("run --ticks 1000000 --save nowhere/w.orgot", 1, "cannot write"),
        ("run --ticks 1000000 --csv keep.json --view ages --of Dodo", 1, "Dodo"),
        ("run --csv a.csv --view pie", 2, "unknown view"),
        ("run --view ages", 2, "--csv"),
        ("run --csv a.csv --svg a.csv", 1, "overwritten"),
        ("run --stop-at soon", 2, "NAME>=N"),
        ("formula light keep.json", 1, "width"),
    ];
    for (args, expected_code, expected_message) in cases {
        let CliOutput { code, stdout, stderr } = run_cli(directory.path(), args, "");
        assert!(
            code == expected_code && stdout.is_empty() && stderr.contains(expected_message),
            "{args}: {code} {stderr}"
        );
    }
    assert_eq!(
        std::fs::read_to_string(directory.path().join("keep.json")).unwrap(),
        "{\"width\": 8}"
    );
    assert_eq!(std::fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[test]
fn an_invalid_setting_is_reported_with_its_file_name() {
    let directory = tempfile::tempdir().unwrap();
    let scenario = json!({"settings": {"fog": 1}});
    let experiment =
        json!({"experiment": 1, "name": "Fog", "scenario": scenario, "measures": [{}]});
    for (name, content) in [("s.json", scenario), ("e.json", experiment)] {
        std::fs::write(directory.path().join(name), content.to_string()).unwrap();
    }
    for (args, expected_prefix) in [
        ("run s.json", "s.json: "),
        ("evolve s.json --size 8x8", "s.json at 8x8: "),
        ("dish s.json", "s.json: "),
        ("sweep e.json", "e.json: "),
    ] {
        let CliOutput { code, stderr, .. } = run_cli(directory.path(), args, "");
        assert!(
            code == 1 && stderr.contains(expected_prefix) && stderr.contains("fog"),
            "{args}: {stderr}"
        );
    }
}

#[test]
fn run_stops_at_a_condition_and_exports_a_view_of_a_species_released_later() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(
        directory.path().join("s.json"),
        include_str!("../../../scenarios/hares-and-foxes.json"),
    )
    .unwrap();
    let args = "run s.json --size 48x40 --stop-at secondary>=1 --view ages --of fox --csv a.csv --svg a.svg --json";
    let CliOutput { code, stdout, stderr } = run_cli(directory.path(), args, "");
    assert_eq!((code, &*stderr), (0, "Stopped at tick 600. Hunters: 40 alive.\n"));
    assert_eq!(serde_json::from_str::<Value>(&stdout).unwrap()["tick"], 600);
    let read_file = |name| std::fs::read_to_string(directory.path().join(name)).unwrap();
    assert!(read_file("a.csv").starts_with("tick,species,sex,age,under,count\n600,Fox,female,"));
    assert!(read_file("a.svg").contains("Ages now: Fox"));
}

#[test]
fn dna_checks_and_evaluates_files_with_windows_encoding_and_line_ends() {
    let directory = tempfile::tempdir().unwrap();
    let text = b"\xef\xbb\xbf'#chlr: 1200\r\n' caf\xe9 \x96\r\n\r\nSTART 7 50 Store\r\noops .tie store\r\nstop\r\n";
    std::fs::write(directory.path().join("Old_bot.txt"), text).unwrap();
    let run = |args| run_cli_for_json(directory.path(), args, "");
    let warnings = json!([{"line": 5, "message": "unknown word \"oops\"; it counts as 0"}]);
    assert_eq!(
        run("dna check Old_bot.txt --json"),
        json!({"genes": 1, "chloroplasts": 1200, "warnings": warnings, "words": 8, "ignored": ["Ties: .tie"]})
    );
    assert_eq!(run("dna eval Old_bot.txt --json"), json!({"50": 7}));
    let species = run("dna species Old_bot.txt");
    assert_eq!(
        (&species["name"], &species["genome"]["chloroplasts"]),
        (&json!("Old bot"), &json!(1200))
    );

    let example = run_cli(directory.path(), "dna example alga", "").stdout;
    assert!(run_cli(directory.path(), "dna check -", "").stdout.contains("It does nothing"));
    assert!(
        run_cli(directory.path(), "dna check -", &example).stdout.contains("Chloroplasts: 16000")
    );
    let CliOutput { code, stderr, .. } =
        run_cli(directory.path(), "dna eval -", &"1 ".repeat(32_001));
    assert!(code == 1 && stderr.contains("past the limit of 32000"), "{stderr}");
}

#[test]
fn gene_files_with_the_same_name_become_separate_strains() {
    let directory = tempfile::tempdir().unwrap();
    run_cli_for_json(
        directory.path(),
        "dish --size 16x16 --turns 1 --save-genes a.json --json",
        "",
    );
    let summary = run_cli_for_json(
        directory.path(),
        "dish --genes a.json --genes a.json --turns 0 --json",
        "",
    );
    assert_eq!(
        summary["strains"],
        json!([{"name": "Wild", "cells": 1000}, {"name": "Wild 2", "cells": 1000}])
    );
}

#[test]
fn a_combined_save_keeps_its_dish_and_futures_and_link_reproduces_a_run() {
    let directory = tempfile::tempdir().unwrap();
    let run = |args: &str| run_cli_for_json(directory.path(), args, "");
    std::fs::write(directory.path().join("both"), include_bytes!("../../saves/format-3.orgot"))
        .unwrap();
    let dish = run("dish --load both --turns 3 --save both --json");
    let world = run("run --load both --ticks 5 --save both --json");
    assert_eq!(run("dish --load both --turns 0 --json")["hash"], dish["hash"]);
    let file = std::fs::read(directory.path().join("both")).unwrap();
    assert_eq!(<Timeline>::load(&file).unwrap().describe_extent().others.len(), 1);

    run("run --size 16x16 --ticks 30 --save new --json");
    let CliOutput { stdout: link, .. } =
        run_cli(directory.path(), "link new --page https://example.org/", "");
    assert!(link.starts_with("https://example.org/#world=1."), "{link}");
    let replayed = run_cli_for_json(directory.path(), "run --link - --json", &link);
    assert_eq!(replayed["hash"], run("run --load new --ticks 0 --json")["hash"]);
    assert_ne!(replayed["hash"], world["hash"]);
}
