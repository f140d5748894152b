//! The tiles that a brush stroke covers.

use super::{Grid, Position, TileIndex};
use crate::base::error::{Result, require};
use crate::base::limits::{MAX_PATH_TILES, check_radius};

/// Off its centre line, a wide brush places an orgot on one tile in this many.
const ORGOT_SPACING: u32 = 5;

/// The tiles under a stroke: first its centre line, and then each ring around that.
pub(crate) struct StrokeArea {
    pub(crate) tiles: Vec<TileIndex>,
    line_len: usize,
}

impl StrokeArea {
    /// Validates a user's `path` and `radius`, and returns their area.
    pub(crate) fn from_path(grid: &Grid, path: &[Position], radius: u32) -> Result<Self> {
        check_radius(radius)?;
        require!(!path.is_empty(), "a path needs at least one tile");
        let points =
            path.iter().map(|&point| grid.resolve_position(point)).collect::<Result<Vec<_>>>()?;
        let length: u64 =
            points.array_windows().map(|&[from, to]| u64::from(grid.distance(from, to))).sum();
        require!(
            length <= MAX_PATH_TILES.into(),
            LimitExceeded: "a path of {length} tiles is past the limit of {MAX_PATH_TILES}"
        );
        Ok(Self::new(grid, &points, radius))
    }

    /// The tiles within `radius` steps of the line through `points`, each listed once.
    pub(crate) fn new(grid: &Grid, points: &[TileIndex], radius: u32) -> Self {
        let mut seen = vec![0u64; grid.plane_len().div_ceil(64)];
        let mut mark_if_new = |&tile: &TileIndex| {
            let old_word = seen[tile / 64];
            seen[tile / 64] |= 1 << (tile % 64);
            seen[tile / 64] != old_word
        };
        let segments = points.iter().take(1).chain(points).zip(points);
        let line = segments.flat_map(|(&from, &to)| grid.get_hex(from).line_to(grid.get_hex(to)));
        // A line along the ragged side of the map may leave it by half a tile.
        let clamp_to_map = |hex: hexx::Hex| {
            let x = (hex.x + (hex.y >> 1)).clamp(0, grid.width as i32 - 1);
            grid.get_tile_index(x as u32, hex.y as u32)
        };
        let mut tiles: Vec<TileIndex> = line.map(clamp_to_map).filter(&mut mark_if_new).collect();
        let (line_len, mut ring_start) = (tiles.len(), 0);
        for _ in 0..radius {
            for index in std::mem::replace(&mut ring_start, tiles.len())..tiles.len() {
                let neighbours = grid.get_hex(tiles[index]).all_neighbors().into_iter();
                tiles.extend(
                    neighbours
                        .filter_map(|hex| grid.hex_to_tile_index(hex))
                        .filter(&mut mark_if_new),
                );
            }
        }
        Self { tiles, line_len }
    }

    /// The tiles of the centre line.
    pub(crate) fn centre_line(&self) -> &[TileIndex] {
        &self.tiles[..self.line_len]
    }

    /// Whether a brush places an orgot on `self.tiles[index]`. It hashes the tile instead of
    /// drawing a random number, so that a stroke keeps its earlier placements as it grows.
    pub(crate) fn should_place_orgot(&self, index: usize) -> bool {
        let hash = (self.tiles[index] as u32).wrapping_mul(0x9e37_79b1) >> 16;
        index < self.line_len || hash.is_multiple_of(ORGOT_SPACING)
    }
}
