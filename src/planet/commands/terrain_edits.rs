//! Edits to the ground, and the recomputation of biomes, regions and patches that follows.

use std::sync::Arc;

use super::individuals::erase_organisms;
use super::types::Brush;
use crate::base::grid::TileIndex;
use crate::planet::Planet;
use crate::planet::context::{borrow_environment, borrow_surface};
use crate::planet::events::DeathCause;
use crate::planet::microbes::patch_map::iter_region_runs;
use crate::planet::plants::kill_plant;
use crate::planet::species::SpeciesId;
use crate::planet::terrain::{Ground, Terrain};
use crate::planet::tiles::flag;

/// The change in elevation from one stroke of the raise or lower brush.
const LIFT_METRES: i32 = 250;
/// The change in °C from one stroke of the heat or cold brush.
const WARMING_DEGREES: i8 = 6;

impl Ground {
    /// Applies one stroke of `brush`. Follow it with [`Self::update_temperature`].
    pub(crate) fn apply_brush(&mut self, brush: Brush) {
        match brush {
            // Deep sea rises faster, so that a few strokes make an island.
            Brush::Raise => {
                self.change_elevation(LIFT_METRES - i32::from(self.elevation.min(0)) / 2)
            }
            Brush::Lower => self.change_elevation(-LIFT_METRES),
            Brush::Water => (self.underwater, self.barrier) = (true, false),
            Brush::Heat => {
                self.sea_level_temperature = self.sea_level_temperature.min(80) + WARMING_DEGREES
            }
            Brush::Cold => {
                self.sea_level_temperature = self.sea_level_temperature.max(-60) - WARMING_DEGREES
            }
            Brush::Barrier => self.barrier = true,
            Brush::Clear => {
                (self.barrier, self.underwater, self.river) = (false, self.elevation < 0, None)
            }
            Brush::Add | Brush::Remove | Brush::UltraFood => {}
        }
    }

    /// Adds `metres` to the elevation. Ground below sea level becomes sea, and raised ground above
    /// it becomes dry.
    pub(super) fn change_elevation(&mut self, metres: i32) {
        let was_pond = self.underwater && self.elevation >= 0;
        self.elevation = (i32::from(self.elevation) + metres).clamp(-6000, 6000) as i16;
        self.underwater = self.elevation < 0 || was_pond && metres <= 0;
        self.river = self.river.filter(|_| self.elevation >= 0);
    }
}

/// Applies `change` to the ground of each of `tiles`, rebuilds the terrain, and kills the plants
/// that can no longer grow there and all organisms on new barriers.
pub(super) fn edit_terrain_and_sync_life(
    planet: &mut Planet,
    tiles: &[TileIndex],
    mut change: impl FnMut(TileIndex, &mut Ground),
) {
    let mut ground = planet.terrain.ground.clone();
    for &tile in tiles {
        change(tile, &mut ground[tile]);
        ground[tile].update_temperature();
    }
    let old_terrain =
        std::mem::replace(&mut planet.terrain, Arc::new(Terrain::new(planet.grid, ground)));
    let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
    let terrain = environment.terrain;

    for (stores, needs_water) in [(&mut planet.plankton, true), (&mut planet.debris, false)] {
        surface.ledger.lost +=
            redistribute_region_stores(stores, &old_terrain, terrain, needs_water);
    }
    let microbes = Arc::make_mut(&mut planet.microbes);
    let initial_energy = microbes.sum_stored_energy();
    microbes.remap_patches(&old_terrain, terrain, environment.settings);
    surface.ledger.record_edit(microbes.sum_stored_energy() - initial_energy);

    tiles.iter().for_each(|&tile| surface.sync_ground_tile(terrain, tile));
    surface.resync_weather(terrain, &planet.weather_events, &planet.weather_events);
    let orgots = &mut planet.orgots;
    for &tile in tiles {
        let (ground, plant) = (terrain.ground[tile], &surface.plants[tile]);
        if ground.barrier {
            erase_organisms(&environment, &mut surface, orgots, tile, DeathCause::Removed);
            surface.tiles[tile].flags &= !flag::ULTRA_FOOD;
        } else if plant.species != SpeciesId::NONE
            && ground.to_tile_flags() & plant.genome.compute_habitat_flags() == 0
        {
            let cause = surface.tiles[tile].get_habitat_death_cause();
            kill_plant(&environment, &mut surface, tile, cause);
        }
    }
}

/// Converts `stores` from the regions of `old_terrain` to those of `new_terrain`: each tile moves
/// an equal part of its old region's energy, unless `needs_water` and it is now land. Returns the
/// energy that was not moved.
fn redistribute_region_stores(
    stores: &mut Vec<i64>,
    old_terrain: &Terrain,
    new_terrain: &Terrain,
    needs_water: bool,
) -> i64 {
    let old_stores = std::mem::replace(stores, vec![0; new_terrain.regions.len()]);
    let energy_per_tile: Vec<_> = old_stores
        .iter()
        .zip(&old_terrain.regions)
        .map(|(store, region)| store / i64::from(region.tile_count))
        .collect();
    for (run, region) in iter_region_runs(new_terrain) {
        if needs_water && !new_terrain.regions[region].biome.spec().underwater {
            continue;
        }
        for old_run in old_terrain.region_by_tile[run].chunk_by(PartialEq::eq) {
            let old_region = old_run[0] as usize;
            stores[region] += energy_per_tile[old_region] * old_run.len() as i64;
        }
    }
    old_stores.iter().sum::<i64>() - stores.iter().sum::<i64>()
}
