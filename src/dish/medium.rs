//! The medium: eight chemicals on every tile, which springs feed, and which diffuse and wash out.

use std::sync::LazyLock;

use serde::Serialize;
use tsify::Tsify;
use wide::i16x8;

use super::founding::draw_chemical_pair;
use super::names::ALL_CHEMICALS;
use super::settings::{DishSetting, DishSettings};
use crate::base::grid::{Grid, Side, TileIndex};
use crate::base::random::RandomStream;

/// Units of A to H, in one SIMD vector.
pub(crate) type Amounts = i16x8;

/// The most units of one chemical on a tile.
pub(super) const MAX_TILE_UNITS: i16 = 10_000;

/// The total mass of `amounts`. A unit of A has mass 1, and so on up to 8 for H.
#[inline]
pub(crate) fn compute_mass(amounts: Amounts) -> i64 {
    amounts.dot(Amounts::from_array([1, 2, 3, 4, 5, 6, 7, 8])).reduce_add().into()
}

/// `units` of each chemical in `chemical_mask`, and 0 of the others.
#[inline]
pub(super) fn splat_masked(chemical_mask: u8, units: i16) -> Amounts {
    let lanes = Amounts::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
    (Amounts::splat(chemical_mask.into()) & lanes).simd_eq(lanes) & Amounts::splat(units)
}

/// Totals of mass since founding. Invariant: `inflow` + `placed` = the mass in the dish + the other
/// five fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct MassLedger {
    /// Added by springs and light.
    pub inflow: i64,
    /// Added at founding and by brushes.
    pub placed: i64,
    /// Removed by washout.
    pub washed_out: i64,
    /// Spent on division.
    pub breeding: i64,
    /// Discarded because a tile or cell was full.
    pub capped: i64,
    /// The part of dead bodies that was not dropped.
    pub undropped: i64,
    /// Removed by brushes.
    pub removed: i64,
}

/// A source that adds chemicals to one tile in every turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spring {
    /// The tile's index.
    pub(crate) tile: u32,
    /// A bit for each chemical that it supplies.
    pub(crate) chemicals: u8,
    /// The units of each of those chemicals per turn.
    pub(crate) rate: u16,
}

/// The most tiles or edges that share one call to [`draw_noise`].
const CHUNK_SIZE: usize = 512;

/// Returns [`CHUNK_SIZE`] vectors of noise, each lane uniform from 0 to 255. A draw for each tile
/// would be far too slow, so `random` only chooses an offset into a fixed table, in which every
/// value occurs equally often.
fn draw_noise(random: &mut RandomStream) -> &'static [Amounts] {
    const PERIOD: usize = 1024;
    static NOISE_TABLE: LazyLock<Vec<Amounts>> = LazyLock::new(|| {
        let mut random = RandomStream::new(0, "dice");
        let lanes: [_; 8] = std::array::from_fn(|_| {
            let mut values: Vec<_> = (0..PERIOD as i16).map(|index| index % 256).collect();
            random.shuffle(&mut values);
            values
        });
        let build_vector =
            |index| Amounts::from_array(std::array::from_fn(|lane| lanes[lane][index % PERIOD]));
        (0..PERIOD + CHUNK_SIZE).map(build_vector).collect()
    });
    &NOISE_TABLE[random.next_below(PERIOD as u32) as usize..][..CHUNK_SIZE]
}

/// The medium's phase of turn number `turn`: spring changes, inflow, diffusion, washout and light.
pub(super) fn update_medium(
    turn: u32,
    grid: &Grid,
    settings: &DishSettings,
    medium: &mut Medium,
    ledger: &mut MassLedger,
    random: &mut RandomStream,
) {
    let change_period = settings.get_integer(DishSetting::SpringChange);
    if change_period > 0 && (turn + 1).is_multiple_of(change_period) && !medium.springs.is_empty() {
        let index = random.next_below(medium.springs.len() as u32) as usize;
        medium.springs[index].chemicals = draw_chemical_pair(ALL_CHEMICALS, random);
    }
    medium.add_spring_inflow(settings.get(DishSetting::Flow), ledger);
    medium.diffuse(grid, random);
    medium.apply_washout_and_light(settings.get(DishSetting::Light), random, ledger);
}

/// The chemicals outside the cells, and the springs that supply them.
#[derive(Clone)]
pub(crate) struct Medium {
    /// The units on each tile.
    pub(crate) amounts: Vec<Amounts>,
    /// For each tile, a mask for flows: 0 for a wall, and all bits set otherwise.
    open_masks: Vec<i16>,
    /// Several springs can share a tile.
    pub(crate) springs: Vec<Spring>,
}

impl Medium {
    /// A medium with no chemicals or springs, in which every tile of `grid` is open.
    pub(super) fn new(grid: &Grid) -> Self {
        let mut open_masks = vec![0; grid.plane_len()];
        grid.iter_tiles().for_each(|tile| open_masks[tile] = !0);
        Self { amounts: vec![Amounts::ZERO; grid.plane_len()], open_masks, springs: Vec::new() }
    }

    /// Closes `tile` to diffusion and light, or opens it.
    pub(super) fn set_wall(&mut self, tile: TileIndex, is_wall: bool) {
        self.open_masks[tile] = if is_wall { 0 } else { !0 };
    }

    /// The mass on all tiles.
    pub(super) fn compute_total_mass(&self) -> i64 {
        self.amounts.iter().copied().map(compute_mass).sum()
    }

    /// Adds `added` to `tile`, and records any excess over [`MAX_TILE_UNITS`] in `ledger`. Each
    /// lane of `added` must be at most 20,000, so that the sum cannot overflow.
    #[inline]
    pub(super) fn add_chemicals(
        &mut self,
        tile: TileIndex,
        added: Amounts,
        ledger: &mut MassLedger,
    ) {
        let sum = self.amounts[tile] + added;
        self.amounts[tile] = sum.min(Amounts::splat(MAX_TILE_UNITS));
        if sum != self.amounts[tile] {
            ledger.capped += compute_mass(sum - self.amounts[tile]);
        }
    }

    /// Adds one turn of each spring's output, multiplied by `flow_scale`.
    fn add_spring_inflow(&mut self, flow_scale: f64, ledger: &mut MassLedger) {
        for index in 0..self.springs.len() {
            let Spring { tile, chemicals, rate } = self.springs[index];
            let inflow = splat_masked(chemicals, (f64::from(rate) * flow_scale).round() as i16);
            ledger.inflow += compute_mass(inflow);
            self.add_chemicals(tile as TileIndex, inflow, ledger);
        }
    }

    /// Moves a quarter of the difference, rounded at random, across every open edge. There are two
    /// passes for each of the three directions, so that no tile is on two edges in one pass.
    pub(super) fn diffuse(&mut self, grid: &Grid, random: &mut RandomStream) {
        const SOUTH_EAST: Side = 1;
        const SOUTH_WEST: Side = 2;
        let diffuse_edge = |a: &mut Amounts, b: &mut Amounts, open_mask: i16, noise: Amounts| {
            let flow = ((*a - *b + (noise >> 6)) >> 2) & Amounts::splat(open_mask);
            (*a, *b) = (*a - flow, *b + flow);
        };
        // East to west: the edges that start at even tiles, then at odd tiles.
        for start in [0, 1] {
            let (pairs, _) = self.amounts[start..].as_chunks_mut();
            let (mask_pairs, _) = self.open_masks[start..].as_chunks();
            for (pairs, mask_pairs) in
                pairs.chunks_mut(CHUNK_SIZE).zip(mask_pairs.chunks(CHUNK_SIZE))
            {
                for (([a, b], [mask_a, mask_b]), &noise) in
                    pairs.iter_mut().zip(mask_pairs).zip(draw_noise(random))
                {
                    diffuse_edge(a, b, mask_a & mask_b, noise);
                }
            }
        }
        // The two diagonals: the edges that start in even rows, then in odd rows.
        for offset in [SOUTH_EAST, SOUTH_WEST].map(|side| grid.get_neighbour(0, side)) {
            let iter_row_starts =
                |first: usize| (first..self.open_masks.len() - offset).step_by(2 * offset);
            for row_start in iter_row_starts(0).chain(iter_row_starts(offset)) {
                let row_end = (row_start + offset).min(self.open_masks.len() - offset);
                let chunk_starts = (row_start..row_end).step_by(CHUNK_SIZE);
                for chunk in chunk_starts.map(|start| start..row_end.min(start + CHUNK_SIZE)) {
                    let (upper, lower) = self.amounts.split_at_mut(chunk.start + offset);
                    let (upper, lower) = (&mut upper[chunk.clone()], &mut lower[..chunk.len()]);
                    let noise = &draw_noise(random)[..chunk.len()];
                    let upper_masks = &self.open_masks[chunk.clone()];
                    let lower_masks = &self.open_masks[chunk.start + offset..][..chunk.len()];
                    (0..chunk.len()).for_each(|index| {
                        let open_mask = upper_masks[index] & lower_masks[index];
                        diffuse_edge(&mut upper[index], &mut lower[index], open_mask, noise[index])
                    });
                }
            }
        }
    }

    /// Removes 1/256 of each chemical, rounded at random. Then each open tile gains a unit of A
    /// with probability `light`.
    pub(super) fn apply_washout_and_light(
        &mut self,
        light: f64,
        random: &mut RandomStream,
        ledger: &mut MassLedger,
    ) {
        const CHEMICAL_A: u8 = 1;
        let light_threshold = splat_masked(CHEMICAL_A, (light * 256.0) as i16);
        // A chunk is small enough that its totals fit 16-bit lanes.
        for (tiles, open_masks) in
            self.amounts.chunks_mut(CHUNK_SIZE).zip(self.open_masks.chunks(CHUNK_SIZE))
        {
            let (mut total_lost, mut total_gained) = (Amounts::ZERO, Amounts::ZERO);
            for (amounts, &noise) in tiles.iter_mut().zip(draw_noise(random)) {
                let lost = (*amounts + noise) >> 8;
                (*amounts, total_lost) = (*amounts - lost, total_lost + lost);
            }
            // A full tile has just lost some units, so light cannot overfill it.
            let light_noise = if light > 0.0 { draw_noise(random) } else { &[] };
            for ((amounts, &open_mask), &noise) in tiles.iter_mut().zip(open_masks).zip(light_noise)
            {
                let gained = noise.simd_lt(light_threshold) & Amounts::splat(open_mask & 1);
                (*amounts, total_gained) = (*amounts + gained, total_gained + gained);
            }
            ledger.washed_out += compute_mass(total_lost);
            ledger.inflow += compute_mass(total_gained);
        }
    }
}
