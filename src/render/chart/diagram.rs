//! Draws a diagram's elements.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::surface::{ChartSurface, to_rgb};
use crate::analysis::chart::diagram::{
    Diagram, DiagramElement, DiagramNode, TextAlign, to_css_position,
};
use crate::base::error::{Error, Result};

/// In CSS pixels. It keeps the bar of a very small value visible.
const MIN_RECTANGLE_WIDTH: f64 = 1.5;

pub(super) fn draw_diagram<B: DrawingBackend>(
    diagram: &Diagram,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let (area, size) = (surface.area, surface.css_size());
    let to_device = |point| surface.to_device_point(to_css_position(point, size));
    diagram.elements.iter().try_for_each(|element| match *element {
        DiagramElement::Polyline { ref path, colour, width, opacity } => {
            let path: Vec<_> = path.iter().copied().map(to_device).collect();
            let style = to_rgb(colour).mix(opacity).stroke_width(surface.to_device_length(width));
            area.draw(&PathElement::new(path, style)).map_err(Error::io)
        }
        DiagramElement::Polygon { ref outline, colour, opacity } => {
            let outline: Vec<_> = outline.iter().copied().map(to_device).collect();
            area.draw(&Polygon::new(outline, to_rgb(colour).mix(opacity))).map_err(Error::io)
        }
        DiagramElement::Rectangle { from, to, colour } => {
            let ((left, top), (right, bottom)) = (to_device(from), to_device(to));
            let right = right.max(left + surface.to_device_length(MIN_RECTANGLE_WIDTH) as i32);
            let corners = [(left, top), (right, bottom)];
            area.draw(&Rectangle::new(corners, to_rgb(colour).filled())).map_err(Error::io)
        }
        DiagramElement::Label { position, ref text, align, font_size } => {
            let anchor = match align {
                TextAlign::Start => HPos::Left,
                TextAlign::Middle => HPos::Center,
                TextAlign::End => HPos::Right,
            };
            let style = surface.create_text_style(font_size).pos(Pos::new(anchor, VPos::Center));
            surface.draw_text(text, &style, to_css_position(position, size))
        }
        DiagramElement::Node(DiagramNode { position, radius, colour, .. }) => {
            let (centre, radius) = (to_device(position), surface.to_device_length(radius));
            area.draw(&Circle::new(centre, radius, to_rgb(colour).filled())).map_err(Error::io)
        }
    })
}
