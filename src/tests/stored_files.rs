//! The files in `tests/saves` never change, and every release must load them without loss.

use serde_json::{Value, json};

use super::fixtures::{export_all_tables, query_rows};
use super::invariants::assert_invariants;
use crate::analysis::census::Query;
use crate::dish::culture::Culture;
use crate::dish::genes::CellGenes;
use crate::planet::Planet;
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::commands::types::CommandTarget;
use crate::planet::scenario::Scenario;
use crate::session::dish::Dish;
use crate::session::link::Link;
use crate::session::origin::PLANET_MODEL;
use crate::session::timeline::Timeline;
use crate::session::world::World;

/// Whether `current` contains all of `stored`. A later release may have added fields.
fn is_superset(current: &Value, stored: &Value) -> bool {
    match (current, stored) {
        (Value::Object(current), Value::Object(stored)) => stored
            .iter()
            .all(|(key, old)| current.get(key).is_some_and(|new| is_superset(new, old))),
        (Value::Array(current), Value::Array(stored)) => {
            current.len() == stored.len()
                && current.iter().zip(stored).all(|(new, old)| is_superset(new, old))
        }
        (Value::Number(current), Value::Number(stored)) => current.as_f64() == stored.as_f64(),
        _ => current == stored,
    }
}

/// Loads `save`, checks it against its stored summary, and checks that it saves and runs again.
fn load_and_verify_save(save: &[u8], summary_json: &str) -> World {
    let world = World::load(save).unwrap();
    let (loaded, stored) =
        (json!(world.summary(0.0)), serde_json::from_str::<Value>(summary_json).unwrap());
    for field in ["tick", "seed", "animal_updates", "energy", "species"] {
        assert!(is_superset(&loaded[field], &stored[field]), "{field}");
    }
    let mut resaved = World::load(&world.save().unwrap()).unwrap();
    assert!(export_all_tables(&resaved) == export_all_tables(&world));
    resaved.step(1300).unwrap();
    let count_animal_births = |world: &World| -> u64 {
        let animals =
            world.summarise_species().into_iter().filter(|species| species.diet.is_some());
        animals.map(|species| species.births).sum()
    };
    let animal_count = world.planet().orgots().len();
    assert!(count_animal_births(&resaved) > count_animal_births(&world) + animal_count as u64 / 2);
    assert!(resaved.planet().orgots().len() > animal_count / 2);
    assert_invariants(&resaved);
    assert!(export_all_tables(&resaved).iter().all(|table| table.lines().count() > 1));
    world
}

#[test]
fn a_format_1_save_loads() {
    let world = load_and_verify_save(
        include_bytes!("../../tests/saves/format-1.orgot"),
        include_str!("../../tests/saves/format-1.json"),
    );
    let csv = world.table(&Query::default()).unwrap().csv();
    let every_50th = csv.lines().filter(|line| {
        line.split(',').next().unwrap().parse().map_or(true, |tick: u32| tick.is_multiple_of(50))
    });
    assert!(every_50th.eq(include_str!("../../tests/saves/format-1.csv").lines()));
    let commands =
        world.scenario().commands.into_iter().filter(|command| command.tick <= world.tick());
    assert_eq!(query_rows(&world, json!({"view": "feed"})).len(), commands.count());
}

#[test]
fn a_format_2_save_loads_with_its_census_microbes_and_scripts() {
    let world = load_and_verify_save(
        include_bytes!("../../tests/saves/format-2.orgot"),
        include_str!("../../tests/saves/format-2.json"),
    );
    let stored: Value =
        serde_json::from_str(include_str!("../../tests/saves/format-2-views.json")).unwrap();
    for (view, rows) in stored.as_object().unwrap() {
        let current = match view.as_str() {
            "script" => {
                world.genome(&CommandTarget::Species("Basker".into())).unwrap()["script"].clone()
            }
            _ => query_rows(&world, json!({"view": view})).into(),
        };
        assert!(is_superset(&current, rows), "{view}");
    }
}

#[test]
fn a_format_3_save_loads_with_its_dish_and_futures() {
    let (save, stored) = (
        include_bytes!("../../tests/saves/format-3.orgot"),
        include_str!("../../tests/saves/format-3.json"),
    );
    load_and_verify_save(save, stored);
    let stored: Value = serde_json::from_str(stored).unwrap();
    let timeline: Timeline = Timeline::load(save).unwrap();
    // Its model is older, so it cannot be rewound to before the tick at which it was saved.
    let mut expected_times = stored["times"].clone();
    expected_times["earliest"] = stored["tick"].clone();
    assert!(is_superset(&json!(timeline.describe_extent()), &expected_times));
    assert!(!timeline.compared_branch().unwrap().populations.is_empty());
    assert!(is_superset(&json!(Dish::load(save).unwrap().summary(0.0)), &stored["dish"]));
}

#[test]
fn a_dish_from_a_release_with_an_older_planet_model_still_replays() {
    let dish = Dish::load(include_bytes!("../../tests/saves/format-3.orgot")).unwrap();
    let (hash, link) = (dish.hash(), Link::create_fragment(&dish).unwrap());
    let mut timeline = Link::parse(&link).unwrap().begin_replay::<Culture>().unwrap();
    while timeline.advance_seek().unwrap().is_some() {}
    assert_eq!(timeline.run().hash(), hash);
}

#[test]
fn an_older_save_opens_when_its_journal_has_left_its_future() {
    let save = include_bytes!("../../tests/saves/format-3.orgot");
    let journal = include_bytes!("../../tests/saves/journal-format-1.json");
    let timeline: Timeline = Timeline::begin_restore(Some(save), Some(journal), 50).unwrap();
    assert_eq!(timeline.run().hash(), World::load(save).unwrap().hash());
    let ends: Vec<_> = timeline.describe_extent().others.iter().map(|other| other.end).collect();
    assert!(ends.len() == 2 && ends[0] == 800, "{ends:?}");
}

#[test]
fn the_first_formats_of_a_dish_save_and_a_gene_file_load() {
    let mut dish = Dish::load(include_bytes!("../../tests/saves/dish-format-2.orgot")).unwrap();
    let stored =
        serde_json::from_str(include_str!("../../tests/saves/dish-format-2.json")).unwrap();
    assert!(is_superset(&json!(dish.summary(0.0)), &stored));
    let genes =
        CellGenes::from_json(include_str!("../../tests/saves/genes-format-1.json")).unwrap();
    assert!(is_superset(&json!(dish.genome(None).unwrap()), &json!(genes)));
    dish.step(100).unwrap();
}

/// If the hash changes because the run does, `PLANET_MODEL` must be increased with it.
#[test]
fn the_current_model_gives_its_recorded_run() {
    let scenario = Scenario::built_in("one-ancestor").unwrap();
    let mut world = World::create(Scenario { seed: 9, width: 48, height: 36, ..scenario }).unwrap();
    world.step(1500).unwrap();
    assert_eq!((PLANET_MODEL, world.summary(0.0).hash.as_str()), (3, "0e9e89603cf198aa"));
}

#[test]
fn a_stored_link_scenario_and_species_load() {
    let link = Link::parse(include_str!("../../tests/saves/link-format-1.txt")).unwrap();
    let mut timeline = link.begin_replay::<Planet>().unwrap();
    while timeline.advance_seek().unwrap().is_some() {}
    let scenario =
        Scenario::from_json(include_str!("../../tests/saves/scenario-format-1.json")).unwrap();
    assert_eq!(timeline.run().scenario(), scenario);
    let stored: Value =
        serde_json::from_str(include_str!("../../tests/saves/format-3.json")).unwrap();
    let is_same_run = ["animal_updates", "energy", "species"]
        .iter()
        .all(|field| is_superset(&json!(timeline.run().summary(0.0))[field], &stored[field]));
    assert!(is_same_run || link.get_model_warning().is_some());

    let text = include_str!("../../tests/saves/species-format-1.json");
    let design = SpeciesDesign::from_json(text).unwrap();
    assert!(is_superset(&json!(design), &serde_json::from_str(text).unwrap()));
}
