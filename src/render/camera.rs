//! Conversions between screen pixels, map coordinates (in tile widths) and tiles.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::grid::{Grid, Position, ROW_HEIGHT, Side, compute_tile_centre};

/// From a tile's centre to a neighbour's, clockwise from east, in tile widths.
pub(super) const NEIGHBOUR_OFFSETS: [(f32, f32); 6] = [
    (1.0, 0.0),
    (0.5, ROW_HEIGHT),
    (-0.5, ROW_HEIGHT),
    (-1.0, 0.0),
    (-0.5, -ROW_HEIGHT),
    (0.5, -ROW_HEIGHT),
];

/// The offset from a tile's centre to the corner between `side` and the next side, in tile widths.
pub(crate) fn get_corner_offset(side: Side) -> (f32, f32) {
    let (x, y) = NEIGHBOUR_OFFSETS[usize::from(side) % 6];
    let (next_x, next_y) = NEIGHBOUR_OFFSETS[usize::from(side + 1) % 6];
    ((x + next_x) / 3.0, (y + next_y) / 3.0)
}

/// The column and row of the hex at (`x`, `y`) in tile widths. The hex may be off the map.
#[inline]
pub(super) fn find_hex_at(x: f32, y: f32) -> (i32, i32) {
    // Compares the nearest centres in the rows above and below. This runs for every terrain pixel,
    // and hexx's rounding is slow in wasm, which has no fused multiply-add.
    let find_nearest_in_row = |row: f32| {
        let shift = 0.5 * (row as i32 & 1) as f32;
        let column = (x - shift + 0.5).floor();
        let (dx, dy) = (x - shift - column, y - row * ROW_HEIGHT);
        (dx * dx + dy * dy, (column as i32, row as i32))
    };
    let upper_row = (y / ROW_HEIGHT).floor();
    let (upper_distance, upper_hex) = find_nearest_in_row(upper_row);
    let (lower_distance, lower_hex) = find_nearest_in_row(upper_row + 1.0);
    if upper_distance <= lower_distance { upper_hex } else { lower_hex }
}

/// A view of the map, in CSS pixels: screen = map × `scale` + (`x`, `y`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Camera {
    /// The screen x of the centre of tile (0, 0).
    pub(crate) x: f32,
    /// The screen y of the centre of tile (0, 0).
    pub(crate) y: f32,
    /// The width of a tile on screen.
    pub(crate) scale: f32,
    /// The width of the viewport.
    pub(crate) width: f32,
    /// The height of the viewport.
    pub(crate) height: f32,
}

/// A rectangle of whole pixels. `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PixelRect {
    pub(crate) left: u32,
    pub(crate) top: u32,
    pub(super) right: u32,
    pub(super) bottom: u32,
}

impl PixelRect {
    pub(crate) fn width(self) -> u32 {
        self.right - self.left
    }

    pub(super) fn height(self) -> u32 {
        self.bottom - self.top
    }

    pub(crate) fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Moves the rectangle by (`dx`, `dy`), clamped to 0 and to the right and bottom of `bounds`.
    pub(super) fn translate_clamped(self, dx: f32, dy: f32, bounds: Self) -> Self {
        let [left, right] =
            [self.left, self.right].map(|x| ((x as f32 + dx) as u32).min(bounds.right));
        let [top, bottom] =
            [self.top, self.bottom].map(|y| ((y as f32 + dy) as u32).min(bounds.bottom));
        Self { left, top, right, bottom }
    }

    /// Adds `margin` on each side, clamped to 0 and to the right and bottom of `bounds`.
    pub(super) fn expand_clamped(self, margin: u32, bounds: Self) -> Self {
        let [left, top] = [self.left, self.top].map(|edge| edge.saturating_sub(margin));
        Self {
            left,
            top,
            right: bounds.right.min(self.right + margin),
            bottom: bounds.bottom.min(self.bottom + margin),
        }
    }

    /// The smallest rectangle that contains both.
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Camera {
    /// The whole viewport.
    pub(crate) fn viewport_rect(self) -> PixelRect {
        PixelRect { left: 0, top: 0, right: self.width as u32, bottom: self.height as u32 }
    }

    /// Converts a screen point to map coordinates.
    pub(crate) fn to_map(self, x: f32, y: f32) -> (f32, f32) {
        ((x - self.x) / self.scale, (y - self.y) / self.scale)
    }

    /// Converts map coordinates to a screen point.
    pub(crate) fn to_screen(self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.scale + self.x, y * self.scale + self.y)
    }

    /// The screen point of a tile's centre.
    pub(crate) fn get_tile_centre(self, [x, y]: Position) -> (f32, f32) {
        self.to_screen(compute_tile_centre(x, y))
    }

    /// The tile at the screen point (`x`, `y`), or `None` off the map.
    pub(crate) fn pick_tile(self, grid: &Grid, x: f32, y: f32) -> Option<Position> {
        let (x, y) = self.to_map(x, y);
        let (x, y) = find_hex_at(x, y);
        grid.try_tile_index(x.into(), y.into()).map(|_| [x as u32, y as u32])
    }

    /// The columns and rows in view, or within `margin` tiles of it.
    pub(super) fn compute_visible_ranges(
        self,
        grid: &Grid,
        margin: f32,
    ) -> (Range<u32>, Range<u32>) {
        let (left, top) = self.to_map(0.0, 0.0);
        let (right, bottom) = self.to_map(self.width, self.height);
        let to_range = |from: f32, to: f32, len: u32| {
            let start = ((from - margin) as u32).min(len);
            start..((to + margin + 1.0) as u32).clamp(start, len)
        };
        (
            to_range(left, right, grid.width),
            to_range(top / ROW_HEIGHT, bottom / ROW_HEIGHT, grid.height),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_just_inside_any_corner_of_a_hex_picks_that_hex() {
        let grid = Grid::new(21, 14);
        for scale in [3.0, 17.3, 96.0] {
            let camera = Camera { x: -41.5, y: 13.25, scale, width: 800.0, height: 600.0 };
            for position in [[0, 0], [20, 0], [0, 13], [20, 13], [7, 6]] {
                let (x, y) = camera.get_tile_centre(position);
                for (dx, dy) in (0..6).map(get_corner_offset) {
                    let pick_at = |corner_fraction: f32| {
                        camera.pick_tile(
                            &grid,
                            x + dx * scale * corner_fraction,
                            y + dy * scale * corner_fraction,
                        )
                    };
                    assert_eq!(pick_at(0.97), Some(position));
                    assert_ne!(pick_at(1.05), Some(position));
                }
            }
        }
    }
}
