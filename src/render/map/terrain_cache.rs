//! The terrain pixels of the viewport. They are reused between frames, and coarse parts are refined
//! as time allows.

use super::raster::{BlendMode, Raster};
use crate::base::sorting::SortByIntegerKey;
use crate::render::camera::{Camera, PixelRect};
use crate::render::landscape::{DirtyRows, Landscape};

/// The side, in pixels, of the blocks that are refined one at a time.
const BLOCK_SIZE: u32 = 64;
/// The newly exposed pixels that one frame may paint. A larger area is painted at lower resolution.
const EXPOSED_PIXEL_BUDGET: u32 = 14_000;
/// The same budget for a terrain edit. It is larger, since an edit should appear complete at once.
const EDIT_PIXEL_BUDGET: u32 = 300_000;
/// Beyond this zoom factor, repainting at low resolution looks better than stretching.
const MAX_STRETCH_FACTOR: f32 = 6.0;

/// The painted terrain, and the camera that it was painted for.
#[derive(Default)]
pub(crate) struct TerrainCache {
    raster: Raster,
    camera: Camera,
    /// The parts of `raster` that are coarse or stretched. The last is refined first.
    coarse_blocks: Vec<PixelRect>,
}

/// Paints `areas` with about `pixel_budget` samples in all. Returns whether that is full
/// resolution.
fn paint_areas_within_budget(
    raster: &mut Raster,
    landscape: &Landscape,
    camera: Camera,
    areas: &[PixelRect],
    pixel_budget: u32,
) -> bool {
    let pixel_count: u32 = areas.iter().map(|area| area.width() * area.height()).sum();
    let step = (pixel_count as f32 / pixel_budget as f32).sqrt().ceil().max(1.0);
    let coarse_camera =
        Camera { x: camera.x / step, y: camera.y / step, scale: camera.scale / step, ..camera };
    for area in areas.iter().filter(|area| !area.is_empty()) {
        let [left, top] = [area.left, area.top].map(|edge| edge / step as u32);
        let [right, bottom] = [area.right, area.bottom].map(|edge| edge.div_ceil(step as u32));
        let area = PixelRect { left, top, right, bottom };
        let source = landscape.paint_rect(coarse_camera, area);
        let destination =
            [left, top, area.width(), area.height()].map(|length| length as f32 * step);
        raster.blit(&source, destination, BlendMode::Opaque);
    }
    step == 1.0
}

impl TerrainCache {
    /// Repaints the tiles that an edit changed.
    pub(crate) fn repaint_dirty(&mut self, landscape: &Landscape, dirty_rows: &DirtyRows) {
        let areas = Vec::from_iter(dirty_rows.compute_dirty_rect(&landscape.grid, self.camera));
        if !paint_areas_within_budget(
            &mut self.raster,
            landscape,
            self.camera,
            &areas,
            EDIT_PIXEL_BUDGET,
        ) {
            self.queue_refinement(&areas);
        }
    }

    /// Writes the terrain that `camera` sees to `output`, and refines blocks while `has_time`. The
    /// camera's offset must be whole pixels. Returns whether any part is still coarse.
    pub(crate) fn draw_and_refine(
        &mut self,
        output: &mut Raster,
        landscape: &Landscape,
        (camera, is_zooming): (Camera, bool),
        has_time: impl Fn() -> bool,
    ) -> bool {
        if camera != self.camera {
            let exposed = self.reproject(output, camera);
            let is_full_resolution = paint_areas_within_budget(
                output,
                landscape,
                camera,
                &exposed,
                EXPOSED_PIXEL_BUDGET,
            );
            // The cache is kept during a zoom, since repeated stretching would blur it.
            if is_zooming {
                return true;
            }
            std::mem::swap(output, &mut self.raster);
            let old_camera = std::mem::replace(&mut self.camera, camera);
            if old_camera.scale != camera.scale {
                self.coarse_blocks.clear();
                self.queue_refinement(&[camera.viewport_rect()]);
            } else {
                self.coarse_blocks.retain_mut(|area| {
                    *area = area.translate_clamped(
                        camera.x - old_camera.x,
                        camera.y - old_camera.y,
                        camera.viewport_rect(),
                    );
                    !area.is_empty()
                });
                self.queue_refinement(if is_full_resolution { &[] } else { &exposed });
            }
        }
        while let Some(area) = self.coarse_blocks.pop() {
            paint_areas_within_budget(&mut self.raster, landscape, camera, &[area], u32::MAX);
            if !has_time() {
                break;
            }
        }
        output.resize_for_overwrite(camera.viewport_rect());
        output.pixels.copy_from_slice(&self.raster.pixels);
        !self.coarse_blocks.is_empty()
    }

    /// Copies the cached pixels to their position under `camera`. Returns the four uncovered
    /// borders.
    fn reproject(&self, output: &mut Raster, camera: Camera) -> [PixelRect; 4] {
        let (viewport, zoom) = (camera.viewport_rect(), camera.scale / self.camera.scale);
        output.resize_for_overwrite(viewport);
        let (x, y) = (camera.x - self.camera.x * zoom, camera.y - self.camera.y * zoom);
        let destination = [x, y, self.camera.width * zoom, self.camera.height * zoom];
        let covered = if zoom < MAX_STRETCH_FACTOR {
            output.blit(&self.raster, destination, BlendMode::Opaque)
        } else {
            PixelRect::default()
        };
        [
            PixelRect { bottom: covered.top, ..viewport },
            PixelRect { top: covered.bottom, ..viewport },
            PixelRect { left: 0, right: covered.left, ..covered },
            PixelRect { left: covered.right, right: viewport.right, ..covered },
        ]
    }

    /// Queues `areas` for refinement in blocks, from the centre of the viewport outwards.
    fn queue_refinement(&mut self, areas: &[PixelRect]) {
        let viewport = self.camera.viewport_rect();
        for area in areas.iter().filter(|area| !area.is_empty()) {
            // A coarse pixel may reach past the area's edge.
            let PixelRect { left, top, right, bottom } =
                area.expand_clamped(BLOCK_SIZE / 2, viewport);
            for top in (top..bottom).step_by(BLOCK_SIZE as usize) {
                for left in (left..right).step_by(BLOCK_SIZE as usize) {
                    let (right, bottom) =
                        (right.min(left + BLOCK_SIZE), bottom.min(top + BLOCK_SIZE));
                    self.coarse_blocks.push(PixelRect { left, top, right, bottom });
                }
            }
        }
        self.coarse_blocks.sort_descending_by(|area| {
            let horizontal_distance = viewport.right.abs_diff(area.left + area.right);
            (horizontal_distance + viewport.bottom.abs_diff(area.top + area.bottom)).into()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::RandomStream;
    use crate::planet::scenario::Scenario;
    use crate::render::landscape::encode_terrain_changes;
    use crate::session::world::World;

    #[test]
    fn cache_converges_to_a_full_repaint_after_pans_zooms_and_resizes() {
        let world =
            World::create(Scenario { width: 40, height: 30, ..Scenario::default() }).unwrap();
        let landscape =
            Landscape::new(&encode_terrain_changes(None, world.planet().terrain())).unwrap();
        let (mut cache, mut output) = (TerrainCache::default(), Raster::default());
        let mut camera = Camera { x: 0.0, y: 0.0, scale: 12.0, width: 400.0, height: 260.0 };
        let mut random = RandomStream::new(1, "gestures");
        for _ in 0..12 {
            for _ in 0..8 {
                let mut random_offset =
                    |max: u32| random.next_below(2 * max + 1) as f32 - max as f32;
                let scale = camera.scale;
                match random_offset(3) {
                    3.0 => camera.scale = 20.0 + 0.37 * random_offset(50),
                    2.0 => camera.width = 400.0 + random_offset(60),
                    _ => {
                        (camera.x, camera.y) =
                            (random_offset(120) - 100.0, random_offset(90) - 80.0)
                    }
                }
                cache.draw_and_refine(
                    &mut output,
                    &landscape,
                    (camera, camera.scale != scale),
                    || false,
                );
            }
            while cache.draw_and_refine(&mut output, &landscape, (camera, false), || false) {}
            assert!(output == landscape.paint_rect(camera, camera.viewport_rect()));
        }
    }
}
