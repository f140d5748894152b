//! The microbes of one patch, and the energy that they share.

use super::design::MicrobeDesign;
use super::patch_function::{
    EnergyAllocation, EnergyIncome, PatchConditions, PatchOutcome, RefinementSet, ResourceScores,
    compute_patch_outcome,
};
use super::species::MicrobeSpecies;
use crate::base::colour::Colour;
use crate::base::energy::ENERGY_UNIT;
use crate::base::names::named_enum;

/// Patch-function units in one unit of the planet's energy. This sets how small a microbe is.
pub(crate) const FORMULA_UNITS_PER_ENERGY_UNIT: f64 = 32.0;
const FORMULA_UNITS_PER_FIXED_POINT: f64 = FORMULA_UNITS_PER_ENERGY_UNIT / ENERGY_UNIT as f64;

named_enum! {
    /// A microbe species' largest source of energy.
    #[derive(Default)]
    TrophicMode as "way of life" {
        /// Sunlight.
        #[default]
        Photosynthesiser = "photosynthesiser",
        /// Hydrogen sulphide.
        Chemosynthesiser = "chemosynthesiser",
        /// Debris.
        Scavenger = "scavenger",
        /// Other microbes.
        Predator = "predator",
    }
}

/// One value for each [`TrophicMode`], in the order of [`TrophicMode::ALL`].
pub(crate) type PerTrophicMode<T> = [T; TrophicMode::ALL.len()];

impl TrophicMode {
    /// The mode with the largest amount. The first wins a tie.
    pub(crate) fn from_largest_amount<T: PartialOrd>(amounts: PerTrophicMode<T>) -> Self {
        let keep_larger =
            |best: usize, index: usize| if amounts[index] > amounts[best] { index } else { best };
        Self::ALL[(1..amounts.len()).fold(0, keep_larger)]
    }

    fn from_income(income: &EnergyIncome) -> Self {
        Self::from_largest_amount([
            income.sunlight,
            income.hydrogen,
            income.scavenging,
            income.won_from_pool,
        ])
    }

    /// Its colour in charts and maps.
    pub(crate) fn colour(self) -> Colour {
        Colour::from_hex(match self {
            Self::Photosynthesiser => 0x009e73,
            Self::Chemosynthesiser => 0xe6b400,
            Self::Scavenger => 0x6a55b5,
            Self::Predator => 0xd55e00,
        })
    }

    /// Its plural name, for legends.
    pub fn label(self) -> &'static str {
        match self {
            Self::Photosynthesiser => "Photosynthesisers",
            Self::Chemosynthesiser => "Chemosynthesisers",
            Self::Scavenger => "Scavengers",
            Self::Predator => "Predators",
        }
    }
}

/// The physical conditions of a patch that affect its microbes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PatchEnvironment {
    /// From 0 to 1.
    pub(crate) oxygen: f64,
    /// The mean, in °C.
    pub(crate) temperature: f64,
}

/// The energy that reached a patch in one epoch and stayed there, in fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EnergySupply {
    /// Available to chloroplasts.
    pub(crate) sunlight: i64,
    /// Hydrogen sulphide, available to chemoplasts.
    pub(crate) hydrogen: i64,
    /// Debris from the patch's own tiles.
    pub(crate) local_debris: i64,
    /// Debris that sank from shallower patches.
    pub(crate) imported_debris: i64,
    /// Debris that the patch's microbes left in the previous epoch.
    pub(crate) previous_leftover: i64,
}

impl EnergySupply {
    /// The sum of the three kinds of debris.
    pub(crate) fn total_debris(&self) -> i64 {
        self.local_debris + self.imported_debris + self.previous_leftover
    }
}

/// One species' population in one patch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Resident {
    /// An index into the list of living species.
    pub(crate) species_index: u32,
    /// The number of individuals.
    pub(crate) population: u32,
    /// Its largest source of energy in this patch.
    pub(crate) trophic_mode: TrophicMode,
    /// Cached from the species' design and the patch's environment.
    resource_scores: ResourceScores,
}

/// The microbes and energy of one patch. Energy is in fixed point.
#[derive(Clone, Debug, Default)]
pub(crate) struct Community {
    /// At most one for each species.
    pub(crate) residents: Vec<Resident>,
    /// The current epoch's energy.
    pub(crate) supply: EnergySupply,
    /// What decomposed on the patch's tiles in the planet's last epoch. Deep time reuses this
    /// value in each epoch.
    pub(crate) decomposed_energy: i64,
    /// What the last epoch left for the next. It is the only energy that a community stores.
    pub(crate) leftover: i64,
}

/// Where one epoch's energy went, in fixed point: `captured` + debris = `living` + `leftover` +
/// `lost`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EpochEnergyBudget {
    /// Gathered from sunlight and hydrogen sulphide.
    pub(crate) captured: i64,
    /// Held in the populations.
    pub(crate) living: i64,
    /// Left as debris for the next epoch.
    pub(crate) leftover: i64,
    /// Debris that no species gathered.
    pub(crate) lost: i64,
}

impl Community {
    /// Converts the supply and `environment` to the patch function's input.
    pub(crate) fn build_conditions(
        &self,
        environment: impl Into<PatchEnvironment>,
    ) -> PatchConditions {
        let PatchEnvironment { oxygen, temperature } = environment.into();
        let to_formula_units = |energy: i64| energy as f64 * FORMULA_UNITS_PER_FIXED_POINT;
        PatchConditions {
            sunlight: to_formula_units(self.supply.sunlight),
            hydrogen: to_formula_units(self.supply.hydrogen),
            debris: to_formula_units(self.supply.local_debris + self.supply.imported_debris),
            previous_leftover: to_formula_units(self.supply.previous_leftover),
            oxygen,
            temperature,
        }
    }

    /// Evaluates the patch function for the residents. `species` lists all living species.
    pub(crate) fn compute_outcome(
        &self,
        environment: impl Into<PatchEnvironment>,
        species: &[MicrobeSpecies],
    ) -> PatchOutcome {
        let get_design = |resident: &Resident| species[resident.species_index as usize].design;
        let designs: Vec<_> = self.residents.iter().map(get_design).collect();
        compute_patch_outcome(&self.build_conditions(environment), &designs, RefinementSet::ALL)
    }

    /// Sums the residents' populations by trophic mode.
    pub(crate) fn count_population_by_mode(&self) -> PerTrophicMode<u64> {
        let mut populations = PerTrophicMode::default();
        for resident in &self.residents {
            populations[resident.trophic_mode as usize] += u64::from(resident.population);
        }
        populations
    }

    /// Creates a resident with a population of 0, without adding it to the community.
    pub(crate) fn build_candidate_resident(
        &self,
        environment: PatchEnvironment,
        species_index: usize,
        design: &MicrobeDesign,
    ) -> Resident {
        let resource_scores =
            ResourceScores::new(design, &self.build_conditions(environment), RefinementSet::ALL);
        Resident { species_index: species_index as u32, resource_scores, ..Resident::default() }
    }

    /// The population that `candidate` would have if it replaced the resident at `resident_index`.
    /// An index past the last resident replaces none.
    pub(super) fn predict_population(
        &self,
        environment: PatchEnvironment,
        resident_index: usize,
        candidate: &Resident,
    ) -> f64 {
        let others =
            self.residents.iter().enumerate().filter(|&(index, _)| index != resident_index);
        let scores =
            others.map(|(_, other)| &other.resource_scores).chain([&candidate.resource_scores]);
        EnergyAllocation::new(&self.build_conditions(environment), scores, RefinementSet::ALL)
            .compute_population(&candidate.resource_scores)
    }

    /// The index of the resident with the smallest population, or 0 if there is none.
    fn find_rarest_index(&self) -> usize {
        (0..self.residents.len()).min_by_key(|&index| self.residents[index].population).unwrap_or(0)
    }

    /// Refreshes the residents' cached scores, after loading or a change of environment.
    pub(crate) fn recompute_resource_scores(
        &mut self,
        environment: PatchEnvironment,
        species: &[MicrobeSpecies],
    ) {
        let conditions = self.build_conditions(environment);
        for resident in &mut self.residents {
            let design = &species[resident.species_index as usize].design;
            resident.resource_scores = ResourceScores::new(design, &conditions, RefinementSet::ALL);
        }
    }

    /// Divides the supply among the residents, and sets their populations and trophic modes.
    pub(crate) fn update_populations(
        &mut self,
        environment: PatchEnvironment,
    ) -> EpochEnergyBudget {
        let scores = self.residents.iter().map(|resident| &resident.resource_scores);
        let allocation =
            EnergyAllocation::new(&self.build_conditions(environment), scores, RefinementSet::ALL);
        for resident in &mut self.residents {
            resident.population = allocation.compute_population(&resident.resource_scores) as u32;
            resident.trophic_mode =
                TrophicMode::from_income(&allocation.compute_income(&resident.resource_scores));
        }
        let [captured, leftover, lost] = [
            allocation.captured_energy(),
            allocation.leftover_energy(),
            allocation.unused_debris(),
        ]
        .map(|energy| (energy / FORMULA_UNITS_PER_FIXED_POINT) as i64);
        // The rounding remainder goes to `living`, or to `lost` if there are no residents.
        let total = captured + self.supply.total_debris();
        let leftover = leftover.min(total);
        let lost =
            if self.residents.is_empty() { total - leftover } else { lost.min(total - leftover) };
        EpochEnergyBudget { captured, living: total - leftover - lost, leftover, lost }
    }

    /// Updates the populations, and removes the rarest resident until at most `max_residents`
    /// remain and each has at least one individual.
    pub(crate) fn update_populations_and_cull(
        &mut self,
        environment: PatchEnvironment,
        max_residents: usize,
    ) -> EpochEnergyBudget {
        loop {
            let budget = self.update_populations(environment);
            let rarest_index = self.find_rarest_index();
            if self.residents.len() <= max_residents
                && self.residents.get(rarest_index).is_none_or(|rarest| rarest.population > 0)
            {
                return budget;
            }
            self.residents.remove(rarest_index);
        }
    }
}
