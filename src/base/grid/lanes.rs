//! The six sides of a tile and the tile itself, in one SIMD vector.

use std::ops::{BitAnd, BitOr};

use bytemuck::cast;
use wide::{i16x8, i32x8, u16x8, u32x8};

use super::{Side, SideSet};

/// One value for each side of a tile and one for the tile itself, indexed by [`Side`].
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u16x8);

impl Lanes {
    #[inline(always)]
    pub(crate) fn new([a, b, c, d, e, f, here]: [u16; 7]) -> Self {
        Self(u16x8::from([a, b, c, d, e, f, here, 0]))
    }

    /// The values of the six sides, with 0 for the tile itself.
    #[inline(always)]
    pub(crate) fn from_neighbours([a, b, c, d, e, f]: [u16; 6]) -> Self {
        Self::new([a, b, c, d, e, f, 0])
    }

    #[inline(always)]
    pub(crate) fn get(self, side: Side) -> u16 {
        self.0.to_array()[usize::from(side & 7)]
    }

    /// The lane-wise maximum.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The maximum over all lanes.
    #[inline(always)]
    pub(crate) fn reduce_max(self) -> u16 {
        self.0.reduce_max()
    }

    /// Keeps the lanes in `sides`, and sets the others to 0.
    #[inline(always)]
    pub(crate) fn masked_by_sides(self, sides: SideSet) -> Self {
        let bits = u16x8::from([1, 2, 4, 8, 16, 32, 64, 128]);
        Self(self.0 & (u16x8::splat(sides.0.into()) & bits).simd_eq(bits))
    }

    #[inline(always)]
    pub(crate) fn splat(value: u16) -> Self {
        Self(u16x8::splat(value))
    }

    /// The sides on which `lane & mask == value`.
    #[inline(always)]
    pub(crate) fn find_sides_matching(self, mask: u16, value: u16) -> SideSet {
        Self(self.0 & u16x8::splat(mask)).find_sides_equal_to(value)
    }

    /// The sides on which any of `bits` is set.
    #[inline(always)]
    pub(crate) fn find_sides_with_any(self, bits: u16) -> SideSet {
        !self.find_sides_matching(bits, 0)
    }

    /// The lanes that have at least one bit of `any_of` and no bit of `none_of`.
    #[inline(always)]
    pub(crate) fn test_flags(self, any_of: u16, none_of: u16) -> LaneMask {
        let has_none_of = |bits| (self.0 & u16x8::splat(bits)).simd_eq(u16x8::ZERO);
        LaneMask(has_none_of(none_of) & !has_none_of(any_of))
    }

    /// The lanes that are greater than `value`. Both must be below 32,768.
    #[inline(always)]
    pub(crate) fn gt_mask(self, value: u16) -> LaneMask {
        LaneMask(cast(cast::<_, i16x8>(self.0).simd_gt(i16x8::splat(value as i16))))
    }

    #[inline(always)]
    pub(crate) fn eq_mask(self, value: u16) -> LaneMask {
        LaneMask(self.0.simd_eq(u16x8::splat(value)))
    }

    /// Keeps the lanes in `mask`, and sets the others to 0.
    #[inline(always)]
    pub(crate) fn masked(self, mask: LaneMask) -> Self {
        Self(self.0 & mask.0)
    }

    #[inline(always)]
    pub(crate) fn find_sides_equal_to(self, value: u16) -> SideSet {
        self.eq_mask(value).to_sides()
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A set of sides that stays in a SIMD register, because converting to a [`SideSet`] and back is
/// slow.
#[derive(Clone, Copy)]
pub(crate) struct LaneMask(u16x8);

impl LaneMask {
    #[inline(always)]
    pub(crate) fn splat(is_set: bool) -> Self {
        Self(u16x8::splat(0u16.wrapping_sub(is_set.into())))
    }

    /// Narrows the result of comparing 32-bit lanes.
    #[inline(always)]
    pub(crate) fn from_u32_lanes(wide: u32x8) -> Self {
        Self(cast(i16x8::from_i32x8_saturate(cast::<_, i32x8>(wide))))
    }

    #[inline(always)]
    pub(crate) fn to_sides(self) -> SideSet {
        SideSet(self.0.to_bitmask() as u8 & 0x7f)
    }
}

impl BitAnd for LaneMask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneMask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
