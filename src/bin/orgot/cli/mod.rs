//! Parses the arguments, runs a subcommand and prints its report.
//!
//! Doc comments on clap's fields and variants are the help text, and field names are the flags.

/// Shadows the standard macro in this module and its children. The standard one panics if standard
/// error is unwritable, which would lose a run before it is saved.
macro_rules! eprintln {
    ($($argument:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($argument)*);
    }};
}

mod census_args;
mod dish;
mod dna;
mod evolve;
mod input;
mod job;
mod journal;
mod lesson;
mod link;
mod output;
mod progress;
mod run;
mod sweep;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use orgot::{Error, Formula, PLANET_PRESETS, Result, create_scenario_template};

/// A sandbox for ecology and evolution on a hex planet.
#[derive(Parser)]
#[command(name = "orgot", version)]
enum Cli {
    /// Run a world and report on it
    Run(Box<run::RunArgs>),
    /// Run deep time: the microbes evolve while the rest of the planet stands still
    Evolve(Box<evolve::EvolveArgs>),
    /// Run a dish of single cells (default, wells, far-springs, changing, or a file)
    Dish(Box<dish::DishArgs>),
    /// Check or try a DNA script
    #[command(subcommand)]
    Dna(dna::DnaCommand),
    /// Run an experiment on all cores
    Sweep(Box<sweep::SweepArgs>),
    /// Pool the results of a sweep's shards, or of a class
    Join(sweep::JoinArgs),
    /// List the lessons, or find how reliably one shows its result
    Lesson(lesson::LessonArgs),
    /// Print the link that replays a save
    Link(link::LinkArgs),
    /// List the built-in scenarios, or print one as JSON
    Scenario { name: Option<String> },
    /// Work out one of the model's formulas for a JSON input
    Formula {
        #[arg(ignore_case = true)]
        formula: FormulaArg,
        /// The input, or - for standard input
        file: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum FormulaArg {
    /// The populations of microbes in a patch
    Patch,
    /// What chloroplasts gain from light
    Light,
    /// How many animals a biome is founded with
    Pyramid,
}

impl From<FormulaArg> for Formula {
    fn from(argument: FormulaArg) -> Self {
        match argument {
            FormulaArg::Patch => Self::Patch,
            FormulaArg::Light => Self::Light,
            FormulaArg::Pyramid => Self::Pyramid,
        }
    }
}

impl Cli {
    /// Runs the subcommand, and returns the report to print. Every `execute` does the same.
    fn execute(self) -> Result<String> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Evolve(args) => args.execute(),
            Self::Dish(args) => args.execute(),
            Self::Dna(command) => command.execute(),
            Self::Sweep(args) => args.execute(),
            Self::Join(args) => args.execute(),
            Self::Lesson(args) => args.execute(),
            Self::Link(args) => args.execute(),
            Self::Scenario { name: None } => Ok(format_preset_list()),
            Self::Scenario { name: Some(name) } => format_json(&create_scenario_template(&name)?),
            Self::Formula { formula, file } => {
                Formula::from(formula).evaluate_json(&input::read_text("input", &file)?)
            }
        }
    }
}

pub fn main() -> ExitCode {
    match Cli::parse().execute().and_then(|report| output::print_report(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn format_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string_pretty(value).map_err(Error::io)
}

fn format_preset_list() -> String {
    PLANET_PRESETS.map(|preset| format!("{:<12}{}\n", preset.name, preset.about)).concat()
}
