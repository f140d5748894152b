//! A species' geographic range, as a bitmap on a coarse grid over the map.

use serde::{Deserialize, Serialize};

use crate::base::grid::TileIndex;
use crate::planet::Planet;
use crate::planet::biomes::BiomeSet;
use crate::planet::species::SpeciesId;

/// The width of the coarse grid.
pub(crate) const RANGE_COLUMN_COUNT: u32 = 48;
/// The height of the coarse grid.
pub(crate) const RANGE_ROW_COUNT: u32 = 36;

/// The coarse grid cells and the biomes in which a species has been recorded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GeographicRange {
    /// One bit for each column, north to south. Trailing empty rows are omitted.
    pub(crate) rows: Vec<u64>,
    /// The biomes of the occupied tiles.
    pub(crate) biomes: BiomeSet,
}

impl GeographicRange {
    /// The range that the living members of `species` occupy now.
    pub(crate) fn from_living_members(planet: &Planet, species: SpeciesId) -> Self {
        let mut range = Self::default();
        for (tile, _) in planet.collect_members(species) {
            let (x, y) = planet.grid.get_position(tile);
            range.add_tile(
                planet,
                tile,
                map_to_coarse_interval(x, planet.grid.width, RANGE_COLUMN_COUNT),
                map_to_coarse_interval(y, planet.grid.height, RANGE_ROW_COUNT),
            );
        }
        range
    }

    #[inline]
    fn add_tile(
        &mut self,
        planet: &Planet,
        tile: TileIndex,
        column_interval: CoarseInterval,
        row_interval: CoarseInterval,
    ) {
        if self.rows.len() < row_interval.end as usize {
            self.rows.resize(row_interval.end as usize, 0);
        }
        let column_mask = (1 << column_interval.end) - (1 << column_interval.start);
        self.rows[row_interval.start as usize..row_interval.end as usize]
            .iter_mut()
            .for_each(|row| *row |= column_mask);
        self.biomes |= planet.terrain.biome_by_tile[tile].to_bit();
    }
}

/// The half-open interval of coarse cells that one column or row of tiles covers.
#[derive(Clone, Copy)]
struct CoarseInterval {
    start: u32,
    end: u32,
}

/// Maps `coordinate`, on an axis of `tile_count` tiles, to at least one of `cell_count` cells.
fn map_to_coarse_interval(coordinate: u32, tile_count: u32, cell_count: u32) -> CoarseInterval {
    let start = coordinate * cell_count / tile_count;
    CoarseInterval { start, end: ((coordinate + 1) * cell_count / tile_count).max(start + 1) }
}

/// Adds every occupied tile to its species' range, in one pass over the map. `ranges` is indexed by
/// species.
pub(super) fn extend_ranges(ranges: &mut [&mut GeographicRange], planet: &Planet) {
    let Planet { grid, tiles, .. } = planet;
    let column_intervals: Vec<_> = (0..grid.width)
        .map(|x| map_to_coarse_interval(x, grid.width, RANGE_COLUMN_COUNT))
        .collect();
    for y in 0..grid.height {
        let row_interval = map_to_coarse_interval(y, grid.height, RANGE_ROW_COUNT);
        for (tile, &column_interval) in (grid.get_tile_index(0, y)..).zip(&column_intervals) {
            for species in [tiles[tile].plant_species, tiles[tile].orgot_species]
                .into_iter()
                .filter(|&id| id != 0)
            {
                ranges[SpeciesId(species).index()].add_tile(
                    planet,
                    tile,
                    column_interval,
                    row_interval,
                );
            }
        }
    }
}
