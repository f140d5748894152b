//! Draws a phase plot.

use plotters::prelude::*;

use super::axes::draw_axes;
use super::surface::{ChartSurface, to_rgb};
use crate::analysis::chart::phase::PhasePlot;
use crate::base::colour::Colour;
use crate::base::error::{Error, Result};

const START_COLOUR: Colour = Colour::from_hex(0xa9d3c4);
const END_COLOUR: Colour = Colour::from_hex(0x0f3d5c);
const CURRENT_POINT_COLOUR: Colour = Colour::from_hex(0xd55e00);
/// The number of segments in the gradient from `START_COLOUR` to `END_COLOUR`.
const SHADE_COUNT: usize = 16;

pub(super) fn draw_phase_plot<B: DrawingBackend>(
    plot: &PhasePlot,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let mut context = draw_axes(&plot.axes, surface, true)?;
    let Some(last_index) = plot.points.len().checked_sub(1) else { return Ok(()) };
    let to_axis_point = |index| plot.axes.to_axis_point(plot.get_populations(index));
    let segments = (0..SHADE_COUNT).map(|shade| {
        let indices = last_index * shade / SHADE_COUNT..=last_index * (shade + 1) / SHADE_COUNT;
        let path: Vec<_> = indices.map(to_axis_point).collect();
        let colour = START_COLOUR.mix_with(END_COLOUR, shade as f32 / (SHADE_COUNT - 1) as f32);
        PathElement::new(path, to_rgb(colour).stroke_width(surface.to_device_length(2.0)))
    });
    context.draw_series(segments).map_err(Error::io)?;
    for (index, colour, label) in
        [(0, START_COLOUR, "start"), (last_index, CURRENT_POINT_COLOUR, "now")]
    {
        let radius = surface.to_device_length(5.0);
        let marker = Circle::new(to_axis_point(index), radius, to_rgb(colour).filled());
        context.draw_series([marker]).map_err(Error::io)?;
        let (x, y) = plot.axes.to_css_position(plot.get_populations(index), surface.css_size());
        surface.draw_text(label, &surface.create_text_style(12.0), (x + 7.0, y - 16.0))?;
    }
    Ok(())
}
