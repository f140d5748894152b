//! Tests that span layers and need the crate's internals. Tests of the public API alone are in
//! `tests/native`.

mod accounting;
mod bot_import;
mod census;
mod commands;
mod corrupted_input;
mod dish;
mod docs;
mod explanations;
mod false_positives;
mod fixtures;
mod founding;
mod improvement;
mod inspector;
mod invariants;
mod links;
mod microbes;
mod neutral_dna;
mod no_ops;
mod patch_function;
mod random_commands;
mod scheduled_commands;
mod scripts;
mod speciation;
mod stored_files;
mod timeline;

// `fixtures` imports these.
use crate::analysis::census::{Query, View};
use crate::analysis::dish_census::{DishQuery, DishView};
use crate::analysis::experiment::{Experiment, Protocol};
use crate::base::error::Result;
use crate::base::json::deserialize_json_value;
use crate::dish::scenario::DishScenario;
use crate::planet::commands::types::Command;
use crate::planet::scenario::Scenario;
use crate::session::dish::Dish;
use crate::session::world::World;
