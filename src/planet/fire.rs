//! Fire: it destroys the plant on its tile, damages the orgot there, and spreads to other plants.

use super::climate::Season;
use super::context::{Environment, Surface};
use super::events::DeathCause;
use super::orgots::Orgots;
use super::orgots::death::wound_orgot;
use super::plants::remove_plant;
use super::species::SpeciesId;
use super::tiles::{TileState, flag};
use crate::base::grid::TileIndex;
use crate::base::random::RandomStream;

const BURN_TICKS: u32 = 12;
/// The health that an orgot loses in each tick on a burning tile.
const BURN_DAMAGE: u16 = 25;
/// The probability per tick that a fire ignites an adjacent plant, in summer with no rain.
const SPREAD_PROBABILITY: f64 = 0.1;

/// A tile that is on fire until `end_tick`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BurningTile {
    pub(super) tile: u32,
    pub(super) end_tick: u32,
}

/// Whether a tile is land that has no river and is not burning already.
pub(super) fn can_ignite(tile: &TileState) -> bool {
    tile.has_any_flag(flag::LAND) && !tile.has_any_flag(flag::FIRE | flag::FRESH_WATER)
}

/// Starts a fire on `tile` at `tick`, if [`can_ignite`] allows.
pub(super) fn ignite_tile(
    tiles: &mut [TileState],
    fires: &mut Vec<BurningTile>,
    tile: TileIndex,
    tick: u32,
) {
    if can_ignite(&tiles[tile]) {
        tiles[tile].flags |= flag::FIRE;
        fires.push(BurningTile { tile: tile as u32, end_tick: tick + BURN_TICKS });
    }
}

/// Removes the fires that have ended or been flooded; the others do damage and spread.
pub(super) fn advance_fires(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    fires: &mut Vec<BurningTile>,
    random: &mut RandomStream,
) {
    fires.retain(|fire| {
        let state = &mut surface.tiles[fire.tile as TileIndex];
        let is_burning = fire.end_tick > environment.tick && state.has_any_flag(flag::LAND);
        state.replace_flags(flag::FIRE, if is_burning { flag::FIRE } else { 0 });
        is_burning
    });
    let season_factor = match environment.daylight.season {
        Season::Summer => 1.0,
        Season::Spring | Season::Autumn => 0.85,
        Season::Winter => 0.6,
    };
    // Fires that this loop appends first burn in the next tick.
    for fire_index in 0..fires.len() {
        let (tile, cause) = (fires[fire_index].tile as TileIndex, DeathCause::Fire);
        surface.ledger.lost += i64::from(remove_plant(environment, surface, tile, cause));
        if let Some(index) = surface.tiles[tile].find_orgot() {
            wound_orgot(environment, surface, orgots, index, BURN_DAMAGE, cause, SpeciesId::NONE);
        }
        for neighbour in environment.grid.get_neighbours(tile) {
            let rain = surface.compute_climate(environment.terrain, neighbour).rain;
            let dryness = season_factor * (1.0 - rain);
            if surface.plants[neighbour].is_growing()
                && random.bernoulli_f64(SPREAD_PROBABILITY * dryness)
            {
                ignite_tile(surface.tiles, fires, neighbour, environment.tick);
            }
        }
    }
    orgots.remove_dead(surface.tiles);
}
