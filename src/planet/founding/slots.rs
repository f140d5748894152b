//! Fills the founders' empty Prefer/Avoid slots, using the species that were placed.

use std::sync::Arc;

use super::{FounderCandidate, PlanetBuilder};
use crate::base::error::Result;
use crate::base::sorting::SortByIntegerKey;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::orgots::diet::Diet;
use crate::planet::species::{SpeciesId, TrophicLevel};

impl PlanetBuilder {
    /// Makes each founding animal avoid its predators, and prefer its own species and its foods, in
    /// that order of priority while empty slots remain.
    pub(super) fn fill_preference_slots(&mut self) -> Result<()> {
        let placed: Vec<&FounderCandidate> =
            self.candidates.iter().filter(|candidate| candidate.id != SpeciesId::NONE).collect();
        let animals =
            || placed.iter().filter(|candidate| candidate.species.level != TrophicLevel::Plant);
        let hunters: Vec<_> = animals()
            .filter(|candidate| candidate.to_animal_genome().can_eat(Diet::Meat))
            .collect();
        for &animal in animals() {
            let lineages = &self.planet.lineages;
            let mut genome =
                animal.design.build_species(&[], |name| Ok(lineages.find_by_name(name)))?.genome;
            let count_shared_biomes = |other: &FounderCandidate| {
                other
                    .chosen_biomes
                    .iter()
                    .filter(|biome| animal.chosen_biomes.contains(biome))
                    .count()
            };

            // Both lists are lazy, so that the search ends when the slots are full.
            let predators = hunters
                .iter()
                .filter(|other| count_shared_biomes(other) > 0 && other.can_prey_on(animal));
            let foods = std::iter::once_with(|| {
                let mut foods: Vec<_> = placed
                    .iter()
                    .filter(|other| count_shared_biomes(other) > 0 && animal.can_feed_on(other))
                    .collect();
                foods.sort_descending_by(|food| count_shared_biomes(food) as i64);
                foods
            });
            let preferences = predators.map(|predator| -(predator.id.0 as i16));
            let mut preferences = preferences
                .chain([animal.id.0 as i16])
                .chain(foods.flatten().map(|food| food.id.0 as i16));

            let slots = &mut genome[AnimalGene::Slot1 as usize..=AnimalGene::Slot8 as usize];
            let mut empty_slots: Vec<usize> =
                (0..slots.len()).filter(|&slot| slots[slot] == 0).collect();
            let mut selected: Vec<i16> = Vec::new();
            while selected.len() < empty_slots.len()
                && let Some(preference) = preferences.next()
            {
                let is_species_listed =
                    slots.iter().chain(&selected).any(|slot| slot.abs() == preference.abs());
                if !is_species_listed {
                    selected.push(preference);
                }
            }
            // Later slots are stronger, so fill from the last: predators, foods, then own species.
            selected.sort_ascending_by(|&preference| {
                i64::from(preference > 0) + i64::from(preference == animal.id.0 as i16)
            });
            for preference in selected {
                slots[empty_slots
                    .pop()
                    .expect("there is an empty slot for each selected preference")] = preference;
            }
            Arc::make_mut(&mut self.planet.lineages)[animal.id].genome = genome;
        }
        Ok(())
    }
}
