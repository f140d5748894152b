//! The `World` methods that draw its map on another page's canvas, and pick from that drawing.

use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement as Canvas;

use super::JsWorld;
use super::convert::{from_js_or_default, to_js};
use super::map::{MapView, RenderParams};
use crate::base::error::{Error, Result, require};
use crate::planet::Planet;
use crate::planet::terrain::Terrain;
use crate::render::camera::Camera;
use crate::render::draw_options::DrawOptions;
use crate::render::picking::pick_target;
use crate::render::{frame, landscape};

/// The state of the last `draw` call. `map_view` is reused while the terrain is the same.
pub(super) struct LastDrawing {
    map_view: MapView,
    terrain: Arc<Terrain>,
    camera: Camera,
}

/// Returns the parameters and the encoded frame for drawing `planet` over the whole of `canvas`.
fn prepare_frame(
    planet: &Planet,
    canvas: &Canvas,
    options: &JsValue,
) -> Result<(RenderParams, Vec<u8>)> {
    let options: DrawOptions = from_js_or_default("options", options)?;
    let (width, height) = (canvas.width() as f32, canvas.height() as f32);
    require!(width * height > 0.0, "the canvas has no width or no height");
    // A canvas that is not laid out has no CSS size.
    let pixel_ratio =
        if canvas.client_width() > 0 { width / canvas.client_width() as f32 } else { 1.0 };
    let camera = options.compute_camera(planet, width / pixel_ratio, height / pixel_ratio)?;
    let mut frame_bytes = Vec::new();
    frame::encoder::write_frame(planet, camera, &options.to_overlay(), &mut frame_bytes)?;
    let selected_tile = options.find_selected_tile(planet);
    let params = RenderParams {
        camera,
        pixel_ratio,
        step_progress: 1.0,
        selected_tile,
        ..Default::default()
    };
    Ok((params, frame_bytes))
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    /// Draws the map over the whole of `canvas`.
    #[wasm_bindgen(js_name = draw)]
    pub fn draw_map(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "HTMLCanvasElement")] canvas: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "DrawOptions")] options: JsValue,
    ) -> Result<(), JsValue> {
        let canvas: Canvas =
            canvas.dyn_into().map_err(|_| JsError::new("draw needs a <canvas> element"))?;
        let planet = self.timeline.run().planet();
        let (params, frame_bytes) =
            prepare_frame(planet, &canvas, &options).map_err(JsError::from)?;
        let terrain = planet.terrain().clone();
        let map_view = match self.last_drawing.take() {
            Some(last) if Arc::ptr_eq(&last.terrain, &terrain) => last.map_view,
            _ => MapView::new(&landscape::encode_terrain_changes(None, &terrain))?,
        };
        let LastDrawing { map_view, .. } =
            self.last_drawing.insert(LastDrawing { map_view, terrain, camera: params.camera });
        map_view.set_frame(frame_bytes);
        while map_view.draw_frame(&canvas, params.clone(), f64::INFINITY)? {}
        Ok(())
    }

    /// Returns the orgot, or else the tile, at (`x`, `y`) in CSS pixels of the last drawing. Returns
    /// null for a point off the map.
    #[wasm_bindgen(js_name = pick, unchecked_return_type = "InspectionTarget | null")]
    pub fn pick_target(&self, x: f32, y: f32) -> Result<JsValue, JsError> {
        let drawing = self.last_drawing.as_ref();
        let drawing = drawing.ok_or_else(|| Error::NotApplicable("draw the world first".into()))?;
        (x.is_finite() && y.is_finite())
            .ok_or_else(|| Error::invalid_input("x and y must be numbers"))?;
        Ok(to_js(&pick_target(self.world().planet(), drawing.camera, x, y))?)
    }
}
