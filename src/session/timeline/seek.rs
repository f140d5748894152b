//! Moves a timeline to another position in small steps, which allows progress and cancellation.

use super::Timeline;
use super::branch::{Branch, TimelinePosition};
use crate::base::command::TimedCommand;
use crate::base::error::{Result, require};
use crate::base::format::format_thousands;
use crate::session::run::Run;
use crate::session::simulation::Simulation;

/// Where a seek goes.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "snake_case")]
pub enum SeekTarget {
    /// A tick of the current future, after all of that tick's commands.
    Tick(u32),
    /// Another future by its number, at the position where it was left.
    Future(u32),
    /// Just before the last command.
    Undo,
    /// Just after the command that was undone last.
    Redo,
}

/// A replay in progress on a copy. The timeline's own run is unchanged until it finishes.
pub(super) struct Seek<S: Simulation> {
    run: Run<S>,
    target: SeekTarget,
    start: TimelinePosition,
    goal: TimelinePosition,
    /// The slices of the command in progress that are still to be executed.
    remaining_slices: u32,
    /// The slices of that command after its first.
    slice_count: u32,
    /// The index in `other_branches` of the branch that it follows, or `None` for the current one.
    branch_index: Option<usize>,
}

impl<S: Simulation> Seek<S> {
    pub(super) fn new(
        run: Run<S>,
        target: SeekTarget,
        goal: TimelinePosition,
        branch_index: Option<usize>,
    ) -> Self {
        let start = run.position();
        Self { run, target, start, goal, remaining_slices: 0, slice_count: 0, branch_index }
    }

    fn is_complete(&self) -> bool {
        self.remaining_slices == 0 && self.run.position() >= self.goal
    }

    /// From 0 to 1, by the estimated cost of the ticks and commands.
    fn get_progress(&self, branch: &Branch<S::Command>) -> f64 {
        let get_cost = |position| branch.get_replay_cost(position) as f64;
        let position = self.run.position();
        let before_last_command = TimelinePosition {
            command_count: position.command_count.saturating_sub(1),
            ..position
        };
        let command_cost = get_cost(position) - get_cost(before_last_command);
        let unfinished_cost =
            command_cost * f64::from(self.remaining_slices) / f64::from(self.slice_count + 1);
        let total_cost = (get_cost(self.goal) - get_cost(self.start)).max(1.0);
        (get_cost(position) - unfinished_cost - get_cost(self.start)) / total_cost
    }
}

impl<S: Simulation> Timeline<S> {
    /// Goes to `target` in one call. Returns false if there is nothing to undo or redo.
    pub fn seek_to(&mut self, target: SeekTarget) -> Result<bool> {
        let has_begun = self.begin_seek(target)?;
        while self.advance_seek()?.is_some() {}
        Ok(has_begun)
    }

    /// Starts a seek, in place of any in progress. Call [`Self::advance_seek`] until it finishes.
    /// Returns false if there is nothing to undo or redo.
    pub fn begin_seek(&mut self, target: SeekTarget) -> Result<bool> {
        self.seek = None;
        let (position, mut branch_index) = (self.run.position(), None);
        let goal = match target {
            SeekTarget::Undo if self.peek_undo().is_none() => return Ok(false),
            SeekTarget::Redo if self.peek_redo().is_none() => return Ok(false),
            SeekTarget::Undo => {
                let command_count = position.command_count - 1;
                TimelinePosition { tick: self.branch.commands[command_count].tick, command_count }
            }
            SeekTarget::Redo => {
                let tick = self.branch.commands[position.command_count].tick;
                TimelinePosition { tick, command_count: position.command_count + 1 }
            }
            SeekTarget::Tick(tick) => {
                require!(
                    tick <= self.branch.end_tick,
                    NotApplicable: "{} has not been reached: the run ends at {}",
                    format_thousands(tick),
                    format_thousands(self.branch.end_tick)
                );
                // When seeking backwards, undone commands stay undone.
                if tick <= position.tick {
                    self.detach_undone_commands();
                }
                self.branch.get_position_at(tick)
            }
            SeekTarget::Future(number) => {
                let index = *branch_index.insert(self.find_branch_index(number)?);
                self.other_branches[index].resume_position
            }
        };
        let branch = branch_index.map_or(&self.branch, |index| &self.other_branches[index]);
        let checkpoint = self.checkpoints.find_latest_up_to(branch, goal);
        let prefix_hash = self.branch.get_prefix_hash(position.command_count);
        let can_start_from_present = position <= goal
            && prefix_hash.is_some_and(|hash| branch.contains_state(position, hash))
            && checkpoint.is_none_or(|checkpoint| checkpoint.position() <= position);
        let run = match checkpoint {
            _ if can_start_from_present => self.run.clone(),
            Some(checkpoint) => checkpoint.restore(self.run.origin())?,
            None => recreate_at_founding(&self.run)?,
        };
        self.seek = Some(Seek::new(run, target, goal, branch_index));
        Ok(true)
    }

    /// Starts a seek to `tick` on the branch that has exactly `commands`, as a link describes it.
    /// The branch is added if the timeline lacks it.
    pub(crate) fn add_branch_and_begin_seek(
        &mut self,
        commands: Vec<TimedCommand<S::Command>>,
        tick: u32,
    ) -> Result<()> {
        let mut linked = Branch::new(self.next_branch_number(), commands, tick);
        self.store_populations_if_at_end();
        if linked.starts_with(&self.branch) {
            linked.number = self.branch.number;
            self.branch = linked;
            return self.begin_seek(SeekTarget::Tick(tick)).map(drop);
        }
        let includes_link = |branch: &&mut Branch<_>| {
            branch.starts_with(&linked) && branch.get_position_at(tick) == linked.end_position()
        };
        let mut branches = std::iter::once(&mut self.branch).chain(&mut self.other_branches);
        let number = match branches.find(includes_link) {
            Some(branch) => {
                branch.resume_position = linked.end_position();
                branch.number
            }
            None => self.other_branches.push_mut(linked).number,
        };
        let is_current = number == self.branch.number;
        let target = if is_current { SeekTarget::Tick(tick) } else { SeekTarget::Future(number) };
        self.begin_seek(target).map(drop)
    }

    /// Replays one tick, one command or one slice of a long command. Returns the fraction that is
    /// done, or `None` once the seek has finished and its state has become the present.
    pub fn advance_seek(&mut self) -> Result<Option<f64>> {
        let Some(mut seek) = self.seek.take() else { return Ok(None) };
        if seek.is_complete() {
            self.finish_seek(seek);
            return Ok(None);
        }
        let progress = self.replay_next_step(&mut seek)?;
        self.seek = Some(seek);
        Ok(Some(progress))
    }

    /// Abandons the seek in progress. The present stays as it was.
    pub fn cancel_seek(&mut self) {
        self.seek = None;
    }

    /// Completes the seek in progress and returns its run, without making that the present.
    pub(super) fn replay_and_take_seek_run(&mut self) -> Result<Run<S>> {
        let mut seek = self.seek.take().expect("a seek has begun");
        while !seek.is_complete() {
            self.replay_next_step(&mut seek)?;
        }
        Ok(seek.run)
    }

    /// Returns the progress of `seek` after the step.
    fn replay_next_step(&mut self, seek: &mut Seek<S>) -> Result<f64> {
        let Seek { run, goal, branch_index, remaining_slices, slice_count, .. } = seek;
        let branch = branch_index.map_or(&mut self.branch, |index| &mut self.other_branches[index]);
        let command_count = branch.commands.len();
        let mut has_new_checkpoint = false;
        if *remaining_slices > 0 {
            run.extend_last_command(1)?;
            *remaining_slices -= 1;
        } else if let Some(slices) = begin_or_drop_due_command(run, branch) {
            (*remaining_slices, *slice_count) = (slices, slices);
            goal.command_count -= command_count - branch.commands.len();
            has_new_checkpoint =
                slices == 0 && self.checkpoints.store_replay_copy_if_due(run, branch, *goal);
        } else {
            has_new_checkpoint = self.checkpoints.capture_snapshot_if_due(run, branch);
            run.step(1)?;
        }
        let progress = seek.get_progress(branch);
        if has_new_checkpoint {
            self.evict_checkpoints(seek.goal);
        }
        Ok(progress)
    }

    /// Makes the run and the branch of a completed seek the present ones.
    fn finish_seek(&mut self, Seek { run, target, branch_index, .. }: Seek<S>) {
        self.store_populations_if_at_end();
        self.undone_count = match target {
            SeekTarget::Undo => self.undone_count + 1,
            SeekTarget::Redo => self.undone_count - 1,
            SeekTarget::Tick(_) | SeekTarget::Future(_) => 0,
        };
        if let Some(index) = branch_index {
            let new_branch = self.other_branches.remove(index);
            let mut old_branch = std::mem::replace(&mut self.branch, new_branch);
            let is_redundant = self.branch.starts_with(&old_branch);
            (old_branch.resume_position, old_branch.is_pinned) = (self.run.position(), true);
            self.other_branches.extend((!is_redundant).then_some(old_branch));
        }
        self.branch.is_pinned |= branch_index.is_some()
            || matches!(target, SeekTarget::Tick(tick) if tick < self.branch.end_tick);
        self.replace_run(run);
    }
}

/// A new run of the same scenario as `run`, at tick 0.
pub(super) fn recreate_at_founding<S: Simulation>(run: &Run<S>) -> Result<Run<S>> {
    require!(
        run.origin().is_replayable(),
        NotApplicable: "that was run under another release's rules, so it cannot be replayed"
    );
    Run::create(S::Scenario::clone(&run.origin().scenario))
}

/// If the next command of `branch` is due, begins it and returns its remaining slices. A command
/// that fails, as it may under another release's rules, is removed from the branch.
fn begin_or_drop_due_command<S: Simulation>(
    run: &mut Run<S>,
    branch: &mut Branch<S::Command>,
) -> Option<u32> {
    let TimelinePosition { tick, command_count: index } = run.position();
    let next = branch.commands.get(index).filter(|next| next.tick <= tick)?;
    Some(run.begin_command(next.command.clone()).unwrap_or_else(|error| {
        run.record_skipped_command(&error);
        branch.commands.remove(index);
        branch.recompute_prefixes_from(index);
        let resume_count = &mut branch.resume_position.command_count;
        *resume_count -= usize::from(*resume_count > index);
        0
    }))
}

/// Executes, in full, each command of `branch` that is due at the tick of `run`.
pub(super) fn execute_due_commands<S: Simulation>(
    run: &mut Run<S>,
    branch: &mut Branch<S::Command>,
) -> Result<()> {
    while let Some(slice_count) = begin_or_drop_due_command(run, branch) {
        (0..slice_count).try_for_each(|_| run.extend_last_command(1))?;
    }
    Ok(())
}
