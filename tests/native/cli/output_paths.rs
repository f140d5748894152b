//! The command line's output paths. Every target is in a temporary directory.
#![cfg(unix)]

use std::fs;
use std::fs::{File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Output, Stdio};

use super::{CliOutput, create_cli_command, run_cli};
use orgot::World;
use serde_json::json;

const RUN_ARGS: &str = "run --size 16x16 --ticks 3";

fn run_with_streams(
    directory: &Path,
    args: &str,
    stdout: impl Into<Stdio>,
    stderr: impl Into<Stdio>,
) -> Output {
    create_cli_command(directory, args).stdout(stdout).stderr(stderr).output().unwrap()
}

fn open_for_append(path: &Path) -> File {
    File::options().append(true).open(path).unwrap()
}

fn assert_success(directory: &Path, args: &str) {
    let CliOutput { code, stderr, .. } = run_cli(directory, args, "");
    assert_eq!(code, 0, "{args}: {stderr}");
}

#[test]
fn a_path_to_a_redirected_stream_appends_and_is_never_replaced() {
    let directory = tempfile::tempdir().unwrap();
    let (root, log) = (directory.path(), directory.path().join("log.txt"));
    assert_success(root, &format!("{RUN_ARGS} --csv expected.csv"));
    let csv = fs::read_to_string(root.join("expected.csv")).unwrap();
    let descriptors = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
    symlink(format!("{descriptors}/1"), root.join("out")).unwrap();
    symlink(format!("{descriptors}/2"), root.join("err")).unwrap();

    let mut expected = String::from("first line\n");
    fs::write(&log, &expected).unwrap();
    for name in ["out", "out", "log.txt", "-", "err"] {
        let args = format!("{RUN_ARGS} --csv {name}");
        let output = match name {
            "err" => run_with_streams(root, &args, Stdio::piped(), open_for_append(&log)),
            _ => run_with_streams(root, &args, open_for_append(&log), Stdio::piped()),
        };
        expected += &csv;
        assert_eq!(fs::read_to_string(&log).unwrap(), expected, "{name}");
        assert!([output.stdout, output.stderr].concat().starts_with(b"Tick 3"), "{name}");
    }
    assert!(root.join("out").is_symlink() && root.join("err").is_symlink());
}

#[test]
fn a_dash_is_standard_output_in_every_subcommand_and_holds_the_file_alone() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    let scenario = json!({"width": 8, "height": 8});
    let experiment = json!({"experiment": 1, "name": "E", "scenario": scenario, "seeds": 2, "ticks": 4, "measures": [{}]});
    fs::write(root.join("e.json"), experiment.to_string()).unwrap();
    assert_success(root, "sweep e.json --csv results.csv");
    let (evolve, dish) = ("evolve --size 16x16 --epochs 2", "dish --size 16x16 --turns 1");
    for (subcommand, options) in [
        (RUN_ARGS, "--save --csv --svg"),
        (evolve, "--save --csv --svg"),
        (dish, "--save --csv --svg --save-genes"),
        ("sweep e.json", "--csv --svg"),
        ("join results.csv", "--csv --svg"),
    ] {
        for option in options.split(' ') {
            assert_success(root, &format!("{subcommand} {option} file"));
            let args = format!("{subcommand} {option} -");
            let output = run_with_streams(root, &args, Stdio::piped(), Stdio::piped());
            assert!(output.status.success() && !output.stderr.is_empty(), "{args}");
            assert!(output.stdout == fs::read(root.join("file")).unwrap(), "{args}");
        }
    }
    assert_eq!(fs::read_dir(root).unwrap().count(), 3);
    let CliOutput { code, stdout, .. } =
        run_cli(root, "run - --ticks 0 --csv -", &scenario.to_string());
    assert!(code == 0 && stdout.starts_with("tick,"), "{stdout}");
}

#[test]
fn two_names_for_one_destination_are_refused() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    fs::create_dir(root.join("d")).unwrap();
    symlink("n.x", root.join("dangling")).unwrap();
    symlink(".", root.join("here")).unwrap();
    symlink("loop", root.join("loop")).unwrap();
    for (options, expected_cause) in [
        ("--save n.x --csv d/../n.x", "n.x is named twice"),
        ("--save n.x --csv dangling", "n.x is named twice"),
        ("--csv n.x --svg here/n.x", "n.x is named twice"),
        ("--save - --csv -", "standard output is named twice"),
        ("--csv loop", "symbolic links"),
        ("--csv new/", "is a directory"),
    ] {
        let CliOutput { code, stdout, stderr } =
            run_cli(root, &format!("{RUN_ARGS} {options}"), "");
        assert!(code == 1 && stdout.is_empty() && stderr.contains(expected_cause), "{stderr}");
    }
    assert_eq!(fs::read_dir(root).unwrap().count(), 4);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_link_keeps_its_target() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    fs::create_dir(root.join("d")).unwrap();
    symlink("world.orgot", root.join("d/link")).unwrap();
    let target = root.join("d/world.orgot");
    assert_success(root, &format!("{RUN_ARGS} --save d/link"));
    for mode in [0o600, 0o664] {
        fs::set_permissions(&target, Permissions::from_mode(mode)).unwrap();
        assert_success(root, "run --load d/link --ticks 1 --save d/link");
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(root.join("d/link").is_symlink());
    assert_eq!(World::load(&fs::read(target).unwrap()).unwrap().tick(), 5);
}

#[test]
fn an_unwritable_standard_error_loses_no_save() {
    let directory = tempfile::tempdir().unwrap();
    let run_with_broken_stderr = |args: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        run_with_streams(directory.path(), args, Stdio::piped(), writer).status.code()
    };
    assert_eq!(run_with_broken_stderr("run --size 16x16 --stop-at 4 --save w.orgot"), Some(0));
    let save = fs::read(directory.path().join("w.orgot")).unwrap();
    assert_eq!(World::load(&save).unwrap().tick(), 4);
    assert_eq!(run_with_broken_stderr("run missing.json"), Some(1));
}
