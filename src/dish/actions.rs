//! The action phase: each cell pumps, bites, shares, runs reactions, expels and pays upkeep.

use bytemuck::cast;
use wide::i8x16;

use super::cell::{CellState, DishCell, MAX_CELL_UNITS};
use super::cell_map::{CellMap, find_links_in_tags, tag};
use super::genome::{DIET_SIZE, iter_set_bits};
use super::medium::{Amounts, MassLedger, Medium, compute_mass, splat_masked};
use super::names::{NEGATIVE_IONS, POSITIVE_IONS, ROUTES, action};
use crate::base::grid::{Grid, HERE, Side, SideSet, TileIndex, rotate_clockwise};
use crate::base::prefetch::prefetch;
use crate::base::random::RandomStream;

/// Cells act in bands of this many, consecutive in map order, so that a band stays in the cache.
/// The bands are shuffled, and so are the cells in each: either of two cells is as likely to act
/// first.
const BAND_SIZE: usize = 256;
/// The units of each ion of its sign that a pump takes in a turn.
const PUMP_UNITS: i16 = 2;
const SOUTH_EAST: Side = 1;
const NORTH_WEST: Side = 4;

/// `JOIN_DELTAS[half][route_mask]` is the change in a cell's reserves when the routes in
/// `route_mask` each join once. `half` is 0 for routes 0 to 7, and 1 for routes 8 to 15.
static JOIN_DELTAS: [[[i16; 8]; 256]; 2] = {
    let (mut table, mut index) = ([[[0; 8]; 256]; 2], 0);
    while index < 256 * ROUTES.len() {
        let (route_mask, route) = (index / ROUTES.len(), index % ROUTES.len());
        let ((a, b), delta) = (ROUTES[route], &mut table[route / 8][route_mask]);
        let count = (route_mask >> (route % 8) & 1) as i16;
        delta[a] -= count;
        delta[b] -= count;
        delta[a + b + 1] += count;
        index += 1;
    }
    table
};

/// Runs the latched actions of the cell on each of `live_tiles`, in random order. Replaces the
/// contents of `dying_tiles` with the tiles of the cells that die in this turn.
pub(super) fn run_cell_actions(
    grid: &Grid,
    live_tiles: &[u32],
    cells: &mut CellMap,
    medium: &mut Medium,
    ledger: &mut MassLedger,
    random: &mut RandomStream,
    dying_tiles: &mut Vec<u32>,
) {
    dying_tiles.clear();
    let mut bands: Vec<_> = live_tiles.chunks(BAND_SIZE).map(<[u32]>::to_vec).collect();
    random.shuffle(&mut bands);
    for mut band in bands {
        prefetch_neighbourhoods(grid, &band, cells, medium);
        random.shuffle(&mut band);
        for tile in band.into_iter().map(|tile| tile as TileIndex) {
            exchange_with_neighbours(grid, tile, cells, medium, random);
            let cell = &mut cells[tile];
            cell.run_reactions(ledger);
            medium.add_chemicals(tile, cell.expel_chemicals(), ledger);
            cell.pay_upkeep_and_age();
            if cell.find_death_cause().is_some() {
                dying_tiles.push(tile as u32);
            }
        }
    }
}

fn prefetch_neighbourhoods(grid: &Grid, tiles: &[u32], cells: &CellMap, medium: &Medium) {
    // One tile in each of three rows. The adjacent cells' reads cover most of the other four.
    for side in [HERE, SOUTH_EAST, NORTH_WEST] {
        prefetch(tiles.iter().map(|&tile| {
            cells.read_for_prefetch(medium, grid.get_neighbour(tile as TileIndex, side))
        }));
    }
}

/// The members of `sides`, clockwise from `first_side`.
#[inline(always)]
fn iter_sides_clockwise(first_side: Side, sides: SideSet) -> impl Iterator<Item = Side> {
    let mask = u32::from((sides & SideSet::NEIGHBOURS).0);
    let rotated_mask = (mask | mask << 6) >> first_side & u32::from(SideSet::NEIGHBOURS.0);
    iter_set_bits(rotated_mask).map(move |steps| rotate_clockwise(first_side, steps as u8))
}

/// The cell on `tile` pumps from vacant tiles, bites lighter cells, and shares with linked cells.
/// All three start from one random side, so that no direction has priority.
#[inline(always)]
fn exchange_with_neighbours(
    grid: &Grid,
    tile: TileIndex,
    cells: &mut CellMap,
    medium: &mut Medium,
    random: &mut RandomStream,
) {
    let (cell, neighbour_tags) = (&cells[tile], grid.load_neighbourhood_lanes(&cells.tags, tile));
    let [positive_pumps, negative_pumps] =
        [action::POSITIVE_PUMP, action::NEGATIVE_PUMP].map(|family| cell.get_open_sides(family));
    let pumps = positive_pumps | negative_pumps;
    let mut reserves = cell.reserves;
    let links = find_links_in_tags(neighbour_tags, cells.tags[tile]);
    let first_side = random.next_below(6) as Side;
    let compute_max_intake = |side: Side, reserves: Amounts| {
        let ions = (u8::from(positive_pumps.contains(side)) * POSITIVE_IONS)
            | (u8::from(negative_pumps.contains(side)) * NEGATIVE_IONS);
        splat_masked(ions, PUMP_UNITS).min(Amounts::splat(MAX_CELL_UNITS) - reserves)
    };

    let pumped_sides = pumps & neighbour_tags.find_sides_equal_to(tag::VACANT);
    for side in iter_sides_clockwise(first_side, pumped_sides) {
        let outside = &mut medium.amounts[grid.get_neighbour(tile, side)];
        let intake = (*outside).min(compute_max_intake(side, reserves));
        *outside -= intake;
        reserves += intake;
    }

    let prey_sides = pumps & neighbour_tags.find_sides_with_any(tag::CELL) & !links;
    if prey_sides.has_any() {
        let own_mass = cells.compute_linked_mass(grid, tile, |cell| cell.sensed_mass);
        for side in iter_sides_clockwise(first_side, prey_sides) {
            let prey_tile = grid.get_neighbour(tile, side);
            let is_lighter =
                cells.compute_linked_mass(grid, prey_tile, |cell| cell.sensed_mass) < own_mass;
            let prey = &mut cells[prey_tile];
            let bite_mask =
                Amounts::splat(-i16::from(is_lighter & (prey.state != CellState::Panic)));
            let bite = prey.reserves.min(compute_max_intake(side, reserves)) & bite_mask;
            prey.reserves -= bite;
            prey.was_bitten |= bite != Amounts::ZERO;
            reserves += bite;
        }
    }

    // A linked neighbour gets a quarter of the difference in each chemical that it has less of.
    for side in (0..6).map(|steps| rotate_clockwise(first_side, steps)) {
        let neighbour_reserves = &mut cells[grid.get_neighbour(tile, side)].reserves;
        let transfer = (reserves - *neighbour_reserves).max(Amounts::ZERO) >> 2
            & Amounts::splat(-i16::from(links.contains(side)));
        *neighbour_reserves += transfer;
        reserves -= transfer;
    }
    cells[tile].reserves = reserves;
}

impl DishCell {
    /// The routes that run from the more abundant side to the less, in the bit layout of
    /// `open_routes`. A join also needs at least 2 units of each reactant.
    #[inline(always)]
    fn find_downhill_routes(&self) -> u32 {
        let units = i8x16::from_i16x16_saturate(cast([self.reserves; 2]));
        let gather_units = |get_chemical: fn((usize, usize)) -> usize| {
            units.shuffle_zeroing(cast(ROUTES.map(|route| get_chemical(route) as u8)))
        };
        let scarcer_reactant = gather_units(|(a, _)| a).min(gather_units(|(_, b)| b));
        let product = gather_units(|(a, b)| a + b + 1);
        scarcer_reactant.simd_gt(product.max(i8x16::splat(1))).to_bitmask()
            | product.simd_gt(scarcer_reactant).to_bitmask() << 16
    }

    /// Runs one reaction on each open, downhill route, all at once. While that would make a reserve
    /// negative, the highest-numbered route is skipped.
    #[inline(always)]
    fn run_reactions(&mut self, ledger: &mut MassLedger) {
        let mut active_routes = self.open_routes & self.find_downhill_routes();
        self.reserves = loop {
            let [low_joins, high_joins, low_splits, high_splits] =
                active_routes.to_le_bytes().map(usize::from);
            let [low_deltas, high_deltas] = &JOIN_DELTAS;
            let to_amounts = cast::<[i16; 8], Amounts>;
            let new_reserves = self.reserves
                + to_amounts(low_deltas[low_joins])
                + to_amounts(high_deltas[high_joins])
                - to_amounts(low_deltas[low_splits])
                - to_amounts(high_deltas[high_splits]);
            let negative_lanes = new_reserves.to_bitmask();
            if negative_lanes == 0 {
                break new_reserves;
            }
            active_routes ^= 1 << active_routes.ilog2();
        };
        let capped = self.reserves.min(Amounts::splat(MAX_CELL_UNITS));
        if capped != self.reserves {
            ledger.capped += compute_mass(std::mem::replace(&mut self.reserves, capped) - capped);
        }
    }

    /// Removes one unit of each chemical that the cell expels from its reserves, and returns them.
    #[inline(always)]
    fn expel_chemicals(&mut self) -> Amounts {
        let chemicals = if self.state == CellState::Panic { 0 } else { self.expelled_chemicals };
        let expelled = self.reserves.min(splat_masked(chemicals, 1));
        self.reserves -= expelled;
        expelled
    }

    /// Moves this turn's diet chemical, if one is due, from `reserves` to `stored`, and adds a turn
    /// to `age`. A missed payment costs 1 health.
    #[inline(always)]
    fn pay_upkeep_and_age(&mut self) {
        let phase = usize::from(self.age % self.upkeep_period.max(1));
        let chemical = self.diet[phase.min(DIET_SIZE - 1)] & 7;
        let due = splat_masked(u8::from(phase < DIET_SIZE) << chemical, 1);
        let paid = self.reserves.min(due);
        (self.reserves, self.stored) = (self.reserves - paid, self.stored + paid);
        self.health -= u8::from(paid != due);
        self.age += 1;
    }
}
