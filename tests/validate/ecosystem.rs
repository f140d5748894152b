//! Whether whole worlds keep their food webs without intervention.

use crate::{count_passing, is_in_lineage, query_rows, run_seeds};
use orgot::{PLANET_PRESETS, Scenario, SpeciesSummary, TrophicLevel, World};
use serde_json::json;

#[derive(Debug)]
struct LineageCounts {
    /// Founding species that have living members or descendants.
    surviving: usize,
    founded: usize,
}

struct SurvivalRun {
    /// The lowest population of each trophic level in any tick.
    min_populations: [u32; 4],
    animals: LineageCounts,
    plants: LineageCounts,
    /// For each species that split off, the ticks until its extinction; `None` if it is alive.
    new_species_lifetimes: Vec<Option<u64>>,
    /// Whether an animal species has split off, by the end of the run or by tick 30,000.
    gains_animal_species: bool,
}

impl SurvivalRun {
    fn new(preset: &str, seed: u32, tick_count: u32) -> Self {
        let mut world =
            World::create(Scenario { seed, ..Scenario::built_in(preset).unwrap() }).unwrap();
        let founder_count = world.summarise_species().len();
        let mut min_populations = [u32::MAX; 4];
        for _ in 0..tick_count {
            world.step(1).unwrap();
            let all_species = world.summarise_species();
            for (min_population, level) in min_populations.iter_mut().zip(TrophicLevel::ALL) {
                let members = all_species.iter().filter(|species| species.level == level);
                *min_population =
                    members.map(|species| species.population).sum::<u32>().min(*min_population);
            }
        }

        let all_species = world.summarise_species();
        let (founders, new_species) = all_species.split_at(founder_count);
        let has_survived = |founder: &&SpeciesSummary| {
            let mut living = all_species.iter().filter(|species| species.population > 0);
            living.any(|species| is_in_lineage(&all_species, &species.name, &founder.name))
        };
        let [animals, plants] = [false, true].map(|is_plant| {
            let group = founders
                .iter()
                .filter(|species| (species.level == TrophicLevel::Plant) == is_plant);
            LineageCounts {
                surviving: group.clone().filter(has_survived).count(),
                founded: group.count(),
            }
        });
        let tree = query_rows(&world, json!({"view": "tree"}));
        assert_eq!(tree.len(), all_species.len());
        let new_species_lifetimes: Vec<_> = tree[founder_count..]
            .iter()
            .map(|row| Some(row["extinction"].as_u64()? - row["named"].as_u64().unwrap()))
            .collect();
        let new_animal_count =
            new_species.iter().filter(|species| species.level != TrophicLevel::Plant).count();
        println!(
            "{preset}, seed {seed}: lowest by level {min_populations:?}, animals {animals:?}, plants {plants:?}, {} new species ({new_animal_count} animals), of which the extinct lasted {:?}",
            new_species.len(),
            new_species_lifetimes.iter().flatten().collect::<Vec<_>>()
        );
        let has_new_animal = |world: &World| {
            world.summarise_species()[founder_count..]
                .iter()
                .any(|species| species.level != TrophicLevel::Plant)
        };
        while !has_new_animal(&world) && world.tick() < 30_000 {
            world.step(1000).unwrap();
        }
        let gains_animal_species = has_new_animal(&world);
        Self { min_populations, animals, plants, new_species_lifetimes, gains_animal_species }
    }

    fn keeps_every_level(&self) -> bool {
        self.min_populations.iter().all(|&population| population >= 20)
    }
}

#[test]
#[ignore = "takes minutes"]
fn survival() {
    let runs = run_seeds(1001..1031, |seed| SurvivalRun::new("default", seed, 20_000));
    let keeps_two_thirds = |counts: &LineageCounts| 3 * counts.surviving >= 2 * counts.founded;
    let survival_count = count_passing("the food web lasts", &runs, |run| {
        run.animals.founded >= 6
            && run.keeps_every_level()
            && keeps_two_thirds(&run.animals)
            && keeps_two_thirds(&run.plants)
    });
    let speciation_count =
        count_passing("an animal species arises", &runs, |run| run.gains_animal_species);
    let lifetimes: Vec<_> = runs.iter().flat_map(|run| &run.new_species_lifetimes).collect();
    let short_lived_count =
        count_passing("new species gone in 1,000 ticks", &lifetimes, |lifetime| {
            lifetime.is_some_and(|ticks| ticks < 1000)
        });
    assert!(
        survival_count >= 29 && speciation_count >= 24 && short_lived_count * 20 <= lifetimes.len()
    );
}

#[test]
#[ignore = "takes minutes"]
fn endurance() {
    let runs = run_seeds(2001..2011, |seed| SurvivalRun::new("default", seed, 200_000));
    assert!(count_passing("every level lasts", &runs, SurvivalRun::keeps_every_level) >= 8);
}

/// A lesson at 8 ticks a second is about 20,000 ticks. Runs each other preset that is founded with
/// every level, on seed 1.
#[test]
#[ignore = "takes minutes"]
fn presets() {
    let mut names = PLANET_PRESETS.map(|preset| preset.name).to_vec();
    names.retain(|name| !["default", "one-ancestor"].contains(name));
    let runs = run_seeds(0..names.len() as u32, |index| {
        SurvivalRun::new(names[index as usize], 1, 20_000)
    });
    assert_eq!(
        count_passing("every level lasts", &runs, SurvivalRun::keeps_every_level),
        runs.len()
    );
}
