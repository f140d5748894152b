//! The periodic review of each species: its diet and level follow what it has eaten, and a group
//! that stays isolated from it becomes a new species.

use std::sync::Arc;

use super::context::Surface;
use super::events::PlanetEvent;
use super::members::Populations;
use super::orgots::Orgots;
use super::orgots::diet::{Diet, DietArray};
use super::settings::PlanetSettings;
use super::speciation::{find_isolated_group, split_species};
use super::species::{Lineages, SpeciesId};
use crate::base::limits::MAX_SPECIES_FOR_SPECIATION;
use crate::base::random::RandomStream;

/// Each species is reviewed once in this many ticks, at an offset given by its index.
pub(crate) const REVIEW_PERIOD_TICKS: u32 = 512;
/// The number of consecutive reviews that must find an isolated group.
pub(crate) const REQUIRED_ISOLATION_STREAK: u8 = 2;
/// A food replaces the main diet once it has given this many times as much energy, so that the
/// level of a species that eats two foods equally does not alternate.
const DIET_CHANGE_RATIO: f64 = 1.25;

/// What the reviews of one species carry from each to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpeciesReview {
    /// The number of consecutive reviews that found an isolated group.
    pub(super) isolation_streak: u8,
    /// The energy that its members have assimilated from each food. Each review halves it.
    pub(super) intake: DietArray<i64>,
}

impl SpeciesReview {
    /// The food that should replace `current_diet`, if any.
    fn find_new_diet(&self, current_diet: Option<Diet>) -> Option<Diet> {
        let get_intake = |diet: Diet| self.intake[diet as usize];
        let main_diet = Diet::ALL.into_iter().rev().max_by_key(|&diet| get_intake(diet))?;
        let current_intake = current_diet.map_or(0, get_intake);
        (get_intake(main_diet) as f64 > DIET_CHANGE_RATIO * current_intake as f64)
            .then_some(main_diet)
    }
}

/// Reviews the species that are due at `tick`. `reviews` has an entry for each species, and gains
/// one for each split. `naming_random` generates the new species' names.
pub(super) fn review_due_species(
    tick: u32,
    settings: &PlanetSettings,
    lineages: &mut Arc<Lineages>,
    reviews: &mut Vec<SpeciesReview>,
    surface: &mut Surface,
    orgots: &mut Orgots,
    naming_random: &mut RandomStream,
) {
    let first_index = (tick % REVIEW_PERIOD_TICKS) as usize;
    for index in (first_index..lineages.len()).step_by(REVIEW_PERIOD_TICKS as usize) {
        let (species, review) = (SpeciesId(index as u16 + 1), &mut reviews[index]);
        if let Some(diet) = review.find_new_diet(lineages[species].diet) {
            Arc::make_mut(lineages)[species].set_diet(diet);
            surface.events.push(PlanetEvent::DietChanged { species, diet });
        }
        review.intake = review.intake.map(|energy| energy / 2);

        let populations = Populations::new(lineages, surface, orgots);
        let group = (lineages.len() < MAX_SPECIES_FOR_SPECIATION)
            .then(|| find_isolated_group(populations, settings, species))
            .flatten();
        review.isolation_streak = if group.is_some() { review.isolation_streak + 1 } else { 0 };
        if let Some(group) = group.filter(|_| review.isolation_streak >= REQUIRED_ISOLATION_STREAK)
        {
            // The intake so far is that of both groups.
            *review = SpeciesReview::default();
            split_species(Arc::make_mut(lineages), surface, orgots, species, group, naming_random);
            reviews.push(SpeciesReview::default());
        }
    }
}
