//! Plant reproduction: pollination, seed dispersal and germination.

use super::climate::GROWTH_PERIOD_TICKS;
use super::compatibility::MatingTraits;
use super::context::{Environment, Surface};
use super::events::{DeathCause, PlanetEvent};
use super::genes::PlantGenome;
use super::genes::plant::{PLANT_GENES, PlantGene, SeedDispersal};
use super::heredity;
use super::orgots::Orgots;
use super::plants::{Plant, kill_plant};
use super::settings::{PlanetSetting, PlanetSettings};
use super::species::SpeciesId;
use super::tiles::{flag, gather_flags};
use crate::base::energy::Energy;
use crate::base::grid::{Side, TileIndex};
use crate::base::random::RandomStream;

/// The mean time for which a ripe seed stays on its plant.
const MEAN_RIPE_TICKS: u32 = 96;
/// The farthest that a drifting seed moves along each axis.
const MAX_DRIFT_TILES: u32 = 8;
/// The probability that a self-pollinated seed establishes on a free tile with an ideal climate.
const SELFED_ESTABLISHMENT_PROBABILITY: f64 = 0.5;
/// The same for a cross-pollinated seed.
const CROSSED_ESTABLISHMENT_PROBABILITY: f64 = 0.95;
const MAX_DORMANT_YEARS: u32 = 2;

/// A reference to the plant that produced some pollen. It is invalid once that plant has died.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pollen {
    /// The donor's tile. Tile 0 is a wall, and means no pollen.
    pub(super) tile: u32,
    /// Distinguishes the donor from later plants on its tile.
    pub(super) donor_birth_tick: u32,
}

impl Pollen {
    fn find_donor(self, plants: &[Plant]) -> Option<&Plant> {
        let plant = &plants[self.tile as TileIndex];
        (plant.is_growing() && plant.birth_tick == self.donor_birth_tick).then_some(plant)
    }
}

/// A seed that has left its plant and not yet landed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seed {
    /// [`SpeciesId::NONE`] means no seed.
    pub(crate) species: SpeciesId,
    pub(super) energy: Energy,
    /// Whether it has two parents.
    pub(super) is_crossed: bool,
    pub(super) genome: PlantGenome,
}

/// Deposits `carried` pollen on the plant on `tile`, if it is from another plant of the same
/// species. Returns the pollen that the visitor carries afterwards.
pub(super) fn pollinate_plant(plants: &mut [Plant], tile: TileIndex, carried: Pollen) -> Pollen {
    let own = Pollen { tile: tile as u32, donor_birth_tick: plants[tile].birth_tick };
    match carried.find_donor(plants) {
        Some(donor) if donor.species != plants[tile].species => return carried,
        Some(_) if carried != own => plants[tile].pollen = carried,
        _ => {}
    }
    own
}

/// Makes a seed from the store of the plant on `tile`, if the store is large enough.
pub(super) fn take_ripe_seed(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
) -> Option<Seed> {
    let Plant { species, seeds, pollen, genome, .. } = surface.plants[tile];
    let cost = genome.compute_seed_cost();
    if seeds < cost || !environment.is_breeding_allowed(species) {
        return None;
    }
    let has_wings_or_hooks =
        matches!(genome.seed_dispersal(), SeedDispersal::Drifting | SeedDispersal::Sticky);
    let dispersal_cost = if has_wings_or_hooks { cost / 4 } else { 0 };
    surface.plants[tile].seeds -= cost;
    surface.ledger.spent += i64::from(dispersal_cost);

    let father = pollen
        .find_donor(surface.plants)
        .filter(|donor| donor.species == species)
        .map(|donor| donor.genome)
        .filter(|father| can_cross_pollinate(&genome, father, environment.settings));
    let (genome, _) = create_seedling_genome(environment, genome, father, surface.plant_random);
    Some(Seed { species, energy: cost - dispersal_cost, is_crossed: father.is_some(), genome })
}

/// Whether two genomes are within the mating distance.
pub(super) fn can_cross_pollinate(
    mother: &PlantGenome,
    father: &PlantGenome,
    settings: &PlanetSettings,
) -> bool {
    MatingTraits::Plant(*mother).can_interbreed(&MatingTraits::Plant(*father), settings)
}

/// Recombines and mutates the parents' genes; the script stays the mother's. Also returns the
/// mutation rate that was applied.
pub(super) fn create_seedling_genome(
    environment: &Environment,
    mother: PlantGenome,
    father: Option<PlantGenome>,
    random: &mut RandomStream,
) -> (PlantGenome, f64) {
    let (mut genome, settings) = (mother, environment.settings);
    if let Some(father) = father {
        heredity::recombine_genes(&PLANT_GENES, genome.values_mut(), father.values(), random);
    }
    let rate = genome.get_fraction(PlantGene::MutationRate);
    heredity::mutate_genes(
        &PLANT_GENES,
        genome.values_mut(),
        rate,
        settings,
        |_| SpeciesId::NONE,
        random,
    );
    (genome, rate)
}

/// With a fixed probability per growth period, disperses a seed from the plant on `tile`.
#[inline]
pub(super) fn try_disperse_seed(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    tile: TileIndex,
) {
    let plant = &surface.plants[tile];
    if plant.seeds >= plant.genome.compute_seed_cost()
        && surface.plant_random.next_below(MEAN_RIPE_TICKS) < GROWTH_PERIOD_TICKS
    {
        disperse_seed(environment, surface, orgots, tile);
    }
}

#[inline(never)]
fn disperse_seed(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    tile: TileIndex,
) {
    let dispersal = surface.plants[tile].genome.seed_dispersal();
    let Some(seed) = take_ripe_seed(environment, surface, tile) else { return };
    let (grid, random) = (&environment.grid, &mut *surface.plant_random);
    let landing_tile = if dispersal == SeedDispersal::Drifting {
        let (x, y) = grid.get_position(tile);
        let mut drift = |coordinate: u32| {
            i64::from(coordinate + random.next_below(MAX_DRIFT_TILES + 1))
                - i64::from(random.next_below(MAX_DRIFT_TILES + 1))
        };
        grid.try_tile_index(drift(x), drift(y))
    } else {
        Some(grid.get_neighbour(tile, random.next_below(6) as Side))
            .filter(|&neighbour| environment.terrain.is_on_map(neighbour))
    };
    if dispersal == SeedDispersal::Sticky {
        let carrier = gather_flags(grid, surface.tiles, tile)
            .find_sides_with_any(flag::OCCUPIED)
            .choose_random(random)
            .and_then(|side| surface.tiles[grid.get_neighbour(tile, side)].find_orgot());
        if let Some(carrier) = carrier.filter(|&index| orgots.has_no_carried_seed(index)) {
            return orgots.attach_seed(carrier, seed, environment.tick, random);
        }
    }
    match landing_tile {
        Some(tile) => establish_or_discard_seed(environment, surface, tile, seed),
        None => surface.ledger.lost += i64::from(seed.energy),
    }
}

/// Drops `seed` on `tile`. It becomes dormant there if it establishes, and litter otherwise.
pub(super) fn establish_or_discard_seed(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
    seed: Seed,
) {
    let Seed { species, energy, is_crossed, genome } = seed;
    let max_probability = if is_crossed {
        CROSSED_ESTABLISHMENT_PROBABILITY
    } else {
        SELFED_ESTABLISHMENT_PROBABILITY
    };
    let climate = surface.compute_climate(environment.terrain, tile);
    let probability = max_probability * genome.compute_climate_suitability(climate);
    if surface.plants[tile].species != SpeciesId::NONE
        || !surface.plant_random.bernoulli_f64(probability)
    {
        return surface.add_litter(tile, energy);
    }
    // The script mutates here and not with the genes, because most seeds never establish.
    let (rate, random) = (genome.get_fraction(PlantGene::MutationRate), &mut *surface.plant_random);
    let script =
        surface.scripts.inherit_script(genome.script(), rate, environment.settings, random);
    surface.plants[tile] = Plant {
        species,
        is_dormant: true,
        birth_tick: environment.tick,
        seeds: energy,
        genome: genome.with_script(script),
        ..Plant::default()
    };
    surface.sync_plant_tile(tile);
}

/// Germinates the dormant seed on `tile` in its season, or kills it if it is too old.
pub(super) fn germinate_or_expire_seed(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
) {
    let (seed, tick) = (&mut surface.plants[tile], environment.tick);
    let year_ticks = environment.settings.get_integer(PlanetSetting::YearLength);
    if seed.genome.get_raw(PlantGene::Season) == environment.daylight.season as i16 {
        (seed.is_dormant, seed.birth_tick) = (false, tick);
        seed.mass = std::mem::take(&mut seed.seeds);
        surface.events.push(PlanetEvent::Born { species: seed.species });
        surface.sync_plant_tile(tile);
    } else if tick.wrapping_sub(seed.birth_tick) > MAX_DORMANT_YEARS * year_ticks {
        kill_plant(environment, surface, tile, DeathCause::OldAge);
    }
}
