//! Orgot: a sandbox for ecology and evolution on a hex planet.
//!
//! A [`World`] is a planet of plants and animals, founded from a [`Scenario`]. A [`Dish`] is a
//! culture of single cells. Both are a [`Run`], and are stepped, changed, queried and saved in the
//! same way:
//!
//! ```
//! use orgot::{Query, Scenario, World};
//!
//! let mut world = World::create(Scenario { width: 64, height: 48, ..Scenario::default() })?;
//! world.step(100)?;
//! assert!(world.table(&Query::default())?.csv().starts_with("tick,species"));
//! assert_eq!(World::load(&world.save()?)?.hash(), world.hash());
//! # Ok::<(), orgot::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | change a run | [`Run::command`], with a [`Command`] or a [`DishCommand`] |
//! | read its numbers | [`Run::summary`], or [`Run::table`] with a [`Query`] or a [`DishQuery`] |
//! | draw a chart | [`CensusQuery::build_chart`] and [`render_svg`] |
//! | undo and rewind | [`Timeline`] |
//! | share a run | [`Link`] |
//! | compare treatments over many seeds | [`Experiment`], [`Protocol`] and [`Results`] |
//!
//! `docs/architecture.md` describes the private modules.

#![warn(missing_docs)]
#![cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "much is used only by `web`, so the wasm build checks this")
)]

mod analysis;
mod base;
mod dish;
mod microbes;
mod planet;
mod render;
mod script;
mod session;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod web;

// Runs.
pub use self::base::error::{Error, Result};
pub use self::base::scenario::SimulationKind;
pub use self::dish::culture::{CellDeath, Culture};
pub use self::dish::medium::MassLedger;
pub use self::planet::Planet;
pub use self::planet::climate::Season;
pub use self::planet::events::DeathCause;
pub use self::session::dish::Dish;
pub use self::session::dish_summary::{CellGroup, DishSummary};
pub use self::session::improvement::trials::TrialOptions;
pub use self::session::improvement::verdict::{Entrant, TrialVerdict};
pub use self::session::run::Run;
pub use self::session::simulation::{Simulation, SimulationScenario};
pub use self::session::stop::StopCondition;
pub use self::session::world::World;
pub use self::session::world_summary::{EnergySummary, SpeciesSummary, Summary};

// Scenarios, species and commands.
pub use self::base::colour::Colour;
pub use self::base::command::TimedCommand;
pub use self::base::scenario::{Preset, ScenarioOptions};
pub use self::dish::genes::CellGenes;
pub use self::dish::scenario::{CellTarget, DishBrush, DishCommand, DishScenario, DishStroke};
pub use self::planet::biomes::Biome;
pub use self::planet::catalogue::SpeciesDesign;
pub use self::planet::commands::types::{
    Brush, BrushStroke, Command, CommandTarget, Disaster, MicrobeRelease, OrgotStateEdit,
};
pub use self::planet::orgots::diet::Diet;
pub use self::planet::presets::PLANET_PRESETS;
pub use self::planet::scenario::Scenario;
pub use self::planet::species::{SizeClass, TrophicLevel};
pub use self::session::rivals::{find_starter_genes, number_duplicate_strain_names};
pub use self::session::templates::create_scenario_template;

// Undo, rewind, files and links.
pub use self::base::file_type::FileType;
pub use self::base::json::deserialize_json_value;
pub use self::base::limits::{
    MAX_FEED_ENTRIES, MAX_RESULTS_BYTES, MAX_SAVE_BYTES, MAX_TEXT_BYTES, check_text_size,
};
pub use self::session::link::Link;
pub use self::session::save::container::{Container, join_saves};
pub use self::session::timeline::Timeline;
pub use self::session::timeline::futures::{FutureSummary, TimelineExtent};
pub use self::session::timeline::seek::SeekTarget;

// The census and its charts.
pub use self::analysis::census::{Query, View};
pub use self::analysis::chart::Figure;
pub use self::analysis::dish_census::{DishQuery, DishView};
pub use self::analysis::query::CensusQuery;
pub use self::analysis::query_validation::validate_query_before_run;
pub use self::base::table::{Table, TableValue};
pub use self::planet::census::group::GroupSelector;
pub use self::render::chart::render_svg;
pub use self::session::run::TableQuery;

// Experiments and lessons.
pub use self::analysis::experiment::factor::Treatment;
pub use self::analysis::experiment::findings::{Arm, Finding};
pub use self::analysis::experiment::measure::Measure;
pub use self::analysis::experiment::report::DurationEstimate;
pub use self::analysis::experiment::results::Results;
pub use self::analysis::experiment::rows::Observation;
pub use self::analysis::experiment::{Experiment, Protocol};
pub use self::analysis::formula::Formula;
pub use self::analysis::lesson::expectation::{LessonTest, pool_trials};
pub use self::analysis::lesson::report::LessonReport;
pub use self::analysis::lesson::{BUILT_IN_LESSONS, Lesson};
pub use self::base::statistics;

// Microbes and DNA scripts.
pub use self::microbes::community::TrophicMode;
pub use self::microbes::design::MicrobeDesign;
pub use self::planet::catalogue::bots::design_species_for_script;
pub use self::render::microbes::{
    MicrobeReport, MicrobeSummary, PatchReport, ResidentReport, build_microbe_report,
};
pub use self::script::check::{ScriptCheck, check_script, evaluate_script};
pub use self::session::templates::{find_example_script, list_example_script_names};
