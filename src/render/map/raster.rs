//! An RGBA image in memory, with copying, scaling and alpha blending.

use std::ops::Range;

use bytemuck::cast;
use wide::{u16x8, u32x4};

use crate::base::grid::ROW_HEIGHT;
use crate::render::camera::PixelRect;

/// RGBA in memory order, with straight alpha.
pub(crate) type Pixel = u32;
/// The index of alpha in a pixel's bytes.
pub(crate) const ALPHA: usize = 3;

/// An image whose `pixels` are in row-major order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Raster {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pixels: Vec<Pixel>,
}

/// Blends four `source` pixels over four opaque `destination` pixels, two channels at a time.
#[inline(always)]
fn blend_quad(source: [Pixel; 4], destination: [Pixel; 4]) -> [Pixel; 4] {
    let alpha = u32x4::from(source) >> 24u32;
    let alpha: u16x8 = cast(alpha | alpha << 16u32);
    let weight = alpha + (alpha >> 7u32);
    let mix = |source: u16x8, destination: u16x8| {
        source * weight + destination * (u16x8::splat(256) - weight)
    };
    let (source, destination, low_bytes) =
        (cast::<_, u16x8>(source), cast::<_, u16x8>(destination), u16x8::splat(0xff));
    let mixed = mix(source & low_bytes, destination & low_bytes) >> 8u32
        | mix(source >> 8u32, destination >> 8u32) & !low_bytes;
    cast(cast::<_, u32x4>(mixed) | u32x4::splat(0xff00_0000))
}

/// Blends each pixel of `source` over the same pixel of `row`.
#[inline(always)]
fn blend_pixels(row: &mut [Pixel], source: &[Pixel]) {
    let ((quads, rest), (source_quads, source_rest)) = (row.as_chunks_mut(), source.as_chunks());
    quads
        .iter_mut()
        .zip(source_quads)
        .for_each(|(quad, &source)| *quad = blend_quad(source, *quad));
    rest.iter_mut()
        .zip(source_rest)
        .for_each(|(pixel, &source)| *pixel = blend_quad([source; 4], [*pixel; 4])[0]);
}

/// Blends the single colour `source` over every pixel of `row`.
#[inline(always)]
fn blend_colour(row: &mut [Pixel], source: Pixel) {
    let (quads, rest) = row.as_chunks_mut();
    quads.iter_mut().for_each(|quad| *quad = blend_quad([source; 4], *quad));
    rest.iter_mut().for_each(|pixel| *pixel = blend_quad([source; 4], [*pixel; 4])[0]);
}

/// The indices below `end` of the pixels whose centres lie between `from` and `to`.
#[inline(always)]
fn get_pixel_range(from: f32, to: f32, end: u32) -> Range<u32> {
    let to = ((to + 0.5) as u32).min(end);
    ((from + 0.5) as u32).min(to)..to
}

/// How [`Raster::blit`] combines pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlendMode {
    /// The source replaces the destination.
    Opaque,
    /// The source is blended over the destination.
    Alpha,
}

impl Raster {
    /// Copies RGBA `bytes`, in rows of `width` pixels.
    pub(crate) fn from_bytes(width: u32, bytes: &[u8]) -> Self {
        let pixels: Vec<_> =
            bytes.as_chunks().0.iter().copied().map(Pixel::from_le_bytes).collect();
        Self { width, height: pixels.len() as u32 / width.max(1), pixels }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Takes the size of `area`. The pixel values are then unspecified.
    pub(super) fn resize_for_overwrite(&mut self, area: PixelRect) {
        (self.width, self.height) = (area.width(), area.height());
        self.pixels.resize((self.width * self.height) as usize, 0);
    }

    #[inline(always)]
    fn row_mut(&mut self, y: u32, columns: &Range<u32>) -> &mut [Pixel] {
        &mut self.pixels[(y * self.width + columns.start) as usize..][..columns.len()]
    }

    /// Draws `image` into a rectangle, with nearest-neighbour scaling. Returns the pixels covered.
    pub(crate) fn blit(
        &mut self,
        image: &Self,
        [x, y, width, height]: [f32; 4],
        mode: BlendMode,
    ) -> PixelRect {
        let (columns, rows) = (
            get_pixel_range(x, x + width, self.width),
            get_pixel_range(y, y + height, self.height),
        );
        if columns.is_empty() || rows.is_empty() || image.pixels.is_empty() {
            return PixelRect::default();
        }
        // Maps a destination offset to a source index along one axis, in 16.16 fixed point.
        let create_mapping = |first: u32, from: f32, size: f32, source_size: u32| {
            let step = 65_536.0 * f64::from(source_size) / f64::from(size);
            let (start, step) =
                (((f64::from(first) + 0.5 - f64::from(from)) * step) as u32, step as u32);
            move |offset: u32| ((start + offset * step) >> 16).min(source_size - 1) as usize
        };
        let to_source_x = create_mapping(columns.start, x, width, image.width);
        let to_source_y = create_mapping(rows.start, y, height, image.height);
        let is_stretched = width != image.width as f32 || x.fract() != 0.0;
        let (mut stretched_row, mut last_source_y) = (Vec::new(), None);
        for (offset, y) in (0..).zip(rows.clone()) {
            let source_row = &image.pixels[to_source_y(offset) * image.width as usize..];
            if is_stretched && last_source_y.replace(to_source_y(offset)) != last_source_y {
                stretched_row.clear();
                stretched_row.extend(
                    (0..columns.len() as u32).map(|offset| source_row[to_source_x(offset)]),
                );
            }
            let pixels = if is_stretched {
                &stretched_row
            } else {
                &source_row[to_source_x(0)..][..columns.len()]
            };
            match mode {
                BlendMode::Opaque => self.row_mut(y, &columns).copy_from_slice(pixels),
                BlendMode::Alpha => blend_pixels(self.row_mut(y, &columns), pixels),
            }
        }
        PixelRect { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// Blends `colour` over every pixel.
    pub(crate) fn tint_all(&mut self, colour: [u8; 4]) {
        blend_colour(&mut self.pixels, Pixel::from_le_bytes(colour));
    }

    /// Blends `colour` over pixel row `y`.
    pub(super) fn tint_row(&mut self, y: u32, colour: [u8; 4]) {
        blend_colour(self.row_mut(y, &(0..self.width)), Pixel::from_le_bytes(colour));
    }

    /// Blends `colour` over a hex of `width`. It is not anti-aliased, so adjacent hexes leave no
    /// seam.
    pub(crate) fn tint_hex(&mut self, (x, y): (f32, f32), width: f32, colour: [u8; 4]) {
        let corner_radius = width / (2.0 * ROW_HEIGHT);
        for row in get_pixel_range(y - corner_radius, y + corner_radius, self.height) {
            let half_width = (2.0 * ROW_HEIGHT * (corner_radius - (row as f32 + 0.5 - y).abs()))
                .min(width / 2.0);
            let columns = get_pixel_range(x - half_width, x + half_width, self.width);
            blend_colour(self.row_mut(row, &columns), Pixel::from_le_bytes(colour));
        }
    }

    /// Blends `colour` over the pixel at (`x`, `y`), if that is inside the raster.
    #[inline(always)]
    pub(super) fn tint_pixel(&mut self, x: i32, y: i32, colour: [u8; 4]) {
        if (x as u32) < self.width && (y as u32) < self.height {
            blend_colour(
                self.row_mut(y as u32, &(x as u32..x as u32 + 1)),
                Pixel::from_le_bytes(colour),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::compute_tile_centre;
    use crate::base::random::RandomStream;

    fn create_black_raster(width: u32, height: u32) -> Raster {
        Raster { width, height, pixels: vec![0xff00_0000; (width * height) as usize] }
    }

    #[test]
    fn blending_is_within_one_of_exact_and_is_exact_for_alpha_0_and_255() {
        let mut random = RandomStream::new(1, "blending");
        for alpha in 0..=255u8 {
            let ([r, g, b, _], below) =
                (random.next_u32().to_le_bytes(), random.next_u32() | 0xff00_0000);
            let mixed = blend_quad([Pixel::from_le_bytes([r, g, b, alpha]); 4], [below; 4])[3];
            let opacity = f32::from(alpha) / 255.0;
            for (channel, top) in [r, g, b, 255].into_iter().enumerate() {
                let [old, new] =
                    [below, mixed].map(|pixel| f32::from(pixel.to_le_bytes()[channel]));
                let error = new - (f32::from(top) * opacity + old * (1.0 - opacity)).round();
                assert!(error.abs() <= f32::from(alpha % 255 != 0), "{alpha}: {error}");
            }
        }
    }

    #[test]
    fn blit_scales_and_clips_at_any_destination() {
        let image = Raster { width: 2, height: 2, pixels: vec![1, 2, 3, 4] };
        let mut raster = Raster { pixels: vec![0; 12], ..create_black_raster(4, 3) };
        raster.blit(&image, [-1.0, 1.0, 4.0, 4.0], BlendMode::Opaque);
        raster.blit(&image, [3.0, -1.0, 2.0, 2.0], BlendMode::Opaque);
        assert_eq!(raster.pixels, [0, 0, 0, 3, 1, 2, 2, 0, 1, 2, 2, 0]);
        let mut random = RandomStream::new(1, "laying");
        for _ in 0..5000 {
            let [x, y, width, height] = [0; 4].map(|_| random.next_below(24) as f32 / 2.0);
            let area = raster.blit(&image, [x - 6.0, y - 6.0, width, height], BlendMode::Opaque);
            assert!(area.right <= 4 && area.bottom <= 3 && area.width() as f32 <= width.ceil());
        }
    }

    #[test]
    fn hexes_cover_the_plane_once() {
        let (mut raster, width) = (create_black_raster(60, 50), 13.7);
        for (x, y) in (0..64).map(|tile| compute_tile_centre(tile % 8, tile / 8)) {
            raster.tint_hex((x * width - 9.1, y * width - 7.3), width, [255, 255, 255, 100]);
        }
        assert!(raster.pixels.iter().all(|pixel| pixel.to_le_bytes()[0] == 99));
    }
}
