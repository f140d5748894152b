//! A world depends only on its scenario, seed and commands.

use crate::fixtures::{
    apply_command, create_small_world, create_world, export_all_tables, find_most_populous_species,
};
use orgot::{CommandTarget, World};
use serde_json::json;

#[test]
fn resuming_from_a_save_gives_the_summary_and_tables_of_an_uninterrupted_run() {
    let mut uninterrupted = create_world(json!({"seed": 12})).unwrap();
    uninterrupted.step(500).unwrap();
    let mut resumed = World::load(&uninterrupted.save().unwrap()).unwrap();
    uninterrupted.step(500).unwrap();
    resumed.step(500).unwrap();
    assert_eq!(json!(resumed.summary(0.0)), json!(uninterrupted.summary(0.0)));
    assert!(export_all_tables(&resumed) == export_all_tables(&uninterrupted));
}

#[test]
fn the_hash_depends_on_the_seed_not_the_batch_size_and_a_clone_is_independent() {
    let (mut batched, mut single_stepped) = (create_small_world(1), create_small_world(1));
    let (clone, initial_hash) = (batched.clone(), batched.hash());
    batched.step(300).unwrap();
    (0..300).for_each(|_| single_stepped.step(1).unwrap());
    assert_eq!((batched.hash(), clone.hash()), (single_stepped.hash(), initial_hash));
    assert_ne!(initial_hash, create_small_world(2).hash());
}

#[test]
fn an_edit_to_a_species_is_inherited_by_its_offspring() {
    let mut world = create_world(
        json!({"width": 64, "height": 48, "settings": {"sea": 0, "founders": 2, "warmth": 0}}),
    )
    .unwrap();
    let name = find_most_populous_species(&world, "primary");
    apply_command(&mut world, json!({"set": {"mutation": 0}}));
    world.step(300).unwrap();
    apply_command(
        &mut world,
        json!({"edit_genome": {"target": {"species": name}, "changes": {"stealth": 0.77}}}),
    );
    world.step(400).unwrap();
    assert_eq!(world.genome(&CommandTarget::Species(name)).unwrap()["stealth"], 0.77);
}
