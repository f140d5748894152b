//! Places the founding producers: plankton and plants.

use super::{BiomeHabitat, PlanetBuilder};
use crate::base::energy::{energy_to_units, units_to_energy};
use crate::base::grid::TileIndex;
use crate::planet::genes::PlantGenome;
use crate::planet::geology::TileNoise;
use crate::planet::plants::compute_placed_mass;
use crate::planet::settings::PlanetSetting;
use crate::planet::species::{SizeClass, SpeciesId, TrophicLevel};
use crate::planet::terrain::Region;

/// Each size class's weight in a biome's energy budget, from tiny to giant.
const SIZE_CLASS_BUDGET_WEIGHTS: [f64; 5] = [1.0, 3.0, 3.0, 5.0, 5.0];
/// The wavelength of the noise that clusters plants of one species.
const STAND_WIDTH_TILES: f32 = 14.0;

impl PlanetBuilder {
    /// Gives each region its biome's initial plankton.
    pub(super) fn place_founding_plankton(&mut self) {
        let planet = &mut self.planet;
        let plankton_factor = planet.settings.get(PlanetSetting::Plankton);
        let compute_stock = |region: &Region| {
            i64::from(units_to_energy(region.biome.spec().founding_plankton * plankton_factor))
                * i64::from(region.tile_count)
        };
        planet.plankton = planet.terrain.regions.iter().map(compute_stock).collect();
        planet.ledger.placed += planet.plankton.iter().sum::<i64>();
    }

    /// Divides each habitat's biomass budget among the size classes that can grow there, and places
    /// the largest class first.
    pub(super) fn place_founder_plants(&mut self, habitats: &mut [BiomeHabitat]) {
        let noises: Vec<_> = self
            .candidates
            .iter()
            .map(|_| TileNoise::new(&mut self.random, STAND_WIDTH_TILES, 1))
            .collect();
        for habitat in habitats {
            let spec = habitat.biome.spec();
            let candidates_by_class = SizeClass::ALL.map(|class| -> Vec<usize> {
                let is_eligible = |&candidate_index: &usize| {
                    let candidate = &self.candidates[candidate_index];
                    candidate.species.level == TrophicLevel::Plant
                        && candidate.species.size_class() == class
                        && candidate.design.can_live_in(habitat.biome)
                        && !spec.excluded_plant_sizes.contains(&class)
                };
                (0..self.candidates.len()).filter(is_eligible).collect()
            });
            let iter_occupied_classes = || {
                candidates_by_class
                    .iter()
                    .zip(SIZE_CLASS_BUDGET_WEIGHTS)
                    .filter(|(candidate_indices, _)| !candidate_indices.is_empty())
            };
            let biomass_per_weight = spec.founding_biomass * habitat.tiles.len() as f64
                / iter_occupied_classes().map(|(_, weight)| weight).sum::<f64>();
            for (candidate_indices, weight) in iter_occupied_classes().rev() {
                self.place_plants_within_budget(
                    habitat,
                    candidate_indices,
                    &noises,
                    weight * biomass_per_weight,
                );
            }
        }
    }

    /// Assigns each empty tile to the candidate that scores best on it, and plants the tiles in
    /// descending order of score until `budget` is spent.
    fn place_plants_within_budget(
        &mut self,
        habitat: &mut BiomeHabitat,
        candidate_indices: &[usize],
        noises: &[TileNoise],
        mut budget: f64,
    ) {
        let genomes: Vec<_> = candidate_indices
            .iter()
            .map(|&candidate_index| {
                PlantGenome::from_values(&self.candidates[candidate_index].species.genome)
            })
            .collect();
        let (planet, random) = (&self.planet, &mut self.random);
        // (score, tile, index into `candidate_indices`)
        let mut placements: Vec<(f32, u32, u16)> = Vec::new();
        for &tile in
            habitat.tiles.iter().filter(|&&tile| planet.plants[tile].species == SpeciesId::NONE)
        {
            let scores =
                candidate_indices.iter().zip(&genomes).map(|(&candidate_index, genome)| {
                    let noise = 1.0
                        + noises[candidate_index].sample_tile(&planet.grid, tile)
                        + random.next_f64() as f32;
                    noise
                        * genome.compute_climate_suitability(planet.compute_tile_climate(tile))
                            as f32
                });
            let best = scores
                .zip(0..)
                .max_by(|(a, _), (b, _)| a.total_cmp(b))
                .filter(|&(score, _)| score > 0.0);
            placements.extend(best.map(|(score, class_index)| (score, tile as u32, class_index)));
        }
        placements.sort_unstable_by(|(a_score, a_tile, _), (b_score, b_tile, _)| {
            b_score.total_cmp(a_score).then(a_tile.cmp(b_tile))
        });

        for (_, tile, class_index) in placements {
            let (candidate_index, genome) =
                (candidate_indices[usize::from(class_index)], genomes[usize::from(class_index)]);
            let mass = energy_to_units(compute_placed_mass(&genome));
            if mass > budget {
                break;
            }
            budget -= mass;
            habitat.plant_biomass += mass;
            let species = self.register_species(candidate_index);
            let script = self.planet.intern_species_script(species);
            self.planet.place_plant(species, tile as TileIndex, genome.with_script(script));
            if !self.candidates[candidate_index].chosen_biomes.contains(&habitat.biome) {
                self.candidates[candidate_index].chosen_biomes.push(habitat.biome);
            }
        }
    }
}
