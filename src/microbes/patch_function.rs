//! The patch function: a pure function from a patch's conditions and species to populations.
//!
//! Species divide sunlight, hydrogen sulphide and debris in proportion to their scores. Each then
//! pays part of its income into the predation pool, which is divided by combat power.

use serde::Serialize;

use super::design::MicrobeDesign;
use crate::base::names::named_enum;

/// The fraction of an epoch's energy that is left as debris for the next.
pub(crate) const LEFTOVER_FRACTION: f64 = 0.1;
/// The fraction of its gathered energy that a species pays into the predation pool.
const PREDATION_LOSS_FRACTION: f64 = 0.5;
/// An individual costs its organelle count to this power.
const SIZE_COST_EXPONENT: f64 = 1.3;
const PILUS_COMBAT_POWER: f64 = 2.0;
const AGENT_GLAND_COMBAT_POWER: f64 = 5.0;
const CORE_ORGANELLE_COUNT: f64 = 4.0;
/// The power that an agent gland draws. A flagellum draws 1, and a cytoplasm supplies 1.
const GLAND_POWER_DEMAND: f64 = 2.0;
/// The power that a mitochondrion supplies in full oxygen.
const MITOCHONDRION_POWER_OUTPUT: f64 = 4.0;
/// The speed that halves a species' payment into the predation pool.
const HALF_PREDATION_SPEED: f64 = 0.2;
/// The distance from its best temperature, in °C, that halves a species' efficiency.
const HALF_EFFICIENCY_DEGREES: f64 = 20.0;

// Indices into the per-resource arrays.
const SUNLIGHT: usize = 0;
const HYDROGEN: usize = 1;
const DEBRIS: usize = 2;
const PREDATION_POOL: usize = 3;
const RESOURCE_COUNT: usize = 4;
/// The resources that the patch supplies: all but the predation pool.
const SUPPLIED_RESOURCE_COUNT: usize = 3;

named_enum! {
    /// An optional change to the patch function. With none, the function is the published one.
    Refinement as "refinement" {
        /// Populations hold no more energy than was supplied, and uncaptured light is lost.
        Conserve = "conserve",
        /// Every design has four inert organelles, so that none shrinks to a single organelle.
        Core = "core",
        /// Each resource score is multiplied by its organelles' fraction of all feeding organelles.
        Specialise = "specialise",
        /// Flagella and glands are limited by the power that cytoplasm and mitochondria supply.
        Power = "power",
        /// Speed reduces a species' payment into the predation pool.
        Escape = "escape",
        /// Distance from a species' best temperature reduces its gathering and its combat power.
        Tolerance = "tolerance",
    }
}

/// A bit set of [`Refinement`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RefinementSet(u8);

impl RefinementSet {
    /// Every refinement. The planet uses this set.
    pub(crate) const ALL: Self = Self(u8::MAX);

    /// The set that contains exactly `refinements`.
    pub(crate) fn from_refinements(refinements: impl IntoIterator<Item = Refinement>) -> Self {
        Self(refinements.into_iter().fold(0, |bits, refinement| bits | 1 << refinement as u8))
    }

    fn contains(self, refinement: Refinement) -> bool {
        self.0 >> refinement as u8 & 1 == 1
    }
}

/// A patch's energy supplies, in formula units, and its environment, for one epoch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PatchConditions {
    /// Available to chloroplasts.
    pub(crate) sunlight: f64,
    /// Hydrogen sulphide, available to chemoplasts.
    pub(crate) hydrogen: f64,
    /// New debris, available to scavengers.
    pub(crate) debris: f64,
    /// Debris left by the previous epoch.
    pub(crate) previous_leftover: f64,
    /// From 0 to 1.
    pub(crate) oxygen: f64,
    /// In °C.
    pub(crate) temperature: f64,
}

/// One species' energy in one epoch, in formula units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct EnergyIncome {
    /// Gathered from sunlight.
    pub(crate) sunlight: f64,
    /// Gathered from hydrogen sulphide.
    pub(crate) hydrogen: f64,
    /// Gathered from debris.
    pub(crate) scavenging: f64,
    /// Lost to predators.
    pub(crate) paid_to_pool: f64,
    /// Gained as a predator.
    pub(crate) won_from_pool: f64,
    /// The net income.
    after_predation: f64,
}

/// The patch function's result. Energy is in formula units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PatchOutcome {
    /// The sum of all supplies.
    pub(super) total_energy: f64,
    /// Each species' income, in input order.
    pub(crate) incomes: Vec<EnergyIncome>,
    /// Each species' population, in input order.
    pub(crate) populations: Vec<f64>,
    /// The energy held in the populations.
    pub(crate) living: f64,
    /// The energy left as debris for the next epoch.
    pub(crate) leftover: f64,
    /// The energy that no species gathered. With [`Refinement::Conserve`], `total_energy` =
    /// `living` + `leftover` + `lost`.
    pub(crate) lost: f64,
}

/// The competitive abilities of a design in a patch. They do not depend on the other species.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResourceScores {
    /// The weight of its claim on each resource.
    scores: [f64; RESOURCE_COUNT],
    /// The fraction of its claim that it gathers, from 0 to 1.
    efficiency: f64,
    predation_loss_fraction: f64,
    cost_per_individual: f64,
}

impl ResourceScores {
    pub(super) fn new(
        design: &MicrobeDesign,
        conditions: &PatchConditions,
        refinements: RefinementSet,
    ) -> Self {
        let [chloroplasts, chemoplasts, flagella, pili, glands] = [
            design.chloroplasts,
            design.chemoplasts,
            design.flagella,
            design.pili,
            design.agent_glands,
        ]
        .map(f64::from);
        let select_by_refinement = |refinement, refined: f64, unrefined: f64| {
            if refinements.contains(refinement) { refined } else { unrefined }
        };
        let size = (design.count_organelles()
            + select_by_refinement(Refinement::Core, CORE_ORGANELLE_COUNT, 0.0))
        .max(1.0);
        let power_supply = 1.0
            + f64::from(design.cytoplasm)
            + MITOCHONDRION_POWER_OUTPUT * conditions.oxygen * f64::from(design.mitochondria);
        let powered_fraction = select_by_refinement(
            Refinement::Power,
            power_supply / power_supply.max(flagella + GLAND_POWER_DEMAND * glands),
            1.0,
        );
        let speed = (1.0 + powered_fraction * flagella) / size;
        let temperature_deviation =
            (conditions.temperature - design.best_temperature) / HALF_EFFICIENCY_DEGREES;
        let efficiency = select_by_refinement(
            Refinement::Tolerance,
            1.0 / (1.0 + temperature_deviation * temperature_deviation),
            1.0,
        );

        let mut scores = [
            chloroplasts,
            chemoplasts,
            speed,
            efficiency
                * (PILUS_COMBAT_POWER * pili
                    + AGENT_GLAND_COMBAT_POWER * powered_fraction * glands),
        ];
        let feeding_counts = [chloroplasts, chemoplasts, flagella, pili + glands];
        let feeding_total: f64 = feeding_counts.iter().sum();
        if refinements.contains(Refinement::Specialise) && feeding_total > 0.0 {
            scores
                .iter_mut()
                .zip(feeding_counts)
                .for_each(|(score, count)| *score *= count / feeding_total);
        }
        let predation_loss_fraction = PREDATION_LOSS_FRACTION
            * select_by_refinement(
                Refinement::Escape,
                HALF_PREDATION_SPEED / (HALF_PREDATION_SPEED + speed),
                1.0,
            );
        Self {
            scores,
            efficiency,
            predation_loss_fraction,
            cost_per_individual: libm::pow(size, SIZE_COST_EXPONENT),
        }
    }
}

/// The division of a patch's energy among its species. It does not allocate, because auto-evo
/// builds thousands in each epoch.
pub(super) struct EnergyAllocation {
    /// The energy in each resource.
    available: [f64; RESOURCE_COUNT],
    /// The sum of all species' scores for each resource.
    score_totals: [f64; RESOURCE_COUNT],
    /// The energy that all species together gather from each supplied resource.
    gathered: [f64; SUPPLIED_RESOURCE_COUNT],
    conserves_energy: bool,
}

impl EnergyAllocation {
    pub(super) fn new<'a>(
        conditions: &PatchConditions,
        species: impl Iterator<Item = &'a ResourceScores> + Clone,
        refinements: RefinementSet,
    ) -> Self {
        let mut allocation = Self {
            available: [
                conditions.sunlight,
                conditions.hydrogen,
                conditions.previous_leftover + conditions.debris,
                0.0,
            ],
            score_totals: species.clone().fold([0.0; RESOURCE_COUNT], |totals, competitor| {
                std::array::from_fn(|resource| totals[resource] + competitor.scores[resource])
            }),
            gathered: [0.0; SUPPLIED_RESOURCE_COUNT],
            conserves_energy: refinements.contains(Refinement::Conserve),
        };
        species.for_each(|competitor| {
            let EnergyIncome { sunlight, hydrogen, scavenging, paid_to_pool, .. } =
                allocation.compute_income(competitor);
            allocation.gathered[SUNLIGHT] += sunlight;
            allocation.gathered[HYDROGEN] += hydrogen;
            allocation.gathered[DEBRIS] += scavenging;
            allocation.available[PREDATION_POOL] += paid_to_pool;
        });
        allocation
    }

    #[inline]
    pub(super) fn compute_income(&self, competitor: &ResourceScores) -> EnergyIncome {
        // A score of 0 claims nothing, which also avoids dividing by a total of 0.
        let compute_claim = |resource: usize| {
            if competitor.scores[resource] > 0.0 {
                self.available[resource]
                    * (competitor.scores[resource] / self.score_totals[resource])
            } else {
                0.0
            }
        };
        let [sunlight, hydrogen, scavenging] =
            [compute_claim(SUNLIGHT), compute_claim(HYDROGEN), compute_claim(DEBRIS)]
                .map(|claim| claim * competitor.efficiency);
        let gathered = sunlight + hydrogen + scavenging;
        // If no species has weapons, none pays into the pool.
        let paid_to_pool = if self.score_totals[PREDATION_POOL] > 0.0 {
            gathered * competitor.predation_loss_fraction
        } else {
            0.0
        };
        let won_from_pool = compute_claim(PREDATION_POOL);
        EnergyIncome {
            sunlight,
            hydrogen,
            scavenging,
            paid_to_pool,
            won_from_pool,
            after_predation: gathered - paid_to_pool + won_from_pool,
        }
    }

    /// The fraction of income that becomes population; the rest is leftover.
    fn retained_fraction(&self) -> f64 {
        if self.conserves_energy { 1.0 - LEFTOVER_FRACTION } else { 1.0 }
    }

    pub(super) fn compute_population(&self, competitor: &ResourceScores) -> f64 {
        self.retained_fraction() * self.compute_income(competitor).after_predation
            / competitor.cost_per_individual
    }

    fn total_energy(&self) -> f64 {
        self.available[..SUPPLIED_RESOURCE_COUNT].iter().sum()
    }

    /// The energy gathered from sunlight and hydrogen sulphide.
    pub(super) fn captured_energy(&self) -> f64 {
        self.gathered[SUNLIGHT] + self.gathered[HYDROGEN]
    }

    /// The energy left as debris for the next epoch.
    pub(super) fn leftover_energy(&self) -> f64 {
        LEFTOVER_FRACTION
            * if self.conserves_energy {
                self.available[DEBRIS] + self.captured_energy()
            } else {
                self.total_energy()
            }
    }

    fn unclaimed_energy(&self, resource: usize) -> f64 {
        (self.available[resource] - self.gathered[resource]).max(0.0)
    }

    /// The debris that is neither gathered nor carried over as leftover.
    pub(super) fn unused_debris(&self) -> f64 {
        self.retained_fraction() * self.unclaimed_energy(DEBRIS)
    }
}

/// Evaluates the patch function for one epoch, with one species for each of `designs`.
pub(crate) fn compute_patch_outcome(
    conditions: &PatchConditions,
    designs: &[MicrobeDesign],
    refinements: RefinementSet,
) -> PatchOutcome {
    let competitors: Vec<_> =
        designs.iter().map(|design| ResourceScores::new(design, conditions, refinements)).collect();
    let allocation = EnergyAllocation::new(conditions, competitors.iter(), refinements);
    PatchOutcome {
        total_energy: allocation.total_energy(),
        incomes: competitors
            .iter()
            .map(|competitor| allocation.compute_income(competitor))
            .collect(),
        populations: competitors
            .iter()
            .map(|competitor| allocation.compute_population(competitor))
            .collect(),
        living: allocation.retained_fraction()
            * (allocation.captured_energy() + allocation.gathered[DEBRIS]),
        leftover: allocation.leftover_energy(),
        lost: allocation.unclaimed_energy(SUNLIGHT)
            + allocation.unclaimed_energy(HYDROGEN)
            + allocation.unused_debris(),
    }
}
