//! Microbes on the planet: patches, debris, plankton, auto-evo and deep time.

mod evolution;
mod patches;

use serde_json::json;

use super::fixtures::create_world;
use crate::planet::commands::types::Command;
use crate::render::microbes::build_microbe_report;
use crate::session::world::World;

fn run_deep_time(world: &mut World, epochs: u32) {
    world.command(Command::DeepTime { epochs }).unwrap();
}

/// A world with an abyss and vents, and no life but microbes.
fn create_sea_world(seed: u32) -> World {
    create_world(
        json!({"seed": seed, "width": 96, "height": 72, "catalogue": [], "settings": {"sea": 0.7}}),
    )
    .unwrap()
}

fn get_microbe_population(world: &World, patch_index: usize, species: &str) -> u32 {
    let residents = build_microbe_report(world).patches.remove(patch_index).residents;
    residents
        .iter()
        .find(|resident| resident.species == species)
        .map_or(0, |resident| resident.population)
}
