//! A command that would change nothing is rejected with the reason, but still replays.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::fixtures::{
    apply_command, create_dish, create_proptest_config, create_world, parse_command, query_rows,
};
use super::random_commands::parse_dish_command;
use crate::session::link::Link;
use crate::session::link::encoding::encode_link_payload;
use crate::session::origin::PLANET_MODEL;
use crate::session::run::Run;
use crate::session::simulation::Simulation;
use crate::session::timeline::Timeline;
use crate::session::world::World;

const CENTRE: [u32; 2] = [8, 8];

fn create_bare_world(sea_fraction: f64) -> World {
    let settings = json!({"sea": sea_fraction, "ponds": 0, "relief": 0});
    create_world(json!({"width": 16, "height": 16, "catalogue": [], "settings": settings})).unwrap()
}

fn build_stroke(brush: &str) -> Value {
    json!({"paint": {"brush": brush, "path": [CENTRE], "radius": 1}})
}

fn build_disaster(kind: &str) -> Value {
    json!({"disaster": {"kind": kind, "at": CENTRE, "radius": 1}})
}

/// Gives `run` the command `json` until it is rejected, and returns how often it was accepted.
/// Checks the reason, and that the rejected command changed nothing.
fn repeat_until_rejected<S: Simulation>(
    run: &mut Run<S>,
    json: &Value,
    expected_reason: &str,
) -> u32 {
    let mut timeline = Timeline::new(run.clone());
    for accepted_count in 0..200 {
        let save = timeline.save().unwrap();
        if let Err(error) = timeline.command(serde_json::from_value(json.clone()).unwrap()) {
            let message = error.to_string();
            assert!(message.starts_with("nothing changed: "), "{json}: {message}");
            assert!(message.contains(expected_reason), "{json}: {message}");
            assert!(timeline.save().unwrap() == save, "{json} changed the save");
            *run = timeline.run().clone();
            return accepted_count;
        }
    }
    panic!("{json} is never rejected");
}

#[test]
fn disasters_on_open_sea_are_rejected() {
    let mut world = create_bare_world(1.0);
    for (kind, reason) in [
        ("fire", "needs dry land"),
        ("flood", "needs low land"),
        ("drought", "needs land"),
        ("cold_snap", "needs land"),
        ("plague", "no orgot is there"),
    ] {
        assert_eq!(repeat_until_rejected(&mut world, &build_disaster(kind), reason), 0, "{kind}");
    }
    assert_eq!(query_rows(&world, json!({"view": "feed"})).len(), 1);
    let meteor = json!({"disaster": {"kind": "meteor", "at": CENTRE, "radius": 0}});
    assert!(repeat_until_rejected(&mut world, &meteor, "at its deepest") > 0);
}

#[test]
fn each_planet_command_is_rejected_once_it_has_nothing_left_to_change() {
    let mut world = create_bare_world(0.0);
    let hare = json!({"name": "Hare", "level": "primary"});
    for setup in [
        json!({"paint": {"brush": "water", "path": [CENTRE], "radius": 3}}),
        json!({"paint": {"brush": "clear", "path": [CENTRE], "radius": 3}}),
        json!({"new_species": {"species": hare, "founders": 0}}),
        json!({"paint": {"brush": "add", "of": {"species": "Hare"}, "path": [[2, 2]]}}),
    ] {
        apply_command(&mut world, setup);
    }
    let build_edit =
        |target, changes| json!({"edit_genome": {"target": target, "changes": changes}});
    let script = json!({"script": "start 1 .up store stop"});
    let repopulating = |on, reset| json!({"repopulating": {"species": "Hare", "on": on, "reset_chloroplasts": reset}});
    let accepted_once = [
        (json!({"set": {"sunlight": 2}}), "sunlight is already 2"),
        (build_edit(json!({"orgot": 1}), json!({"size": 0.9})), "orgot 1 already has"),
        (build_edit(json!({"species": "Hare"}), json!({"size": 0.9})), "every Hare already has"),
        (build_edit(json!({"species": "Hare"}), script), "every Hare already has"),
        (repopulating(true, false), "already marked"),
        (repopulating(true, true), "already marked"),
        (repopulating(false, false), "not marked"),
        (json!({"edit_orgot": {"orgot": 1, "food": 12.5}}), "already has those values"),
        (json!({"edit_orgot": {"orgot": 1, "water": 7, "age": 3}}), "already has those values"),
        (json!({"move": {"target": {"orgot": 1}, "to": CENTRE}}), "already on tile [8, 8]"),
        (build_disaster("plague"), "sick or immune"),
        (build_disaster("fire"), "already on fire"),
        (build_stroke("remove"), "no orgot, plant or seed"),
        (build_stroke("ultra_food"), "already has Ultra-Food"),
        (build_stroke("clear"), "no barrier, Ultra-Food, pond or river"),
        (build_stroke("water"), "already under water"),
        (build_stroke("barrier"), "already a barrier"),
        (json!({"remove_microbes": {}}), "no microbe lives in any patch"),
    ];
    for (json, reason) in accepted_once {
        assert_eq!(repeat_until_rejected(&mut world, &json, reason), 1, "{json}");
    }
    for (brush, reason) in
        [("heat", "warmest"), ("cold", "coldest"), ("raise", "highest"), ("lower", "lowest")]
    {
        assert!(repeat_until_rejected(&mut world, &build_stroke(brush), reason) > 5, "{brush}");
    }
    let no_epochs = json!({"deep_time": {"epochs": 0}});
    assert_eq!(repeat_until_rejected(&mut world, &no_epochs, "epochs is 0"), 0);
}

#[test]
fn each_dish_command_is_rejected_once_it_has_nothing_left_to_change() {
    let mut dish = create_dish(json!({"dish": 1, "width": 16, "height": 16})).unwrap();
    let with_chemicals = |brush: &str| json!({"paint": {"brush": brush, "path": [CENTRE], "chemicals": "AB", "units": 100}});
    let pour = json!({"paint": {"brush": "chemicals", "path": [CENTRE], "chemicals": "A", "units": 10000}});
    let build_edit = |target| json!({"edit_genome": {"target": target, "changes": {"colour": 7}}});
    dish.command(parse_dish_command(build_stroke("wall")).unwrap()).unwrap();
    for (json, reason, expected_count) in [
        (build_stroke("wall"), "every tile there is a wall", 0),
        (with_chemicals("chemicals"), "every tile there is a wall", 0),
        (with_chemicals("spring"), "no spring", 0),
        (build_stroke("clear"), "no wall, spring or chemical", 1),
        (pour, "already full", 1),
        (build_stroke("cells"), "holds a cell or a wall", 1),
        (build_edit(json!({"cell": CENTRE})), "the cell already has", 1),
        (build_edit(json!({"strain": "Wild"})), "every cell of Wild already has", 1),
        (build_stroke("remove"), "no cell is there", 1),
        (json!({"set": {"flow": 2}}), "flow is already 2", 1),
    ] {
        assert_eq!(repeat_until_rejected(&mut dish, &json, reason), expected_count, "{json}");
    }
}

#[test]
fn a_stored_no_op_replays_alike_from_a_link_and_a_scenario_and_stays_out_of_the_feed() {
    let no_ops = [build_disaster("flood"), build_disaster("fire"), json!({"set": {"sunlight": 1}})];
    let commands = no_ops.map(|json| json!({"tick": 2, "do": json}));
    let mut scenario = json!({"width": 16, "height": 16, "settings": {"sea": 1}});
    let run = json!({"scenario": scenario, "tick": 5, "commands": commands});
    let link = format!(
        "#world=1.{PLANET_MODEL}.{}",
        encode_link_payload(&run.to_string(), PLANET_MODEL.into())
    );
    let mut replayed: Timeline = Link::parse(&link).unwrap().begin_replay().unwrap();
    while replayed.advance_seek().unwrap().is_some() {}

    scenario["commands"] = json!(commands);
    let mut scheduled = create_world(scenario).unwrap();
    scheduled.step(5).unwrap();
    for world in [replayed.run(), &scheduled] {
        assert_eq!(world.hash(), scheduled.hash());
        assert_eq!(world.scenario().commands.len(), 3);
        assert!(world.skipped_commands().is_empty());
        assert_eq!(query_rows(world, json!({"view": "feed"})).len(), 1);
    }
}

#[test]
fn the_feed_reports_how_many_founders_were_placed() {
    let mut world = create_bare_world(0.0);
    let hare = json!({"name": "Hare", "level": "primary"});
    apply_command(&mut world, json!({"new_species": {"species": hare, "founders": 10000}}));
    assert_eq!(world.planet().orgots().len(), 256);
    assert_eq!(
        query_rows(&world, json!({"view": "feed"})).pop().unwrap()["text"],
        "Hare, a new species, was released. There was room for 256 of its 10,000 founders."
    );
}

proptest! {
    #![proptest_config(create_proptest_config(12))]

    #[test]
    fn a_planet_command_is_rejected_exactly_when_its_replay_changes_no_tile(
        seed in 0..100u32,
        steps in prop::collection::vec((0..15usize, 0..3u32, 0..3u32, 0..3u32), 40),
    ) {
        let names = ["remove", "raise", "lower", "water", "heat", "cold", "barrier", "ultra_food",
            "clear", "fire", "drought", "flood", "cold_snap", "plague", "meteor"];
        let mut world =
            create_world(json!({"seed": seed, "width": 24, "height": 24, "settings": {"founders": 2}})).unwrap();
        let describe_tiles = |world: &World| {
            let planet = world.planet();
            let flags: Vec<_> = planet.tiles().iter().map(|tile| tile.flags).collect();
            let plants: Vec<_> = planet.plants().iter().map(|plant| plant.species).collect();
            let immune_count = planet.orgots().histories.iter().filter(|history| history.is_immune).count();
            (planet.terrain().ground.clone(), flags, plants, planet.tiles().weather.clone(), immune_count)
        };
        for (index, column, row, radius) in steps {
            let (name, position) = (names[index], [column * 11, row * 11]);
            let change = parse_command(match index {
                ..9 => json!({"paint": {"brush": name, "path": [position], "radius": radius}}),
                _ => json!({"disaster": {"kind": name, "at": position, "radius": radius}}),
            });
            let mut replayed = world.clone();
            replayed.execute_and_log_command(change.clone()).unwrap();
            let has_effect = describe_tiles(&replayed) != describe_tiles(&world);
            // Weather over the same weather changes no tile, but does its damage twice.
            let is_weather = (10..13).contains(&index);
            let target = if is_weather { &mut world.clone() } else { &mut world };
            prop_assert_eq!(target.command(change).is_ok(), has_effect, "{} at {:?}", name, position);
        }
    }
}
