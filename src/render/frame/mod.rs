//! The frame format: the part of a planet that a viewport shows, as flat bytes that the worker
//! sends to the page. A frame is a [`FrameHeader`] followed either by overview pixels, or by a
//! [`TileView`] for each tile and an [`OrgotView`] for each orgot.

pub mod encoder;

use bytemuck::{Pod, Zeroable};

use super::camera::NEIGHBOUR_OFFSETS;
use super::plant_art::PlantAppearance;
use super::portrait::OrgotAppearance;
use crate::base::grid::compute_tile_centre;

/// The number of opacity steps in which a trail fades.
pub(super) const TRAIL_SHADE_COUNT: u8 = 4;

/// Which tiles a frame covers, and how it is encoded.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct FrameHeader {
    /// The planet's tick.
    tick: u32,
    /// The leftmost column.
    pub(super) first_column: u32,
    /// The top row.
    pub(super) first_row: u32,
    /// The number of columns, after sampling.
    pub(super) column_count: u32,
    /// The number of rows, after sampling.
    pub(super) row_count: u32,
    /// 0 for a frame of sprites. Otherwise the frame is an overview, with two pixels for every
    /// `sample_stride`-th tile in each direction.
    pub(crate) sample_stride: u32,
    /// From 0 by day to 1 at night.
    pub(crate) darkness: f32,
    /// The map's row count if it is to be shaded by depth as a pond, and otherwise 0.
    pub(super) pond_row_count: u32,
}

/// What is drawn on one tile, apart from an orgot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct TileView {
    /// An RGBA colour to blend over the terrain.
    pub(super) tint: [u8; 4],
    /// The plant, if one exists.
    pub(super) plant: PlantAppearance,
    /// A bit set of `TileProp` values.
    pub(super) props: u8,
    /// The colour of the species that left the trail.
    pub(super) trail_colour: [u8; 3],
    /// The side towards which the trail is drawn.
    pub(super) trail_side: u8,
    /// The trail's opacity, from 0 for none to [`TRAIL_SHADE_COUNT`].
    pub(super) trail_shade: u8,
}

/// One orgot in a frame.
#[repr(C, packed)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct OrgotView {
    /// The orgot's id.
    pub(crate) id: u64,
    /// The key of its sprite.
    pub(super) appearance: OrgotAppearance,
    /// Its column.
    x: u16,
    /// Its row.
    y: u16,
    /// The side that it faces.
    pub(super) heading: u8,
    /// 1 if it moved here from the tile behind it in the last tick, and otherwise 0.
    stepped: u8,
}

impl OrgotView {
    /// The position in tile widths at `step_progress`, from 0 to 1, through the last step.
    pub(crate) fn interpolate_position(&self, step_progress: f32) -> (f32, f32) {
        let ((x, y), (dx, dy)) = (
            compute_tile_centre(self.x.into(), self.y.into()),
            NEIGHBOUR_OFFSETS[usize::from(self.heading)],
        );
        let remaining_distance = f32::from(self.stepped) * (1.0 - step_progress);
        (x - dx * remaining_distance, y - dy * remaining_distance)
    }
}

/// A frame, borrowed from its bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame<'a> {
    /// The extent and the encoding.
    pub(crate) header: FrameHeader,
    /// The RGBA pixels of an overview; empty for a frame of sprites.
    pub(super) pixels: &'a [u8],
    /// The tiles in row-major order; empty for an overview.
    pub(super) tiles: &'a [TileView],
    /// The orgots in row-major order; empty for an overview.
    pub(crate) orgots: &'a [OrgotView],
}

impl<'a> Frame<'a> {
    /// The orgot with `id`, if it is in the frame.
    pub(crate) fn find_orgot(&self, id: u64) -> Option<&'a OrgotView> {
        self.orgots.iter().find(|orgot| { orgot.id } == id)
    }

    /// Parses the output of [`write_frame`]. Returns `None` if `bytes` has the wrong length.
    pub(crate) fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (header, rest) = bytes.split_at_checked(size_of::<FrameHeader>())?;
        let header: FrameHeader = bytemuck::pod_read_unaligned(header);
        if header.sample_stride > 0 {
            return Some(Self { header, pixels: rest, ..Self::default() });
        }
        let (tiles, orgots) = rest.split_at_checked(
            (header.column_count * header.row_count) as usize * size_of::<TileView>(),
        )?;
        Some(Self {
            header,
            pixels: &[],
            tiles: bytemuck::cast_slice(tiles),
            orgots: bytemuck::try_cast_slice(orgots).ok()?,
        })
    }
}
