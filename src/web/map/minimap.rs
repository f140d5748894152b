//! The minimap: a small image of the whole terrain.

use wasm_bindgen::JsValue;

use super::{
    Canvas, Context, DrawResult, create_canvas, draw_scaled_canvas, get_2d_context, put_pixels,
};
use crate::render::camera::{Camera, PixelRect};
use crate::render::landscape::{DirtyRows, Landscape};

/// The maximum length of the image's longer side.
const MAX_SIDE_PIXELS: f32 = 480.0;

/// An off-screen canvas that holds the whole terrain.
pub(super) struct Minimap {
    canvas: Canvas,
    context: Context,
    camera: Camera,
}

impl Minimap {
    pub(super) fn new(landscape: &Landscape) -> Result<Self, JsValue> {
        let (map_width, map_height) = landscape.grid.extent();
        let scale = (MAX_SIDE_PIXELS / map_width.max(map_height)).min(4.9);
        let (width, height) = ((map_width * scale).ceil(), (map_height * scale).ceil());
        let camera = Camera { x: 0.0, y: 0.0, scale: width / map_width, width, height };
        let (canvas, context) = create_canvas((width as u32, height as u32), &JsValue::UNDEFINED)?;
        let minimap = Self { canvas, context, camera };
        minimap.paint_rect(landscape, camera.viewport_rect())?;
        Ok(minimap)
    }

    fn paint_rect(&self, landscape: &Landscape, area: PixelRect) -> DrawResult {
        put_pixels(&self.context, landscape.paint_rect(self.camera, area).as_bytes(), area)
    }

    /// Repaints the tiles that an edit changed.
    pub(super) fn repaint_dirty(
        &self,
        landscape: &Landscape,
        dirty_rows: &DirtyRows,
    ) -> DrawResult {
        dirty_rows
            .compute_dirty_rect(&landscape.grid, self.camera)
            .map_or(Ok(()), |area| self.paint_rect(landscape, area))
    }

    /// Stretches the minimap over `canvas`, and outlines the viewport of `camera`.
    pub(super) fn draw(&self, canvas: &Canvas, camera: Option<Camera>) -> DrawResult {
        let context = get_2d_context(canvas)?;
        let (canvas_width, canvas_height) = (canvas.width() as f32, canvas.height() as f32);
        draw_scaled_canvas(&context, &self.canvas, [0.0, 0.0, canvas_width, canvas_height])?;
        let Some(camera) = camera else { return Ok(()) };
        let (left, top) = camera.to_map(0.0, 0.0);
        let (map_width, map_height) = self.camera.to_map(self.camera.width, self.camera.height);
        let (scale_x, scale_y) = (canvas_width / map_width, canvas_height / map_height);
        let viewport = [
            left * scale_x,
            top * scale_y,
            camera.width / camera.scale * scale_x,
            camera.height / camera.scale * scale_y,
        ];
        let [x, y, width, height] = viewport.map(f64::from);
        for (colour, line_width) in
            [("rgba(0,0,0,.45)", canvas_width / 45.0), ("#fff", canvas_width / 100.0)]
        {
            context.set_stroke_style_str(colour);
            context.set_line_width(line_width.into());
            context.stroke_rect(x, y, width, height);
        }
        Ok(())
    }
}
