//! Evolution in the dish.

use crate::{count_passing, run_seeds};
use orgot::{CellGenes, CellTarget, Dish, DishScenario};
use serde_json::json;

fn create_dish(environment: &str, seed: u32) -> Dish {
    Dish::create(DishScenario { seed, ..DishScenario::from_environment_name(environment).unwrap() })
        .unwrap()
}

/// Returns the populations of two strains after 1,000 turns with mutation off. The founders take
/// `genomes` in rotation.
fn run_contest(scenario: DishScenario, founder_count: u32, genomes: Vec<CellGenes>) -> [u32; 2] {
    let mut scenario = DishScenario { genomes, ..scenario };
    scenario
        .settings
        .extend([("mutation".into(), json!(0)), ("founders".into(), json!(founder_count))]);
    let mut dish = Dish::create(scenario).unwrap();
    dish.step(1000).unwrap();
    [0, 1].map(|strain| dish.summary(0.0).strains[strain].cells)
}

/// Returns the genes of 200 cells, evenly spaced in row order, under the name `strain_name`.
fn sample_genomes(dish: &Dish, strain_name: &str) -> Vec<CellGenes> {
    let DishScenario { width, height, .. } = dish.scenario();
    let get_genes = |position| dish.genome(Some(&CellTarget::Cell(position))).ok();
    let positions = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let occupied: Vec<_> = positions.filter(|&position| get_genes(position).is_some()).collect();
    let sampled = (0..200).filter_map(|index| occupied.get(index * occupied.len() / 200));
    sampled
        .map(|&position| {
            let mut genes = json!(get_genes(position).unwrap());
            genes["name"] = strain_name.into();
            CellGenes(genes)
        })
        .collect()
}

struct EvolutionOutcome {
    has_survived: bool,
    initial_mutation_rate: f64,
    final_mutation_rate: f64,
    have_late_genomes_won: bool,
}

/// Genomes from turn 5,000 compete with those from turn 1,000, on new springs, 200 founders each.
#[test]
#[ignore = "takes minutes"]
fn evolution() {
    let runs = run_seeds(9001..9031, |seed| {
        let mut dish = create_dish("default", seed);
        let start = dish.summary(0.0);
        dish.step(1000).unwrap();
        let early = sample_genomes(&dish, "Early");
        dish.step(4000).unwrap();
        let (end, late) = (dish.summary(0.0), sample_genomes(&dish, "Late"));
        assert_eq!(end.placed, start.placed);
        let rivals: Vec<_> = early.into_iter().zip(late).flat_map(<[_; 2]>::from).collect();
        let rematch = DishScenario { seed: seed + 100, ..DishScenario::default() };
        let populations =
            if rivals.is_empty() { [0, 0] } else { run_contest(rematch, 400, rivals) };
        println!(
            "seed {seed}: {} cells, mutation rate {} from {}; rematch {populations:?}",
            end.cells, end.mutation_rate, start.mutation_rate
        );
        let [early_population, late_population] = populations;
        EvolutionOutcome {
            has_survived: end.cells > 0,
            initial_mutation_rate: start.mutation_rate,
            final_mutation_rate: end.mutation_rate,
            have_late_genomes_won: late_population > early_population,
        }
    });
    println!(
        "mean mutation rate: {:.1}",
        runs.iter().map(|run| run.final_mutation_rate).sum::<f64>() / runs.len() as f64
    );
    let survival_count =
        count_passing("life lasts, and the mutation rate has fallen", &runs, |run| {
            run.has_survived && run.final_mutation_rate < run.initial_mutation_rate
        });
    let win_count = count_passing("the later genomes win", &runs, |run| run.have_late_genomes_won);
    assert!(survival_count >= 29 && win_count >= 27);
}

#[test]
#[ignore = "takes a minute"]
fn colony() {
    let runs = run_seeds(9201..9231, |seed| {
        let scenario =
            DishScenario { seed, ..DishScenario::from_environment_name("far-springs").unwrap() };
        run_contest(scenario, 2000, vec![CellGenes("Colony".into()), CellGenes("Loner".into())])
    });
    println!("colony and loner: {runs:?}");
    assert!(count_passing("the colony wins", &runs, |[colony, loner]| colony > loner) >= 27);
}

#[test]
#[ignore = "takes minutes"]
fn diets() {
    let runs = run_seeds(9301..9331, |seed| {
        let mut dish = create_dish("wells", seed);
        dish.step(5000).unwrap();
        let summary = dish.summary(0.0);
        let common_diets =
            summary.diets.iter().filter(|diet| 10 * diet.cells as usize >= summary.cells);
        let common_diets: Vec<_> = common_diets.map(|diet| diet.name.clone()).collect();
        println!("seed {seed}: {common_diets:?}");
        common_diets.len()
    });
    assert!(
        count_passing("three diets each hold a tenth", &runs, |&common_diets| common_diets >= 3)
            >= 16
    );
}
