//! The hex grid. Odd rows are offset half a tile to the east.
//!
//! A *plane* is an array with a value for each tile. Its rows are sheared and surrounded by wall
//! tiles, so that each neighbour is at a fixed index offset and no step needs a bounds test.

pub mod brush_area;
pub mod lanes;
pub mod sides;

use std::ops::Range;

use hexx::Hex;

pub(crate) use self::lanes::{LaneMask, Lanes};
pub(crate) use self::sides::{HERE, Side, SideSet, opposite_side, rotate_clockwise};
use super::error::{Error, Result};
use super::random::RandomStream;

/// An index into a plane. 0 is always a wall, so it can stand for no tile.
pub(crate) type TileIndex = usize;

/// Column and row, from the top left.
#[tsify::declare]
pub(crate) type Position = [u32; 2];

/// The size of a map, and the conversions between positions and tile indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) width: u32,
    pub(crate) height: u32,
    stride: usize,
    neighbour_offsets: [isize; 8],
}

impl Grid {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let stride = width as usize + 2;
        let row = stride as isize;
        Self {
            width,
            height,
            stride,
            neighbour_offsets: [1, row, row - 1, -1, -row, 1 - row, 0, 0],
        }
    }

    /// The length of a tile plane, walls included.
    pub(crate) fn plane_len(&self) -> usize {
        self.get_tile_index(self.width - 1, self.height - 1) + self.stride + 2
    }

    /// The width and height in tile widths, from the first centre to the last.
    pub(crate) fn extent(&self) -> (f32, f32) {
        (self.width as f32 - 0.5, (self.height - 1) as f32 * ROW_HEIGHT)
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The index of the tile in column `x` and row `y`, which must be on the map.
    #[inline]
    pub(crate) fn get_tile_index(&self, x: u32, y: u32) -> TileIndex {
        let (x, y) = (x as usize, y as usize);
        (y + 1) * self.stride + 1 + x - y / 2
    }

    /// The index of the tile in column `x` and row `y`, or `None` if that is off the map.
    pub(crate) fn try_tile_index(&self, x: i64, y: i64) -> Option<TileIndex> {
        let is_inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        is_inside.then(|| self.get_tile_index(x as u32, y as u32))
    }

    /// The index of a user's position. Fails if it is off the map.
    pub(crate) fn resolve_position(&self, [x, y]: [u32; 2]) -> Result<TileIndex> {
        let create_error = || {
            Error::InvalidInput(format!(
                "tile [{x}, {y}] is off the map, which is {}×{}",
                self.width, self.height
            ))
        };
        self.try_tile_index(x.into(), y.into()).ok_or_else(create_error)
    }

    /// The column and row of `tile`, which must not be a wall.
    pub(crate) fn get_position(&self, tile: TileIndex) -> (u32, u32) {
        let y = (2 * (tile - self.stride - 1) / (2 * self.stride - 1)) as u32;
        ((tile - self.get_tile_index(0, y)) as u32, y)
    }

    /// The map's tiles, row by row.
    pub(crate) fn iter_tiles(&self) -> impl Iterator<Item = TileIndex> + Clone + use<> {
        let grid = *self;
        (0..grid.height)
            .flat_map(move |y| grid.get_tile_index(0, y)..=grid.get_tile_index(grid.width - 1, y))
    }

    pub(crate) fn choose_random_tile(&self, random: &mut RandomStream) -> TileIndex {
        self.get_tile_index(random.next_below(self.width), random.next_below(self.height))
    }

    /// The tile on `side` of `tile`, which may be a wall.
    #[inline]
    pub(crate) fn get_neighbour(&self, tile: TileIndex, side: Side) -> TileIndex {
        tile.wrapping_add_signed(self.neighbour_offsets[usize::from(side & 7)])
    }

    /// The six neighbours of `tile`, some of which may be walls.
    pub(crate) fn get_neighbours(&self, tile: TileIndex) -> [TileIndex; 6] {
        std::array::from_fn(|side| self.get_neighbour(tile, side as Side))
    }

    /// The tiles that touch `range`, which lies in one row: those in the row above, and those
    /// below.
    pub(crate) fn get_adjacent_row_ranges(&self, range: Range<TileIndex>) -> [Range<TileIndex>; 2] {
        let stride = self.stride;
        [range.start - stride..range.end - stride + 1, range.start + stride - 1..range.end + stride]
    }

    /// The tiles of the map within `radius` steps of `tile`.
    pub(crate) fn iter_disc(
        &self,
        tile: TileIndex,
        radius: u32,
    ) -> impl Iterator<Item = TileIndex> + use<> {
        let grid = *self;
        self.get_hex(tile).range(radius).filter_map(move |hex| grid.hex_to_tile_index(hex))
    }

    /// The axial coordinates of `tile`.
    fn get_hex(&self, tile: TileIndex) -> Hex {
        let (x, y) = self.get_position(tile);
        Hex::new(x as i32 - y as i32 / 2, y as i32)
    }

    /// The tile at the axial coordinates `hex`, or `None` if that is off the map.
    fn hex_to_tile_index(&self, hex: Hex) -> Option<TileIndex> {
        self.try_tile_index(i64::from(hex.x) + i64::from(hex.y >> 1), hex.y.into())
    }

    /// The number of steps between two tiles.
    pub(crate) fn distance(&self, from: TileIndex, to: TileIndex) -> u32 {
        self.get_hex(from).unsigned_distance_to(self.get_hex(to))
    }

    /// A plane's values on the six sides of a tile, and on the tile itself.
    #[inline(always)]
    pub(crate) fn get_neighbourhood<'a, T>(&self, plane: &'a [T], tile: TileIndex) -> [&'a T; 7] {
        // Sums of 16-bit values cannot overflow, so the compiler emits one bounds check for the
        // block.
        let width = usize::from(self.width as u16);
        let (row_start, south_start) = (width + 1, 2 * width + 3);
        let block = &plane[tile - row_start - 1..][..south_start + 2];
        let [north, row, south] = [block, &block[row_start..], &block[south_start..]];
        // East, south-east, south-west, west, north-west, north-east, and the tile itself.
        [&row[2], &south[1], &south[0], &row[0], &north[0], &north[1], &row[1]]
    }

    /// [`Self::get_neighbourhood`] as a SIMD vector.
    #[inline(always)]
    pub(crate) fn load_neighbourhood_lanes(&self, plane: &[u16], tile: TileIndex) -> Lanes {
        Lanes::new(self.get_neighbourhood(plane, tile).map(|value| *value))
    }
}

/// A tile's centre, in tile widths from the centre of the first.
pub(crate) fn compute_tile_centre(x: u32, y: u32) -> (f32, f32) {
    (x as f32 + 0.5 * (y & 1) as f32, y as f32 * ROW_HEIGHT)
}

/// The distance between rows, in tile widths.
pub(crate) const ROW_HEIGHT: f32 = 0.866_025_4;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_exactly_the_tiles_one_tile_width_away() {
        for (width, height) in [(8, 8), (9, 31), (40, 9)] {
            let grid = Grid::new(width, height);
            let tiles: Vec<_> = grid.iter_tiles().collect();
            for &tile in &tiles {
                let (x, y) = grid.get_position(tile);
                assert_eq!(grid.get_tile_index(x, y), tile);
                let is_adjacent = |&other: &TileIndex| {
                    let (other_column, other_row) = grid.get_position(other);
                    let (centre_x, centre_y) = compute_tile_centre(x, y);
                    let (other_x, other_y) = compute_tile_centre(other_column, other_row);
                    (libm::hypotf(centre_x - other_x, centre_y - other_y) - 1.0).abs() < 1e-3
                };
                let mut neighbours: Vec<_> = grid
                    .get_neighbours(tile)
                    .into_iter()
                    .filter(|tile| tiles.contains(tile))
                    .collect();
                neighbours.sort();
                assert_eq!(
                    neighbours,
                    tiles.iter().copied().filter(is_adjacent).collect::<Vec<_>>()
                );
                let plane: Vec<_> = (0..grid.plane_len()).collect();
                assert_eq!(
                    grid.get_neighbourhood(&plane, tile).map(|tile| *tile)[..6],
                    grid.get_neighbours(tile)
                );
            }
        }
    }
}
