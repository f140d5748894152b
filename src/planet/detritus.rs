//! Litter and carcasses: adding them, eating them, and their decay into debris for the microbes.

use super::context::Surface;
use super::step::iter_due_tile_runs;
use super::terrain::Terrain;
use super::tiles::{Detritus, MAX_DETRITUS, TileState};
use crate::base::energy::Energy;
use crate::base::grid::TileIndex;

const DECAY_PERIOD_TICKS: u32 = 64;
/// One part in this many of a tile's litter decays in each period.
const LITTER_DECAY_DIVISOR: u32 = 12;
/// One part in this many of a tile's carcass decays in each period.
const CARCASS_DECAY_DIVISOR: u32 = 4;

impl Surface<'_> {
    /// Adds `energy` to the litter (plant matter and dung) on `tile`.
    #[inline]
    pub(super) fn add_litter(&mut self, tile: TileIndex, energy: Energy) {
        let mut detritus = self.tiles[tile].detritus;
        detritus.litter = self.clamp_detritus_and_record_loss(detritus.litter + energy);
        self.tiles[tile].set_detritus(detritus);
    }

    /// Adds `energy` to the carcass on `tile`.
    pub(super) fn add_carcass(&mut self, tile: TileIndex, energy: Energy) {
        let mut detritus = self.tiles[tile].detritus;
        detritus.carcass = self.clamp_detritus_and_record_loss(detritus.carcass + energy);
        self.tiles[tile].set_detritus(detritus);
    }

    /// Limits `energy` to [`MAX_DETRITUS`], and records the excess as lost.
    #[inline]
    fn clamp_detritus_and_record_loss(&mut self, energy: Energy) -> Energy {
        if energy > MAX_DETRITUS {
            std::hint::cold_path();
            self.ledger.lost += i64::from(energy - MAX_DETRITUS);
            return MAX_DETRITUS;
        }
        energy
    }

    /// Removes up to `max_energy` of detritus from `tile`, carcass first. Returns the amount.
    #[inline(always)]
    pub(super) fn take_detritus(&mut self, tile: TileIndex, max_energy: Energy) -> Energy {
        let Detritus { litter, carcass } = self.tiles[tile].detritus;
        let from_carcass = carcass.min(max_energy);
        let from_litter = litter.min(max_energy - from_carcass);
        let remaining = Detritus { litter: litter - from_litter, carcass: carcass - from_carcass };
        self.tiles[tile].set_detritus(remaining);
        from_carcass + from_litter
    }
}

/// Moves part of the detritus on each tile that is due at `tick` into its region's `debris`.
pub(super) fn decay_detritus(
    tick: u32,
    terrain: &Terrain,
    tiles: &mut [TileState],
    debris: &mut [i64],
) {
    let compute_decay = |energy: Energy, divisor: u32| (energy as u32).div_ceil(divisor) as Energy;
    for run in iter_due_tile_runs(tick, DECAY_PERIOD_TICKS, tiles.len()) {
        for tile in run {
            let Detritus { litter, carcass } = tiles[tile].detritus;
            let from_litter = compute_decay(litter, LITTER_DECAY_DIVISOR);
            let from_carcass = compute_decay(carcass, CARCASS_DECAY_DIVISOR);
            // A wall tile has no region.
            if let Some(region_debris) = debris.get_mut(terrain.region_by_tile[tile] as usize) {
                *region_debris += i64::from(from_litter + from_carcass);
            }
            let remaining =
                Detritus { litter: litter - from_litter, carcass: carcass - from_carcass };
            tiles[tile].set_detritus(remaining);
        }
    }
}
