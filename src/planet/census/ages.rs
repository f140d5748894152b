//! A histogram of ages, whose bins widen to fit the oldest.

/// The number of bins in an [`AgeHistogram`].
const AGE_BIN_COUNT: usize = 40;
const MIN_BIN_WIDTH_TICKS: u32 = 25;
/// After this many doublings, the bins cover the longest possible life span.
pub(crate) const MAX_BIN_DOUBLINGS: u8 = 5;

/// Counts of ages, in ticks, in bins of equal width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AgeHistogram {
    /// How many times the bin width has doubled from its minimum.
    pub(crate) doublings: u8,
    /// The number of ages in each bin, youngest first.
    pub(crate) counts: [u64; AGE_BIN_COUNT],
    /// The sum of all ages, in ticks.
    pub(crate) age_sum: u64,
}

impl Default for AgeHistogram {
    fn default() -> Self {
        Self { doublings: 0, counts: [0; AGE_BIN_COUNT], age_sum: 0 }
    }
}

impl AgeHistogram {
    /// The width of a bin, in ticks.
    pub(crate) fn bin_width(&self) -> u32 {
        MIN_BIN_WIDTH_TICKS << self.doublings
    }

    /// Counts `age`, first widening the bins if it does not fit.
    pub(crate) fn add_age(&mut self, age: u32) {
        while age >= self.bin_width() * AGE_BIN_COUNT as u32 && self.doublings < MAX_BIN_DOUBLINGS {
            *self = self.with_doublings(self.doublings + 1);
        }
        self.counts[((age / self.bin_width()) as usize).min(AGE_BIN_COUNT - 1)] += 1;
        self.age_sum += u64::from(age);
    }

    /// Returns a copy with its bins merged to at least `doublings` doublings.
    pub(crate) fn with_doublings(&self, doublings: u8) -> Self {
        let shift = doublings.saturating_sub(self.doublings);
        let mut counts = [0; AGE_BIN_COUNT];
        self.counts.iter().enumerate().for_each(|(bin, count)| counts[bin >> shift] += count);
        Self { doublings: self.doublings + shift, counts, age_sum: self.age_sum }
    }

    /// The ages added since `earlier`, a previous state of this histogram.
    pub(super) fn subtract_earlier(&self, earlier: &Self) -> Self {
        let earlier = earlier.with_doublings(self.doublings);
        Self {
            doublings: self.doublings,
            counts: std::array::from_fn(|bin| self.counts[bin].saturating_sub(earlier.counts[bin])),
            age_sum: self.age_sum.saturating_sub(earlier.age_sum),
        }
    }

    /// The number of ages counted.
    pub(crate) fn sample_count(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The number of bins up to and including the last non-empty one.
    pub(crate) fn used_bin_count(&self) -> usize {
        self.counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1)
    }
}
