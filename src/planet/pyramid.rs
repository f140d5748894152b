//! The founding pyramid: how many animals the producers of a biome can support.

use serde::{Deserialize, Serialize};

use crate::base::error::{Result, require};
use crate::base::limits::MAX_SPECIES;

/// One consumer level of a [`Pyramid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct PyramidTier {
    /// The number of species that the levels below allow.
    species_wanted: u64,
    /// The number of species that fit the budget.
    species_placed: u64,
    /// The biomass available to this level.
    budget: f64,
    /// The population of each candidate considered, in input order.
    pub(super) head_counts: Vec<u64>,
    /// The total mass of those populations.
    #[serde(serialize_with = "serialize_without_trailing_zero")]
    biomass_placed: f64,
}

/// Writes a whole number as an integer: 900, not 900.0.
fn serialize_without_trailing_zero<S: serde::Serializer>(
    number: &f64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_u64(*number as u64)
    } else {
        serializer.serialize_f64(*number)
    }
}

/// The founding populations of the three consumer levels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Pyramid {
    /// The plant eaters.
    pub(super) primary: PyramidTier,
    /// The hunters.
    pub(super) secondary: PyramidTier,
    /// The detritus eaters.
    pub(super) detritivore: PyramidTier,
}

impl Pyramid {
    /// Builds each level from what was placed in the levels below it. `list_masses` receives those
    /// levels, and returns the body masses of the next level's candidates, best first. A species is
    /// placed only if `min_population` individuals fit.
    pub(super) fn build(
        plant_species_count: u64,
        plant_biomass: f64,
        min_population: u64,
        mut list_masses: impl FnMut(&[&PyramidTier]) -> Vec<f64>,
    ) -> Self {
        let primary = build_tier(
            derive_species_count(plant_species_count, 3),
            plant_biomass / 10.0,
            min_population,
            &list_masses(&[]),
        );
        let secondary = build_tier(
            derive_species_count(primary.species_placed, 3),
            primary.biomass_placed / 10.0,
            min_population,
            &list_masses(&[&primary]),
        );
        let detritivore = build_tier(
            derive_species_count(
                plant_species_count + primary.species_placed + secondary.species_placed,
                10,
            ),
            (plant_biomass + primary.biomass_placed + secondary.biomass_placed) / 100.0,
            min_population,
            &list_masses(&[&primary, &secondary]),
        );
        Self { primary, secondary, detritivore }
    }
}

/// `lower_species_count / divisor`, but at least 1 if the lower levels have any species.
fn derive_species_count(lower_species_count: u64, divisor: u64) -> u64 {
    if lower_species_count == 0 { 0 } else { (lower_species_count / divisor).max(1) }
}

/// Takes the first `species_wanted` candidates, drops the heaviest until `min_population` of each
/// fit in `budget`, and gives the rest near-equal populations.
fn build_tier(
    species_wanted: u64,
    budget: f64,
    min_population: u64,
    masses: &[f64],
) -> PyramidTier {
    let masses = &masses[..masses.len().min(species_wanted as usize)];
    let mut lightest_first: Vec<usize> = (0..masses.len()).collect();
    lightest_first.sort_by(|&a, &b| masses[a].total_cmp(&masses[b]));
    let sum_masses = |indices: &[usize]| indices.iter().map(|&index| masses[index]).sum::<f64>();
    while !lightest_first.is_empty() && sum_masses(&lightest_first) * min_population as f64 > budget
    {
        lightest_first.pop();
    }

    let mut head_counts = vec![0; masses.len()];
    let mut biomass_placed = 0.0;
    if !lightest_first.is_empty() {
        let base_population = (budget / sum_masses(&lightest_first)).floor();
        biomass_placed = base_population * sum_masses(&lightest_first);
        for &index in &lightest_first {
            let has_extra_member = biomass_placed + masses[index] <= budget;
            biomass_placed += if has_extra_member { masses[index] } else { 0.0 };
            head_counts[index] = base_population as u64 + u64::from(has_extra_member);
        }
    }
    let species_placed = lightest_first.len() as u64;
    PyramidTier { species_wanted, species_placed, budget, head_counts, biomass_placed }
}

/// The input of `orgot formula pyramid`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PyramidInput {
    /// The number of plant species.
    plant_species: u32,
    /// The total mass of the plants.
    plant_biomass: f64,
    /// The body masses of the candidate plant eaters, best first.
    primary_masses: Vec<f64>,
    /// The body masses of the candidate hunters, best first.
    secondary_masses: Vec<f64>,
    /// The body masses of the candidate detritus eaters, best first.
    detritivore_masses: Vec<f64>,
}

impl PyramidInput {
    /// Validates the input, and builds the pyramid with a minimum population of 2.
    pub(crate) fn build_pyramid(&self) -> Result<Pyramid> {
        require!(
            (0.0..=1e12).contains(&self.plant_biomass),
            "plant_biomass must be a number from 0 to 1e12"
        );
        let levels = [
            ("primary_masses", &self.primary_masses),
            ("secondary_masses", &self.secondary_masses),
            ("detritivore_masses", &self.detritivore_masses),
        ];
        for (name, masses) in levels {
            require!(
                masses.len() <= MAX_SPECIES,
                LimitExceeded: "{name} is past the limit of {MAX_SPECIES} species"
            );
            require!(masses.iter().all(|&mass| mass >= 0.001), "{name} must all be 0.001 or more");
        }
        let list_masses = |lower_tiers: &[&PyramidTier]| {
            let (_, masses) = levels[lower_tiers.len()];
            masses.clone()
        };
        Ok(Pyramid::build(self.plant_species.into(), self.plant_biomass, 2, list_masses))
    }
}
