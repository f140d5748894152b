//! Each rule against small sources that break it, and against similar ones that do not.

use super::index::CrateIndex;
use super::rules::*;

/// Indexes a crate whose only file is `lib.rs`, with the text `source`.
fn index_source(source: &str) -> CrateIndex {
    CrateIndex::build(&|path| (path == "lib.rs").then(|| source.into()))
}

/// Asserts that there is exactly one violation, and that its message contains `expected`.
#[track_caller]
fn assert_one_violation(violations: &[String], expected: &str, source: &str) {
    let is_match = matches!(violations, [message] if message.contains(expected));
    assert!(is_match, "expected \"{expected}\" in {violations:?} for: {source}");
}

fn check_planet_paths(planet_source: &str) -> Vec<String> {
    let source = format!("pub use session::World; mod planet {{ {planet_source} }}");
    find_paths_against_layers(&index_source(&source))
}

#[test]
fn a_module_outside_the_layers_is_reported() {
    let source = "mod base { mod helpers {} } mod utilities {}";
    assert_one_violation(&find_unlayered_modules(&index_source(source)), "`utilities`", source);
}

#[test]
fn a_path_to_a_higher_layer_is_reported_in_every_position() {
    for source in [
        "use crate::session::World;",
        "use crate::{base::Error, session::{self as run}};",
        "use crate::session::*;",
        "use super::session::World;",
        "mod plants { use super::super::session::World; }",
        "#[cfg(test)] mod tests { use crate::session::World; }",
        "fn grow(world: Option<&crate::session::World>) {}",
        "fn grow() { self::super::session::step(); }",
        "fn grow() { crate::session::log!(); }",
        "fn grow() { assert!(matches!(1, crate::session::LIMIT)); }",
        "impl crate::session::Simulation for Planet {}",
        "macro_rules! grow { () => { $crate::session::step() } }",
        "macro_rules! grow { () => { use $crate::{base::Error, session::World}; } }",
        "proptest! { fn grow() { super::session::step(); } }",
        "#[derive(crate::session::Saved)] struct Plant;",
        r#"struct Plant { #[serde(with = "crate::session::codec")] mass: u32 }"#,
    ] {
        let violations = check_planet_paths(source);
        assert_one_violation(&violations, "`planet` must not depend on `session`", source);
    }
}

#[test]
fn a_path_within_a_row_is_reported() {
    let source = "use crate::dish::Culture;";
    assert_one_violation(&check_planet_paths(source), "must not depend on `dish`", source);
}

#[test]
fn a_path_through_the_crate_root_is_reported() {
    for source in [
        "use crate::World;",
        "use crate::*;",
        "use super::*;",
        "use crate as root;",
        "macro_rules! fail { () => { $crate::Error::new() } }",
    ] {
        assert_one_violation(&check_planet_paths(source), "must start with a layer", source);
    }
}

#[test]
fn paths_to_lower_layers_and_within_a_module_are_accepted() {
    let source = "
        /// See [`crate::session::World`].
        pub(crate) use crate::{base::Error, microbes::Patch, planet::plants, script::*};
        mod plants { use super::*; pub(in crate::planet) fn grow() { std::mem::drop(self::X); } }
        macro_rules! grow { () => { pub(crate) fn grow(&self) { $crate::base::log(self.0) } } }";
    assert_eq!(check_planet_paths(source), [""; 0]);
}

#[test]
fn a_violation_in_a_module_file_is_reported_with_its_file_and_line() {
    let index = CrateIndex::build(&|path| match path {
        "lib.rs" => Some("mod base;".into()),
        "base/mod.rs" => Some("mod grid;".into()),
        "base/grid.rs" => Some("\n\nuse super::super::render::Camera;".into()),
        _ => None,
    });
    assert_one_violation(&find_paths_against_layers(&index), "src/base/grid.rs:3:", "three files");
}

fn check_session_impls(session_source: &str) -> Vec<String> {
    find_foreign_inherent_impls(&index_source(&format!(
        "mod planet {{
            mod state {{ pub struct Planet<T>(T); }}
            pub use self::state::Planet;
            pub trait Phase {{}}
            macro_rules! named_enum {{ ($name:ident) => {{ pub enum $name {{}} impl $name {{}} }} }}
            named_enum!(Biome);
        }}
        mod session {{ {session_source} }}"
    )))
}

#[test]
fn an_inherent_impl_for_a_type_of_another_module_is_reported() {
    for source in [
        "impl crate::planet::Planet<u8> {}",
        "use crate::planet::Planet; impl<T> Planet<T> {}",
        "use crate::planet::Planet as State; impl State<u8> {}",
        "use crate::planet; impl planet::Biome {}",
        "use crate::planet::*; mod save { use super::*; impl Planet<u8> {} }",
        "type World = crate::planet::Planet<u8>; mod save { impl super::World {} }",
        "impl dyn crate::planet::Phase {}",
        "fn save() { impl crate::planet::Biome {} }",
        "macro_rules! save { () => { impl<T> $crate::planet::Planet<T> {} } }",
        "use crate::planet::Biome; macro_rules! save { ($t:ty) => { impl $t {} } } save!(Biome);",
    ] {
        assert_one_violation(&check_session_impls(source), "is defined in `planet", source);
    }
    let source = "impl Unknown {}";
    assert_one_violation(&check_session_impls(source), "not found", source);
}

#[test]
fn trait_impls_and_impls_within_a_top_level_module_are_accepted() {
    let source = "
        use crate::planet::Planet;
        pub struct Run<S>(S);
        type World = Run<Planet<u8>>;
        mod save { impl super::World {} }
        impl Clone for Planet<u8> {}
        macro_rules! save { () => { impl Copy for Planet<u8> {} fn list() -> impl Iterator {} } }";
    assert_eq!(check_session_impls(source), [""; 0]);
}

#[test]
fn a_planet_field_with_any_visibility_is_reported() {
    for visibility in ["pub", "pub(crate)", "pub(super)"] {
        let source = format!("mod planet {{ pub struct Planet {{ a: u8, {visibility} b: u8 }} }}");
        let violations = find_exposed_planet_fields(&index_source(&source));
        assert_one_violation(&violations, "`Planet::b` is not private", &source);
    }
    assert_one_violation(&find_exposed_planet_fields(&index_source("")), "not found", "");
}

fn check_type_names(dish_source: &str) -> Vec<String> {
    let source = format!("mod planet {{ struct Cell; }} mod dish {{ {dish_source} }}");
    find_duplicate_type_names(&index_source(&source))
}

#[test]
fn a_second_type_with_the_same_name_is_reported() {
    for source in [
        "struct Cell;",
        "enum Cell {}",
        "trait Cell {}",
        "type Cell = u16;",
        "fn step() { struct Cell; }",
        "macro_rules! declare { () => { pub enum Cell {} } }",
        "macro_rules! declare { ($name:ident) => { enum $name {} } } declare!(#[doc = \"\"] Cell);",
    ] {
        assert_one_violation(&check_type_names(source), "`Cell` is defined at", source);
    }
}

#[test]
fn associated_types_and_types_in_test_code_may_repeat_a_name() {
    let source = "impl Grid for Dish { type Cell = u8; } #[cfg(test)] mod tests { struct Cell; }";
    assert_eq!(check_type_names(source), [""; 0]);
}
