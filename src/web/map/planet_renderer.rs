//! Composes each frame of a planet's map from its layers, and owns the caches that they use.

use wasm_bindgen::JsValue;

use super::minimap::Minimap;
use super::sprites::SpriteCache;
use super::stroke_preview::StrokePreview;
use super::{DrawResult, RenderParams};
use crate::render::frame::Frame;
use crate::render::landscape::Landscape;
use crate::render::map::frame_drawing;
use crate::render::map::raster::Raster;
use crate::render::map::terrain_cache::TerrainCache;
use crate::web::now_ms;

/// The state that the map keeps between frames.
pub(super) struct PlanetRenderer {
    landscape: Landscape,
    pub(super) minimap: Minimap,
    terrain_cache: TerrainCache,
    sprites: SpriteCache,
    /// The last composed frame.
    pub(super) raster: Raster,
    /// The tile width in the last frame, in canvas pixels.
    last_scale: f32,
}

impl PlanetRenderer {
    pub(super) fn new(landscape: Landscape) -> Result<Self, JsValue> {
        let (minimap, sprites) = (Minimap::new(&landscape)?, SpriteCache::new()?);
        let (terrain_cache, raster, last_scale) = Default::default();
        Ok(Self { landscape, minimap, terrain_cache, sprites, raster, last_scale })
    }

    /// Applies encoded terrain `changes` and `preview`, and repaints the tiles that they affect.
    pub(super) fn update_terrain(&mut self, changes: &[u8], preview: &StrokePreview) -> DrawResult {
        let dirty_rows =
            self.landscape.apply_changes_and_preview(changes, preview.iter_brushed_tiles());
        self.terrain_cache.repaint_dirty(&self.landscape, &dirty_rows);
        self.minimap.repaint_dirty(&self.landscape, &dirty_rows)
    }

    /// Composes `frame` in `self.raster`. Returns whether any terrain or sprite is still coarse.
    pub(super) fn compose_frame(
        &mut self,
        frame: &Frame,
        preview: &StrokePreview,
        params: &RenderParams,
        budget_ms: f64,
    ) -> Result<bool, JsValue> {
        let Self { landscape, terrain_cache, sprites, raster, last_scale, .. } = self;
        let (camera, deadline) = (params.camera, now_ms() + budget_ms);
        let is_zooming = std::mem::replace(last_scale, camera.scale) != camera.scale;
        let is_coarse =
            terrain_cache
                .draw_and_refine(raster, landscape, (camera, is_zooming), || now_ms() < deadline);
        frame_drawing::shade_pond_depth(raster, frame, camera);
        sprites.begin_frame(camera.scale, is_zooming, budget_ms);
        if frame.header.sample_stride > 0 {
            frame_drawing::draw_overview(raster, frame, camera);
        } else {
            frame_drawing::draw_sprite_frame(
                raster,
                frame,
                (camera, params.step_progress),
                |output, sprite, centre| sprites.draw_sprite(output, sprite, centre),
            );
        }
        preview.draw(raster, sprites, landscape, camera)?;
        if params.dims_nights && frame.header.darkness > 0.0 {
            raster.tint_all([12, 22, 74, (61.0 * frame.header.darkness) as u8]);
        }
        Ok(is_coarse || sprites.is_unfinished)
    }
}
