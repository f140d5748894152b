//! Census queries: stop conditions, the feed, and tables after a save.

use crate::fixtures::{
    apply_command, create_meadow, create_small_world, export_all_tables,
    find_most_populous_species, parse_query, query_rows,
};
use orgot::{MAX_FEED_ENTRIES, Result, World};
use serde_json::{Value, json};

/// Steps at most 5,000 ticks, and returns the reason if `stop` was reached.
fn run_until_stop(world: &mut World, stop: &str) -> Result<Option<String>> {
    world.step_until(&stop.parse()?, 5000)
}

/// Steps a copy of `world` until the hare population satisfies `predicate`, and returns the tick.
fn find_first_tick(world: &World, predicate: impl Fn(u32) -> bool) -> u32 {
    let mut copy = world.clone();
    while !predicate(get_hare_population(&copy)) {
        copy.step(1).unwrap();
    }
    copy.tick()
}

fn get_hare_population(world: &World) -> u32 {
    world.summarise_species().iter().find(|species| species.name == "Hare").unwrap().population
}

#[test]
fn a_run_stops_in_the_first_tick_that_meets_its_condition() {
    let (growing, starving) =
        (create_meadow(24, 20, json!({"leaves": 1})), create_meadow(24, 20, json!({})));
    let cases = [
        (&growing, "77", 77, "Stopped at tick 77."),
        (
            &growing,
            "hare >= 30",
            find_first_tick(&growing, |population| population >= 30),
            "Hare: 30 alive.",
        ),
        (
            &growing,
            "animals>=30",
            find_first_tick(&growing, |population| population >= 30),
            "Animals: 30 alive.",
        ),
        (&growing, "Hare<=20", 0, "Hare: 20 alive."),
        (
            &starving,
            "primary<=5",
            find_first_tick(&starving, |population| population <= 5),
            "Plant eaters: ",
        ),
        (
            &starving,
            "Extinction",
            find_first_tick(&starving, |population| population == 0),
            "Hare died out, mostly of starvation",
        ),
        (
            &starving,
            "extinction:Hare",
            find_first_tick(&starving, |population| population == 0),
            "Hare: none left.",
        ),
    ];
    for (world, stop, expected_tick, expected_reason) in cases {
        let mut world = world.clone();
        let message = run_until_stop(&mut world, stop).unwrap().unwrap();
        assert!(
            world.tick() == expected_tick && message.contains(expected_reason),
            "{stop}: {message}"
        );
    }
}

#[test]
fn an_unreached_stop_runs_every_tick_and_ignores_earlier_extinctions() {
    let mut world = create_meadow(24, 5, json!({}));
    assert!(run_until_stop(&mut world, "extinction").unwrap().is_some());
    let start = world.tick();
    assert_eq!((run_until_stop(&mut world, "extinction"), world.tick()), (Ok(None), start + 5000));
}

#[test]
fn an_invalid_stop_is_rejected_with_its_cause_before_any_tick() {
    let mut world = create_meadow(8, 5, json!({}));
    world.step(10).unwrap();
    for (stop, expected_message) in
        [("9", "has passed"), ("Dodo<=1", "Dodo"), ("Hare=1", "NAME>=N"), ("4000000000", "limit")]
    {
        assert!(
            run_until_stop(&mut world, stop).unwrap_err().to_string().contains(expected_message),
            "{stop}"
        );
    }
    assert_eq!(world.tick(), 10);
}

#[test]
fn an_invalid_query_is_rejected_with_its_cause() {
    let world = create_small_world(1);
    let cases = [
        (json!({"view": "ages", "of": "Dodo"}), "unknown species or level \"Dodo\""),
        (json!({"view": "gene_spread", "of": "plant", "gene": "fly"}), "unknown gene \"fly\""),
        (json!({"view": "alleles", "gene": "size"}), "choose from: coat, marker"),
        (
            json!({"view": "biomes", "of": find_most_populous_species(&world, "primary")}),
            "not by species",
        ),
    ];
    for (query_json, expected_message) in cases {
        assert!(
            world
                .table(&parse_query(query_json))
                .unwrap_err()
                .to_string()
                .contains(expected_message),
            "{expected_message}"
        );
    }
}

#[test]
fn every_table_is_the_same_after_a_save_and_after_further_ticks() {
    let mut uninterrupted = create_small_world(2);
    uninterrupted.step(2500).unwrap();
    apply_command(
        &mut uninterrupted,
        json!({"disaster": {"kind": "meteor", "at": [30, 20], "radius": 30}}),
    );
    let mut resumed = World::load(&uninterrupted.save().unwrap()).unwrap();
    assert!(export_all_tables(&resumed) == export_all_tables(&uninterrupted));
    [&mut resumed, &mut uninterrupted].into_iter().for_each(|world| world.step(1200).unwrap());
    assert!(export_all_tables(&resumed) == export_all_tables(&uninterrupted));
    assert!(resumed.save().unwrap() == uninterrupted.save().unwrap());
}

fn collect_feed_texts(world: &World, kind: &str) -> Vec<String> {
    let entries = query_rows(world, json!({"view": "feed"}))
        .into_iter()
        .filter(|entry| entry["kind"] == kind);
    entries.map(|entry| entry["text"].as_str().unwrap().into()).collect()
}

#[test]
fn an_extinction_entry_names_the_cause_of_the_last_deaths_and_a_position() {
    let mut world = create_meadow(40, 80, json!({"leaves": 1, "life_span": 700}));
    world.step(1500).unwrap();
    let hare = world.summarise_species().remove(1);
    assert!(hare.deaths.values().sum::<u64>() > hare.population.into(), "{hare:?}");
    assert!(hare.population >= 16 && collect_feed_texts(&world, "extinction").is_empty());
    apply_command(
        &mut world,
        json!({"disaster": {"kind": "meteor", "at": [20, 20], "radius": 50}}),
    );
    let entry = query_rows(&world, json!({"view": "feed", "of": "Hare"})).pop().unwrap();
    assert!(
        entry["text"].as_str().unwrap().starts_with("Hare died out, mostly by a meteor ("),
        "{entry}"
    );
    assert!(entry["tick"] == 1500 && entry["x"].is_u64() && entry["y"].is_u64());
}

#[test]
fn a_reintroduced_species_is_no_longer_extinct() {
    let mut world = create_meadow(16, 5, json!({"leaves": 1}));
    apply_command(
        &mut world,
        json!({"paint": {"brush": "remove", "path": [[8, 8]], "radius": 20}}),
    );
    apply_command(
        &mut world,
        json!({"paint": {"brush": "add", "of": {"species": "Hare"}, "path": [[2, 8], [12, 8]]}}),
    );
    assert_eq!(collect_feed_texts(&world, "return"), ["Hare was brought back."]);
    assert_eq!(
        query_rows(&world, json!({"view": "tree", "of": "Hare"}))[0]["extinction"],
        Value::Null
    );
}

#[test]
fn a_full_feed_drops_edits_before_extinctions() {
    let mut world = create_meadow(16, 5, json!({}));
    apply_command(&mut world, json!({"disaster": {"kind": "meteor", "at": [8, 8], "radius": 20}}));
    for night in [0.2, 0.4].iter().cycle().take(MAX_FEED_ENTRIES) {
        apply_command(&mut world, json!({"set": {"night": night}}));
    }
    assert_eq!(query_rows(&world, json!({"view": "feed"})).len(), MAX_FEED_ENTRIES);
    assert_eq!(
        (
            collect_feed_texts(&world, "extinction").len(),
            collect_feed_texts(&world, "disaster").len()
        ),
        (2, 1)
    );
}
