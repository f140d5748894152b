//! The kinds of food, and how an orgot's diet genes divide its digestion among them.

use crate::base::names::named_enum;
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::species::TrophicLevel;
use crate::planet::tiles::flag;

/// A diet gene is expressed from this value up. Below it, it has neither effect nor cost.
const DIET_THRESHOLD: f64 = 0.2;
/// Digestion grows as a diet's share to this power. Above 1, specialists beat a generalist.
const SPECIALISATION_EXPONENT: f64 = 1.3;
/// Multiplies the digestion of plankton by an orgot that cannot swim. Without it, fliers take the
/// sea from swimmers.
const SKIMMING_EFFICIENCY: f64 = 2.0 / 3.0;

/// A value for each diet, in the order of [`Diet::ALL`].
pub(crate) type DietArray<T> = [T; Diet::ALL.len()];

named_enum! {
    /// A kind of food. Each has a gene.
    #[derive(Default)]
    Diet as "diet" {
        #[default]
        Leaves = "leaves", Nectar = "nectar", Fruit = "fruit", Seeds = "seeds",
        Meat = "meat", Filter = "filter", Detritus = "detritus",
    }
}

impl Diet {
    pub(crate) fn to_gene(self) -> AnimalGene {
        match self {
            Self::Leaves => AnimalGene::Leaves,
            Self::Nectar => AnimalGene::Nectar,
            Self::Fruit => AnimalGene::Fruit,
            Self::Seeds => AnimalGene::Seeds,
            Self::Meat => AnimalGene::Meat,
            Self::Filter => AnimalGene::Filter,
            Self::Detritus => AnimalGene::Detritus,
        }
    }

    /// The food, as a sentence names it.
    pub(crate) fn food_name(self) -> &'static str {
        if self == Self::Filter { "plankton" } else { self.name() }
    }

    /// The trophic level of an animal with this main diet.
    pub(crate) fn to_level(self) -> TrophicLevel {
        match self {
            Self::Meat => TrophicLevel::Secondary,
            Self::Detritus => TrophicLevel::Detritivore,
            _ => TrophicLevel::Primary,
        }
    }

    /// The tile flag that signals this food, or 0 if it is not grazed.
    #[inline]
    pub(crate) fn to_tile_flags(self) -> u16 {
        match self {
            Self::Leaves => flag::LEAVES,
            Self::Nectar => flag::NECTAR,
            Self::Fruit => flag::FRUIT,
            Self::Seeds => flag::SEEDS,
            Self::Meat | Self::Filter => 0,
            Self::Detritus => flag::DETRITUS,
        }
    }

    /// The fraction of a meal that a specialist of `size` digests. A larger gut digests more,
    /// especially of coarse food; without that advantage, every lineage evolves to the minimum size.
    fn compute_specialist_efficiency(self, size: f64) -> f64 {
        const REFERENCE_SIZE: f64 = 0.4;
        let (reference_efficiency, coarseness) = match self {
            Self::Leaves => (0.48, 0.5),
            Self::Nectar => (0.95, 0.2),
            Self::Fruit => (0.8, 0.3),
            Self::Seeds => (0.85, 0.3),
            Self::Meat => (0.7, 0.4),
            Self::Filter => (0.55, 0.15),
            Self::Detritus => (0.24, 0.4),
        };
        let compute_gut_factor = |size: f64| size / (size + coarseness);
        (reference_efficiency * compute_gut_factor(size) / compute_gut_factor(REFERENCE_SIZE))
            .min(0.98)
    }
}

impl AnimalGenome {
    /// Whether the gene for `diet` is high enough for the orgot to eat that food.
    pub(crate) fn can_eat(&self, diet: Diet) -> bool {
        self.get_fraction(diet.to_gene()) >= DIET_THRESHOLD
    }

    /// The diet with the highest gene, or `None` if it eats nothing. The first diet wins a tie.
    pub(crate) fn find_main_diet(&self) -> Option<Diet> {
        let diets = Diet::ALL.into_iter().rev().filter(|&diet| self.can_eat(diet));
        diets.max_by_key(|diet| self.get_raw(diet.to_gene()))
    }

    /// The value of each diet gene that is expressed, and 0 for the others.
    fn get_expressed_diet_genes(&self) -> DietArray<f64> {
        Diet::ALL.map(|diet| f64::from(self.can_eat(diet)) * self.get_fraction(diet.to_gene()))
    }

    /// Each diet's share of the expressed diet genes. They sum to 1, or to 0 if it eats nothing.
    pub(crate) fn compute_diet_shares(&self) -> DietArray<f64> {
        let genes = self.get_expressed_diet_genes();
        let scale = 1.0 / genes.iter().sum::<f64>().max(DIET_THRESHOLD);
        genes.map(|gene| gene * scale)
    }

    /// The fraction of a meal of each diet that the orgot digests.
    pub(crate) fn compute_digestion(&self) -> DietArray<f64> {
        let gut_development = self.get_expressed_diet_genes().iter().sum::<f64>().min(1.0);
        let (shares, size) = (self.compute_diet_shares(), self.get_fraction(AnimalGene::Size));
        Diet::ALL.map(|diet| {
            let specialisation = match shares[diet as usize] {
                share @ (0.0 | 1.0) => share,
                share => libm::pow(share, SPECIALISATION_EXPONENT),
            };
            let is_skimming = diet == Diet::Filter && !self.is_enabled(AnimalGene::Swim);
            diet.compute_specialist_efficiency(size)
                * specialisation
                * gut_development
                * if is_skimming { SKIMMING_EFFICIENCY } else { 1.0 }
        })
    }
}
