//! The report on a neutral DNA sequence.

use serde::Serialize;
use tsify::Tsify;

use crate::planet::Planet;
use crate::planet::dna::{DNA_LENGTH, Dna};
use crate::planet::orgots::OrgotIndex;
use crate::planet::species::{SpeciesId, TrophicLevel};

/// A sequence, compared with a related one.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct DnaReport {
    /// The letters A, C, G and T.
    sequence: String,
    /// The sites, from 0, at which it differs from the related sequence.
    changed_sites: Vec<usize>,
    /// A sentence that names the related sequence and counts the differences.
    caption: String,
}

impl DnaReport {
    /// The consensus of the species `id`, compared with that of its parent species, or with its own
    /// founders if it has none. `None` for a plant.
    pub(super) fn for_species(planet: &Planet, id: SpeciesId) -> Option<Self> {
        let species = &planet.lineages()[id];
        (species.level != TrophicLevel::Plant).then(|| {
            let (reference, reference_name) = match species.parent {
                Some(parent) => {
                    (planet.compute_consensus_dna(parent), &*planet.lineages()[parent].name)
                }
                None => (species.dna, "its founders"),
            };
            Self::new(planet.compute_consensus_dna(id), reference, reference_name)
        })
    }

    /// The sequence of the orgot at `index`, compared with that of its species at its origin.
    pub(super) fn for_orgot(planet: &Planet, index: OrgotIndex) -> Self {
        let species = &planet.lineages()[planet.orgots().states[index].species];
        Self::new(
            planet.orgots().histories[index].heritage.dna,
            species.dna,
            "the first of its species",
        )
    }

    fn new(dna: Dna, reference: Dna, reference_name: &str) -> Self {
        let [sequence, reference] = [dna, reference].map(String::from);
        let sites = sequence.bytes().zip(reference.bytes()).enumerate();
        let changed_sites: Vec<_> =
            sites.filter(|(_, (own, other))| own != other).map(|(site, _)| site).collect();
        let caption = format!(
            "Differences from {reference_name}: {} of {DNA_LENGTH} bases. This DNA sets no trait; it drifts with time.",
            changed_sites.len()
        );
        Self { sequence, changed_sites, caption }
    }
}
