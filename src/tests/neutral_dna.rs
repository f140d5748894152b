//! Neutral DNA in whole worlds: who gets which sequence, how fast isolated groups diverge, and how
//! well that dates their split.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::fixtures::{
    apply_command, assert_error_contains, create_meadow, create_world, query_rows,
};
use crate::base::statistics::mean;
use crate::planet::commands::types::CommandTarget;
use crate::planet::dna::DNA_LENGTH;
use crate::planet::genes::animal::AnimalGene;
use crate::session::world::World;

/// The substitutions per birth in [`create_divided_tray`].
const SUBSTITUTION_RATE: f64 = 0.1;

/// A tray of fast-breeding beetles, which a wall divides at `barrier_tick`.
fn create_divided_tray(seed: u32, barrier_tick: u32, mating_distance: f64) -> World {
    let genome = json!({
        "roaming": 1, "life_span": 30, "adult_age": 5, "gestation": 6, "litter": 3,
        "food_max": 150, "water_max": 2000, "mutation_rate": 0.01,
    });
    let beetle = json!({"name": "Beetle", "level": "primary", "genome": genome});
    create_world(json!({
        "seed": seed, "width": 13, "height": 8, "catalogue": [],
        "settings": {
            "sea": 0, "relief": 0, "climate_zones": 0, "ponds": 0, "auto_evo": false,
            "dna_mutation": SUBSTITUTION_RATE, "mating_distance": mating_distance,
        },
        "commands": [
            {"tick": 0, "do": {"paint": {"brush": "ultra_food", "path": [[6, 4]], "radius": 12}}},
            {"tick": 0, "do": {"new_species": {"species": beetle, "founders": 80, "near": [6, 4]}}},
            {"tick": barrier_tick, "do": {"paint": {"brush": "barrier", "path": [[6, 0], [6, 7]]}}},
        ],
    }))
    .unwrap()
}

/// Steps `world` to `tick`, and extends `generations`, which is indexed by orgot id. A base comes
/// from either parent, so a child's generation is 1 more than the mean of its parents'. The
/// orgot's own counter follows only mothers, who are younger than fathers.
fn step_and_count_generations(world: &mut World, tick: u32, generations: &mut Vec<f64>) {
    while world.tick() < tick {
        world.step(1).unwrap();
        let orgots = world.planet().orgots();
        generations.resize(orgots.last_id as usize + 1, 0.0);
        for child in orgots.histories.iter().filter(|history| history.mother_id != 0) {
            let parents = [child.mother_id, child.father_id].map(|id| generations[id as usize]);
            generations[child.id as usize] = 1.0 + mean(&parents);
        }
    }
}

/// Over all pairs with one beetle from each side: the mean generation, the mean fraction of sites
/// that differ, and the fraction that the Jukes–Cantor model predicts.
fn measure_divergence(world: &World, generations: &[f64]) -> [f64; 3] {
    let (orgots, grid) = (world.planet().orgots(), world.planet().grid());
    let (west, east): (Vec<_>, Vec<_>) =
        (0..orgots.len()).partition(|&index| grid.get_position(orgots.get_tile(index)).0 < 6);
    let pairs = west.iter().flat_map(|&first| east.iter().map(move |&second| [first, second]));
    let measures: Vec<_> = pairs
        .map(|pair| {
            let [first, second] = pair.map(|index| &orgots.histories[index]);
            let birth_count = generations[first.id as usize] + generations[second.id as usize];
            let substitutions_per_site = SUBSTITUTION_RATE * birth_count / DNA_LENGTH as f64;
            let predicted = 0.75 * (1.0 - libm::exp(-substitutions_per_site / 0.75));
            [
                birth_count / 2.0,
                first.heritage.dna.compute_distance(&second.heritage.dna),
                predicted,
            ]
        })
        .collect();
    average_columns(&measures)
}

fn average_columns(rows: &[[f64; 3]]) -> [f64; 3] {
    std::array::from_fn(|column| mean(&rows.iter().map(|row| row[column]).collect::<Vec<_>>()))
}

#[test]
#[ignore = "takes a minute"]
fn divergence() {
    const TICKS: [u32; 4] = [1000, 3000, 10_000, 30_000];
    let run_seed = |seed| {
        let (mut world, mut generations) = (create_divided_tray(seed, 0, 1.0), Vec::new());
        TICKS.map(|tick| {
            step_and_count_generations(&mut world, tick, &mut generations);
            measure_divergence(&world, &generations)
        })
    };
    let runs: Vec<_> = (7001..7031).into_par_iter().map(run_seed).collect();
    for (index, tick) in TICKS.into_iter().enumerate() {
        let rows: Vec<_> = runs.iter().map(|run| run[index]).collect();
        let [generation, measured, predicted] = average_columns(&rows);
        println!(
            "tick {tick}, generation {generation:.0}: {measured:.4} differ; theory {predicted:.4}"
        );
        assert!((measured / predicted - 1.0).abs() < 0.1);
    }
}

/// The ticks from the barrier to the date of the first split, and to its naming.
fn measure_split_delays(seed: u32) -> [f64; 2] {
    const BARRIER_TICK: u32 = 3000;
    let mut world = create_divided_tray(seed, BARRIER_TICK, 0.13);
    while world.summarise_species().len() < 2 && world.tick() < 20_000 {
        world.step(500).unwrap();
    }
    let branch = &query_rows(&world, json!({"view": "tree"}))[1];
    ["origin", "named"].map(|column| branch[column].as_f64().unwrap() - f64::from(BARRIER_TICK))
}

#[test]
#[ignore = "takes a minute"]
fn split_dates() {
    let delays: Vec<_> = (7101..7131).into_par_iter().map(measure_split_delays).collect();
    let compute_mean =
        |select: fn([f64; 2]) -> f64| mean(&delays.iter().copied().map(select).collect::<Vec<_>>());
    let bias = compute_mean(|[dated, _]| dated);
    let (error, naming_delay) =
        (compute_mean(|[dated, _]| dated.abs()), compute_mean(|[_, named]| named));
    println!(
        "ticks after the barrier: dated {bias:.0} (absolute error {error:.0}), named {naming_delay:.0}"
    );
    assert!(error < naming_delay / 4.0);
}

#[test]
fn a_split_is_dated_nearer_to_its_barrier_than_to_its_naming() {
    let [dated, named] = measure_split_delays(1);
    assert!(dated.abs() < named / 2.0, "dated {dated}, named {named}");
}

#[test]
fn a_copy_or_a_descendant_species_takes_the_dna_of_its_source() {
    let mut world = create_divided_tray(1, 0, 1.0);
    let get_sequence = |world: &World, target: Value| {
        world.dna_sequence(&serde_json::from_value(target).unwrap()).unwrap()
    };
    let founders = get_sequence(&world, json!({"species": "Beetle"}));
    world.step(4000).unwrap();
    let consensus = get_sequence(&world, json!({"species": "Beetle"}));
    assert!(consensus.len() == DNA_LENGTH && consensus != founders);
    assert_eq!(
        get_sequence(&World::load(&world.save().unwrap()).unwrap(), json!({"species": "Beetle"})),
        consensus
    );

    let cousin = json!({"name": "Cousin", "level": "primary"});
    apply_command(
        &mut world,
        json!({"new_species": {"species": cousin, "parent": "Beetle", "founders": 0}}),
    );
    assert_eq!(get_sequence(&world, json!({"species": "Cousin"})), consensus);

    let source = json!({"orgot": world.planet().orgots().histories[0].id});
    apply_command(&mut world, json!({"paint": {"brush": "clear", "path": [[6, 0], [6, 7]]}}));
    apply_command(
        &mut world,
        json!({"paint": {"brush": "add", "of": source, "path": [[6, 0], [6, 7]]}}),
    );
    let copy = json!({"orgot": world.planet().orgots().last_id});
    assert_eq!(get_sequence(&world, copy), get_sequence(&world, source));
}

#[test]
fn a_plant_has_no_sequence() {
    let result = create_meadow(16, 1, json!({}))
        .dna_sequence(&CommandTarget::Species("Meadow grass".into()));
    assert_error_contains(result, &["only animals"]);
}

#[test]
fn founders_suit_their_tiles_unless_their_design_gives_a_temperature() {
    let count_matches = |genome: Value| {
        let world = create_meadow(32, 200, genome);
        let (orgots, ground) = (world.planet().orgots(), &world.planet().terrain().ground);
        let is_match = |&index: &usize| {
            orgots.genomes[index].get_raw(AnimalGene::Temperature)
                == i16::from(ground[orgots.get_tile(index)].temperature)
        };
        (0..orgots.len()).filter(is_match).count()
    };
    assert_eq!([count_matches(json!({})), count_matches(json!({"temperature": 60}))], [200, 0]);
}
