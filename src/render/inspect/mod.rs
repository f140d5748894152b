//! The inspector's reports on an orgot, a tile or a species.

pub mod decision;
mod diagnostics;
mod dna;
pub mod orgot;
pub mod script;
pub mod species;
mod tile;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub(crate) use self::orgot::OrgotReport;
use self::script::ScriptRun;
pub(crate) use self::species::SpeciesReport;

use super::portrait::draw_portrait;
use super::shapes::Picture;
use crate::base::error::Result;
use crate::base::format::format_thousands;
use crate::base::grid::Position;
use crate::planet::Planet;
use crate::planet::events::DeathCause;
use crate::planet::genes::AnimalGenome;
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::trace::DeathRecord;
use crate::planet::species::{Lineages, SpeciesId};
use crate::session::world::World;

/// What to inspect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub(crate) enum InspectionTarget {
    /// The orgot with this id.
    Orgot(u64),
    /// The tile at this position.
    Tile(Position),
    /// The species with this name.
    Species(String),
}

/// A label and its formatted value.
#[tsify::declare]
pub(super) type Fact = (&'static str, String);

/// The result of [`inspect_subject`].
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum InspectionReport {
    /// A living orgot.
    Orgot(Box<OrgotReport>),
    /// An orgot that died while it was watched.
    Dead {
        /// The orgot's id.
        id: u64,
        /// The name of its species.
        species: String,
        /// A sentence on how and when it died.
        story: String,
    },
    /// A tile.
    Tile {
        /// The tile's column and row.
        position: Position,
        /// The label of its biome.
        biome: &'static str,
        /// Its climate, resources and features.
        facts: Vec<Fact>,
        /// The species of the orgot on the tile.
        #[tsify(type = "string | null")]
        orgot: Option<String>,
        /// The plant that grows on the tile.
        #[tsify(type = "Profile | null")]
        plant: Option<Profile>,
        /// What the plant's script would do now.
        #[tsify(type = "ScriptRun | null")]
        script: Option<ScriptRun>,
    },
    /// A species, living or extinct.
    Species(Box<SpeciesReport>),
}

/// The picture and the facts of a plant or a species.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Profile {
    /// The species' name.
    species: String,
    /// The picture of its genes.
    portrait: Picture,
    /// In display order.
    pub(crate) facts: Vec<Fact>,
}

/// Lists the foods that `genome` can eat.
fn format_diet(genome: &AnimalGenome) -> String {
    let foods = Diet::ALL.into_iter().filter(|&diet| genome.can_eat(diet));
    let foods: Vec<_> = foods.map(Diet::food_name).collect();
    if foods.is_empty() { "nothing".into() } else { foods.join(", ") }
}

/// Draws a member of `species` that has `genes`.
pub(super) fn draw_species_portrait(planet: &Planet, species: SpeciesId, genes: &[i16]) -> Picture {
    draw_portrait(
        planet.lineages()[species].level,
        planet.lineages()[species].colour,
        genes,
        planet.settings(),
    )
}

fn describe_death(death: &DeathRecord, lineages: &Lineages) -> String {
    let preposition = if death.cause == DeathCause::Eaten { "by" } else { "from" };
    let killer = lineages
        .get(death.killer)
        .map_or(String::new(), |killer| format!(" {preposition} a {}", killer.name));
    format!(
        "It {}{killer} at tick {}.",
        death.cause.describe_in_past_tense(),
        format_thousands(death.tick)
    )
}

/// Reports on `target`. Fails if it does not exist; a dead orgot is reported only if it was being
/// watched when it died.
pub(crate) fn inspect_target(world: &World, target: &InspectionTarget) -> Result<InspectionReport> {
    let (planet, watch) = (world.planet(), world.observer());
    Ok(match *target {
        InspectionTarget::Orgot(id) => match watch.death.filter(|_| watch.id == id) {
            Some(death) => InspectionReport::Dead {
                id,
                species: planet.lineages()[death.species].name.clone(),
                story: describe_death(&death, planet.lineages()),
            },
            None => {
                let orgot_index = planet.find_living_orgot(id)?;
                InspectionReport::Orgot(Box::new(OrgotReport::new(world, orgot_index)))
            }
        },
        InspectionTarget::Tile(position) => tile::inspect_tile(planet, position)?,
        InspectionTarget::Species(ref name) => {
            let species_id = planet.lineages().require_by_name(name)?;
            InspectionReport::Species(Box::new(SpeciesReport::new(world, species_id)))
        }
    })
}
