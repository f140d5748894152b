//! The long, many-seed checks: `make validate`, or `make validate ONLY=name`.
//!
//! The model was tuned on seeds below 1,000, and these use none of them. The tests have short names
//! because `ONLY` selects them.
#![cfg(not(target_arch = "wasm32"))]

mod adaptation;
mod dish;
mod ecosystem;
mod extending;
mod lessons;
mod radiation;
mod spreadsheet;

use orgot::deserialize_json_value;
use orgot::{Query, SpeciesSummary, World};
use rayon::prelude::*;
use serde_json::{Value, json};

/// Calls `run` for each seed in parallel, and returns the results in seed order.
pub fn run_seeds<T: Send>(
    seeds: std::ops::Range<u32>,
    run: impl Fn(u32) -> T + Sync + Send,
) -> Vec<T> {
    seeds.into_par_iter().with_max_len(1).map(run).collect()
}

/// Counts the `runs` that pass `check`, and prints the count after `label`.
pub fn count_passing<T>(label: &str, runs: &[T], check: impl Fn(&T) -> bool) -> usize {
    let passed_count = runs.iter().filter(|run| check(run)).count();
    println!("{label}: {passed_count} of {}", runs.len());
    passed_count
}

/// Whether the species `name` is `ancestor` or descends from it.
pub fn is_in_lineage(all_species: &[SpeciesSummary], name: &str, ancestor: &str) -> bool {
    let species = all_species.iter().find(|species| species.name == name).unwrap();
    name == ancestor
        || species
            .parent
            .as_ref()
            .is_some_and(|parent| is_in_lineage(all_species, parent, ancestor))
}

/// Returns a census table as one JSON object for each row.
pub fn query_rows(world: &World, query: Value) -> Vec<Value> {
    let query: Query = deserialize_json_value(query).unwrap();
    serde_json::from_value(json!(world.table(&query).unwrap())).unwrap()
}
