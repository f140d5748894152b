//! Running totals since founding: births, deaths, life spans and the food web. Energy is in fixed
//! point.

use super::ages::AgeHistogram;
use crate::base::time_series::Merge;
use crate::planet::events::{DeathCause, FoodSource};
use crate::planet::species::SpeciesId;

/// Counts of births and deaths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turnover {
    /// Includes seeds that sprouted.
    pub(crate) births: u64,
    /// In the order of [`DeathCause::ALL`].
    pub(crate) deaths: [u64; DeathCause::ALL.len()],
}

impl Turnover {
    /// The counts added since `earlier`.
    pub(crate) fn subtract_earlier(self, earlier: Self) -> Self {
        self.combine_counts(earlier, u64::saturating_sub)
    }

    fn combine_counts(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            births: combine(self.births, other.births),
            deaths: std::array::from_fn(|cause| combine(self.deaths[cause], other.deaths[cause])),
        }
    }
}

impl Merge for Turnover {
    fn merge(self, later: Self) -> Self {
        self.combine_counts(later, u64::saturating_add)
    }
}

/// One species' totals. Invariant: population = births + placed − deaths + speciation balance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpeciesTotals {
    /// The number of living members.
    pub(crate) population: u32,
    /// Births, and deaths by cause.
    pub(crate) turnover: Turnover,
    /// Members added by founding, commands or repopulation.
    pub(crate) placed_count: u64,
    /// The members that it took from its parent, minus those that daughter species took from it.
    pub(crate) speciation_balance: i64,
    /// Ages at death.
    pub(crate) life_spans: AgeHistogram,
    /// The energy gained from food other than light.
    pub(crate) assimilated_energy: i64,
}

/// The totals for one species eating one food.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FoodWebLink {
    /// The consuming species.
    pub(crate) eater: SpeciesId,
    /// What it ate.
    pub(crate) food: FoodSource,
    /// The number of feeding events.
    pub(crate) meal_count: u64,
    /// The energy removed from the food.
    pub(crate) consumed_energy: i64,
    /// The part of `consumed_energy` that the eater gained.
    pub(crate) assimilated_energy: i64,
}

/// The totals for all species, from founding up to `tick`.
#[derive(Clone, Debug, Default)]
pub(crate) struct CumulativeStats {
    /// The last tick included.
    pub(crate) tick: u32,
    /// Indexed by species.
    pub(crate) species_totals: Vec<SpeciesTotals>,
    /// Sorted by eater, then by food.
    pub(crate) food_web_links: Vec<FoodWebLink>,
    /// The light energy that plants have captured.
    pub(crate) captured_by_plants: i64,
    /// The plankton energy that microbe epochs have produced.
    pub(crate) captured_by_plankton: i64,
}

impl CumulativeStats {
    fn binary_search_link(&self, eater: SpeciesId, food: FoodSource) -> Result<usize, usize> {
        self.food_web_links.binary_search_by_key(&(eater, food), |link| (link.eater, link.food))
    }

    /// Returns the link from `food` to `eater`, inserting an empty one if needed. `cached_index` is
    /// tried first and then updated, since a tick has thousands of meals.
    #[inline]
    pub(super) fn get_or_insert_link(
        &mut self,
        eater: SpeciesId,
        food: FoodSource,
        cached_index: &mut u32,
    ) -> &mut FoodWebLink {
        let cached_link = self.food_web_links.get(*cached_index as usize);
        if !cached_link.is_some_and(|link| link.eater == eater && link.food == food) {
            *cached_index = self.binary_search_link(eater, food).unwrap_or_else(|index| {
                self.food_web_links
                    .insert(index, FoodWebLink { eater, food, ..FoodWebLink::default() });
                index
            }) as u32;
        }
        &mut self.food_web_links[*cached_index as usize]
    }

    /// The totals added since `earlier`. Populations stay current, and links with no new meals are
    /// dropped.
    pub(crate) fn subtract_earlier(&self, earlier: &Self) -> Self {
        let subtract_totals = |(index, current): (usize, &SpeciesTotals)| {
            let previous = earlier.species_totals.get(index).copied().unwrap_or_default();
            SpeciesTotals {
                population: current.population,
                turnover: current.turnover.subtract_earlier(previous.turnover),
                placed_count: current.placed_count.saturating_sub(previous.placed_count),
                speciation_balance: current.speciation_balance - previous.speciation_balance,
                life_spans: current.life_spans.subtract_earlier(&previous.life_spans),
                assimilated_energy: current.assimilated_energy - previous.assimilated_energy,
            }
        };
        let subtract_link = |current: &FoodWebLink| {
            let previous = earlier
                .binary_search_link(current.eater, current.food)
                .map(|index| earlier.food_web_links[index]);
            let previous = previous.unwrap_or_default();
            FoodWebLink {
                meal_count: current.meal_count.saturating_sub(previous.meal_count),
                consumed_energy: current.consumed_energy - previous.consumed_energy,
                assimilated_energy: current.assimilated_energy - previous.assimilated_energy,
                ..*current
            }
        };
        Self {
            tick: self.tick,
            species_totals: self.species_totals.iter().enumerate().map(subtract_totals).collect(),
            food_web_links: self
                .food_web_links
                .iter()
                .map(subtract_link)
                .filter(|link| link.meal_count > 0)
                .collect(),
            captured_by_plants: self.captured_by_plants - earlier.captured_by_plants,
            captured_by_plankton: self.captured_by_plankton - earlier.captured_by_plankton,
        }
    }
}
