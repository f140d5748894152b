//! Draws a frame over the terrain: tints, trails, plants and orgots.

use super::raster::{ALPHA, BlendMode, Raster};
use crate::base::grid::{ROW_HEIGHT, Side, compute_tile_centre};
use crate::planet::climate::compute_pond_attenuation;
use crate::render::camera::{Camera, NEIGHBOUR_OFFSETS};
use crate::render::frame::{Frame, FrameHeader, TRAIL_SHADE_COUNT, TileView};
use crate::render::plant_art::{PlantAppearance, TileProp};
use crate::render::portrait::OrgotAppearance;

/// The key of a cached sprite.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sprite {
    /// An orgot that faces a side.
    Orgot(OrgotAppearance, Side),
    Plant(PlantAppearance),
    Prop(TileProp),
}

/// Stretches the pixels of an overview frame over `output`.
pub(crate) fn draw_overview(output: &mut Raster, frame: &Frame, camera: Camera) {
    let FrameHeader { first_column, first_row, column_count, row_count, sample_stride, .. } =
        frame.header;
    let (left, top) =
        camera.to_screen((first_column as f32 - 0.5, (first_row as f32 - 0.5) * ROW_HEIGHT));
    let sample_width = sample_stride as f32 * camera.scale;
    let destination = [
        left,
        top,
        (column_count as f32 + 0.5) * sample_width,
        row_count as f32 * ROW_HEIGHT * sample_width,
    ];
    output.blit(
        &Raster::from_bytes(2 * column_count + 1, frame.pixels),
        destination,
        BlendMode::Alpha,
    );
}

/// In pond mode, darkens each pixel row in proportion to the light that is lost at its depth.
pub(crate) fn shade_pond_depth(output: &mut Raster, frame: &Frame, camera: Camera) {
    let height = frame.header.pond_row_count as f32 * ROW_HEIGHT;
    if height == 0.0 {
        return;
    }
    for y in 0..output.height {
        let (_, map_y) = camera.to_map(0.0, y as f32 + 0.5);
        let depth = (map_y / height).clamp(0.0, 1.0);
        let lost_fraction = 1.0 - 1.0 / compute_pond_attenuation(depth.into());
        output.tint_row(y, [4, 14, 34, (225.0 * lost_fraction) as u8]);
    }
}

struct VisibleTile<'a> {
    view: &'a TileView,
    centre: (f32, f32),
    /// A fixed pseudo-random offset for the tile's plant, so that plants do not form a regular
    /// grid.
    jitter: (f32, f32),
}

/// Draws the tints, trails, plants, props and orgots of a frame of sprites. `draw_sprite` draws one
/// sprite centred on a point, and `step_progress` interpolates the orgots' last step.
pub(crate) fn draw_sprite_frame(
    output: &mut Raster,
    frame: &Frame,
    (camera, step_progress): (Camera, f32),
    mut draw_sprite: impl FnMut(&mut Raster, Sprite, (f32, f32)),
) {
    let FrameHeader { first_column, first_row, column_count, .. } = frame.header;
    let is_visible = |(x, y): (f32, f32)| {
        let margin = camera.scale * 1.1;
        x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin
    };
    let tiles = (0..).zip(frame.tiles).map(|(index, view)| {
        let (x, y) = (first_column + index % column_count, first_row + index / column_count);
        let [_, _, hash_x, hash_y] = (x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b))
            .wrapping_mul(0xc2b2_ae35)
            .to_le_bytes();
        let to_jitter = |byte: u8| (f32::from(byte) / 255.0 - 0.5) * 0.3 * camera.scale;
        VisibleTile {
            view,
            centre: camera.to_screen(compute_tile_centre(x, y)),
            jitter: (to_jitter(hash_x), to_jitter(hash_y)),
        }
    });
    let tiles: Vec<_> = tiles.filter(|tile| is_visible(tile.centre)).collect();

    for tile in tiles.iter().filter(|tile| tile.view.tint[ALPHA] > 0) {
        output.tint_hex(tile.centre, camera.scale, tile.view.tint);
    }
    draw_trails(output, &tiles, camera.scale);
    for VisibleTile { view, centre: (x, y), jitter: (jitter_x, jitter_y) } in tiles {
        if view.plant.exists() && view.tint[ALPHA] < 255 {
            draw_sprite(output, Sprite::Plant(view.plant), (x + jitter_x, y + jitter_y));
        }
        for prop in TileProp::ALL.into_iter().filter(|&prop| view.props & prop as u8 != 0) {
            let shift = if prop == TileProp::Carcass { 1.5 } else { 0.0 };
            draw_sprite(output, Sprite::Prop(prop), (x - shift * jitter_x, y - shift * jitter_y));
        }
    }
    for orgot in frame.orgots {
        let position = camera.to_screen(orgot.interpolate_position(step_progress));
        if is_visible(position) {
            draw_sprite(output, Sprite::Orgot(orgot.appearance, orgot.heading), position);
        }
    }
}

/// The pixel offsets of a line from a tile's centre to a neighbour's, each with its coverage out of
/// 256.
fn rasterise_trail((dx, dy): (f32, f32), scale: f32) -> Vec<(i32, i32, u32)> {
    let half_width = (scale * 0.075).max(1.0) / 2.0 + 0.5;
    let pixel_range = |direction: f32| {
        ((direction * scale).min(0.0) - half_width) as i32
            ..=((direction * scale).max(0.0) + half_width) as i32
    };
    let pixels = pixel_range(dy).flat_map(|y| pixel_range(dx).map(move |x| (x, y)));
    let covered_pixels = pixels.map(|(x, y)| {
        let (along, across) = (x as f32 * dx + y as f32 * dy, x as f32 * dy - y as f32 * dx);
        let coverage = [half_width - across.abs(), along + 0.5, scale + 0.5 - along];
        (x, y, (256.0 * coverage.into_iter().fold(1.0, f32::min)) as u32)
    });
    covered_pixels.filter(|&(_, _, coverage)| coverage > 0).collect()
}

fn draw_trails(output: &mut Raster, tiles: &[VisibleTile], scale: f32) {
    let lines = NEIGHBOUR_OFFSETS.map(|direction| rasterise_trail(direction, scale));
    for VisibleTile { view, centre: (x, y), .. } in
        tiles.iter().filter(|tile| tile.view.trail_shade > 0)
    {
        let ([r, g, hash_y], alpha) =
            (view.trail_colour, view.trail_shade * (176 / TRAIL_SHADE_COUNT));
        let (x, y) = (x.floor() as i32, y.floor() as i32);
        for &(dx, dy, coverage) in &lines[usize::from(view.trail_side)] {
            output.tint_pixel(
                x + dx,
                y + dy,
                [r, g, hash_y, (u32::from(alpha) * coverage / 256) as u8],
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::map_layer::Layer;
    use crate::planet::scenario::Scenario;
    use crate::render::frame;
    use crate::render::layers::Overlay;
    use crate::session::world::World;

    /// Returns the red channel of each row of a white raster, after `shade_pond_depth`.
    fn shade_white_rows(pond_mode: bool, layer: Layer) -> Vec<u8> {
        let scenario = serde_json::json!({"width": 8, "height": 20, "settings": {"sea": 1, "pond_mode": pond_mode}});
        let world = World::create(serde_json::from_value::<Scenario>(scenario).unwrap()).unwrap();
        let camera = Camera { x: 0.0, y: 0.0, scale: 5.0, width: 1.0, height: 86.0 };
        let mut bytes = Vec::new();
        frame::encoder::write_frame(
            world.planet(),
            camera,
            &Overlay { layer, ..Overlay::default() },
            &mut bytes,
        )
        .unwrap();
        let mut raster = Raster { width: 1, height: 86, pixels: vec![u32::MAX; 86] };
        shade_pond_depth(&mut raster, &Frame::parse(&bytes).unwrap(), camera);
        raster.pixels.iter().map(|pixel| pixel.to_le_bytes()[0]).collect()
    }

    #[test]
    fn only_a_pond_on_the_biome_layer_darkens_with_depth() {
        let rows = shade_white_rows(true, Layer::Biomes);
        assert!(rows[0] == 255 && rows[85] < 64, "{rows:?}");
        assert!(rows.is_sorted_by(|upper, lower| upper >= lower), "{rows:?}");
        assert_eq!(shade_white_rows(false, Layer::Biomes), [255; 86]);
        assert_eq!(shade_white_rows(true, Layer::Light), [255; 86]);
    }
}
