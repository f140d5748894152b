//! The phases of death and division.

use std::sync::Arc;

use super::cell::{CellState, DishCell};
use super::cell_map::{CellMap, tag};
use super::culture::{CellCounters, CellDeath};
use super::genome::{CellGenome, CellTrait};
use super::medium::{Amounts, MassLedger, Medium, compute_mass, splat_masked};
use super::names::action;
use crate::base::grid::{Grid, SideSet, TileIndex};
use crate::base::random::RandomStream;

/// The units of each diet chemical that must remain after a cell has paid the cost of division.
const MIN_RESERVE_AFTER_DIVISION: i16 = 4;

/// A child's tile in the high 32 bits and a parent's tile in the low 32, so that sorting groups the
/// claims on one tile.
pub(super) type DivisionClaim = u64;

fn pack_claim(child_tile: TileIndex, parent_tile: u32) -> DivisionClaim {
    (child_tile as u64) << 32 | u64::from(parent_tile)
}

fn get_child_tile(claim: DivisionClaim) -> TileIndex {
    (claim >> 32) as TileIndex
}

fn get_parent_tile(claim: DivisionClaim) -> TileIndex {
    claim as u32 as TileIndex
}

impl DishCell {
    /// Why the cell dies in this turn, or `None` if it survives.
    #[inline]
    pub(super) fn find_death_cause(&self) -> Option<CellDeath> {
        if self.state == CellState::Die {
            Some(CellDeath::Choice)
        } else if self.health == 0 {
            Some(CellDeath::Starvation)
        } else {
            (self.age >= self.max_age).then_some(CellDeath::OldAge)
        }
    }
}

/// Removes the cells on `dying_tiles`, and releases their reserves and part of their bodies into
/// `medium`. Returns the number removed.
pub(super) fn remove_dead_cells(
    dying_tiles: &[u32],
    cells: &mut CellMap,
    medium: &mut Medium,
    ledger: &mut MassLedger,
    counters: &mut CellCounters,
) -> usize {
    let mut death_count = 0;
    for tile in dying_tiles.iter().map(|&tile| tile as TileIndex) {
        let Some(cause) = cells[tile].find_death_cause() else { continue };
        let Some((cell, genome)) = cells.remove(tile) else { continue };
        death_count += 1;
        counters.record_death(cause);
        let fifths = i16::from(genome.get_trait(CellTrait::ResourcesDropped));
        let dropped = Amounts::from_array(cell.stored.to_array().map(|units| units * fifths / 5));
        ledger.undropped += compute_mass(cell.stored - dropped);
        medium.add_chemicals(tile, cell.reserves + dropped, ledger);
    }
    death_count
}

/// Replaces the contents of `claims` with one claim for each cell that can divide, sorted. Every
/// cell chooses before any child is created, so several can claim one tile.
pub(super) fn claim_division_tiles(
    grid: &Grid,
    live_tiles: &[u32],
    cells: &CellMap,
    random: &mut RandomStream,
    claims: &mut Vec<DivisionClaim>,
) {
    claims.clear();
    for &parent_tile in live_tiles {
        let child_tile = choose_division_tile(grid, parent_tile as TileIndex, cells, random);
        claims.extend(child_tile.map(|child_tile| pack_claim(child_tile, parent_tile)));
    }
    claims.sort_unstable();
}

/// The vacant tile that the cell on `tile` divides into, or `None` if it cannot divide.
#[inline]
fn choose_division_tile(
    grid: &Grid,
    tile: TileIndex,
    cells: &CellMap,
    random: &mut RandomStream,
) -> Option<TileIndex> {
    // Most cells have no vacant side. The tags show that without a cache miss on the cell.
    let vacant_sides =
        grid.load_neighbourhood_lanes(&cells.tags, tile).find_sides_equal_to(tag::VACANT)
            & SideSet::NEIGHBOURS;
    if !vacant_sides.has_any() {
        return None;
    }
    let cell = &cells[tile];
    let [primary, secondary_1, secondary_2] = cell.diet.map(|chemical| 1 << (chemical & 7));
    let required = splat_masked(primary | secondary_1 | secondary_2, MIN_RESERVE_AFTER_DIVISION)
        + splat_masked(primary, cell.division_cost.into());
    let latched_sides = cell.get_latched_sides(action::DIVIDE);
    let sides = vacant_sides & if latched_sides.has_any() { latched_sides } else { vacant_sides };
    let can_divide = (cell.state == CellState::Copy)
        & (cell.reserves.max(required) == cell.reserves)
        & sides.has_any();
    if !can_divide {
        return None;
    }
    Some(grid.get_neighbour(tile, sides.choose_random(random)?))
}

/// Creates one child on each claimed tile, and returns their number. If several cells claim a tile,
/// a random two of them are its parents. `claims` must be sorted.
pub(super) fn create_children(
    mutation_scale: f64,
    claims: &mut [DivisionClaim],
    cells: &mut CellMap,
    ledger: &mut MassLedger,
    counters: &mut CellCounters,
    random: &mut RandomStream,
) -> usize {
    let mut birth_count = 0;
    for tile_claims in claims.chunk_by_mut(|&a, &b| get_child_tile(a) == get_child_tile(b)) {
        random.shuffle(tile_claims);
        let (first_claim, second_claim) = (tile_claims[0], tile_claims.get(1));
        let (DishCell { mut reserves, mut generation, mut strain, .. }, parent_genome) =
            split_reserves_for_division(get_parent_tile(first_claim), cells, ledger);
        let mut genome = *parent_genome;
        if let Some(&claim) = second_claim {
            let (mate, mate_genome) =
                split_reserves_for_division(get_parent_tile(claim), cells, ledger);
            reserves += mate.reserves;
            generation = generation.max(mate.generation);
            let has_mate_colour = genome.cross_over(&mate_genome, random);
            if has_mate_colour {
                strain = mate.strain;
            }
            counters.crosses += 1;
        }
        genome.mutate(mutation_scale, random);
        generation += 1;
        let child = DishCell { generation, ..DishCell::new(&genome, strain, reserves) };
        let genome = if genome == *parent_genome { parent_genome } else { Arc::new(genome) };
        cells.insert(get_child_tile(first_claim), child, genome);
        birth_count += 1;
        counters.births += 1;
        counters.max_generation = counters.max_generation.max(generation);
    }
    birth_count
}

/// Takes the cost of division, and half of the remaining reserves, from the parent on `tile`.
/// Returns a copy of the parent whose `reserves` are that half, and the parent's genome.
fn split_reserves_for_division(
    tile: TileIndex,
    cells: &mut CellMap,
    ledger: &mut MassLedger,
) -> (DishCell, Arc<CellGenome>) {
    let genome = cells.get_genome(tile).expect("only a cell can claim a tile").clone();
    let parent = &mut cells[tile];
    let [primary, ..] = genome.diet();
    let cost = splat_masked(1 << primary, genome.division_cost());
    let child_reserves = (parent.reserves - cost) >> 1;
    parent.reserves -= cost + child_reserves;
    (parent.state, parent.mode) = (CellState::Rest, genome.get_trait(CellTrait::AfterBreedMode));
    ledger.breeding += compute_mass(cost);
    (DishCell { reserves: child_reserves, ..*parent }, genome)
}
