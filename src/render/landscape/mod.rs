//! The page's copy of the terrain, with a preview of any brush stroke that the world has not yet
//! applied.

mod pixels;
mod shading;

use std::collections::BTreeMap;

use self::shading::{TileShading, compute_tile_shading};
use super::camera::{Camera, PixelRect};
use crate::base::colour::Colour;
use crate::base::grid::{Grid, TileIndex};
use crate::base::limits::check_world_size;
use crate::planet::biomes::Biome;
use crate::planet::commands::types::Brush;
use crate::planet::terrain::{Ground, Terrain};

/// The colour outside the map.
pub(super) const BACKGROUND_COLOUR: Colour = Colour::from_hex(0x14304f);
/// The distance from a tile's centre within which it affects pixels, in tile widths.
const TILE_INFLUENCE_RADIUS: f32 = 1.4;

#[derive(Clone, Copy)]
struct TerrainTile {
    ground: Ground,
    biome: Biome,
}

/// The terrain in a form that can be painted at any scale.
pub(crate) struct Landscape {
    /// The map's grid.
    pub(crate) grid: Grid,
    /// `None` for the border tiles around the map.
    tiles: Vec<Option<TerrainTile>>,
    shadings: Vec<TileShading>,
    /// The tiles that the preview has changed, with their values before it.
    previewed_tiles: Vec<(TileIndex, TerrainTile)>,
}

/// Encodes the map's size and the tiles of `new` that differ from `old`, or all tiles without
/// `old`.
pub(crate) fn encode_terrain_changes(old: Option<&Terrain>, new: &Terrain) -> Vec<u8> {
    let differs = |&tile: &TileIndex| {
        old.is_none_or(|old| {
            old.biome_by_tile[tile] != new.biome_by_tile[tile]
                || old.ground[tile] != new.ground[tile]
        })
    };
    let mut bytes = postcard::to_vec(&[new.grid.width, new.grid.height])
        .expect("encoding to memory cannot fail");
    for tile in new.grid.iter_tiles().filter(differs) {
        postcard::to_extend(&(tile, new.ground[tile], new.biome_by_tile[tile] as u8), &mut bytes)
            .expect("encoding to memory cannot fail");
    }
    bytes
}

/// The tiles whose shading has changed.
#[derive(Default)]
pub(crate) struct DirtyRows {
    /// The first and the last changed column.
    columns_by_row: BTreeMap<u32, (u32, u32)>,
}

impl DirtyRows {
    /// The bounding rectangle of the pixels that need repainting under `camera`, if any do.
    pub(crate) fn compute_dirty_rect(&self, grid: &Grid, camera: Camera) -> Option<PixelRect> {
        let margin = TILE_INFLUENCE_RADIUS * camera.scale + 1.0;
        let (_, visible_rows) = camera.compute_visible_ranges(grid, TILE_INFLUENCE_RADIUS);
        let rects = self.columns_by_row.range(visible_rows).map(|(&row, &(first, last))| {
            let [(first_x, y), (last_x, _)] =
                [first, last].map(|column| camera.get_tile_centre([column, row]));
            PixelRect {
                left: (first_x - margin) as u32,
                top: (y - margin) as u32,
                right: (last_x + margin + 1.0).min(camera.width) as u32,
                bottom: (y + margin + 1.0).min(camera.height) as u32,
            }
        });
        rects.filter(|rect| !rect.is_empty()).reduce(PixelRect::union)
    }
}

impl Landscape {
    /// Decodes the output of [`encode_terrain_changes`] without an old terrain. Returns `None` if
    /// the size in `bytes` is missing or invalid.
    pub(crate) fn new(bytes: &[u8]) -> Option<Self> {
        let [width, height] = postcard::from_bytes(bytes).ok()?;
        check_world_size(width, height).ok()?;
        let grid = Grid::new(width, height);
        let mut tiles = vec![None; grid.plane_len()];
        decode_terrain_changes(bytes)
            .for_each(|(tile, terrain_tile)| tiles[tile] = Some(terrain_tile));
        let shadings =
            (0..tiles.len()).map(|tile| compute_tile_shading(&grid, &tiles, tile)).collect();
        Some(Self { grid, tiles, shadings, previewed_tiles: Vec::new() })
    }

    /// The shaded colour of `tile`.
    pub(crate) fn get_tile_colour(&self, tile: TileIndex) -> Colour {
        Colour(self.shadings[tile].colour)
    }

    /// Applies `changes` from [`encode_terrain_changes`], and replaces the preview with `preview`.
    /// A previewed tile's ground is exact; its biome is an estimate until the world recomputes
    /// regions.
    pub(crate) fn apply_changes_and_preview(
        &mut self,
        changes: &[u8],
        preview: impl Iterator<Item = (TileIndex, Brush)>,
    ) -> DirtyRows {
        let mut touched = Vec::new();
        for (tile, terrain_tile) in
            self.previewed_tiles.drain(..).rev().chain(decode_terrain_changes(changes))
        {
            let old = self.tiles[tile].replace(terrain_tile);
            touched.push((tile, old.is_none_or(|old| old.ground != terrain_tile.ground)));
        }
        for (tile, brush) in preview {
            let Some(terrain_tile) = &mut self.tiles[tile] else { continue };
            self.previewed_tiles.push((tile, *terrain_tile));
            terrain_tile.ground.apply_brush(brush);
            terrain_tile.ground.update_temperature();
            let Ground { underwater, elevation, temperature, .. } = terrain_tile.ground;
            if !terrain_tile.biome.accepts_conditions(underwater, elevation, temperature) {
                terrain_tile.biome = Biome::find_best_fit(underwater, elevation, temperature);
            }
            touched.push((tile, true));
        }

        let mut dirty_rows = DirtyRows::default();
        for (tile, has_new_ground) in touched {
            // A change of elevation also changes the neighbours' slope shading.
            let neighbours = self.grid.get_neighbours(tile).into_iter().filter(|_| has_new_ground);
            for affected_tile in neighbours.chain([tile]) {
                let shading = compute_tile_shading(&self.grid, &self.tiles, affected_tile);
                if std::mem::replace(&mut self.shadings[affected_tile], shading) != shading {
                    let (x, y) = self.grid.get_position(affected_tile);
                    let (first, last) = dirty_rows.columns_by_row.entry(y).or_insert((x, x));
                    (*first, *last) = (x.min(*first), x.max(*last));
                }
            }
        }
        dirty_rows
    }
}

fn decode_terrain_changes(changes: &[u8]) -> impl Iterator<Item = (TileIndex, TerrainTile)> {
    let mut rest = postcard::take_from_bytes::<[u32; 2]>(changes)
        .map_or(&[][..], |(_, after_size)| after_size);
    std::iter::from_fn(move || {
        let (tile, ground, biome): (TileIndex, Ground, u8);
        ((tile, ground, biome), rest) = postcard::take_from_bytes(rest).ok()?;
        Some((tile, TerrainTile { ground, biome: Biome::ALL[usize::from(biome)] }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planet::scenario::Scenario;
    use crate::render::map::raster::BlendMode;
    use crate::session::world::World;

    #[test]
    fn repainting_dirty_rects_after_a_preview_and_its_stroke_matches_a_full_repaint() {
        let mut world =
            World::create(Scenario { width: 40, height: 30, ..Scenario::default() }).unwrap();
        let camera = Camera { x: -20.0, y: -9.0, scale: 9.5, width: 300.0, height: 220.0 };
        let create_landscape = |world: &World| {
            Landscape::new(&encode_terrain_changes(None, world.planet().terrain())).unwrap()
        };
        let (mut landscape, grid) = (create_landscape(&world), world.planet().grid());
        let mut canvas = landscape.paint_rect(camera, camera.viewport_rect());
        for (index, brush) in (0..).zip(Brush::ALL[1..].repeat(2)) {
            let (old, position @ [x, y]) =
                (world.planet().terrain().clone(), [2 * index, 5 + index]);
            let stroke = serde_json::json!({"paint": {"brush": brush, "path": [position], "radius": index % 3}});
            // Every fourth stroke is previewed but not applied, as when it is rejected or undone.
            if index % 4 != 3 {
                world.execute_and_log_command(serde_json::from_value(stroke).unwrap()).unwrap();
            }
            let preview =
                grid.iter_disc(grid.get_tile_index(x, y), index % 3).map(|tile| (tile, brush));
            let preview_rows = landscape.apply_changes_and_preview(&[], preview);
            let stroke_rows = landscape.apply_changes_and_preview(
                &encode_terrain_changes(Some(&old), world.planet().terrain()),
                [].into_iter(),
            );
            for area in [preview_rows, stroke_rows]
                .iter()
                .filter_map(|dirty_rows| dirty_rows.compute_dirty_rect(&grid, camera))
            {
                let destination =
                    [area.left, area.top, area.width(), area.height()].map(|length| length as f32);
                canvas.blit(&landscape.paint_rect(camera, area), destination, BlendMode::Opaque);
            }
            assert!(
                canvas == create_landscape(&world).paint_rect(camera, camera.viewport_rect()),
                "{brush:?}"
            );
        }
    }
}
