//! Random genomes, crossover and mutation.

use super::genome::{
    CellGenome, CellReceptor, CellTrait, DIET_ROWS, DIET_SIZE, MAX_STAT_POINTS, MODE_COUNT,
    RECEPTOR_COUNT, RECEPTOR_FIELDS, ReceptorField, STAT_ROWS, TOTAL_STAT_POINTS,
};
use super::names::{ACTIONS, SENSORS};
use crate::base::random::RandomStream;

const STAT_COUNT: u32 = (STAT_ROWS.end - STAT_ROWS.start) as u32;
/// The traits that mutate by drawing a new value, each with its number of values.
const SINGLE_TRAIT_GENES: [(CellTrait, u32); 3] = [
    (CellTrait::StartMode, MODE_COUNT as u32),
    (CellTrait::AfterBreedMode, MODE_COUNT as u32),
    (CellTrait::Colour, 256),
];

/// Draws a value for row `field_index` of [`RECEPTOR_FIELDS`]. A weight is negative with
/// probability 1/4.
fn draw_receptor_field(field_index: usize, random: &mut RandomStream) -> i8 {
    /// The number of sensors, tests, thresholds, actions and weight magnitudes.
    const OPTION_COUNTS: [u32; RECEPTOR_FIELDS.len()] =
        [SENSORS.len() as u32, 2, 101, ACTIONS.len() as u32, 4];
    let value = random.next_below(OPTION_COUNTS[field_index]) as i8;
    match field_index == ReceptorField::Weight as usize {
        true if random.next_below(4) == 0 => -1 - value,
        true => 1 + value,
        false => value,
    }
}

fn draw_receptor(random: &mut RandomStream) -> CellReceptor {
    CellReceptor {
        modes: random.next_u32() as u16,
        fields: std::array::from_fn(|field_index| draw_receptor_field(field_index, random)),
    }
}

impl CellGenome {
    /// A random genome that meets the diet and stat constraints, with the default mutation rate.
    pub(super) fn random(random: &mut RandomStream) -> Self {
        let mut genome = Self::default();
        (0..RECEPTOR_COUNT).for_each(|index| genome.set_receptor(index, draw_receptor(random)));
        let mut chemicals = [0, 1, 2, 3, 4, 5, 6, 7];
        random.shuffle(&mut chemicals);
        genome.traits[DIET_ROWS].copy_from_slice(&chemicals[DIET_ROWS]);
        let stats = &mut genome.traits[STAT_ROWS];
        stats.fill(0);
        while stats.iter().sum::<u8>() < TOTAL_STAT_POINTS {
            let stat = &mut stats[random.next_below(STAT_COUNT) as usize];
            *stat = MAX_STAT_POINTS.min(*stat + 1);
        }
        SINGLE_TRAIT_GENES.into_iter().for_each(|(gene, option_count)| {
            genome.set_trait(gene, random.next_below(option_count) as u8)
        });
        genome
    }

    /// Takes each gene from `other` with probability 1/2. Returns whether it took the colour.
    pub(super) fn cross_over(&mut self, other: &Self, random: &mut RandomStream) -> bool {
        self.copy_receptors_from(other, random.next_u32());
        let inherit_mask = random.next_u32();
        let to_row_range = |gene: CellTrait| gene as usize..gene as usize + 1;
        let genes = [
            to_row_range(CellTrait::Colour),
            DIET_ROWS,
            STAT_ROWS,
            to_row_range(CellTrait::StartMode),
            to_row_range(CellTrait::AfterBreedMode),
            to_row_range(CellTrait::MutationRate),
        ];
        for (index, rows) in genes.into_iter().enumerate() {
            if inherit_mask >> index & 1 == 1 {
                self.traits[rows.clone()].copy_from_slice(&other.traits[rows]);
            }
        }
        // The colour is the first of `genes`.
        inherit_mask & 1 == 1
    }

    /// Applies the mutations of one birth. `scale` multiplies every probability; at 0, the mutation
    /// rate itself does not change either.
    pub(super) fn mutate(&mut self, scale: f64, random: &mut RandomStream) {
        let rate = self.get_trait(CellTrait::MutationRate);
        let probability =
            scale * f64::from(rate) * f64::from(6 - self.get_trait(CellTrait::Stability)) / 6000.0;
        let threshold = (probability * 4_294_967_296.0) as u32;
        // The genes are numbered: the receptors, the diet, the stats, then the single traits.
        const DIET_GENE: usize = RECEPTOR_COUNT;
        const STATS_GENE: usize = DIET_GENE + 1;
        const FIRST_SINGLE_GENE: usize = STATS_GENE + 1;
        for gene_index in 0..FIRST_SINGLE_GENE + SINGLE_TRAIT_GENES.len() {
            if random.next_u32() < threshold {
                match gene_index {
                    ..DIET_GENE => self.mutate_receptor(gene_index, random),
                    DIET_GENE => self.mutate_diet(random),
                    STATS_GENE => self.move_stat_point(random),
                    _ => {
                        let (gene, option_count) =
                            SINGLE_TRAIT_GENES[gene_index - FIRST_SINGLE_GENE];
                        self.set_trait(gene, random.next_below(option_count) as u8);
                    }
                }
            }
        }
        if random.bernoulli_f64(0.25 * scale.min(1.0)) {
            let new_rate = i32::from(rate) + random.next_below(9) as i32 - 4;
            self.set_trait(CellTrait::MutationRate, new_rate.clamp(1, 100) as u8);
        }
    }

    /// Redraws the whole receptor one time in four. Otherwise changes one field, or toggles one
    /// mode.
    fn mutate_receptor(&mut self, index: usize, random: &mut RandomStream) {
        let mut receptor = self.get_receptor(index);
        const MODES_FIELD: usize = RECEPTOR_FIELDS.len();
        match (random.next_below(4), random.next_below(MODES_FIELD as u32 + 1) as usize) {
            (0, _) => receptor = draw_receptor(random),
            (_, MODES_FIELD) => receptor.modes ^= 1 << random.next_below(MODE_COUNT as u32),
            (_, field_index) if field_index == ReceptorField::Test as usize => {
                receptor.fields[field_index] ^= 1
            }
            (_, field_index) => {
                receptor.fields[field_index] = draw_receptor_field(field_index, random)
            }
        }
        self.set_receptor(index, receptor);
    }

    /// Replaces one diet chemical. If the new one is already in the diet, the two are swapped.
    fn mutate_diet(&mut self, random: &mut RandomStream) {
        let (diet, index) =
            (&mut self.traits[DIET_ROWS], random.next_below(DIET_SIZE as u32) as usize);
        let new_chemical = (diet[index] + 1 + random.next_below(7) as u8) % 8;
        match diet.iter().position(|&chemical| chemical == new_chemical) {
            Some(other) => diet.swap(index, other),
            None => diet[index] = new_chemical,
        }
    }

    /// Moves one point from one random stat to another.
    fn move_stat_point(&mut self, random: &mut RandomStream) {
        let stats = &mut self.traits[STAT_ROWS];
        loop {
            let [from, to] = [(); 2].map(|()| random.next_below(STAT_COUNT) as usize);
            if from != to && stats[from] > 0 && stats[to] < MAX_STAT_POINTS {
                stats[from] -= 1;
                stats[to] += 1;
                return;
            }
        }
    }
}
