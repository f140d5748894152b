//! A run: a simulation with its census, its scenario and its command log.

use super::origin::Origin;
use super::simulation::{NO_COMMAND_TO_EXTEND, Simulation, SimulationScenario};
use crate::base::command::{TimedCommand, get_due_commands, sort_by_tick};
use crate::base::error::{Error, Result};
use crate::base::limits::check_tick_limit;
use crate::base::storage::records::hash_records;
use crate::base::table::Table;

/// A running simulation of either model. Use it as a [`World`](crate::World) or a
/// [`Dish`](crate::Dish), and put it in a [`Timeline`](crate::Timeline) for undo and rewind.
///
/// The same scenario and commands give the same run on every platform. A clone is an independent
/// run.
#[derive(Clone)]
pub struct Run<S: Simulation> {
    state: S,
    census: S::Census,
    origin: Origin<S>,
    observer: S::Observer,
}

/// A census query, which [`Run::table`] answers.
pub trait TableQuery<S: Simulation> {
    /// Builds the table that this query selects from the census of `run`.
    fn build_table<'a>(&self, run: &'a Run<S>) -> Result<Table<'a>>;
}

impl<S: Simulation> Run<S> {
    /// Founds a run at tick 0, and executes the scenario's commands for that tick.
    pub fn create(mut scenario: S::Scenario) -> Result<Self> {
        let (state, census) = S::initialise(&scenario)?;
        sort_by_tick(scenario.commands_mut());
        let mut run = Self::from_parts(state, census, Origin::new(scenario));
        run.execute_scheduled_commands();
        Ok(run)
    }

    pub(super) fn from_parts(state: S, census: S::Census, origin: Origin<S>) -> Self {
        Self { state, census, origin, observer: S::Observer::default() }
    }

    /// The number of ticks that have run. A dish calls them turns.
    pub fn tick(&self) -> u32 {
        self.state.current_tick()
    }

    /// Runs `tick_count` ticks, with the scenario's commands as they fall due.
    pub fn step(&mut self, tick_count: u32) -> Result<()> {
        self.check_tick_limit(tick_count)?;
        for _ in 0..tick_count {
            self.state.advance_tick(&mut self.census, &mut self.observer);
            self.execute_scheduled_commands();
        }
        Ok(())
    }

    /// Fails if `tick_count` more ticks would pass the limit of a run's length.
    pub fn check_tick_limit(&self, tick_count: u32) -> Result<()> {
        check_tick_limit(S::KIND.ticks_noun(), self.tick(), tick_count)
    }

    /// Executes `command` now, and logs it. On an error, nothing has changed. A command that would
    /// change nothing fails with [`Error::NoEffect`].
    pub fn command(&mut self, command: S::Command) -> Result<()> {
        match self.state.find_no_op_reason(&command) {
            Some(reason) => Err(Error::NoEffect(reason)),
            None => self.execute_and_log_command(command),
        }
    }

    /// A message for each scheduled command that did not fit the state when its tick came.
    pub fn skipped_commands(&self) -> &[String] {
        &self.origin.skipped_commands
    }

    /// The scenario that reproduces this run: its own, with every command given so far.
    pub fn scenario(&self) -> S::Scenario {
        let mut scenario = S::Scenario::clone(&self.origin.scenario);
        scenario.commands_mut().extend(self.origin.log.to_vec());
        sort_by_tick(scenario.commands_mut());
        scenario
    }

    /// Reports on the run. It has no clock, so the caller gives the `seconds` spent stepping.
    pub fn summary(&self, seconds: f64) -> S::Summary {
        S::summarise(self, seconds)
    }

    /// A view of the census, with one row for each observation.
    pub fn table(&self, query: &impl TableQuery<S>) -> Result<Table<'_>> {
        query.build_table(self)
    }

    /// A hash of exactly the simulated state that a save holds.
    pub fn hash(&self) -> u64 {
        hash_records(|writer| self.state.write_state(writer))
    }

    pub(crate) fn state(&self) -> &S {
        &self.state
    }

    pub(crate) fn census(&self) -> &S::Census {
        &self.census
    }

    pub(crate) fn origin(&self) -> &Origin<S> {
        &self.origin
    }

    pub(crate) fn observer(&self) -> &S::Observer {
        &self.observer
    }

    pub(super) fn observer_mut(&mut self) -> &mut S::Observer {
        &mut self.observer
    }

    /// As [`Self::command`], but accepts a command with no effect, which a stored log can hold.
    pub(crate) fn execute_and_log_command(&mut self, command: S::Command) -> Result<()> {
        self.state.execute_command(&command, &mut self.census, &mut self.observer)?;
        self.state.finish_commands(&mut self.census);
        self.origin.log.push(TimedCommand { tick: self.tick(), command });
        Ok(())
    }

    /// Replays the first slice of `command`. Returns how many more slices complete it, through
    /// [`Self::extend_last_command`].
    pub(super) fn begin_command(&mut self, command: S::Command) -> Result<u32> {
        let (first_slice, remaining_slices) = self.state.split_command(command)?;
        self.execute_and_log_command(first_slice)?;
        Ok(remaining_slices)
    }

    /// Adds `slice_count` slices to the last command, which must be from this tick. The log keeps
    /// one command for the whole, so that one undo reverts it.
    pub(super) fn extend_last_command(&mut self, slice_count: u32) -> Result<()> {
        let tick = self.tick();
        let last = self.origin.log.last().filter(|last| last.tick == tick);
        let last = last.ok_or_else(|| Error::NotApplicable(NO_COMMAND_TO_EXTEND.into()))?;
        let command = self.state.extend_command(&last.command, slice_count, &mut self.census)?;
        self.origin.log.remove_last();
        self.origin.log.push(TimedCommand { tick, command });
        Ok(())
    }

    /// Records that a command failed with `error` when its tick came.
    pub(super) fn record_skipped_command(&mut self, error: &Error) {
        let message = format!("{} {}: {error}", S::KIND.tick_noun(), self.tick());
        self.origin.skipped_commands.push(message);
    }

    fn execute_scheduled_commands(&mut self) {
        let scenario = self.origin.scenario.clone();
        for command in get_due_commands(scenario.commands(), self.tick()) {
            let result = self.state.execute_command(command, &mut self.census, &mut self.observer);
            if let Err(error) = result {
                self.record_skipped_command(&error);
            }
        }
        self.state.finish_commands(&mut self.census);
    }
}
