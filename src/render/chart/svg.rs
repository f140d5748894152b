//! Exports a figure as SVG.

use plotters::prelude::*;

use super::draw_chart_body;
use super::surface::{ChartSurface, to_rgb};
use crate::analysis::chart::{Figure, wrap_text};
use crate::base::error::{Error, Result};

// All in pixels.
const WIDTH: u32 = 1100;
const LEFT_MARGIN: u32 = 12;
const LEGEND_WIDTH: u32 = 220;
const LEGEND_ROW_HEIGHT: f64 = 18.0;
const MIN_BODY_HEIGHT: f64 = 460.0;

/// The factor by which plotters' SVG backend divides font sizes.
const FONT_SCALE: f64 = 1.24;
/// In bytes.
const MAX_CAPTION_LINE_LENGTH: usize = 150;

/// Draws `figure` as a standalone SVG document, with its title, caption and legend.
pub fn render_svg(figure: &Figure) -> Result<String> {
    let legend = figure.build_legend();
    let caption_lines = wrap_text(&figure.caption, MAX_CAPTION_LINE_LENGTH);
    let header_height = 48 + 17 * caption_lines.len() as u32;
    let (_, min_height) = figure.compute_min_size();
    let body_height =
        min_height.max(legend.len() as f64 * LEGEND_ROW_HEIGHT + 24.0).max(MIN_BODY_HEIGHT);
    let body_width = WIDTH - LEFT_MARGIN - if legend.is_empty() { 0 } else { LEGEND_WIDTH };

    let mut svg = String::new();
    let size = (WIDTH, header_height + body_height as u32 + 8);
    let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    root.fill(&WHITE).map_err(Error::io)?;
    let (header_area, lower_area) = root.split_vertically(header_height);
    let (body_area, legend_area) =
        lower_area.margin(0, 0, LEFT_MARGIN, 0).split_horizontally(body_width);
    let [header_surface, body_surface, legend_surface] = [&header_area, &body_area, &legend_area]
        .map(|area| ChartSurface { area, pixel_ratio: 1.0, font_scale: FONT_SCALE });

    header_surface.draw_text(
        &figure.title,
        &header_surface.create_text_style(18.0),
        (12.0, 12.0),
    )?;
    for (row, line) in (0..).zip(&caption_lines) {
        let position = (12.0, 38.0 + 17.0 * f64::from(row));
        header_surface.draw_text(line, &header_surface.create_text_style(13.0), position)?;
    }
    draw_chart_body(&figure.body, &body_surface)?;
    for (row, entry) in (0..).zip(&legend) {
        let y = 12.0 + LEGEND_ROW_HEIGHT * f64::from(row);
        let swatch =
            Rectangle::new([(0, y as i32), (12, y as i32 + 12)], to_rgb(entry.colour).filled());
        legend_area.draw(&swatch).map_err(Error::io)?;
        legend_surface.draw_text(
            &entry.name,
            &legend_surface.create_text_style(12.5),
            (18.0, y),
        )?;
    }
    root.present().map_err(Error::io)?;
    // Every area borrows `svg`.
    drop((root, header_area, lower_area, body_area, legend_area));
    Ok(svg)
}
