//! Checks the library's source against the rules in `docs/architecture.md`.
//!
//! `src/bin` is not parsed: it is a crate of its own, so the compiler limits it to the public API.

mod index;
mod macros;
mod resolver;
mod rule_tests;
mod rules;

use std::path::Path;
use std::sync::LazyLock;

use self::index::CrateIndex;

/// `src/lib.rs` and the modules that it declares.
static LIBRARY: LazyLock<CrateIndex> = LazyLock::new(|| {
    let source_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    CrateIndex::build(&|path| std::fs::read_to_string(source_directory.join(path)).ok())
});

#[track_caller]
fn assert_library_obeys(rule: fn(&CrateIndex) -> Vec<String>) {
    let violations = rule(&LIBRARY);
    assert!(violations.is_empty(), "{} violations:\n{}", violations.len(), violations.join("\n"));
}

#[test]
fn every_top_level_module_is_in_a_layer() {
    assert_library_obeys(rules::find_unlayered_modules);
}

#[test]
fn modules_refer_only_to_lower_layers() {
    assert_library_obeys(rules::find_paths_against_layers);
}

#[test]
fn inherent_impls_are_in_the_top_level_module_of_their_type() {
    assert_library_obeys(rules::find_foreign_inherent_impls);
}

#[test]
fn planet_fields_are_private() {
    assert_library_obeys(rules::find_exposed_planet_fields);
}

#[test]
fn type_names_are_unique() {
    assert_library_obeys(rules::find_duplicate_type_names);
}
