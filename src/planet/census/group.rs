//! Selects the subject of a view or a stop condition: a species, a trophic level, or all animals.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::base::error::{Error, Result};
use crate::base::names::is_same_name;
use crate::planet::species::{Lineages, SpeciesId, TrophicLevel};

/// A species, a trophic level or all animals, as users name them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a species' or a level's name, or \"animals\""
)]
pub enum GroupSelector {
    /// A species' name if one matches, or else a level's name or `animals`.
    Named(String),
    /// One species.
    Species {
        /// The species' name.
        species: String,
    },
    /// One trophic level, or all animals.
    Level {
        /// A level's name, or `animals`.
        level: String,
    },
}

/// A set of species whose populations are counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpeciesGroup {
    /// One species.
    Species(SpeciesId),
    /// All species of one trophic level.
    Level(TrophicLevel),
    /// All species that are not plants.
    Animals,
}

impl GroupSelector {
    /// Looks up the selected group. Fails if no species or level has the name.
    pub(crate) fn resolve_group(&self, lineages: &Lineages) -> Result<SpeciesGroup> {
        let find_aggregate = |name: &str| {
            let has_name = |group: &SpeciesGroup| {
                is_same_name(group.get_name(lineages), name)
                    || is_same_name(group.get_label(lineages), name)
            };
            SpeciesGroup::AGGREGATES.into_iter().find(has_name)
        };
        let level_names =
            SpeciesGroup::AGGREGATES.into_iter().map(|group| group.get_name(lineages));
        match self {
            Self::Species { species } => {
                lineages.require_by_name(species).map(SpeciesGroup::Species)
            }
            Self::Level { level } => find_aggregate(level)
                .ok_or_else(|| Error::unknown_name("level", level, level_names)),
            Self::Named(name) => {
                let known_names =
                    level_names.chain(lineages.iter().map(|(_, species)| species.name.as_str()));
                let group = lineages
                    .find_by_name(name)
                    .map(SpeciesGroup::Species)
                    .or_else(|| find_aggregate(name));
                group.ok_or_else(|| Error::unknown_name("species or level", name, known_names))
            }
        }
    }
}

impl SpeciesGroup {
    /// The groups of more than one species, in the order of [`super::Census::level_history`].
    pub(crate) const AGGREGATES: [Self; 5] = [
        Self::Level(TrophicLevel::Plant),
        Self::Level(TrophicLevel::Primary),
        Self::Level(TrophicLevel::Secondary),
        Self::Level(TrophicLevel::Detritivore),
        Self::Animals,
    ];

    /// The species' index, or for an aggregate its index in [`Self::AGGREGATES`].
    pub(crate) fn species_or_aggregate_index(self) -> usize {
        match self {
            Self::Species(id) => id.index(),
            Self::Level(level) => level as usize,
            Self::Animals => TrophicLevel::ALL.len(),
        }
    }

    /// Whether `species` belongs to this group.
    pub(crate) fn contains_species(self, species: SpeciesId, lineages: &Lineages) -> bool {
        match self {
            Self::Species(id) => id == species,
            Self::Level(level) => lineages[species].level == level,
            Self::Animals => lineages[species].level != TrophicLevel::Plant,
        }
    }

    /// The name used in tables and queries.
    pub(crate) fn get_name(self, lineages: &Lineages) -> &str {
        match self {
            Self::Species(id) => &lineages[id].name,
            Self::Level(level) => level.name(),
            Self::Animals => "animals",
        }
    }

    /// The name shown in charts.
    pub(crate) fn get_label(self, lineages: &Lineages) -> &str {
        match self {
            Self::Species(id) => &lineages[id].name,
            Self::Level(TrophicLevel::Plant) => "Plants",
            Self::Level(TrophicLevel::Primary) => "Plant eaters",
            Self::Level(TrophicLevel::Secondary) => "Hunters",
            Self::Level(TrophicLevel::Detritivore) => "Recyclers",
            Self::Animals => "Animals",
        }
    }
}
