//! Whether one ancestor becomes a food web, and the controls for why it does.

use std::collections::BTreeSet;

use crate::{count_passing, query_rows, run_seeds};
use orgot::{CommandTarget, Diet, Scenario, SpeciesSummary, TrophicLevel, World};
use serde_json::{Value, json};

/// A species counts once it has this many members.
const MIN_POPULATION: u32 = 20;

fn create_one_ancestor(seed: u32) -> Scenario {
    Scenario { seed, ..Scenario::built_in("one-ancestor").unwrap() }
}

fn list_animals(world: &World) -> Vec<SpeciesSummary> {
    let all_species = world.summarise_species().into_iter();
    all_species.filter(|species| species.level != TrophicLevel::Plant).collect()
}

#[derive(Debug)]
struct Radiation {
    species_count: usize,
    diet_count: usize,
    /// A species lives mainly on meat, and has lately eaten one that is still alive.
    has_hunter_with_prey: bool,
    /// A species swims, and neither walks nor flies.
    has_sea_animal: bool,
    has_flier: bool,
    /// The tick at which the second animal species was named.
    first_split_tick: Option<u64>,
}

fn measure_radiation(world: &World) -> Radiation {
    let mut animals = list_animals(world);
    animals.retain(|species| species.population >= MIN_POPULATION);
    let get_genome = |species: &SpeciesSummary| {
        world.genome(&CommandTarget::Species(species.name.clone())).unwrap()
    };
    let genomes: Vec<_> = animals.iter().map(get_genome).collect();
    let find_animal = |name: &Value| animals.iter().find(|species| *name == species.name);
    let links = query_rows(world, json!({"view": "food_web", "recent": true}));
    let is_hunt = |link: &Value| {
        find_animal(&link["eater"]).is_some_and(|eater| eater.diet == Some(Diet::Meat))
            && find_animal(&link["food"]).is_some()
    };
    let tree = query_rows(world, json!({"view": "tree", "of": "animals"}));
    Radiation {
        species_count: animals.len(),
        diet_count: animals
            .iter()
            .filter_map(|species| species.diet)
            .collect::<BTreeSet<_>>()
            .len(),
        has_hunter_with_prey: links.iter().any(is_hunt),
        has_sea_animal: genomes
            .iter()
            .any(|genes| genes["swim"] == true && genes["walk"] == false && genes["fly"] == false),
        has_flier: genomes.iter().any(|genes| genes["fly"] == true),
        first_split_tick: tree.get(1).and_then(|row| row["named"].as_u64()),
    }
}

#[test]
#[ignore = "takes minutes"]
fn one_ancestor() {
    let runs = run_seeds(10_001..10_031, |seed| {
        let mut world = World::create(create_one_ancestor(seed)).unwrap();
        world.step(80_000).unwrap();
        let radiation = measure_radiation(&world);
        println!("seed {seed}: {radiation:?}");
        radiation
    });
    let counts_and_minimums = [
        (
            count_passing("10 species and 4 diets", &runs, |run| {
                run.species_count >= 10 && run.diet_count >= 4
            }),
            27,
        ),
        (count_passing("a hunter with its prey", &runs, |run| run.has_hunter_with_prey), 24),
        (count_passing("a sea animal", &runs, |run| run.has_sea_animal), 24),
        (count_passing("a flier", &runs, |run| run.has_flier), 10),
        (
            count_passing("a split by tick 8,000", &runs, |run| {
                run.first_split_tick.is_some_and(|tick| tick <= 8000)
            }),
            24,
        ),
    ];
    assert!(counts_and_minimums.iter().all(|(count, minimum)| count >= minimum));
}

#[test]
#[ignore = "takes minutes"]
fn no_mutation() {
    let runs = run_seeds(10_001..10_031, |seed| {
        let mut scenario = create_one_ancestor(seed);
        scenario.settings.insert("mutation".into(), 0.into());
        let mut world = World::create(scenario).unwrap();
        world.step(16_000).unwrap();
        list_animals(&world)
    });
    let is_unchanged = |animals: &Vec<SpeciesSummary>| matches!(&animals[..], [ancestor] if ancestor.diet == Some(Diet::Leaves) && ancestor.population >= MIN_POPULATION);
    assert_eq!(count_passing("the grazer lives on alone", &runs, is_unchanged), runs.len());
}

/// The males' ornament starts at 0.5, and foxes hunt them. Females have the preference in one world and lack it in the
/// other.
#[test]
#[ignore = "takes a minute"]
fn ornament() {
    let runs = run_seeds(11_001..11_031, |seed| {
        [0.8, 0.0].map(|preference| {
            let mut scenario =
                Scenario::from_json(include_str!("../../scenarios/plumes.json")).unwrap();
            scenario.seed = seed;
            scenario.species[0].genome.insert("ornament_preference".into(), preference.into());
            let mut world = World::create(scenario).unwrap();
            world.step(12_000).unwrap();
            let target = CommandTarget::Species(list_animals(&world).remove(0).name);
            world.genome(&target).unwrap()["ornament"].as_f64().unwrap()
        })
    });
    let [mean_with, mean_without] =
        [0, 1].map(|arm| runs.iter().map(|run| run[arm]).sum::<f64>() / runs.len() as f64);
    println!("mean ornament: {mean_with:.3} with the preference, {mean_without:.3} without");
    assert!(
        count_passing(
            "it grows with the preference and shrinks without",
            &runs,
            |&[with, without]| with > 0.5 && without < 0.5
        ) >= 27
    );
}
