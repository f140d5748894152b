//! A world's size, settings and list of species.

use serde::Serialize;
use tsify::Tsify;

use crate::base::colour::Colour;
use crate::base::parameters::ParameterValues;
use crate::planet::species::TrophicLevel;
use crate::render::inspect::draw_species_portrait;
use crate::render::shapes::Picture;
use crate::session::world::World;

/// The values that change only with a command or a speciation.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct Roster {
    /// The scenario's seed.
    seed: u32,
    /// In tiles.
    width: u32,
    /// In tiles.
    height: u32,
    /// The current value of every setting.
    #[tsify(type = "Settings")]
    pub(crate) settings: ParameterValues,
    /// Every species, living or extinct, in order of origin.
    species: Vec<RosterEntry>,
}

/// One species of a [`Roster`].
#[derive(Clone, Debug, Serialize, Tsify)]
struct RosterEntry {
    /// The species' name.
    name: String,
    /// Its trophic level.
    level: TrophicLevel,
    /// Its colour on the map and in charts.
    #[tsify(type = "string")]
    colour: Colour,
    /// Whether repopulation applies to it.
    repopulating: bool,
    /// The picture of its design.
    portrait: Picture,
}

/// Lists the size, settings and species of `world`.
pub(crate) fn build_world_roster(world: &World) -> Roster {
    let planet = world.planet();
    let species = planet.lineages().iter().map(|(id, species)| RosterEntry {
        name: species.name.clone(),
        level: species.level,
        colour: species.colour,
        repopulating: species.repopulating,
        portrait: draw_species_portrait(planet, id, &species.genome),
    });
    let (width, height) = (planet.grid().width, planet.grid().height);
    Roster {
        seed: world.origin().scenario.seed,
        width,
        height,
        settings: planet.settings().to_json(),
        species: species.collect(),
    }
}
