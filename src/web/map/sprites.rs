//! Rasterises each distinct picture once for the current scale, and draws copies of it.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use web_sys::Path2d;

use super::{Canvas, Context, DrawResult, create_canvas};
use crate::base::grid::Side;
use crate::render::map::frame_drawing::Sprite;
use crate::render::map::raster::{BlendMode, Raster};
use crate::render::shapes::Picture;
use crate::web::now_ms;

/// After this many new pixels, the sprites that the last frame did not use are evicted.
const MAX_CACHED_PIXELS: usize = 8 << 20;
/// The side of a picture's square, in tile widths.
const PICTURE_SIZE_IN_TILES: f32 = 1.16;

struct CachedSprite {
    raster: Raster,
    /// The tile width for which `raster` was drawn.
    scale: f32,
    last_used_frame: u32,
}

/// The rasterised sprites, and the current frame's budget for making more.
pub(super) struct SpriteCache {
    entries: BTreeMap<Sprite, CachedSprite>,
    scratch_canvas: (Canvas, Context),
    pixel_count: usize,
    frame_number: u32,
    scale: f32,
    is_zooming: bool,
    /// The time that this frame has left for rasterising.
    remaining_ms: f64,
    /// Whether this frame stretched or omitted any sprite.
    pub(super) is_unfinished: bool,
}

impl SpriteCache {
    pub(super) fn new() -> Result<Self, JsValue> {
        // Without this option a browser may keep the canvas on the GPU, where reading pixels is
        // slow.
        let options = js_sys::JSON::parse(r#"{"willReadFrequently":true}"#)?;
        Ok(Self {
            entries: BTreeMap::new(),
            scratch_canvas: create_canvas((1, 1), &options)?,
            pixel_count: 0,
            frame_number: 0,
            scale: 0.0,
            is_zooming: false,
            remaining_ms: 0.0,
            is_unfinished: false,
        })
    }

    /// Starts a frame whose tiles are `scale` pixels wide, with `budget_ms` for rasterising.
    pub(super) fn begin_frame(&mut self, scale: f32, is_zooming: bool, budget_ms: f64) {
        if self.pixel_count > MAX_CACHED_PIXELS {
            self.entries.retain(|_, cached| cached.last_used_frame == self.frame_number);
            self.pixel_count = 0;
        }
        (self.scale, self.is_zooming) = (scale, is_zooming);
        let budget_ms = if self.is_zooming { budget_ms / 2.0 } else { budget_ms };
        (self.frame_number, self.remaining_ms, self.is_unfinished) =
            (self.frame_number + 1, budget_ms, false);
    }

    /// Draws `sprite` centred on (`x`, `y`). During a zoom a cached sprite is stretched; it is
    /// rasterised again when the zoom stops, or when the scale differs by over 40%.
    pub(super) fn draw_sprite(&mut self, output: &mut Raster, sprite: Sprite, (x, y): (f32, f32)) {
        let is_usable = |cached: &CachedSprite| {
            cached.scale == self.scale
                || self.is_zooming && (0.6..1.4).contains(&(self.scale / cached.scale))
        };
        if self.remaining_ms > 0.0 && !self.entries.get(&sprite).is_some_and(is_usable) {
            let start = now_ms();
            let raster = self.rasterise_sprite(sprite).unwrap_or_default();
            self.pixel_count += raster.pixels.len();
            self.entries
                .insert(sprite, CachedSprite { raster, scale: self.scale, last_used_frame: 0 });
            self.remaining_ms -= now_ms() - start;
        }
        let cached = self.entries.get_mut(&sprite);
        self.is_unfinished |= cached.as_ref().is_none_or(|cached| cached.scale != self.scale);
        let Some(cached) = cached else { return };
        cached.last_used_frame = self.frame_number;
        let side = cached.raster.width as f32 * (self.scale / cached.scale);
        let destination = [(x - side / 2.0).round(), (y - side / 2.0).round(), side, side];
        output.blit(&cached.raster, destination, BlendMode::Alpha);
    }

    fn rasterise_sprite(&self, sprite: Sprite) -> Result<Raster, JsValue> {
        let (picture, heading) = match sprite {
            Sprite::Orgot(appearance, heading) => (appearance.to_picture(), Some(heading)),
            Sprite::Plant(appearance) => (appearance.to_picture(), None),
            Sprite::Prop(prop) => (prop.to_picture(), None),
        };
        self.rasterise_picture(&picture, heading, self.scale)
    }

    /// Rasterises `picture` in a square, for tiles of `tile_width` pixels. With a `heading`, the
    /// picture is rotated and has a shadow.
    pub(super) fn rasterise_picture(
        &self,
        picture: &Picture,
        heading: Option<Side>,
        tile_width: f32,
    ) -> Result<Raster, JsValue> {
        let (canvas, context) = &self.scratch_canvas;
        let pixels_per_unit = f64::from(tile_width * PICTURE_SIZE_IN_TILES * picture.scale / 2.0);
        // A multiple of 4, since pixels are blended four at a time.
        let side = 4.0 * (pixels_per_unit * 0.55 + 0.5).ceil();
        if canvas.width() < side as u32 {
            canvas.set_width(side as u32);
            canvas.set_height(side as u32);
        }
        context.reset_transform()?;
        context.clear_rect(0.0, 0.0, side, side);
        context.set_transform(
            pixels_per_unit,
            0.0,
            0.0,
            pixels_per_unit,
            side / 2.0,
            side / 2.0,
        )?;
        if let Some(heading) = heading {
            context.set_global_alpha(0.22);
            context.set_fill_style_str("#0a1914");
            context.begin_path();
            context.arc(0.1, 0.2, 0.66, 0.0, std::f64::consts::TAU)?;
            context.fill();
            context.rotate(f64::from(heading) * std::f64::consts::FRAC_PI_3)?;
        }
        draw_picture(context, picture)?;
        Ok(Raster::from_bytes(side as u32, &context.get_image_data(0.0, 0.0, side, side)?.data()))
    }
}

fn draw_picture(context: &Context, picture: &Picture) -> DrawResult {
    context.set_line_cap("round");
    context.set_line_join("round");
    for shape in &picture.shapes {
        let path = Path2d::new_with_path_string(&shape.d)?;
        context.set_global_alpha(shape.opacity.into());
        if let Some(fill) = shape.fill {
            context.set_fill_style_str(&String::from(fill));
            context.fill_with_path_2d(&path);
        }
        if let Some(stroke) = shape.stroke {
            context.set_stroke_style_str(&String::from(stroke));
            context.set_line_width(shape.width.into());
            context.stroke_with_path(&path);
        }
    }
    Ok(())
}
