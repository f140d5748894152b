//! The command line, run as a child process.

mod output_paths;
mod subcommands;
mod sweep;

use std::io::Write;
use std::path::Path;
use std::process;
use std::process::Stdio;

use serde_json::Value;

/// The exit code and output of a finished command line.
pub struct CliOutput {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Creates a command that runs `orgot` in `directory`. `args` is split at spaces.
pub fn create_cli_command(directory: &Path, args: &str) -> process::Command {
    let mut command = process::Command::new(env!("CARGO_BIN_EXE_orgot"));
    command.current_dir(directory).args(args.split(' '));
    command
}

/// Starts `orgot` with piped output, and writes `stdin` to it.
pub fn spawn_cli(directory: &Path, args: &str, stdin: &str) -> process::Child {
    let mut command = create_cli_command(directory, args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    child
}

/// Runs `orgot` to completion.
pub fn run_cli(directory: &Path, args: &str, stdin: &str) -> CliOutput {
    let output = spawn_cli(directory, args, stdin).wait_with_output().unwrap();
    CliOutput {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `orgot`, asserts that it succeeds with an empty stderr, and parses its stdout.
pub fn run_cli_for_json(directory: &Path, args: &str, stdin: &str) -> Value {
    let output = run_cli(directory, args, stdin);
    assert_eq!((output.code, &*output.stderr), (0, ""));
    serde_json::from_str(&output.stdout).unwrap()
}
