//! Tests of the dish's rules, on a few cells in an empty medium.

mod heredity;
mod medium;
mod properties;
mod sides;

use std::sync::Arc;

use serde_json::{Value, json};

use super::actions::run_cell_actions;
use super::cell::DishCell;
use super::culture::Culture;
use super::genes::CellGenes;
use super::genome::CellGenome;
use super::medium::Amounts;
use super::sensing::sense_and_latch_actions;
use super::settings::DishSettings;
use crate::base::grid::{Grid, Side, TileIndex};

const EAST: Side = 0;
const SOUTH_EAST: Side = 1;
const SOUTH_WEST: Side = 2;
const WEST: Side = 3;

/// A 12×12 culture with the cell under test on the tile `centre`.
struct TestDish {
    culture: Culture,
    centre: TileIndex,
}

fn to_amounts(units: [i16; 8]) -> Amounts {
    Amounts::from_array(units)
}

/// The default genome (diet A, B and C; 2 in each stat; no receptors) with `changes`.
fn create_genome(mut changes: Value) -> CellGenome {
    changes.as_object_mut().unwrap().entry("receptors").or_insert(json!([]));
    let (_, genome) = CellGenes(changes).to_named_genome().unwrap();
    genome
}

/// Genes with one receptor for each of `actions`, which fires in every turn.
fn create_always_firing_genes(actions: &[&str]) -> Value {
    json!({"receptors": Vec::from_iter(actions.iter().map(|action| json!({"action": action})))})
}

impl TestDish {
    /// One cell in the centre, with mutation off.
    fn new(genes: Value) -> Self {
        Self::with_seed(genes, 1)
    }

    fn with_seed(genes: Value, seed: u32) -> Self {
        let settings = DishSettings::default()
            .with_changes(json!({"mutation": 0}).as_object().unwrap())
            .unwrap();
        let grid = Grid::new(12, 12);
        let mut dish = Self {
            culture: Culture::new_empty(grid, seed, settings),
            centre: grid.get_tile_index(6, 6),
        };
        dish.culture.strains.push("Test".into());
        dish.add_cell(dish.centre, genes);
        dish
    }

    fn add_cell(&mut self, tile: TileIndex, genes: Value) -> &mut DishCell {
        self.culture.place_founder(tile, 0, Arc::new(create_genome(genes)));
        &mut self.culture.cells[tile]
    }

    fn get_neighbour(&self, side: Side) -> TileIndex {
        self.culture.grid.get_neighbour(self.centre, side)
    }

    fn centre_cell(&mut self) -> &mut DishCell {
        &mut self.culture.cells[self.centre]
    }

    fn get_reserves(&self, tile: TileIndex) -> [i16; 8] {
        self.culture.cells[tile].reserves.to_array()
    }

    fn run_turns(&mut self, turns: u32) -> &mut Self {
        (0..turns).for_each(|_| self.culture.step());
        self
    }

    fn list_live_tiles(&self) -> Vec<u32> {
        let mut live_tiles = Vec::new();
        self.culture.cells.collect_live_tiles(self.culture.population, &mut live_tiles);
        live_tiles
    }

    fn run_sensing_phase(&mut self) {
        let live_tiles = self.list_live_tiles();
        let Culture { grid, medium, cells, streams, .. } = &mut self.culture;
        sense_and_latch_actions(grid, &live_tiles, medium, cells, &mut streams.cells);
    }

    fn run_action_phase(&mut self) {
        let live_tiles = self.list_live_tiles();
        let Culture { grid, medium, cells, ledger, streams, .. } = &mut self.culture;
        let dying_tiles = &mut Vec::new();
        run_cell_actions(grid, &live_tiles, cells, medium, ledger, &mut streams.cells, dying_tiles);
    }

    /// Builds a wall on each side of the centre that is not in `open_sides`.
    fn build_walls_except(&mut self, open_sides: &[Side]) -> &mut Self {
        for side in (0..6).filter(|side| !open_sides.contains(side)) {
            self.culture.set_wall(self.get_neighbour(side), true);
        }
        self
    }

    fn is_centre_alive(&self) -> bool {
        self.culture.get_genome(self.centre).is_some()
    }
}
