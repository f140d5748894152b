//! The terrain as pixels: blended biomes, coasts and rivers, at any scale.

use super::shading::{BARRIER_COLOUR, FOAM_COLOUR, IS_BARRIER, IS_SEA, IS_WATER, TileShading};
use super::{BACKGROUND_COLOUR, Landscape};
use crate::base::colour::Colour;
use crate::base::grid::{HERE, ROW_HEIGHT, Side, compute_tile_centre, opposite_side};
use crate::render::camera::{Camera, NEIGHBOUR_OFFSETS, PixelRect, find_hex_at};
use crate::render::map::raster::{Pixel, Raster};

const SAND_COLOUR: Colour = Colour::from_hex(0xe9dcae);
const RIVER_COLOUR: Colour = Colour::from_hex(0x5db4d8);
/// Below this tile width in pixels, each tile is one flat colour.
const MIN_BLENDED_SCALE: f32 = 5.0;
// Indices of the sums that are kept separately for land and for water.
const LAND: usize = 0;
const WATER: usize = 1;

impl Landscape {
    /// Paints the pixels of `area` in the viewport of `camera`.
    pub(crate) fn paint_rect(&self, camera: Camera, area: PixelRect) -> Raster {
        let mut pixels = Vec::with_capacity((area.width() * area.height()) as usize);
        for row in area.top..area.bottom {
            for column in area.left..area.right {
                let (x, y) = camera.to_map(column as f32 + 0.5, row as f32 + 0.5);
                let [r, g, b] = self.compute_colour_at(x, y, camera.scale);
                pixels.push(Pixel::from_le_bytes([r, g, b, 255]));
            }
        }
        Raster { width: area.width(), height: area.height(), pixels }
    }

    /// The colour at (`x`, `y`) in map coordinates, for tiles that are `scale` pixels wide.
    #[inline]
    fn compute_colour_at(&self, x: f32, y: f32, scale: f32) -> [u8; 3] {
        let (column, row) = find_hex_at(x, y);
        let Some(tile) = self.grid.try_tile_index(column.into(), row.into()) else {
            return BACKGROUND_COLOUR.0;
        };
        let own_shading = self.shadings[tile];
        if scale < MIN_BLENDED_SCALE {
            return if own_shading.river_outflow_side().is_some() && own_shading.flags < IS_WATER {
                Colour(own_shading.colour).mix_with(RIVER_COLOUR, 0.6).0
            } else {
                own_shading.colour
            };
        }
        let (centre_x, centre_y) = compute_tile_centre(column as u32, row as u32);
        let (dx, dy) = (x - centre_x, y - centre_y);
        let neighbourhood = self.grid.get_neighbourhood(&self.shadings, tile);
        // The anti-aliased coverage of a pixel that is `inside` tile widths inside an edge.
        let coverage = |inside: f32| (inside * scale + 0.5).clamp(0.0, 1.0);
        let edge_distance = 0.5 - dx.abs().max(0.5 * dx.abs() + ROW_HEIGHT * dy.abs());
        if own_shading.flags & IS_BARRIER != 0 {
            let bevel = if dx + dy < 0.0 { 0x7d7786 } else { 0x2b2830 };
            return BARRIER_COLOUR
                .mix_with(Colour::from_hex(bevel), coverage(0.09 - edge_distance))
                .0;
        }

        // Each adjacent tile has an influence that falls to zero before the next ring of tiles.
        // This blends colours and rounds coasts.
        let (mut colour_sums, mut influences, mut sea_influence) =
            ([[0.0f32; 4]; 2], [0.0f32; 2], 0.0);
        for (side, shading) in neighbourhood.into_iter().enumerate() {
            let (offset_x, offset_y) = NEIGHBOUR_OFFSETS.get(side).copied().unwrap_or_default();
            let proximity = (1.0
                - ((dx - offset_x) * (dx - offset_x) + (dy - offset_y) * (dy - offset_y)) * 0.76)
                .max(0.0);
            let (influence, medium) =
                (proximity * proximity, usize::from(shading.flags & IS_WATER != 0));
            influences[medium] += influence;
            sea_influence += influence * f32::from(shading.flags & IS_SEA != 0);
            let weight = if side == usize::from(HERE) { 2.2 } else { 1.0 }
                * influence
                * influence
                * f32::from(shading.flags & IS_BARRIER == 0);
            let [r, g, b] = shading.colour.map(f32::from);
            colour_sums[medium]
                .iter_mut()
                .zip([r, g, b, 1.0])
                .for_each(|(sum, value)| *sum += weight * value);
        }
        let to_mean_colour = |[r, g, b, weight]: [f32; 4]| {
            Colour([r, g, b].map(|sum| (sum / weight.max(1e-12)) as u8))
        };
        let total_influence = influences[LAND] + influences[WATER];
        // The approximate signed distance from the shore, in tile widths.
        let shore_distance = (influences[LAND] / total_influence - 0.56) * 0.75;

        let (mut land, mut water) =
            (to_mean_colour(colour_sums[LAND]), to_mean_colour(colour_sums[WATER]));
        if influences[WATER] > 0.0 {
            let beach = (sea_influence / total_influence * 5.0)
                .min(1.0)
                .max(0.45 * (1.0 - shore_distance * 7.0).clamp(0.0, 1.0));
            land = land.mix_with(SAND_COLOUR, beach * 0.9);
            water = water.mix_with(
                FOAM_COLOUR,
                0.85 * coverage(shore_distance + 0.035)
                    + 0.15 * (1.0 + shore_distance * 5.0).clamp(0.0, 1.0),
            );
        }
        if let Some(river_distance) = compute_river_distance(&neighbourhood, dx, dy) {
            land = land
                .mix_with(Colour::from_hex(0x3f7f70), 0.22 * coverage(0.135 - river_distance))
                .mix_with(RIVER_COLOUR, coverage(0.1 - river_distance));
            water = water.mix_with(
                RIVER_COLOUR,
                coverage(0.1 - river_distance) * (1.0 + shore_distance * 4.0).clamp(0.0, 1.0),
            );
        }
        let seam = (1.0 - edge_distance * scale * 1.1).max(0.0) * (scale / 400.0).min(0.075);
        water.mix_with(land, coverage(shore_distance)).mix_with(Colour::from_hex(0x0b1f1a), seam).0
    }
}

/// The distance from (`x`, `y`), relative to the tile's centre, to the nearest river curve in the
/// tile. Each curve is a quadratic Bézier from an inlet to the outlet, in four straight segments.
#[inline]
fn compute_river_distance(neighbourhood: &[&TileShading; 7], x: f32, y: f32) -> Option<f32> {
    if neighbourhood.iter().all(|shading| shading.river_outflow_side().is_none()) {
        return None;
    }
    let get_side_midpoint = |side: Side| {
        let (dx, dy) = NEIGHBOUR_OFFSETS[usize::from(side)];
        (dx / 2.0, dy / 2.0)
    };
    let outlet = neighbourhood[usize::from(HERE)].river_outflow_side().map(get_side_midpoint);
    let mut inlets = (0..6)
        .filter(|&side| {
            neighbourhood[usize::from(side)].river_outflow_side() == Some(opposite_side(side))
        })
        .map(get_side_midpoint)
        .peekable();
    let source = outlet.filter(|_| inlets.peek().is_none()).map(|_| (0.0, 0.0));
    let (to_x, to_y) = outlet.unwrap_or_default();
    let squared_distances = inlets.chain(source).flat_map(|(from_x, from_y)| {
        let curve_point = move |t: f32| {
            (
                from_x * (1.0 - t) * (1.0 - t) + to_x * t * t,
                from_y * (1.0 - t) * (1.0 - t) + to_y * t * t,
            )
        };
        [0.0, 0.25, 0.5, 0.75].map(|t| {
            let ((start_x, start_y), (end_x, end_y)) = (curve_point(t), curve_point(t + 0.25));
            let (segment_x, segment_y) = (end_x - start_x, end_y - start_y);
            let (dx, dy) = (x - start_x, y - start_y);
            let squared_length = segment_x * segment_x + segment_y * segment_y;
            let fraction = ((dx * segment_x + dy * segment_y) / squared_length).clamp(0.0, 1.0);
            let (gap_x, gap_y) = (dx - segment_x * fraction, dy - segment_y * fraction);
            gap_x * gap_x + gap_y * gap_y
        })
    });
    squared_distances.reduce(f32::min).map(f32::sqrt)
}
