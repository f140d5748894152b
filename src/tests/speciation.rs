//! Groups that cannot breed with their species become new species.

use serde_json::{Value, json};

use super::fixtures::{
    apply_command, create_meadow, create_small_world, create_world, export_all_tables, query_rows,
};
use super::invariants::assert_invariants;
use crate::planet::commands::types::CommandTarget;
use crate::planet::species_review::{REQUIRED_ISOLATION_STREAK, REVIEW_PERIOD_TICKS};
use crate::render::inspect::{InspectionReport, InspectionTarget, inspect_target};
use crate::session::world::World;

/// The ticks until a group that stays isolated becomes a species.
const SPECIATION_TICKS: u32 = REVIEW_PERIOD_TICKS * REQUIRED_ISOLATION_STREAK as u32;

/// 100 hares that neither die nor breed. The first `edited_count` get the gene `changes`.
fn create_divergent_hares(edited_count: u64, changes: Value) -> World {
    let mut world = create_meadow(
        32,
        100,
        json!({"leaves": 1, "life_span": 20000, "adult_age": 5000, "water_max": 5000, "roaming": 0}),
    );
    apply_command(&mut world, json!({"set": {"upkeep": 0, "step_cost": 0}}));
    for orgot in 1..=100 {
        apply_command(&mut world, json!({"edit_orgot": {"orgot": orgot, "age": 0}}));
    }
    edit_first_orgots(&mut world, edited_count, changes);
    world.step(10).unwrap();
    world
}

fn edit_first_orgots(world: &mut World, edited_count: u64, genes: Value) {
    for orgot in 1..=edited_count {
        apply_command(
            world,
            json!({"edit_genome": {"target": {"orgot": orgot}, "changes": genes}}),
        );
    }
}

/// Genes that are beyond the mating distance from a default hare's.
fn build_distant_genes() -> Value {
    json!({"food_size": 1, "stealth": 1, "vision": 0})
}

/// Returns the parent and population of each animal species.
fn list_animal_species(world: &World) -> Vec<(Option<String>, u32)> {
    let animals =
        world.summarise_species().into_iter().filter(|species| species.level.name() != "plant");
    animals.map(|species| (species.parent, species.population)).collect()
}

#[test]
fn a_group_that_stays_isolated_becomes_a_daughter_species() {
    let mut world = create_divergent_hares(30, build_distant_genes());
    world.step(SPECIATION_TICKS - REVIEW_PERIOD_TICKS - 10).unwrap();
    assert_eq!(list_animal_species(&world), [(None, 100)]);
    for _ in 0..REVIEW_PERIOD_TICKS {
        world.step(1).unwrap();
        assert_invariants(&world);
    }
    assert_eq!(list_animal_species(&world), [(None, 70), (Some("Hare".into()), 30)]);
    let daughter = world.summarise_species().pop().unwrap();
    assert!(
        daughter.name.ends_with(" hare")
            && daughter.speciation == 30
            && daughter.colour != world.summarise_species()[1].colour
    );
    let InspectionReport::Species(report) =
        inspect_target(&world, &InspectionTarget::Species(daughter.name.clone())).unwrap()
    else {
        panic!()
    };
    let changes = [("Food size", "0.3 → 1"), ("Stealth", "0.4 → 1"), ("Vision", "0.5 → 0")];
    assert_eq!(report.changes, changes.map(|(gene, change)| (gene, change.into())));
    let entry = query_rows(&world, json!({"view": "feed"})).pop().unwrap();
    assert!(
        entry["text"].as_str().unwrap().contains("split from Hare: 30 of them can no longer breed")
    );
    let [x, y] = ["x", "y"].map(|axis| entry[axis].as_u64().unwrap() as u32);
    assert_eq!(world.planet().tiles()[world.planet().grid().get_tile_index(x, y)].orgot_species, 3);
    let branch = &query_rows(&world, json!({"view": "tree"}))[2];
    assert_eq!(branch["named"], entry["tick"]);
    assert_eq!(branch["origin"], entry["tick"].as_u64().unwrap() - u64::from(REVIEW_PERIOD_TICKS));
}

#[test]
fn a_small_compatible_bridged_or_briefly_isolated_group_does_not_split() {
    let mut bridged =
        create_divergent_hares(70, json!({"food_size": 0.65, "stealth": 0.7, "vision": 0.25}));
    edit_first_orgots(&mut bridged, 30, build_distant_genes());
    let mut briefly_isolated = create_divergent_hares(30, build_distant_genes());
    briefly_isolated.step(REVIEW_PERIOD_TICKS - 20).unwrap();
    edit_first_orgots(
        &mut briefly_isolated,
        30,
        json!({"food_size": 0.3, "stealth": 0.4, "vision": 0.5}),
    );
    let neutral =
        json!({"coat": "dark/dark", "marker": "B/B", "weapons": 1, "redness": 1, "climb": true});
    for mut world in [
        create_divergent_hares(19, build_distant_genes()),
        create_divergent_hares(30, neutral),
        bridged,
        briefly_isolated,
    ] {
        world.step(SPECIATION_TICKS + REVIEW_PERIOD_TICKS).unwrap();
        assert_eq!(list_animal_species(&world), [(None, 100)]);
    }
}

#[test]
fn a_daughter_with_a_new_diet_takes_its_level() {
    let mut world = create_divergent_hares(30, json!({"leaves": 0, "detritus": 1}));
    world.step(SPECIATION_TICKS).unwrap();
    assert_eq!(
        list_diets(&world),
        json!([["plant", null], ["primary", "leaves"], ["detritivore", "detritus"]])
    );
}

fn list_diets(world: &World) -> Value {
    world.summarise_species().iter().map(|species| json!([species.level, species.diet])).collect()
}

#[test]
fn the_side_that_has_changed_takes_the_new_name_even_if_it_is_larger() {
    let mut world = create_divergent_hares(70, build_distant_genes());
    world.step(SPECIATION_TICKS).unwrap();
    assert_eq!(list_animal_species(&world), [(None, 30), (Some("Hare".into()), 70)]);
}

#[test]
fn diet_and_level_follow_what_a_species_eats_and_not_its_highest_gene() {
    let mut world = create_meadow(32, 40, json!({"leaves": 0.9, "meat": 1}));
    apply_command(&mut world, json!({"set": {"mutation": 0}}));
    assert_eq!(list_diets(&world)[1], json!(["primary", "meat"]));
    world.step(REVIEW_PERIOD_TICKS + 2).unwrap();
    assert_eq!(list_diets(&world)[1], json!(["primary", "leaves"]));
    let feed = query_rows(&world, json!({"view": "feed"}));
    let entry = feed.iter().find(|entry| entry["kind"] == "adaptation").unwrap();
    assert_eq!(entry["text"], "Hare now lives mainly on leaves.");

    let changes = json!({"leaves": 0, "meat": 0, "detritus": 1});
    apply_command(
        &mut world,
        json!({"edit_genome": {"target": {"species": "Hare"}, "changes": changes}}),
    );
    for tick_count in [0, REVIEW_PERIOD_TICKS] {
        world.step(tick_count).unwrap();
        assert_eq!(list_diets(&world)[1], json!(["detritivore", "detritus"]));
        assert_invariants(&world);
    }
    assert_eq!(list_diets(&World::load(&world.save().unwrap()).unwrap()), list_diets(&world));
}

#[test]
fn a_distant_plant_splits_once_and_one_changed_choice_does_not() {
    let mut world = create_meadow(32, 0, json!({}));
    apply_command(&mut world, json!({"set": {"mutation": 0}}));
    let diverge_grass = |world: &mut World, changes: &str| {
        let (planet, grass) = (
            world.planet().clone(),
            world.planet().lineages().require_by_name("Meadow grass").unwrap(),
        );
        for (tile, _) in planet.collect_members(grass).into_iter().step_by(3) {
            let target = CommandTarget::Plant(planet.grid().get_position(tile).into());
            world.edit_genome(target, serde_json::from_str(changes).unwrap()).unwrap();
        }
        world.step(SPECIATION_TICKS + REVIEW_PERIOD_TICKS).unwrap();
        assert_invariants(world);
    };
    diverge_grass(&mut world, r#"{"seed_spread": "dropped"}"#);
    assert_eq!(world.summarise_species().len(), 2);
    diverge_grass(&mut world, r#"{"nectar": 0.7}"#);
    let daughter = world.summarise_species().pop().unwrap();
    assert_eq!(
        (daughter.parent.as_deref(), daughter.name.ends_with(" grass")),
        (Some("Meadow grass"), true)
    );
    diverge_grass(&mut world, r#"{"nectar": 0.7}"#);
    assert_eq!(world.summarise_species().len(), 3);
}

#[test]
fn a_split_and_its_name_survive_a_save_and_a_replay_that_names_the_daughter() {
    let mut world = create_divergent_hares(30, build_distant_genes());
    world.step(REVIEW_PERIOD_TICKS).unwrap();
    let mut resumed = World::load(&world.save().unwrap()).unwrap();
    for world in [&mut world, &mut resumed] {
        world.step(SPECIATION_TICKS).unwrap();
        let daughter = world.summarise_species().pop().unwrap().name;
        apply_command(
            world,
            json!({"edit_genome": {"target": {"species": daughter}, "changes": {"roaming": 1}}}),
        );
        apply_command(
            world,
            json!({"edit_genome": {"target": {"species": "Hare"}, "changes": {"slot_1": {"avoid": daughter}}}}),
        );
        world.step(20).unwrap();
    }
    let mut replay = create_world(json!(world.scenario())).unwrap();
    replay.step(world.tick()).unwrap();
    for other in [resumed, replay] {
        assert!(
            other.hash() == world.hash() && export_all_tables(&other) == export_all_tables(&world)
        );
    }
}

#[test]
fn a_mating_distance_of_zero_keeps_the_invariants() {
    let mut world = create_small_world(3);
    apply_command(&mut world, json!({"set": {"mating_distance": 0, "mutation": 10}}));
    for _ in 0..40 {
        world.step(100).unwrap();
        assert_invariants(&world);
    }
}
