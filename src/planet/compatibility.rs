//! Genetic distance, which decides whether two plants or two orgots can breed.

use super::dna::Dna;
use super::genes::animal::{ANIMAL_GENES, AnimalGene};
use super::genes::plant::PLANT_GENES;
use super::genes::{AnimalGenome, PlantGenome};
use super::heredity::compute_gene_difference;
use super::orgots::diet::Diet;
use super::settings::{PlanetSetting, PlanetSettings};
use super::species::{Species, TrophicLevel};

/// The distance that one unit of difference in a diet's share adds.
const DIET_WEIGHT: f64 = 0.18;
/// The genes, besides diet, that describe an orgot's way of life, each with the distance that a
/// difference of its whole range adds.
const NICHE_GENE_WEIGHTS: [(AnimalGene, f64); 6] = [
    (AnimalGene::Size, 0.4),
    (AnimalGene::FoodSize, 0.3),
    (AnimalGene::Walk, 0.065),
    (AnimalGene::Climb, 0.065),
    (AnimalGene::Swim, 0.065),
    (AnimalGene::Fly, 0.065),
];
/// The difference that one changed choice makes between two plants. It is too small to prevent
/// pollination by itself.
const PLANT_CHOICE_DIFFERENCE: f64 = 0.2;

/// An orgot's weighted diet shares and [`NICHE_GENE_WEIGHTS`].
type Niche = [f32; Diet::ALL.len() + NICHE_GENE_WEIGHTS.len()];

/// What the genetic distance of an organism is computed from.
#[derive(Clone, Copy, Debug)]
pub(super) enum MatingTraits {
    Plant(PlantGenome),
    Orgot { niche: Niche, dna: Dna },
}

impl MatingTraits {
    pub(super) fn from_orgot(genome: &AnimalGenome, dna: Dna) -> Self {
        let diets = genome.compute_diet_shares().map(|share| DIET_WEIGHT * share);
        let others = NICHE_GENE_WEIGHTS.map(|(gene, weight)| {
            weight * genome.get_number(gene) / ANIMAL_GENES[gene as usize].gene_scale()
        });
        let mut niche = Niche::default();
        niche
            .iter_mut()
            .zip(diets.into_iter().chain(others))
            .for_each(|(axis, value)| *axis = value as f32);
        Self::Orgot { niche, dna }
    }

    /// The traits of the design of `species`, with the DNA of its origin.
    pub(super) fn from_species(species: &Species) -> Self {
        match species.level {
            TrophicLevel::Plant => Self::Plant(PlantGenome::from_values(&species.genome)),
            _ => Self::from_orgot(&AnimalGenome::from_values(&species.genome), species.dna),
        }
    }

    /// These traits with every diet's share at 0.
    pub(super) fn without_diet(mut self) -> Self {
        if let Self::Orgot { niche, .. } = &mut self {
            niche[..Diet::ALL.len()].fill(0.0);
        }
        self
    }

    /// Between plants, the root mean square of the genes' differences. Between orgots, the
    /// Euclidean distance over their ways of life and the fraction of their DNA that differs.
    pub(super) fn compute_distance(&self, other: &Self) -> f64 {
        match (self, other) {
            (Self::Plant(genome), Self::Plant(other_genome)) => {
                compute_plant_distance(genome, other_genome)
            }
            (Self::Orgot { niche, dna }, Self::Orgot { niche: other_niche, dna: other_dna }) => {
                let squares = niche.iter().zip(other_niche).map(|(a, b)| (a - b) * (a - b));
                let dna_distance = dna.compute_distance(other_dna);
                (f64::from(squares.sum::<f32>()) + dna_distance * dna_distance).sqrt()
            }
            _ => f64::INFINITY,
        }
    }

    /// Whether the distance to `other` is within the `mating_distance` setting.
    pub(super) fn can_interbreed(&self, other: &Self, settings: &PlanetSettings) -> bool {
        self.compute_distance(other) <= settings.get(PlanetSetting::MatingDistance)
    }
}

fn compute_plant_distance(genome: &PlantGenome, other: &PlantGenome) -> f64 {
    let genes = PLANT_GENES.iter().zip(genome.values()).zip(other.values());
    let squares = genes.map(|((spec, &a), &b)| {
        let difference = if spec.kind.is_numeric() {
            compute_gene_difference(spec, a, b)
        } else {
            PLANT_CHOICE_DIFFERENCE * f64::from(a != b)
        };
        difference * difference
    });
    (squares.sum::<f64>() / PLANT_GENES.len() as f64).sqrt()
}
