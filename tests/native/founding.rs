//! The founders of a world, and their survival without intervention.

use std::collections::BTreeSet;

use crate::fixtures::{create_world, find_most_populous_species};
use orgot::{CommandTarget, PLANET_PRESETS, Scenario, SpeciesDesign, TrophicLevel, World};
use serde_json::json;

#[test]
fn founding_fills_empty_slots_with_predators_rightmost_then_food_then_kin() {
    let design = json!({"name": "Mine", "level": "primary", "biomes": ["grassland"], "eats": ["small"],
        "genome": {"leaves": 1, "slot_1": {"avoid": "Oak"}}});
    let world = create_world(json!({"species": [design], "catalogue": ["Meadow grass", "Oak", "Red stalker"], "settings": {"founders": 2}})).unwrap();
    let genome = world.genome(&CommandTarget::Species("Mine".into())).unwrap();
    let slots: Vec<_> = (1..=8).map(|slot| genome[&format!("slot_{slot}")].clone()).collect();
    let expected_slots = [
        json!({"prefer": "Mine"}),
        json!({"prefer": "Meadow grass"}),
        json!({"avoid": "Red stalker"}),
    ];
    assert_eq!(
        (&slots[0], &slots[4], &slots[5..]),
        (&json!({"avoid": "Oak"}), &json!("ignore"), &expected_slots[..])
    );
}

#[test]
fn an_exported_species_can_be_founded_in_another_world() {
    let source = create_world(json!({"seed": 2})).unwrap();
    for level in ["plant", "primary", "secondary", "detritivore"] {
        let mut design = source
            .export_species(&CommandTarget::Species(find_most_populous_species(&source, level)))
            .unwrap();
        design.name = "Settler".into();
        let design = SpeciesDesign::from_json(&json!(design).to_string()).unwrap();
        let world = create_world(json!({"seed": 3, "species": [design]})).unwrap();
        assert!(
            world
                .summarise_species()
                .iter()
                .any(|species| species.name == "Settler" && species.population > 0),
            "{level}"
        );
    }
}

#[test]
fn the_default_world_keeps_every_trophic_level_for_5000_ticks() {
    let mut world = World::create(Scenario::default()).unwrap();
    world.step(5000).unwrap();
    for level in TrophicLevel::ALL {
        let population: u32 = world
            .summarise_species()
            .iter()
            .filter(|species| species.level == level)
            .map(|species| species.population)
            .sum();
        assert!(population >= 20, "{level:?}");
    }
    assert!(
        world
            .summarise_species()
            .iter()
            .all(|species| !species.repopulating || species.level == TrophicLevel::Plant)
    );
}

#[test]
fn every_other_preset_keeps_its_trophic_levels_for_2500_ticks() {
    let collect_levels = |world: &World| {
        let living = world.summarise_species().into_iter().filter(|species| species.population > 0);
        living.map(|species| species.level).collect::<BTreeSet<_>>()
    };
    for preset in &PLANET_PRESETS[1..] {
        let mut world = World::create(Scenario::built_in(preset.name).unwrap()).unwrap();
        let initial_levels = collect_levels(&world);
        world.step(2500).unwrap();
        assert_eq!(collect_levels(&world), initial_levels, "{}", preset.name);
    }
}

#[test]
fn the_example_scenarios_run() {
    for text in [
        include_str!("../../scenarios/divided-meadow.json"),
        include_str!("../../scenarios/hares-and-foxes.json"),
    ] {
        let mut world = World::create(Scenario::from_json(text).unwrap()).unwrap();
        world.step(700).unwrap();
        assert!(world.summary(0.0).skipped_commands.is_empty());
        let all_species = world.summarise_species();
        let mut animals = all_species.iter().filter(|species| species.level != TrophicLevel::Plant);
        assert!(animals.all(|species| species.population >= 20));
    }
}
