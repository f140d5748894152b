//! Fast bit-packing of integer columns, for checkpoints in memory. The format never reaches a file.
//!
//! Each value is stored as its residual from a [`Predictor`]. A residual is written as a Rice code
//! for its bit length, followed by its *mantissa*: the bits below its leading 1.

use super::delta_codec::{zigzag_decode, zigzag_encode};
use crate::base::sorting::SortByIntegerKey;

/// The width of a field that holds a bit length, from 0 to 64.
const LENGTH_FIELD_BITS: u32 = 7;
const PREDICTOR_FIELD_BITS: u32 = 2;
/// The width of the field that holds the Rice parameter.
const SHIFT_FIELD_BITS: u32 = 2;

/// How each value of a column is predicted.
#[derive(Clone, Copy, PartialEq)]
enum Predictor {
    /// The same row of the column in an earlier checkpoint.
    BaseColumn,
    /// The column's minimum.
    Minimum,
    /// The column's maximum, with a special code for 0. It suits ticks and ids, which are recent or
    /// 0.
    Maximum,
    /// The value in the row before.
    PreviousRow,
}

const PREDICTORS: [Predictor; 4] =
    [Predictor::BaseColumn, Predictor::Minimum, Predictor::Maximum, Predictor::PreviousRow];

fn bit_length(number: u64) -> u32 {
    64 - number.leading_zeros()
}

fn low_bits(bits: u64, count: u32) -> u64 {
    bits & !(u64::MAX << count)
}

impl Predictor {
    /// The residual of `values[index]`. `bound` is the column's minimum or maximum, as `self`
    /// needs.
    #[inline(always)]
    fn compute_residual(self, values: &[i64], base: &[i64], bound: i64, index: usize) -> u64 {
        match (self, values[index]) {
            (Self::BaseColumn, value) => zigzag_encode(value.wrapping_sub(base[index])),
            (Self::Minimum, value) => value.wrapping_sub(bound) as u64,
            (Self::Maximum, 0) => 0,
            (Self::Maximum, value) => (bound - value) as u64 + 1,
            (Self::PreviousRow, value) => {
                zigzag_encode(value.wrapping_sub(if index > 0 { values[index - 1] } else { 0 }))
            }
        }
    }
}

/// Appends bit fields to a buffer, least significant bit first.
#[derive(Default)]
pub(crate) struct BitWriter {
    words: Vec<u64>,
    pending_word: u64,
    pending_bit_count: u32,
}

impl BitWriter {
    /// The number of bits written so far.
    pub(super) fn position(&self) -> usize {
        64 * self.words.len() + self.pending_bit_count as usize
    }

    /// Returns the buffer, padded so that [`BitReader`] can always load a whole word.
    pub(crate) fn finish(mut self) -> Box<[u64]> {
        self.words.extend([self.pending_word, 0]);
        self.words.iter_mut().for_each(|word| *word = word.to_le());
        self.words.into()
    }

    /// Appends the `count` bits of `bits`. `count` must be below 64.
    #[inline(always)]
    fn write_bits(&mut self, bits: u64, count: u32) {
        self.pending_word |= bits << self.pending_bit_count;
        if self.pending_bit_count + count >= 64 {
            self.words.push(self.pending_word);
            self.pending_word = bits >> (64 - self.pending_bit_count);
        }
        self.pending_bit_count = (self.pending_bit_count + count) % 64;
    }

    /// Appends a single number: its bit length, and then its mantissa.
    pub(super) fn write_number(&mut self, number: u64) {
        self.write_bits(bit_length(number).into(), LENGTH_FIELD_BITS);
        self.write_mantissa(number);
    }

    #[inline(always)]
    fn write_mantissa(&mut self, number: u64) {
        let count = bit_length(number).saturating_sub(1);
        self.write_bits(low_bits(number, count), count);
    }

    /// Appends `values`, with the predictor that is cheapest on a sample. `base` is the same rows
    /// in an earlier checkpoint, or empty. Returns whether the encoding depends on `base`.
    pub(crate) fn write_column(&mut self, values: &[i64], base: &[i64]) -> bool {
        self.write_number(values.len() as u64);
        let (min, max) = values
            .iter()
            .fold((i64::MAX, i64::MIN), |(min, max), &value| (min.min(value), max.max(value)));
        let bound = |predictor| if predictor == Predictor::Minimum { min } else { max };
        let is_applicable = |predictor: &Predictor| match predictor {
            Predictor::BaseColumn => base.len() == values.len(),
            Predictor::Maximum => min == 0,
            _ => true,
        };
        let estimate_bits = |&predictor: &Predictor| {
            let sample = (0..values.len()).step_by((values.len() / 256) | 1);
            sample
                .map(|index| {
                    bit_length(predictor.compute_residual(values, base, bound(predictor), index))
                })
                .sum::<u32>()
        };
        let predictor = PREDICTORS
            .into_iter()
            .filter(is_applicable)
            .min_by_key(estimate_bits)
            .expect("Minimum and PreviousRow always apply");
        self.write_bits(predictor as u64, PREDICTOR_FIELD_BITS);
        self.write_number(zigzag_encode(bound(predictor)));
        let residuals = (0..values.len())
            .map(|index| predictor.compute_residual(values, base, bound(predictor), index));
        let residuals: Vec<u64> = residuals.collect();
        let non_zero_count = residuals.iter().filter(|&&residual| residual != 0).count();
        let is_sparse = non_zero_count <= residuals.len() / 5;
        self.write_bits(is_sparse.into(), 1);
        if is_sparse {
            self.write_sparse_residuals(&residuals);
        } else {
            self.write_rice_sequence(&residuals);
        }
        predictor == Predictor::BaseColumn
    }

    /// Appends only the residuals that are not 0, and the gaps between them.
    fn write_sparse_residuals(&mut self, residuals: &[u64]) {
        let (mut gaps, mut non_zero, mut next_index) = (Vec::new(), Vec::new(), 0);
        for (index, &residual) in
            residuals.iter().enumerate().filter(|&(_, &residual)| residual != 0)
        {
            gaps.push((index - std::mem::replace(&mut next_index, index + 1)) as u64);
            non_zero.push(residual);
        }
        self.write_number(non_zero.len() as u64);
        self.write_rice_sequence(&gaps);
        self.write_rice_sequence(&non_zero);
    }

    /// Appends `numbers`. Their bit lengths are ranked by frequency, and each rank is Rice-coded
    /// with the parameter `shift`. The offset of the second half is stored too, because decoding
    /// two halves in one loop is faster than decoding the whole in order.
    fn write_rice_sequence(&mut self, numbers: &[u64]) {
        let (first, second) = numbers.split_at(numbers.len() / 2);
        let mut counts = [0u64; 65];
        first.iter().for_each(|&number| counts[bit_length(number) as usize] += 1);
        let first_half_counts = counts;
        second.iter().for_each(|&number| counts[bit_length(number) as usize] += 1);
        let mut lengths_by_rank: Vec<_> = (0..65).filter(|&len| counts[len] > 0).collect();
        lengths_by_rank.sort_descending_by(|&len| counts[len] as i64);
        let estimate_bits = |shift: &u32| {
            let bits =
                |(rank, &len): (u64, &usize)| counts[len] * ((rank >> shift) + u64::from(*shift));
            (0..).zip(&lengths_by_rank).map(bits).sum::<u64>()
        };
        let shift = (u32::from(lengths_by_rank.len() > 28)..4)
            .min_by_key(estimate_bits)
            .expect("the range is not empty");
        self.write_bits(shift.into(), SHIFT_FIELD_BITS);
        self.write_bits(lengths_by_rank.len() as u64, LENGTH_FIELD_BITS);
        let mut codes = [(0, 0); 65];
        for (rank, &len) in (0u32..).zip(&lengths_by_rank) {
            self.write_bits(len as u64, LENGTH_FIELD_BITS);
            codes[len] = (
                (low_bits(rank.into(), shift) << 1 | 1) << (rank >> shift),
                (rank >> shift) + 1 + shift,
            );
        }
        let count_bits = |len: usize| {
            let (_, code_len) = codes[len];
            u64::from(code_len) + len.saturating_sub(1) as u64
        };
        self.write_number(
            lengths_by_rank.iter().map(|&len| first_half_counts[len] * count_bits(len)).sum(),
        );
        // A local writer can stay in registers.
        let mut writer = std::mem::take(self);
        for &number in numbers {
            let ((code, code_len), mantissa_len) =
                (codes[bit_length(number) as usize], bit_length(number).saturating_sub(1));
            if code_len + mantissa_len < 64 {
                writer.write_bits(
                    code | low_bits(number, mantissa_len) << code_len,
                    code_len + mantissa_len,
                );
            } else {
                writer.write_bits(code, code_len);
                writer.write_mantissa(number);
            }
        }
        *self = writer;
    }
}

/// The minimum number of valid bits in one unaligned 64-bit load.
const PEEK_BIT_COUNT: u32 = 57;

/// Reads what a [`BitWriter`] wrote. It trusts its input.
#[derive(Clone, Copy)]
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    /// A reader of `words` that starts at bit `position`.
    pub(crate) fn new(words: &'a [u64], position: usize) -> Self {
        Self { bytes: bytemuck::cast_slice(words), position }
    }

    #[inline(always)]
    fn peek_bits(&self) -> u64 {
        let word =
            self.bytes[self.position / 8..].first_chunk().expect("BitWriter::finish adds padding");
        u64::from_le_bytes(*word) >> (self.position % 8)
    }

    fn read_bits(&mut self, count: u32) -> u64 {
        if count > PEEK_BIT_COUNT {
            return self.read_bits(32) | self.read_bits(count - 32) << 32;
        }
        let bits = low_bits(self.peek_bits(), count);
        self.position += count as usize;
        bits
    }

    /// Reverses [`BitWriter::write_number`].
    pub(super) fn read_number(&mut self) -> u64 {
        let length = self.read_bits(LENGTH_FIELD_BITS) as u32;
        let count = length.saturating_sub(1);
        u64::from(length > 0) << count | self.read_bits(count)
    }

    /// Reverses [`BitWriter::write_column`]. It calls `read_base` only if the encoding depends on
    /// the base.
    pub(crate) fn read_column(&mut self, read_base: impl FnOnce() -> Vec<i64>) -> Vec<i64> {
        let len = self.read_number() as usize;
        let (predictor, bound) = (
            PREDICTORS[self.read_bits(PREDICTOR_FIELD_BITS) as usize],
            zigzag_decode(self.read_number()),
        );
        let residuals = if self.read_bits(1) == 0 {
            self.read_rice_sequence(len)
        } else {
            let (non_zero_count, mut residuals, mut next_index) =
                (self.read_number() as usize, vec![0; len], 0);
            for (gap, residual) in self
                .read_rice_sequence(non_zero_count)
                .into_iter()
                .zip(self.read_rice_sequence(non_zero_count))
            {
                next_index += gap as usize + 1;
                residuals[next_index - 1] = residual;
            }
            residuals
        };
        let (residuals, mut previous) = (residuals.into_iter(), 0i64);
        match predictor {
            Predictor::BaseColumn => residuals
                .zip(read_base())
                .map(|(residual, base_value)| base_value.wrapping_add(zigzag_decode(residual)))
                .collect(),
            Predictor::Minimum => {
                residuals.map(|residual| bound.wrapping_add(residual as i64)).collect()
            }
            Predictor::Maximum => residuals
                .map(|residual| if residual == 0 { 0 } else { bound - (residual - 1) as i64 })
                .collect(),
            Predictor::PreviousRow => residuals
                .map(|residual| {
                    previous = previous.wrapping_add(zigzag_decode(residual));
                    previous
                })
                .collect(),
        }
    }

    fn read_rice_sequence(&mut self, len: usize) -> Vec<u64> {
        let shift = self.read_bits(SHIFT_FIELD_BITS) as u32;
        let mut lengths_by_rank = [0; 128];
        (0..self.read_bits(LENGTH_FIELD_BITS)).for_each(|rank| {
            lengths_by_rank[rank as usize] = self.read_bits(LENGTH_FIELD_BITS) as u32
        });
        let first_half_bits = self.read_number() as usize;
        let (mut first_reader, mut second_reader) =
            (*self, Self { position: self.position + first_half_bits, ..*self });
        let mut numbers = vec![0; len];
        let (first, second) = numbers.split_at_mut(len / 2);
        for (first_number, second_number) in first.iter_mut().zip(&mut *second) {
            (*first_number, *second_number) = (
                first_reader.read_coded_number(shift, &lengths_by_rank),
                second_reader.read_coded_number(shift, &lengths_by_rank),
            );
        }
        if let Some(unpaired) = second.get_mut(len / 2) {
            *unpaired = second_reader.read_coded_number(shift, &lengths_by_rank);
        }
        *self = second_reader;
        numbers
    }

    #[inline(always)]
    fn read_coded_number(&mut self, shift: u32, lengths_by_rank: &[u32; 128]) -> u64 {
        let bits = self.peek_bits();
        let zeros = bits.trailing_zeros();
        let length = lengths_by_rank
            [(zeros << shift | low_bits(bits >> (zeros + 1), shift) as u32) as usize % 128];
        let (code_len, mantissa_len) = (zeros + 1 + shift, length.saturating_sub(1));
        let mantissa = if code_len + mantissa_len <= PEEK_BIT_COUNT {
            low_bits(bits >> code_len, mantissa_len)
        } else {
            Self { position: self.position + code_len as usize, ..*self }.read_bits(mantissa_len)
        };
        self.position += (code_len + mantissa_len) as usize;
        u64::from(length > 0) << mantissa_len | mantissa
    }
}
