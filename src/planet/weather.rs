//! Droughts, floods and cold snaps: events that affect a disc of tiles for a fixed time.

use super::climate::GROWTH_PERIOD_TICKS;
use super::context::{Environment, Surface};
use super::events::DeathCause;
use super::orgots::Orgots;
use super::orgots::death::wound_orgot;
use super::plants::kill_plant;
use super::species::SpeciesId;
use super::terrain::Terrain;
use super::tiles::flag;
use crate::base::energy::scale_energy;
use crate::base::grid::TileIndex;
use crate::base::random::RandomStream;

/// The weather bit of a tile in a drought.
pub(crate) const DROUGHT: u8 = 1;
/// The weather bit of a flooded tile.
pub(crate) const FLOOD: u8 = 2;
/// The weather bit of a tile in a cold snap.
pub(crate) const COLD: u8 = 4;

/// The fraction of its mass that a plant loses per growth period, at a climate suitability of 0.
const MAX_WILTING_FRACTION: f64 = 0.06;
/// The probability per growth period that a plant dies, at a climate suitability of 0.
const MAX_PLANT_DEATH_PROBABILITY: f64 = 0.025;
/// The health that an orgot loses per growth period in a cold snap below 0 °C.
const FROST_DAMAGE: u16 = 7;

/// A drought, flood or cold snap in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WeatherEvent {
    /// [`DROUGHT`], [`FLOOD`] or [`COLD`].
    pub(super) kind: u8,
    /// A tile index.
    pub(super) centre: u32,
    /// In tiles.
    pub(super) radius: u32,
    /// A flood covers the land up to this elevation, in metres.
    pub(super) flood_elevation: i16,
    pub(super) end_tick: u32,
}

impl WeatherEvent {
    /// The tiles within the radius that the event affects: never sea or barriers.
    pub(super) fn iter_covered_tiles(self, terrain: &Terrain) -> impl Iterator<Item = TileIndex> {
        terrain.grid.iter_disc(self.centre as TileIndex, self.radius).filter(move |&tile| {
            let ground = terrain.ground[tile];
            !ground.barrier
                && ground.elevation >= 0
                && (self.kind != FLOOD || ground.elevation <= self.flood_elevation)
        })
    }
}

impl Surface<'_> {
    /// Sets the weather bit of `event` on the tiles that it covers, and updates their flags.
    pub(super) fn mark_weather_tiles(&mut self, terrain: &Terrain, event: WeatherEvent) {
        for tile in event.iter_covered_tiles(terrain) {
            self.weather[tile] |= event.kind;
            self.sync_ground_tile(terrain, tile);
        }
    }

    /// Clears the weather within the radius of each `stale` event, then applies the `active` ones.
    /// Needed when an event ends, or the ground under one changes.
    pub(super) fn resync_weather(
        &mut self,
        terrain: &Terrain,
        stale: &[WeatherEvent],
        active: &[WeatherEvent],
    ) {
        for event in stale {
            for tile in terrain.grid.iter_disc(event.centre as TileIndex, event.radius) {
                self.weather[tile] = 0;
                self.sync_ground_tile(terrain, tile);
            }
        }
        active.iter().for_each(|&event| self.mark_weather_tiles(terrain, event));
    }

    /// Updates the land and water flags of `tile` from its ground and weather.
    pub(super) fn sync_ground_tile(&mut self, terrain: &Terrain, tile: TileIndex) {
        let ground_flags = terrain.ground[tile].to_tile_flags();
        let flags = match self.weather[tile] {
            weather if weather & FLOOD != 0 => flag::WATER | flag::FRESH_WATER,
            weather if weather & DROUGHT != 0 => ground_flags & !flag::FRESH_WATER,
            _ => ground_flags,
        };
        self.tiles[tile].replace_flags(flag::GROUND_MASK, flags);
    }
}

/// Removes the weather events that have ended. Once per growth period, the others harm the
/// organisms that they cover.
pub(super) fn apply_weather(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    weather_events: &mut Vec<WeatherEvent>,
    random: &mut RandomStream,
) {
    let Environment { tick, terrain, .. } = *environment;
    let ended: Vec<_> = weather_events.extract_if(.., |event| event.end_tick <= tick).collect();
    if !ended.is_empty() {
        surface.resync_weather(terrain, &ended, weather_events);
    }
    if tick.is_multiple_of(GROWTH_PERIOD_TICKS) {
        for event in weather_events {
            for tile in event.iter_covered_tiles(terrain) {
                apply_weather_to_tile(environment, surface, orgots, tile, event.kind, random);
            }
        }
        orgots.remove_dead(surface.tiles);
    }
}

fn apply_weather_to_tile(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    tile: TileIndex,
    weather_flag: u8,
    random: &mut RandomStream,
) {
    let climate = surface.compute_climate(environment.terrain, tile);
    let cause = match weather_flag {
        DROUGHT => DeathCause::Drought,
        FLOOD => DeathCause::Drowned,
        _ => DeathCause::Cold,
    };
    let plant = &mut surface.plants[tile];
    if plant.is_growing() {
        let stress = 1.0 - plant.genome.compute_climate_suitability(climate);
        let wilted_mass = scale_energy(plant.mass, MAX_WILTING_FRACTION * stress);
        plant.mass -= wilted_mass;
        surface.add_litter(tile, wilted_mass);
        surface.sync_plant_tile(tile);
        if random.bernoulli_f64(MAX_PLANT_DEATH_PROBABILITY * stress) {
            kill_plant(environment, surface, tile, cause);
        }
    }
    let Some(index) = surface.tiles[tile].find_orgot() else { return };
    if weather_flag == DROUGHT {
        let water = &mut orgots.states[index].water;
        *water = water.saturating_sub(GROWTH_PERIOD_TICKS as u16);
    } else if weather_flag == COLD && climate.temperature < 0.0 {
        wound_orgot(environment, surface, orgots, index, FROST_DAMAGE, cause, SpeciesId::NONE);
    }
}
