//! Forks, lists and drops a timeline's branches, which users know as futures.

use serde::Serialize;
use tsify::Tsify;

use super::Timeline;
use super::branch::{Branch, TimelinePosition};
use crate::base::error::{Error, Result, require};
use crate::base::limits::MAX_FUTURES;
use crate::session::run::Run;
use crate::session::simulation::{Simulation, SimulationCommand};

/// What undo leaves behind is kept as a future if it ran at least this many ticks.
const MIN_UNDONE_FUTURE_TICKS: u32 = 100;

/// The ticks and futures that a timeline can go to.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct TimelineExtent {
    /// The first tick that it can rewind to.
    pub earliest: u32,
    /// The last tick that the current future has reached.
    pub end: u32,
    /// The number of the current future.
    pub future: u32,
    /// The other futures. The population chart draws the last as dashed lines.
    pub others: Vec<FutureSummary>,
}

/// A future other than the current one.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct FutureSummary {
    /// Its number.
    pub future: u32,
    /// The tick at which it diverges from the current future.
    pub from: u32,
    /// The last tick that it has reached.
    pub end: u32,
    /// Its first command after the divergence, in a few words.
    #[tsify(type = "string | null")]
    pub change: Option<String>,
}

impl<S: Simulation> Timeline<S> {
    /// The ticks and futures that the timeline can go to.
    pub fn describe_extent(&self) -> TimelineExtent {
        let summarise_branch = |other: &Branch<S::Command>| {
            let (from, command) = other.find_divergence(&self.branch);
            let change = command.map(SimulationCommand::short_description);
            FutureSummary { future: other.number, from, end: other.end_tick, change }
        };
        let earliest = if self.run.origin().is_replayable() {
            0
        } else {
            self.checkpoints
                .find_earliest_position(&self.branch)
                .unwrap_or(self.run.position())
                .tick
        };
        TimelineExtent {
            earliest,
            end: self.branch.end_tick,
            future: self.branch.number,
            others: self.other_branches.iter().map(summarise_branch).collect(),
        }
    }

    pub(crate) fn current_branch(&self) -> &Branch<S::Command> {
        &self.branch
    }

    /// The branch that charts compare with the current one.
    pub(crate) fn compared_branch(&self) -> Option<&Branch<S::Command>> {
        self.other_branches.last()
    }

    /// Makes future `number` the one that charts compare with the current future.
    pub fn compare_future(&mut self, number: u32) -> Result<()> {
        let branch = self.cancel_seek_and_remove_branch(number)?;
        self.other_branches.push(branch);
        Ok(())
    }

    /// Deletes future `number`, which must not be the current one.
    pub fn drop_future(&mut self, number: u32) -> Result<()> {
        self.cancel_seek_and_remove_branch(number)?;
        self.evict_checkpoints(self.run.position());
        Ok(())
    }

    fn cancel_seek_and_remove_branch(&mut self, number: u32) -> Result<Branch<S::Command>> {
        self.seek = None;
        self.find_branch_index(number).map(|index| self.other_branches.remove(index))
    }

    /// The index in `other_branches` of future `number`.
    pub(super) fn find_branch_index(&self, number: u32) -> Result<usize> {
        let index = self.other_branches.iter().position(|branch| branch.number == number);
        index
            .ok_or_else(|| Error::NotApplicable(format!("no other future has the number {number}")))
    }

    pub(super) fn next_branch_number(&self) -> u32 {
        let numbers = self.other_branches.iter().map(|branch| branch.number);
        1 + numbers.fold(self.branch.number, u32::max)
    }

    /// Lists `branch` as another future, under a new number.
    pub(super) fn add_as_other_future(&mut self, mut branch: Branch<S::Command>) {
        branch.number = self.next_branch_number();
        self.other_branches.push(branch);
    }

    /// If the run is at the end of its branch, copies its populations there. Call it before the run
    /// is replaced, since its census goes with it.
    pub(super) fn store_populations_if_at_end(&mut self) {
        if self.run.position() == self.branch.end_position() {
            self.branch.populations = self.run.state().collect_population_series(self.run.census());
        }
    }

    /// Whether a fork at `position` would keep the rest of the current branch as another future.
    fn would_fork_keep_branch(&self, position: TimelinePosition) -> bool {
        let ticks_ahead = self.branch.end_tick - position.tick;
        if self.branch.is_pinned { ticks_ahead > 0 } else { ticks_ahead >= MIN_UNDONE_FUTURE_TICKS }
    }

    /// Fails if a command now would create one future too many.
    pub(super) fn check_future_limit(&self) -> Result<()> {
        require!(
            self.other_branches.len() < MAX_FUTURES
                || !self.branch.is_pinned
                || !self.would_fork_keep_branch(self.run.position()),
            LimitExceeded: "the limit of {MAX_FUTURES} other futures is reached: drop one before changing the past"
        );
        Ok(())
    }

    /// Ends the current branch at `position`. What lay ahead may become another future.
    pub(super) fn fork_at(&mut self, position: TimelinePosition) {
        self.undone_count = 0;
        if position == self.branch.end_position() {
            return self.branch.populations.clear();
        }
        if !self.would_fork_keep_branch(position) {
            return self.branch.truncate(position);
        }
        let new_branch = self.branch.clone_prefix(position, self.next_branch_number());
        let mut old_branch = std::mem::replace(&mut self.branch, new_branch);
        old_branch.resume_position = old_branch.end_position();
        self.other_branches.retain(|other| other.is_pinned || old_branch.is_pinned);
        self.other_branches.push(old_branch);
    }

    /// Takes the undone commands off the current branch, so that they are not replayed.
    pub(super) fn detach_undone_commands(&mut self) {
        if self.undone_count > 0 {
            self.fork_at(self.run.position());
        }
    }

    /// Every branch as a file stores it, with the current one last.
    pub(super) fn export_branches(&self) -> Vec<Branch<S::Command>> {
        let position = self.run.position();
        let (mut branches, mut current) = (self.other_branches.clone(), self.branch.clone());
        if self.undone_count > 0 {
            current.resume_position = current.end_position();
            let prefix = self.branch.clone_prefix(position, self.next_branch_number());
            let with_undone = std::mem::replace(&mut current, prefix);
            branches.extend(self.would_fork_keep_branch(position).then_some(with_undone));
        }
        current.resume_position = position;
        branches.push(current);
        branches
    }

    /// Rebuilds a timeline from `run` and a result of [`Self::export_branches`].
    pub(super) fn from_branches(
        run: Run<S>,
        mut branches: Vec<Branch<S::Command>>,
    ) -> Result<Self> {
        let branch = validate_and_pop_current_branch(&mut branches)?;
        let timeline = Self::new(run);
        let position = timeline.run.position();
        let get_hash = |branch: &Branch<_>| branch.get_prefix_hash(position.command_count);
        require!(
            branch.resume_position == position && get_hash(&branch) == get_hash(&timeline.branch),
            "the future does not follow from the past"
        );
        Ok(Self { branch, other_branches: branches, ..timeline })
    }
}

/// Validates `branches` as read from a file, restores their hashes, and removes the current one.
pub(super) fn validate_and_pop_current_branch<C: SimulationCommand>(
    branches: &mut Vec<Branch<C>>,
) -> Result<Branch<C>> {
    require!(branches.iter().all(Branch::is_valid), "a future's commands are out of order");
    branches.iter_mut().for_each(|branch| branch.recompute_prefixes_from(0));
    branches.pop().ok_or_else(|| Error::invalid_input("there is no present future"))
}
