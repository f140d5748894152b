//! The summed weight of each of the 88 actions in one turn, packed into six SIMD vectors.

use bytemuck::cast;
use wide::{i8x16, i16x16};

use super::names::action;

/// The lanes of the six vectors. Some are padding.
pub(super) const SLOT_COUNT: usize = 96;
/// The vector that holds the modes. The vectors before it hold the per-side families.
const MODE_VECTOR: usize = 2;
/// The vector that holds the expel actions, and then the states.
const STATE_VECTOR: usize = 5;
const FIRST_STATE_LANE: u8 = 8;
const FIRST_STATE_SLOT: usize = 16 * STATE_VECTOR + FIRST_STATE_LANE as usize;

/// The lane, counted across all vectors, that holds `action`. Each per-side family is padded to
/// eight lanes, and the states go last.
pub(super) fn action_to_slot(action: usize) -> usize {
    match action {
        ..action::STATE => action + action / action::SIDE_FAMILY_SIZE,
        action::STATE..action::MODE => action - action::STATE + FIRST_STATE_SLOT,
        _ => action,
    }
}

/// The inverse of [`action_to_slot`].
pub(super) fn slot_to_action(slot: usize) -> usize {
    match slot {
        ..action::MODE => slot - slot / 8,
        FIRST_STATE_SLOT.. => slot - FIRST_STATE_SLOT + action::STATE,
        _ => slot,
    }
}

/// The weight of each action, saturated to 8 bits and indexed by slot.
pub(crate) struct ActionWeights([i8x16; 6]);

impl ActionWeights {
    /// Packs `sums`, which are indexed by slot, and adds the weight of each "all" action to its six
    /// sides.
    #[inline(always)]
    pub(super) fn new(sums: &[i16; SLOT_COUNT]) -> Self {
        // For each side's lane, the lane of its family's "all" action. An index past 15 gives 0.
        const ALL_SIDES_LANES: [u8; 16] =
            [6, 6, 6, 6, 6, 6, 99, 99, 14, 14, 14, 14, 14, 14, 99, 99];
        Self(std::array::from_fn(|index| {
            let vector = i8x16::from_i16x16_saturate(i16x16::from_array(sums.as_chunks().0[index]));
            if index < MODE_VECTOR {
                vector.saturating_add(vector.shuffle_zeroing(cast(ALL_SIDES_LANES)))
            } else {
                vector
            }
        }))
    }

    /// The weight of the action at index `action` of [`super::names::ACTIONS`].
    pub(crate) fn get_weight(&self, action: usize) -> i8 {
        self.0[action_to_slot(action) / 16].as_array()[action_to_slot(action) % 16]
    }

    /// Updates the bit mask `latched` for the 32 slots from `first_slot`, a multiple of 16. A
    /// positive weight sets a bit, and a negative weight clears it.
    #[inline(always)]
    pub(super) fn latch_actions(&self, latched: u32, first_slot: usize) -> u32 {
        let find_signs =
            |vector: &i8x16| (vector.simd_gt(i8x16::ZERO).to_bitmask(), vector.to_bitmask());
        let (low_positive, low_negative) = find_signs(&self.0[first_slot / 16]);
        let (high_positive, high_negative) =
            self.0.get(first_slot / 16 + 1).map_or((0, 0), find_signs);
        (latched | low_positive | high_positive << 16) & !(low_negative | high_negative << 16)
    }

    /// The next mode, by the rule of [`select_highest`].
    #[inline(always)]
    pub(crate) fn select_mode(&self, current: u8, default: u8) -> u8 {
        select_highest(self.0[MODE_VECTOR], current, default)
    }

    /// The index of the next state, by the rule of [`select_highest`]. The default is state 0.
    #[inline(always)]
    pub(crate) fn select_state(&self, current: u8) -> u8 {
        let states = self.0[STATE_VECTOR] & cast::<_, i8x16>([0u64, u32::MAX.into()]);
        select_highest(states, FIRST_STATE_LANE + current, FIRST_STATE_LANE) - FIRST_STATE_LANE
    }
}

/// The first lane with the highest positive weight. If no weight is positive, returns `default` if
/// lane `current` is negative, and otherwise `current`.
#[inline(always)]
fn select_highest(weights: i8x16, current: u8, default: u8) -> u8 {
    let highest_lanes = weights.simd_eq(i8x16::splat(weights.reduce_max().max(1))).to_bitmask();
    let fallback = if weights.to_bitmask() >> (current % 16) & 1 == 1 { default } else { current };
    highest_lanes.lowest_one().map_or(fallback, |lane| lane as u8)
}
