//! The core's limits, in the form that the page's input fields use.

use serde::Serialize;
use tsify::Tsify;

use crate::base::limits;
use crate::dish::genome::RECEPTOR_COUNT;

/// The inclusive bounds of the values that a user can enter.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct InputLimits {
    min_side_tiles: u32,
    max_world_side_tiles: u32,
    max_dish_side_tiles: u32,
    max_seed: u32,
    max_tick: u32,
    max_experiment_runs: u32,
    max_founders: u32,
    max_forage_ticks: u16,
    max_receptors: usize,
    max_name_chars: usize,
    max_text_bytes: usize,
    max_save_bytes: usize,
}

impl InputLimits {
    /// The limits that the core enforces.
    pub(crate) const VALUES: Self = Self {
        min_side_tiles: limits::MIN_SIDE_TILES,
        max_world_side_tiles: limits::MAX_WORLD_SIDE_TILES,
        max_dish_side_tiles: limits::MAX_DISH_SIDE_TILES,
        max_seed: u32::MAX,
        max_tick: limits::MAX_TICK,
        max_experiment_runs: limits::MAX_EXPERIMENT_RUNS,
        max_founders: limits::MAX_FOUNDERS,
        max_forage_ticks: u16::MAX,
        max_receptors: RECEPTOR_COUNT,
        max_name_chars: limits::MAX_NAME_CHARS,
        max_text_bytes: limits::MAX_TEXT_BYTES,
        max_save_bytes: limits::MAX_SAVE_BYTES,
    };
}
