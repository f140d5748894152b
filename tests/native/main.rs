//! Tests of the public API and the command line. They are one program, so that they link once.
//! Tests that need the crate's internals are in `src/tests`.
#![cfg(not(target_arch = "wasm32"))]

mod architecture;
mod census;
mod cli;
mod determinism;
mod dish;
mod experiments;
#[path = "../../src/tests/fixtures.rs"]
mod fixtures;
mod founding;
mod improvement;
mod invalid_input;
mod links;
mod microbes;
mod timeline;

// `fixtures` imports these.
use orgot::{
    Command, Dish, DishQuery, DishScenario, DishView, Experiment, Protocol, Query, Result,
    Scenario, View, World, deserialize_json_value,
};
