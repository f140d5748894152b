//! One round of auto-evo: create five variants of a parent, score all six, and pick the best.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// The parent and its five variants.
pub(crate) const ENTRANT_COUNT: usize = 6;
/// The parent's index among the entrants.
pub(super) const PARENT_INDEX: usize = 0;

/// The designs that compete in one round. The parent is at [`PARENT_INDEX`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Contest<Design>(pub [Design; ENTRANT_COUNT]);

/// One score for each entrant of a [`Contest`], indexed by entrant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntrantScores(pub [f64; ENTRANT_COUNT]);

impl<Design> Contest<Design> {
    /// The parent, followed by its variants.
    pub(crate) fn entrants(&self) -> &[Design; ENTRANT_COUNT] {
        &self.0
    }

    /// The same contest, with each entrant converted by `convert`.
    pub(crate) fn map_entrants<T>(self, convert: impl FnMut(Design) -> T) -> Contest<T> {
        Contest(self.0.map(convert))
    }

    /// The design from which the variants were created.
    pub(crate) fn parent(&self) -> &Design {
        &self.0[PARENT_INDEX]
    }

    /// Calls `compute_score` with each entrant's index and design. The score must measure
    /// population: scoring by energy causes runaway selection.
    pub(crate) fn score_entrants(
        &self,
        mut compute_score: impl FnMut(usize, &Design) -> f64,
    ) -> EntrantScores {
        EntrantScores(std::array::from_fn(|index| compute_score(index, &self.0[index])))
    }
}

impl<Design: Clone + PartialEq> Contest<Design> {
    /// Calls `create_variant` on `parent` until all entrants are distinct.
    pub(crate) fn new(parent: &Design, mut create_variant: impl FnMut(&Design) -> Design) -> Self {
        let mut entrants: [_; ENTRANT_COUNT] = std::array::from_fn(|_| parent.clone());
        for index in 1..ENTRANT_COUNT {
            while entrants[..index].contains(&entrants[index]) {
                entrants[index] = create_variant(parent);
            }
        }
        Self(entrants)
    }
}

impl EntrantScores {
    /// The index of the highest score. The lowest index wins a tie, so the parent is favoured.
    pub(crate) fn find_winner_index(&self) -> usize {
        (1..ENTRANT_COUNT)
            .fold(PARENT_INDEX, |best, index| if self[index] > self[best] { index } else { best })
    }
}

impl Index<usize> for EntrantScores {
    type Output = f64;

    fn index(&self, entrant_index: usize) -> &f64 {
        &self.0[entrant_index]
    }
}
