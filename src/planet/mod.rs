//! The planet model: its state, the phases of its tick, its commands, census and save columns.
//!
//! [`Planet::step`] lists the phases. Each is a function over the parts of the state that it reads
//! and writes; `context` defines the two groups of borrows that most of them take.

mod accessors;
pub mod arena;
pub mod biomes;
pub mod catalogue;
pub mod census;
pub mod climate;
pub mod commands;
mod compatibility;
pub mod context;
pub mod detritus;
pub mod dna;
pub mod events;
pub mod fire;
pub mod founding;
pub mod genes;
pub mod geology;
pub mod heredity;
pub mod light;
pub mod members;
pub mod microbes;
pub mod name_generator;
pub mod orgots;
pub mod placement;
pub mod plague;
pub mod plankton;
pub mod plants;
mod prefetch;
pub mod presets;
pub mod pyramid;
pub mod repopulation;
pub mod save;
pub mod scenario;
pub mod scripts;
pub mod seeds;
pub mod settings;
pub mod speciation;
pub mod species;
pub mod species_review;
mod step;
pub mod terrain;
pub mod tiles;
pub mod weather;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::climate::Daylight;
use self::context::{borrow_environment, borrow_surface};
use self::events::PlanetEvent;
use self::fire::BurningTile;
use self::genes::{AnimalGenome, PlantGenome};
use self::microbes::Microbes;
use self::orgots::body::Body;
use self::orgots::{OrgotIndex, Orgots};
use self::placement::Placer;
use self::plants::Plant;
use self::repopulation::PlanetTotals;
use self::scripts::{ScriptId, ScriptLibrary, ScriptMemory};
use self::settings::PlanetSettings;
use self::species::{Lineages, SpeciesId};
use self::species_review::SpeciesReview;
use self::step::Scratch;
use self::terrain::Terrain;
use self::tiles::Tiles;
use self::weather::WeatherEvent;
use crate::base::energy::Ledger;
use crate::base::grid::{Grid, TileIndex};
use crate::base::random::RandomStream;

/// One random stream for each subsystem, so that a change in one leaves the others' draws alone.
#[derive(Clone)]
struct PlanetStreams {
    /// Turn order, orgots' decisions, fights and orgots' scripts.
    behaviour: RandomStream,
    /// Mate choice, inheritance and birth of orgots.
    heredity: RandomStream,
    /// Seed dispersal, inheritance and scripts of plants.
    plants: RandomStream,
    /// Organisms placed by founding, commands and repopulation.
    placing: RandomStream,
    /// Fire, plague and weather.
    disasters: RandomStream,
    /// The names of new species.
    naming: RandomStream,
    /// Microbe evolution.
    microbes: RandomStream,
}

impl PlanetStreams {
    fn new(seed: u32) -> Self {
        Self {
            behaviour: RandomStream::new(seed, "behaviour"),
            heredity: RandomStream::new(seed, "heredity"),
            plants: RandomStream::new(seed, "plants"),
            placing: RandomStream::new(seed, "placing"),
            disasters: RandomStream::new(seed, "disasters"),
            naming: RandomStream::new(seed, "naming"),
            microbes: RandomStream::new(seed, "microbes"),
        }
    }
}

/// The complete state of a simulated planet.
///
/// It consists of flat arrays, and shares what rarely changes, so a clone is a few block copies.
#[derive(Clone)]
pub struct Planet {
    tick: u32,
    grid: Grid,
    settings: PlanetSettings,
    terrain: Arc<Terrain>,
    lineages: Arc<Lineages>,
    /// By species index. A species that was added since the last tick has no entry yet.
    species_reviews: Vec<SpeciesReview>,
    tiles: Tiles,
    /// By tile.
    plants: Vec<Plant>,
    orgots: Orgots,
    scripts: Arc<ScriptLibrary>,
    /// The script memory of each plant whose script has run.
    plant_memories: BTreeMap<TileIndex, ScriptMemory>,
    microbes: Arc<Microbes>,
    /// By region: the energy available to filter feeders.
    plankton: Vec<i64>,
    /// By region: the energy of the detritus that has decayed in this epoch.
    debris: Vec<i64>,
    fires: Vec<BurningTile>,
    weather_events: Vec<WeatherEvent>,
    /// Whether any orgot may be sick.
    has_plague: bool,
    totals: PlanetTotals,
    streams: PlanetStreams,
    ledger: Ledger,
    /// The number of living animals, summed over all ticks.
    animal_updates: u64,
    /// The events since the last call of `clear_events`.
    events: Vec<PlanetEvent>,
    /// Derived from `tick` and `settings`.
    daylight: Daylight,
    scratch: Scratch,
}

impl Planet {
    /// A planet at tick 0 with no organisms.
    fn new_barren(terrain: impl Into<Arc<Terrain>>, seed: u32, settings: PlanetSettings) -> Self {
        let terrain = terrain.into();
        let grid = terrain.grid;
        let mut tiles = Tiles::new(&grid);
        grid.iter_tiles().for_each(|tile| tiles[tile].flags = terrain.ground[tile].to_tile_flags());
        Self {
            tick: 0,
            grid,
            daylight: Daylight::new(0, &settings),
            settings,
            lineages: Arc::default(),
            species_reviews: Vec::new(),
            tiles,
            plants: vec![Plant::default(); grid.plane_len()],
            orgots: Orgots::default(),
            scripts: Arc::default(),
            plant_memories: BTreeMap::new(),
            microbes: Arc::new(Microbes::without_species(&terrain, None, seed)),
            plankton: vec![0; terrain.regions.len()],
            debris: vec![0; terrain.regions.len()],
            terrain,
            fires: Vec::new(),
            weather_events: Vec::new(),
            has_plague: false,
            totals: PlanetTotals::default(),
            streams: PlanetStreams::new(seed),
            ledger: Ledger::default(),
            animal_updates: 0,
            events: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Restarts every random stream from `seed`, so that a copy of the planet runs differently.
    pub(crate) fn reseed(&mut self, seed: u32) {
        self.streams = PlanetStreams::new(seed);
    }

    /// Discards the pending events. The caller of `step` does so once it has read them.
    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }

    /// Frees the event buffer's memory beyond `capacity` events.
    pub(crate) fn shrink_event_buffer(&mut self, capacity: usize) {
        self.events.shrink_to(capacity);
    }

    /// Recomputes the daylight. Needed after the tick or the settings change.
    fn update_daylight(&mut self) {
        self.daylight = Daylight::new(self.tick, &self.settings);
    }

    /// Recounts the planet-wide totals that the settings need.
    fn recount_enabled_totals(&mut self) {
        self.totals = self.totals.recount_enabled(&self.settings, self.borrow_populations());
    }

    #[inline]
    fn borrow_placer(&mut self) -> Placer<'_> {
        Placer {
            environment: borrow_environment!(self),
            surface: borrow_surface!(self),
            orgots: &mut self.orgots,
            placing_random: &mut self.streams.placing,
            heredity_random: &mut self.streams.heredity,
        }
    }

    // The remaining methods populate a barren planet, at founding or from a save.

    /// Adds the ancestral microbe species, and records its energy as placed.
    fn introduce_first_microbes(&mut self) {
        Arc::make_mut(&mut self.microbes).introduce_ancestor(&self.settings);
        self.ledger.placed += self.microbes.sum_stored_energy();
    }

    /// The id of the script in the design of `species`, added to the library if necessary.
    fn intern_species_script(&mut self, species: SpeciesId) -> ScriptId {
        self.scripts.intern(self.lineages[species].script.as_ref())
    }

    fn place_plant(&mut self, species: SpeciesId, tile: TileIndex, genome: PlantGenome) {
        self.borrow_placer().place_plant(species, tile, genome);
    }

    /// Places an orgot with the DNA of its species' origin.
    fn place_orgot(
        &mut self,
        species: SpeciesId,
        tile: TileIndex,
        genome: AnimalGenome,
        age: u32,
    ) -> OrgotIndex {
        let dna = self.lineages[species].dna;
        self.borrow_placer().place_orgot(species, tile, genome, dna, age)
    }

    fn build_body(&mut self, species: SpeciesId, genome: &AnimalGenome, is_female: bool) -> Body {
        self.orgots.build_body(species, genome, is_female, &borrow_environment!(self))
    }

    fn sync_orgot_tile(&mut self, index: OrgotIndex) {
        self.orgots.sync_tile(index, &mut self.tiles);
    }

    fn sync_plant_tile(&mut self, tile: TileIndex) {
        borrow_surface!(self).sync_plant_tile(tile);
    }

    fn mark_weather_tiles(&mut self, event: WeatherEvent) {
        borrow_surface!(self).mark_weather_tiles(&self.terrain, event);
    }
}
