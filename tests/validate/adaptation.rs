//! Whether selection, isolation and auto-evo have their expected effects.

use std::collections::BTreeMap;

use crate::{count_passing, is_in_lineage, query_rows, run_seeds};
use orgot::{
    Biome, Command, CommandTarget, MicrobeReport, Scenario, TrialOptions, TrophicLevel,
    TrophicMode, World, build_microbe_report,
};
use serde_json::{Value, json};

/// Creates a world with the scenario's last command, and one without it.
fn create_world_pair(scenario_json: &str, seed: u32) -> [World; 2] {
    let with = Scenario { seed, ..Scenario::from_json(scenario_json).unwrap() };
    let mut without = with.clone();
    without.commands.pop();
    [with, without].map(|scenario| World::create(scenario).unwrap())
}

#[derive(Debug)]
struct DefenceOutcome {
    /// The mean strength of the hares and their descendant species.
    hare_strength: f64,
    fox_population: u32,
}

fn measure_defence(world: &World) -> DefenceOutcome {
    let all_species = world.summarise_species();
    let compute_mean = |gene: &str| {
        let (mut sum, mut total_population) = (0.0, 0.0);
        for row in query_rows(world, json!({"view": "gene_history", "of": "animals", "gene": gene}))
        {
            let is_hare = is_in_lineage(&all_species, row["species"].as_str().unwrap(), "Hare");
            if is_hare && row["tick"] == world.tick() && row["gene"] == gene {
                let population = row["population"].as_f64().unwrap();
                sum += population * row["mean"].as_f64().unwrap();
                total_population += population;
            }
        }
        sum / total_population
    };
    let fox = all_species.iter().find(|species| species.name == "Fox");
    DefenceOutcome {
        hare_strength: (compute_mean("size") + compute_mean("weapons")) / 2.0,
        fox_population: fox.map_or(0, |fox| fox.population),
    }
}

/// Strength, the mean of size and weapons, deters hunters, so predation should raise it.
#[test]
#[ignore = "takes minutes"]
fn defence() {
    let runs = run_seeds(3001..3031, |seed| {
        let worlds = create_world_pair(include_str!("../../scenarios/hares-and-foxes.json"), seed);
        let outcomes = worlds.map(|mut world| {
            world.step(10_000).unwrap();
            measure_defence(&world)
        });
        println!("seed {seed}: {outcomes:.3?}");
        outcomes
    });
    let [mean_with, mean_without] = [0, 1].map(|arm| {
        runs.iter().map(|outcomes| outcomes[arm].hare_strength).sum::<f64>() / runs.len() as f64
    });
    println!("mean strength: {mean_with:.3} with foxes, {mean_without:.3} without");
    count_passing("foxes are left", &runs, |[with, _]| with.fox_population > 0);
    let is_stronger =
        |[with, without]: &[DefenceOutcome; 2]| with.hare_strength > without.hare_strength;
    assert!(count_passing("stronger with foxes", &runs, is_stronger) >= 27);
}

/// Two species of vole must live side by side for 2,000 ticks, within 150,000.
#[test]
#[ignore = "takes minutes"]
fn barrier() {
    let runs = run_seeds(4001..4031, |seed| {
        let split_ticks = create_world_pair(
            include_str!("../../scenarios/divided-meadow.json"),
            seed,
        )
        .map(|mut world| {
            let mut coexistence_ticks = 0;
            while coexistence_ticks < 2000 && world.tick() < 150_000 {
                world.step(100).unwrap();
                let living = world.summarise_species().into_iter().filter(|species| {
                    species.level != TrophicLevel::Plant && species.population > 0
                });
                coexistence_ticks = if living.count() >= 2 { coexistence_ticks + 100 } else { 0 };
            }
            (coexistence_ticks == 2000).then(|| world.tick() - coexistence_ticks)
        });
        println!("seed {seed}: split at {split_ticks:?}");
        split_ticks
    });
    let with = count_passing("two species with the barrier", &runs, |[with, _]| with.is_some());
    let without = count_passing("two species without it", &runs, |[_, without]| without.is_some());
    assert!(with >= 24 && 2 * without <= with);
}

/// Hares that digest badly, carry useless horns and wings, and breed late, are improved for 12
/// rounds in one world. The result and the handicapped design then live in 10 other worlds.
#[test]
#[ignore = "takes minutes"]
fn auto_evo() {
    let create_hare_world = |seed: u32, genome: &Value| {
        let hare = json!({"name": "Hare", "level": "primary", "genome": genome});
        let scenario = json!({
            "seed": seed, "width": 48, "height": 36, "catalogue": ["Meadow grass", "Sun grass", "Fern"],
            "settings": {"sea": 0, "ponds": 0.04, "mutation": 0},
            "commands": [{"tick": 0, "do": {"new_species": {"species": hare, "founders": 80, "near": [24, 18]}}}],
        });
        World::create(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap()
    };
    let handicapped =
        json!({"leaves": 0.75, "weapons": 0.7, "climb": true, "food_size": 0.5, "adult_age": 300});
    let measure_mean_population = |genome: &Value| {
        let mut population_sum = 0;
        for seed in 6001..6011 {
            let mut world = create_hare_world(seed, genome);
            for _ in 0..30 {
                world.step(100).unwrap();
                population_sum += world.summarise_species().pop().unwrap().population;
            }
        }
        f64::from(population_sum) / 300.0
    };
    let before = measure_mean_population(&handicapped);
    let improved_populations = run_seeds(5001..5011, |seed| {
        let (mut world, hare) =
            (create_hare_world(seed, &handicapped), CommandTarget::Species("Hare".into()));
        for round in 0..12 {
            let verdict = world
                .improve("Hare", TrialOptions { seed: 100 * seed + round, ticks: None })
                .unwrap();
            if verdict.is_clear {
                world
                    .edit_genome(hare.clone(), verdict.entrants[verdict.winner].changes.clone())
                    .unwrap();
            }
        }
        let after = measure_mean_population(&world.genome(&hare).unwrap().into());
        println!("seed {seed}: mean population {before:.0} before, {after:.0} after");
        after
    });
    assert!(
        count_passing("better in the other worlds", &improved_populations, |&after| after > before)
            >= 9
    );
}

struct MicrobeOutcome {
    /// Each habitat has its expected leader, predators exist, and every organelle is in use.
    is_as_expected: bool,
    /// The patches that are led by their habitat's expected trophic mode.
    expected_patch_count: usize,
    patch_count: usize,
}

fn get_expected_leader(biome: Biome) -> TrophicMode {
    match biome {
        Biome::Vents => TrophicMode::Chemosynthesiser,
        Biome::Abyss => TrophicMode::Scavenger,
        _ => TrophicMode::Photosynthesiser,
    }
}

/// Whether `leader` has the largest population, summed over the patches that it should lead.
fn leads_its_habitat(report: &MicrobeReport, leader: TrophicMode) -> bool {
    let mut populations = BTreeMap::new();
    for patch in report.patches.iter().filter(|patch| get_expected_leader(patch.biome) == leader) {
        for resident in &patch.residents {
            *populations.entry(resident.way).or_insert(0) += u64::from(resident.population);
        }
    }
    populations
        .into_iter()
        .max_by_key(|&(_, population)| population)
        .is_some_and(|(mode, _)| mode == leader)
}

fn evolve_microbes(seed: u32, start_tick: u32) -> MicrobeOutcome {
    let mut world = World::create(Scenario { seed, ..Scenario::default() }).unwrap();
    world.step(start_tick).unwrap();
    world.command(Command::DeepTime { epochs: 300 }).unwrap();
    let report = build_microbe_report(&world);
    let patch_count = report.patches.len();
    let expected_patch_count = report
        .patches
        .iter()
        .filter(|patch| patch.leader == Some(get_expected_leader(patch.biome)))
        .count();
    let living = || report.species.iter().filter(|species| species.extinction.is_none());
    let species_per_organelle: [_; 7] = std::array::from_fn(|index| {
        living().filter(|species| species.cell.organelle_counts()[index] > 0).count()
    });
    println!(
        "seed {seed}: {expected_patch_count} of {patch_count} patches led as expected; species with each organelle {species_per_organelle:?}"
    );
    let leaders =
        [TrophicMode::Photosynthesiser, TrophicMode::Chemosynthesiser, TrophicMode::Scavenger];
    let is_as_expected = leaders.into_iter().all(|leader| leads_its_habitat(&report, leader))
        && living().any(|species| species.way == TrophicMode::Predator)
        && !species_per_organelle.contains(&0);
    MicrobeOutcome { is_as_expected, expected_patch_count, patch_count }
}

/// Deep time starts at founding, and again after a year, when the planet has begun to supply
/// debris.
#[test]
#[ignore = "takes a minute"]
fn microbes() {
    for start_tick in [0, 1200] {
        let runs = run_seeds(8001..8031, |seed| evolve_microbes(seed, start_tick));
        println!(
            "from tick {start_tick}, single patches led as expected: {} of {}",
            runs.iter().map(|run| run.expected_patch_count).sum::<usize>(),
            runs.iter().map(|run| run.patch_count).sum::<usize>()
        );
        let label = "every trophic mode leads where it should, and every organelle is kept";
        assert!(count_passing(label, &runs, |run| run.is_as_expected) >= 27);
    }
}
