//! The sensing phase: each cell reads its sensors, fires its receptors and latches its actions.

use super::cell::{MAX_SENSOR_READING, Surroundings};
use super::cell_map::{CellMap, encode_valve_tag, tag};
use super::medium::Medium;
use crate::base::grid::{Grid, SideSet, TileIndex};
use crate::base::prefetch::prefetch;
use crate::base::random::RandomStream;

/// The number of cells whose memory is prefetched together.
const PREFETCH_BATCH_SIZE: usize = 64;
const CACHE_LINE_BYTES: usize = 64;

/// Fires the receptors of the cell on each of `live_tiles`, and updates its latched actions, state
/// and mode from them.
pub(super) fn sense_and_latch_actions(
    grid: &Grid,
    live_tiles: &[u32],
    medium: &Medium,
    cells: &mut CellMap,
    random: &mut RandomStream,
) {
    for (index, tile) in live_tiles.iter().map(|&tile| tile as TileIndex).enumerate() {
        if index.is_multiple_of(PREFETCH_BATCH_SIZE) {
            let batch = &live_tiles[index..live_tiles.len().min(index + PREFETCH_BATCH_SIZE)];
            prefetch_cells_and_genomes(batch, medium, cells);
        }
        let (cell, Some(genome)) = (&mut cells.states[tile], &cells.genomes[tile]) else {
            continue;
        };
        let neighbour_tags = grid.load_neighbourhood_lanes(&cells.tags, tile);
        let kin_tag = cells.tags[tile] & (tag::CELL | tag::COLOUR);
        let kin = neighbour_tags.find_sides_matching(tag::CELL | tag::COLOUR, kin_tag)
            & SideSet::NEIGHBOURS;
        let surroundings = Surroundings {
            outside: medium.amounts[tile],
            kin,
            strangers: neighbour_tags.find_sides_with_any(tag::CELL) & SideSet::NEIGHBOURS & !kin,
            walls: neighbour_tags.find_sides_with_any(tag::WALL),
            random_reading: random.next_below(MAX_SENSOR_READING as u32 + 1) as u8,
        };
        cell.sensed_mass = cell.mass() as u16;
        cell.fired_receptors =
            genome.find_firing_receptors(cell.mode, cell.read_sensors(&surroundings));
        cell.latch_actions(genome, &genome.sum_action_weights(cell.fired_receptors));
        cell.was_bitten = false;
        cells.tags[tile] = kin_tag | encode_valve_tag(cell);
    }
}

/// Without this, a large dish spends most of a turn on cache misses, one at a time.
fn prefetch_cells_and_genomes(tiles: &[u32], medium: &Medium, cells: &CellMap) {
    let read_each_cache_line = |bytes: &[u8]| {
        bytes[0] ^ bytes[CACHE_LINE_BYTES] ^ bytes[2 * CACHE_LINE_BYTES] ^ bytes[bytes.len() - 1]
    };
    prefetch(tiles.iter().map(|&tile| {
        let tile = tile as TileIndex;
        let genome_bytes = cells.genomes[tile].as_deref().map(bytemuck::bytes_of);
        genome_bytes.map_or(0, read_each_cache_line) ^ cells.read_for_prefetch(medium, tile)
    }));
}
