//! Repopulation, a setting that is off by default, and the planet-wide totals that settings need.

use super::context::Environment;
use super::genes::animal::AnimalGene;
use super::genes::plant::PlantGene;
use super::light::STANDARD_CHLOROPLASTS;
use super::members::Populations;
use super::placement::{OrganismTemplate, Placer};
use super::settings::{PlanetSetting, PlanetSettings};
use super::species::SpeciesId;

/// The number of random tiles tried for each organism of a batch.
const MAX_PLACEMENT_ATTEMPTS: u32 = 50;

/// Planet-wide totals, updated once per growth period while a setting needs them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PlanetTotals {
    /// In whole energy units. Used by whole-world crowding.
    pub(super) biomass: i64,
    /// Of plants and orgots. Used by repopulation.
    pub(super) chloroplasts: i64,
    /// The first tick at which repopulation may place another batch.
    pub(super) next_batch_tick: u32,
}

impl PlanetTotals {
    /// Returns these totals with those that `settings` need counted again.
    pub(super) fn recount_enabled(
        mut self,
        settings: &PlanetSettings,
        populations: Populations,
    ) -> Self {
        let Populations { tiles, plants, orgots, .. } = populations;
        if settings.is_enabled(PlanetSetting::WholeWorldCrowding) {
            self.biomass = tiles.iter().map(|state| i64::from(state.biomass())).sum();
        }
        if settings.is_enabled(PlanetSetting::Repopulation) {
            let growing = plants.iter().filter(|plant| plant.is_growing());
            let in_plants = growing.map(|plant| plant.genome.get_raw(PlantGene::Chloroplasts));
            let in_orgots =
                orgots.genomes.iter().map(|genome| genome.get_raw(AnimalGene::Chloroplasts));
            self.chloroplasts = in_plants.chain(in_orgots).map(i64::from).sum();
        }
        self
    }

    /// The planet's chloroplasts, in multiples of a standard plant's.
    fn compute_standard_plant_equivalents(&self) -> f64 {
        self.chloroplasts as f64 / STANDARD_CHLOROPLASTS
    }
}

impl Environment<'_> {
    /// False if `species` is marked as repopulating and the planet is above the maximum.
    #[inline]
    pub(super) fn is_breeding_allowed(&self, species: SpeciesId) -> bool {
        !(self.settings.is_enabled(PlanetSetting::Repopulation)
            && self.lineages[species].repopulating
            && self.totals.compute_standard_plant_equivalents()
                > self.settings.get(PlanetSetting::RepopulationMaximum))
    }
}

/// Whether repopulation is on, its cooldown has ended, and the planet is below the threshold.
pub(super) fn is_repopulation_due(
    tick: u32,
    settings: &PlanetSettings,
    totals: &PlanetTotals,
) -> bool {
    settings.is_enabled(PlanetSetting::Repopulation)
        && tick >= totals.next_batch_tick
        && totals.compute_standard_plant_equivalents()
            < settings.get(PlanetSetting::RepopulationThreshold)
}

/// Places one batch of organisms on random tiles, each of a random species that is marked as
/// repopulating. Returns false if no species is marked.
pub(super) fn place_repopulation_batch(placer: &mut Placer) -> bool {
    let Environment { grid, settings, lineages, .. } = placer.environment;
    let iter_marked = || lineages.iter().filter(|(_, species)| species.repopulating);
    let marked_count = iter_marked().count() as u32;
    for _ in 0..settings.get_integer(PlanetSetting::RepopulationBatch) {
        let choice = placer.placing_random.next_below(marked_count) as usize;
        let Some((id, species)) = iter_marked().nth(choice) else { return false };
        let script = placer.surface.scripts.intern(species.script.as_ref());
        for _ in 0..MAX_PLACEMENT_ATTEMPTS {
            let tile = grid.choose_random_tile(placer.placing_random);
            if placer.try_place_organism(&OrganismTemplate::from_design(id, species, script), tile)
            {
                break;
            }
        }
    }
    true
}
