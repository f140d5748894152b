//! The commands that a simulation has executed since its founding.

use std::sync::Arc;

use rpds::ListSync;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::command::TimedCommand;

/// A persistent list: a clone shares every entry, so an undo copy costs the same however many
/// commands precede it. It serialises as an array, oldest first.
pub(crate) struct CommandLog<C> {
    newest_first: ListSync<Arc<TimedCommand<C>>>,
}

impl<C> CommandLog<C> {
    pub(super) fn len(&self) -> usize {
        self.newest_first.len()
    }

    pub(super) fn last(&self) -> Option<&Arc<TimedCommand<C>>> {
        self.newest_first.first()
    }

    pub(super) fn push(&mut self, command: TimedCommand<C>) {
        self.newest_first.push_front_mut(Arc::new(command));
    }

    pub(super) fn remove_last(&mut self) {
        self.newest_first.drop_first_mut();
    }

    /// The last `count` commands, or all if there are fewer, oldest first.
    pub(crate) fn get_latest(&self, count: usize) -> Vec<&TimedCommand<C>> {
        let mut commands: Vec<_> = self.newest_first.iter().take(count).map(Arc::as_ref).collect();
        commands.reverse();
        commands
    }
}

impl<C: Clone> CommandLog<C> {
    /// Oldest first.
    pub(super) fn to_vec(&self) -> Vec<TimedCommand<C>> {
        self.get_latest(self.len()).into_iter().cloned().collect()
    }
}

impl<C> Default for CommandLog<C> {
    fn default() -> Self {
        Self { newest_first: ListSync::new_sync() }
    }
}

impl<C> Clone for CommandLog<C> {
    fn clone(&self) -> Self {
        Self { newest_first: self.newest_first.clone() }
    }
}

impl<C: Serialize> Serialize for CommandLog<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get_latest(self.len()).serialize(serializer)
    }
}

impl<'de, C: Deserialize<'de>> Deserialize<'de> for CommandLog<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut log = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|command| log.push(command));
        Ok(log)
    }
}
