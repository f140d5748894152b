//! Tells what a file or a pasted text is from its content. Every signature is defined here.

pub mod results_header;
pub mod zip;

use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde_json::Value;
use tsify::Tsify;

use super::json;
use super::scenario::SimulationKind;

/// The first bytes of a save.
pub(crate) const SAVE_MAGIC: &[u8; 6] = b"ORGOT\x1a";
/// What follows the `#` in a link to a lesson.
pub(crate) const LESSON_LINK_PREFIX: &str = "lesson=";

/// The types of file that Orgot opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum FileType {
    /// A save of a world, a dish or both.
    Save,
    /// A link to a world or a dish.
    Link,
    /// A planet's scenario, or any other JSON.
    Scenario,
    /// A dish's scenario.
    Dish,
    /// A species file.
    Species,
    /// The genes of a dish's cell.
    Genes,
    /// A DNA script.
    Script,
    /// An experiment.
    Experiment,
    /// A lesson, or a link to one.
    Lesson,
    /// An experiment's results, as CSV.
    Results,
    /// None of the others.
    Unknown,
}

impl FileType {
    /// The type of a file that starts with `text`. Nothing is validated.
    pub fn detect(text: &str) -> Self {
        if is_save(text.as_bytes()) {
            return Self::Save;
        }
        if let Ok(value) = json::parse_value("file", text)
            && let Some(file_type) =
                [Self::Lesson, Self::Experiment, Self::Species, Self::Genes, Self::Dish]
                    .into_iter()
                    .find(|file_type| file_type.matches_json(&value))
        {
            return file_type;
        }
        let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '[']);
        if !is_json && results_header::find_header(text).is_some() {
            Self::Results
        } else if is_possible_url(text) && get_url_fragment(text).starts_with(LESSON_LINK_PREFIX) {
            Self::Lesson
        } else if is_possible_url(text) && split_run_link(text).is_some() {
            Self::Link
        } else if is_json {
            Self::Scenario
        } else if is_script(text) {
            Self::Script
        } else {
            Self::Unknown
        }
    }

    /// Whether `value` has a key that marks this type. Always false for a type that is not JSON.
    pub(crate) fn matches_json(self, value: &Value) -> bool {
        let has_any_key = |keys: &[&str]| json::has_any_field(value, keys);
        match self {
            Self::Scenario => has_any_key(&["format", "catalogue", "species"]),
            Self::Dish => has_any_key(&["dish", "genomes"]),
            Self::Species => has_any_key(&["level"]),
            Self::Genes => has_any_key(&["receptors"]),
            Self::Lesson => has_any_key(&["lesson", "prediction"]),
            Self::Experiment => {
                has_any_key(&["vary", "measures"])
                    || has_any_key(&["experiment"]) && !Self::Lesson.matches_json(value)
            }
            Self::Save | Self::Link | Self::Script | Self::Results | Self::Unknown => false,
        }
    }
}

/// Whether `bytes` start as a save does.
fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(SAVE_MAGIC)
}

/// Whether `text` has a word that begins a script's gene.
fn is_script(text: &str) -> bool {
    let begins_gene =
        |word: &str| ["cond", "start"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    text.split_whitespace().any(begins_gene)
}

/// False for JSON and scripts, which may quote a link without being one.
fn is_possible_url(text: &str) -> bool {
    !text.contains('{') && !is_script(text)
}

/// The text after the last `#`, or all of `url`. Mail programs and learning platforms may
/// percent-encode any character, including the `#` and the `=`.
pub(crate) fn get_url_fragment(url: &str) -> String {
    let decoded = percent_decode_str(url).decode_utf8_lossy();
    let text = decoded.trim_start_matches('\u{feff}').trim();
    text.rsplit_once('#').map_or(text, |(_, fragment)| fragment).into()
}

/// What follows the `#` in a link to a run of `kind`.
pub(crate) fn get_link_prefix(kind: SimulationKind) -> &'static str {
    match kind {
        SimulationKind::Planet => "world=",
        SimulationKind::Dish => "dish=",
    }
}

/// Splits a link to a world or a dish into its kind and the text after its prefix.
pub(crate) fn split_run_link(url: &str) -> Option<(SimulationKind, String)> {
    let fragment = get_url_fragment(url);
    let strip_prefix = |kind| Some((kind, fragment.strip_prefix(get_link_prefix(kind))?.into()));
    SimulationKind::ALL.into_iter().find_map(strip_prefix)
}
