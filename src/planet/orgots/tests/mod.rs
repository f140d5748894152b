//! Tests of orgots and plants on small text maps. Odd rows sit half a tile to the east.
//!
//! `.` land  `~` sea  `o` pond  `#` barrier  `g` grass  `t` tree  `w` water plant on a pond
//! `*` Ultra-Food  `^` fire  `d` litter  `A` the subject  `a` its species  `B` a grazer  `P` a predator

mod breeding;
mod evolution;
mod feeding;
mod fleeing;
mod light;
mod looks;
mod master_plan;
mod movement;
mod preferences;
mod scripts;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::master_plan::{Action, BehaviourRule};
use super::trace::{DecisionTrace, OrgotWatch};
use super::turn::TurnContext;
use super::{OrgotIndex, OrgotState, Orgots, ReproductiveStage};
use crate::base::energy::ENERGY_UNIT;
use crate::base::grid::{Grid, Side, TileIndex};
use crate::base::random::RandomStream;
use crate::planet::Planet;
use crate::planet::catalogue::SpeciesDesign;
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::context::{borrow_environment, borrow_surface};
use crate::planet::fire::ignite_tile;
use crate::planet::genes::{AnimalGenome, PlantGenome};
use crate::planet::settings::PlanetSettings;
use crate::planet::species::SpeciesId;
use crate::planet::terrain::{Ground, Terrain};
use crate::planet::tiles::{Trail, flag};

const E: Side = 0;
const SE: Side = 1;
const SW: Side = 2;
const W: Side = 3;
const NW: Side = 4;
const NE: Side = 5;

/// A planet built from a text map, with one orgot under test.
struct TestScene {
    planet: Planet,
    /// The id of `A`.
    subject_id: u64,
}

fn create_species_designs() -> Value {
    let create_plant = |name: &str, form: &str| {
        let genes = json!({"form": form, "temperature_tolerance": 60, "moisture_tolerance": 1, "life_span": 30000});
        json!({"name": name, "level": "plant", "genome": genes})
    };
    json!([
        create_plant("g", "grass"), create_plant("t", "tree"), create_plant("w", "floating"),
        {"name": "A", "level": "primary", "genome": {"leaves": 1, "turning": 0, "roaming": 0, "females": 0, "vision": 1}},
        {"name": "B", "level": "primary", "genome": {"leaves": 1, "roaming": 0, "females": 0}},
        {"name": "P", "level": "secondary", "genome": {"meat": 1, "size": 0.6, "weapons": 0.6, "roaming": 0, "females": 0}},
    ])
}

impl TestScene {
    /// `genes` change species A. Every orgot starts adult, male, fed and facing east.
    fn new(map: &str, genes: Value, seed: u32) -> Self {
        let rows: Vec<Vec<char>> = map
            .trim()
            .lines()
            .map(|text| text.chars().filter(|&symbol| symbol != ' ').collect())
            .collect();
        let grid = Grid::new(rows[0].len() as u32, rows.len() as u32);
        let iter_symbols = || grid.iter_tiles().zip(rows.concat());
        let mut ground = vec![Ground::default(); grid.plane_len()];
        for (tile, symbol) in iter_symbols() {
            let elevation = if symbol == '~' { -20 } else { 300 };
            let (underwater, barrier) = ("~ow".contains(symbol), symbol == '#');
            ground[tile] = Ground {
                elevation,
                temperature: 15,
                sea_level_temperature: 15,
                underwater,
                barrier,
                ..Ground::default()
            };
        }
        let mut scene = Self {
            planet: Planet::new_barren(Terrain::new(grid, ground), seed, PlanetSettings::default()),
            subject_id: 0,
        };
        scene.planet.tick = 100;
        for design in
            serde_json::from_value::<Vec<SpeciesDesign>>(create_species_designs()).unwrap()
        {
            Arc::make_mut(&mut scene.planet.lineages)
                .add_species(design.build_species(&[], |_| Ok(None)).unwrap());
        }
        scene.edit_species("A", genes);
        for (tile, symbol) in iter_symbols() {
            scene.place_symbol(tile, symbol);
        }
        scene
    }

    fn place_symbol(&mut self, tile: TileIndex, symbol: char) {
        let planet = &mut self.planet;
        match symbol {
            'g' | 't' | 'w' => {
                let species = planet.lineages.require_by_name(&symbol.to_string()).unwrap();
                planet.place_plant(
                    species,
                    tile,
                    PlantGenome::from_values(&planet.lineages[species].genome),
                );
            }
            'A' | 'a' | 'B' | 'P' => {
                let species = planet.lineages.require_by_name(&symbol.to_string()).unwrap();
                let script = planet.intern_species_script(species);
                let genome =
                    AnimalGenome::from_values(&planet.lineages[species].genome).with_script(script);
                let index =
                    planet.place_orgot(species, tile, genome, genome.compute_placement_age());
                planet.orgots.states[index].behaviour.heading = E;
                self.subject_id =
                    if symbol == 'A' { planet.orgots.last_id } else { self.subject_id };
            }
            '*' => planet.tiles[tile].flags |= flag::ULTRA_FOOD,
            '^' => ignite_tile(&mut planet.tiles, &mut planet.fires, tile, planet.tick),
            'd' => borrow_surface!(planet).add_litter(tile, 50 * ENERGY_UNIT),
            _ => {}
        }
    }

    /// A square of land, `width` tiles wide, with `A` at its centre.
    fn with_open_field(width: usize, genes: Value, seed: u32) -> Self {
        let mut rows = vec![".".repeat(width); width];
        rows[width / 2].replace_range(width / 2..=width / 2, "A");
        Self::new(&rows.join("\n"), genes, seed)
    }

    fn apply_command(&mut self, command: Value) {
        self.planet.apply_command(&serde_json::from_value(command).unwrap()).unwrap();
    }

    fn edit_species(&mut self, species: &str, genes: Value) {
        let (target, changes) =
            (CommandTarget::Species(species.into()), serde_json::from_value(genes).unwrap());
        self.planet.apply_command(&Command::EditGenome { target, changes }).unwrap();
    }

    fn find_species(&self, name: &str) -> SpeciesId {
        self.planet.lineages.require_by_name(name).unwrap()
    }

    fn subject_index(&self) -> OrgotIndex {
        self.planet.orgots.find_by_id(self.subject_id).unwrap()
    }

    fn subject_state(&mut self) -> &mut OrgotState {
        let index = self.subject_index();
        &mut self.planet.orgots.states[index]
    }

    fn subject_tile(&self) -> TileIndex {
        self.planet.orgots.get_tile(self.subject_index())
    }

    fn get_adjacent_tile(&self, side: Side) -> TileIndex {
        self.planet.grid.get_neighbour(self.subject_tile(), side)
    }

    fn get_adjacent_orgot(&self, side: Side) -> OrgotIndex {
        self.planet.find_orgot_on(self.get_adjacent_tile(side)).unwrap()
    }

    /// Sets the subject's food and water, as percentages of their maxima.
    fn set_needs(&mut self, food_percent: i32, water_percent: u32) -> &mut Self {
        let body = self.planet.orgots.bodies[self.subject_index()];
        self.subject_state().food = body.food.max / 100 * food_percent;
        self.subject_state().water = (u32::from(body.water.max) * water_percent / 100) as u16;
        self
    }

    fn make_hungry(&mut self) -> &mut Self {
        self.set_needs(50, 100)
    }

    fn make_female(&mut self, index: OrgotIndex) {
        self.planet.orgots.histories[index].is_female = true;
        self.planet.orgots.update_reproductive_stage(
            index,
            self.planet.tick,
            &mut self.planet.tiles,
        );
    }

    /// Puts a fresh trail of another orgot of `species` on `side` of the subject.
    fn add_trail(&mut self, side: Side, species: &str) -> &mut Self {
        let (tile, species) = (self.get_adjacent_tile(side), self.find_species(species));
        self.planet.tiles[tile].trail = Trail {
            expiry_tick: self.planet.tick + 40,
            maker_id: 9999,
            species,
            side,
            duration: 40,
        };
        self
    }

    /// The context, orgots and behaviour stream that the orgots' phase takes.
    fn borrow_turn_arguments(&mut self) -> (TurnContext<'_>, &mut Orgots, &mut RandomStream) {
        let planet = &mut self.planet;
        planet.species_reviews.resize(planet.lineages.len(), Default::default());
        let context = TurnContext::new(
            borrow_environment!(planet),
            borrow_surface!(planet),
            &mut planet.plankton,
            &mut planet.species_reviews,
            &mut planet.streams.heredity,
            &mut planet.scratch.population_cache,
        );
        (context, &mut planet.orgots, &mut planet.streams.behaviour)
    }

    /// Runs a tick in which only the subject acts, and pays no upkeep.
    fn run_subject_turn(&mut self) -> DecisionTrace {
        let (index, mut trace) = (self.subject_index(), DecisionTrace::default());
        let (mut context, orgots, random) = self.borrow_turn_arguments();
        context.run_traced_turn(orgots, index, random, &mut trace);
        context.surface.ledger.spent += context.spent_energy;
        orgots.remove_dead(context.surface.tiles);
        self.planet.tick += 1;
        trace
    }

    /// Runs the subject's turn, and returns the side that it stepped to, if any.
    fn step_subject(&mut self) -> Option<Side> {
        if let Action::Step(side) = self.run_subject_turn().action { Some(side) } else { None }
    }

    fn run_ticks(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.planet.step(&mut OrgotWatch::default()));
    }

    fn count_population(&self, name: &str) -> u32 {
        self.planet.count_populations()[self.find_species(name).index()]
    }
}

/// The distinct results of `trial` over 60 seeds, sorted.
fn collect_outcomes<T: Ord>(trial: impl Fn(u32) -> T) -> Vec<T> {
    (0..60).map(trial).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The distinct sides that the subject steps to over many seeds, after `prepare`.
fn collect_step_sides(map: &str, genes: Value, prepare: impl Fn(&mut TestScene)) -> Vec<Side> {
    let outcomes = collect_outcomes(|seed| {
        let mut scene = TestScene::new(map, genes.clone(), seed);
        prepare(&mut scene);
        scene.step_subject()
    });
    outcomes.into_iter().map(|side| side.expect("the subject should step")).collect()
}

fn make_hungry(scene: &mut TestScene) {
    scene.make_hungry();
}

fn find_rule_when_hungry(map: &str, genes: Value) -> BehaviourRule {
    TestScene::new(map, genes, 1).make_hungry().run_subject_turn().rule
}

const OPEN_MAP: &str = "
    . . .
     . A .
    . . .";
