//! The plant and orgot species of a world, living and extinct, and their ancestry.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::dna::Dna;
use super::genes::animal::{ANIMAL_GENES, AnimalGene};
use super::genes::plant::{PLANT_GENES, PlantGene};
use super::genes::{AnimalGenome, PlantGenome};
use super::orgots::diet::Diet;
use crate::base::colour::Colour;
use crate::base::error::{Error, Result};
use crate::base::names::{named_enum, to_name_key};
use crate::base::parameters::ParameterSpec;
use crate::script::Script;

/// Identifies a species in [`Lineages`]. Ids start at 1, so that a tile can store 0 for "none".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpeciesId(pub u16);

impl SpeciesId {
    /// No species.
    pub(super) const NONE: Self = Self(0);

    /// The zero-based index into per-species arrays. The id must not be [`Self::NONE`].
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

named_enum! {
    /// A species' position in the food chain. An animal's follows its main diet.
    TrophicLevel as "level" {
        /// A producer.
        Plant = "plant",
        /// A primary consumer, which eats plants or plankton.
        Primary = "primary",
        /// A secondary consumer, which hunts.
        Secondary = "secondary",
        /// An eater of litter and carcasses.
        Detritivore = "detritivore",
    }
}

impl TrophicLevel {
    /// The gene table of species at this level.
    pub(crate) fn gene_table(self) -> &'static [ParameterSpec] {
        if self == Self::Plant { &PLANT_GENES } else { &ANIMAL_GENES }
    }

    /// The main diet of `genes`, which were derived from a species of this level. A diet of this
    /// level wins a tie. `None` for a plant, or if no diet is expressed.
    pub(super) fn find_main_diet(self, genes: &[i16]) -> Option<Diet> {
        let genome = (self != Self::Plant).then(|| AnimalGenome::from_values(genes))?;
        let diets = Diet::ALL.into_iter().rev().filter(|&diet| genome.can_eat(diet));
        diets.max_by_key(|diet| (genome.get_raw(diet.to_gene()), diet.to_level() == self))
    }

    /// The level that fits `genes`, which were derived from a species of this level.
    pub(crate) fn reclassify(self, genes: &[i16]) -> Self {
        self.find_main_diet(genes).map_or(self, Diet::to_level)
    }
}

named_enum! {
    /// One fifth of the size gene's range.
    SizeClass as "size class" {
        /// From 0 to 0.2.
        Tiny = "tiny",
        /// From 0.2 to 0.4.
        Small = "small",
        /// From 0.4 to 0.6.
        Medium = "medium",
        /// From 0.6 to 0.8.
        Large = "large",
        /// From 0.8 to 1.
        Giant = "giant",
    }
}

impl SizeClass {
    /// The class that contains `size`, a value from 0 to 1.
    fn from_size_gene(size: f64) -> Self {
        Self::ALL[((size * 5.0) as usize).min(4)]
    }

    /// The size at the middle of this class.
    pub(super) fn to_size_gene(self) -> f64 {
        (f64::from(self as u8) + 0.5) / 5.0
    }
}

/// A plant or orgot species.
#[derive(Clone, Debug)]
pub(crate) struct Species {
    /// Unique within a world.
    pub(crate) name: String,
    /// The species from which it descends directly.
    pub(crate) parent: Option<SpeciesId>,
    /// Its position in the food chain.
    pub(crate) level: TrophicLevel,
    /// The food that has lately given it the most energy. `None` for a plant, and for an orgot that
    /// has no diet.
    pub(crate) diet: Option<Diet>,
    /// Its colour on the map and in charts.
    pub(crate) colour: Colour,
    /// Whether the repopulation rule adds and limits its members.
    pub(crate) repopulating: bool,
    /// The encoded genes that newly placed members get: the founders', with any species-wide edits.
    pub(crate) genome: Vec<i16>,
    /// The script that newly placed members get.
    pub(super) script: Option<Arc<Script>>,
    /// Whether a newly placed orgot gets the temperature of its tile as its `temperature` gene.
    pub(super) is_acclimatised_when_placed: bool,
    /// The consensus DNA at its origin. Plants do not use it.
    pub(crate) dna: Dna,
}

impl Species {
    /// A species with no parent and no script, which is not marked for repopulation.
    pub(super) fn new(name: String, level: TrophicLevel, colour: Colour, genome: Vec<i16>) -> Self {
        Self {
            dna: Dna::from_species_name(&name),
            diet: level.find_main_diet(&genome),
            name,
            parent: None,
            level,
            colour,
            repopulating: false,
            genome,
            script: None,
            is_acclimatised_when_placed: false,
        }
    }

    /// Sets an animal's main diet, and the level that follows from it.
    pub(super) fn set_diet(&mut self, diet: Diet) {
        (self.diet, self.level) = (Some(diet), diet.to_level());
    }

    /// Sets an animal's main diet and level to those of `genes`. With no diet, the level stays.
    pub(super) fn set_diet_from_genes(&mut self, genes: &[i16]) {
        self.diet = self.level.find_main_diet(genes);
        self.level = self.diet.map_or(self.level, Diet::to_level);
    }

    /// The class of the size gene in [`Self::genome`].
    pub(crate) fn size_class(&self) -> SizeClass {
        SizeClass::from_size_gene(match self.level {
            TrophicLevel::Plant => {
                PlantGenome::from_values(&self.genome).get_fraction(PlantGene::Size)
            }
            _ => AnimalGenome::from_values(&self.genome).get_fraction(AnimalGene::Size),
        })
    }
}

/// Every species that a world has had, in order of origin. None is ever removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineages {
    species: Vec<Species>,
    /// Keyed by [`to_name_key`]. A species' name never changes.
    ids_by_name: BTreeMap<String, SpeciesId>,
}

impl Lineages {
    /// Appends `species` and returns its id.
    pub(crate) fn add_species(&mut self, species: Species) -> SpeciesId {
        let id = SpeciesId(self.species.len() as u16 + 1);
        self.ids_by_name.entry(to_name_key(&species.name)).or_insert(id);
        self.species.push(species);
        id
    }

    /// The number of species, including extinct ones.
    pub(crate) fn len(&self) -> usize {
        self.species.len()
    }

    /// Iterates over the species in id order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (SpeciesId, &Species)> {
        (1..).map(SpeciesId).zip(&self.species)
    }

    /// The species with `id`, if there is one.
    pub(crate) fn get(&self, id: SpeciesId) -> Option<&Species> {
        self.species.get(usize::from(id.0).checked_sub(1)?)
    }

    /// Like [`Self::find_by_name`], but fails with an error that lists the valid names.
    pub(crate) fn require_by_name(&self, name: &str) -> Result<SpeciesId> {
        let names = self.species.iter().map(|species| species.name.as_str());
        self.find_by_name(name).ok_or_else(|| Error::unknown_name("species", name, names))
    }

    /// The id of the species called `name`, compared by [`to_name_key`].
    pub(crate) fn find_by_name(&self, name: &str) -> Option<SpeciesId> {
        self.ids_by_name.get(&to_name_key(name)).copied()
    }

    /// Whether `species` is `ancestor` or descends from it.
    pub(crate) fn is_same_or_descendant(&self, species: SpeciesId, ancestor: SpeciesId) -> bool {
        std::iter::successors(Some(species), |&id| self[id].parent).any(|id| id == ancestor)
    }
}

impl Index<SpeciesId> for Lineages {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[id.index()]
    }
}

impl IndexMut<SpeciesId> for Lineages {
    fn index_mut(&mut self, id: SpeciesId) -> &mut Species {
        &mut self.species[id.index()]
    }
}
