//! Generates the ground from a seed: elevation, temperature, ponds and rivers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastnoise_lite::{FastNoiseLite, FractalType};

use super::settings::{PlanetSetting, PlanetSettings};
use super::terrain::Ground;
use crate::base::grid::{Grid, ROW_HEIGHT, Side, TileIndex, compute_tile_centre, opposite_side};
use crate::base::random::RandomStream;

/// A tile has a river if at least this many tiles drain through it.
const MIN_RIVER_CATCHMENT_TILES: u32 = 45;
/// The elevation of all land when the `relief` setting is 0.
const FLAT_ELEVATION_METRES: f32 = 100.0;
/// The sea-level temperature everywhere, in °C, when the `climate_zones` setting is 0.
const MEAN_SEA_LEVEL_TEMPERATURE: f32 = 17.5;

/// Smooth noise over tile centres, from about −1 to 1.
pub(super) struct TileNoise(FastNoiseLite);

impl TileNoise {
    /// Seeds fractal noise from `random`. `wavelength` is in tiles.
    pub(super) fn new(random: &mut RandomStream, wavelength: f32, octaves: i32) -> Self {
        let mut noise = FastNoiseLite::with_seed((random.next_u32() >> 2) as i32);
        noise.set_frequency(Some(1.0 / wavelength));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves));
        Self(noise)
    }

    /// The noise value at the centre of `tile`.
    pub(super) fn sample_tile(&self, grid: &Grid, tile: TileIndex) -> f32 {
        let (x, y) = grid.get_position(tile);
        let (x, y) = compute_tile_centre(x, y);
        self.0.get_noise_2d(x, y)
    }
}

/// Returns the ground of every tile, indexed by [`TileIndex`].
pub(super) fn generate_ground(grid: Grid, seed: u32, settings: &PlanetSettings) -> Vec<Ground> {
    let mut random = RandomStream::new(seed, "terrain");
    let mut ground = vec![Ground::default(); grid.plane_len()];
    generate_elevation(&grid, &mut ground, settings, &mut random);
    generate_temperature(&grid, &mut ground, settings, &mut random);
    generate_ponds(&grid, &mut ground, settings, &mut random);
    generate_rivers(&grid, &mut ground, &mut random);
    ground
}

/// Derives elevation from each tile's rank in a noise field, so that every seed has the requested
/// sea fraction and the same proportions of lowland and mountain.
fn generate_elevation(
    grid: &Grid,
    ground: &mut [Ground],
    settings: &PlanetSettings,
    random: &mut RandomStream,
) {
    let (width, height) = (grid.width as f32, grid.height as f32 * ROW_HEIGHT);
    let scale = (settings.get(PlanetSetting::LandScale) as f32).min(width.max(height) * 0.8);
    let (land_noise, ridge_noise) =
        (TileNoise::new(random, scale * 1.3, 5), TileNoise::new(random, scale * 0.7, 2));
    let compute_raw_height = |tile: TileIndex| {
        let (x, y) = grid.get_position(tile);
        let (x, y) = compute_tile_centre(x, y);
        let edge_distance = x.min(width - x).min(y).min(height - y);
        let edge_falloff = (1.0 - edge_distance / (scale * 0.3)).max(0.0);
        land_noise.sample_tile(grid, tile)
            - 0.3 * ridge_noise.sample_tile(grid, tile).abs()
            - 0.75 * edge_falloff * edge_falloff
    };
    let mut lowest_first: Vec<(f32, u32)> =
        grid.iter_tiles().map(|tile| (compute_raw_height(tile), tile as u32)).collect();
    lowest_first.sort_unstable_by(|(a_height, a_tile), (b_height, b_tile)| {
        a_height.total_cmp(b_height).then(a_tile.cmp(b_tile))
    });

    let [sea_fraction, max_depth, relief] =
        [PlanetSetting::Sea, PlanetSetting::Depth, PlanetSetting::Relief]
            .map(|setting| settings.get(setting) as f32);
    for (rank, &(_, tile)) in lowest_first.iter().enumerate() {
        let rank = (rank as f32 + 0.5) / grid.tile_count() as f32;
        let elevation = if rank < sea_fraction {
            let depth = 1.0 - rank / sea_fraction;
            -1.0 - (max_depth - 1.0) * depth * (0.13 + 0.87 * depth)
        } else {
            let land_rank = (rank - sea_fraction) / (1.0 - sea_fraction);
            let height = 700.0 * land_rank
                + 900.0 * land_rank * land_rank
                + 2300.0 * libm::powf(land_rank, 22.0);
            relief * height + (1.0 - relief) * FLAT_ELEVATION_METRES
        };
        ground[tile as usize].elevation = elevation as i16;
        ground[tile as usize].underwater = rank < sea_fraction;
    }
}

/// Sets temperatures that rise from north to south, and places hot spots on the deep sea floor.
fn generate_temperature(
    grid: &Grid,
    ground: &mut [Ground],
    settings: &PlanetSettings,
    random: &mut RandomStream,
) {
    let (temperature_noise, hot_spot_noise) =
        (TileNoise::new(random, 60.0, 3), TileNoise::new(random, 26.0, 1));
    let [temperature_offset, zone_strength] =
        [PlanetSetting::Warmth, PlanetSetting::Zones].map(|setting| settings.get(setting) as f32);
    for tile in grid.iter_tiles() {
        let (_, y) = grid.get_position(tile);
        let southward_fraction = y as f32 / grid.height as f32;
        let sea_level_temperature = -1.0
            + 37.0 * southward_fraction
            + 6.0 * temperature_noise.sample_tile(grid, tile)
            + temperature_offset;
        let sea_level_temperature = zone_strength * sea_level_temperature
            + (1.0 - zone_strength) * (MEAN_SEA_LEVEL_TEMPERATURE + temperature_offset);
        let ground = &mut ground[tile];
        ground.sea_level_temperature = sea_level_temperature.round() as i8;
        ground.hot_spot = ground.elevation < -1000 && hot_spot_noise.sample_tile(grid, tile) > 0.87;
        ground.update_temperature();
    }
}

/// Floods short random walks of inland tiles.
fn generate_ponds(
    grid: &Grid,
    ground: &mut [Ground],
    settings: &PlanetSettings,
    random: &mut RandomStream,
) {
    const MEAN_POND_TILE_COUNT: f64 = 2.5;
    let is_inland = |ground: &[Ground], tile| {
        grid.get_neighbours(tile).iter().all(|&neighbour| ground[neighbour].elevation > 0)
    };
    for start in grid.iter_tiles() {
        if !random.bernoulli_f64(settings.get(PlanetSetting::Ponds) / MEAN_POND_TILE_COUNT) {
            continue;
        }
        let mut tile = start;
        for _ in 0..=random.next_below(5) {
            if ground[tile].elevation < 0 || !is_inland(ground, tile) {
                break;
            }
            ground[tile].underwater = true;
            tile = grid.get_neighbour(tile, random.next_below(6) as Side);
        }
    }
}

/// Builds a drainage tree by priority flood from the coast, lowest tile first: each tile drains to
/// the tile from which it was reached. Tiles with a large enough catchment get a river.
fn generate_rivers(grid: &Grid, ground: &mut [Ground], random: &mut RandomStream) {
    let mut is_unvisited = vec![false; ground.len()];
    grid.iter_tiles().for_each(|tile| is_unvisited[tile] = ground[tile].elevation >= 0);
    let coast = grid.iter_tiles().filter(|&tile| {
        !is_unvisited[tile]
            && grid.get_neighbours(tile).iter().any(|&neighbour| is_unvisited[neighbour])
    });
    let mut frontier: BinaryHeap<_> = coast.map(|tile| Reverse((0, tile as u32))).collect();
    let mut outlets: Vec<(u32, Side)> = Vec::new();
    while let Some(Reverse((_, tile))) = frontier.pop() {
        for (side, neighbour) in (0..).zip(grid.get_neighbours(tile as TileIndex)) {
            if std::mem::take(&mut is_unvisited[neighbour]) {
                outlets.push((neighbour as u32, opposite_side(side)));
                // The jitter makes rivers wind.
                let priority = ground[neighbour].elevation as u32 + random.next_below(90);
                frontier.push(Reverse((priority, neighbour as u32)));
            }
        }
    }
    let mut catchment_sizes = vec![1; ground.len()];
    for &(tile, side) in outlets.iter().rev() {
        let tile = tile as TileIndex;
        catchment_sizes[grid.get_neighbour(tile, side)] += catchment_sizes[tile];
        if catchment_sizes[tile] >= MIN_RIVER_CATCHMENT_TILES {
            ground[tile].river = Some(side);
        }
    }
}
