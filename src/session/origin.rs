//! What a run came from: enough to reproduce it.

use std::sync::Arc;

use super::command_log::CommandLog;
use super::simulation::Simulation;
use crate::base::scenario::SimulationKind;

/// The version of the planet's rules. It must rise whenever a scenario, a seed and commands give
/// another run.
pub(crate) const PLANET_MODEL: u16 = 3;
/// The same for the dish.
const DISH_MODEL: u16 = 2;

/// The version of the rules of `kind`.
pub(crate) fn get_model_version(kind: SimulationKind) -> u16 {
    match kind {
        SimulationKind::Planet => PLANET_MODEL,
        SimulationKind::Dish => DISH_MODEL,
    }
}

/// A run's scenario, and the commands given since it was founded.
#[derive(Clone)]
pub(crate) struct Origin<S: Simulation> {
    /// Its commands are sorted by tick.
    pub(crate) scenario: Arc<S::Scenario>,
    pub(crate) log: CommandLog<S::Command>,
    /// A message for each command that failed when its tick came.
    pub(super) skipped_commands: Vec<String>,
    /// The version of the rules when the run was founded.
    pub(super) model: u16,
}

impl<S: Simulation> Origin<S> {
    pub(super) fn new(scenario: S::Scenario) -> Self {
        Self {
            scenario: Arc::new(scenario),
            log: CommandLog::default(),
            skipped_commands: Vec::new(),
            model: get_model_version(S::KIND),
        }
    }

    /// The memory that a clone does not share with the original.
    pub(super) fn count_unshared_bytes(&self) -> usize {
        self.skipped_commands.iter().map(|message| size_of::<String>() + message.len()).sum()
    }

    /// Whether this release's rules reproduce the run from its scenario and commands.
    pub(super) fn is_replayable(&self) -> bool {
        self.model == get_model_version(S::KIND)
    }
}
