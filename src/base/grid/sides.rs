//! The sides of a tile, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

use crate::base::random::RandomStream;

/// 0 to 5, clockwise from east. [`HERE`] is the tile itself.
pub(crate) type Side = u8;
/// The [`Side`] that stands for the tile itself.
pub(crate) const HERE: Side = 6;

/// The side `steps` sixths of a turn clockwise from `side`.
#[inline]
pub(crate) fn rotate_clockwise(side: Side, steps: u8) -> Side {
    let sum = side + steps;
    if sum >= 6 { sum - 6 } else { sum }
}

#[inline]
pub(crate) fn opposite_side(side: Side) -> Side {
    rotate_clockwise(side, 3)
}

/// A bit set of sides, in which bit `n` is side `n`. It may include [`HERE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideSet(pub u8);

/// Where an entry of [`MEMBERS_BY_SET`] holds its number of members.
const COUNT_INDEX: usize = 7;

/// For each set, its members in ascending order, and their count at [`COUNT_INDEX`].
const MEMBERS_BY_SET: [[u8; 8]; 128] = {
    let mut table = [[0; 8]; 128];
    let mut index = 0;
    while index < 128 * 7 {
        let (set, side) = (index / 7, index % 7);
        if set >> side & 1 == 1 {
            table[set][table[set][COUNT_INDEX] as usize] = side as u8;
            table[set][COUNT_INDEX] += 1;
        }
        index += 1;
    }
    table
};

/// For each heading and set, the members that need the smallest turn.
const NEAREST_BY_HEADING: [[u8; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 6 * 64 {
        let (heading, set) = (index / 64, index % 64);
        let mut turn = 0;
        while turn <= 3 && table[heading][set] == 0 {
            let pair = 1 << ((heading + turn) % 6) | 1 << ((heading + 6 - turn) % 6);
            table[heading][set] = set as u8 & pair;
            turn += 1;
        }
        index += 1;
    }
    table
};

impl SideSet {
    /// The six sides, without [`HERE`].
    pub(crate) const NEIGHBOURS: Self = Self(0x3f);

    #[inline]
    pub(crate) fn from_side(side: Side) -> Self {
        Self(1 << side)
    }

    /// Whether the set is not empty.
    #[inline]
    pub(crate) fn has_any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub(crate) fn contains(self, side: Side) -> bool {
        self.0 >> side & 1 == 1
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Side> {
        let members = &MEMBERS_BY_SET[usize::from(self.0 & 0x7f)];
        members[..usize::from(members[COUNT_INDEX] & 7)].iter().copied()
    }

    /// The members for which `predicate` is true.
    #[inline(always)]
    pub(crate) fn filter(self, mut predicate: impl FnMut(Side) -> bool) -> Self {
        let (mut kept, mut remaining) = (0, self.0 & 0x7f);
        while remaining != 0 {
            let side = remaining.trailing_zeros() as Side;
            kept |= u8::from(predicate(side)) << side;
            remaining &= remaining - 1;
        }
        Self(kept)
    }

    /// A uniformly random member, so that no direction is favoured. An empty set draws nothing.
    #[inline]
    pub(crate) fn choose_random(self, random: &mut RandomStream) -> Option<Side> {
        let members = &MEMBERS_BY_SET[usize::from(self.0 & 0x7f)];
        self.has_any().then(|| members[random.next_below(members[COUNT_INDEX].into()) as usize & 7])
    }

    /// The member nearest to `heading`, with ties broken at random.
    #[inline(always)]
    pub(crate) fn choose_nearest_to_heading(
        self,
        heading: Side,
        random: &mut RandomStream,
    ) -> Option<Side> {
        Self(NEAREST_BY_HEADING[usize::from(heading & 7)][usize::from(self.0 & 0x3f)])
            .choose_random(random)
    }
}

impl BitAnd for SideSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SideSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for SideSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0 & 0x7f)
    }
}
