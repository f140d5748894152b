//! A scenario's commands take effect at their ticks.

use serde_json::json;

use super::fixtures::{build_experiment, build_experiment_with, create_protocol, create_world};
use crate::planet::commands::types::CommandTarget;
use crate::render::status::roster::build_world_roster;
use crate::session::world::World;

#[test]
fn scheduled_commands_run_at_their_ticks_also_after_a_save() {
    let commands = json!([
        {"tick": 20, "do": {"set": {"night": 0.9}}},
        {"tick": 0, "do": {"set": {"sunlight": 2}}},
        {"tick": 25, "do": {"edit_orgot": {"orgot": 999999, "food": 5}}},
    ]);
    let mut world = create_world(json!({"width": 32, "height": 32, "commands": commands})).unwrap();
    assert_eq!(build_world_roster(&world).settings["sunlight"], 2.0);
    world.step(19).unwrap();
    let mut world = World::load(&world.save().unwrap()).unwrap();
    assert_eq!(build_world_roster(&world).settings["night"], 0.3);
    world.step(1).unwrap();
    assert_eq!(build_world_roster(&world).settings["night"], 0.9);
    world.step(10).unwrap();
    assert_eq!(world.summary(0.0).skipped_commands, ["tick 25: no living orgot has the id 999999"]);
}

#[test]
fn scheduled_commands_do_not_undo_an_experimental_treatment() {
    let mut json = build_experiment_with(
        "vary",
        json!([{"setting": "sunlight", "values": [0.5]}, build_experiment()["vary"][1]]),
    );
    json["scenario"]["commands"].as_array_mut().unwrap().extend([
        json!({"tick": 20, "do": {"set": {"Sunlight": 3, "night": 0.1}}}),
        json!({"tick": 20, "do": {"edit_genome": {"target": {"species": "=hare"}, "changes": {"size": 0.9}}}}),
    ]);
    let protocol = create_protocol(json).unwrap();
    for (treatment, expected) in [[3.0, 0.1, 0.9], [0.5, 0.1, 0.3]].into_iter().enumerate() {
        let mut world = World::create(protocol.create_scenario(treatment, 5)).unwrap();
        world.step(21).unwrap();
        let (settings, hare) = (
            build_world_roster(&world).settings,
            world.genome(&CommandTarget::Species("=Hare".into())).unwrap(),
        );
        assert_eq!([&settings["sunlight"], &settings["night"], &hare["size"]], expected);
    }
}
