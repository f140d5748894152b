//! Seeded random streams that give the same draws on every platform.

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A probability out of 65,536, so that the hot loop needs no floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Probability16(pub u32);

impl Probability16 {
    pub(crate) fn from_f64(probability: f64) -> Self {
        Self((probability.clamp(0.0, 1.0) * 65_536.0) as u32)
    }
}

/// A number in `0..1` that is uniform over pairs of keys, and the same each time for one pair.
pub(crate) fn hash_to_fraction(first_key: u32, second_key: u32) -> f64 {
    let hash = xxh3_64_with_seed(&first_key.to_le_bytes(), second_key.into());
    f64::from((hash >> 32) as u32) / 4_294_967_296.0
}

/// A PCG32 generator. Every method except `shuffle` consumes exactly one 32-bit draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RandomStream(Pcg32);

impl RandomStream {
    /// The stream of `seed` for the subsystem called `label`. Each subsystem has its own stream, so
    /// that its draws do not shift another's. Changing a label changes the runs.
    pub(crate) fn new(seed: u32, label: &str) -> Self {
        let state = xxh3_64_with_seed(label.as_bytes(), seed.into());
        Self(Pcg32::new(state, state.rotate_left(32)))
    }

    #[inline]
    pub(crate) fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform in `0..bound`; 0 when `bound` is 0.
    #[inline]
    pub(crate) fn next_below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Uniform in `0..1`.
    pub(crate) fn next_f64(&mut self) -> f64 {
        f64::from(self.next_u32()) / 4_294_967_296.0
    }

    #[inline]
    pub(crate) fn next_bool(&mut self) -> bool {
        self.next_u32() >> 31 == 1
    }

    /// Returns true with `probability`.
    #[inline]
    pub(crate) fn bernoulli(&mut self, probability: Probability16) -> bool {
        self.next_u32() >> 16 < probability.0
    }

    /// Returns true with `probability`, from 0 to 1.
    pub(crate) fn bernoulli_f64(&mut self, probability: f64) -> bool {
        self.next_f64() < probability
    }

    /// Approximately normal, with mean 0 and standard deviation 1: the scaled sum of four random
    /// bytes.
    pub(crate) fn approx_normal(&mut self) -> f64 {
        let sum: u32 = self.next_u32().to_le_bytes().into_iter().map(u32::from).sum();
        (f64::from(sum) - 510.0) / 147.8
    }

    /// Rounds up with a probability equal to the fractional part, so that the mean is `value`.
    pub(crate) fn round_stochastically(&mut self, value: f64) -> f64 {
        (value + self.next_f64()).floor()
    }

    /// A Fisher–Yates shuffle.
    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len())
            .for_each(|last| items.swap(last, self.next_below(last as u32 + 1) as usize));
    }

    /// A uniformly random item, or `None` if `items` is empty.
    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.next_below(items.len() as u32) as usize).copied()
    }
}
