//! Binds a figure to a canvas: drawing, and readouts under the pointer.

use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::convert::{to_js, to_typed_js};
use crate::analysis::chart::{ChartBody, ChartMetadata, Figure};
use crate::base::error::Error;
use crate::render::chart::{ChartSurface, draw_chart_body};

/// The page's copy of one figure. Positions and sizes are in CSS pixels.
/// @internal
#[wasm_bindgen]
#[derive(Default)]
pub struct Chart {
    figure: Figure,
}

#[wasm_bindgen]
impl Chart {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the figure with the one that the worker encoded as `bytes`.
    #[wasm_bindgen(js_name = setFigure)]
    pub fn set_figure(&mut self, bytes: &[u8]) -> Result<Ts<ChartMetadata>, JsError> {
        self.figure = postcard::from_bytes(bytes).map_err(Error::io)?;
        to_typed_js(&self.figure.build_metadata())
    }

    /// Clears `canvas` and draws the figure's body. `pixel_ratio` is canvas pixels per CSS pixel.
    pub fn draw(&self, canvas: HtmlCanvasElement, pixel_ratio: f64) -> Result<(), JsError> {
        let context = super::map::get_2d_context(&canvas)?;
        context.clear_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
        context.set_line_join("round");
        let backend = CanvasBackend::with_canvas_object(canvas)
            .ok_or_else(|| JsError::new("no 2D canvas"))?;
        let area = &backend.into_drawing_area();
        Ok(draw_chart_body(
            &self.figure.body,
            &ChartSurface { area, pixel_ratio, font_scale: 1.0 },
        )?)
    }

    /// The readout at (`x`, `y`) on a chart of `width` by `height`.
    #[wasm_bindgen(js_name = findReadout, unchecked_return_type = "Readout | null")]
    pub fn find_readout(
        &self,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.figure.find_readout((x, y), (width, height)))?)
    }

    /// In a strip chart, the arm and seed of the replicate at (`x`, `y`).
    #[wasm_bindgen(js_name = findReplicate)]
    pub fn find_replicate(&self, x: f64, y: f64, width: f64, height: f64) -> Option<Vec<u32>> {
        let ChartBody::Strips(strips) = &self.figure.body else { return None };
        strips.find_replicate((x, y), (width, height)).map(Vec::from)
    }

    /// The readouts in order. A line chart or phase plot is sampled down to about `target_count`.
    #[wasm_bindgen(js_name = listReadouts, unchecked_return_type = "Readout[]")]
    pub fn list_readouts(
        &self,
        target_count: usize,
        width: f64,
        height: f64,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.figure.sample_readouts(target_count, (width, height)))?)
    }
}
