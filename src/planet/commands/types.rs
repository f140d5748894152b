//! The commands that can be applied to a planet. They are the only way to change a world from
//! outside.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::grid::Position;
use crate::base::names::named_enum;
use crate::base::parameters::ParameterValues;
use crate::microbes::design::MicrobeDesign;
use crate::planet::catalogue::SpeciesDesign;

/// The species or individual that a command applies to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum CommandTarget {
    /// A species, by name.
    Species(String),
    /// An orgot, by id.
    Orgot(u64),
    /// The plant on a tile.
    Plant(Position),
}

/// A change to a world. `docs/reference.md` gives the JSON form of each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Changes the genes of a species or an individual.
    EditGenome {
        /// Whose genes to change.
        target: CommandTarget,
        /// The new values, by gene name.
        #[tsify(type = "Genome")]
        changes: ParameterValues,
    },
    /// Changes settings, by name.
    Set(#[tsify(type = "Settings")] ParameterValues),
    /// Marks or unmarks a species as repopulating.
    Repopulating {
        /// The species' name.
        species: String,
        /// Whether to mark it.
        on: bool,
        /// Gives every member 16,000 chloroplasts.
        #[serde(default)]
        reset_chloroplasts: bool,
    },
    /// Changes one orgot's state.
    EditOrgot(OrgotStateEdit),
    /// Adds a species and places its founders.
    NewSpecies {
        /// The new species' design.
        species: SpeciesDesign,
        /// The name of the species from which it descends.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        parent: Option<String>,
        /// The position around which to place the founders. A suitable one is chosen if this is
        /// left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        near: Option<Position>,
        /// The number of individuals to place.
        #[serde(default = "get_default_founder_count")]
        founders: u32,
    },
    /// Applies a brush along a path.
    Paint(BrushStroke),
    /// Moves an individual to another tile.
    Move {
        /// The orgot or plant to move.
        target: CommandTarget,
        /// The destination.
        to: Position,
    },
    /// Starts a disaster.
    Disaster {
        /// Which disaster.
        kind: Disaster,
        /// Its centre.
        at: Position,
        /// In tiles.
        radius: u32,
    },
    /// Adds a microbe species.
    ReleaseMicrobe(MicrobeRelease),
    /// Removes microbes from patches.
    RemoveMicrobes {
        /// The species' name; every species if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        species: Option<String>,
        /// The patch's number, from 1; every patch if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        patch: Option<u32>,
    },
    /// Runs microbe epochs while the rest of the planet is paused.
    DeepTime {
        /// The number of epochs to run.
        epochs: u32,
    },
}

/// A new species of microbe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct MicrobeRelease {
    /// A name that no living or released microbe has.
    pub name: String,
    /// The species' design.
    pub cell: MicrobeDesign,
    /// The name of the living species from which it descends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    /// The patch's number, from 1; every patch if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<u32>,
}

fn get_default_founder_count() -> u32 {
    20
}

/// New values for an orgot's state. A field that is left out keeps its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct OrgotStateEdit {
    /// The orgot's id.
    pub orgot: u64,
    /// Its stored food.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub food: Option<f64>,
    /// Its stored water.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub water: Option<f64>,
    /// Its health.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
    /// Its age, in ticks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub age: Option<f64>,
    /// Its foraging counter, in ticks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forage: Option<f64>,
}

/// A brush drawn along straight lines from each point of a path to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct BrushStroke {
    /// What the stroke does to each tile.
    pub brush: Brush,
    /// What `add` adds: a species' design, or clones of an individual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<CommandTarget>,
    /// The points that the stroke passes through.
    pub path: Vec<Position>,
    /// How far the stroke extends from the path, in tiles.
    #[serde(default)]
    pub radius: u32,
}

named_enum! {
    /// The effect of a [`BrushStroke`].
    Brush as "brush" {
        /// Adds plants or orgots.
        Add = "add",
        /// Removes life.
        Remove = "remove",
        /// Raises the ground.
        Raise = "raise",
        /// Lowers the ground.
        Lower = "lower",
        /// Makes ponds.
        Water = "water",
        /// Raises the temperature.
        Heat = "heat",
        /// Lowers the temperature.
        Cold = "cold",
        /// Builds barriers.
        Barrier = "barrier",
        /// Lays Ultra-Food.
        UltraFood = "ultra_food",
        /// Removes barriers, Ultra-Food, ponds and rivers.
        Clear = "clear",
    }
}

named_enum! {
    /// The kind of a [`Command::Disaster`].
    Disaster as "disaster" {
        /// A fire, which spreads.
        Fire = "fire",
        /// A temporary drought.
        Drought = "drought",
        /// A temporary flood.
        Flood = "flood",
        /// A temporary fall in temperature.
        ColdSnap = "cold_snap",
        /// A disease that spreads between orgots.
        Plague = "plague",
        /// A meteor strike.
        Meteor = "meteor",
    }
}

impl Brush {
    fn to_label(self) -> &'static str {
        match self {
            Self::Add => "added life",
            Self::Remove => "removal of life",
            Self::Raise => "raised ground",
            Self::Lower => "lowered ground",
            Self::Water => "new ponds",
            Self::Heat => "warming",
            Self::Cold => "cooling",
            Self::Barrier => "barrier",
            Self::UltraFood => "Ultra-Food",
            Self::Clear => "clearing",
        }
    }
}

impl Command {
    /// A short label for the undo button and the time axis.
    pub(crate) fn to_label(&self) -> String {
        match self {
            Self::EditGenome { .. } => "gene edit".into(),
            Self::Set(_) => "change of law".into(),
            Self::Repopulating { .. } => "repopulation mark".into(),
            Self::EditOrgot(_) => "orgot edit".into(),
            Self::NewSpecies { species, .. } => format!("arrival of {}", species.name.trim()),
            Self::Paint(stroke) => stroke.brush.to_label().into(),
            Self::Move { .. } => "move".into(),
            Self::Disaster { kind, .. } => kind.name().replace('_', " "),
            Self::ReleaseMicrobe(_) => "new microbe".into(),
            Self::RemoveMicrobes { .. } => "removal of microbes".into(),
            Self::DeepTime { .. } => "deep time".into(),
        }
    }
}
