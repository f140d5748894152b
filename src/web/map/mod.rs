//! Draws the map on a canvas. The cost depends on the viewport's size, not on the world's.

mod minimap;
mod outlines;
mod planet_renderer;
mod sprites;
mod stroke_preview;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement as Canvas, ImageData};

use self::planet_renderer::PlanetRenderer;
use self::stroke_preview::StrokePreview;
use super::convert::to_js;
use crate::base::grid::{Grid, Position, compute_tile_centre};
use crate::planet::commands::types::BrushStroke;
use crate::render::camera::{Camera, PixelRect};
use crate::render::dish::pixels::DishPainter;
use crate::render::frame::Frame;
use crate::render::landscape::Landscape;
use crate::render::shapes::Picture;

type DrawResult = Result<(), JsValue>;

/// The time that a frame may spend on refining terrain, and again on rasterising sprites.
const REFINEMENT_BUDGET_MS: f64 = 2.5;
/// A larger canvas gets a proportionally larger time budget, or it would stay coarse for seconds.
const REFERENCE_PIXEL_COUNT: f64 = 600_000.0;

pub(super) fn get_2d_context(canvas: &Canvas) -> Result<Context, JsError> {
    let context = canvas.get_context("2d").ok().flatten();
    context
        .map(JsCast::unchecked_into)
        .ok_or_else(|| JsError::new("this browser gave no 2D canvas"))
}

fn create_canvas(
    (width, height): (u32, u32),
    options: &JsValue,
) -> Result<(Canvas, Context), JsValue> {
    let document =
        web_sys::window().and_then(|window| window.document()).ok_or("there is no document")?;
    let canvas: Canvas = document.create_element("canvas")?.unchecked_into();
    canvas.set_width(width);
    canvas.set_height(height);
    canvas.get_context_with_context_options("2d", options)?;
    let context = get_2d_context(&canvas)?;
    Ok((canvas, context))
}

fn put_pixels(context: &Context, pixels: &[u8], area: PixelRect) -> DrawResult {
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels), area.width())?;
    context.put_image_data(&image, area.left.into(), area.top.into())
}

/// Draws all of `image` into `destination`, which is left, top, width and height.
fn draw_scaled_canvas(context: &Context, image: &Canvas, destination: [f32; 4]) -> DrawResult {
    let [x, y, width, height] = destination.map(f64::from);
    context.draw_image_with_html_canvas_element_and_dw_and_dh(image, x, y, width, height)
}

/// How to draw one frame.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub(super) struct RenderParams {
    /// The viewport, in CSS pixels.
    pub(super) camera: Camera,
    /// Canvas pixels for each CSS pixel.
    pub(super) pixel_ratio: f32,
    /// The orgots' progress through their last step, from 0 to 1.
    pub(super) step_progress: f32,
    /// Whether to darken the map at night. At high speed this would flicker.
    pub(super) dims_nights: bool,
    /// The id of the orgot to outline.
    pub(super) selected_orgot: Option<u64>,
    /// The tile to outline if no selected orgot is in the frame.
    pub(super) selected_tile: Option<Position>,
    /// The tile under the pointer, or the path of the stroke in progress.
    pub(super) cursor: Vec<Position>,
    /// The brush radius, in tiles.
    pub(super) cursor_radius: u32,
}

enum MapRenderer {
    Planet(Box<PlanetRenderer>),
    Dish(DishPainter),
}

/// The page's renderer for the map of one planet or dish.
/// @internal
#[wasm_bindgen]
pub struct MapView {
    grid: Grid,
    renderer: MapRenderer,
    stroke_preview: StrokePreview,
    frame_bytes: Vec<u8>,
}

#[wasm_bindgen]
impl MapView {
    /// Creates the view of a planet from the worker's encoding of its whole terrain.
    #[wasm_bindgen(constructor)]
    pub fn new(landscape: &[u8]) -> Result<MapView, JsValue> {
        let landscape = Landscape::new(landscape).ok_or("that is not a landscape")?;
        Ok(Self::with_renderer(
            landscape.grid,
            MapRenderer::Planet(Box::new(PlanetRenderer::new(landscape)?)),
        ))
    }

    /// Creates the view of a dish of `width` by `height` tiles.
    #[wasm_bindgen(js_name = forDish)]
    pub fn for_dish(width: u32, height: u32) -> MapView {
        Self::with_renderer(Grid::new(width, height), MapRenderer::Dish(DishPainter::default()))
    }

    /// Previews the effect of the last point of `stroke`, without waiting for the worker. `picture`
    /// is the species that the Add brush places. Returns the number of the new preview segment.
    #[wasm_bindgen(js_name = previewStroke)]
    pub fn preview_stroke(
        &mut self,
        stroke: Ts<BrushStroke>,
        picture: Option<Ts<Picture>>,
    ) -> Result<u32, JsValue> {
        let picture =
            picture.map(|picture| picture.to_rust()).transpose().map_err(JsError::from)?;
        let stroke = stroke.to_rust().map_err(JsError::from)?;
        let segment_number = self.stroke_preview.add_segment(&self.grid, &stroke, picture);
        if let MapRenderer::Planet(planet_renderer) = &mut self.renderer {
            planet_renderer.update_terrain(&[], &self.stroke_preview)?;
        }
        Ok(segment_number)
    }

    /// Applies the worker's terrain `changes`, which include the preview up to `segment_number`.
    #[wasm_bindgen(js_name = applyTerrainChanges)]
    pub fn apply_terrain_changes(
        &mut self,
        changes: Option<Vec<u8>>,
        segment_number: u32,
    ) -> DrawResult {
        let is_dirty =
            self.stroke_preview.remove_segments_through(segment_number) || changes.is_some();
        match &mut self.renderer {
            MapRenderer::Planet(planet_renderer) if is_dirty => {
                planet_renderer.update_terrain(&changes.unwrap_or_default(), &self.stroke_preview)
            }
            _ => Ok(()),
        }
    }

    /// Sets the encoded frame that `draw` shows.
    #[wasm_bindgen(js_name = setFrame)]
    pub fn set_frame(&mut self, bytes: Vec<u8>) {
        self.frame_bytes = bytes;
    }

    /// Draws the frame. Returns whether any part is still coarse, so that another call is needed.
    pub fn draw(&mut self, canvas: &Canvas, params: Ts<RenderParams>) -> Result<bool, JsValue> {
        let relative_size =
            f64::from(canvas.width()) * f64::from(canvas.height()) / REFERENCE_PIXEL_COUNT;
        self.draw_frame(
            canvas,
            params.to_rust().map_err(JsError::from)?,
            REFINEMENT_BUDGET_MS * relative_size.clamp(1.0, 4.0),
        )
    }

    /// Stretches the whole map over `canvas`, and outlines the viewport of `camera`.
    #[wasm_bindgen(js_name = drawMinimap)]
    pub fn draw_minimap(&self, canvas: &Canvas, camera: Option<Ts<Camera>>) -> DrawResult {
        let MapRenderer::Planet(planet_renderer) = &self.renderer else { return Ok(()) };
        let camera = camera.map(|camera| camera.to_rust()).transpose().map_err(JsError::from)?;
        planet_renderer.minimap.draw(canvas, camera)
    }

    /// The map's width and height in tile widths.
    #[wasm_bindgen(js_name = getExtent, unchecked_return_type = "[number, number]")]
    pub fn get_extent(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.grid.extent())?)
    }

    /// A tile's centre in tile widths.
    #[wasm_bindgen(js_name = getTileCentre, unchecked_return_type = "[number, number]")]
    pub fn get_tile_centre(x: u32, y: u32) -> Result<JsValue, JsError> {
        Ok(to_js(&compute_tile_centre(x, y))?)
    }

    /// The tile at the screen point (`x`, `y`), or null off the map.
    #[wasm_bindgen(js_name = pickTile, unchecked_return_type = "Position | null")]
    pub fn pick_tile(&self, camera: Ts<Camera>, x: f32, y: f32) -> Result<JsValue, JsError> {
        Ok(to_js(&camera.to_rust()?.pick_tile(&self.grid, x, y))?)
    }

    /// The id of the orgot drawn nearest to the screen point (`x`, `y`), within `max_distance` tile
    /// widths.
    #[wasm_bindgen(js_name = findNearestOrgot)]
    pub fn find_nearest_orgot(
        &self,
        camera: Ts<Camera>,
        x: f32,
        y: f32,
        step_progress: f32,
        max_distance: f32,
    ) -> Result<Option<f64>, JsError> {
        let (x, y) = camera.to_rust()?.to_map(x, y);
        let distances = self.parse_planet_frame().unwrap_or_default().orgots.iter().map(|orgot| {
            let (orgot_x, orgot_y) = orgot.interpolate_position(step_progress);
            (libm::hypotf(orgot_x - x, orgot_y - y), orgot.id as f64)
        });
        Ok(distances
            .filter(|&(distance, _)| distance <= max_distance)
            .min_by(|(a, _), (b, _)| a.total_cmp(b))
            .map(|(_, id)| id))
    }

    /// Whether the frame is an overview, which has pixels and lists no orgots.
    #[wasm_bindgen(js_name = isOverview)]
    pub fn is_overview(&self) -> bool {
        self.parse_planet_frame().is_some_and(|frame| frame.header.sample_stride > 0)
    }

    /// The drawn position of orgot `id` in tile widths, or null if it is not in the frame.
    #[wasm_bindgen(js_name = findOrgotPosition, unchecked_return_type = "[number, number] | null")]
    pub fn find_orgot_position(&self, id: f64, step_progress: f32) -> Result<JsValue, JsError> {
        let frame = self.parse_planet_frame().unwrap_or_default();
        Ok(to_js(
            &frame.find_orgot(id as u64).map(|orgot| orgot.interpolate_position(step_progress)),
        )?)
    }
}

impl MapView {
    fn with_renderer(grid: Grid, renderer: MapRenderer) -> Self {
        Self { grid, renderer, stroke_preview: StrokePreview::default(), frame_bytes: Vec::new() }
    }

    /// Draws the frame, with `budget_ms` for refinement. Returns whether any part is still coarse.
    pub(super) fn draw_frame(
        &mut self,
        canvas: &Canvas,
        params: RenderParams,
        budget_ms: f64,
    ) -> Result<bool, JsValue> {
        let context = get_2d_context(canvas)?;
        let Camera { x, y, scale, .. } = params.camera;
        let [x, y] = [x, y].map(|length| (length * params.pixel_ratio).round());
        let (width, height) = (canvas.width() as f32, canvas.height() as f32);
        let camera = Camera { x, y, scale: scale * params.pixel_ratio, width, height };
        let params = RenderParams { camera, ..params };
        let (frame, pixels, is_unfinished) = match &mut self.renderer {
            _ if camera.viewport_rect().is_empty() => return Ok(false),
            MapRenderer::Dish(painter) => {
                (Frame::default(), painter.paint(&self.frame_bytes, camera), false)
            }
            MapRenderer::Planet(planet_renderer) => {
                let frame = Frame::parse(&self.frame_bytes).unwrap_or_default();
                let is_unfinished = planet_renderer.compose_frame(
                    &frame,
                    &self.stroke_preview,
                    &params,
                    budget_ms,
                )?;
                (frame, planet_renderer.raster.as_bytes(), is_unfinished)
            }
        };
        put_pixels(&context, pixels, camera.viewport_rect())?;
        outlines::draw_outlines(self.grid, &context, &frame, &params);
        Ok(is_unfinished)
    }

    fn parse_planet_frame(&self) -> Option<Frame<'_>> {
        matches!(self.renderer, MapRenderer::Planet(_))
            .then(|| Frame::parse(&self.frame_bytes))
            .flatten()
    }
}
