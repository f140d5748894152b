//! A living microbe species, and the result of its last selection round.

use serde::{Deserialize, Serialize};

use super::contest::{Contest, ENTRANT_COUNT};
use super::design::MicrobeDesign;

/// A living microbe species.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MicrobeSpecies {
    /// Starts at 1, and increases in order of origin.
    pub(crate) id: u32,
    /// Given by a user, or generated.
    pub(crate) name: String,
    /// The id of the species from which it split.
    #[serde(rename = "parent")]
    pub(crate) parent_id: Option<u32>,
    /// Its current organelles and best temperature.
    #[serde(rename = "cell")]
    pub(crate) design: MicrobeDesign,
    /// Its selection round in the last epoch, if it had one.
    #[serde(rename = "round")]
    pub(crate) last_round: Option<SelectionRound>,
}

/// The entrants and result of one species' auto-evo round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SelectionRound {
    /// The species' previous design and its variants.
    pub(crate) contest: Contest<MicrobeDesign>,
    /// The population that each entrant would have had, summed over the species' patches.
    pub(crate) scores: [u64; ENTRANT_COUNT],
    /// The entrant that became the species' design.
    #[serde(rename = "winner")]
    pub(crate) winner_index: usize,
    /// The index and new name of an entrant that did much better than the winner in some patches,
    /// and became a daughter species there.
    pub(crate) breakaway: Option<(usize, String)>,
}
