//! Extinct species in the inspector and the status.

use serde_json::json;

use crate::render::inspect::{InspectionReport, InspectionTarget, inspect_target};
use crate::render::status::build_world_status;
use crate::session::timeline::Timeline;
use crate::session::world::World;
use crate::tests::fixtures::{apply_command, create_meadow, query_rows};

fn collect_feed_texts(world: &World, kind: &str) -> Vec<String> {
    let entries = query_rows(world, json!({"view": "feed"}))
        .into_iter()
        .filter(|entry| entry["kind"] == kind);
    entries.map(|entry| entry["text"].as_str().unwrap().into()).collect()
}

#[test]
fn an_extinct_species_keeps_its_report_and_history_after_a_reload() {
    let mut world = create_meadow(16, 30, json!({"leaves": 1, "size": 0.9}));
    world.step(40).unwrap();
    apply_command(&mut world, json!({"disaster": {"kind": "meteor", "at": [8, 8], "radius": 20}}));
    world.step(5000).unwrap();
    let inspect_hares = |world: &World| {
        json!(inspect_target(world, &InspectionTarget::Species("Hare".into())).unwrap())
    };
    let (expected_report, reloaded) =
        (inspect_hares(&world), World::load(&world.save().unwrap()).unwrap());
    assert_eq!(inspect_hares(&reloaded), expected_report);
    let InspectionReport::Species(hare) =
        inspect_target(&reloaded, &InspectionTarget::Species("Hare".into())).unwrap()
    else {
        panic!()
    };
    assert!(
        hare.profile.facts.contains(&("Died out", "tick 40".into()))
            && hare.profile.facts.contains(&("Peak", "30".into()))
    );
    assert!(hare.range.now.is_empty() && !hare.range.ever.is_empty() && hare.place.is_some());
    assert_eq!(hare.history.iter().map(|(tick, ..)| *tick).collect::<Vec<_>>(), [0, 40]);
    assert_eq!(
        query_rows(&reloaded, json!({"view": "gene_history", "of": "Hare", "gene": "size"}))[0]["mean"],
        0.9
    );
}

#[test]
fn a_plant_is_not_extinct_while_it_has_dormant_seeds() {
    let mut world = create_meadow(16, 0, json!({}));
    let changes = json!({"life_span": 100, "sprouting_season": "winter"});
    world.step(400).unwrap();
    apply_command(
        &mut world,
        json!({"edit_genome": {"target": {"species": "Meadow grass"}, "changes": changes}}),
    );
    world.step(200).unwrap();
    assert!(
        world.summarise_species()[0].population == 0
            && collect_feed_texts(&world, "extinction").is_empty()
    );
    assert!(!build_world_status(&Timeline::new(world.clone())).lifeless);
    world.step(330).unwrap();
    assert!(
        world.summarise_species()[0].population > 0
            && collect_feed_texts(&world, "return").is_empty()
    );
    world.step(4000).unwrap();
    assert_eq!(collect_feed_texts(&world, "extinction").len(), 1);
    assert!(build_world_status(&Timeline::new(world)).lifeless);
}
