//! Plants: their state, the edible parts that they offer, their growth and their death.

use super::climate::{GROWTH_PERIOD_TICKS, TileClimate, compute_net_photosynthesis};
use super::context::{Environment, Surface};
use super::events::{DeathCause, PlanetEvent};
use super::genes::PlantGenome;
use super::genes::plant::{GrowthForm, PlantGene};
use super::orgots::Orgots;
use super::prefetch::{PREFETCH_BATCH_LEN, prefetch_plant_growth};
use super::scripts::ScriptId;
use super::scripts::plants::run_plant_script;
use super::scripts::sensing::PopulationCache;
use super::seeds::{Pollen, germinate_or_expire_seed, try_disperse_seed};
use super::species::SpeciesId;
use super::step::{TILE_RUN_LEN, iter_due_tile_runs};
use super::tiles::{MIN_EDIBLE_ENERGY, flag};
use crate::base::bits::bits_if;
use crate::base::energy::{ENERGY_UNIT, Energy, scale_energy};
use crate::base::grid::TileIndex;
use crate::script::machine::Machine;

/// The fraction of its full mass that a plant keeps underground, where it cannot be grazed.
const ROOT_FRACTION: f64 = 0.2;
/// The fraction of its current mass that a plant sheds as litter per tick.
const SHEDDING_RATE: f64 = 0.0004;
/// The fraction of its full mass that a plant spends on metabolism per tick.
const UPKEEP_RATE: f64 = 0.0001;
/// The capacity of each of the nectar, fruit and seed stores, as a fraction of the full mass.
const CROP_CAPACITY_FRACTION: f64 = 0.35;
/// The fraction of growth that goes to nectar when its gene is 1; likewise for fruit.
const NECTAR_GROWTH_FRACTION: f64 = 0.45;
const FRUIT_GROWTH_FRACTION: f64 = 0.45;
/// The fraction of growth that goes to seeds before any goes to mass.
const SEED_GROWTH_FRACTION: f64 = 0.2;

/// The plant or dormant seed on a tile. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Plant {
    /// [`SpeciesId::NONE`] on an empty tile.
    pub(crate) species: SpeciesId,
    /// A dormant seed does not count towards the population. All its energy is in `seeds`.
    pub(crate) is_dormant: bool,
    pub(crate) birth_tick: u32,
    /// Roots and leaves.
    pub(crate) mass: Energy,
    pub(crate) nectar: Energy,
    pub(crate) fruit: Energy,
    pub(crate) seeds: Energy,
    /// The last pollen that a nectar eater brought.
    pub(super) pollen: Pollen,
    pub(crate) genome: PlantGenome,
}

impl Plant {
    /// Whether this is a plant, and not a dormant seed or an empty tile.
    pub(crate) fn is_growing(&self) -> bool {
        self.species != SpeciesId::NONE && !self.is_dormant
    }

    /// The energy in all its parts.
    pub(super) fn compute_energy(&self) -> Energy {
        self.mass + self.nectar + self.fruit + self.seeds
    }

    /// The mass above the roots.
    #[inline]
    pub(crate) fn compute_leaf_mass(&self) -> Energy {
        (self.mass - scale_energy(self.genome.compute_full_mass(), ROOT_FRACTION)).max(0)
    }

    #[inline]
    fn compute_tile_flags(&self) -> u16 {
        bits_if(self.is_growing() && self.genome.growth_form() == GrowthForm::Tree, flag::TREE)
            | bits_if(self.compute_leaf_mass() >= MIN_EDIBLE_ENERGY, flag::LEAVES)
            | bits_if(self.nectar >= MIN_EDIBLE_ENERGY / 2, flag::NECTAR)
            | bits_if(self.fruit >= MIN_EDIBLE_ENERGY, flag::FRUIT)
            | bits_if(self.is_dormant || self.seeds >= self.genome.compute_seed_cost(), flag::SEEDS)
    }

    /// Distributes `growth` among the stores and the mass. Returns what exceeds their capacities.
    #[inline]
    fn allocate_growth(&mut self, growth: Energy) -> Energy {
        let (genome, mut remaining) = (&self.genome, growth);
        let (full_mass, capacity) = (genome.compute_full_mass(), genome.compute_store_capacity());
        let mut fill_store = |store: &mut Energy, offer: Energy, limit: Energy| {
            let taken = offer.min(remaining).min(limit - *store).max(0);
            *store += taken;
            remaining -= taken;
        };
        if self.mass >= scale_energy(full_mass, ROOT_FRACTION) {
            let nectar_fraction = NECTAR_GROWTH_FRACTION * genome.get_fraction(PlantGene::Nectar);
            let fruit_fraction = FRUIT_GROWTH_FRACTION * genome.get_fraction(PlantGene::Fruit);
            fill_store(&mut self.nectar, scale_energy(growth, nectar_fraction), capacity);
            fill_store(&mut self.fruit, scale_energy(growth, fruit_fraction), capacity);
            fill_store(&mut self.seeds, scale_energy(growth, SEED_GROWTH_FRACTION), capacity);
        }
        fill_store(&mut self.mass, growth, full_mass);
        fill_store(&mut self.seeds, growth, capacity);
        remaining
    }
}

impl PlantGenome {
    /// The mass at which the plant stops growing.
    #[inline]
    pub(crate) fn compute_full_mass(&self) -> Energy {
        20 * ENERGY_UNIT + Energy::from(self.get_raw(PlantGene::Size)) * ENERGY_UNIT / 100
    }

    /// The capacity of each of the nectar, fruit and seed stores.
    #[inline]
    pub(super) fn compute_store_capacity(&self) -> Energy {
        scale_energy(self.compute_full_mass(), CROP_CAPACITY_FRACTION)
    }

    /// The energy that one seed takes from the seed store.
    #[inline]
    pub(super) fn compute_seed_cost(&self) -> Energy {
        2 * ENERGY_UNIT + self.compute_full_mass() / 12
    }

    /// The tile flags of which a tile needs one for the plant to grow there.
    #[inline]
    pub(super) fn compute_habitat_flags(&self) -> u16 {
        if self.growth_form() == GrowthForm::Floating { flag::WATER } else { flag::LAND }
    }

    /// How well `climate` suits the plant, from 0 to 1.
    #[inline]
    pub(crate) fn compute_climate_suitability(&self, climate: TileClimate) -> f64 {
        if climate.flags & self.compute_habitat_flags() == 0 {
            return 0.0;
        }
        let compute_fit = |deviation: f64, tolerance: f64| {
            (1.0 - deviation * deviation / (tolerance * tolerance)).max(0.0)
        };
        let temperature_deviation = climate.temperature - self.get_number(PlantGene::Temperature);
        let rain_deviation = climate.rain - self.get_fraction(PlantGene::Moisture);
        compute_fit(temperature_deviation, self.get_number(PlantGene::TemperatureTolerance))
            * compute_fit(rain_deviation, self.get_fraction(PlantGene::MoistureTolerance).max(0.01))
    }

    /// The leaf area, reduced by the costs of wood, climate tolerance and life span.
    #[inline]
    fn compute_effective_leaf_area(&self) -> f64 {
        let wood_factor = match self.growth_form() {
            GrowthForm::Grass | GrowthForm::Floating => 1.0,
            GrowthForm::Shrub => 0.9,
            GrowthForm::Tree => 0.7,
        };
        let hardiness_factor = (1.0
            - 0.4 / 60.0 * self.get_number(PlantGene::TemperatureTolerance))
            * (1.0 - 0.4 * self.get_fraction(PlantGene::MoistureTolerance));
        let longevity_factor = 1.0 - 0.015e-3 * self.get_number(PlantGene::LifeSpan);
        (0.9 + 2.0 * self.get_fraction(PlantGene::Size))
            * wood_factor
            * hardiness_factor
            * longevity_factor
    }
}

impl Surface<'_> {
    /// Updates the state of `tile` from its plant. Needed after any change to the plant.
    #[inline(always)]
    pub(super) fn sync_plant_tile(&mut self, tile: TileIndex) {
        let (plant, state) = (&self.plants[tile], &mut self.tiles[tile]);
        state.plant_species = if plant.is_dormant { 0 } else { plant.species.0 };
        state.plant_mass = (plant.mass / ENERGY_UNIT) as u8;
        state.replace_flags(flag::PLANT_MASK, plant.compute_tile_flags());
    }
}

/// Removes any plant or seed from `tile`. Returns its energy, which the caller must account for.
pub(super) fn remove_plant(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
    cause: DeathCause,
) -> Energy {
    let plant = std::mem::take(&mut surface.plants[tile]);
    if plant.genome.script() != ScriptId::NONE {
        surface.plant_memories.remove(&tile);
    }
    if plant.is_growing() {
        surface.events.push(PlanetEvent::Died {
            species: plant.species,
            cause,
            orgot_id: 0,
            killer: SpeciesId::NONE,
            age: environment.tick.wrapping_sub(plant.birth_tick),
            tile: tile as u32,
        });
    }
    surface.sync_plant_tile(tile);
    plant.compute_energy()
}

/// Turns any plant or seed on `tile` into litter.
pub(super) fn kill_plant(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
    cause: DeathCause,
) {
    let remains = remove_plant(environment, surface, tile, cause);
    surface.add_litter(tile, remains);
}

/// Updates the plants and dormant seeds that are due in this tick, and returns the energy that they
/// captured from light. The only change to `orgots` is that sticky seeds attach to them.
pub(super) fn update_due_plants_and_seeds(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    population_cache: &mut PopulationCache,
) -> i64 {
    const RUNS_PER_BATCH: usize = PREFETCH_BATCH_LEN / TILE_RUN_LEN;
    let (initial_captured, plane_len) = (surface.ledger.captured, surface.plants.len());
    let iter_runs = || iter_due_tile_runs(environment.tick, GROWTH_PERIOD_TICKS, plane_len);
    let (mut runs_to_prefetch, mut machine) = (iter_runs(), Machine::default());
    for (run_index, run) in iter_runs().enumerate() {
        if run_index % RUNS_PER_BATCH == 0 {
            let batch = runs_to_prefetch.by_ref().take(RUNS_PER_BATCH);
            prefetch_plant_growth(environment, surface, batch);
        }
        for tile in run {
            if surface.tiles[tile].plant_species != 0 {
                update_plant(environment, surface, orgots, population_cache, tile, &mut machine);
            } else if surface.tiles[tile].has_any_flag(flag::SEEDS) {
                germinate_or_expire_seed(environment, surface, tile);
            }
        }
    }
    population_cache.clear();
    surface.ledger.captured - initial_captured
}

/// Applies one growth period to the plant on `tile`: ageing, light, upkeep, its script and seeding.
#[inline]
fn update_plant(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    population_cache: &mut PopulationCache,
    tile: TileIndex,
    machine: &mut Machine,
) {
    let Plant { genome, birth_tick, .. } = &surface.plants[tile];
    if environment.tick.wrapping_sub(*birth_tick) >= genome.get_raw(PlantGene::LifeSpan) as u32 {
        return kill_plant(environment, surface, tile, DeathCause::OldAge);
    }
    let leaf_area = genome.compute_effective_leaf_area()
        * genome.compute_climate_suitability(surface.compute_climate(environment.terrain, tile));
    let chloroplasts = genome.get_number(PlantGene::Chloroplasts);
    let gain =
        compute_net_photosynthesis(environment, surface.tiles, tile, chloroplasts, leaf_area);

    let (plant, period) = (&mut surface.plants[tile], f64::from(GROWTH_PERIOD_TICKS));
    let gain = gain.max(-plant.mass);
    plant.mass += gain.min(0);
    let surplus = plant.allocate_growth(gain.max(0));
    let upkeep =
        scale_energy(plant.genome.compute_full_mass(), UPKEEP_RATE * period).min(plant.mass);
    plant.mass -= upkeep;
    let shed_mass = scale_energy(plant.mass, SHEDDING_RATE * period);
    plant.mass -= shed_mass;
    let has_starved = plant.mass < ENERGY_UNIT;

    surface.ledger.record_photosynthesis(gain);
    surface.ledger.spent += i64::from(upkeep);
    surface.add_litter(tile, shed_mass + surplus);
    if has_starved {
        return kill_plant(environment, surface, tile, DeathCause::Starvation);
    }
    let breeds_by_seed = surface.plants[tile].genome.script() == ScriptId::NONE || {
        run_plant_script(environment, surface, orgots, population_cache, tile, machine);
        !surface.scripts.controls_breeding(surface.plants[tile].genome.script())
    };
    if breeds_by_seed {
        try_disperse_seed(environment, surface, orgots, tile);
    }
    surface.sync_plant_tile(tile);
}

/// The initial mass of a plant that is placed, as opposed to grown from a seed.
pub(super) fn compute_placed_mass(genome: &PlantGenome) -> Energy {
    scale_energy(genome.compute_full_mass(), 0.65)
}
