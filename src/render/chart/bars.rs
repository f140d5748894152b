//! Draws a stacked bar chart.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axes::draw_axes;
use super::surface::{ChartSurface, to_rgb};
use crate::analysis::chart::bars::{BarChart, Bins};
use crate::base::error::{Error, Result};

pub(super) fn draw_bar_chart<B: DrawingBackend>(
    chart: &BarChart,
    surface: &ChartSurface<B>,
) -> Result<()> {
    let bin_names = if let Bins::Named(names) = &chart.bins { &names[..] } else { &[] };
    let mut context = draw_axes(&chart.axes, surface, bin_names.is_empty())?;
    // In bin widths, on each side of a bar.
    let gap = if bin_names.is_empty() { 0.05 } else { 0.2 };
    for bin_index in 0..chart.bins.count() {
        let [left, right] =
            [gap, 1.0 - gap].map(|offset| chart.bins.get_x_at_offset(bin_index as f64 + offset));
        let mut top = 0.0;
        let present = chart.series.iter().filter(|series| series.counts[bin_index] > 0);
        let rectangles = present.map(|series| {
            let bottom = top;
            top += series.counts[bin_index] as f64;
            Rectangle::new([(left, bottom), (right, top)], to_rgb(series.colour).filled())
        });
        context.draw_series(rectangles).map_err(Error::io)?;
    }
    let style = surface.create_text_style(12.0).pos(Pos::new(HPos::Center, VPos::Top));
    for (bin_index, name) in bin_names.iter().enumerate() {
        let (x, y) = chart.get_bar_base(bin_index, surface.css_size());
        surface.draw_text(name, &style, (x, y + 5.0))?;
    }
    Ok(())
}
