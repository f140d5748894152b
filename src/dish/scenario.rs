//! The dish's scenario file, its built-in environments, and its commands.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::genes::CellGenes;
use super::genome::iter_set_bits;
use super::names::CHEMICALS;
use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result, require};
use crate::base::file_type::FileType;
use crate::base::grid::Position;
use crate::base::json;
use crate::base::names::named_enum;
use crate::base::parameters::ParameterValues;
use crate::base::scenario::{Preset, ScenarioOptions};

/// The version of the scenario format. Its field, `dish`, also distinguishes the file from a
/// planet's.
const FORMAT_VERSION: u32 = 1;

/// The built-in scenarios.
pub(crate) const ENVIRONMENTS: [Preset; 4] = [
    Preset {
        name: "default",
        label: "Scattered springs",
        about: "Two chemicals from each of 24 springs",
        json: "{}",
    },
    Preset {
        name: "wells",
        label: "Four wells",
        about: "Sealed and rich, each with its own chemicals: different diets evolve",
        json: r#"{"width": 48, "height": 48, "settings": {"layout": "wells", "springs": 200, "spring_rate": 1000, "broth": 1000, "founders": 7000, "mutation": 0.4}}"#,
    },
    Preset {
        name: "far-springs",
        label: "Far springs",
        about: "A and B at one end and E at the other, 60 tiles away",
        json: r#"{"settings": {"layout": "far_springs", "spring_rate": 200}, "genomes": ["Colony"]}"#,
    },
    Preset {
        name: "changing",
        label: "Changing springs",
        about: "Every 20 turns, one spring takes new chemicals",
        json: r#"{"settings": {"spring_change": 20}}"#,
    },
];

/// Everything that a dish starts from. The same scenario always gives the same run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a dish's scenario: an object such as {\"seed\": 1}"
)]
pub struct DishScenario {
    /// The version of the format.
    pub dish: u32,
    /// The name that the page shows.
    pub name: String,
    /// Seeds every random stream.
    pub seed: u32,
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// The settings that differ from their defaults, by name.
    #[tsify(type = "Settings")]
    pub settings: ParameterValues,
    /// Assigned to the founders in rotation. If empty, each founder has random genes.
    pub genomes: Vec<CellGenes>,
    /// Commands to apply at given turns.
    pub commands: Vec<TimedCommand<DishCommand>>,
}

impl Default for DishScenario {
    fn default() -> Self {
        let (settings, genomes, commands) = Default::default();
        Self {
            dish: FORMAT_VERSION,
            name: "default".into(),
            seed: 1,
            width: 96,
            height: 96,
            settings,
            genomes,
            commands,
        }
    }
}

impl DishScenario {
    /// The built-in environment called `name`.
    pub fn from_environment_name(name: &str) -> Result<Self> {
        let preset = Preset::find_by_name(&ENVIRONMENTS, "environment", name)?;
        Ok(Self { name: preset.name.into(), ..Self::from_json(preset.json)? })
    }

    /// Parses a scenario file. A gene file gives the default dish, founded from that genome.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = json::parse_value("scenario", text)?;
        if FileType::Genes.matches_json(&value) {
            return Ok(Self { genomes: vec![CellGenes::from_json(text)?], ..Self::default() });
        }
        json::check_version_field("dish", &value, "dish", FORMAT_VERSION)?;
        require!(
            !FileType::Scenario.matches_json(&value) && !FileType::Species.matches_json(&value),
            WrongFileType: "this is for a planet, not for the dish"
        );
        require!(value.is_object(), "a scenario must be a JSON object, such as {{\"seed\": 1}}");
        json::deserialize_json_value(value).map_err(|error| error.with_context("scenario"))
    }

    /// This scenario with the seed and size that the options give.
    pub(crate) fn with_options(
        self,
        ScenarioOptions { seed, width, height }: ScenarioOptions,
    ) -> Self {
        let [seed, width, height] = [(seed, self.seed), (width, self.width), (height, self.height)]
            .map(|(new, old)| new.unwrap_or(old));
        Self { seed, width, height, ..self }
    }
}

/// The cells that a command or query applies to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum CellTarget {
    /// The cell on a tile.
    Cell(Position),
    /// Every living cell of the strain with this name.
    Strain(String),
}

/// A change that a user or a scenario can make to a dish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum DishCommand {
    /// Sets genes of living cells.
    EditGenome {
        /// The cells to edit.
        target: CellTarget,
        /// The new values, by gene name.
        #[tsify(type = "Partial<GeneFile>")]
        changes: ParameterValues,
    },
    /// Changes settings, by name.
    Set(#[tsify(type = "Settings")] ParameterValues),
    /// Applies a brush along a path.
    Paint(DishStroke),
}

named_enum! {
    /// What a stroke does to the tiles that it covers.
    DishBrush as "brush" {
        /// Adds chemicals.
        Chemicals = "chemicals",
        /// Adds springs at intervals along the path.
        Spring = "spring",
        /// Builds walls, and removes what was there.
        Wall = "wall",
        /// Puts founders on vacant tiles.
        Cells = "cells",
        /// Removes cells.
        Remove = "remove",
        /// Removes walls, springs and chemicals.
        Clear = "clear",
    }
}

/// One stroke of a brush.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct DishStroke {
    /// What the stroke does.
    pub brush: DishBrush,
    /// The points that the stroke passes through.
    pub path: Vec<Position>,
    /// In tiles; 0 covers only the path.
    #[serde(default)]
    pub radius: u32,
    /// For the `chemicals` and `spring` brushes: letters such as "AB".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chemicals: Option<String>,
    /// For the `chemicals` and `spring` brushes: the units of each chemical, per tile or per turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub units: Option<u32>,
    /// For the `cells` brush. If omitted, each cell has random genes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub genes: Option<CellGenes>,
}

/// Formats a bit mask of chemicals as letters, such as "AB".
pub(crate) fn format_chemicals(chemical_mask: u8) -> String {
    iter_set_bits(chemical_mask.into()).map(|chemical| CHEMICALS[chemical]).collect()
}

/// Parses letters such as "AB" into a bit mask. Case, commas and spaces are ignored.
pub(super) fn parse_chemicals(letters: &str) -> Result<u8> {
    let to_bit = |letter: char| Some(1 << "ABCDEFGH".find(letter.to_ascii_uppercase())?);
    let chemical_mask = letters
        .chars()
        .filter(|character| !", ".contains(*character))
        .try_fold(0, |chemical_mask, letter| Some(chemical_mask | to_bit(letter)?));
    chemical_mask
        .filter(|&chemical_mask| chemical_mask != 0)
        .ok_or(Error::invalid_input("chemicals must be letters from A to H, such as \"AB\""))
}

impl DishCommand {
    /// A few words for the undo button.
    pub(crate) fn to_undo_label(&self) -> String {
        match self {
            Self::EditGenome { .. } => "gene edit".into(),
            Self::Set(_) => "change of law".into(),
            Self::Paint(stroke) => match stroke.brush {
                DishBrush::Chemicals => "poured chemicals",
                DishBrush::Spring => "new spring",
                DishBrush::Wall => "wall",
                DishBrush::Cells => "added cells",
                DishBrush::Remove => "removal of cells",
                DishBrush::Clear => "clearing",
            }
            .into(),
        }
    }
}
