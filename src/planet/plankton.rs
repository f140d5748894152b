//! The energy flow between the planet and its microbes: debris feeds the microbes, and the microbes
//! that live in water are the plankton that filter feeders eat.

use std::sync::Arc;

use super::context::Environment;
use super::microbes::{Microbes, scale_by_ratio};
use super::settings::{PlanetSetting, PlanetSettings};
use super::terrain::Terrain;
use crate::base::energy::{ENERGY_UNIT, Energy, Ledger};
use crate::base::grid::TileIndex;
use crate::base::random::RandomStream;

/// The length of an epoch, which is one generation of microbes.
pub(super) const EPOCH_TICKS: u32 = 256;
/// The plankton per tile at which a filter feeder gets a full bite.
const SATURATING_PLANKTON_PER_TILE: u64 = 16 * ENERGY_UNIT as u64;

/// The energy stores that an epoch exchanges with the microbes, by region.
pub(super) struct RegionStores<'a> {
    pub(super) plankton: &'a mut [i64],
    pub(super) debris: &'a mut [i64],
}

/// Whether an epoch ends at `tick`.
pub(super) fn is_epoch_due(tick: u32) -> bool {
    tick != 0 && tick.is_multiple_of(EPOCH_TICKS)
}

/// Feeds all debris to the microbes, advances them by one generation, and replaces the plankton.
/// Returns the total energy of the new plankton.
pub(super) fn run_epoch_and_replace_plankton(
    environment: &Environment,
    microbes: &mut Arc<Microbes>,
    RegionStores { plankton, debris }: RegionStores,
    ledger: &mut Ledger,
    random: &mut RandomStream,
) -> i64 {
    let microbes = Arc::make_mut(microbes);
    microbes.communities.iter_mut().for_each(|community| community.decomposed_energy = 0);
    for (region_debris, &patch) in debris.iter_mut().zip(&microbes.patch_map.patch_by_region) {
        microbes.communities[patch as usize].decomposed_energy += std::mem::take(region_debris);
    }
    let yields = microbes.run_epoch(environment.settings, random);
    let mut unavailable: Vec<_> = yields.iter().map(|patch_yield| patch_yield.living).collect();
    for (region, region_plankton) in plankton.iter_mut().enumerate() {
        let patch = microbes.patch_map.patch_by_region[region] as usize;
        let stock = compute_region_plankton(environment, microbes, region, yields[patch].living);
        unavailable[patch] -= stock;
        // Plankton that was not eaten during the epoch counts as spent on metabolism.
        ledger.spent += std::mem::replace(region_plankton, stock);
    }
    for (patch_yield, unavailable_energy) in yields.iter().zip(unavailable) {
        ledger.captured += patch_yield.captured;
        ledger.lost += patch_yield.lost;
        ledger.spent += unavailable_energy;
    }
    plankton.iter().sum()
}

/// Advances the microbes by one generation with no exchange of debris or plankton. The ledger
/// records only the change in their stored energy.
pub(super) fn run_deep_time_epoch(
    settings: &PlanetSettings,
    microbes: &mut Arc<Microbes>,
    ledger: &mut Ledger,
    random: &mut RandomStream,
) {
    let microbes = Arc::make_mut(microbes);
    let initial_energy = microbes.sum_stored_energy();
    microbes.run_epoch(settings, random);
    ledger.record_edit(microbes.sum_stored_energy() - initial_energy);
}

/// The plankton of `region` when the microbes of its patch hold `living_energy`.
pub(super) fn compute_region_plankton(
    environment: &Environment,
    microbes: &Microbes,
    region: usize,
    living_energy: i64,
) -> i64 {
    let patch = &microbes.patch_map.patches[microbes.patch_map.patch_by_region[region] as usize];
    let region = environment.terrain.regions[region];
    let water_tile_count = if region.biome.spec().underwater { region.tile_count } else { 0 };
    let energy_in_water = scale_by_ratio(living_energy, water_tile_count, patch.tile_count);
    (energy_in_water as f64 * environment.settings.get(PlanetSetting::Plankton).min(1.0)) as i64
}

/// The energy that a filter feeder with `bite_size` would take from `tile`. It is proportional to
/// the plankton's density, up to saturation.
#[inline]
pub(super) fn compute_plankton_catch(
    terrain: &Terrain,
    plankton: &[i64],
    tile: TileIndex,
    bite_size: Energy,
) -> Energy {
    let region = terrain.region_by_tile[tile] as usize;
    let stock = plankton[region] as u64;
    let per_tile = stock / u64::from(terrain.regions[region].tile_count);
    (bite_size as u64 * per_tile.min(SATURATING_PLANKTON_PER_TILE) / SATURATING_PLANKTON_PER_TILE)
        .min(stock) as Energy
}

/// Removes [`compute_plankton_catch`] from the region of `tile`, and returns it.
#[inline]
pub(super) fn take_plankton(
    terrain: &Terrain,
    plankton: &mut [i64],
    tile: TileIndex,
    bite_size: Energy,
) -> Energy {
    let catch = compute_plankton_catch(terrain, plankton, tile, bite_size);
    plankton[terrain.region_by_tile[tile] as usize] -= i64::from(catch);
    catch
}
