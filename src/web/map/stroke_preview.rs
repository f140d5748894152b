//! Previews the part of a brush stroke that the worker has not yet applied. A large world may be in
//! the middle of a tick, and must be copied for undo, so the map does not wait for it.

use super::DrawResult;
use super::sprites::SpriteCache;
use crate::base::grid::brush_area::StrokeArea;
use crate::base::grid::{Grid, Position, TileIndex};
use crate::planet::commands::types::{Brush, BrushStroke};
use crate::render::camera::Camera;
use crate::render::landscape::Landscape;
use crate::render::map::raster::{BlendMode, Raster};
use crate::render::plant_art::TileProp;
use crate::render::shapes::Picture;

/// The tiles that one more point adds to a stroke.
struct PreviewSegment {
    number: u32,
    brush: Brush,
    tiles: Vec<TileIndex>,
}

/// The segments that the worker has not yet acknowledged.
#[derive(Default)]
pub(super) struct StrokePreview {
    segments: Vec<PreviewSegment>,
    last_number: u32,
    /// The species that the Add brush places.
    picture: Picture,
}

/// The tiles within `radius` of `path`. Points off the map are skipped.
pub(super) fn compute_stroke_coverage(grid: &Grid, path: &[Position], radius: u32) -> StrokeArea {
    let points = path.iter().filter_map(|&[x, y]| grid.try_tile_index(x.into(), y.into()));
    StrokeArea::new(grid, &points.collect::<Vec<_>>(), radius)
}

impl StrokePreview {
    /// Adds the tiles that the last point of `stroke` newly covers, and returns the segment's
    /// number.
    pub(super) fn add_segment(
        &mut self,
        grid: &Grid,
        stroke: &BrushStroke,
        picture: Option<Picture>,
    ) -> u32 {
        let BrushStroke { brush, ref path, radius, .. } = *stroke;
        let mut previous_tiles =
            compute_stroke_coverage(grid, &path[..path.len().saturating_sub(1)], radius).tiles;
        previous_tiles.sort_unstable();
        let area = compute_stroke_coverage(grid, path, radius);
        let indices = (0..area.tiles.len())
            .filter(|&index| brush != Brush::Add || area.should_place_orgot(index));
        let tiles = indices
            .map(|index| area.tiles[index])
            .filter(|tile| previous_tiles.binary_search(tile).is_err());
        self.last_number += 1;
        self.segments.push(PreviewSegment {
            number: self.last_number,
            brush,
            tiles: tiles.collect(),
        });
        self.picture = picture.unwrap_or_default();
        self.last_number
    }

    /// Removes the segments up to and including `number`. Returns whether there were any.
    pub(super) fn remove_segments_through(&mut self, number: u32) -> bool {
        self.segments.extract_if(.., |segment| segment.number <= number).count() > 0
    }

    /// Each previewed tile with its brush, oldest first.
    pub(super) fn iter_brushed_tiles(&self) -> impl Iterator<Item = (TileIndex, Brush)> {
        self.segments
            .iter()
            .flat_map(|segment| segment.tiles.iter().map(|&tile| (tile, segment.brush)))
    }

    /// Draws the effect of the Remove, Add and Ultra-Food brushes. `Landscape` previews the others.
    pub(super) fn draw(
        &self,
        output: &mut Raster,
        sprites: &SpriteCache,
        landscape: &Landscape,
        camera: Camera,
    ) -> DrawResult {
        let iter_tiles_of = |brush| {
            let tiles =
                self.iter_brushed_tiles().filter(move |&(_, tile_brush)| tile_brush == brush);
            tiles.map(|(tile, _)| {
                (tile, camera.get_tile_centre(landscape.grid.get_position(tile).into()))
            })
        };
        for (tile, centre) in iter_tiles_of(Brush::Remove) {
            let [r, g, b] = landscape.get_tile_colour(tile).0;
            output.tint_hex(centre, camera.scale, [r, g, b, 255]);
        }
        for brush in [Brush::Add, Brush::UltraFood]
            .into_iter()
            .filter(|&brush| iter_tiles_of(brush).next().is_some())
        {
            let picture =
                if brush == Brush::Add { &self.picture } else { &TileProp::UltraFood.to_picture() };
            let sprite = sprites.rasterise_picture(picture, None, camera.scale.max(4.0))?;
            let side = sprite.width as f32;
            for (_, (x, y)) in iter_tiles_of(brush) {
                output.blit(
                    &sprite,
                    [x - side / 2.0, y - side / 2.0, side, side],
                    BlendMode::Alpha,
                );
            }
        }
        Ok(())
    }
}
