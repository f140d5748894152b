//! Draws the strip chart of an experiment.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axes::draw_axes;
use super::surface::{ChartSurface, TEXT_COLOUR, to_rgb};
use crate::analysis::chart::strips::{NAME_LINE_HEIGHT, ReplicateDot, StripChart};
use crate::base::error::{Error, Result};

pub(super) fn draw_strip_chart<B: DrawingBackend>(
    chart: &StripChart,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let axes_size @ (width, axes_height) = chart.compute_axes_size(surface.css_size());
    let (axes_area, _) = surface.area.split_vertically(surface.to_device_length(axes_height));
    draw_axes(&chart.axes, &ChartSurface { area: &axes_area, ..*surface }, false)?;
    chart.iter_dots(axes_size).try_for_each(|dot| draw_dot(dot, surface))?;
    let name_style = surface.create_text_style(11.5).pos(Pos::new(HPos::Center, VPos::Top));
    for (column, strip) in (0..).map(f64::from).zip(&chart.strips) {
        let (x, axis_y) = chart.axes.to_css_position((column + 0.5, f64::MIN), axes_size);
        for (row, line) in (0..).map(f64::from).zip(chart.wrap_strip_name(strip, width)) {
            surface.draw_text(&line, &name_style, (x, axis_y + 4.0 + NAME_LINE_HEIGHT * row))?;
        }
        if let Some(values) = strip.error_bar {
            let to_position = |value| chart.axes.to_css_position((column + 0.74, value), axes_size);
            draw_error_bar(values.map(to_position), surface)?;
        }
    }
    Ok(())
}

/// Draws a filled circle, or a ring if the run is censored.
fn draw_dot<B: DrawingBackend>(dot: ReplicateDot, surface: &ChartSurface<B>) -> Result<()> {
    let radius = surface.to_device_length(if dot.strip.dots.len() > 60 { 2.5 } else { 4.5 });
    let colour = to_rgb(dot.strip.colour).mix(0.7);
    let style = if dot.strip.is_censored(dot.seed) {
        colour.stroke_width(surface.to_device_length(1.5))
    } else {
        colour.filled()
    };
    let circle = Circle::new(surface.to_device_point(dot.position), radius, style);
    surface.area.draw(&circle).map_err(Error::io)
}

/// The three points are in CSS pixels.
fn draw_error_bar<B: DrawingBackend>(
    [low, centre, high]: [(f64, f64); 3],
    surface: &ChartSurface<B>,
) -> Result<()> {
    let crossbar = |(x, y): (f64, f64), half_width: f64| [(x - half_width, y), (x + half_width, y)];
    let segments = [
        ([low, high], 2.0),
        (crossbar(low, 5.0), 2.0),
        (crossbar(high, 5.0), 2.0),
        (crossbar(centre, 11.0), 3.5),
    ];
    for (ends, width) in segments {
        let ends = ends.map(|point| surface.to_device_point(point));
        let style = to_rgb(TEXT_COLOUR).stroke_width(surface.to_device_length(width));
        surface.area.draw(&PathElement::new(ends, style)).map_err(Error::io)?;
    }
    Ok(())
}
