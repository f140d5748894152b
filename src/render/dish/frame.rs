//! Encodes the visible tiles of a dish as bytes that the worker sends to the page: a
//! [`FrameWindow`], and then a [`FrameTile`] for each sampled tile, row by row.

use bytemuck::{Pod, Zeroable};

use super::colours::DishOverlay;
use crate::base::colour::Colour;
use crate::base::grid::TileIndex;
use crate::dish::culture::Culture;
use crate::dish::names::action;
use crate::render::camera::Camera;

/// The bits of [`FrameTile::flags`].
pub(super) const WALL_FLAG: u8 = 1;
pub(super) const CELL_FLAG: u8 = 2;
pub(super) const SPRING_FLAG: u8 = 4;
/// The tile width, in pixels, below which a frame omits links.
const MIN_LINK_SCALE: f32 = 3.0;

/// The header of a frame: the part of the dish that it covers.
#[repr(C, packed)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameWindow {
    /// The first column of the dish.
    pub(super) left: u32,
    /// The first row of the dish.
    pub(super) top: u32,
    /// The number of samples in a row.
    pub(super) columns: u32,
    /// The number of rows of samples.
    pub(super) rows: u32,
    /// The distance in tiles between samples. It is above 1 only when zoomed far out.
    pub(super) sampling: u32,
}

/// The appearance of one tile.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct FrameTile {
    pub(super) medium_colour: [u8; 3],
    pub(super) flags: u8,
    pub(super) cell_colour: [u8; 3],
    /// Side masks of the cell's positive pumps, negative pumps, open valves and links.
    pub(super) sides: [u8; 4],
}

/// Splits a frame into its header and tiles. Returns `None` if its length is wrong.
pub(super) fn read_frame(bytes: &[u8]) -> Option<(FrameWindow, &[FrameTile])> {
    let (window, tiles) = bytes.split_at_checked(size_of::<FrameWindow>())?;
    let (window, tiles): (FrameWindow, &[FrameTile]) =
        (bytemuck::pod_read_unaligned(window), bytemuck::try_cast_slice(tiles).ok()?);
    (tiles.len() == window.columns as usize * window.rows as usize).then_some((window, tiles))
}

/// Replaces the contents of `bytes` with a frame of what `camera` sees.
pub(crate) fn write_frame(
    culture: &Culture,
    camera: Camera,
    overlay: DishOverlay,
    bytes: &mut Vec<u8>,
) {
    // The margin covers a pan until the next frame arrives.
    let (columns, rows) = camera.compute_visible_ranges(&culture.grid, 2.0 + 40.0 / camera.scale);
    let sampling = (2.0 / camera.scale).clamp(1.0, 64.0) as u32;
    let (left, top) = (columns.start / sampling * sampling, rows.start / sampling * sampling);
    let window = FrameWindow {
        left,
        top,
        columns: (columns.end - left).div_ceil(sampling),
        rows: (rows.end - top).div_ceil(sampling),
        sampling,
    };
    bytes.clear();
    bytes.extend_from_slice(bytemuck::bytes_of(&window));
    for y in (top..rows.end).step_by(sampling as usize) {
        for x in (left..columns.end).step_by(sampling as usize) {
            bytes.extend_from_slice(bytemuck::bytes_of(&encode_tile(
                culture,
                culture.grid.get_tile_index(x, y),
                overlay,
                camera.scale,
            )));
        }
    }
    let tiles: &mut [FrameTile] = bytemuck::cast_slice_mut(&mut bytes[size_of::<FrameWindow>()..]);
    for spring in &culture.medium.springs {
        let (x, y) = culture.grid.get_position(spring.tile as TileIndex);
        if columns.contains(&x) && rows.contains(&y) {
            tiles[((y - top) / sampling * window.columns + (x - left) / sampling) as usize]
                .flags |= SPRING_FLAG;
        }
    }
}

fn encode_tile(culture: &Culture, tile: TileIndex, overlay: DishOverlay, scale: f32) -> FrameTile {
    let background = FrameTile {
        medium_colour: overlay.compute_medium_colour(culture.medium.amounts[tile]).0,
        flags: WALL_FLAG * u8::from(culture.is_wall(tile)),
        ..FrameTile::default()
    };
    let Some(genome) = culture.get_genome(tile) else { return background };
    let cell = &culture.cells[tile];
    let Some(Colour(cell_colour)) = overlay.compute_cell_colour(cell, genome) else {
        return background;
    };
    let [positive_pumps, negative_pumps, valves] =
        [action::POSITIVE_PUMP, action::NEGATIVE_PUMP, action::VALVE]
            .map(|family| cell.get_open_sides(family).0);
    let links = if scale >= MIN_LINK_SCALE { culture.find_linked_sides(tile).0 } else { 0 };
    FrameTile {
        flags: CELL_FLAG,
        cell_colour,
        sides: [positive_pumps, negative_pumps, valves, links],
        ..background
    }
}
