//! A microbe species' design: its organelle counts and its best temperature.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::error::{Result, require};
use crate::base::parameters::{integer_range, parameter_table};
use crate::base::random::RandomStream;

const MAX_ORGANELLES_PER_KIND: i32 = 50;

/// The number of changes in a variant is drawn uniformly from this list.
const VARIANT_CHANGE_COUNTS: [u32; 6] = [1, 1, 1, 2, 2, 3];
/// The standard deviation of a change in best temperature, in °C.
const TEMPERATURE_MUTATION_DEVIATION: f64 = 7.0;

parameter_table! {
    /// A row of [`MICROBE_GENES`].
    MicrobeGene, MICROBE_GENES:
    "Organelles" {
        Chloroplasts "chloroplasts" "Chloroplast": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Claims a share of the sunlight.",
        Chemoplasts "chemoplasts" "Chemoplast": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Claims a share of the hydrogen sulphide.",
        Flagella "flagella" "Flagellum": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Adds speed, which wins debris and escapes predators." "Draws 1 power.",
        Pili "pili" "Pilus": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "A spike: 2 combat power, which wins a share of what predators take.",
        AgentGlands "agent_glands" "Agent gland": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Makes poison: 5 combat power." "Draws 2 power.",
        Mitochondria "mitochondria" "Mitochondrion": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Gives 4 power in full oxygen, and less in little.",
        Cytoplasm "cytoplasm" "Cytoplasm": integer_range(0, MAX_ORGANELLES_PER_KIND), 0;
            "Gives 1 power, with or without oxygen.",
    }
    "Climate" {
        BestTemperature "best_temperature" "Best temperature": integer_range(-40, 120), 15;
            "The °C that suits it; 20 degrees away, it gathers half as much.",
    }
}

/// The number of leading rows of [`MICROBE_GENES`] that are organelles.
const ORGANELLE_KIND_COUNT: usize = MicrobeGene::BestTemperature as usize;

/// The organelle counts and best temperature of a microbe species.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "organelles by name, such as {\"chloroplasts\": 2}"
)]
pub struct MicrobeDesign {
    /// Gather sunlight.
    pub chloroplasts: u32,
    /// Gather hydrogen sulphide.
    pub chemoplasts: u32,
    /// Add speed, which gathers debris and reduces losses to predators.
    pub flagella: u32,
    /// Add combat power.
    pub pili: u32,
    /// Add more combat power than pili, but draw power.
    pub agent_glands: u32,
    /// Supply power in proportion to oxygen.
    pub mitochondria: u32,
    /// Supplies power without oxygen.
    pub cytoplasm: u32,
    /// Organelles that only add size. `orgot formula patch` accepts them; a planet does not.
    #[serde(skip_serializing)]
    pub other: u32,
    /// In °C.
    pub best_temperature: f64,
}

impl Default for MicrobeDesign {
    fn default() -> Self {
        Self::without_organelles(MICROBE_GENES[MicrobeGene::BestTemperature as usize].default)
    }
}

/// One change that a variant can have.
#[derive(Clone, Copy, PartialEq)]
enum DesignMutation {
    LoseOrganelle,
    SwapOrganelle,
    GainOrganelle,
    ShiftTemperature,
}

impl DesignMutation {
    const ALL: [Self; 4] =
        [Self::LoseOrganelle, Self::SwapOrganelle, Self::GainOrganelle, Self::ShiftTemperature];
}

/// Removes one organelle, chosen uniformly from all that `counts` holds.
fn remove_random_organelle(counts: &mut [u32], random: &mut RandomStream) {
    let mut offset = random.next_below(counts.iter().sum());
    for count in counts {
        if offset < *count {
            *count -= 1;
            return;
        }
        offset -= *count;
    }
}

impl MicrobeDesign {
    /// A design with no organelles. `best_temperature` is in °C.
    pub(crate) const fn without_organelles(best_temperature: f64) -> Self {
        Self::new([0; ORGANELLE_KIND_COUNT], best_temperature)
    }

    /// `counts` are in the order of the microbe gene table, and `best_temperature` is in °C.
    pub(crate) const fn new(counts: [u32; ORGANELLE_KIND_COUNT], best_temperature: f64) -> Self {
        let [chloroplasts, chemoplasts, flagella, pili, agent_glands, mitochondria, cytoplasm] =
            counts;
        Self {
            chloroplasts,
            chemoplasts,
            flagella,
            pili,
            agent_glands,
            mitochondria,
            cytoplasm,
            other: 0,
            best_temperature,
        }
    }

    /// The count of each kind of organelle, in the order of the microbe gene table.
    pub fn organelle_counts(&self) -> [u32; ORGANELLE_KIND_COUNT] {
        [
            self.chloroplasts,
            self.chemoplasts,
            self.flagella,
            self.pili,
            self.agent_glands,
            self.mitochondria,
            self.cytoplasm,
        ]
    }

    /// The total number of organelles, including `other`.
    pub(crate) fn count_organelles(&self) -> f64 {
        self.organelle_counts().map(f64::from).iter().sum::<f64>() + f64::from(self.other)
    }

    /// Checks that a planet can hold this design: every gene is in range, and `other` is 0.
    pub(crate) fn validate(&self) -> Result<()> {
        require!(self.other == 0, "other is for the formula alone");
        let genes =
            self.organelle_counts().map(f64::from).into_iter().chain([self.best_temperature]);
        MICROBE_GENES.iter().zip(genes).try_for_each(|(spec, gene)| {
            let value = if gene.fract() == 0.0 { (gene as i64).into() } else { gene.into() };
            spec.parse_value(&value).map(drop)
        })
    }

    /// Returns a copy with one to three random changes: an organelle gained, lost or swapped, or a
    /// shift in best temperature.
    pub(super) fn create_variant(&self, random: &mut RandomStream) -> Self {
        let (mut counts, mut best_temperature) = (self.organelle_counts(), self.best_temperature);
        let (min_temperature, max_temperature) =
            MICROBE_GENES[MicrobeGene::BestTemperature as usize].kind.range();
        for _ in
            0..VARIANT_CHANGE_COUNTS[random.next_below(VARIANT_CHANGE_COUNTS.len() as u32) as usize]
        {
            let mutation =
                DesignMutation::ALL[random.next_below(DesignMutation::ALL.len() as u32) as usize];
            if matches!(mutation, DesignMutation::LoseOrganelle | DesignMutation::SwapOrganelle) {
                remove_random_organelle(&mut counts, random);
            }
            if matches!(mutation, DesignMutation::GainOrganelle | DesignMutation::SwapOrganelle) {
                let count = &mut counts[random.next_below(ORGANELLE_KIND_COUNT as u32) as usize];
                *count = (*count + 1).min(MAX_ORGANELLES_PER_KIND as u32);
            }
            if mutation == DesignMutation::ShiftTemperature {
                let shift = (TEMPERATURE_MUTATION_DEVIATION * random.approx_normal()).round();
                best_temperature =
                    (best_temperature + shift).clamp(min_temperature, max_temperature);
            }
        }
        Self::new(counts, best_temperature)
    }

    /// Lists the differences from `parent` as phrases such as "+1 pilus".
    pub(crate) fn describe_changes_from(&self, parent: &Self) -> Vec<String> {
        let count_pairs = MICROBE_GENES
            .iter()
            .zip(self.organelle_counts().into_iter().zip(parent.organelle_counts()));
        let organelle_changes =
            count_pairs.filter(|(_, (new, old))| new != old).map(|(spec, (new, old))| {
                let (sign, difference) = (if new > old { '+' } else { '−' }, new.abs_diff(old));
                let name = if difference == 1 {
                    spec.label.to_lowercase()
                } else {
                    spec.name.replace('_', " ")
                };
                format!("{sign}{difference} {name}")
            });
        let [new, old] = [self, parent].map(|design| design.best_temperature as i32);
        organelle_changes
            .chain((new != old).then(|| format!("best at {new} °C, not {old}")))
            .collect()
    }
}
