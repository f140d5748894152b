//! Undo, redo, rewind, and the futures that changing the past leaves behind.
//!
//! Each future is a [`Branch`] of commands. Every move through time is a seek: a replay along a
//! branch from the nearest checkpoint, on a copy, so that it can be cancelled.

pub mod branch;
pub mod checkpoints;
pub mod futures;
pub mod journal;
pub mod seek;

use self::branch::{Branch, TimelinePosition};
use self::checkpoints::{Checkpoints, DEFAULT_BUDGET_BYTES};
use self::seek::{Seek, SeekTarget, execute_due_commands};
use super::run::Run;
use super::simulation::Simulation;
use super::stop::StopCondition;
use crate::base::error::{Error, Result};
use crate::base::storage::create_damaged_save_error;
use crate::planet::Planet;

/// A [`Run`] that can be undone and rewound. A command given in the past starts another future.
pub struct Timeline<S: Simulation = Planet> {
    run: Run<S>,
    /// The current branch. The run's command log is a prefix of its commands.
    branch: Branch<S::Command>,
    /// How many of the branch's next commands were undone. They can be redone until a tick runs.
    undone_count: usize,
    /// How many commands came with a save. They cannot be undone.
    loaded_command_count: usize,
    /// The last is the one that charts compare with the current branch.
    other_branches: Vec<Branch<S::Command>>,
    checkpoints: Checkpoints<S>,
    seek: Option<Seek<S>>,
}

impl<S: Simulation> Run<S> {
    fn position(&self) -> TimelinePosition {
        TimelinePosition { tick: self.tick(), command_count: self.origin().log.len() }
    }
}

impl<S: Simulation> Timeline<S> {
    /// A timeline whose present is `run`.
    pub fn new(run: Run<S>) -> Self {
        Self::with_budget(run, DEFAULT_BUDGET_BYTES)
    }

    /// As [`Self::new`], with at most `budget_bytes` of memory for checkpoints.
    pub(crate) fn with_budget(run: Run<S>, budget_bytes: usize) -> Self {
        Self {
            branch: Branch::new(1, run.origin().log.to_vec(), run.tick()),
            undone_count: 0,
            loaded_command_count: run.position().command_count,
            other_branches: Vec::new(),
            checkpoints: Checkpoints::new(budget_bytes),
            seek: None,
            run,
        }
    }

    /// Opens a save file, with any futures that it holds.
    pub fn load(file: &[u8]) -> Result<Self> {
        Run::load_with(file, |run, records| match records.get_section("timeline") {
            section if section.get_field("courses").is_none() => Ok(Self::new(run)),
            section => Self::from_branches(run, section.read_json("courses")?)
                .map_err(create_damaged_save_error),
        })
    }

    /// The bytes of a save file that holds the present and every future.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.run.save_with(|writer| {
            writer.section = "timeline";
            writer.write_json("courses", &self.export_branches());
        })
    }

    /// The present state.
    pub fn run(&self) -> &Run<S> {
        &self.run
    }

    /// Enables periodic checkpoints, within the memory budget, which make rewinding faster.
    pub fn enable_checkpoints(&mut self) {
        self.checkpoints.enable_periodic_capture();
    }

    /// The memory that the checkpoints take.
    pub(crate) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.total_bytes()
    }

    /// The tick of each checkpoint, in order.
    pub(crate) fn checkpoint_ticks(&self) -> Vec<u32> {
        self.checkpoints.ticks()
    }

    /// Runs `tick_count` ticks. After a rewind, the future's commands are replayed as they fall due.
    pub fn step(&mut self, tick_count: u32) -> Result<()> {
        self.run.check_tick_limit(tick_count)?;
        for _ in 0..tick_count {
            self.seek = None;
            self.detach_undone_commands();
            execute_due_commands(&mut self.run, &mut self.branch)?;
            if self.checkpoints.capture_snapshot_if_due(&self.run, &self.branch) {
                self.evict_checkpoints(self.run.position());
            }
            self.run.step(1)?;
            execute_due_commands(&mut self.run, &mut self.branch)?;
            if self.run.tick() >= self.branch.end_tick {
                self.branch.extend_to(self.run.tick());
            }
        }
        Ok(())
    }

    /// As [`Run::command`], and undoable. After a rewind, it starts another future.
    pub fn command(&mut self, command: S::Command) -> Result<()> {
        self.check_future_limit()?;
        let previous = self.run.clone();
        self.run.command(command)?;
        let position = previous.position();
        self.fork_at(position);
        self.sync_branch_and_cancel_seek();
        self.loaded_command_count = self.loaded_command_count.min(position.command_count);
        self.checkpoints.store_undo_copy(previous, &self.branch);
        self.evict_checkpoints(position);
        Ok(())
    }

    /// Replaces the last command, which must be from this tick. A stroke uses it as it grows.
    pub fn amend(&mut self, command: S::Command) -> Result<()> {
        let position = self.run.position();
        let is_amendable = self.peek_undo().is_some()
            && self.branch.commands[position.command_count - 1].tick == position.tick;
        is_amendable.ok_or_else(|| {
            Error::NotApplicable("there is no command at this tick to replace".into())
        })?;
        self.check_future_limit()?;
        self.begin_seek(SeekTarget::Undo)?;
        let mut run = self.replay_and_take_seek_run()?;
        run.command(command)?;
        self.fork_at(position);
        self.replace_run(run);
        self.sync_branch_and_cancel_seek();
        Ok(())
    }

    /// The command that [`Self::undo`] would revert.
    pub fn peek_undo(&self) -> Option<&S::Command> {
        let log = &self.run.origin().log;
        log.last().filter(|_| log.len() > self.loaded_command_count).map(|timed| &timed.command)
    }

    /// The command that [`Self::redo`] would execute.
    pub fn peek_redo(&self) -> Option<&S::Command> {
        let next = self.branch.commands.get(self.run.position().command_count);
        next.filter(|_| self.undone_count > 0).map(|timed| &timed.command)
    }

    /// Goes back to just before the last command. Returns whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        self.seek_to(SeekTarget::Undo)
    }

    /// Goes forward to just after the command that was undone last. Returns whether there was one.
    pub fn redo(&mut self) -> Result<bool> {
        self.seek_to(SeekTarget::Redo)
    }

    /// Makes the run's last command the last of the current branch.
    fn sync_branch_and_cancel_seek(&mut self) {
        let log = &self.run.origin().log;
        let last = log.last().expect("a command has just been executed");
        self.branch.replace_commands_from(log.len() - 1, last.clone());
        self.seek = None;
    }

    /// Makes `run` the present, and keeps the observer's target.
    fn replace_run(&mut self, mut run: Run<S>) {
        *run.observer_mut() = S::reset_observer(self.run.observer());
        self.run = run;
    }

    /// Brings the checkpoints within their budget, favouring those near `focus`.
    fn evict_checkpoints(&mut self, focus: TimelinePosition) {
        let branches: Vec<_> = [&self.branch].into_iter().chain(&self.other_branches).collect();
        self.checkpoints.evict_to_budget(&branches, focus, self.run.origin().is_replayable());
    }
}

impl Timeline<Planet> {
    /// Records the decisions of the orgot with `id` from now on; 0 for none.
    pub(crate) fn watch_orgot(&mut self, id: u64) {
        self.run.watch_orgot(id);
    }

    /// Runs until `stop` holds, for at most `max_ticks`. Returns a message if it came to hold.
    pub fn step_until(&mut self, stop: &StopCondition, max_ticks: u32) -> Result<Option<String>> {
        stop.step_until_met(self, max_ticks, Self::run, Self::step)
    }

    /// Adds `epoch_count` epochs to the last command, which must be deep time at this tick.
    pub fn prolong_deep_time(&mut self, epoch_count: u32) -> Result<()> {
        let position = self.run.position();
        self.peek_undo()
            .ok_or_else(|| Error::NotApplicable("there is no deep time to prolong".into()))?;
        self.check_future_limit()?;
        self.run.prolong_deep_time(epoch_count)?;
        self.fork_at(position);
        self.sync_branch_and_cancel_seek();
        Ok(())
    }
}
