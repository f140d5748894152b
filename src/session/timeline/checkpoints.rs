//! Checkpoints: stored states to replay from, within a budget of memory.

use std::sync::Arc;

use super::branch::{Branch, TimelinePosition};
use crate::base::error::Result;
use crate::base::storage::snapshot::CompressedSnapshot;
use crate::session::command_log::CommandLog;
use crate::session::origin::Origin;
use crate::session::run::Run;
use crate::session::save::container::SAVE_FORMAT;
use crate::session::simulation::Simulation;

pub(super) const DEFAULT_BUDGET_BYTES: usize = 128_000_000;
/// The replay work between snapshots, in animal updates. It is the least at which 20,000 ticks of
/// the default world fit the budget. Snapshots are therefore closer when there are more animals.
const TARGET_REPLAY_WORK: u64 = 2_000_000;
/// The work of a tick apart from its animals, in animal updates.
const WORK_PER_TICK: u64 = 2000;
/// What each snapshot in a delta chain adds to the work of restoring, in animal updates.
const WORK_PER_DELTA: u64 = 28_000;
const MIN_INTERVAL_TICKS: u32 = 96;
const MAX_INTERVAL_TICKS: u32 = 224;
/// The interval is at least one tick for each this many bytes of state. The budget holds few
/// snapshots of a large world, so most of those taken closer together would be evicted.
const BYTES_PER_INTERVAL_TICK: usize = 250_000;
/// The longest chain of snapshots stored as deltas. A longer one is smaller, and slower to restore.
const MAX_DELTA_DEPTH: usize = 9;
/// A checkpoint this many ticks from the focus has half the value of one at the focus.
const HALF_VALUE_DISTANCE: f64 = 2000.0;
/// How much more a checkpoint of the current branch is worth than one of another.
const CURRENT_BRANCH_WEIGHT: f64 = 2.0;
/// With periodic capture, a copy this close to the checkpoint before it has no value.
const REDUNDANT_COPY_DISTANCE: f64 = 1.5 * MAX_INTERVAL_TICKS as f64;
/// Eviction visits every checkpoint after each command, so the count of copies is bounded too.
const MAX_COPY_COUNT: usize = 64;
/// A replay makes no copy that is fewer commands from its goal than this.
const MIN_COMMANDS_LEFT: usize = 8;

enum CheckpointState<S: Simulation> {
    /// A clone, which is quick to make and large.
    Copy(Box<Run<S>>),
    /// Compressed columns, with the parts of the origin that change during a run.
    Snapshot {
        snapshot: Arc<CompressedSnapshot>,
        log: CommandLog<S::Command>,
        skipped_commands: Vec<String>,
    },
}

pub(crate) struct Checkpoint<S: Simulation> {
    position: TimelinePosition,
    /// The hash of the commands up to `position`.
    prefix_hash: u64,
    state: CheckpointState<S>,
    /// Excludes the state that snapshots share.
    byte_count: usize,
    /// [`Simulation::update_count`] at `position`.
    update_count: u64,
}

impl<S: Simulation> Checkpoint<S> {
    fn from_copy(run: Run<S>, branch: &Branch<S::Command>) -> Self {
        Self {
            position: run.position(),
            prefix_hash: get_run_prefix_hash(&run, branch),
            byte_count: size_of::<Run<S>>()
                + estimate_run_bytes(&run)
                + run.origin().count_unshared_bytes(),
            update_count: run.state().update_count(),
            state: CheckpointState::Copy(Box::new(run)),
        }
    }

    /// Compresses `run`, as a delta against `base` if there is one.
    fn from_snapshot(
        run: &Run<S>,
        branch: &Branch<S::Command>,
        base: Option<Arc<CompressedSnapshot>>,
    ) -> Self {
        let (snapshot, origin) =
            (CompressedSnapshot::new(|writer| run.write_records(writer), base), run.origin());
        Self {
            position: run.position(),
            prefix_hash: get_run_prefix_hash(run, branch),
            byte_count: snapshot.own_bytes() + origin.count_unshared_bytes(),
            update_count: run.state().update_count(),
            state: CheckpointState::Snapshot {
                snapshot: Arc::new(snapshot),
                log: origin.log.clone(),
                skipped_commands: origin.skipped_commands.clone(),
            },
        }
    }

    pub(super) fn position(&self) -> TimelinePosition {
        self.position
    }

    /// Rebuilds the run. `origin`, from any run of the same timeline, supplies the scenario.
    pub(super) fn restore(&self, origin: &Origin<S>) -> Result<Run<S>> {
        match &self.state {
            CheckpointState::Copy(run) => Ok(Run::clone(run)),
            CheckpointState::Snapshot { snapshot, log, skipped_commands } => {
                let origin = Origin {
                    log: log.clone(),
                    skipped_commands: skipped_commands.clone(),
                    ..origin.clone()
                };
                snapshot.restore(|records| Run::read_records(records, origin, SAVE_FORMAT))
            }
        }
    }

    fn snapshot(&self) -> Option<&Arc<CompressedSnapshot>> {
        match &self.state {
            CheckpointState::Snapshot { snapshot, .. } => Some(snapshot),
            CheckpointState::Copy(_) => None,
        }
    }

    fn is_on_branch(&self, branch: &Branch<S::Command>) -> bool {
        branch.contains_state(self.position, self.prefix_hash)
    }
}

fn get_run_prefix_hash<S: Simulation>(run: &Run<S>, branch: &Branch<S::Command>) -> u64 {
    let hash = branch.get_prefix_hash(run.position().command_count);
    hash.expect("the command log is a prefix of the branch")
}

fn estimate_run_bytes<S: Simulation>(run: &Run<S>) -> usize {
    run.state().estimate_clone_bytes(run.census())
}

/// The checkpoints of all the branches of a timeline.
pub(super) struct Checkpoints<S: Simulation> {
    /// Sorted by position.
    entries: Vec<Checkpoint<S>>,
    /// The copy from before the last command. It is outside the budget.
    undo_copy: Option<Checkpoint<S>>,
    budget_bytes: usize,
    last_capture_tick: Option<u32>,
    /// The fewest ticks from `last_capture_tick` to the next capture.
    min_interval_ticks: u32,
    /// Whether snapshots are captured as ticks pass. Copies before commands always are.
    is_periodic: bool,
}

impl<S: Simulation> Checkpoints<S> {
    pub(super) fn new(budget_bytes: usize) -> Self {
        Self {
            entries: Vec::new(),
            undo_copy: None,
            budget_bytes,
            last_capture_tick: None,
            min_interval_ticks: MIN_INTERVAL_TICKS,
            is_periodic: false,
        }
    }

    pub(super) fn enable_periodic_capture(&mut self) {
        self.is_periodic = true;
    }

    fn iter_on_branch<'a>(
        &'a self,
        branch: &Branch<S::Command>,
    ) -> impl DoubleEndedIterator<Item = &'a Checkpoint<S>> {
        self.entries.iter().chain(&self.undo_copy).filter(|entry| entry.is_on_branch(branch))
    }

    /// The last checkpoint on `branch` that is at `position` or before it.
    pub(super) fn find_latest_up_to<'a>(
        &'a self,
        branch: &Branch<S::Command>,
        position: TimelinePosition,
    ) -> Option<&'a Checkpoint<S>> {
        let earlier = self.iter_on_branch(branch).filter(|entry| entry.position <= position);
        earlier.max_by_key(|entry| entry.position)
    }

    pub(super) fn find_earliest_position(
        &self,
        branch: &Branch<S::Command>,
    ) -> Option<TimelinePosition> {
        self.iter_on_branch(branch).map(|entry| entry.position).min()
    }

    fn insert(&mut self, checkpoint: Checkpoint<S>) {
        let index = self.entries.partition_point(|entry| entry.position <= checkpoint.position);
        self.entries.insert(index, checkpoint);
    }

    /// Stores `run`, the state before a command. The previous such copy becomes evictable.
    pub(super) fn store_undo_copy(&mut self, run: Run<S>, branch: &Branch<S::Command>) {
        if let Some(previous) = self.undo_copy.replace(Checkpoint::from_copy(run, branch)) {
            self.insert(previous);
        }
    }

    /// During a replay towards `goal`, copies `run` each time that the commands left have halved,
    /// so that undoing n commands in turn replays about n log n. Returns whether it made a copy.
    pub(super) fn store_replay_copy_if_due(
        &mut self,
        run: &Run<S>,
        branch: &Branch<S::Command>,
        goal: TimelinePosition,
    ) -> bool {
        let commands_left = goal.command_count.saturating_sub(run.position().command_count);
        let is_due = commands_left >= MIN_COMMANDS_LEFT
            && commands_left.is_power_of_two()
            && estimate_run_bytes(run) <= self.budget_bytes / MAX_COPY_COUNT;
        if is_due {
            self.insert(Checkpoint::from_copy(run.clone(), branch));
        }
        is_due
    }

    /// Captures a periodic snapshot of `run` if one is due. Returns whether it captured one.
    pub(super) fn capture_snapshot_if_due(
        &mut self,
        run: &Run<S>,
        branch: &Branch<S::Command>,
    ) -> bool {
        let tick = run.tick();
        let is_too_soon = self
            .last_capture_tick
            .is_some_and(|last| tick.abs_diff(last) < self.min_interval_ticks);
        if !self.is_periodic || is_too_soon {
            return false;
        }
        let previous = self
            .iter_on_branch(branch)
            .rfind(|entry| entry.position.tick <= tick && entry.snapshot().is_some());
        let is_due = previous.is_none_or(|previous| {
            let interval = tick - previous.position.tick;
            let delta_depth =
                previous.snapshot().map_or(0, |snapshot| snapshot.delta_depth() as u64);
            let work = run.state().update_count() - previous.update_count
                + u64::from(interval) * WORK_PER_TICK
                + delta_depth * WORK_PER_DELTA;
            interval >= MAX_INTERVAL_TICKS
                || interval >= MIN_INTERVAL_TICKS && work >= TARGET_REPLAY_WORK
        });
        if !is_due {
            return false;
        }
        let delta_base = previous
            .filter(|previous| tick - previous.position.tick <= MAX_INTERVAL_TICKS)
            .and_then(Checkpoint::snapshot)
            .filter(|snapshot| snapshot.delta_depth() < MAX_DELTA_DEPTH)
            .cloned();
        let run_bytes = estimate_run_bytes(run);
        self.last_capture_tick = Some(tick);
        self.min_interval_ticks =
            MIN_INTERVAL_TICKS.max((run_bytes / BYTES_PER_INTERVAL_TICK) as u32);
        // A snapshot is about a quarter of `run_bytes`, and fewer than four would be of little use.
        if run_bytes > self.budget_bytes {
            return false;
        }
        self.insert(Checkpoint::from_snapshot(run, branch, delta_base));
        true
    }

    pub(super) fn ticks(&self) -> Vec<u32> {
        self.entries.iter().map(|entry| entry.position.tick).collect()
    }

    /// The memory that counts against the budget.
    pub(super) fn total_bytes(&self) -> usize {
        let mut shared_states: Vec<_> = self
            .entries
            .iter()
            .filter_map(|entry| entry.snapshot()?.shared_state.as_ref())
            .collect();
        shared_states.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let own_bytes: usize = self.entries.iter().map(|entry| entry.byte_count).sum();
        own_bytes + shared_states.iter().map(|state| state.estimate_bytes()).sum::<usize>()
    }

    /// Drops the checkpoints that are on no branch, and then the least valuable until the rest fit.
    /// `branches` starts with the current one, whose checkpoints near `focus` are worth most.
    pub(super) fn evict_to_budget(
        &mut self,
        branches: &[&Branch<S::Command>],
        focus: TimelinePosition,
        can_replay_from_founding: bool,
    ) {
        self.entries.retain(|entry| branches.iter().any(|branch| entry.is_on_branch(branch)));
        loop {
            let is_over_budget = self.total_bytes() > self.budget_bytes;
            let copy_count = self.entries.iter().filter(|entry| entry.snapshot().is_none()).count();
            if !is_over_budget && copy_count <= MAX_COPY_COUNT {
                return;
            }
            let values = self.compute_values_per_byte(branches, focus);
            // A snapshot may be another's delta base, and the first entry the only way back.
            let is_evictable = |&index: &usize| {
                self.entries[index]
                    .snapshot()
                    .is_none_or(|snapshot| is_over_budget && Arc::strong_count(snapshot) == 1)
                    && (can_replay_from_founding || index > 0)
            };
            let candidates = (0..self.entries.len()).filter(is_evictable);
            let Some(index) = candidates.min_by(|&a, &b| values[a].total_cmp(&values[b])) else {
                return;
            };
            self.entries.remove(index);
        }
    }

    /// For each entry, the replay that it saves per byte, discounted by its distance from the focus.
    fn compute_values_per_byte(
        &self,
        branches: &[&Branch<S::Command>],
        focus: TimelinePosition,
    ) -> Vec<f64> {
        let mut values = vec![0.0f64; self.entries.len()];
        for (branch_index, branch) in branches.iter().enumerate() {
            let (focus, weight) = match branch_index {
                0 => (focus, CURRENT_BRANCH_WEIGHT),
                _ => (branch.resume_position, 1.0),
            };
            let get_cost = |position| branch.get_replay_cost(position) as f64;
            let on_branch: Vec<_> = self
                .entries
                .iter()
                .enumerate()
                .filter(|(_, entry)| entry.is_on_branch(branch))
                .collect();
            let mut previous_cost = 0.0;
            for (rank, &(index, entry)) in on_branch.iter().enumerate() {
                let cost = get_cost(entry.position);
                let next = on_branch
                    .get(rank + 1)
                    .map_or(branch.end_position(), |(_, next)| next.position);
                let is_redundant = self.is_periodic
                    && entry.snapshot().is_none()
                    && cost - previous_cost < REDUNDANT_COPY_DISTANCE;
                if !is_redundant {
                    let distance = (cost - get_cost(focus)).abs();
                    let saving = weight * (get_cost(next) - previous_cost)
                        / (distance + HALF_VALUE_DISTANCE);
                    values[index] = values[index].max(saving / entry.byte_count as f64);
                }
                previous_cost = cost;
            }
        }
        values
    }
}
