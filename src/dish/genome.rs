//! A cell's genome: 12 traits and 32 receptors, with the tables that define them.

use bytemuck::{Pod, Zeroable, cast};
use wide::{i8x16, i16x8};

use super::names::{ACTIONS, CHEMICALS, SENSORS};
use super::weights::{ActionWeights, SLOT_COUNT, action_to_slot, slot_to_action};
use crate::base::parameters::{choice_of, integer_range, parameter_table};

/// The number of receptors in a genome.
pub(crate) const RECEPTOR_COUNT: usize = 32;
/// The number of modes that a cell can be in.
pub(crate) const MODE_COUNT: usize = 16;
/// The number of chemicals in a diet.
pub(super) const DIET_SIZE: usize = 3;
/// The sum of the five stats.
pub(super) const TOTAL_STAT_POINTS: u8 = 10;
/// The highest value of one stat.
pub(super) const MAX_STAT_POINTS: u8 = 5;

parameter_table! { CellTrait, CELL_TRAITS:
    "Diet" {
        Primary "primary" "Primary": choice_of(&CHEMICALS), 0; "Paid first in each cycle of upkeep, and for every division." "The cell must find or make it.",
        Secondary1 "secondary_1" "Secondary 1": choice_of(&CHEMICALS), 1; "Paid second in each cycle." "The cell must find or make it.",
        Secondary2 "secondary_2" "Secondary 2": choice_of(&CHEMICALS), 2; "Paid third in each cycle. A missed payment costs 1 health for life." "The cell must find or make it.",
    }
    "Stats" {
        BreedCost "breed_cost" "Breed cost": integer_range(0, 5), 2; "Each point takes 2 off the 14 units of the primary that a division costs." "A point.",
        LifeExpectancy "life_expectancy" "Life expectancy": integer_range(0, 5), 2; "It lives 5 turns, and 8 more for each point." "A point.",
        CostOfLiving "cost_of_living" "Cost of living": integer_range(0, 5), 2; "Each point adds a free turn to the cycle of upkeep." "A point.",
        ResourcesDropped "resources_dropped" "Resources dropped": integer_range(0, 5), 2; "The fifths of its body that it leaves to others when it dies." "A point.",
        Stability "stability" "Stability": integer_range(0, 5), 2; "Each point takes a sixth off the chance of mutation." "A point.",
    }
    "Other" {
        StartMode "start_mode" "Start mode": integer_range(0, 15), 0; "The mode that it is born in. A receptor works only in its own modes." "Receptors of other modes are silent at birth.",
        AfterBreedMode "after_breed_mode" "After-breed mode": integer_range(0, 15), 0; "The mode that it enters when it has divided." "Receptors of other modes fall silent.",
        Colour "colour" "Colour": integer_range(0, 255), 0; "Cells of one colour sense each other as kin." "A stranger of the same colour passes for kin.",
        MutationRate "mutation_rate" "Mutation rate": integer_range(1, 100), 60; "With no stability, each gene's chance in a thousand of mutating at a birth." "Most changes to a good design do harm.",
    }
}

parameter_table! { ReceptorField, RECEPTOR_FIELDS:
    "Receptor" {
        Sensor "sensor" "Sensor": choice_of(&SENSORS), 31; "What it reads, from 0 to 100.",
        Test "test" "Test": choice_of(&["at_least", "below"]), 0; "How the reading must compare with the threshold for it to fire.",
        Threshold "threshold" "Threshold": integer_range(0, 100), 0; "What the reading is compared with.",
        Action "action" "Action": choice_of(&ACTIONS), 0; "What it pushes for or against.",
        Weight "weight" "Weight": integer_range(-4, 4), 1; "How hard; never 0. An action starts when its weights add up above 0, and stops below 0.",
    }
}

/// The rows of [`CELL_TRAITS`] that hold the diet. They cross over and mutate as one gene.
pub(super) const DIET_ROWS: std::ops::Range<usize> = 0..DIET_SIZE;
/// The rows of [`CELL_TRAITS`] that hold the stats. They cross over and mutate as one gene.
pub(crate) const STAT_ROWS: std::ops::Range<usize> = 3..8;

/// A rule: when a sensor's reading passes a threshold test, add a weight to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellReceptor {
    /// A bit for each mode in which it is active.
    pub(super) modes: u16,
    /// In the order of [`RECEPTOR_FIELDS`].
    pub(super) fields: [i8; RECEPTOR_FIELDS.len()],
}

impl CellReceptor {
    /// A receptor that is active in no mode. Its fields have the table's defaults.
    pub(super) const SILENT: Self = Self { modes: 0, fields: [31, 0, 0, 0, 1] };

    /// The value of one field. A choice is its index among the options.
    pub(crate) fn get_field(&self, field: ReceptorField) -> i8 {
        self.fields[field as usize]
    }

    /// Whether it fires below its threshold, instead of at or above it.
    pub(crate) fn is_below_test(&self) -> bool {
        self.get_field(ReceptorField::Test) == 1
    }
}

/// A cell's heritable traits and receptors. The receptors are stored as one array for each field,
/// so that all 32 are tested in two SIMD vectors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
pub(crate) struct CellGenome {
    /// In the order of [`CELL_TRAITS`].
    pub(crate) traits: [u8; CELL_TRAITS.len()],
    /// A bit for each receptor whose test is `below`.
    below_mask: u32,
    sensors: [i8; RECEPTOR_COUNT],
    thresholds: [i8; RECEPTOR_COUNT],
    /// The slot of each receptor's action in [`ActionWeights`].
    action_slots: [i8; RECEPTOR_COUNT],
    weights: [i8; RECEPTOR_COUNT],
    /// For each mode, a bit for each receptor that is active in it.
    active_by_mode: [u32; MODE_COUNT],
}

impl Default for CellGenome {
    fn default() -> Self {
        let mut genome =
            Self { traits: CELL_TRAITS.map(|spec| spec.default as u8), ..Self::zeroed() };
        (0..RECEPTOR_COUNT).for_each(|index| genome.set_receptor(index, CellReceptor::SILENT));
        genome
    }
}

impl CellGenome {
    /// The value of one trait.
    #[inline]
    pub(crate) fn get_trait(&self, gene: CellTrait) -> u8 {
        self.traits[gene as usize]
    }

    /// Sets one trait, without checking `value`.
    #[inline]
    pub(super) fn set_trait(&mut self, gene: CellTrait, value: u8) {
        self.traits[gene as usize] = value;
    }

    /// The indices of the three diet chemicals, the primary first.
    #[inline]
    pub(crate) fn diet(&self) -> [usize; DIET_SIZE] {
        [CellTrait::Primary, CellTrait::Secondary1, CellTrait::Secondary2]
            .map(|gene| usize::from(self.get_trait(gene) & 7))
    }

    /// A bit for each chemical of its diet.
    #[inline]
    pub(crate) fn diet_mask(&self) -> u8 {
        self.diet().into_iter().fold(0, |mask, chemical| mask | 1 << chemical)
    }

    /// The age, in turns, at which a cell dies.
    #[inline]
    pub(crate) fn max_age(&self) -> u8 {
        5 + 8 * self.get_trait(CellTrait::LifeExpectancy)
    }

    /// The units of the primary chemical that one division costs.
    #[inline]
    pub(super) fn division_cost(&self) -> i16 {
        14 - 2 * i16::from(self.get_trait(CellTrait::BreedCost))
    }

    /// Unpacks the receptor at `index`.
    pub(crate) fn get_receptor(&self, index: usize) -> CellReceptor {
        let modes = self
            .active_by_mode
            .iter()
            .rev()
            .fold(0, |modes, active_mask| modes << 1 | (active_mask >> index & 1) as u16);
        let below = (self.below_mask >> index & 1) as i8;
        CellReceptor {
            modes,
            fields: [
                self.sensors[index],
                below,
                self.thresholds[index],
                slot_to_action(self.action_slots[index] as usize) as i8,
                self.weights[index],
            ],
        }
    }

    /// Replaces the receptor at `index`.
    pub(super) fn set_receptor(
        &mut self,
        index: usize,
        CellReceptor { modes, fields }: CellReceptor,
    ) {
        let set_bit =
            |mask: &mut u32, value: u32| *mask = *mask & !(1 << index) | (value & 1) << index;
        let (below, action);
        [self.sensors[index], below, self.thresholds[index], action, self.weights[index]] = fields;
        self.action_slots[index] = action_to_slot(action as usize) as i8;
        set_bit(&mut self.below_mask, below as u32);
        self.active_by_mode
            .iter_mut()
            .zip(0..)
            .for_each(|(active_mask, mode)| set_bit(active_mask, u32::from(modes) >> mode));
    }

    /// Copies from `other` each receptor whose bit is set in `receptor_mask`.
    pub(super) fn copy_receptors_from(&mut self, other: &Self, receptor_mask: u32) {
        let copy_masked_bits = |target: &mut u32, source: u32| {
            *target = *target & !receptor_mask | source & receptor_mask
        };
        copy_masked_bits(&mut self.below_mask, other.below_mask);
        self.active_by_mode
            .iter_mut()
            .zip(other.active_by_mode)
            .for_each(|(target, source)| copy_masked_bits(target, source));
        for index in iter_set_bits(receptor_mask) {
            (self.sensors[index], self.thresholds[index]) =
                (other.sensors[index], other.thresholds[index]);
            (self.action_slots[index], self.weights[index]) =
                (other.action_slots[index], other.weights[index]);
        }
    }

    /// A bit for each receptor that fires in `mode`, given the readings of the 32 sensors.
    #[inline]
    pub(super) fn find_firing_receptors(&self, mode: u8, [low, high]: [i8x16; 2]) -> u32 {
        let (sensors, thresholds): ([i8x16; 2], [i8x16; 2]) =
            (cast(self.sensors), cast(self.thresholds));
        let find_below_threshold = |half: usize| {
            let (sensors, sixteen) = (sensors[half], i8x16::splat(16));
            let readings =
                low.shuffle_zeroing(cast(sensors)) | high.shuffle_zeroing(cast(sensors - sixteen));
            readings.simd_lt(thresholds[half]).to_bitmask()
        };
        !((find_below_threshold(0) | find_below_threshold(1) << 16) ^ self.below_mask)
            & self.active_by_mode[usize::from(mode) % MODE_COUNT]
    }

    /// Sums, for each action, the weights of the receptors in the bit mask `fired_receptors`.
    #[inline]
    pub(crate) fn sum_action_weights(&self, fired_receptors: u32) -> ActionWeights {
        // Without `black_box`, zeroing compiles to a call to the runtime that is slower than the
        // sums.
        let mut vectors = [std::hint::black_box(i16x8::ZERO); SLOT_COUNT / 8];
        let sums: &mut [i16; SLOT_COUNT] = bytemuck::cast_mut(&mut vectors);
        for index in iter_set_bits(fired_receptors) {
            sums[self.action_slots[index % RECEPTOR_COUNT] as u8 as usize] +=
                i16::from(self.weights[index % RECEPTOR_COUNT]);
        }
        ActionWeights::new(sums)
    }
}

/// The indices of the set bits of `mask`, lowest first.
#[inline]
pub(crate) fn iter_set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = mask.lowest_one()?;
        mask &= mask - 1;
        Some(lowest as usize)
    })
}
