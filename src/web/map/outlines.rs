//! Draws the outlines of the selection and of the brush cursor.

use super::{Context, RenderParams, stroke_preview};
use crate::base::grid::Grid;
use crate::render::camera::get_corner_offset;
use crate::render::frame::Frame;

fn trace_hex_path(context: &Context, (x, y): (f32, f32), width: f32) {
    for side in 0..=6 {
        let (dx, dy) = get_corner_offset(side);
        let (x, y) = ((x + dx * width).into(), (y + dy * width).into());
        if side == 0 { context.move_to(x, y) } else { context.line_to(x, y) }
    }
}

/// Outlines the selected orgot or tile, and the boundary of the tiles under the cursor.
pub(super) fn draw_outlines(grid: Grid, context: &Context, frame: &Frame, params: &RenderParams) {
    let camera = params.camera;
    let stroke_outline = |width: f32| {
        for (colour, extra_width) in [("rgba(16,28,24,.55)", 2.0), ("#fff", 0.0)] {
            context.set_stroke_style_str(colour);
            context.set_line_width(((width + extra_width) * params.pixel_ratio).into());
            context.stroke();
        }
    };
    let orgot_centre = params
        .selected_orgot
        .and_then(|id| frame.find_orgot(id))
        .map(|orgot| camera.to_screen(orgot.interpolate_position(params.step_progress)));
    if let Some(centre) =
        orgot_centre.or(params.selected_tile.map(|tile| camera.get_tile_centre(tile)))
    {
        context.begin_path();
        trace_hex_path(context, centre, (camera.scale * 1.12).max(14.0 * params.pixel_ratio));
        stroke_outline(2.5);
    }

    if params.cursor.is_empty() {
        return;
    }
    let mut tiles =
        stroke_preview::compute_stroke_coverage(&grid, &params.cursor, params.cursor_radius).tiles;
    tiles.sort_unstable();
    context.begin_path();
    for &tile in &tiles {
        let (x, y) = camera.get_tile_centre(grid.get_position(tile).into());
        for side in
            (0..6).filter(|&side| tiles.binary_search(&grid.get_neighbour(tile, side)).is_err())
        {
            let [(from_x, from_y), (to_x, to_y)] =
                [side + 5, side].map(|side| get_corner_offset(side % 6));
            context.move_to((x + from_x * camera.scale).into(), (y + from_y * camera.scale).into());
            context.line_to((x + to_x * camera.scale).into(), (y + to_y * camera.scale).into());
        }
    }
    stroke_outline(1.25);
}
