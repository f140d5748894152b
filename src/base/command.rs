//! What the commands of a planet and of a dish have in common.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::error::Error;
use super::sorting::SortByIntegerKey;

/// A command, and the tick before which it is executed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with \"tick\" and \"do\"")]
#[tsify(type_params = "C = Command")]
pub struct TimedCommand<C> {
    /// The number of ticks that have run when the command is executed.
    pub tick: u32,
    /// Written as `do` in files.
    #[serde(rename = "do")]
    pub command: C,
}

/// Why a command was not executed.
#[derive(Debug)]
pub(crate) enum CommandError {
    /// The command is wrong in any state.
    Invalid(Error),
    /// The command does not fit the state at this tick, as when its target has died.
    NotApplicable(String),
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<CommandError> for Error {
    fn from(error: CommandError) -> Self {
        match error {
            CommandError::Invalid(error) => error,
            CommandError::NotApplicable(message) => Self::NotApplicable(message),
        }
    }
}

/// Each command with its index in `commands`, stably sorted by tick.
pub(crate) fn enumerate_in_tick_order<C>(
    commands: &[TimedCommand<C>],
) -> Vec<(usize, &TimedCommand<C>)> {
    let mut commands: Vec<_> = commands.iter().enumerate().collect();
    commands.sort_ascending_by(|(_, timed)| timed.tick.into());
    commands
}

/// Stably sorts `commands` by tick.
pub(crate) fn sort_by_tick<C>(commands: &mut [TimedCommand<C>]) {
    commands.sort_ascending_by(|timed| timed.tick.into());
}

/// The commands for `tick`. `commands` must be sorted by tick.
pub(crate) fn get_due_commands<C>(
    commands: &[TimedCommand<C>],
    tick: u32,
) -> impl Iterator<Item = &C> {
    let later = commands[commands.partition_point(|timed| timed.tick < tick)..].iter();
    later.take_while(move |timed| timed.tick == tick).map(|timed| &timed.command)
}
