//! Reports and frames match the world, and do not change it.

use std::collections::BTreeSet;

use serde_json::json;

use super::fixtures::{apply_command, create_small_world, create_world};
use crate::analysis::map_layer::Layer;
use crate::planet::arena::simulate_walk;
use crate::planet::commands::types::CommandTarget;
use crate::planet::genes::AnimalGenome;
use crate::render::camera::Camera;
use crate::render::frame;
use crate::render::frame::Frame;
use crate::render::inspect::{InspectionReport, InspectionTarget, OrgotReport, inspect_target};
use crate::render::layers::Overlay;
use crate::session::world::World;

fn inspect_living_orgot(world: &World, id: u64) -> Option<Box<OrgotReport>> {
    if let InspectionReport::Orgot(report) =
        inspect_target(world, &InspectionTarget::Orgot(id)).unwrap()
    {
        Some(report)
    } else {
        None
    }
}

#[test]
fn inspecting_never_changes_the_hash_and_predicts_the_next_decision() {
    let (mut watched, mut unwatched) = (create_small_world(4), create_small_world(4));
    let mut seen_rules = BTreeSet::new();
    for tick in 0..500 {
        let histories = &watched.planet().orgots().histories;
        let id = histories[tick * 37 % histories.iter().count()].id;
        watched.watch_orgot(0);
        let predicted = inspect_living_orgot(&watched, id).unwrap().decision;
        watched.watch_orgot(id);
        watched.step(1).unwrap();
        let Some((actual, predicted)) =
            inspect_living_orgot(&watched, id).and_then(|report| report.decision).zip(predicted)
        else {
            continue;
        };
        assert!(predicted.upcoming && !actual.upcoming);
        assert_eq!(actual.explanation, predicted.explanation);
        let row = watched.planet().orgots().find_by_id(id).unwrap();
        let rule = watched.planet().orgots().states[row].behaviour.last_rule;
        assert_eq!(actual.plan.iter().position(|rule| rule.taken), Some(rule as usize));
        assert!(actual.slots.iter().filter(|slot| slot.verdict == "won").count() <= 1);
        seen_rules.insert(rule);
        inspect_target(&watched, &InspectionTarget::Tile([3, 3])).unwrap();
    }
    unwatched.step(500).unwrap();
    assert_eq!(watched.hash(), unwatched.hash());
    assert!(seen_rules.len() >= 5, "{seen_rules:?}");
}

#[test]
fn the_explanation_names_the_slot_that_won_and_the_one_that_lost() {
    let mut world = create_world(
        json!({"width": 8, "height": 8, "catalogue": [], "settings": {"sea": 0, "ponds": 0}}),
    )
    .unwrap();
    let genome = json!({"slot_2": {"avoid": "Fox"}, "slot_7": {"avoid": "Wolf"}});
    for (name, genome, position) in
        [("Fox", json!({}), [4, 3]), ("Wolf", json!({}), [5, 4]), ("Hare", genome, [4, 4])]
    {
        let mut genome = genome;
        genome["roaming"] = 0.into();
        apply_command(
            &mut world,
            json!({"new_species": {"species": {"name": name, "level": "primary", "genome": genome}, "founders": 0}}),
        );
        apply_command(
            &mut world,
            json!({"paint": {"brush": "add", "of": {"species": name}, "path": [position]}}),
        );
    }
    let decision = inspect_living_orgot(&world, 3).unwrap().decision.unwrap();
    assert_eq!(decision.explanation.what, "Fleeing from the Wolf to the east");
    assert_eq!(
        decision.explanation.why,
        "Danger comes first, and slot 7 (avoid Wolf) wins the tie with slot 2 (avoid Fox)."
    );
    assert_eq!(
        decision.slots.iter().map(|slot| (slot.slot, slot.verdict)).collect::<Vec<_>>(),
        [(2, "lost"), (7, "won")]
    );
    assert!(
        decision.neighbours[3].chosen && decision.neighbours[0].orgot.as_deref() == Some("Wolf")
    );

    world.watch_orgot(3);
    apply_command(&mut world, json!({"edit_orgot": {"orgot": 3, "water": 1}}));
    world.step(5).unwrap();
    let InspectionReport::Dead { story, .. } =
        inspect_target(&world, &InspectionTarget::Orgot(3)).unwrap()
    else {
        panic!("expected the report of a dead orgot")
    };
    assert_eq!(story, "It died of thirst at tick 1.");
}

#[test]
fn a_frame_draws_every_living_orgot_on_every_layer() {
    let (world, mut bytes) = (create_small_world(1), Vec::new());
    let camera = Camera { x: 10.0, y: 10.0, scale: 10.0, width: 700.0, height: 500.0 };
    for layer in Layer::ALL {
        let overlay = Overlay { layer, gene: "size".into(), trails: true };
        frame::encoder::write_frame(world.planet(), camera, &overlay, &mut bytes).unwrap();
        assert_eq!(Frame::parse(&bytes).unwrap().orgots.len(), world.planet().orgots().len());
        assert!(overlay.build_legend().unwrap().keys.len() >= 5);
    }
}

#[test]
fn the_arena_shows_loops_zigzags_and_the_forage_counter() {
    let mut world = create_small_world(1);
    let target = CommandTarget::Orgot(world.planet().orgots().histories[0].id);
    let mut walk = |turn_type: &str, is_foraging| {
        let changes = json!({"turn_type": turn_type, "turning": 1, "turn_angle": 0});
        world.edit_genome(target.clone(), serde_json::from_value(changes).unwrap()).unwrap();
        simulate_walk(
            &AnimalGenome::from_values(&world.planet().find_target_genome(&target).unwrap().1),
            1,
            is_foraging,
        )
    };
    assert!(walk("looping", false).distance <= 5 && walk("zigzag", false).distance >= 55);
    assert!(walk("looping", true).turns * 3 < walk("looping", false).turns * 2);
}

#[test]
fn a_declining_species_reports_its_cause_of_death_and_advice() {
    let mut world =
        create_world(json!({"width": 16, "height": 16, "catalogue": [], "settings": {"sea": 0}}))
            .unwrap();
    let fox = json!({"name": "Fox", "level": "secondary", "genome": {"meat": 1, "females": 0, "water_max": 5000}});
    apply_command(&mut world, json!({"new_species": {"species": fox}}));
    let inspect_foxes =
        |world: &World| match inspect_target(world, &InspectionTarget::Species("Fox".into()))
            .unwrap()
        {
            InspectionReport::Species(report) => report,
            _ => unreachable!(),
        };
    assert_eq!(inspect_foxes(&world).advice, None);
    world.step(1000).unwrap();
    let report = inspect_foxes(&world);
    assert!(
        report
            .profile
            .facts
            .ends_with(&[("Died so far", "20".into()), ("Usual end", "starvation 100%".into())])
    );
    let advice = report.advice.unwrap();
    assert!(
        advice.contains("burns more than it finds") && advice.contains("few mates"),
        "{advice}"
    );
}
