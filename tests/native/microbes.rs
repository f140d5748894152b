//! Microbe commands, colonisation and extinction.

use crate::fixtures::{apply_command, create_world, query_rows};
use orgot::deserialize_json_value;
use orgot::{Command, World, build_microbe_report};
use serde_json::{Value, json};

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

#[test]
fn an_emptied_patch_is_recolonised_unless_evolution_is_off() {
    for (is_evolving, is_recolonised) in [(true, true), (false, false)] {
        let mut world = create_sea_world(2);
        if !is_evolving {
            apply_command(&mut world, json!({"set": {"auto_evo": false}}));
        }
        apply_command(&mut world, json!({"remove_microbes": {"patch": 1}}));
        assert!(build_microbe_report(&world).patches[0].leader.is_none());
        run_deep_time(&mut world, 10);
        assert_eq!(
            (
                build_microbe_report(&world).patches[0].leader.is_some(),
                build_microbe_report(&world).species.len() > 1
            ),
            (is_recolonised, is_evolving)
        );
    }
}

#[test]
fn a_species_that_falls_below_one_individual_dies_out() {
    let mut world = create_sea_world(1);
    let patch_number = build_microbe_report(&world)
        .patches
        .iter()
        .find(|patch| patch.hydrogen == 0.0)
        .unwrap()
        .number;
    apply_command(
        &mut world,
        json!({"release_microbe": {"name": "Lost", "cell": {"chemoplasts": 2}, "patch": patch_number}}),
    );
    run_deep_time(&mut world, 1);
    let released = build_microbe_report(&world).species.pop().unwrap();
    assert_eq!((&*released.name, released.population, released.extinction), ("Lost", 0, Some(1)));
    assert_eq!(
        query_rows(&world, json!({"view": "microbe_feed"})).last().unwrap()["kind"],
        "extinction"
    );
}

#[test]
fn an_invalid_command_is_rejected_with_its_cause_and_changes_nothing() {
    let mut world = create_sea_world(1);
    apply_command(&mut world, json!({"release_microbe": {"name": "Mine", "cell": {}}}));
    let release = |cell: Value| json!({"release_microbe": {"name": "New", "cell": cell}});
    for (command, expected_message) in [
        (release(json!({"pili": 51})), "cell: pili must be a whole number from 0 to 50, not 51"),
        (
            release(json!({"best_temperature": 1e9})),
            "best_temperature must be a whole number from -40 to 120",
        ),
        (release(json!({"wings": 1})), "unknown field `wings`"),
        (
            json!({"release_microbe": {"name": " mine", "cell": {}}}),
            "has had a microbe named \"mine\"",
        ),
        (
            json!({"release_microbe": {"name": "New", "cell": {}, "patch": 999}}),
            "there is no patch 999",
        ),
        (
            json!({"release_microbe": {"name": "New", "cell": {}, "parent": "Nobody"}}),
            "no living microbe is named \"Nobody\"",
        ),
        (json!({"remove_microbes": {"patch": 0}}), "numbered from 1"),
        (json!({"deep_time": {"epochs": 100_001}}), "past the limit of 100000"),
    ] {
        let hash_before = world.hash();
        let error =
            deserialize_json_value(command).and_then(|command| world.command(command)).unwrap_err();
        assert!(
            error.to_string().contains(expected_message) && world.hash() == hash_before,
            "{error}"
        );
    }
}
