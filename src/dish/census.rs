//! The dish's census: a survey of its cells every few turns, in one bounded history.

use super::culture::Culture;
use super::genome::{CellTrait, STAT_ROWS};
use crate::base::sorting::SortByIntegerKey;
use crate::base::time_series::{CountSummary, History};

/// The number of turns between recorded surveys.
const SURVEY_PERIOD: u32 = 8;
/// A survey holds integers, so each mean except the generation's is multiplied by this.
pub(crate) const MEAN_SCALE: u32 = 1000;

/// Indices into a survey and into a [`DishHistory`].
pub(crate) mod series {
    pub(crate) const MAX_GENERATION: usize = 0;
    pub(crate) const MEAN_GENERATION: usize = 1;
    pub(crate) const MUTATION_RATE: usize = 2;
    /// The first of the means of the five stats.
    pub(crate) const STATS: usize = 3;
    /// The first of the 56 cell counts by diet, in the order of [`super::iter_diets`].
    pub(crate) const DIETS: usize = 8;
    /// The first of the cell counts by strain.
    pub(crate) const STRAINS: usize = 64;
}

/// Each survey value through time.
pub(crate) type DishHistory = History<CountSummary, 512, SURVEY_PERIOD>;

/// The 56 bit masks of three chemicals, in the order of their series.
pub(crate) fn iter_diets() -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(|diet_mask| diet_mask.count_ones() == 3)
}

/// The mask and cell count of each diet that has cells in `survey`, most common first.
pub(crate) fn rank_diets(survey: &[u32]) -> Vec<(u8, u32)> {
    let mut counts: Vec<_> = iter_diets()
        .zip(survey[series::DIETS..].iter().copied())
        .filter(|&(_, cell_count)| cell_count > 0)
        .collect();
    counts.sort_descending_by(|&(_, cell_count)| cell_count.into());
    counts
}

impl Culture {
    /// The current value of each series. See [`series`] for the indices.
    pub(crate) fn compute_series_values(&self) -> Vec<u32> {
        let mut survey = vec![0; series::STRAINS + self.strains.len()];
        let (mut sums, mut count_by_diet) = ([0u64; series::DIETS], [0; 256]);
        for (_, cell, genome) in self.iter_cells() {
            survey[series::MAX_GENERATION] = cell.generation.max(survey[series::MAX_GENERATION]);
            survey[series::STRAINS + usize::from(cell.strain)] += 1;
            count_by_diet[usize::from(genome.diet_mask())] += 1;
            sums[series::MEAN_GENERATION] += u64::from(cell.generation);
            sums[series::MUTATION_RATE] += u64::from(genome.get_trait(CellTrait::MutationRate));
            sums[series::STATS..]
                .iter_mut()
                .zip(&genome.traits[STAT_ROWS])
                .for_each(|(sum, &stat)| *sum += u64::from(stat));
        }
        let cell_count = self.population.max(1) as u64;
        for index in series::MEAN_GENERATION..series::DIETS {
            // A scaled generation could overflow, and needs no fraction.
            let scale = if index == series::MEAN_GENERATION { 1 } else { u64::from(MEAN_SCALE) };
            survey[index] = ((scale * sums[index] + cell_count / 2) / cell_count) as u32;
        }
        survey[series::DIETS..]
            .iter_mut()
            .zip(iter_diets())
            .for_each(|(value, diet)| *value = count_by_diet[usize::from(diet)]);
        survey
    }

    /// Advances `history` to the current turn, and records a survey if one is due. Call it once in
    /// each turn, and again after each command.
    pub(crate) fn advance_and_record_census(&self, history: &mut DishHistory) {
        history.advance_to(self.turn, series::STRAINS + self.strains.len());
        if self.turn.is_multiple_of(SURVEY_PERIOD) {
            history.record_counts(self.compute_series_values().into_iter());
        }
    }
}
