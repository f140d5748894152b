//! Read-only access to a planet, for the layers above: getters, then queries that compute a value.

use std::sync::Arc;

use super::Planet;
use super::climate::{self, TileClimate};
use super::context::borrow_environment;
use super::dna::Dna;
use super::events::PlanetEvent;
use super::genes::AnimalGenome;
use super::members::{Populations, SpeciesMember};
use super::microbes::Microbes;
use super::orgots::body::Body;
use super::orgots::{LifeHistory, OrgotIndex, OrgotState, Orgots};
use super::plants::Plant;
use super::scripts::execution::{Organism, ScriptInputs};
use super::scripts::{ScriptLibrary, ScriptMemory};
use super::settings::PlanetSettings;
use super::species::{Lineages, SpeciesId};
use super::terrain::Terrain;
use super::tiles::{TileState, Tiles};
use crate::base::energy::Ledger;
use crate::base::grid::{Grid, TileIndex};
use crate::script::machine::ExecutionTrace;

impl Planet {
    /// The number of ticks simulated so far.
    #[inline]
    pub(crate) fn tick(&self) -> u32 {
        self.tick
    }

    /// The size and layout of the map.
    #[inline]
    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    /// The current settings.
    #[inline]
    pub(crate) fn settings(&self) -> &PlanetSettings {
        &self.settings
    }

    /// The ground and biomes. A terrain edit replaces the `Arc`.
    #[inline]
    pub(crate) fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// Every plant and animal species, living or extinct.
    #[inline]
    pub(crate) fn lineages(&self) -> &Arc<Lineages> {
        &self.lineages
    }

    /// The flags, occupants, trail and detritus of each tile.
    #[inline]
    pub(crate) fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The plant or dormant seed of each tile. An empty tile has [`SpeciesId::NONE`].
    #[inline]
    pub(crate) fn plants(&self) -> &[Plant] {
        &self.plants
    }

    /// The living animals.
    #[inline]
    pub(crate) fn orgots(&self) -> &Orgots {
        &self.orgots
    }

    /// The compiled scripts that genomes refer to.
    #[inline]
    pub(crate) fn scripts(&self) -> &ScriptLibrary {
        &self.scripts
    }

    /// The microbe species and the community of each patch.
    #[inline]
    pub(crate) fn microbes(&self) -> &Microbes {
        &self.microbes
    }

    /// The energy available to filter feeders, by region.
    #[inline]
    pub(crate) fn plankton(&self) -> &[i64] {
        &self.plankton
    }

    /// The energy of the detritus that has decayed in this epoch, by region.
    #[cfg(all(test, not(target_arch = "wasm32")))]
    pub(crate) fn debris(&self) -> &[i64] {
        &self.debris
    }

    /// The energy totals since founding.
    #[inline]
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The number of living animals, summed over all ticks.
    #[inline]
    pub(crate) fn animal_updates(&self) -> u64 {
        self.animal_updates
    }

    /// The events since the last call of [`Self::clear_events`].
    #[inline]
    pub(crate) fn events(&self) -> &[PlanetEvent] {
        &self.events
    }

    /// The index of the orgot on `tile`, if there is one.
    #[inline]
    pub(crate) fn find_orgot_on(&self, tile: TileIndex) -> Option<OrgotIndex> {
        self.tiles[tile].find_orgot()
    }

    /// The age in ticks of the orgot at `index`.
    pub(crate) fn compute_orgot_age(&self, index: OrgotIndex) -> u32 {
        self.orgots.compute_age(index, self.tick)
    }

    /// Whether the orgot at `index` has seen a predator recently enough to be harder to kill.
    pub(crate) fn is_wary(&self, index: OrgotIndex) -> bool {
        self.orgots.states[index].is_wary(self.tick, &self.settings)
    }

    /// Whether the script of `organism` controls its breeding, in place of its genes.
    pub(crate) fn breeds_by_script(&self, organism: Organism) -> bool {
        self.scripts.controls_breeding(organism.get_script_id(&self.plants, &self.orgots))
    }

    /// What the script of the plant on `tile` would do if it ran now. Empty if it has no script.
    pub(crate) fn trace_plant_script(&self, tile: TileIndex) -> ExecutionTrace {
        let inputs = ScriptInputs {
            environment: &borrow_environment!(self),
            tiles: &self.tiles,
            plants: &self.plants,
            plant_memories: &self.plant_memories,
            orgots: &self.orgots,
            scripts: &self.scripts,
            population_cache: &self.scratch.population_cache,
        };
        inputs.trace_plant_script(tile, self.streams.plants.clone())
    }

    /// The current climate of `tile`, including the effects of weather events.
    #[inline]
    pub(crate) fn compute_tile_climate(&self, tile: TileIndex) -> TileClimate {
        climate::compute_tile_climate(&self.terrain, &self.tiles, &self.tiles.weather, tile)
    }

    /// The base rate of photosynthesis on `tile` over the last growth period, per unit of leaf area.
    #[inline]
    pub(crate) fn compute_light_rate(&self, tile: TileIndex) -> f64 {
        climate::compute_light_rate(&borrow_environment!(self), tile)
    }

    /// Biomass divided by capacity, as a plant on `tile` experiences it.
    #[inline]
    pub(crate) fn compute_crowding(&self, tile: TileIndex) -> f64 {
        climate::compute_crowding(&borrow_environment!(self), &self.tiles, tile)
    }

    /// The tile and genes of each living member of `species`, excluding seeds.
    pub(crate) fn collect_members(&self, species: SpeciesId) -> Vec<SpeciesMember<'_>> {
        self.borrow_populations().collect_members(species)
    }

    /// The typical genes of the living members of `species`, or its design's if there are none.
    pub(crate) fn compute_typical_genes(&self, species: SpeciesId) -> Vec<i16> {
        self.borrow_populations().compute_typical_genes(species)
    }

    /// The consensus DNA of the living orgots of `species`, or that of its origin if there are none.
    pub(crate) fn compute_consensus_dna(&self, species: SpeciesId) -> Dna {
        self.borrow_populations().compute_consensus_dna(species)
    }

    /// Whether any seed of `species` is dormant in the ground or carried by an orgot.
    pub(super) fn has_seeds(&self, species: SpeciesId) -> bool {
        self.borrow_populations().has_seeds(species)
    }

    /// Counts the living members of each species, by [`SpeciesId::index`]. Scans every organism.
    pub(crate) fn count_populations(&self) -> Vec<u32> {
        self.borrow_populations().count_by_species()
    }

    /// Sums the energy in organisms, detritus, plankton, debris and microbes. Scans every store.
    pub(crate) fn compute_stored_energy(&self) -> i64 {
        let plants = self.plants.iter().map(|plant| i64::from(plant.compute_energy()));
        let detritus = self.tiles.iter().map(|state| state.detritus);
        let detritus = detritus.map(|detritus| i64::from(detritus.litter + detritus.carcass));
        let orgots = (0..self.orgots.len()).map(|index| self.orgots.compute_energy(index));
        let regions = self.plankton.iter().chain(&self.debris).copied();
        plants.chain(detritus).chain(orgots).chain(regions).sum::<i64>()
            + self.microbes.sum_stored_energy()
    }

    /// The approximate number of bytes that a clone of the planet allocates.
    pub(crate) fn estimate_clone_bytes(&self) -> usize {
        let bytes_per_tile = size_of::<Plant>() + size_of::<TileState>() + size_of::<u8>();
        let bytes_per_orgot = size_of::<(OrgotState, Body, LifeHistory, AnimalGenome)>();
        let memories = self.orgots.memories.iter().chain(self.plant_memories.values());
        let memory_bytes: usize =
            memories.map(|memory| size_of::<ScriptMemory>() + size_of_val(&memory.cells[..])).sum();
        self.plants.len() * bytes_per_tile
            + memory_bytes
            + 3 * self.scripts.text_bytes
            + self.orgots.len() * bytes_per_orgot
    }

    pub(super) fn borrow_populations(&self) -> Populations<'_> {
        let Self { lineages, tiles, plants, orgots, .. } = self;
        Populations { lineages, tiles, plants, orgots }
    }
}
