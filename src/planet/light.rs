//! The photosynthesis formula, shared by plants, orgots and `orgot formula light`.

use serde::{Deserialize, Serialize};

const MAX_CHLOROPLASTS: f64 = 32_000.0;
/// The chloroplast count of a standard plant.
pub(super) const STANDARD_CHLOROPLASTS: f64 = 16_000.0;

/// The input of [`compute_photosynthesis`].
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PhotosynthesisInput {
    /// Crowding, from 0 to 1.
    pub(crate) area_ratio: f64,
    /// The chloroplast count, from 0 to 32,000.
    pub(crate) chloroplasts: f64,
    /// The base rate: the net gain of a standard plant at half crowding.
    pub(crate) tok: f64,
}

/// The result of [`compute_photosynthesis`]. Rates are in the units of `tok`.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct PhotosynthesisOutput {
    /// The factor that crowding applies to the gain: 4 with none, and 0 when full.
    area_correction: f64,
    /// The energy captured.
    gain: f64,
    /// The energy that the chloroplasts consume.
    upkeep: f64,
    /// `gain − upkeep`. It is negative at high crowding, which causes self-thinning.
    pub(crate) net_rate: f64,
    /// The mass of the chloroplasts.
    added_mass: f64,
    /// The chloroplast count that maximises `net_rate` at this crowding.
    pub(crate) best_chloroplasts: f64,
}

/// Computes the gain and upkeep of one organism's chloroplasts. Inputs are clamped to their ranges.
#[inline]
pub(crate) fn compute_photosynthesis(input: PhotosynthesisInput) -> PhotosynthesisOutput {
    let open_fraction = 1.0 - input.area_ratio.clamp(0.0, 1.0);
    let chloroplasts = input.chloroplasts.clamp(0.0, MAX_CHLOROPLASTS);
    let base_rate = input.tok.max(0.0);
    let area_correction = 4.0 * open_fraction * open_fraction;
    let gain = area_correction * (chloroplasts / STANDARD_CHLOROPLASTS) * base_rate * 1.25;
    let upkeep = compute_squared_chloroplast_fraction(chloroplasts) * base_rate;
    PhotosynthesisOutput {
        area_correction,
        gain,
        upkeep,
        net_rate: gain - upkeep,
        added_mass: compute_chloroplast_mass(chloroplasts),
        best_chloroplasts: (160_000.0 * open_fraction * open_fraction).min(MAX_CHLOROPLASTS),
    }
}

/// The mass that `chloroplasts` add to an organism.
#[inline]
pub(super) fn compute_chloroplast_mass(chloroplasts: f64) -> f64 {
    compute_squared_chloroplast_fraction(chloroplasts) * 31_680.0
}

/// The square of `chloroplasts` as a fraction of the maximum.
#[inline]
fn compute_squared_chloroplast_fraction(chloroplasts: f64) -> f64 {
    (chloroplasts / MAX_CHLOROPLASTS) * (chloroplasts / MAX_CHLOROPLASTS)
}
