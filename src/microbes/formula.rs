//! The JSON input and output of `orgot formula patch`.

use serde::{Deserialize, Serialize};

use super::design::MicrobeDesign;
use super::patch_function::{
    EnergyIncome, PatchConditions, Refinement, RefinementSet, compute_patch_outcome,
};
use crate::base::error::{Result, require};

/// Far above any real patch's energy, and far below `f64` overflow.
const MAX_ENERGY: f64 = 1e100;

/// A patch's conditions, its species and the refinements to apply.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PatchInput {
    sunlight: f64,
    hydrogen: f64,
    debris: f64,
    previous_leftover: f64,
    species: Vec<MicrobeDesign>,
    #[serde(default)]
    oxygen: f64,
    #[serde(default = "get_default_temperature")]
    temperature: f64,
    #[serde(default)]
    refinements: Vec<Refinement>,
}

fn get_default_temperature() -> f64 {
    MicrobeDesign::default().best_temperature
}

/// The patch function's result, both without and with [`Refinement::Conserve`].
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PatchOutput {
    total_energy: f64,
    species_energy: Vec<EnergyIncome>,
    classic: ClassicResult,
    conserving: ConservingResult,
}

#[derive(Clone, Debug, Serialize)]
struct ClassicResult {
    populations: Vec<f64>,
    leftover: f64,
}

#[derive(Clone, Debug, Serialize)]
struct ConservingResult {
    populations: Vec<f64>,
    leftover: f64,
    lost: f64,
}

impl PatchInput {
    /// Validates the input and evaluates the patch function.
    pub(crate) fn compute_output(&self) -> Result<PatchOutput> {
        let Self { sunlight, hydrogen, debris, previous_leftover, oxygen, temperature, .. } = *self;
        let energies = [
            ("sunlight", sunlight),
            ("hydrogen", hydrogen),
            ("debris", debris),
            ("previous_leftover", previous_leftover),
        ];
        for (name, energy) in energies {
            require!(
                (0.0..=MAX_ENERGY).contains(&energy),
                "{name} must be from 0 to {MAX_ENERGY:e}, not {energy:?}"
            );
        }
        require!((0.0..=1.0).contains(&oxygen), "oxygen must be from 0 to 1, not {oxygen:?}");
        let conditions =
            PatchConditions { sunlight, hydrogen, debris, previous_leftover, oxygen, temperature };
        let other_refinements = self
            .refinements
            .iter()
            .copied()
            .filter(|&refinement| refinement != Refinement::Conserve);
        let [classic, conserving] = [None, Some(Refinement::Conserve)].map(|conserve| {
            compute_patch_outcome(
                &conditions,
                &self.species,
                RefinementSet::from_refinements(other_refinements.clone().chain(conserve)),
            )
        });
        Ok(PatchOutput {
            total_energy: classic.total_energy,
            species_energy: classic.incomes,
            classic: ClassicResult { populations: classic.populations, leftover: classic.leftover },
            conserving: ConservingResult {
                populations: conserving.populations,
                leftover: conserving.leftover,
                lost: conserving.lost,
            },
        })
    }
}
