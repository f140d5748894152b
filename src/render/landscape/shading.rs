//! One tile's colour, shaded by its slope.

use super::{BACKGROUND_COLOUR, TerrainTile};
use crate::base::bits::bits_if;
use crate::base::colour::Colour;
use crate::base::grid::{Grid, Side, TileIndex};

pub(super) const FOAM_COLOUR: Colour = Colour::from_hex(0xeaf8f6);
pub(super) const BARRIER_COLOUR: Colour = Colour::from_hex(0x4a4550);
/// Pairs of a depth in metres and its colour.
const SEA_COLOUR_BY_DEPTH: [(f32, u32); 5] =
    [(0.0, 0x74c7d6), (200.0, 0x55afcf), (700.0, 0x3288bb), (2000.0, 0x226399), (3800.0, 0x173f6b)];

/// The bits of `TileShading::flags` that hold the river's outflow side plus 1, or 0 for no river.
const RIVER_MASK: u8 = 7;
pub(super) const IS_WATER: u8 = 8;
pub(super) const IS_BARRIER: u8 = 16;
pub(super) const IS_SEA: u8 = 32;

/// What the painter needs of one tile, in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileShading {
    pub(super) colour: [u8; 3],
    pub(super) flags: u8,
}

impl TileShading {
    const OFF_MAP: Self = Self { colour: BACKGROUND_COLOUR.0, flags: IS_WATER | IS_SEA };

    pub(super) fn river_outflow_side(self) -> Option<Side> {
        (self.flags & RIVER_MASK).checked_sub(1)
    }
}

/// Shades `tile` by its biome and by its depth or slope.
pub(super) fn compute_tile_shading(
    grid: &Grid,
    tiles: &[Option<TerrainTile>],
    tile: TileIndex,
) -> TileShading {
    let Some(TerrainTile { ground, biome }) = tiles[tile] else { return TileShading::OFF_MAP };
    let spec = biome.spec();
    let get_neighbour_elevation = |side: Side| {
        f32::from(
            tiles[grid.get_neighbour(tile, side)]
                .map_or(ground, |neighbour| neighbour.ground)
                .elevation
                .max(0),
        )
    };
    let colour = if ground.barrier {
        BARRIER_COLOUR
    } else if ground.elevation < 0 {
        let depth = -f32::from(ground.elevation);
        let [.., next_deepest, deepest] = SEA_COLOUR_BY_DEPTH;
        let [(upper_depth, upper_colour), (lower_depth, lower_colour)] = *SEA_COLOUR_BY_DEPTH
            .array_windows()
            .find(|[_, (lower_depth, _)]| depth <= *lower_depth)
            .unwrap_or(&[next_deepest, deepest]);
        let fraction = ((depth - upper_depth) / (lower_depth - upper_depth)).min(1.0);
        let sea_colour =
            Colour::from_hex(upper_colour).mix_with(Colour::from_hex(lower_colour), fraction);
        sea_colour
            .mix_with(spec.ground_colour, if spec.hydrogen_sulphide > 0.5 { 0.8 } else { 0.15 })
    } else if ground.underwater {
        spec.ground_colour
    } else {
        // Lit from the north-west.
        let [east, south_east, south_west, west, north_west, north_east] =
            std::array::from_fn(|side| get_neighbour_elevation(side as Side));
        let slope = south_east - north_west + 0.6 * (east - west) + 0.4 * (south_west - north_east);
        let shade = slope / (slope.abs() + 300.0);
        let (tint, strength) = if shade > 0.0 { (0xfffbe0, 0.34) } else { (0x1d3340, 0.4) };
        let snow_fraction = ((f32::from(ground.elevation) - 2500.0) / 500.0).clamp(0.0, 0.9)
            * f32::from(ground.temperature < 12);
        spec.ground_colour
            .mix_with(FOAM_COLOUR, snow_fraction)
            .mix_with(Colour::from_hex(tint), shade.abs() * strength)
    };
    let flags = bits_if(ground.underwater, IS_WATER)
        | bits_if(ground.barrier, IS_BARRIER)
        | bits_if(ground.elevation < 0, IS_SEA);
    TileShading { colour: colour.0, flags: flags | ground.river.map_or(0, |side| side + 1) }
}
