//! Follows docs/extending.md, in a copy of the crate.

use std::fs;
use std::path::Path;
use std::process::Command;

fn run_shell_script(directory: &Path, script: &str) {
    let path = format!("{}/target/debug:{}", directory.display(), std::env::var("PATH").unwrap());
    let mut bash = Command::new("bash");
    bash.args(["-ec", script]).current_dir(directory).env("PATH", path);
    let output = bash.env("ORIGINAL", env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
}

/// `diff` is a `--- path` line and then one hunk, whose old lines must occur once in the file.
fn apply_diff(directory: &Path, diff: &str) {
    let (header, lines) = diff.split_once('\n').unwrap();
    let omit_lines = |prefix| {
        let kept = lines.lines().filter(|line| !line.starts_with(prefix)).map(|line| &line[1..]);
        kept.collect::<Vec<_>>().join("\n")
    };
    let path = directory.join(header.trim_start_matches("--- "));
    let (text, old) = (fs::read_to_string(&path).unwrap(), omit_lines('+'));
    assert_eq!(text.matches(&old).count(), 1, "{diff}");
    fs::write(path, text.replace(&old, &omit_lines('-'))).unwrap();
}

#[test]
#[ignore = "builds the crate again"]
fn a_gene_a_biome_and_a_lesson_are_added_and_old_saves_still_open() {
    let guide = include_str!("../../docs/extending.md");
    let find_code_blocks =
        |language| guide.split("```").filter_map(move |block| block.strip_prefix(language));
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    run_shell_script(
        directory,
        r#"cp -r "$ORIGINAL"/{Cargo.*,src,lessons} .; cp lessons/{growth,mine}.json"#,
    );
    find_code_blocks("diff\n").for_each(|diff| apply_diff(directory, diff));
    run_shell_script(
        directory,
        "cargo build --locked --target-dir target --config profile.dev.opt-level=0",
    );
    find_code_blocks("sh\n").for_each(|script| run_shell_script(directory, script));
    run_shell_script(
        directory,
        r#"for save in "$ORIGINAL"/tests/saves/format-*.orgot; do orgot run --load "$save" --ticks 50; done"#,
    );
}
