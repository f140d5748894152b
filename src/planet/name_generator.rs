//! Generates names for the species and microbes that evolve during a run.

use super::species::{Lineages, SpeciesId};
use crate::base::limits::MAX_NAME_CHARS;
use crate::base::names::is_same_name;
use crate::base::random::RandomStream;

const WORD_PREFIXES: [&str; 32] = [
    "Bel", "Bor", "Cal", "Cor", "Dal", "Dor", "El", "Fen", "Gal", "Hal", "Ish", "Jor", "Kel",
    "Lan", "Lum", "Mar", "Mel", "Nor", "Ol", "Pel", "Quil", "Ren", "Sel", "Sor", "Tam", "Tor",
    "Ul", "Vel", "Wen", "Yar", "Zan", "Zel",
];
const WORD_SUFFIXES: [&str; 40] = [
    "ara", "avi", "ari", "alo", "bra", "bri", "dan", "dra", "dri", "ela", "emo", "eri", "esa",
    "ia", "ida", "ika", "ilo", "ina", "ith", "ivo", "ka", "ki", "lo", "ma", "mi", "mo", "na", "ni",
    "ola", "omi", "ora", "ovi", "ri", "ro", "ta", "ti", "ula", "umi", "va", "vo",
];

const WORD_COUNT: usize = WORD_PREFIXES.len() * WORD_SUFFIXES.len();
/// Their count is coprime with [`WORD_COUNT`], so that every pair occurs before any repeats.
const MICROBE_EPITHETS: [&str; 7] =
    ["coccus", "monas", "vibrio", "spira", "bacter", "cystis", "phora"];

/// The distance between the names of consecutive ids. It is coprime with the number of pairs.
const MICROBE_NAME_STRIDE: usize = 457;
/// The characters of a name that are reserved for the generated word and its space.
const RESERVED_NAME_CHARS: usize = 10;

fn generate_word(word_index: usize) -> String {
    format!(
        "{}{}",
        WORD_PREFIXES[word_index % WORD_PREFIXES.len()],
        WORD_SUFFIXES[word_index % WORD_COUNT / WORD_PREFIXES.len()]
    )
}

/// A name that is unique to `id` in a world with `seed`: a word, an epithet, and a number once
/// those pairs run out.
pub(crate) fn generate_microbe_name(seed: u32, id: u32) -> String {
    let (id, pair_count) = (id as usize, WORD_COUNT * MICROBE_EPITHETS.len());
    let word_index = seed as usize % pair_count + id % pair_count * MICROBE_NAME_STRIDE;
    let number_suffix =
        if id < pair_count { String::new() } else { format!(" {}", id / pair_count + 1) };
    format!(
        "{} {}{number_suffix}",
        generate_word(word_index),
        MICROBE_EPITHETS[word_index % MICROBE_EPITHETS.len()]
    )
}

/// The last word of `name` in lower case: "Tufted grazer" gives "grazer".
fn extract_last_word(name: &str) -> String {
    let word = name.split_whitespace().last().unwrap_or_default().to_lowercase();
    word.chars().take(MAX_NAME_CHARS - RESERVED_NAME_CHARS).collect()
}

impl Lineages {
    /// An unused name: a generated word, and then the last word of the name of `parent`. There are
    /// more words than a world can have species, so one is always free.
    pub(super) fn generate_descendant_name(
        &self,
        parent: SpeciesId,
        random: &mut RandomStream,
    ) -> String {
        let last_word = extract_last_word(&self[parent].name);
        let mut names = (random.next_below(WORD_COUNT as u32) as usize..)
            .map(|word_index| format!("{} {last_word}", generate_word(word_index)));
        names.find(|name| self.find_by_name(name).is_none()).expect("the candidates are unbounded")
    }

    /// A species for whose descendant [`Self::generate_descendant_name`] could generate `name`.
    pub(crate) fn find_possible_parent(&self, name: &str) -> Option<SpeciesId> {
        let name = name.trim().to_lowercase();
        let (word, rest) = name.split_once([' ', '-', '_'])?;
        let suffix =
            WORD_PREFIXES.iter().find_map(|prefix| word.strip_prefix(&prefix.to_lowercase()))?;
        let (parent, _) = self
            .iter()
            .find(|(_, species)| is_same_name(&extract_last_word(&species.name), rest))?;
        WORD_SUFFIXES.contains(&suffix).then_some(parent)
    }
}
