//! The 1,000 memory cells that hold one individual's values while its script runs.

use super::variables::{ADDRESS_ROLES, Address, AddressRole, MEMORY_SIZE};

/// A power of two, so that a mask replaces the bounds check.
const CAPACITY: usize = 1024;

/// The memory that all individuals use in turn. It tracks stores, so that clearing it visits only
/// the cells that were written.
pub(crate) struct Memory {
    values: [i16; CAPACITY],
    /// Whether each cell has been stored to since the last [`Self::drain_dirty_cells`].
    is_dirty: [bool; CAPACITY],
    /// The first `dirty_count` elements list the dirty cells.
    dirty_addresses: [Address; CAPACITY],
    dirty_count: usize,
}

impl Default for Memory {
    fn default() -> Self {
        Self { values: [0; _], is_dirty: [false; _], dirty_addresses: [0; _], dirty_count: 0 }
    }
}

impl Memory {
    /// The value at `address`.
    #[inline(always)]
    pub(crate) fn get(&self, address: Address) -> i16 {
        self.values[usize::from(address) % CAPACITY]
    }

    /// The value at `address`, if it has been stored to since the last [`Self::drain_dirty_cells`].
    #[inline(always)]
    pub(crate) fn get_if_dirty(&self, address: Address) -> Option<i16> {
        self.is_dirty[usize::from(address) % CAPACITY].then(|| self.get(address))
    }

    /// Writes `value` without marking the cell dirty. A stale value is harmless, because every
    /// sensor that a program can read is written before it runs.
    #[inline(always)]
    pub(crate) fn set_sensor(&mut self, address: Address, value: i16) {
        self.values[usize::from(address) % CAPACITY] = value;
    }

    /// Writes `value` and marks the cell dirty.
    #[inline(always)]
    pub(crate) fn store(&mut self, address: Address, value: i16) {
        self.set_sensor(address, value);
        let was_dirty =
            std::mem::replace(&mut self.is_dirty[usize::from(address) % CAPACITY], true);
        self.dirty_addresses[self.dirty_count % CAPACITY] = address;
        self.dirty_count += usize::from(!was_dirty);
    }

    /// Zeroes every dirty cell, and calls `on_persistent` for each that was persistent and not 0.
    #[inline]
    pub(crate) fn drain_dirty_cells(&mut self, mut on_persistent: impl FnMut(Address, i16)) {
        for &address in &self.dirty_addresses[..std::mem::take(&mut self.dirty_count)] {
            let index = usize::from(address) % CAPACITY;
            self.is_dirty[index] = false;
            let value = std::mem::take(&mut self.values[index]);
            if value != 0 && ADDRESS_ROLES[index] == AddressRole::Persistent {
                on_persistent(address, value);
            }
        }
    }

    /// The address and value of each cell that is not 0.
    pub(super) fn iter_nonzero(&self) -> impl Iterator<Item = (Address, i16)> {
        (1..=MEMORY_SIZE)
            .map(|address| (address, self.get(address)))
            .filter(|&(_, value)| value != 0)
    }
}

/// A bit set of addresses.
#[derive(Debug, Default)]
pub(crate) struct AddressSet([u32; CAPACITY / 32]);

impl AddressSet {
    #[inline(always)]
    pub(crate) fn contains(&self, address: Address) -> bool {
        self.contains_any_in_block(address, 1)
    }

    /// Whether it contains any of the `count` addresses from `first`. They must lie in one aligned
    /// block of 32.
    #[inline(always)]
    pub(crate) fn contains_any_in_block(&self, first: Address, count: Address) -> bool {
        debug_assert!(first % 32 + count <= 32);
        self.0[usize::from(first / 32)] & ((1 << count) - 1) << (first % 32) != 0
    }

    pub(super) fn insert(&mut self, address: Address) {
        self.0[usize::from(address / 32)] |= 1 << (address % 32);
    }
}
