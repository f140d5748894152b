//! Inherited looks: how well an orgot hides on the ground, and how females judge its ornament.

use crate::planet::biomes::BiomeSpec;
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::settings::{PlanetSetting, PlanetSettings};

const LIGHT_COAT_LIGHTNESS: f64 = 0.85;
const DARK_COAT_LIGHTNESS: f64 = 0.3;
/// The change in visibility per unit of distance between an orgot's markings and the ground's.
const MARKINGS_WEIGHT: f64 = 0.5;
/// The visibility that a full ornament adds.
const ORNAMENT_VISIBILITY: f64 = 2.0;
/// The pattern that hides best, per unit of a biome's cover.
const PATTERN_PER_COVER: f64 = 2.5;

/// The values of the `redness`, `blueness` and `pattern` genes.
type Markings = [f64; 3];

/// A grey coat with no pattern.
const PLAIN_MARKINGS: Markings = [0.5, 0.5, 0.0];

/// The markings that hide an orgot best in `biome`.
fn compute_ground_markings(biome: &BiomeSpec) -> Markings {
    let [redness, blueness] = biome.ground_colour.to_opponent_axes();
    [redness, blueness, PATTERN_PER_COVER * biome.cover]
}

impl AnimalGenome {
    /// Whether the coat alleles give a dark coat, under the dominance setting.
    pub(crate) fn has_dark_coat(&self, settings: &PlanetSettings) -> bool {
        self.get_raw(AnimalGene::Coat) > i16::from(settings.is_enabled(PlanetSetting::DominantCoat))
    }

    /// The size of the ornament that the orgot grows. Only a sexual male has one.
    pub(crate) fn get_displayed_ornament(&self, is_female: bool) -> f64 {
        if is_female || self.is_asexual() { 0.0 } else { self.get_fraction(AnimalGene::Ornament) }
    }

    /// This genome with no ornament if `is_female`, for drawing one individual.
    pub(crate) fn with_ornament_of_sex(mut self, is_female: bool) -> Self {
        if is_female {
            self.set_raw(AnimalGene::Ornament, 0);
        }
        self
    }

    /// The difference in lightness between the orgot's coat and the ground of `biome`.
    pub(super) fn compute_coat_contrast(
        &self,
        biome: &BiomeSpec,
        settings: &PlanetSettings,
    ) -> f64 {
        let is_dark = self.has_dark_coat(settings);
        let lightness = if is_dark { DARK_COAT_LIGHTNESS } else { LIGHT_COAT_LIGHTNESS };
        (lightness - biome.ground_colour.lightness()).abs()
    }

    /// How much the orgot's colour, pattern and ornament show in `biome`. It is 1 for a plain grey
    /// orgot, and at least 0.5.
    pub(crate) fn compute_visibility(&self, is_female: bool, biome: &BiomeSpec) -> f64 {
        let ground = compute_ground_markings(biome);
        let compute_mismatch = |markings: Markings| {
            let squares =
                markings.iter().zip(ground).map(|(own, best)| (own - best) * (own - best));
            squares.sum::<f64>().sqrt()
        };
        let markings = [AnimalGene::Redness, AnimalGene::Blueness, AnimalGene::Pattern]
            .map(|gene| self.get_fraction(gene));
        1.0 + MARKINGS_WEIGHT * (compute_mismatch(markings) - compute_mismatch(PLAIN_MARKINGS))
            + ORNAMENT_VISIBILITY * self.get_displayed_ornament(is_female)
    }

    /// The fraction of females with this genome that accept `male`.
    pub(super) fn compute_acceptance_probability(&self, male: &Self) -> f64 {
        let shortfall = 1.0 - male.get_fraction(AnimalGene::Ornament);
        // Squared, so that the weak preference that mutation leaves in any species selects nothing.
        let preference = self.get_fraction(AnimalGene::OrnamentPreference);
        let appeal = 1.0 - preference * preference * shortfall;
        appeal * appeal * appeal
    }
}
