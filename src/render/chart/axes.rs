//! Draws the axes, grid lines and labels that the Cartesian charts share.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::surface::{ChartSurface, to_rgb};
use crate::analysis::chart::GRID_LINE_COLOUR;
use crate::analysis::chart::axes::{Axes, BOTTOM_MARGIN, LEFT_MARGIN, RIGHT_MARGIN, TOP_MARGIN};
use crate::base::error::{Error, Result};

type CartesianContext<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Draws the axes, and returns a context for drawing in axis coordinates. `has_x_numbers` is
/// false if the caller labels the x axis.
pub(super) fn draw_axes<'a, B: DrawingBackend>(
    Axes { x, y }: &Axes,
    surface: &ChartSurface<'a, B>,
    has_x_numbers: bool,
) -> Result<CartesianContext<'a, B>> {
    let (width, height) = surface.css_size();
    let mut context = ChartBuilder::on(surface.area)
        .margin_top(surface.to_device_length(TOP_MARGIN))
        .margin_right(surface.to_device_length(RIGHT_MARGIN))
        .x_label_area_size(surface.to_device_length(BOTTOM_MARGIN))
        .y_label_area_size(surface.to_device_length(LEFT_MARGIN))
        .build_cartesian_2d(x.min..x.max, y.min..y.max)
        .map_err(Error::io)?;
    let line_style = to_rgb(GRID_LINE_COLOUR).stroke_width(surface.to_device_length(1.0));
    context
        .configure_mesh()
        .disable_x_mesh()
        .x_labels(if has_x_numbers { x.choose_label_count((width / 85.0).min(11.0)) } else { 0 })
        .y_labels(y.choose_label_count((height / 28.0).min(9.0)))
        .y_max_light_lines(0)
        .bold_line_style(line_style)
        .axis_style(line_style)
        .set_all_tick_mark_size(surface.to_device_length(3.0))
        .label_style(surface.create_text_style(11.5))
        .axis_desc_style(surface.create_text_style(12.0))
        .x_desc(&x.title)
        .y_desc(&y.title)
        .x_label_formatter(&|&coordinate| x.format_label(coordinate))
        .y_label_formatter(&|&coordinate| y.format_label(coordinate))
        .draw()
        .map_err(Error::io)?;
    Ok(context)
}
