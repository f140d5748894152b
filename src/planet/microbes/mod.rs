//! The planet's microbes: the living species, each patch's community, and the epoch.
//!
//! This module derives patches and supplies from the terrain and settings, and passes them to
//! [`crate::microbes`] as plain data.

pub mod patch_map;
pub mod supply;

use std::sync::Arc;

use self::patch_map::{Patch, PatchMap, add_to_count, iter_region_runs};
pub(crate) use self::supply::scale_by_ratio;
use super::name_generator::generate_microbe_name;
use super::settings::{PlanetSetting, PlanetSettings};
use super::terrain::Terrain;
use crate::base::names::is_same_name;
use crate::base::random::RandomStream;
use crate::microbes::community::{
    Community, EnergySupply, EpochEnergyBudget, PerTrophicMode, Resident,
};
use crate::microbes::design::MicrobeDesign;
use crate::microbes::evolution;
use crate::microbes::species::MicrobeSpecies;

/// The first species. It gathers both light and debris, inefficiently.
const ANCESTOR_DESIGN: MicrobeDesign =
    MicrobeDesign { chloroplasts: 1, flagella: 1, ..MicrobeDesign::without_organelles(15.0) };

/// The state of all microbes on a planet.
#[derive(Clone, Debug)]
pub(crate) struct Microbes {
    /// The number of epochs that have run, including those of deep time.
    pub(crate) epoch: u32,
    /// The patches, which change only with the terrain.
    pub(crate) patch_map: Arc<PatchMap>,
    /// Indexed by patch.
    pub(crate) communities: Vec<Community>,
    /// The living species, sorted by id.
    pub(crate) species: Vec<MicrobeSpecies>,
    /// The highest species id allocated so far.
    pub(crate) last_id: u32,
    /// The names that users have given. None is generated or accepted again.
    pub(super) given_names: Vec<String>,
    /// Set by a release, so that the new species' first populations match the prediction.
    pub(super) skips_next_evolution: bool,
    /// The world's seed, which permutes the generated names.
    seed: u32,
}

impl Microbes {
    /// Creates an empty community in each patch. See [`PatchMap::new`] for `host_by_region`.
    pub(super) fn without_species(
        terrain: &Terrain,
        host_by_region: Option<Vec<u32>>,
        seed: u32,
    ) -> Self {
        let map = PatchMap::new(terrain, host_by_region);
        Self {
            epoch: 0,
            communities: vec![Community::default(); map.patches.len()],
            patch_map: Arc::new(map),
            species: Vec::new(),
            last_id: 0,
            given_names: Vec::new(),
            skips_next_evolution: false,
            seed,
        }
    }

    /// Adds the ancestor to every patch in which it can live. In sunless patches it depends on
    /// sinking debris, so every patch starts with one epoch's leftover.
    pub(super) fn introduce_ancestor(&mut self, settings: &PlanetSettings) {
        let ancestor_index = self.add_species(None, None, ANCESTOR_DESIGN);
        self.distribute_supplies(settings);
        for (community, patch) in self.communities.iter_mut().zip(&self.patch_map.patches) {
            let environment = patch.to_environment();
            community.residents = vec![community.build_candidate_resident(
                environment,
                ancestor_index,
                &ANCESTOR_DESIGN,
            )];
            community.leftover = community.update_populations(environment).leftover;
        }
        self.distribute_supplies(settings);
        self.cull_and_store_leftovers(settings);
    }

    /// Sums the communities' leftover energy, in fixed point.
    pub(crate) fn sum_stored_energy(&self) -> i64 {
        self.communities.iter().map(|community| community.leftover).sum()
    }

    /// Sums the populations of all patches by trophic mode, saturating at `u32::MAX`.
    pub(crate) fn count_population_by_mode(&self) -> PerTrophicMode<u32> {
        let mut populations = PerTrophicMode::<u32>::default();
        for resident in self.communities.iter().flat_map(|community| &community.residents) {
            let total = &mut populations[resident.trophic_mode as usize];
            *total = total.saturating_add(resident.population);
        }
        populations
    }

    /// The index in [`Self::species`] of the living species called `name`.
    pub(crate) fn find_species_index(&self, name: &str) -> Option<usize> {
        self.species.iter().position(|species| is_same_name(&species.name, name))
    }

    /// Runs one epoch on each community's `decomposed_energy`. Returns each patch's energy budget.
    pub(super) fn run_epoch(
        &mut self,
        settings: &PlanetSettings,
        random: &mut RandomStream,
    ) -> Vec<EpochEnergyBudget> {
        self.epoch += 1;
        self.distribute_supplies(settings);
        self.species.iter_mut().for_each(|species| species.last_round = None);
        if !std::mem::take(&mut self.skips_next_evolution)
            && settings.is_enabled(PlanetSetting::AutoEvo)
        {
            self.evolve_and_migrate(settings, random);
        }
        self.cull_and_store_leftovers(settings)
    }

    fn evolve_and_migrate(&mut self, settings: &PlanetSettings, random: &mut RandomStream) {
        let Self { patch_map: map, communities, species, last_id, given_names, seed, .. } = self;
        let environments: Vec<_> = map.patches.iter().map(Patch::to_environment).collect();
        if settings.is_enabled(PlanetSetting::Mutation) {
            let allocate_identity = || allocate_id_and_name(last_id, given_names, *seed);
            evolution::evolve_species(
                species,
                communities,
                &environments,
                allocate_identity,
                random,
            );
        }
        evolution::migrate_species(
            species,
            communities,
            &environments,
            map.patches.iter().map(|patch| patch.neighbours.as_slice()),
            get_max_residents(settings),
            random,
        );
    }

    /// Culls each community, stores its leftover, and removes the extinct species.
    fn cull_and_store_leftovers(&mut self, settings: &PlanetSettings) -> Vec<EpochEnergyBudget> {
        let finish_community = |(community, patch): (&mut Community, &Patch)| {
            let budget = community
                .update_populations_and_cull(patch.to_environment(), get_max_residents(settings));
            community.leftover = budget.leftover;
            budget
        };
        let budgets = self
            .communities
            .iter_mut()
            .zip(&self.patch_map.patches)
            .map(finish_community)
            .collect();
        self.remove_extinct_species();
        budgets
    }

    /// Appends a species, with a generated name if `given_name` is `None`. Returns its index.
    fn add_species(
        &mut self,
        given_name: Option<String>,
        parent: Option<u32>,
        design: MicrobeDesign,
    ) -> usize {
        self.given_names.extend(given_name.clone());
        let (id, generated_name) =
            allocate_id_and_name(&mut self.last_id, &self.given_names, self.seed);
        let name = given_name.unwrap_or(generated_name);
        self.species.push(MicrobeSpecies { id, name, parent_id: parent, design, last_round: None });
        self.species.len() - 1
    }

    fn remove_extinct_species(&mut self) {
        evolution::remove_extinct_species(&mut self.species, &mut self.communities);
    }

    /// Adds a species to the patch at `patch_index`, or to all patches if that is `None`. In a full
    /// patch it displaces the rarest resident.
    pub(super) fn release_species(
        &mut self,
        name: String,
        parent_id: Option<u32>,
        design: MicrobeDesign,
        patch_index: Option<usize>,
        settings: &PlanetSettings,
    ) {
        let species_index = self.add_species(Some(name), parent_id, design);
        let max_residents = get_max_residents(settings);
        for (index, (community, patch)) in
            self.communities.iter_mut().zip(&self.patch_map.patches).enumerate()
        {
            if patch_index.is_none_or(|selected| selected == index) {
                let environment = patch.to_environment();
                if community.residents.len() >= max_residents {
                    community.update_populations_and_cull(environment, max_residents - 1);
                }
                let resident =
                    community.build_candidate_resident(environment, species_index, &design);
                community.residents.push(resident);
                community.update_populations(environment);
            }
        }
        self.skips_next_evolution = true;
        self.remove_extinct_species();
    }

    /// The population that `design` would have in each patch, one epoch after its release.
    pub(crate) fn predict_populations(
        &self,
        design: MicrobeDesign,
        settings: &PlanetSettings,
    ) -> Vec<u32> {
        let mut trial = self.clone();
        trial.release_species(String::new(), None, design, None, settings);
        trial.distribute_supplies(settings);
        trial.cull_and_store_leftovers(settings);
        let is_released_species = |resident: &&Resident| {
            trial.species[resident.species_index as usize].id == trial.last_id
        };
        let get_population = |community: &Community| {
            let resident = community.residents.iter().find(is_released_species);
            resident.map_or(0, |resident| resident.population)
        };
        trial.communities.iter().map(get_population).collect()
    }

    /// Removes a species from a patch; `None` selects all species, or all patches. Returns, for each
    /// patch that lost a resident, the energy in its remaining populations.
    pub(super) fn remove_species(
        &mut self,
        species_index: Option<usize>,
        patch_index: Option<usize>,
    ) -> Vec<Option<i64>> {
        let remove_residents = |(index, (community, patch)): (usize, (&mut Community, &Patch))| {
            let previous_count = community.residents.len();
            if patch_index.is_none_or(|selected| selected == index) {
                community.residents.retain(|resident| {
                    species_index.is_some_and(|removed| removed != resident.species_index as usize)
                });
            }
            (community.residents.len() < previous_count)
                .then(|| community.update_populations(patch.to_environment()).living)
        };
        let patches = self.communities.iter_mut().zip(&self.patch_map.patches).enumerate();
        let living_energies = patches.map(remove_residents).collect();
        self.remove_extinct_species();
        living_energies
    }

    /// Rebuilds the patches after a terrain edit. A new patch inherits the residents of the old
    /// patch that it overlaps most, and debris from each old patch in proportion to the overlap.
    pub(super) fn remap_patches(
        &mut self,
        old_terrain: &Terrain,
        new_terrain: &Terrain,
        settings: &PlanetSettings,
    ) {
        let new_map = PatchMap::new(new_terrain, None);
        // For each new patch: (old patch index, shared tile count).
        let mut overlaps_by_patch = vec![Vec::new(); new_map.patches.len()];
        for (tiles, new_region) in iter_region_runs(new_terrain) {
            let overlaps = &mut overlaps_by_patch[new_map.patch_by_region[new_region] as usize];
            for old_run in old_terrain.region_by_tile[tiles].chunk_by(PartialEq::eq) {
                let old_patch = self.patch_map.patch_by_region[old_run[0] as usize];
                add_to_count(overlaps, old_patch, old_run.len() as u32);
            }
        }
        self.communities = overlaps_by_patch
            .iter()
            .zip(&new_map.patches)
            .map(|(overlaps, patch)| self.inherit_community(patch, overlaps, settings))
            .collect();
        self.patch_map = Arc::new(new_map);
        self.remove_extinct_species();
    }

    /// Builds the community of the new `patch`. `overlaps` pairs the index of each old patch with
    /// the number of tiles that it shares with `patch`.
    fn inherit_community(
        &self,
        patch: &Patch,
        overlaps: &[(u32, u32)],
        settings: &PlanetSettings,
    ) -> Community {
        let inherit_energy = |get_energy: fn(&Community) -> i64| -> i64 {
            let prorate_energy = |&(old_patch, shared_tile_count): &(u32, u32)| {
                scale_by_ratio(
                    get_energy(&self.communities[old_patch as usize]),
                    shared_tile_count,
                    self.patch_map.patches[old_patch as usize].tile_count,
                )
            };
            overlaps.iter().map(prorate_energy).sum()
        };
        let largest_overlap = overlaps.iter().max_by_key(|(_, tile_count)| tile_count);
        let source_patch = largest_overlap.map_or(0, |&(old_patch, _)| old_patch as usize);
        let mut community = Community {
            residents: self.communities[source_patch].residents.clone(),
            supply: EnergySupply {
                local_debris: inherit_energy(|old| old.supply.local_debris),
                imported_debris: inherit_energy(|old| old.supply.imported_debris),
                previous_leftover: inherit_energy(|old| old.supply.previous_leftover),
                ..patch.compute_light_and_sulphide_supply(settings)
            },
            decomposed_energy: inherit_energy(|old| old.decomposed_energy),
            leftover: inherit_energy(|old| old.leftover),
        };
        community.recompute_resource_scores(patch.to_environment(), &self.species);
        community.update_populations(patch.to_environment());
        community
    }
}

/// Advances `last_id` to the next id whose generated name is not in `given_names`. Returns that id
/// and name.
fn allocate_id_and_name(last_id: &mut u32, given_names: &[String], seed: u32) -> (u32, String) {
    loop {
        *last_id += 1;
        let name = generate_microbe_name(seed, *last_id);
        if !given_names.iter().any(|given_name| is_same_name(given_name, &name)) {
            return (*last_id, name);
        }
    }
}

fn get_max_residents(settings: &PlanetSettings) -> usize {
    settings.get_integer(PlanetSetting::MicrobeSpecies) as usize
}
