//! An orgot's neutral DNA: a sequence that recombines and mutates, and codes for no trait. Its
//! differences measure the time since two groups parted, and enough of them prevent mating.

use serde::{Deserialize, Serialize};

use crate::base::random::RandomStream;

/// The number of bases in a sequence.
pub(crate) const DNA_LENGTH: usize = 256;
/// The number of 32-bit words that hold one bit of every base.
const PLANE_WORD_COUNT: usize = DNA_LENGTH / 32;
/// The number of 32-bit words in a sequence.
pub(super) const DNA_WORD_COUNT: usize = 2 * PLANE_WORD_COUNT;
/// The letter of each base, by its 2-bit code.
const BASE_LETTERS: [char; 4] = ['A', 'C', 'G', 'T'];

/// A sequence of [`DNA_LENGTH`] bases: the low bit of each, then the high bit of each. It
/// serialises as its letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Dna(pub(super) [u32; DNA_WORD_COUNT]);

impl Dna {
    /// The sequence of a species that has no parent. It depends only on `species_name`.
    pub(super) fn from_species_name(species_name: &str) -> Self {
        let mut random = RandomStream::new(0, species_name);
        Self(std::array::from_fn(|_| random.next_u32()))
    }

    /// The most common base at each site of `sequences`, or `None` if there are none. The first of
    /// A, C, G and T wins a tie.
    pub(super) fn compute_consensus<'a>(sequences: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let mut sequences = sequences.peekable();
        sequences.peek()?;
        let mut base_counts = [[0u32; 4]; DNA_LENGTH];
        for sequence in sequences {
            for (site, counts) in base_counts.iter_mut().enumerate() {
                counts[sequence.get_base(site)] += 1;
            }
        }
        let mut consensus = Self::default();
        for (site, counts) in base_counts.iter().enumerate() {
            consensus.xor_base(site, (0..4).rev().max_by_key(|&base| counts[base])?);
        }
        Some(consensus)
    }

    /// The code of the base at `site`, from 0 to 3.
    fn get_base(&self, site: usize) -> usize {
        let get_bit =
            |plane: usize| self.0[plane * PLANE_WORD_COUNT + site / 32] >> (site % 32) & 1;
        (get_bit(0) | get_bit(1) << 1) as usize
    }

    /// Combines the code of the base at `site` with `code`, by exclusive or.
    fn xor_base(&mut self, site: usize, code: usize) {
        for plane in 0..2 {
            self.0[plane * PLANE_WORD_COUNT + site / 32] ^=
                (code as u32 >> plane & 1) << (site % 32);
        }
    }

    /// The fraction of sites at which the two sequences differ.
    #[inline]
    pub(crate) fn compute_distance(&self, other: &Self) -> f64 {
        let count_differences = |low: usize| {
            let high = low + PLANE_WORD_COUNT;
            (self.0[low] ^ other.0[low] | self.0[high] ^ other.0[high]).count_ones()
        };
        f64::from((0..PLANE_WORD_COUNT).map(count_differences).sum::<u32>()) / DNA_LENGTH as f64
    }

    /// Replaces each base with that of `father`, independently and with probability ½.
    pub(super) fn recombine_with(&mut self, father: &Self, random: &mut RandomStream) {
        for low in 0..PLANE_WORD_COUNT {
            let paternal_sites = random.next_u32();
            for word in [low, low + PLANE_WORD_COUNT] {
                self.0[word] ^= (self.0[word] ^ father.0[word]) & paternal_sites;
            }
        }
    }

    /// Makes `mean_count` substitutions on average, each of a random other base at a random site.
    pub(super) fn substitute_bases(&mut self, mean_count: f64, random: &mut RandomStream) {
        for _ in 0..random.round_stochastically(mean_count) as u32 {
            let site = random.next_below(DNA_LENGTH as u32) as usize;
            self.xor_base(site, 1 + random.next_below(3) as usize);
        }
    }
}

/// The expected number of substitutions that separate two sequences at `distance`, counting those
/// that later ones hid (Jukes and Cantor, 1969). It is infinite from the distance of unrelated
/// sequences, ¾.
pub(super) fn estimate_substitution_count(distance: f64) -> f64 {
    -0.75 * DNA_LENGTH as f64 * libm::log((1.0 - distance / 0.75).max(0.0))
}

impl From<Dna> for String {
    fn from(dna: Dna) -> Self {
        (0..DNA_LENGTH).map(|site| BASE_LETTERS[dna.get_base(site)]).collect()
    }
}

impl TryFrom<String> for Dna {
    type Error = String;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        let to_code = |letter| BASE_LETTERS.iter().position(|&known| known == letter);
        let codes: Option<Vec<_>> = letters.chars().map(to_code).collect();
        let codes = codes
            .filter(|codes| codes.len() == DNA_LENGTH)
            .ok_or_else(|| format!("DNA must be {DNA_LENGTH} of the letters A, C, G and T"))?;
        let mut dna = Self::default();
        codes.into_iter().enumerate().for_each(|(site, code)| dna.xor_base(site, code));
        Ok(dna)
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parse_dna(letters: &str) -> Dna {
        letters.to_owned().try_into().unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn letters_round_trip_and_distance_counts_the_different_ones(first in "[ACGT]{256}", second in "[ACGT]{256}") {
            prop_assert_eq!(&String::from(parse_dna(&first)), &first);
            let difference_count = first.chars().zip(second.chars()).filter(|(a, b)| a != b).count();
            prop_assert_eq!(parse_dna(&first).compute_distance(&parse_dna(&second)), difference_count as f64 / 256.0);
        }

        #[test]
        fn a_child_has_one_parents_base_at_each_site(mother in "[ACGT]{256}", father in "[ACGT]{256}", seed: u32) {
            let mut child = parse_dna(&mother);
            child.recombine_with(&parse_dna(&father), &mut RandomStream::new(seed, "test"));
            let child = String::from(child);
            prop_assert!(child != mother && child != father);
            for ((base, maternal), paternal) in child.chars().zip(mother.chars()).zip(father.chars()) {
                prop_assert!(base == maternal || base == paternal);
            }
        }
    }

    #[test]
    fn the_consensus_takes_the_most_common_base_at_each_site() {
        let sequences = ["ACGT", "ATGC", "TTGG"].map(|letters| parse_dna(&letters.repeat(64)));
        assert_eq!(Dna::compute_consensus(sequences.iter()), Some(parse_dna(&"ATGC".repeat(64))));
        assert_eq!(Dna::compute_consensus([].iter()), None);
    }

    #[test]
    fn a_wrong_length_or_letter_is_rejected() {
        for letters in ["A".repeat(255), "A".repeat(257), "U".repeat(256)] {
            assert!(Dna::try_from(letters).unwrap_err().contains("256 of the letters"));
        }
    }
}
