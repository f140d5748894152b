//! Loads into the cache the memory that a batch of orgot turns or plant updates will read.

use std::ops::Range;

use super::context::{Environment, Surface};
use super::orgots::{OrgotIndex, Orgots};
use super::tiles::TileState;
use crate::base::grid::TileIndex;
use crate::base::prefetch::prefetch;

/// The number of orgots or tiles that are prefetched together.
pub(super) const PREFETCH_BATCH_LEN: usize = 128;

/// The items of a batch that meet a condition. The condition is unpredictable, so the list is
/// built without branches.
struct PrefetchList {
    items: [usize; PREFETCH_BATCH_LEN],
    len: usize,
}

impl PrefetchList {
    const EMPTY: Self = Self { items: [0; PREFETCH_BATCH_LEN], len: 0 };

    #[inline(always)]
    fn push_if(&mut self, item: usize, condition: bool) {
        self.items[self.len % PREFETCH_BATCH_LEN] = item;
        self.len += usize::from(condition);
    }

    #[inline(always)]
    fn prefetch_each(&self, read: impl Fn(usize) -> u16) {
        prefetch(self.items[..self.len].iter().map(|&item| read(item)));
    }
}

/// Prefetches the neighbourhood of each orgot in `batch`, and the region of each hungry filter
/// feeder.
#[inline(never)]
pub(super) fn prefetch_orgot_turns(
    environment: &Environment,
    tiles: &[TileState],
    orgots: &Orgots,
    batch: Range<OrgotIndex>,
) {
    let (states, bodies) = (&orgots.states[batch.clone()], &orgots.bodies[batch]);
    let neighbourhoods = states
        .iter()
        .flat_map(|state| environment.grid.get_neighbourhood(tiles, state.tile as TileIndex));
    prefetch(neighbourhoods.map(|tile_state| tile_state.flags));
    let mut filtering_tiles = PrefetchList::EMPTY;
    for (state, body) in states.iter().zip(bodies) {
        let may_filter = (state.food < body.food.action) & body.is_filter_feeder;
        filtering_tiles.push_if(state.tile as TileIndex, may_filter);
    }
    let region_by_tile = &environment.terrain.region_by_tile[..];
    filtering_tiles.prefetch_each(|tile| region_by_tile[tile] as u16);
}

/// Prefetches each plant in `runs`, with its climate and the rows above and below it. The runs
/// must total at most [`PREFETCH_BATCH_LEN`] tiles.
#[inline(always)]
pub(super) fn prefetch_plant_growth(
    environment: &Environment,
    surface: &Surface,
    runs: impl Iterator<Item = Range<TileIndex>>,
) {
    let mut planted_tiles = PrefetchList::EMPTY;
    for run in runs {
        run.clone()
            .zip(&surface.tiles[run])
            .for_each(|(tile, state)| planted_tiles.push_if(tile, state.plant_species != 0));
    }
    let Environment { grid, terrain, .. } = environment;
    planted_tiles.prefetch_each(|tile| {
        let [_, south_east, _, _, north_west, ..] = grid.get_neighbourhood(surface.tiles, tile);
        let climate = terrain.ground[tile].elevation as u16
            ^ terrain.biome_by_tile[tile] as u16
            ^ u16::from(surface.weather[tile]);
        south_east.flags ^ north_west.flags ^ surface.plants[tile].species.0 ^ climate
    });
}
