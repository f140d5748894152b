//! The simulated state of a dish, and the order of the phases in a turn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actions::run_cell_actions;
use super::cell::DishCell;
use super::cell_map::CellMap;
use super::genome::CellGenome;
use super::life_cycle::{DivisionClaim, claim_division_tiles, create_children, remove_dead_cells};
use super::medium::{Amounts, MassLedger, Medium, update_medium};
use super::sensing::sense_and_latch_actions;
use super::settings::{DishSetting, DishSettings};
use crate::base::grid::{Grid, SideSet, TileIndex};
use crate::base::names::named_enum;
use crate::base::random::RandomStream;

named_enum! {
    /// The cause of a cell's death.
    CellDeath as "cause of death" {
        /// The cell reached its maximum age.
        OldAge = "old_age",
        /// Missed upkeep payments took its health to 0.
        Starvation = "starvation",
        /// Its receptors selected the state `die`.
        Choice = "choice",
        /// A brush removed it.
        Removed = "removed",
    }
}

/// Totals since founding. Invariant: population = `placed` + `births` − the sum of `deaths`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellCounters {
    /// Cells added at founding or by a brush.
    pub(crate) placed: u64,
    /// Cells created by division.
    pub(crate) births: u64,
    /// The births that had two parents.
    pub(crate) crosses: u64,
    /// Indexed by [`CellDeath`].
    pub(crate) deaths: [u64; CellDeath::ALL.len()],
    /// The highest generation that any cell has reached.
    pub(crate) max_generation: u32,
    /// Living cells, summed over all turns.
    pub(crate) cell_updates: u64,
}

impl CellCounters {
    pub(super) fn record_death(&mut self, cause: CellDeath) {
        self.deaths[cause as usize] += 1;
    }
}

/// The dish's random streams. A save stores the fields in this order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DishStreams {
    /// For springs, diffusion, washout and light.
    pub(super) medium: RandomStream,
    /// For sensing, actions, division and mutation.
    pub(super) cells: RandomStream,
}

/// Lists that one phase of a turn fills for a later one. They are kept only to reuse their
/// allocations, so they are not saved, hashed or cloned.
#[derive(Default)]
struct TurnBuffers {
    /// The tiles that held a cell when the turn began, in map order.
    live_tiles: Vec<u32>,
    dying_tiles: Vec<u32>,
    division_claims: Vec<DivisionClaim>,
}

impl Clone for TurnBuffers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The simulated state of a dish: its medium, its cells and their totals.
#[derive(Clone)]
pub struct Culture {
    /// The number of turns that have run.
    pub(crate) turn: u32,
    /// The size and geometry of the dish.
    pub(crate) grid: Grid,
    /// The current settings.
    pub(crate) settings: DishSettings,
    /// The chemicals on each tile, and the springs.
    pub(crate) medium: Medium,
    /// The cell or wall on each tile.
    pub(crate) cells: CellMap,
    /// The number of living cells.
    pub(crate) population: usize,
    /// The names of the founding genomes, indexed by [`DishCell::strain`].
    pub(crate) strains: Vec<String>,
    /// Accounts for all mass that has entered or left the dish.
    pub(crate) ledger: MassLedger,
    /// Births, deaths and other totals.
    pub(crate) counters: CellCounters,
    /// The random streams.
    pub(super) streams: DishStreams,
    buffers: TurnBuffers,
}

impl Culture {
    /// A dish with no cells, chemicals or springs, and no walls except its rim.
    pub(super) fn new_empty(grid: Grid, seed: u32, settings: DishSettings) -> Self {
        Self {
            turn: 0,
            grid,
            settings,
            medium: Medium::new(&grid),
            cells: CellMap::new(&grid),
            population: 0,
            strains: Vec::new(),
            ledger: MassLedger::default(),
            counters: CellCounters::default(),
            streams: DishStreams {
                medium: RandomStream::new(seed, "medium"),
                cells: RandomStream::new(seed, "cells"),
            },
            buffers: TurnBuffers::default(),
        }
    }

    /// Runs one turn.
    pub(crate) fn step(&mut self) {
        let Self { turn, grid, settings, medium, cells, population, ledger, counters, .. } = self;
        let TurnBuffers { live_tiles, dying_tiles, division_claims } = &mut self.buffers;
        update_medium(*turn, grid, settings, medium, ledger, &mut self.streams.medium);

        let (random, mutation_scale) =
            (&mut self.streams.cells, settings.get(DishSetting::Mutation));
        cells.collect_live_tiles(*population, live_tiles);
        counters.cell_updates += live_tiles.len() as u64;
        sense_and_latch_actions(grid, live_tiles, medium, cells, random);
        run_cell_actions(grid, live_tiles, cells, medium, ledger, random, dying_tiles);
        *population -= remove_dead_cells(dying_tiles, cells, medium, ledger, counters);
        claim_division_tiles(grid, live_tiles, cells, random, division_claims);
        *population +=
            create_children(mutation_scale, division_claims, cells, ledger, counters, random);
        *turn += 1;
    }

    /// The sides on which the cell on `tile` and its neighbour both have an open valve.
    #[inline]
    pub(crate) fn find_linked_sides(&self, tile: TileIndex) -> SideSet {
        self.cells.find_linked_sides(&self.grid, tile)
    }

    /// The genome of the cell on `tile`, or `None` if the tile has no cell.
    pub(crate) fn get_genome(&self, tile: TileIndex) -> Option<&Arc<CellGenome>> {
        self.cells.get_genome(tile)
    }

    /// Every living cell with its tile and genome, in map order.
    pub(crate) fn iter_cells(
        &self,
    ) -> impl Iterator<Item = (TileIndex, &DishCell, &CellGenome)> + Clone {
        self.cells.iter()
    }

    /// Whether `tile` is a wall.
    pub(crate) fn is_wall(&self, tile: TileIndex) -> bool {
        self.cells.is_wall(tile)
    }

    /// Builds or removes a wall, for both cells and chemicals. `tile` must hold no cell.
    pub(super) fn set_wall(&mut self, tile: TileIndex, is_wall: bool) {
        self.cells.set_wall(tile, is_wall);
        self.medium.set_wall(tile, is_wall);
    }

    /// Puts `cell` on `tile`, which must be vacant, and adds it to `population`.
    pub(super) fn insert_cell(&mut self, tile: TileIndex, cell: DishCell, genome: Arc<CellGenome>) {
        self.cells.insert(tile, cell, genome);
        self.population += 1;
    }

    /// Sums the mass on all tiles and in all cells, without using the ledger.
    pub(crate) fn compute_total_mass(&self) -> i64 {
        self.medium.compute_total_mass() + self.cells.compute_total_mass()
    }

    /// The approximate memory that a clone takes, in bytes.
    pub(crate) fn estimate_memory_bytes(&self) -> usize {
        self.grid.plane_len() * size_of::<(Amounts, DishCell, u64, u32)>()
            + self.population * size_of::<CellGenome>() / 2
    }
}
