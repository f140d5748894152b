//! Describes the upkeep of a design, for the species editor.

use crate::base::energy::energy_to_units;
use crate::base::format::{format_number, format_thousands};
use crate::planet::genes::AnimalGenome;
use crate::planet::orgots::body::Body;
use crate::planet::settings::PlanetSettings;

/// States the food that `genome` uses per tick at rest, and how many ticks a full store lasts.
pub(crate) fn describe_upkeep(genome: &AnimalGenome, settings: &PlanetSettings) -> String {
    let body = Body::new(genome, true, settings, Default::default());
    match body.food.max.checked_div(body.upkeep) {
        Some(ticks) => format!(
            "It burns {} food a tick (upkeep), so a full store lasts {} ticks.",
            format_number(energy_to_units(body.upkeep)),
            format_thousands(ticks as u32)
        ),
        None => "It burns no food at rest in this world.".into(),
    }
}
