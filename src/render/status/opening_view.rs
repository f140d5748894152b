//! Chooses where the camera starts.

use crate::base::grid::{Position, TileIndex};
use crate::planet::Planet;
use crate::planet::biomes::Biome;
use crate::planet::tiles::flag;
use crate::session::world::World;

/// The radius, in tiles, of the area that is scored around each candidate.
const SCORED_RADIUS: u32 = 11;
/// Species ids are counted modulo this.
const SPECIES_BUCKET_COUNT: usize = 64;

/// Finds a position whose surroundings have many biomes and animal species, and some coast.
pub(crate) fn find_opening_view_centre(world: &World) -> Position {
    let (planet, grid) = (world.planet(), world.planet().grid());
    let candidates = (1..24).flat_map(|y| {
        (1..32).map(move |x| grid.get_tile_index(grid.width * x / 32, grid.height * y / 24))
    });
    let best = candidates.max_by_key(|&tile| score_surroundings(planet, tile));
    grid.get_position(best.unwrap_or(grid.get_tile_index(0, 0))).into()
}

/// Rewards variety, a land fraction near three quarters, and distance from the map's edge.
fn score_surroundings(planet: &Planet, centre: TileIndex) -> i32 {
    let mut biome_counts = [0u32; Biome::ALL.len()];
    let mut species_counts = [0u32; SPECIES_BUCKET_COUNT];
    let (mut land_count, mut tile_count) = (0i32, 0);
    for tile in planet.grid().iter_disc(centre, SCORED_RADIUS) {
        biome_counts[planet.terrain().biome_by_tile[tile] as usize] += 1;
        species_counts[usize::from(planet.tiles()[tile].orgot_species) % SPECIES_BUCKET_COUNT] += 1;
        land_count += i32::from(planet.tiles().has_any_flag(tile, flag::LAND));
        tile_count += 1;
    }
    // Each category scores up to 30, which it reaches at `full_count`.
    let score_variety = |counts: &[u32], full_count: u32| -> i32 {
        counts.iter().map(|&count| (count.min(full_count) * 30 / full_count) as i32).sum()
    };
    let variety = 2 * score_variety(&biome_counts, 40) + score_variety(&species_counts, 3);
    variety - (land_count - tile_count * 3 / 4).abs() + tile_count
}
