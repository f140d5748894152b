//! Software prefetching. Wasm has no prefetch instruction, but the cache misses of a short loop of
//! loads overlap, whereas those of a long loop body stall one at a time.

use std::ops::BitXor;

/// Evaluates `reads` and discards the values, to bring their memory into the cache.
#[inline(always)]
pub(crate) fn prefetch<T: BitXor<Output = T> + Default>(reads: impl Iterator<Item = T>) {
    std::hint::black_box(reads.fold(T::default(), T::bitxor));
}
