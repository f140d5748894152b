//! Helpers that use only the public API. `tests/native` includes this file too, so the crate's
//! items are imported through the parent module.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::string::bytes_regex;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::{
    Command, Dish, DishQuery, DishScenario, DishView, Experiment, Protocol, Query, Result,
    Scenario, View, World, deserialize_json_value,
};

/// A fixed seed makes every run test the same cases.
pub(super) fn create_proptest_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Asserts that `result` is an error whose message contains every one of `expected_fragments`.
#[track_caller]
pub(super) fn assert_error_contains<T>(result: Result<T>, expected_fragments: &[&str]) {
    let message = result.err().expect("expected an error").to_string();
    assert!(expected_fragments.iter().all(|fragment| message.contains(fragment)), "{message}");
}

/// A property test of a parser, on copies of a valid input that each have one random edit.
pub(super) struct CorruptionTest {
    pub(super) case_count: u32,
    /// An edit removes up to this many consecutive bytes.
    pub(super) max_removed_bytes: usize,
    /// A regular expression for the text that replaces them.
    pub(super) inserted_pattern: &'static str,
    /// The parser must accept this many altered inputs, or the test's assertions would rarely run.
    pub(super) min_accepted_count: u32,
}

impl CorruptionTest {
    /// Calls `check` with each edited copy of `valid_input`. It returns whether the parser accepted
    /// the copy, and asserts on the result.
    #[track_caller]
    pub(super) fn run(self, valid_input: &str, check: impl Fn(&str) -> bool) {
        let inserted = bytes_regex(self.inserted_pattern).unwrap();
        let edits = (any::<Index>(), 0..=self.max_removed_bytes, inserted);
        let accepted_count = Cell::new(0);
        let mut runner = TestRunner::new(create_proptest_config(self.case_count));
        let result = runner.run(&edits, |(position, removed_len, inserted)| {
            let start = position.index(valid_input.len() - removed_len);
            let mut bytes = valid_input.as_bytes().to_vec();
            bytes.splice(start..start + removed_len, inserted);
            let input = String::from_utf8_lossy(&bytes);
            if check(&input) && input != valid_input {
                accepted_count.update(|count| count + 1);
            }
            Ok(())
        });
        result.unwrap();
        let (count, min_count) = (accepted_count.get(), self.min_accepted_count);
        assert!(count >= min_count, "{count} altered inputs were accepted; expected {min_count}");
    }
}

pub(super) fn create_world(scenario: Value) -> Result<World> {
    World::create(Scenario::from_json(&scenario.to_string())?)
}

/// A 64×48 world that has every trophic level.
pub(super) fn create_small_world(seed: u32) -> World {
    create_world(json!({"seed": seed, "width": 64, "height": 48, "settings": {"founders": 2}}))
        .unwrap()
}

/// A square of land with two species: "Meadow grass", then "Hare".
pub(super) fn create_meadow(side_length: u32, hare_count: u32, hare_genome: Value) -> World {
    let hare = json!({"name": "Hare", "level": "primary", "genome": hare_genome});
    let release = json!({"species": hare, "founders": hare_count, "near": [side_length / 2, side_length / 2]});
    create_world(json!({
        "width": side_length, "height": side_length,
        "catalogue": ["Meadow grass"], "settings": {"sea": 0, "ponds": 0.05},
        "commands": [{"tick": 0, "do": {"new_species": release}}],
    }))
    .unwrap()
}

pub(super) fn create_dish(scenario: Value) -> Result<Dish> {
    Dish::create(DishScenario::from_json(&scenario.to_string())?)
}

pub(super) fn parse_command(json: Value) -> Command {
    deserialize_json_value(json).unwrap()
}

/// Gives `world` a command that must succeed.
#[track_caller]
pub(super) fn apply_command(world: &mut World, command: Value) {
    world.command(parse_command(command)).unwrap();
}

/// A command that sets the fraction of a day that is night.
pub(super) fn build_night_command(fraction: f64) -> Command {
    parse_command(json!({"set": {"night": fraction}}))
}

/// Returns the name of the species with the largest population in the trophic level `level`.
pub(super) fn find_most_populous_species(world: &World, level: &str) -> String {
    let members =
        world.summarise_species().into_iter().filter(|species| species.level.name() == level);
    members.max_by_key(|species| species.population).unwrap().name
}

pub(super) fn parse_query(json: Value) -> Query {
    deserialize_json_value(json).unwrap()
}

/// Returns a census table as JavaScript gets it: one object for each row.
pub(super) fn query_rows(world: &World, query: Value) -> Vec<Value> {
    serde_json::from_value(json!(world.table(&parse_query(query)).unwrap())).unwrap()
}

/// Returns the CSV of every view, with and without `recent`.
pub(super) fn export_all_tables(world: &World) -> Vec<String> {
    let queries = View::ALL.map(|view| [false, true].map(|recent| Query { recent, ..view.into() }));
    queries.iter().flatten().map(|query| world.table(query).unwrap().csv()).collect()
}

/// Returns the CSV of every dish view.
pub(super) fn export_all_dish_tables(dish: &Dish) -> Vec<String> {
    DishView::ALL.map(|view| dish.table(&DishQuery::from(view)).unwrap().csv()).into()
}

/// An experiment of 3 treatments, 3 seeds and 3 measures, with names that look like formulas.
pub(super) fn build_experiment() -> Value {
    let hare = json!({"name": "=Hare", "level": "primary", "genome": {"leaves": 1}});
    json!({
        "name": "+trial", "seeds": 3, "first_seed": 5, "ticks": 260,
        "scenario": {
            "width": 20, "height": 16, "catalogue": ["Meadow grass"], "settings": {"sea": 0, "Warmth": 1},
            "commands": [{"tick": 10, "do": {"new_species": {"species": hare, "founders": 30}}}],
        },
        "vary": [{"setting": "warmth", "values": [-2.5, 3], "control": 3}, {"species": "=Hare", "gene": "size", "values": [0.3]}],
        "measures": [
            {"of": "=Hare"},
            {"name": "size", "quantity": "gene", "gene": "size", "of": "=Hare", "take": "max", "to": 50},
            {"name": "none", "of": "=Hare", "take": "first_above", "threshold": 9999},
        ],
    })
}

/// Returns `build_experiment()` with one top-level field replaced.
pub(super) fn build_experiment_with(field: &str, value: Value) -> Value {
    let mut json = build_experiment();
    json[field] = value;
    json
}

/// Parses an experiment and runs all of its validation.
pub(super) fn create_protocol(experiment: Value) -> Result<Protocol> {
    let protocol = Experiment::from_json(&experiment.to_string())?.into_protocol()?;
    protocol.validate_in_worlds().map(|()| protocol)
}
