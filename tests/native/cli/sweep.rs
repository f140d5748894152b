//! `orgot sweep`: shards, resumption and its estimate of the duration.

use std::io::{BufRead, BufReader};
use std::process;
use std::time::Duration;

use super::{run_cli, run_cli_for_json, spawn_cli};
use crate::experiments::EXPECTED_CSV;
use crate::fixtures::{build_experiment, build_experiment_with};
use orgot::Experiment;
use serde_json::json;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Polls `condition` until it holds. Panics if `child` exits first.
fn wait_until(child: &mut process::Child, condition: impl Fn() -> bool) {
    while !condition() {
        assert_eq!(child.try_wait().unwrap(), None, "the child process exited early");
        std::thread::sleep(POLL_INTERVAL);
    }
}

#[test]
fn a_full_sweep_joined_shards_and_a_resumed_sweep_give_the_same_file() {
    let directory = tempfile::tempdir().unwrap();
    let (directory, json) = (directory.path(), build_experiment().to_string());
    let read_file = |name: &str| std::fs::read_to_string(directory.join(name)).unwrap_or_default();
    std::fs::write(directory.join("e.json"), &json).unwrap();
    for args in [
        "sweep e.json --csv all",
        "sweep e.json --shard 2/2 --csv b",
        "sweep e.json --shard 1/2 --csv a",
        "join b a --csv joined",
    ] {
        run_cli_for_json(directory, &format!("{args} --json"), "");
    }
    assert!(read_file("all") == *EXPECTED_CSV && read_file("joined") == *EXPECTED_CSV);
    assert!(run_cli(directory, "sweep e.json --shard 0/2", "").stderr.contains("count from 1"));
    assert!(run_cli(directory, "sweep e.json --csv e.json", "").stderr.contains("overwritten"));

    let mut long_sweep = spawn_cli(directory, "sweep e.json --seeds 30000 --jobs 1 --csv cut", "");
    wait_until(&mut long_sweep, || read_file("cut.partial").lines().count() >= 3);
    long_sweep.kill().and_then(|()| long_sweep.wait()).unwrap();
    std::fs::write(directory.join("cut.partial"), read_file("cut.partial") + "[{\"experi").unwrap();
    assert!(
        run_cli(
            directory,
            "sweep - --csv cut",
            &build_experiment_with("ticks", json!(261)).to_string()
        )
        .stderr
        .contains("another experiment")
    );
    assert!(run_cli(directory, "sweep e.json --csv cut", "").stderr.contains("Resuming"));
    assert!(read_file("cut") == *EXPECTED_CSV);
}

#[test]
fn a_long_sweep_prints_its_estimated_duration_before_it_starts() {
    let experiment = r#"{"measures": [{}], "seeds": 1000, "ticks": 9000000}"#;
    let mut sweep = spawn_cli(".".as_ref(), "sweep - --jobs 1", experiment);
    let first_line = BufReader::new(sweep.stderr.take().unwrap()).lines().next();
    sweep.kill().and_then(|()| sweep.wait()).unwrap();
    let message = first_line.unwrap().unwrap();
    assert!(
        message.starts_with("1,000 runs will take about") && message.contains("days"),
        "{message}"
    );
}

#[test]
fn a_smaller_sweep_keeps_the_finished_runs_of_a_larger_one() {
    let directory = tempfile::tempdir().unwrap();
    let experiment = r#"{"scenario": {"width": 8, "height": 8}, "measures": [{}], "ticks": 5}"#;
    let protocol = Experiment::from_json(experiment).unwrap().into_protocol().unwrap();
    let journal: String =
        (1..=6).map(|seed| format!("{}\n", json!(protocol.run_replicate(0, seed)))).collect();
    let journal_path = directory.path().join("k.csv.partial");
    std::fs::write(&journal_path, &journal).unwrap();
    let run_sweep = |options: &str| {
        run_cli(directory.path(), &format!("sweep - --csv k.csv {options}"), experiment)
    };
    let count_rows =
        || std::fs::read_to_string(directory.path().join("k.csv")).unwrap().lines().count() - 1;

    assert!(run_sweep("--seeds 2").stderr.contains("4 more finished runs") && count_rows() == 2);
    assert!(run_sweep("--shard 1/2").stderr.contains("3 more finished runs") && count_rows() == 5);
    assert!(run_sweep("--seeds 10").stderr.contains("8 of 10 runs are done") && count_rows() == 10);
    assert!(!journal_path.exists());

    std::fs::write(&journal_path, "somebody's notes").unwrap();
    assert!(run_sweep("--seeds 2").stderr.contains("no sweep's journal"));
    assert_eq!(std::fs::read_to_string(&journal_path).unwrap(), "somebody's notes");
}

#[test]
fn the_experiment_in_the_docs_runs() {
    let example = include_str!("../../../docs/experiments.md")
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("json");
    let findings = run_cli_for_json(".".as_ref(), "sweep - --json", example);
    assert_eq!(
        findings[0]["arms"]
            .as_array()
            .unwrap()
            .iter()
            .map(|arm| &arm["estimate"]["n"])
            .collect::<Vec<_>>(),
        [4, 4, 4]
    );
}
