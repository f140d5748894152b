//! Encodes a column for a save: each value's difference from the previous one, as a zigzag varint.
//!
//! The bytes are those that postcard writes for an `i64`. Nearly all deltas take at most four
//! bytes, and those have a branch-free path here that takes a third of postcard's time.

/// A varint below this takes at most four bytes.
const FOUR_BYTE_LIMIT: u64 = 1 << 28;
/// The top bit of each of four bytes, which says that another byte follows.
const CONTINUATION_BITS: u32 = 0x8080_8080;
/// The length of the longest varint of an `i64`.
const MAX_VARINT_BYTES: usize = 10;

/// Maps 0, −1, 1, −2, … to 0, 1, 2, 3, …, so that a small magnitude has few bits.
pub(super) fn zigzag_encode(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

pub(super) fn zigzag_decode(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

/// Encodes `values` as varint deltas. The first delta is from 0.
pub(super) fn encode_deltas(values: &[i64]) -> Vec<u8> {
    const BLOCK_LEN: usize = 256;
    let (mut bytes, mut block, mut previous) = (Vec::new(), [0; BLOCK_LEN * MAX_VARINT_BYTES], 0);
    for values in values.chunks(BLOCK_LEN) {
        let mut end = 0;
        for &value in values {
            let delta = value.wrapping_sub(std::mem::replace(&mut previous, value));
            if zigzag_encode(delta) >= FOUR_BYTE_LIMIT {
                end += postcard::to_slice(&delta, &mut block[end..])
                    .expect("the block has room for the longest varints")
                    .len();
                continue;
            }
            let code = zigzag_encode(delta) as u32;
            // Spreads 28 bits into two 14-bit halves, and then into four 7-bit groups.
            let halves = code & 0x3fff | (code & !0x3fff) << 2;
            let groups = halves & 0x007f_007f | (halves & !0x007f_007f) << 1;
            let last_byte_shift = (groups | 1).ilog2() & !7;
            let word = groups | CONTINUATION_BITS & ((1 << last_byte_shift) - 1);
            block[end..][..4].copy_from_slice(&word.to_le_bytes());
            end += last_byte_shift as usize / 8 + 1;
        }
        bytes.extend_from_slice(&block[..end]);
    }
    bytes
}

/// Reverses [`encode_deltas`], for at most `max_len` values. An error completes a sentence that
/// starts with the column's name.
pub(super) fn decode_deltas(mut bytes: &[u8], max_len: usize) -> Result<Vec<i64>, &'static str> {
    const UNREADABLE: &str = "is unreadable";
    let count = bytes.iter().filter(|&&byte| byte < 0x80).count();
    (count <= max_len).ok_or("has too many rows")?;
    let (mut values, mut previous) = (vec![0; count], 0i64);
    for value in &mut values {
        let word = bytes.first_chunk().map_or(CONTINUATION_BITS, |word| u32::from_le_bytes(*word));
        let terminator_bits = !word & CONTINUATION_BITS;
        let delta;
        if terminator_bits == 0 {
            (delta, bytes) = postcard::take_from_bytes(bytes).map_err(|_| UNREADABLE)?;
        } else {
            let groups = word & !CONTINUATION_BITS & (terminator_bits ^ (terminator_bits - 1));
            let halves = groups & 0x007f_007f | (groups & !0x007f_007f) >> 1;
            delta = zigzag_decode((halves & 0x3fff | (halves & !0x3fff) >> 2).into());
            bytes = &bytes[terminator_bits.trailing_zeros() as usize / 8 + 1..];
        }
        previous = previous.wrapping_add(delta);
        *value = previous;
    }
    bytes.is_empty().then_some(values).ok_or(UNREADABLE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::RandomStream;

    #[test]
    fn deltas_of_every_length_match_postcard_and_round_trip() {
        let mut random = RandomStream::new(1, "deltas");
        let edges =
            (0..64).flat_map(|bit| [-1, 0].map(|offset| (1i64 << bit).wrapping_add(offset)));
        let random_deltas =
            (0..2000).map(|_| i64::from(random.next_u32()) << 32 >> random.next_below(64));
        let deltas: Vec<_> =
            edges.flat_map(|edge| [edge, edge.wrapping_neg()]).chain(random_deltas).collect();
        let sums = deltas.iter().scan(0i64, |sum, &delta| {
            *sum = sum.wrapping_add(delta);
            Some(*sum)
        });
        let values: Vec<_> = sums.collect();
        let bytes: Vec<_> =
            deltas.iter().flat_map(|delta| postcard::to_vec(delta).unwrap()).collect();
        assert_eq!(encode_deltas(&values), bytes);
        assert_eq!(decode_deltas(&bytes, values.len() - 1), Err("has too many rows"));
        assert_eq!(decode_deltas(&bytes, values.len()), Ok(values));
        assert_eq!(decode_deltas(&[2, 0x80], 9), Err("is unreadable"));
    }
}
