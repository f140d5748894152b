//! Chooses and places the founding animals.

use super::{BiomeHabitat, FounderCandidate, PlanetBuilder};
use crate::base::sorting::SortByIntegerKey;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::genes::plant::{GrowthForm, PlantGene};
use crate::planet::genes::{AnimalGenome, PlantGenome};
use crate::planet::orgots::body::can_attack;
use crate::planet::orgots::diet::Diet;
use crate::planet::pyramid::{Pyramid, PyramidTier};
use crate::planet::settings::PlanetSetting;
use crate::planet::species::{SizeClass, TrophicLevel};
use crate::planet::tiles::flag;

const CONSUMER_LEVELS: [TrophicLevel; 3] =
    [TrophicLevel::Primary, TrophicLevel::Secondary, TrophicLevel::Detritivore];

/// The largest difference between a food's size and the `food_size` gene that founding accepts.
const MAX_FOOD_SIZE_DIFFERENCE: f64 = 0.25;

/// The founders of one species in one biome.
pub(crate) struct FounderGroup {
    candidate_index: usize,
    population: u64,
}

impl FounderCandidate {
    pub(super) fn to_animal_genome(&self) -> AnimalGenome {
        AnimalGenome::from_values(&self.species.genome)
    }

    /// Whether this animal eats food of size `class`, by its design's list or else by its genes.
    fn can_eat_size(&self, class: SizeClass) -> bool {
        match self.design.eats.as_slice() {
            [] => {
                let genome = self.to_animal_genome();
                let eats_any_size = genome.can_eat(Diet::Filter) || genome.can_eat(Diet::Detritus);
                eats_any_size
                    || (class.to_size_gene() - genome.get_fraction(AnimalGene::FoodSize)).abs()
                        <= MAX_FOOD_SIZE_DIFFERENCE
            }
            classes => classes.contains(&class),
        }
    }

    /// Whether this animal would attack `prey`, ignoring its food size.
    pub(super) fn can_prey_on(&self, prey: &FounderCandidate) -> bool {
        let (genome, prey_genome) = (self.to_animal_genome(), prey.to_animal_genome());
        genome.can_eat(Diet::Meat)
            && !std::ptr::eq(self, prey)
            && genome.compute_habitat_flags() & prey_genome.compute_habitat_flags() != 0
            && can_attack(genome.compute_strength(), prey_genome.compute_strength())
    }

    /// Whether this animal can live on the plant or animal `food`.
    pub(super) fn can_feed_on(&self, food: &FounderCandidate) -> bool {
        let genome = self.to_animal_genome();
        if !self.can_eat_size(food.species.size_class()) {
            return false;
        }
        if food.species.level != TrophicLevel::Plant {
            return self.can_prey_on(food);
        }
        let plant = PlantGenome::from_values(&food.species.genome);
        let can_reach = plant.growth_form() != GrowthForm::Tree
            || genome.is_enabled(AnimalGene::Climb)
            || genome.is_enabled(AnimalGene::Fly);
        can_reach
            && (genome.can_eat(Diet::Leaves)
                || genome.can_eat(Diet::Seeds)
                || genome.can_eat(Diet::Nectar) && plant.is_enabled(PlantGene::Nectar)
                || genome.can_eat(Diet::Fruit) && plant.is_enabled(PlantGene::Fruit))
    }
}

impl PlanetBuilder {
    /// Builds the pyramid of `habitat`, and marks the chosen candidates as present in its biome.
    pub(super) fn choose_and_mark_founder_animals(
        &mut self,
        habitat: &BiomeHabitat,
    ) -> Vec<FounderGroup> {
        let settings = &self.planet.settings;
        let plankton = habitat.biome.spec().founding_plankton
            * settings.get(PlanetSetting::Plankton)
            * habitat.tiles.len() as f64;
        let plants: Vec<usize> = (0..self.candidates.len())
            .filter(|&candidate_index| {
                self.candidates[candidate_index].chosen_biomes.contains(&habitat.biome)
            })
            .collect();
        let producer_count = plants.len() as u64 + u64::from(plankton > 0.0);

        let mut rankings: Vec<Vec<usize>> = Vec::new();
        let min_population = settings.get_integer(PlanetSetting::Founders).into();
        let pyramid = Pyramid::build(
            producer_count,
            habitat.plant_biomass + plankton,
            min_population,
            |lower_tiers| {
                let mut present_candidates = plants.clone();
                present_candidates.extend(
                    iter_founder_groups(&rankings, lower_tiers).map(|group| group.candidate_index),
                );
                let ranking = self.rank_eligible_candidates(
                    habitat,
                    CONSUMER_LEVELS[lower_tiers.len()],
                    &present_candidates,
                    plankton > 0.0,
                );
                let masses = ranking
                    .iter()
                    .map(|&candidate_index| {
                        self.candidates[candidate_index].to_animal_genome().compute_mass()
                    })
                    .collect();
                rankings.push(ranking);
                masses
            },
        );
        let tiers = [&pyramid.primary, &pyramid.secondary, &pyramid.detritivore];
        let groups: Vec<FounderGroup> = iter_founder_groups(&rankings, &tiers).collect();
        groups.iter().for_each(|group| {
            self.candidates[group.candidate_index].chosen_biomes.push(habitat.biome)
        });
        groups
    }

    /// Lists the candidates at `level` that can live in `habitat`, can move there, have food among
    /// `present_candidates` or the plankton, and are of an allowed size. The scenario's own species
    /// come first, then those chosen in an adjacent biome, then those chosen elsewhere.
    fn rank_eligible_candidates(
        &self,
        habitat: &BiomeHabitat,
        level: TrophicLevel,
        present_candidates: &[usize],
        has_plankton: bool,
    ) -> Vec<usize> {
        let spec = habitat.biome.spec();
        let has_food = |candidate: &FounderCandidate| {
            let mut foods =
                present_candidates.iter().map(|&candidate_index| &self.candidates[candidate_index]);
            let can_eat_plankton = has_plankton && candidate.can_eat_size(SizeClass::Tiny);
            match level {
                TrophicLevel::Detritivore => {
                    can_eat_plankton
                        || foods.any(|food| candidate.can_eat_size(food.species.size_class()))
                }
                TrophicLevel::Secondary => foods.any(|food| {
                    food.species.level == TrophicLevel::Primary && candidate.can_feed_on(food)
                }),
                _ => {
                    can_eat_plankton && candidate.to_animal_genome().can_eat(Diet::Filter)
                        || foods.any(|food| candidate.can_feed_on(food))
                }
            }
        };
        let medium_flag = if spec.underwater { flag::WATER } else { flag::LAND };
        let is_eligible = |&candidate_index: &usize| {
            let candidate = &self.candidates[candidate_index];
            candidate.species.level == level
                && candidate.design.can_live_in(habitat.biome)
                && candidate.to_animal_genome().compute_habitat_flags() & medium_flag != 0
                && has_food(candidate)
                && !spec.excluded_animal_sizes.contains(&candidate.species.size_class())
        };
        let mut ranking: Vec<usize> = (0..self.candidates.len()).filter(is_eligible).collect();
        ranking.sort_ascending_by(|&candidate_index| {
            let FounderCandidate { is_from_scenario, chosen_biomes, tie_breaker, .. } =
                &self.candidates[candidate_index];
            let is_in_adjacent_biome =
                chosen_biomes.iter().any(|biome| habitat.adjacent_biomes.contains(biome));
            let priority = [!is_from_scenario, !is_in_adjacent_biome, chosen_biomes.is_empty()]
                .into_iter()
                .fold(0, |priority, is_demoted| 2 * priority + i64::from(is_demoted));
            priority << 32 | i64::from(*tie_breaker)
        });
        ranking
    }

    /// Adds every chosen animal to the planet's species, in food-chain order.
    pub(super) fn register_animal_species(&mut self) {
        for level in CONSUMER_LEVELS {
            for candidate_index in 0..self.candidates.len() {
                if self.candidates[candidate_index].species.level == level
                    && !self.candidates[candidate_index].chosen_biomes.is_empty()
                {
                    self.register_species(candidate_index);
                }
            }
        }
    }

    /// Places `groups` on random tiles of `habitat`, one orgot per tile. If there are too few
    /// tiles, all populations shrink in proportion.
    pub(super) fn place_founder_animals(
        &mut self,
        habitat: &mut BiomeHabitat,
        groups: &[FounderGroup],
    ) {
        let requested_count: u64 = groups.iter().map(|group| group.population).sum();
        let placed_count = requested_count.min(habitat.tiles.len() as u64);
        for &FounderGroup { candidate_index, population } in groups {
            let FounderCandidate { id, design, .. } = &self.candidates[candidate_index];
            let base_genome = AnimalGenome::from_values(&self.planet.lineages[*id].genome)
                .with_script(self.planet.intern_species_script(*id));
            for _ in 0..population * placed_count / requested_count {
                let tile = habitat
                    .tiles
                    .swap_remove(self.random.next_below(habitat.tiles.len() as u32) as usize);
                let mut genome = base_genome;
                if self.planet.lineages[*id].is_acclimatised_when_placed {
                    genome.set_best_temperature(self.planet.terrain.ground[tile].temperature);
                }
                for (gene, name, setting) in [
                    (AnimalGene::Coat, "coat", PlanetSetting::DarkAlleles),
                    (AnimalGene::Marker, "marker", PlanetSetting::MarkerAlleles),
                ] {
                    if !design.genome.contains_key(name) {
                        let allele_frequency = self.planet.settings.get(setting);
                        let genotype = (0..2)
                            .map(|_| i16::from(self.random.bernoulli_f64(allele_frequency)))
                            .sum();
                        genome.set_raw(gene, genotype);
                    }
                }
                let age =
                    self.random.next_below(genome.get_raw(AnimalGene::LifeSpan) as u32 * 7 / 10);
                self.planet.place_orgot(*id, tile, genome, age);
            }
        }
    }
}

/// Pairs each level's ranked candidates with the non-zero populations of its tier.
fn iter_founder_groups<'a>(
    rankings: &'a [Vec<usize>],
    tiers: &'a [&PyramidTier],
) -> impl Iterator<Item = FounderGroup> + 'a {
    let levels = rankings.iter().zip(tiers);
    let populations = levels
        .flat_map(|(ranking, tier)| ranking.iter().copied().zip(tier.head_counts.iter().copied()));
    populations
        .filter(|&(_, population)| population > 0)
        .map(|(candidate_index, population)| FounderGroup { candidate_index, population })
}
