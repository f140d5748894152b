//! The map of patches, as SVG paths.

use std::fmt::Write;

use serde::Serialize;
use tsify::Tsify;

use crate::base::colour::Colour;
use crate::planet::Planet;
use crate::planet::microbes::patch_map::Patch;

/// A larger world is sampled down to about this many tiles a side.
const MAX_SAMPLES_PER_SIDE: u32 = 320;

/// The shapes of all patches, on a grid in which each tile is a unit square.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct PatchAtlas {
    /// In tiles.
    width: u32,
    /// In tiles.
    height: u32,
    /// In the order of the patches' numbers.
    patches: Vec<PatchOutline>,
}

/// The area of one patch.
#[derive(Clone, Debug, Serialize, Tsify)]
struct PatchOutline {
    /// SVG path data: a rectangle for each horizontal run of tiles.
    d: String,
    /// The colour of the patch's biome.
    #[tsify(type = "string")]
    colour: Colour,
}

/// Traces the patches of `planet`.
pub(crate) fn build_patch_atlas(planet: &Planet) -> PatchAtlas {
    let (grid, map) = (&planet.grid(), &planet.microbes().patch_map);
    let create_empty_outline =
        |patch: &Patch| PatchOutline { d: String::new(), colour: patch.biome.spec().ground_colour };
    let mut patches: Vec<_> = map.patches.iter().map(create_empty_outline).collect();
    let step = grid.width.max(grid.height).div_ceil(MAX_SAMPLES_PER_SIDE) as usize;
    for y in (0..grid.height).step_by(step) {
        let patch_at = |x| {
            map.patch_by_region[planet.terrain().region_by_tile[grid.get_tile_index(x, y)] as usize]
        };
        let (row, mut x): (Vec<_>, _) = ((0..grid.width).step_by(step).map(patch_at).collect(), 0);
        for run in row.chunk_by(PartialEq::eq) {
            let width = run.len() * step;
            _ = write!(patches[run[0] as usize].d, "M{x} {y}h{width}v{step}h-{width}z");
            x += width;
        }
    }
    PatchAtlas { width: grid.width, height: grid.height, patches }
}
