//! Vector pictures, as SVG paths in a box from −1 to 1. The map and the panels draw the same ones.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::colour::Colour;

/// The near-black of outlines and shadows.
pub(super) const OUTLINE_COLOUR: Colour = Colour::from_hex(0x1c2622);

/// One SVG path and its style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Shape {
    /// The path data.
    pub(crate) d: String,
    /// The fill colour, if it is filled.
    #[tsify(type = "string | null")]
    pub(crate) fill: Option<Colour>,
    /// The stroke colour, if it is stroked.
    #[tsify(type = "string | null")]
    pub(crate) stroke: Option<Colour>,
    /// The stroke width.
    pub(crate) width: f32,
    /// From 0 to 1.
    pub(crate) opacity: f32,
}

/// A vector picture in the square from −1 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub(crate) struct Picture {
    /// Back to front.
    pub(crate) shapes: Vec<Shape>,
    /// The factor by which to scale the shapes when drawing them.
    pub(crate) scale: f32,
}

impl Picture {
    fn add_shape(
        &mut self,
        path: impl Into<String>,
        fill: Option<Colour>,
        stroke: Option<Colour>,
        stroke_width: f32,
        opacity: f32,
    ) {
        self.shapes.push(Shape { d: path.into(), fill, stroke, width: stroke_width, opacity });
    }

    /// Adds an opaque shape without an outline.
    pub(super) fn fill_path(&mut self, path: impl Into<String>, colour: Colour) {
        self.add_shape(path, Some(colour), None, 0.0, 1.0);
    }

    /// Adds a shape with `opacity` and without an outline.
    pub(super) fn fill_translucent_path(
        &mut self,
        path: impl Into<String>,
        colour: Colour,
        opacity: f32,
    ) {
        self.add_shape(path, Some(colour), None, 0.0, opacity);
    }

    /// Adds an opaque shape, outlined in [`OUTLINE_COLOUR`].
    pub(super) fn fill_outlined_path(
        &mut self,
        path: impl Into<String>,
        colour: Colour,
        stroke_width: f32,
    ) {
        self.add_shape(path, Some(colour), Some(OUTLINE_COLOUR), stroke_width, 1.0);
    }

    /// Adds a line without a fill.
    pub(super) fn stroke_path(
        &mut self,
        path: impl Into<String>,
        colour: Colour,
        stroke_width: f32,
    ) {
        self.add_shape(path, None, Some(colour), stroke_width, 1.0);
    }
}

/// The path of an ellipse with centre (`x`, `y`) and radii `rx` and `ry`.
pub(super) fn build_ellipse_path(x: f32, y: f32, rx: f32, ry: f32) -> String {
    let (left, right) = (x - rx, x + rx);
    format!("M{left:.3} {y}A{rx} {ry} 0 1 0 {right:.3} {y}A{rx} {ry} 0 1 0 {left:.3} {y}Z")
}

/// The path of one circle at each of `centres`.
pub(super) fn build_circles_path(centres: &[(f32, f32)], radius: f32) -> String {
    centres.iter().map(|&(x, y)| build_ellipse_path(x, y, radius, radius)).collect()
}

/// Returns `path` and its reflection in the x axis. `path` may use only absolute `M`, `L`, `Q`, `C`
/// and `Z` commands, with a space between all tokens.
pub(super) fn append_mirrored_path(path: &str) -> String {
    let mut is_y = true;
    let reflection = path.split(' ').map(|token| match token.parse::<f32>() {
        Ok(number) => {
            is_y = !is_y;
            if is_y { (-number).to_string() } else { token.into() }
        }
        Err(_) => token.into(),
    });
    format!("{path} {}", reflection.collect::<Vec<_>>().join(" "))
}
