//! Paints a frame of a dish as pixels. Without a GPU, drawing thousands of cells as paths is too
//! slow, so one stencil maps each pixel to a part of a tile, and each tile supplies a palette for
//! the parts.

use super::frame::{self, CELL_FLAG, FrameTile, FrameWindow, SPRING_FLAG, WALL_FLAG};
use crate::base::colour::{Colour, WHITE};
use crate::base::grid::compute_tile_centre;
use crate::render::camera::{Camera, NEIGHBOUR_OFFSETS, find_hex_at};
use crate::render::landscape::BACKGROUND_COLOUR;
use crate::render::shapes::OUTLINE_COLOUR;

pub(super) const POSITIVE_PUMP_COLOUR: Colour = Colour::from_hex(0xd92b2b);
pub(super) const NEGATIVE_PUMP_COLOUR: Colour = Colour::from_hex(0x1747c9);
const WALL_COLOUR: Colour = Colour::from_hex(0x8b98a3);
/// The tile width, in pixels, from which cells are drawn round.
const MIN_ROUND_SCALE: f32 = 4.0;
/// The tile width, in pixels, from which pumps are drawn.
const MIN_DETAIL_SCALE: f32 = 17.0;
/// In tile widths.
const CELL_RADIUS: f32 = 0.43;

// The parts of a tile, which index its palette.
const OUTSIDE_TILE: u8 = 0;
const MEDIUM: u8 = 1;
const BODY: u8 = 2;
const RIM: u8 = 3;
const CORE: u8 = 4;
// Each of these is the first of six parts, one for each side, in the order of `FrameTile::sides`.
const POSITIVE_PUMPS: u8 = 5;
const NEGATIVE_PUMPS: u8 = POSITIVE_PUMPS + 6;
const VALVES: u8 = NEGATIVE_PUMPS + 6;
const LINKS: u8 = VALVES + 6;
/// Rounded up to a power of two, so that a mask replaces the bounds check.
const PART_COUNT: usize = 32;

/// The part of a tile at (`x`, `y`), in tile widths from its centre, when a tile is `scale` pixels
/// wide.
fn classify_point(x: f32, y: f32, scale: f32) -> u8 {
    let project = |side: usize| {
        let (side_x, side_y) = NEIGHBOUR_OFFSETS[side];
        x * side_x + y * side_y
    };
    let side = (1..6).fold(0, |best, side| if project(side) > project(best) { side } else { best });
    let (side_x, side_y) = NEIGHBOUR_OFFSETS[side];
    // The coordinates towards the nearest side, and along it.
    let (radial, lateral) = (project(side), y * side_x - x * side_y);
    let (radius, is_detailed) = ((x * x + y * y).sqrt(), scale >= MIN_DETAIL_SCALE);
    let (valve_half_width, core_radius) = if is_detailed { (0.075, 0.11) } else { (0.17, 0.3) };
    // The offset from the centre of the nearer pump.
    let (pump_dx, pump_dy) = (radial - 0.29, lateral.abs() - 0.105);
    let side = side as u8;
    match () {
        // The stencil is slightly wider than a tile, so that rounding leaves no seam.
        () if radial > 0.5 + 0.9 / scale => OUTSIDE_TILE,
        () if radius > CELL_RADIUS - 0.05 && lateral.abs() < valve_half_width => {
            side + if radius > CELL_RADIUS { LINKS } else { VALVES }
        }
        () if radius > CELL_RADIUS => MEDIUM,
        () if radius < core_radius => CORE,
        () if !is_detailed => BODY,
        () if radius > CELL_RADIUS - 0.05 => RIM,
        // A positive pump is a disc, and a negative one a square.
        () if lateral < 0.0 && pump_dx * pump_dx + pump_dy * pump_dy < 0.062 * 0.062 => {
            POSITIVE_PUMPS + side
        }
        () if lateral > 0.0 && pump_dx.abs().max(pump_dy.abs()) < 0.05 => NEGATIVE_PUMPS + side,
        () => BODY,
    }
}

fn pack_rgba(Colour([r, g, b]): Colour) -> u32 {
    u32::from_le_bytes([r, g, b, 255])
}

/// The RGBA colour of each part of `tile`.
fn build_palette(tile: &FrameTile, is_detailed: bool) -> [u32; PART_COUNT] {
    let background =
        if tile.flags & WALL_FLAG != 0 { WALL_COLOUR } else { Colour(tile.medium_colour) };
    let mut palette = [pack_rgba(background); PART_COUNT];
    if tile.flags & CELL_FLAG != 0 {
        let body = Colour(tile.cell_colour);
        // In detail the inside is pale, so that a pump is visible on a cell of the pump's colour.
        let apply_tint = |tint, fraction| {
            pack_rgba(if is_detailed { body.mix_with(tint, fraction) } else { body })
        };
        let (inside, rim) = (apply_tint(WHITE, 0.5), pack_rgba(body));
        [palette[BODY as usize], palette[RIM as usize], palette[CORE as usize]] =
            [inside, rim, apply_tint(OUTLINE_COLOUR, 0.2)];
        let opening = if is_detailed { pack_rgba(WHITE) } else { inside };
        let on_off_colours = [
            (pack_rgba(POSITIVE_PUMP_COLOUR), inside),
            (pack_rgba(NEGATIVE_PUMP_COLOUR), inside),
            (opening, rim),
            (opening, pack_rgba(background)),
        ];
        for ((parts, sides), (on, off)) in
            palette[POSITIVE_PUMPS as usize..].chunks_mut(6).zip(tile.sides).zip(on_off_colours)
        {
            parts
                .iter_mut()
                .zip(0..)
                .for_each(|(part, side)| *part = if sides >> side & 1 == 1 { on } else { off });
        }
    }
    if tile.flags & SPRING_FLAG != 0 {
        palette[CORE as usize] = pack_rgba(WHITE);
    }
    palette
}

/// A pixel of the stencil: a blend of the two parts that cover most of it.
#[derive(Clone, Copy)]
struct StencilPixel {
    main_part: u8,
    other_part: u8,
    /// The weight of `other_part`, out of 256.
    other_weight: u8,
}

impl StencilPixel {
    /// Supersamples the pixel at (`x`, `y`) from the centre of a tile that is `scale` pixels wide.
    fn from_offset(x: i32, y: i32, scale: f32) -> Self {
        let samples_per_axis: u8 = if scale > 60.0 { 2 } else { 4 };
        let to_tile_widths = |pixel: i32, sample: u8| {
            (pixel as f32 + (f32::from(sample) + 0.5) / f32::from(samples_per_axis) - 0.5) / scale
        };
        let mut counts = [0u16; PART_COUNT];
        for sample in 0..samples_per_axis * samples_per_axis {
            let sample_x = to_tile_widths(x, sample % samples_per_axis);
            let sample_y = to_tile_widths(y, sample / samples_per_axis);
            counts[usize::from(classify_point(sample_x, sample_y, scale))] += 1;
        }
        let mut take_most_common_part = || {
            let part = (1..PART_COUNT)
                .fold(0, |best, part| if counts[part] > counts[best] { part } else { best });
            (part as u8, std::mem::take(&mut counts[part]))
        };
        let (main_part, main_count) = take_most_common_part();
        let (other_part, other_count) = take_most_common_part();
        let other_weight = match other_part {
            OUTSIDE_TILE => 0,
            _ => (256 * other_count / (main_count + other_count)) as u8,
        };
        Self { main_part, other_part, other_weight }
    }

    /// The pixel's RGBA colour, given a tile's `palette`.
    #[inline(always)]
    fn blend_colours(self, palette: &[u32; PART_COUNT]) -> u32 {
        const ALTERNATE_CHANNELS: u32 = 0x00ff_00ff;
        let [main, other] =
            [self.main_part, self.other_part].map(|part| palette[usize::from(part) % PART_COUNT]);
        let weight = u32::from(self.other_weight);
        // Two channels are blended in one multiplication: red with blue, and green with alpha.
        let blend_pair = |shift: u32| {
            let [main, other] = [main, other].map(|colour| colour >> shift & ALTERNATE_CHANNELS);
            (main * (256 - weight) + other * weight) >> 8 & ALTERNATE_CHANNELS
        };
        if weight == 0 { main } else { blend_pair(0) | blend_pair(8) << 8 }
    }
}

/// Paints frames of a dish into a pixel buffer that it reuses.
#[derive(Default)]
pub(crate) struct DishPainter {
    /// The tile width, in pixels, for which `stencil` was built.
    scale: f32,
    /// The distance in pixels from the stencil's centre to its edge.
    stencil_radius: i32,
    /// A square, row by row.
    stencil: Vec<StencilPixel>,
    pixels: Vec<u32>,
}

impl DishPainter {
    fn rebuild_stencil(&mut self, scale: f32) {
        (self.scale, self.stencil_radius) = (scale, (0.58 * scale + 1.5) as i32);
        let offsets = -self.stencil_radius..=self.stencil_radius;
        self.stencil = offsets
            .clone()
            .flat_map(|y| offsets.clone().map(move |x| StencilPixel::from_offset(x, y, scale)))
            .collect();
    }

    /// Paints `frame` for `camera`, whose size is in canvas pixels, and returns RGBA bytes. An
    /// empty or malformed frame gives only the background.
    pub(crate) fn paint(&mut self, frame: &[u8], camera: Camera) -> &[u8] {
        let (width, height) = (camera.width.round() as usize, camera.height.round() as usize);
        self.pixels.clear();
        self.pixels.resize(width * height, pack_rgba(BACKGROUND_COLOUR));
        match frame::read_frame(frame) {
            Some((window @ FrameWindow { sampling: 1, .. }, tiles))
                if camera.scale >= MIN_ROUND_SCALE =>
            {
                self.paint_stencilled_tiles(window, tiles, camera, width)
            }
            Some((window, tiles)) => self.paint_flat_tiles(window, tiles, camera, width),
            None => {}
        }
        bytemuck::cast_slice(&self.pixels)
    }

    /// Paints each tile in one colour, for a view that is zoomed far out.
    fn paint_flat_tiles(
        &mut self,
        FrameWindow { left, top, columns, rows, sampling }: FrameWindow,
        tiles: &[FrameTile],
        camera: Camera,
        width: usize,
    ) {
        let get_colour = |tile: &FrameTile| match tile.flags {
            flags if flags & SPRING_FLAG != 0 => pack_rgba(WHITE),
            CELL_FLAG => pack_rgba(Colour(tile.cell_colour)),
            WALL_FLAG => pack_rgba(WALL_COLOUR),
            _ => pack_rgba(Colour(tile.medium_colour)),
        };
        for (y, pixel_row) in self.pixels.chunks_mut(width.max(1)).enumerate() {
            for (x, pixel) in pixel_row.iter_mut().enumerate() {
                let (x, y) = camera.to_map(x as f32 + 0.5, y as f32 + 0.5);
                let (column, row) = find_hex_at(x, y);
                let [column, row] = [(column, left), (row, top)]
                    .map(|(coordinate, first)| (coordinate as u32).wrapping_sub(first) / sampling);
                if column < columns && row < rows {
                    *pixel = get_colour(&tiles[(row * columns + column) as usize]);
                }
            }
        }
    }

    fn paint_stencilled_tiles(
        &mut self,
        window: FrameWindow,
        tiles: &[FrameTile],
        camera: Camera,
        width: usize,
    ) {
        if self.scale != camera.scale {
            self.rebuild_stencil(camera.scale);
        }
        let (radius, stencil_width) = (self.stencil_radius, 2 * self.stencil_radius + 1);
        let height = (self.pixels.len() / width.max(1)) as i32;
        for (index, tile) in (0..).zip(tiles) {
            let (x, y) = camera.to_screen(compute_tile_centre(
                window.left + index % window.columns,
                window.top + index / window.columns,
            ));
            let (left, top) = (x.floor() as i32 - radius, y.floor() as i32 - radius);
            let x_range = left.max(0)..(left + stencil_width).min(width as i32);
            let y_range = top.max(0)..(top + stencil_width).min(height);
            if x_range.is_empty() || y_range.is_empty() {
                continue;
            }
            let palette = build_palette(tile, camera.scale >= MIN_DETAIL_SCALE);
            for y in y_range {
                let stencil_row =
                    &self.stencil[((y - top) * stencil_width + x_range.start - left) as usize..];
                let pixel_row = &mut self.pixels[y as usize * width + x_range.start as usize..]
                    [..x_range.len()];
                for (pixel, stencil_pixel) in pixel_row.iter_mut().zip(stencil_row) {
                    if stencil_pixel.main_part != OUTSIDE_TILE {
                        *pixel = stencil_pixel.blend_colours(&palette);
                    }
                }
            }
        }
    }
}
