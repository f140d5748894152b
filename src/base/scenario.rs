//! What the scenarios of a planet and of a dish have in common.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::error::{Error, Result};
use super::names::{is_same_name, named_enum};

named_enum! {
    /// Which model a run, a save or a link is for.
    SimulationKind as "simulation kind" { Planet = "planet", Dish = "dish" }
}

impl SimulationKind {
    /// The kind that this is not.
    pub fn other(self) -> Self {
        match self {
            Self::Planet => Self::Dish,
            Self::Dish => Self::Planet,
        }
    }

    /// What messages call a run of this kind.
    pub(crate) fn run_noun(self) -> &'static str {
        match self {
            Self::Planet => "world",
            Self::Dish => "dish",
        }
    }

    /// What messages call one of its time steps.
    pub(crate) fn tick_noun(self) -> &'static str {
        match self {
            Self::Planet => "tick",
            Self::Dish => "turn",
        }
    }

    /// What messages call its time steps, in the plural.
    pub fn ticks_noun(self) -> &'static str {
        match self {
            Self::Planet => "ticks",
            Self::Dish => "turns",
        }
    }
}

/// Replaces a scenario's own seed and size.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object such as {seed: 1}")]
pub struct ScenarioOptions {
    /// Seeds every random stream.
    pub seed: Option<u32>,
    /// In tiles.
    pub width: Option<u32>,
    /// In tiles.
    pub height: Option<u32>,
}

/// A built-in scenario.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Preset {
    /// What users type to select it.
    pub name: &'static str,
    /// Its title in the page.
    pub label: &'static str,
    /// A one-line description.
    pub about: &'static str,
    /// The scenario, without its name.
    #[serde(skip)]
    pub json: &'static str,
}

impl Preset {
    /// Finds `name` in `presets`. `noun` is what the error calls a preset.
    pub(crate) fn find_by_name(presets: &[Self], noun: &str, name: &str) -> Result<Self> {
        let found = presets.iter().find(|preset| is_same_name(preset.name, name)).copied();
        found.ok_or_else(|| {
            Error::unknown_name(noun, name, presets.iter().map(|preset| preset.name))
        })
    }
}
