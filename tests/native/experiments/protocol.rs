//! An experiment's treatments, quantities and validation.

use super::EXPECTED_CSV;
use crate::fixtures::{
    CorruptionTest, apply_command, assert_error_contains, build_experiment, build_experiment_with,
    create_protocol, create_world, query_rows,
};
use orgot::{Experiment, World, build_microbe_report};
use serde_json::{Value, json};

#[test]
fn each_treatment_is_its_scenario_with_its_changes() {
    let protocol = create_protocol(build_experiment()).unwrap();
    let labels: Vec<_> = protocol.treatments.iter().map(|item| &*item.label).collect();
    assert_eq!(
        labels,
        [
            "warmth 3, =Hare size unchanged",
            "warmth -2.5, =Hare size 0.3",
            "warmth 3, =Hare size 0.3"
        ]
    );
    let mut scenario = build_experiment()["scenario"].take();
    (scenario["seed"], scenario["settings"]) = (json!(6), json!({"sea": 0, "warmth": -2.5}));
    let mut world = create_world(scenario).unwrap();
    world.step(10).unwrap();
    apply_command(
        &mut world,
        json!({"edit_genome": {"target": {"species": "=Hare"}, "changes": {"size": 0.3}}}),
    );
    world.step(250).unwrap();
    let hare_count = f64::from(world.summarise_species().pop().unwrap().population);
    assert_eq!(
        protocol.run_replicate(1, 6).iter().map(|item| item.value).collect::<Vec<_>>(),
        [Some(hare_count), Some(0.3), None]
    );
    assert!(EXPECTED_CSV.contains(&format!("'+trial,{},1,\"warmth -2.5, =Hare size 0.3\",warmth,-2.5,'=Hare size,0.3,6,'=Hare population (final),{hare_count},,final,,{hare_count}000,m0.", protocol.id)));
}

#[test]
fn each_quantity_agrees_with_the_census() {
    let measure = |quantity: &str, extra_fields: Value| {
        let mut measure = json!({"quantity": quantity, "of": "=Hare"});
        measure.as_object_mut().unwrap().extend(extra_fields.as_object().unwrap().clone());
        measure
    };
    let marker = || json!({"gene": "marker"});
    let mut json = build_experiment_with(
        "measures",
        json!([
            measure("births", json!({})), measure("deaths", json!({"cause": "starvation"})), measure("energy", json!({})),
            measure("allele", marker()), measure("variation", marker()), measure("inbreeding", marker()), measure("species", json!({})),
            {"quantity": "microbes"}, {"quantity": "energy", "of": "plant"},
        ]),
    );
    json["ticks"] = json!(900);
    let protocol = create_protocol(json).unwrap();
    let mut world = World::create(protocol.create_scenario(0, 5)).unwrap();
    world.step(900).unwrap();
    let hare = json!(world.summarise_species().pop());
    let find_last_row = |view: &str, column: &str, name: &str| {
        let rows = query_rows(&world, json!({"view": view, "gene": "marker"}));
        rows.into_iter().rfind(|row| row[column] == name).unwrap()
    };
    let (heterozygotes, to_f64) =
        (find_last_row("genotypes", "genotype", "A/B"), |value: &Value| value.as_f64().unwrap());
    let microbe_population: u64 =
        build_microbe_report(&world).species.iter().map(|species| species.population).sum();
    let expected = [
        to_f64(&hare["births"]),
        to_f64(&hare["deaths"]["starvation"]),
        to_f64(&hare["eaten"]),
        to_f64(&find_last_row("alleles", "allele", "B")["frequency"]),
        to_f64(&heterozygotes["expected"]),
        1.0 - to_f64(&heterozygotes["frequency"]) / to_f64(&heterozygotes["expected"]),
        1.0,
        microbe_population as f64,
        to_f64(&find_last_row("pyramid", "level", "plant")["energy"]),
    ];
    for (observation, expected) in protocol.run_replicate(0, 5).iter().zip(expected) {
        assert!((observation.value.unwrap() - expected).abs() < 1e-4, "{observation:?} {expected}");
    }
}

#[test]
fn an_invalid_experiment_is_rejected_with_its_cause() {
    let create_with_factor =
        |factor: Value| create_protocol(build_experiment_with("vary", json!([factor])));
    let create_with_measure =
        |measure: Value| create_protocol(build_experiment_with("measures", json!([measure])));
    assert_error_contains(
        create_with_factor(json!({"setting": "nite", "values": [1]})),
        &["vary[0]", "\"nite\""],
    );
    assert_error_contains(
        create_with_factor(json!({"setting": "night", "values": [0, 2]})),
        &["night", "0 to 1"],
    );
    assert_error_contains(
        create_with_factor(json!({"setting": "night", "values": [0, 0]})),
        &["twice"],
    );
    assert_error_contains(create_with_factor(json!({"setting": "night"})), &["\"values\""]);
    assert_error_contains(
        create_with_factor(json!({"species": "=Hare", "gene": "wings", "values": [1]})),
        &["treatment", "wings"],
    );
    assert_error_contains(create_with_measure(json!({"of": "Dodo"})), &["measures[0]", "Dodo"]);
    assert_error_contains(
        create_with_measure(json!({"quantity": "allele", "gene": "size"})),
        &["coat, marker"],
    );
    assert_error_contains(create_with_measure(json!({"take": "lag"})), &["needs \"against\""]);
    assert_error_contains(create_with_measure(json!({"to": 261})), &["260 ticks"]);
    assert_error_contains(
        create_protocol(build_experiment_with("seeds", json!(40_000))),
        &["120,000 runs", "limit of 100,000"],
    );
    assert_error_contains(
        create_protocol(build_experiment_with("first_seed", json!(u32::MAX))),
        &["last seed"],
    );
    assert_error_contains(
        create_protocol(build_experiment_with("experiment", json!(2))),
        &["format 2", "newer"],
    );
    assert_error_contains(create_protocol(json!({"seed": 1})), &["not an experiment"]);
}

#[test]
fn a_corrupted_experiment_is_rejected_or_runs() {
    let test = CorruptionTest {
        case_count: 1000,
        max_removed_bytes: 3,
        inserted_pattern: "[-0-9a-z\"{}\\[\\],:]{0,1}",
        min_accepted_count: 10,
    };
    test.run(&build_experiment_with("ticks", json!(60)).to_string(), |text| {
        let Ok(protocol) = Experiment::from_json(text).and_then(Experiment::into_protocol) else {
            return false;
        };
        assert_eq!(protocol.run_replicate(0, 1).len(), protocol.experiment.measures.len());
        true
    });
}
