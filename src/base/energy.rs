//! Fixed-point energy, and the ledger that accounts for it.

use serde::Serialize;
use tsify::Tsify;

/// Energy in 1,024ths of a unit. One unit of energy is one unit of body mass.
pub(crate) type Energy = i32;
/// One unit, as an [`Energy`].
pub(crate) const ENERGY_UNIT: Energy = 1024;

/// Converts units to fixed point, rounding towards zero.
#[inline]
pub(crate) fn units_to_energy(units: f64) -> Energy {
    (units * f64::from(ENERGY_UNIT)) as Energy
}

#[inline]
pub(crate) fn energy_to_units(energy: impl Into<i64>) -> f64 {
    energy.into() as f64 / f64::from(ENERGY_UNIT)
}

/// Multiplies `energy` by `factor` in 20-bit fixed point, so that a constant `factor` costs one
/// integer multiplication.
#[inline(always)]
pub(crate) fn scale_energy(energy: Energy, factor: f64) -> Energy {
    ((i64::from(energy) * i64::from((factor * 1_048_576.0) as i32)) >> 20) as Energy
}

/// Energy totals since founding. Invariant: captured + placed = stored + spent + lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Tsify)]
pub(crate) struct Ledger {
    /// From light and sulphide, by chloroplasts and microbes.
    pub(crate) captured: i64,
    /// By founding, commands, repopulation and Ultra-Food.
    pub(crate) placed: i64,
    /// On living: upkeep, steps, healing, pregnancy, digestion, and by microbes.
    pub(crate) spent: i64,
    /// To debris that no microbe takes, fire, the edge of the map and edits.
    pub(crate) lost: i64,
}

impl Ledger {
    /// Records the result of photosynthesis. Crowding can make `net_gain` negative, which is
    /// spending.
    #[inline]
    pub(crate) fn record_photosynthesis(&mut self, net_gain: Energy) {
        self.captured += i64::from(net_gain.max(0));
        self.spent -= i64::from(net_gain.min(0));
    }

    /// Records a `change` that a command made to stored energy: placed if positive, lost if
    /// negative.
    pub(crate) fn record_edit(&mut self, change: impl Into<i64>) {
        let change = change.into();
        self.placed += change.max(0);
        self.lost -= change.min(0);
    }
}
