//! What a model must provide for [`Run`] to drive it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::base::colour::Colour;
use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result};
use crate::base::scenario::{ScenarioOptions, SimulationKind};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::time_series::sampling::CountSample;

/// An ordinary command takes about as long to replay as this many ticks.
pub(super) const COMMAND_REPLAY_COST: u32 = 4;
/// Deep time is the only command that has slices.
pub(super) const NO_COMMAND_TO_EXTEND: &str = "there is no deep time at this tick to prolong";

/// A model's state: a planet, or a dish's culture.
///
/// The model knows nothing of scenarios' schedules, command logs, undo or files. It is `Clone`
/// because undo and trial runs work on copies.
pub trait Simulation: Clone {
    /// Everything that a run starts from.
    type Scenario: SimulationScenario<Command = Self::Command>;
    /// A change that a user or a scenario can make.
    type Command: SimulationCommand;
    /// The statistics that accumulate as it runs.
    type Census: Clone;
    /// Records detail for the inspector. It is not saved, and never affects the run.
    type Observer: Clone + Default;
    /// The report that the command line prints and JavaScript gets.
    type Summary: Serialize;

    /// Tags its saves and links.
    const KIND: SimulationKind;

    /// Builds the state at tick 0, and rejects a scenario that has an invalid command.
    fn initialise(scenario: &Self::Scenario) -> Result<(Self, Self::Census)>;

    /// The number of ticks that have run.
    fn current_tick(&self) -> u32;

    /// Runs one tick.
    fn advance_tick(&mut self, census: &mut Self::Census, observer: &mut Self::Observer);

    /// Executes `command`. On an error, nothing has changed.
    fn execute_command(
        &mut self,
        command: &Self::Command,
        census: &mut Self::Census,
        observer: &mut Self::Observer,
    ) -> Result<()>;

    /// Called after the scenario's commands for each tick, even if there are none, and after each
    /// command that a user gives.
    fn finish_commands(&self, _census: &mut Self::Census) {}

    /// Why `command` would change nothing, if that is so.
    fn find_no_op_reason(&self, command: &Self::Command) -> Option<String>;

    /// Checks `command`, and returns its first slice and the number of slices after that. Only a
    /// slow command has more than one, so that it can report progress and be cancelled.
    fn split_command(&self, command: Self::Command) -> Result<(Self::Command, u32)> {
        Ok((command, 0))
    }

    /// Executes more slices of the command that was executed last. Returns
    /// the single command that is equivalent to the whole.
    fn extend_command(
        &mut self,
        _command: &Self::Command,
        _slice_count: u32,
        _census: &mut Self::Census,
    ) -> Result<Self::Command> {
        Err(Error::NotApplicable(NO_COMMAND_TO_EXTEND.into()))
    }

    /// An observer with the same target as `observer`, and nothing recorded.
    fn reset_observer(_observer: &Self::Observer) -> Self::Observer {
        Self::Observer::default()
    }

    /// Living animals or cells, summed over all ticks: a measure of the work done.
    fn update_count(&self) -> u64;

    /// The approximate memory that a clone of the state and `census` takes.
    fn estimate_clone_bytes(&self, census: &Self::Census) -> usize;

    /// The population of each species or strain through time.
    fn collect_population_series(&self, census: &Self::Census) -> Vec<PopulationSeries>;

    /// Reports on `run`. `seconds` is the time spent stepping, which the caller measures.
    fn summarise(run: &Run<Self>, seconds: f64) -> Self::Summary;

    /// Writes exactly the state that determines the rest of the run. The hash covers these records.
    fn write_state(&self, writer: &mut RecordWriter);

    /// Writes `census`, after the state.
    fn write_census(&self, census: &Self::Census, writer: &mut RecordWriter);

    /// Reads what `write_state` and `write_census` wrote, in a save of version `format`.
    fn read_records(
        records: &RecordIndex,
        scenario: &Self::Scenario,
        format: u16,
    ) -> Result<(Self, Self::Census)>;
}

/// A scenario of either model.
pub trait SimulationScenario: Clone + Serialize + DeserializeOwned {
    /// The type of its scheduled commands.
    type Command;

    /// The built-in scenario called `name`.
    fn from_preset_name(name: &str) -> Result<Self>;

    /// Parses a scenario file.
    fn parse_json(text: &str) -> Result<Self>;

    /// This scenario with the seed and size that `options` give.
    fn with_options(self, options: ScenarioOptions) -> Self;

    /// The commands that it schedules.
    fn commands(&self) -> &[TimedCommand<Self::Command>];

    /// The commands that it schedules, for editing.
    fn commands_mut(&mut self) -> &mut Vec<TimedCommand<Self::Command>>;

    /// Parses `text` as JSON if it looks like JSON, and otherwise as a built-in scenario's name.
    fn from_name_or_json(text: &str) -> Result<Self> {
        if text.contains(['{', '[']) {
            Self::parse_json(text)
        } else {
            Self::from_preset_name(text)
        }
    }
}

/// A command of either model.
pub trait SimulationCommand: Clone + Serialize + DeserializeOwned {
    /// A few words that name the command, for the undo button.
    fn short_description(&self) -> String;

    /// The number of ticks that take about as long to replay as this command.
    fn estimate_replay_cost(&self) -> u32 {
        COMMAND_REPLAY_COST
    }
}

/// The population of one species or strain through time. It identifies the species by value, since
/// a timeline keeps it for futures whose species the present lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PopulationSeries {
    pub(crate) name: String,
    pub(crate) colour: Colour,
    /// The name of the species' trophic level. Empty for a dish's strain.
    #[serde(rename = "group")]
    pub(crate) level_name: String,
    /// Sorted by tick.
    #[serde(rename = "points")]
    pub(crate) samples: Vec<CountSample>,
}
