//! A plotters drawing area that is addressed in CSS pixels.

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::analysis::chart::CssSize;
use crate::base::colour::Colour;
use crate::base::error::{Error, Result};

pub(super) const TEXT_COLOUR: Colour = Colour::from_hex(0x3f4b45);
const FONT_FAMILY: &str = "Inter Variable, Inter, sans-serif";

/// The target of chart drawing.
pub(crate) struct ChartSurface<'a, B: DrawingBackend> {
    /// The area to draw on, in device pixels.
    pub(crate) area: &'a DrawingArea<B, Shift>,
    /// Device pixels per CSS pixel.
    pub(crate) pixel_ratio: f64,
    /// The factor by which the backend divides font sizes.
    pub(crate) font_scale: f64,
}

impl<B: DrawingBackend> ChartSurface<'_, B> {
    /// Converts a length in CSS pixels to at least one device pixel.
    pub(super) fn to_device_length(&self, css_length: f64) -> u32 {
        (css_length * self.pixel_ratio).round().max(1.0) as u32
    }

    pub(super) fn to_device_point(&self, (x, y): (f64, f64)) -> (i32, i32) {
        ((x * self.pixel_ratio).round() as i32, (y * self.pixel_ratio).round() as i32)
    }

    pub(super) fn css_size(&self) -> CssSize {
        let (width, height) = self.area.dim_in_pixel();
        (f64::from(width) / self.pixel_ratio, f64::from(height) / self.pixel_ratio)
    }

    /// `font_size` is in CSS pixels.
    pub(super) fn create_text_style(&self, font_size: f64) -> TextStyle<'static> {
        let device_size = font_size * self.pixel_ratio * self.font_scale;
        (FONT_FAMILY, device_size).into_font().color(&to_rgb(TEXT_COLOUR))
    }

    /// `position` is in CSS pixels.
    pub(super) fn draw_text(
        &self,
        text: &str,
        style: &TextStyle,
        position: (f64, f64),
    ) -> Result<()> {
        self.area.draw_text(text, style, self.to_device_point(position)).map_err(Error::io)
    }
}

pub(super) fn to_rgb(Colour([r, g, b]): Colour) -> RGBColor {
    RGBColor(r, g, b)
}
