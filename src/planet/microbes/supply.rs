//! Computes each patch's energy supply for an epoch: sunlight, sulphide and sinking debris.

use super::Microbes;
use super::patch_map::Patch;
use crate::base::energy::ENERGY_UNIT;
use crate::microbes::community::EnergySupply;
use crate::planet::settings::{PlanetSetting, PlanetSettings};

/// Energy units per tile per epoch, at a light level of 1 with no night.
const SUNLIGHT_ENERGY_PER_TILE: f64 = 34.0;
/// Energy units per tile per epoch, at a hydrogen sulphide level of 1.
const SULPHIDE_ENERGY_PER_TILE: f64 = 48.0;

/// Computes `amount * numerator / denominator` without intermediate overflow.
pub(crate) fn scale_by_ratio(amount: i64, numerator: u32, denominator: u32) -> i64 {
    (i128::from(amount) * i128::from(numerator) / i128::from(denominator)) as i64
}

impl Patch {
    /// One epoch's sunlight (the annual mean) and hydrogen sulphide, with no debris. Microbes
    /// drift, so pond mode does not shade them.
    pub(super) fn compute_light_and_sulphide_supply(
        &self,
        settings: &PlanetSettings,
    ) -> EnergySupply {
        let spec = self.biome.spec();
        let scale = f64::from(self.tile_count)
            * f64::from(ENERGY_UNIT)
            * settings.get(PlanetSetting::Plankton).max(1.0);
        let daylight =
            settings.get(PlanetSetting::Sunlight) * (1.0 - settings.get(PlanetSetting::Night));
        let light =
            if spec.is_sunless() { 0.0 } else { SUNLIGHT_ENERGY_PER_TILE * spec.light * daylight };
        EnergySupply {
            sunlight: (scale * light) as i64,
            hydrogen: (scale * SULPHIDE_ENERGY_PER_TILE * spec.hydrogen_sulphide) as i64,
            ..EnergySupply::default()
        }
    }
}

impl Microbes {
    /// Sets each community's supply for a new epoch, consuming its leftover.
    pub(super) fn distribute_supplies(&mut self, settings: &PlanetSettings) {
        for (community, patch) in self.communities.iter_mut().zip(&self.patch_map.patches) {
            community.supply = EnergySupply {
                local_debris: community.decomposed_energy,
                previous_leftover: std::mem::take(&mut community.leftover),
                ..patch.compute_light_and_sulphide_supply(settings)
            };
        }
        self.sink_debris();
    }

    /// Spreads each underwater patch's debris over itself and its deeper neighbours, in proportion
    /// to area. Shallow patches go first, so debris can sink through several patches in one epoch.
    fn sink_debris(&mut self) {
        let patches = &self.patch_map.patches;
        for source in self.patch_map.underwater_by_depth.iter().map(|&index| index as usize) {
            let is_deeper = |&target: &usize| {
                patches[target].biome.spec().underwater
                    && patches[target].depth() > patches[source].depth()
            };
            let targets =
                patches[source].neighbours.iter().map(|&index| index as usize).filter(is_deeper);
            let total_tile_count = patches[source].tile_count
                + targets.clone().map(|target| patches[target].tile_count).sum::<u32>();
            let initial = self.communities[source].supply;
            for target in targets {
                let [local, imported, leftover] =
                    [initial.local_debris, initial.imported_debris, initial.previous_leftover].map(
                        |debris| {
                            scale_by_ratio(debris, patches[target].tile_count, total_tile_count)
                        },
                    );
                let supply = &mut self.communities[source].supply;
                supply.local_debris -= local;
                supply.imported_debris -= imported;
                supply.previous_leftover -= leftover;
                self.communities[target].supply.imported_debris += local + imported + leftover;
            }
        }
    }
}
