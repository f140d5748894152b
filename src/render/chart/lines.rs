//! Draws a line chart and its event markers.

use plotters::prelude::*;

use super::axes::draw_axes;
use super::surface::{ChartSurface, TEXT_COLOUR, to_rgb};
use crate::analysis::chart::axes::{LEFT_MARGIN, TOP_MARGIN};
use crate::analysis::chart::lines::{LineChart, LineSeries, ValueScale};
use crate::base::colour::Colour;
use crate::base::error::{Error, Result};
use crate::planet::census::event_log::EventKind;

const DISASTER_COLOUR: Colour = Colour::from_hex(0xa8291d);

pub(super) fn draw_line_chart<B: DrawingBackend>(
    chart: &LineChart,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let mut context = draw_axes(&chart.axes, surface, true)?;
    draw_event_markers(chart, surface)?;
    for series in chart.series.iter().filter(|_| chart.scale == ValueScale::Band) {
        let highs = series.points.iter().map(|point| (point.tick.into(), point.high));
        let lows = series.points.iter().rev().map(|point| (point.tick.into(), point.low));
        let outline: Vec<_> =
            highs.chain(lows).map(|point| chart.axes.to_axis_point(point)).collect();
        let band = Polygon::new(outline, to_rgb(series.colour).mix(0.16));
        context.draw_series([band]).map_err(Error::io)?;
    }
    let build_path = |series| -> Vec<_> {
        let vertices = build_polyline(series, chart.scale).into_iter();
        vertices.map(|point| chart.axes.to_axis_point(point)).collect()
    };
    for series in &chart.comparison_series {
        let style = to_rgb(series.colour).stroke_width(surface.to_device_length(1.0));
        let [dash, gap] = [4.0, 3.0].map(|length| surface.to_device_length(length));
        let line = DashedLineSeries::new(build_path(series), dash, gap, style);
        context.draw_series(line).map_err(Error::io)?;
    }
    for series in &chart.future_series {
        let style = to_rgb(series.colour).mix(0.3).stroke_width(surface.to_device_length(2.0));
        context.draw_series([PathElement::new(build_path(series), style)]).map_err(Error::io)?;
    }
    for series in &chart.series {
        let (path, colour) = (build_path(series), to_rgb(series.colour));
        if let [only_point] = path[..] {
            let dot = Circle::new(only_point, surface.to_device_length(3.0), colour.filled());
            context.draw_series([dot]).map_err(Error::io)?;
        }
        let style = colour.stroke_width(surface.to_device_length(2.0));
        context.draw_series([PathElement::new(path, style)]).map_err(Error::io)?;
    }
    Ok(())
}

/// The vertices of `series` as ticks and values. Between two points the line passes through the
/// minimum and the maximum, so that peaks between samples stay visible.
fn build_polyline(series: &LineSeries, scale: ValueScale) -> Vec<(f64, f64)> {
    let mut vertices = Vec::new();
    for (index, point) in series.points.iter().enumerate() {
        vertices.push((point.tick.into(), point.value));
        let Some(next) = series.points.get(index + 1).filter(|_| scale != ValueScale::Band) else {
            continue;
        };
        let ticks = [0.33, 0.67]
            .map(|fraction| f64::from(point.tick) + fraction * f64::from(next.tick - point.tick));
        let spanned_values = point.value.min(next.value)..=point.value.max(next.value);
        let extremes = if next.value > point.value {
            [point.low, point.high]
        } else {
            [point.high, point.low]
        };
        vertices.extend(
            ticks.into_iter().zip(extremes).filter(|(_, value)| !spanned_values.contains(value)),
        );
    }
    vertices
}

/// Draws at most one marker in each 2 CSS pixels, and only labels that do not overlap. Disasters
/// take priority over edits.
fn draw_event_markers<B: DrawingBackend>(
    chart: &LineChart,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let size @ (chart_width, _) = surface.css_size();
    let (mut marked_columns, mut label_spans) = (Vec::new(), Vec::<(f64, f64)>::new());
    let (disasters, edits): (Vec<_>, Vec<_>) =
        chart.events.iter().partition(|event| event.kind == EventKind::Disaster);
    for event in disasters.into_iter().chain(edits) {
        let (x, axis_y) = chart.axes.to_css_position((event.tick.into(), f64::MIN), size);
        let column = (x / 2.0) as i32;
        if marked_columns.contains(&column) {
            continue;
        }
        marked_columns.push(column);
        let colour =
            to_rgb(if event.kind == EventKind::Disaster { DISASTER_COLOUR } else { TEXT_COLOUR });
        let to_device = |point| surface.to_device_point(point);
        let style = colour.mix(0.4).stroke_width(surface.to_device_length(1.0));
        let line = PathElement::new([(x, TOP_MARGIN), (x, axis_y)].map(to_device), style);
        surface.area.draw(&line).map_err(Error::io)?;
        let triangle = [(x, axis_y - 6.0), (x + 4.0, axis_y), (x - 4.0, axis_y)].map(to_device);
        surface.area.draw(&Polygon::new(triangle, colour)).map_err(Error::io)?;

        let label_width = 5.6 * event.label.chars().count() as f64;
        let left = (x - label_width / 2.0).max(LEFT_MARGIN).min(chart_width - label_width);
        let right = left + label_width;
        if label_spans.iter().all(|&(start, end)| left > end + 6.0 || right < start - 6.0) {
            label_spans.push((left, right));
            let style = surface.create_text_style(10.5).color(&colour);
            surface.draw_text(&event.label, &style, (left, 2.0))?;
        }
    }
    Ok(())
}
