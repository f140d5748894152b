//! One run, counted independently of the census from a clone of its planet.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

use crate::analysis::chart::ChartBody;
use crate::analysis::query::CensusQuery;
use crate::planet::Planet;
use crate::planet::events::{FoodSource, NonSpeciesFood, PlanetEvent};
use crate::planet::orgots::trace::OrgotWatch;
use crate::planet::species::SpeciesId;
use crate::session::world::World;
use crate::tests::fixtures::{create_small_world, parse_query, query_rows};

/// The length of the run. It ends after the history's first downsampling, and between two samples.
pub(super) const TICK_COUNT: u32 = 2501;

/// Each value of a query's `recent`, with the tick after which it counts events.
pub(super) const QUERY_WINDOWS: [(bool, u32); 2] = [(false, 0), (true, 1200)];

const GENE_SAMPLE_TICKS: u32 = 64;
const EPOCH_TICKS: u32 = 256;
/// Fixed-point energy for each unit of the patch function.
const ENERGY_PER_PATCH_UNIT: f64 = 32.0;

/// A living plant or orgot.
pub(super) struct Individual {
    pub(super) species: String,
    level: &'static str,
    biome: &'static str,
    pub(super) sex: &'static str,
    pub(super) age: u32,
    pub(super) genes: Vec<i16>,
}

/// A birth or a death.
pub(super) struct TurnoverEvent {
    pub(super) tick: u32,
    pub(super) species: String,
    /// `birth`, or the cause of death.
    pub(super) kind: &'static str,
    /// `None` for a birth.
    pub(super) age_at_death: Option<u32>,
}

pub(super) struct Meal {
    pub(super) tick: u32,
    pub(super) eater: SpeciesId,
    pub(super) food: FoodSource,
    pub(super) energy_taken: i64,
    pub(super) energy_kept: i64,
}

/// Fixed-point energy since founding.
#[derive(Clone, Copy, Default)]
pub(super) struct Production {
    pub(super) captured_by_non_microbes: i64,
    pub(super) plankton_supplied: i64,
}

#[derive(Default)]
pub(super) struct ReferenceCounts {
    /// For each tick, populations keyed by species, by level, and by "biome level".
    populations: Vec<BTreeMap<String, u32>>,
    /// All individuals, at the ticks when the census samples genes.
    pub(super) individuals_by_tick: BTreeMap<u32, Vec<Individual>>,
    pub(super) turnover: Vec<TurnoverEvent>,
    pub(super) meals: Vec<Meal>,
    pub(super) production_by_tick: Vec<Production>,
    orgot_birth_ticks: BTreeMap<u64, u32>,
    captured_by_microbes: i64,
    plankton_supplied: i64,
}

/// A world at `TICK_COUNT`, and what its census should hold.
pub(super) struct ReferenceRun {
    pub(super) world: World,
    pub(super) counts: ReferenceCounts,
}

pub(super) static REFERENCE_RUN: LazyLock<ReferenceRun> = LazyLock::new(|| {
    let mut world = create_small_world(2);
    let (mut planet, mut counts) = (world.planet().clone(), ReferenceCounts::default());
    counts.record_state(&planet);
    for _ in 0..TICK_COUNT {
        counts.step_and_record_events(&mut planet);
        counts.record_state(&planet);
    }
    world.step(TICK_COUNT).unwrap();
    assert_eq!(world.planet().ledger(), planet.ledger());
    ReferenceRun { world, counts }
});

fn collect_individuals(planet: &Planet) -> Vec<Individual> {
    let mut individuals = Vec::new();
    for tile in planet.grid().iter_tiles() {
        let mut add_individual = |id: SpeciesId, sex, birth_tick: u32, genes: &[i16]| {
            individuals.push(Individual {
                species: planet.lineages()[id].name.clone(),
                level: planet.lineages()[id].level.name(),
                biome: planet.terrain().biome_by_tile[tile].name(),
                sex,
                age: planet.tick().wrapping_sub(birth_tick),
                genes: genes.into(),
            });
        };
        let plant = &planet.plants()[tile];
        if plant.is_growing() {
            add_individual(plant.species, "none", plant.birth_tick, plant.genome.values());
        }
        if let Some(row) = planet.find_orgot_on(tile) {
            let (orgots, history) = (planet.orgots(), planet.orgots().histories[row]);
            let sex = if history.is_female { "female" } else { "male" };
            add_individual(
                orgots.states[row].species,
                sex,
                history.birth_tick,
                orgots.genomes[row].values(),
            );
        }
    }
    individuals
}

impl ReferenceCounts {
    fn record_state(&mut self, planet: &Planet) {
        let (individuals, mut populations) = (collect_individuals(planet), BTreeMap::new());
        for Individual { species, level, biome, .. } in &individuals {
            for key in [species.clone(), level.to_string(), format!("{biome} {level}")] {
                *populations.entry(key).or_default() += 1;
            }
        }
        self.populations.push(populations);
        self.production_by_tick.push(Production {
            captured_by_non_microbes: planet.ledger().captured - self.captured_by_microbes,
            plankton_supplied: self.plankton_supplied,
        });
        if planet.tick().is_multiple_of(GENE_SAMPLE_TICKS) || planet.tick() == TICK_COUNT {
            self.individuals_by_tick.insert(planet.tick(), individuals);
        }
    }

    fn record_epoch(&mut self, planet: &Planet) {
        let microbes = planet.microbes();
        for (community, patch) in microbes.communities.iter().zip(&microbes.patch_map.patches) {
            let incomes = community.compute_outcome(patch, &microbes.species).incomes;
            let captured: f64 =
                incomes.iter().map(|income| income.sunlight + income.hydrogen).sum();
            self.captured_by_microbes += (ENERGY_PER_PATCH_UNIT * captured) as i64;
        }
        self.plankton_supplied += planet.plankton().iter().sum::<i64>();
    }

    fn step_and_record_events(&mut self, planet: &mut Planet) {
        let start_tick = planet.tick();
        let histories = planet.orgots().histories.iter();
        self.orgot_birth_ticks.extend(histories.map(|history| (history.id, history.birth_tick)));
        let plant_birth_ticks: Vec<_> =
            planet.plants().iter().map(|plant| plant.birth_tick).collect();
        planet.step(&mut OrgotWatch::default());
        let is_epoch = start_tick > 0 && start_tick.is_multiple_of(EPOCH_TICKS);
        if is_epoch {
            self.record_epoch(planet);
        }
        let tick = planet.tick();
        let create_event = |id: SpeciesId, kind, age_at_death| {
            let species = planet.lineages()[id].name.clone();
            TurnoverEvent { tick, species, kind, age_at_death }
        };
        for event in planet.events() {
            match *event {
                PlanetEvent::Born { species } => {
                    self.turnover.push(create_event(species, "birth", None))
                }
                PlanetEvent::Died { species, cause, orgot_id, tile, .. } => {
                    let birth_tick = match orgot_id {
                        0 => plant_birth_ticks[tile as usize],
                        _ => *self.orgot_birth_ticks.get(&orgot_id).unwrap_or(&start_tick),
                    };
                    let age = start_tick.wrapping_sub(birth_tick);
                    self.turnover.push(create_event(species, cause.name(), Some(age)));
                }
                PlanetEvent::Ate { species, food, energy_taken, energy_kept } => {
                    let (energy_taken, energy_kept) = (energy_taken.into(), energy_kept.into());
                    // `record_epoch` saw only the plankton that was left after this tick's meals.
                    if is_epoch && food == FoodSource::NonSpecies(NonSpeciesFood::Plankton) {
                        self.plankton_supplied += energy_taken;
                    }
                    self.meals.push(Meal { tick, eater: species, food, energy_taken, energy_kept });
                }
                _ => {}
            }
        }
        planet.clear_events();
    }
}

/// Queries the reference run's census, and asserts that there are rows.
pub(super) fn query_run_rows(query_json: Value) -> Vec<Value> {
    let rows = query_rows(&REFERENCE_RUN.world, query_json);
    assert!(!rows.is_empty());
    rows
}

pub(super) fn query_run_chart(query_json: Value) -> ChartBody {
    parse_query(query_json).build_chart(&REFERENCE_RUN.world).unwrap().body
}

/// `key` is a species, a level, or a biome and a level with a space between them.
pub(super) fn get_expected_population(tick: u32, key: &str) -> u32 {
    REFERENCE_RUN.counts.populations[tick as usize].get(key).copied().unwrap_or(0)
}

pub(super) fn get_u32(row: &Value, column: &str) -> u32 {
    row[column].as_u64().unwrap() as u32
}

pub(super) fn get_str<'a>(row: &'a Value, column: &str) -> &'a str {
    row[column].as_str().unwrap()
}

#[track_caller]
pub(super) fn assert_near(row: &Value, column: &str, expected: f64) {
    assert!(
        (row[column].as_f64().unwrap() - expected).abs() < 2e-6,
        "{column} should be {expected} in {row}"
    );
}
