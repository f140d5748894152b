//! The species that an experiment's runs have, and the values that its measures take.

use crate::cli::{CliOutput, run_cli, run_cli_for_json};
use crate::fixtures::{assert_error_contains, create_protocol, create_world};
use orgot::{Lesson, LessonTest, Protocol, Results, World, render_svg, statistics};
use serde_json::{Value, json};

fn load_lesson_experiment(lesson_name: &str) -> Value {
    json!(Lesson::from_built_in_name(lesson_name).unwrap().experiment)
}

fn run_all_replicates(protocol: &Protocol) -> Results {
    let mut results = Results::default();
    for (treatment, seed) in
        (0..protocol.run_count()).map(|index| protocol.get_treatment_and_seed(index))
    {
        results.add_observations(protocol.run_replicate(treatment, seed)).unwrap();
    }
    results
}

fn get_population(world: &World, name: &str) -> Option<u32> {
    world
        .summarise_species()
        .into_iter()
        .find(|species| species.name == name)
        .map(|species| species.population)
}

#[test]
fn every_replicate_has_the_species_of_its_factors_measures_and_commands() {
    let edit = json!({"edit_genome": {"target": {"species": "Seed pecker"}, "changes": {"slot_1": {"avoid": "Dusk prowler"}}}});
    let size = json!({"width": 48, "height": 40});
    let protocol = create_protocol(json!({
        "scenario": {"width": 48, "height": 40, "commands": [{"tick": 3, "do": edit}]},
        "vary": [{"species": "fruit hopper", "gene": "roaming", "values": [0.9]}],
        "measures": [{"of": "Fruit hopper"}, {"of": {"species": "Shrub browser"}, "take": "max"}, {"of": "Fern", "take": "max"}],
        "seeds": 8, "ticks": 20,
    }))
    .unwrap();
    let required = ["Fruit hopper", "Shrub browser", "Fern", "Seed pecker", "Dusk prowler"];
    let mut absence_count = 0;
    for (treatment, seed) in
        (0..protocol.run_count()).map(|index| protocol.get_treatment_and_seed(index))
    {
        // By way of JSON, as the page opens a replicate.
        let mut world = create_world(json!(protocol.create_scenario(treatment, seed))).unwrap();
        for name in required {
            assert!(get_population(&world, name) > Some(0), "{name} on seed {seed}");
        }
        world.step(20).unwrap();
        assert_eq!(world.skipped_commands(), [""; 0]);
        let observations = protocol.run_replicate(treatment, seed);
        assert_eq!(observations[0].value, get_population(&world, "Fruit hopper").map(f64::from));
        assert!(
            observations.iter().all(|observation| observation.value > Some(0.0)),
            "{observations:?}"
        );

        let mut unconstrained = size.clone();
        unconstrained["seed"] = json!(seed);
        let unconstrained = create_world(unconstrained).unwrap();
        absence_count +=
            required.iter().filter(|name| get_population(&unconstrained, name).is_none()).count();
    }
    assert!(absence_count > 8, "unconstrained founding must omit some required species");
}

#[test]
fn a_species_that_a_command_introduces_is_not_founded_as_well() {
    let species = json!({"name": "Mud picker", "level": "detritivore"});
    let commands = json!([{"tick": 5, "do": {"new_species": {"species": species, "founders": 7}}}]);
    let protocol = create_protocol(json!({
        "scenario": {"width": 32, "height": 24, "settings": {"sea": 0}, "commands": commands},
        "measures": [{"of": "Mud picker", "take": "min"}, {"of": "Mud picker", "to": 4}], "ticks": 5,
    }))
    .unwrap();
    let observations = protocol.run_replicate(0, 1);
    assert_eq!((observations[0].value, observations[1].value), (Some(7.0), None));
}

#[test]
fn a_species_that_a_treatment_cannot_have_is_blank_with_the_reason() {
    let mut experiment = json!({
        "scenario": {"width": 24, "height": 24, "settings": {"sea": 0}},
        "vary": [{"setting": "sea", "values": [1]}],
        "measures": [{"of": "Fruit hopper"}, {"of": "animals"}], "seeds": 2, "ticks": 5,
    });
    let findings =
        run_all_replicates(&create_protocol(experiment.clone()).unwrap()).compute_findings();
    let [land, sea] = &findings[0].arms[..] else { panic!() };
    assert!(
        land.estimate.unwrap().mean > 0.0 && sea.estimate.is_none() && sea.difference.is_none()
    );
    assert!(sea.blanks[0].reason.contains("Fruit hopper can live nowhere"), "{:?}", sea.blanks);
    assert_eq!(findings[1].arms[1].estimate.unwrap().n, 2);

    let factor = json!({"species": "Fruit hopper", "gene": "size", "values": [0.3]});
    experiment["vary"].as_array_mut().unwrap().push(factor);
    assert_error_contains(create_protocol(experiment), &["sea 1", "Fruit hopper can live nowhere"]);
}

#[test]
fn extremes_means_and_crossings_agree_with_every_tick_and_with_stops() {
    let mut experiment = load_lesson_experiment("cycles");
    let measure = |take: &str| json!({"of": "Rabbit", "take": take, "from": 7, "to": 1403});
    let crossing =
        |take: &str, threshold: u32| json!({"of": "Rabbit", "take": take, "threshold": threshold});
    experiment["measures"] = json!([
        measure("min"),
        measure("max"),
        measure("mean"),
        measure("change"),
        crossing("first_above", 451),
        crossing("first_below", 333),
    ]);
    experiment["ticks"] = json!(1500);
    let protocol = create_protocol(experiment).unwrap();
    let create_replicate = || World::create(protocol.create_scenario(1, 3)).unwrap();
    let mut world = create_replicate();
    world.step(6).unwrap();
    let mut step = |_| world.step(1).map(|()| f64::from(get_population(&world, "Rabbit").unwrap()));
    let populations: Vec<_> = (7..=1403).map(|tick| step(tick).unwrap()).collect();
    let find_stop_tick = |stop: &str| {
        let mut world = create_replicate();
        world.step_until(&stop.parse().unwrap(), 1500).unwrap().unwrap();
        f64::from(world.tick())
    };
    let expected = [
        populations.iter().copied().fold(f64::MAX, f64::min),
        populations.iter().copied().fold(0.0, f64::max),
        (statistics::mean(&populations) * 1e6).round() / 1e6,
        populations[1396] - populations[0],
        find_stop_tick("Rabbit>=451"),
        find_stop_tick("Rabbit<=333"),
    ];
    let values: Vec<_> =
        protocol.run_replicate(1, 3).iter().map(|observation| observation.value).collect();
    assert_eq!(values, expected.map(Some));
}

#[test]
fn runs_that_never_cross_are_counted_in_every_report() {
    let mut experiment = load_lesson_experiment("drift");
    experiment["measures"] = json!([experiment["measures"][2]]);
    (experiment["seeds"], experiment["ticks"]) = (json!(9), json!(700));
    let protocol = create_protocol(experiment.clone()).unwrap();
    let results = run_all_replicates(&protocol);
    let [large, small] = &results.compute_findings()[0].arms[..] else { panic!() };
    let mut ticks: Vec<_> = small.replicates.iter().filter_map(|&(_seed, value)| value).collect();
    ticks.sort_by(f64::total_cmp);
    assert!((5..9).contains(&ticks.len()), "{ticks:?}");
    assert!(small.estimate.is_none() && small.difference.is_none());
    let [large, small] = [large, small].map(|arm| arm.crossing.unwrap());
    assert_eq!((small.runs, small.crossed, small.median), (9, ticks.len(), Some(ticks[4])));
    assert_eq!(large.format_summary(), "0 of 9 crossed (0%), median after 700");

    let CliOutput { stdout: table, .. } = run_cli(".".as_ref(), "sweep -", &experiment.to_string());
    assert!(
        table.contains(&large.format_summary()) && table.contains(&small.format_summary()),
        "{table}"
    );
    let findings = run_cli_for_json(".".as_ref(), "sweep - --json", &experiment.to_string());
    let expected =
        json!({"runs": 9, "crossed": 0, "share": 0.0, "median": null, "censored_at": 700});
    assert_eq!(findings[0]["arms"][0]["crossing"], expected);
    let svg = render_svg(&results.build_measure_figure(0)).unwrap();
    assert!(svg.contains("0 of 9 crossed") && svg.matches("<circle").count() == 18);

    let run_check = |mut check: Value| {
        check["measure"] = json!("tick an allele was lost");
        let test = json!({"treatment": "small jar", "batch": 9, "checks": [check]});
        let test: LessonTest = serde_json::from_value(test).unwrap();
        let trial = test.run_trial(&protocol, 1).unwrap();
        (test.is_passed_by(&trial.values), trial.values[0].get_exact())
    };
    assert_eq!(run_check(json!({"at_most": 700})), (true, Some(ticks[4])));
    assert_eq!(run_check(json!({"treatment": "large jar", "at_least": 700})), (true, None));
    assert!(!run_check(json!({"treatment": "large jar", "at_least": 701})).0);
    assert!(run_check(json!({"over": {"treatment": "large jar"}, "at_most": 1})).0);
}

#[test]
fn the_cycles_lesson_has_a_period_and_a_lag_only_with_predators() {
    let protocol = Lesson::from_built_in_name("cycles").unwrap().create_protocol().unwrap();
    let [without, with] = [0, 1].map(|treatment| protocol.run_replicate(treatment, 1));
    let [lag, period] = [0, 1].map(|index| with[index].value.unwrap());
    assert!((600.0..900.0).contains(&period) && (0.15..0.4).contains(&(lag / period)));
    assert!(without[..2].iter().all(|observation| observation.value.is_none()));
    assert!(without[1].note.contains("did not cycle"), "{}", without[1].note);
}

#[test]
fn capacity_is_accurate_or_blank_with_a_note() {
    let mut experiment = load_lesson_experiment("growth");
    let capacity_until = |to: u32| json!({"of": "Hare", "take": "capacity", "to": to});
    experiment["measures"] = (2..=12).map(|hundreds| capacity_until(100 * hundreds)).collect();
    let protocol = create_protocol(experiment).unwrap();
    for seed in 1..=3 {
        let few_founders =
            protocol.run_replicate(protocol.find_treatment_index("few founders").unwrap(), seed);
        assert!(few_founders[0].value.is_none() && few_founders[10].value.is_some());
        for observation in &few_founders {
            let is_accurate =
                observation.value.map(|capacity| (capacity / 222.0 - 1.0).abs() < 0.07);
            assert!(is_accurate.unwrap_or(!observation.note.is_empty()), "{observation:?}");
        }
        let many_founders =
            protocol.run_replicate(protocol.find_treatment_index("many founders").unwrap(), seed);
        assert!(many_founders.iter().all(
            |observation| observation.value.is_none() && observation.note.contains("logistic")
        ));
    }
}

#[test]
fn unnamed_measures_get_distinct_names_and_an_unused_from_is_ignored() {
    let create_with_measures = |measures: Value| {
        create_protocol(
            json!({"scenario": {"width": 8, "height": 8}, "ticks": 5, "measures": measures}),
        )
    };
    let protocol = create_with_measures(json!([{"from": 900}, {"to": 2}])).unwrap();
    let measure_names: Vec<_> =
        protocol.experiment.measures.iter().map(|item| &*item.name).collect();
    assert_eq!(measure_names, ["population (final)", "population (final) 2"]);
    assert!(protocol.run_replicate(0, 1).iter().all(|item| item.value.is_some()));
    assert_error_contains(
        create_with_measures(json!([{"take": "mean", "from": 900}])),
        &["tick 900", "last tick, 5"],
    );
    assert_error_contains(
        create_with_measures(json!([{"quantity": "microbes", "take": "lag", "against": "plant"}])),
        &["microbes"],
    );
}
