//! A branch: the commands of one future, and how far it has been run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::command::TimedCommand;
use crate::base::limits::MAX_TICK;
use crate::session::simulation::{PopulationSeries, SimulationCommand};

/// A point on a branch. Several commands can share a tick, so the tick alone is not enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct TimelinePosition {
    pub(super) tick: u32,
    /// How many of the branch's commands have been executed.
    #[serde(rename = "given")]
    pub(super) command_count: usize,
}

/// Totals over the first commands of a branch.
#[derive(Clone, Copy, Default)]
struct PrefixTotals {
    /// A checkpoint is valid for any branch with the same hash at its command count.
    hash: u64,
    replay_cost: u64,
}

/// One future. Saves and journals store it as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Branch<C> {
    /// The future's number for users: from 1, in order of creation.
    pub(crate) number: u32,
    /// Sorted by tick. The entries are shared with the command log and the other branches.
    pub(super) commands: Vec<Arc<TimedCommand<C>>>,
    /// `prefixes[i]` covers commands `0..=i`.
    #[serde(skip)]
    prefixes: Vec<PrefixTotals>,
    /// The last tick reached.
    #[serde(rename = "end")]
    pub(crate) end_tick: u32,
    /// Where a switch to this branch goes.
    #[serde(rename = "left_at")]
    pub(super) resume_position: TimelinePosition,
    /// The populations up to `end_tick`. Empty while that is the present, since the census has them.
    #[serde(rename = "traces")]
    pub(crate) populations: Vec<PopulationSeries>,
    /// Whether the user has rewound or switched to it. A branch left only by undo may be dropped.
    #[serde(rename = "is_kept")]
    pub(super) is_pinned: bool,
}

impl<C: SimulationCommand> Branch<C> {
    pub(super) fn new(number: u32, commands: Vec<TimedCommand<C>>, end_tick: u32) -> Self {
        let mut branch = Self {
            number,
            resume_position: TimelinePosition { tick: end_tick, command_count: commands.len() },
            commands: commands.into_iter().map(Arc::new).collect(),
            prefixes: Vec::new(),
            end_tick,
            populations: Vec::new(),
            is_pinned: false,
        };
        branch.recompute_prefixes_from(0);
        branch
    }

    /// Must follow any change to the commands at `first_index` or later.
    pub(super) fn recompute_prefixes_from(&mut self, first_index: usize) {
        self.prefixes.truncate(first_index);
        for timed in &self.commands[first_index..] {
            let json = serde_json::to_vec(timed).expect("a command is plain data");
            let previous = self.prefixes.last().copied().unwrap_or_default();
            self.prefixes.push(PrefixTotals {
                hash: xxh3_64_with_seed(&json, previous.hash),
                replay_cost: previous.replay_cost + u64::from(timed.command.estimate_replay_cost()),
            });
        }
    }

    /// Replaces the commands at `index` and later with `command`.
    pub(super) fn replace_commands_from(&mut self, index: usize, command: Arc<TimedCommand<C>>) {
        self.commands.truncate(index);
        self.commands.push(command);
        self.recompute_prefixes_from(index);
    }

    /// Moves the end forward to `tick`, which outdates the stored populations.
    pub(super) fn extend_to(&mut self, tick: u32) {
        (self.end_tick, self.populations) = (tick, Vec::new());
    }

    /// A copy of this branch that ends at `position`, with another `number`.
    pub(super) fn clone_prefix(&self, position: TimelinePosition, number: u32) -> Self {
        Self {
            commands: self.commands[..position.command_count].into(),
            prefixes: self.prefixes[..position.command_count].into(),
            ..Self::new(number, Vec::new(), position.tick)
        }
    }

    /// Drops everything after `position`.
    pub(super) fn truncate(&mut self, position: TimelinePosition) {
        self.commands.truncate(position.command_count);
        self.prefixes.truncate(position.command_count);
        (self.end_tick, self.resume_position) = (position.tick, position);
        (self.populations, self.is_pinned) = (Vec::new(), false);
    }

    fn get_prefix_totals(&self, command_count: usize) -> Option<PrefixTotals> {
        let last_index = command_count.checked_sub(1);
        last_index.map_or(Some(PrefixTotals::default()), |index| self.prefixes.get(index).copied())
    }

    /// The hash of the first `command_count` commands, or `None` if the branch has fewer.
    pub(super) fn get_prefix_hash(&self, command_count: usize) -> Option<u64> {
        self.get_prefix_totals(command_count).map(|prefix| prefix.hash)
    }

    /// The cost, in ticks, of replaying from the founding to `position`.
    pub(super) fn get_replay_cost(&self, position: TimelinePosition) -> u64 {
        let prefix = self.get_prefix_totals(position.command_count.min(self.commands.len()));
        u64::from(position.tick) + prefix.map_or(0, |prefix| prefix.replay_cost)
    }

    /// The position at `tick`, after all of that tick's commands.
    pub(super) fn get_position_at(&self, tick: u32) -> TimelinePosition {
        let command_count = self.commands.partition_point(|timed| timed.tick <= tick);
        TimelinePosition { tick, command_count }
    }

    pub(super) fn end_position(&self) -> TimelinePosition {
        self.get_position_at(self.end_tick)
    }

    /// Whether the branch passes through the state at `position` whose commands have `prefix_hash`.
    pub(super) fn contains_state(&self, position: TimelinePosition, prefix_hash: u64) -> bool {
        let next_command = self.commands.get(position.command_count);
        self.get_prefix_hash(position.command_count) == Some(prefix_hash)
            && next_command.is_none_or(|next| next.tick >= position.tick)
            && position.tick <= self.end_tick
    }

    /// Whether all of `other` is a prefix of this branch.
    pub(super) fn starts_with(&self, other: &Self) -> bool {
        let end = other.end_position();
        other.get_prefix_hash(end.command_count).is_some_and(|hash| self.contains_state(end, hash))
    }

    /// The first tick at which this branch and `other` differ, or else at which one ends; and this
    /// branch's first command after those that they share.
    pub(crate) fn find_divergence(&self, other: &Self) -> (u32, Option<&C>) {
        let shared_count = self.prefixes.partition_point(|prefix| {
            let index = self.prefixes.element_offset(prefix).expect("prefix is in prefixes");
            other.get_prefix_hash(index + 1) == Some(prefix.hash)
        });
        let get_next_tick = |branch: &Self| {
            branch.commands.get(shared_count).map_or(branch.end_tick, |timed| timed.tick)
        };
        let next_command = self.commands.get(shared_count).map(|timed| &timed.command);
        (get_next_tick(self).min(get_next_tick(other)), next_command)
    }

    /// Whether a branch that was read from a file has its ticks in order and within the limits.
    pub(super) fn is_valid(&self) -> bool {
        let ticks = self.commands.iter().map(|timed| timed.tick);
        let TimelinePosition { tick, command_count } = self.resume_position;
        let (before, after) = (ticks.clone().take(command_count), ticks.skip(command_count));
        command_count <= self.commands.len()
            && self.number < u32::MAX / 2
            && before.chain([tick]).chain(after).chain([self.end_tick, MAX_TICK]).is_sorted()
            && self
                .populations
                .iter()
                .all(|series| series.samples.is_sorted_by_key(|sample| sample.tick))
    }
}
