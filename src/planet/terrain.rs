//! The ground of each tile, and its division into biome regions.

use super::biomes::{Biome, BiomeLookup, BiomeSet};
use super::tiles::flag;
use crate::base::grid::{Grid, Side, TileIndex};

/// The properties of one tile that only a terrain edit changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ground {
    /// Metres above sea level. A pond is underwater at 0 or more.
    pub(crate) elevation: i16,
    /// The mean temperature, in °C, derived by [`Self::update_temperature`].
    pub(crate) temperature: i8,

    /// The mean temperature that the tile would have at sea level, in °C.
    pub(crate) sea_level_temperature: i8,
    /// Whether the tile is a hydrothermal vent when it is more than 1,000 m deep.
    pub(crate) hot_spot: bool,
    /// Whether the tile is sea or pond.
    pub(crate) underwater: bool,
    /// Whether the tile blocks all life and movement.
    pub(crate) barrier: bool,
    /// The side by which a river leaves the tile. Land animals can cross rivers.
    pub(crate) river: Option<Side>,
}

impl Ground {
    /// Derives `temperature` from `sea_level_temperature`. It falls with altitude, and approaches 3
    /// °C with depth except at hot spots.
    pub(crate) fn update_temperature(&mut self) {
        const LAPSE_PER_METRE: f32 = 0.0052;
        const HOT_SPOT_TEMPERATURE: f32 = 70.0;
        const DEEP_SEA_TEMPERATURE: f32 = 3.0;
        let (sea_level_temperature, elevation) =
            (f32::from(self.sea_level_temperature), f32::from(self.elevation));
        let temperature = if elevation >= 0.0 {
            sea_level_temperature - LAPSE_PER_METRE * elevation
        } else if elevation < -1000.0 && self.hot_spot {
            HOT_SPOT_TEMPERATURE
        } else {
            DEEP_SEA_TEMPERATURE
                + (sea_level_temperature - DEEP_SEA_TEMPERATURE) * 400.0 / (400.0 - elevation)
        };
        self.temperature = temperature.round() as i8;
    }

    /// The land, water and fresh-water flags of a tile with this ground. A barrier has none.
    pub(super) fn to_tile_flags(self) -> u16 {
        if self.barrier {
            return 0;
        }
        let has_fresh_water = self.river.is_some() || self.underwater && self.elevation >= 0;
        (if self.underwater { flag::WATER } else { flag::LAND })
            | if has_fresh_water { flag::FRESH_WATER } else { 0 }
    }
}

/// A connected area of one biome. Its tiles share one stock of plankton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    /// The biome of all its tiles.
    pub(crate) biome: Biome,
    /// Its area.
    pub(crate) tile_count: u32,
}

/// The region index of the padding tiles around the map.
const NO_REGION: u32 = u32::MAX;

/// The ground, biomes and regions of a planet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Terrain {
    /// The map's dimensions.
    pub(crate) grid: Grid,
    /// Indexed by [`TileIndex`].
    pub(crate) ground: Vec<Ground>,
    /// Indexed by [`TileIndex`].
    pub(crate) biome_by_tile: Vec<Biome>,
    /// Each tile's index into `regions`.
    pub(crate) region_by_tile: Vec<u32>,
    /// In the order of their first tiles.
    pub(crate) regions: Vec<Region>,
}

impl Terrain {
    /// The approximate heap size.
    pub(super) fn estimate_memory_bytes(&self) -> usize {
        size_of_val(&self.ground[..])
            + size_of_val(&self.biome_by_tile[..])
            + size_of_val(&self.region_by_tile[..])
    }

    /// Assigns biomes by flood fill. Each region starts at the first unassigned tile, takes the
    /// biome that fits that tile best, and spreads over every connected tile that the biome
    /// accepts.
    pub(crate) fn new(grid: Grid, ground: Vec<Ground>) -> Self {
        let choose_biome = |tile: TileIndex| {
            let Ground { underwater, elevation, temperature, .. } = ground[tile];
            Biome::find_best_fit(underwater, elevation, temperature)
        };
        let lookup = BiomeLookup::get_shared();
        let get_accepting_biomes = |tile: TileIndex| {
            let Ground { underwater, elevation, temperature, .. } = ground[tile];
            lookup.find_accepting_biomes(underwater, elevation, temperature)
        };
        let (biome_by_tile, region_by_tile, regions) =
            flood_fill_regions(grid, choose_biome, get_accepting_biomes);
        Self { grid, ground, biome_by_tile, region_by_tile, regions }
    }

    /// Builds terrain from stored biomes, so that a change to the biome table does not alter a
    /// saved world.
    pub(super) fn with_biomes(grid: Grid, ground: Vec<Ground>, saved_biomes: &[Biome]) -> Self {
        let (biome_by_tile, region_by_tile, regions) =
            flood_fill_regions(grid, |tile| saved_biomes[tile], |tile| saved_biomes[tile].to_bit());
        Self { grid, ground, biome_by_tile, region_by_tile, regions }
    }

    /// Whether `tile` is inside the map, and not padding.
    pub(crate) fn is_on_map(&self, tile: TileIndex) -> bool {
        self.region_by_tile.get(tile).is_some_and(|&region| region != NO_REGION)
    }
}

/// Returns each tile's biome, each tile's region index, and the regions. `choose_biome` gives the
/// biome of a region that starts at a tile. This is a scanline fill, because it runs on every
/// stroke of a terrain brush.
fn flood_fill_regions(
    grid: Grid,
    choose_biome: impl Fn(TileIndex) -> Biome,
    get_accepting_biomes: impl Fn(TileIndex) -> BiomeSet,
) -> (Vec<Biome>, Vec<u32>, Vec<Region>) {
    // The set is empty for padding and for tiles that are already assigned.
    let mut accepting_by_tile = vec![0; grid.plane_len()];
    grid.iter_tiles().for_each(|tile| accepting_by_tile[tile] = get_accepting_biomes(tile));
    let mut biome_by_tile = vec![Biome::Barrens; grid.plane_len()];
    let mut region_by_tile = vec![NO_REGION; grid.plane_len()];
    let (mut regions, mut frontier, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(offset) = accepting_by_tile[start..].iter().position(|&accepting| accepting != 0)
    {
        start += offset;
        let (biome, mut tile_count) = (choose_biome(start), 0);
        let is_accepted = |accepting: &&BiomeSet| **accepting & biome.to_bit() != 0;
        frontier.push(start..start + 1);
        while let Some(mut scan_range) = frontier.pop() {
            while let Some(offset) = accepting_by_tile[scan_range.clone()]
                .iter()
                .position(|accepting| is_accepted(&accepting))
            {
                let seed_tile = scan_range.start + offset;
                let run_start = seed_tile
                    - accepting_by_tile[..seed_tile].iter().rev().take_while(is_accepted).count();
                let run_end = seed_tile
                    + accepting_by_tile[seed_tile..].iter().take_while(is_accepted).count();
                accepting_by_tile[run_start..run_end].fill(0);
                biome_by_tile[run_start..run_end].fill(biome);
                region_by_tile[run_start..run_end].fill(regions.len() as u32);
                tile_count += (run_end - run_start) as u32;
                frontier.extend(grid.get_adjacent_row_ranges(run_start..run_end));
                scan_range.start = run_end.min(scan_range.end);
            }
        }
        regions.push(Region { biome, tile_count });
    }
    (biome_by_tile, region_by_tile, regions)
}
