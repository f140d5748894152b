//! Draws the charts of `analysis::chart` with plotters, on any backend.

mod axes;
mod bars;
mod diagram;
mod lines;
mod phase;
mod strips;
mod surface;
mod svg;

use plotters::prelude::DrawingBackend;

pub(crate) use self::surface::ChartSurface;
pub use self::svg::render_svg;
use crate::analysis::chart::{ChartBody, FEED_ROW_HEIGHT, MAX_DRAWN_FEED_ENTRIES, TimeUnit};
use crate::base::error::Result;
use crate::planet::census::event_log::EventLogEntry;

/// Draws `body` over the whole of `surface`, without title, caption or legend.
pub(crate) fn draw_chart_body<B: DrawingBackend>(
    body: &ChartBody,
    surface: &ChartSurface<B>,
) -> Result<()> {
    match body {
        ChartBody::Empty => Ok(()),
        ChartBody::Lines(chart) => lines::draw_line_chart(chart, surface),
        ChartBody::Phase(plot) => phase::draw_phase_plot(plot, surface),
        ChartBody::Bars(chart) => bars::draw_bar_chart(chart, surface),
        ChartBody::Strips(chart) => strips::draw_strip_chart(chart, surface),
        ChartBody::Diagram(diagram) => diagram::draw_diagram(diagram, surface),
        ChartBody::Feed(time_unit, entries) => draw_feed(*time_unit, entries, surface),
    }
}

fn draw_feed<B: DrawingBackend>(
    time_unit: TimeUnit,
    entries: &[EventLogEntry],
    surface: &ChartSurface<B>,
) -> Result<()> {
    let style = surface.create_text_style(12.0);
    for (row, entry) in (0..).zip(entries).take(MAX_DRAWN_FEED_ENTRIES) {
        let y = FEED_ROW_HEIGHT * f64::from(row);
        surface.draw_text(&time_unit.format_time(entry.tick), &style, (8.0, y))?;
        surface.draw_text(&entry.text, &style, (112.0, y))?;
    }
    Ok(())
}
