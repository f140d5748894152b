//! Species designs: the species file format, and the built-in catalogue of founders.

pub mod bots;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::biomes::Biome;
use super::genes::GenomeEdits;
use super::genes::animal::AnimalGene;
use super::genes::plant::PlantGene;
use super::species::{SizeClass, Species, SpeciesId, TrophicLevel};
use crate::base::colour::Colour;
use crate::base::error::{Result, require};
use crate::base::file_type::FileType;
use crate::base::json;
use crate::base::names::validate_name;
use crate::base::parameters::ParameterValues;

/// The version of the species format.
pub(crate) const SPECIES_FORMAT_VERSION: u32 = 1;

/// The version of a species file that has no `format` field.
fn get_default_format_version() -> u32 {
    1
}

/// A species as users write it: an entry of the catalogue, or a species file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "a species")]
pub struct SpeciesDesign {
    /// The version of the species format.
    #[serde(default = "get_default_format_version")]
    pub format: u32,
    /// The species' name.
    pub name: String,
    /// Its position in the food chain.
    pub level: TrophicLevel,
    /// The biomes in which it can be founded. An empty list allows all.
    #[serde(default)]
    pub biomes: Vec<Biome>,
    /// The default for the `size` gene, as a class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<SizeClass>,
    /// The sizes of food that it eats. Their mean is the default for the `food_size` gene.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub eats: Vec<SizeClass>,
    /// Its colour on the map. An unused one is picked if this is left out.
    #[serde(default, alias = "color", skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string")]
    pub colour: Option<Colour>,
    /// Whether the repopulation rule applies to it. The default is true for plants only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repopulating: Option<bool>,
    /// The genes that differ from the defaults, by name.
    #[serde(default)]
    #[tsify(type = "Genome")]
    pub genome: ParameterValues,
}

/// Parses the species designs that are compiled into the crate.
pub(crate) fn load_built_in_catalogue() -> Vec<SpeciesDesign> {
    json::parse_typed("catalogue", include_str!("catalogue.json")).expect("catalogue.json is valid")
}

/// Taken from palettes designed for the common kinds of colour blindness.
const PALETTE: [u32; 12] = [
    0xe69f00, 0x56b4e9, 0xcc79a7, 0xd55e00, 0x0072b2, 0xf0e442, 0x009e73, 0x882255, 0x332288,
    0x44aa99, 0x999933, 0xaa4499,
];

/// The palette colour that differs most from `used_colours`.
pub(crate) fn pick_unused_colour(used_colours: &[Colour]) -> Colour {
    ColourPicker::from_palette(used_colours).pick_colour()
}

/// A tint of `parent` that differs most from `used_colours`. A plant's tint is weaker, so that it
/// still looks like foliage.
pub(super) fn pick_related_colour(
    parent: Colour,
    is_plant: bool,
    used_colours: &[Colour],
) -> Colour {
    let tints = PALETTE.into_iter().chain([0xffffff, 0x000000]).map(Colour::from_hex);
    let choices = tints.map(|tint| parent.mix_with(tint, if is_plant { 0.3 } else { 0.45 }));
    ColourPicker::new(choices, used_colours).pick_colour()
}

/// Picks the candidate colour that is least used, and then farthest from any used colour.
pub(super) struct ColourPicker {
    choices: Vec<ColourChoice>,
}

struct ColourChoice {
    colour: Colour,
    use_count: u32,
    /// The squared RGB distance to the nearest used colour.
    nearest_distance: u32,
}

impl ColourPicker {
    fn new(choices: impl Iterator<Item = Colour>, used_colours: &[Colour]) -> Self {
        let choices =
            choices.map(|colour| ColourChoice { colour, use_count: 0, nearest_distance: u32::MAX });
        let mut picker = Self { choices: choices.collect() };
        used_colours.iter().for_each(|&colour| picker.mark_used(colour));
        picker
    }

    /// A picker over the default palette.
    pub(super) fn from_palette(used_colours: &[Colour]) -> Self {
        Self::new(PALETTE.map(Colour::from_hex).into_iter(), used_colours)
    }

    /// Records one use of `used_colour`.
    pub(super) fn mark_used(&mut self, used_colour: Colour) {
        for choice in &mut self.choices {
            let (Colour(choice_rgb), Colour(used_rgb)) = (choice.colour, used_colour);
            let distance = choice_rgb
                .into_iter()
                .zip(used_rgb)
                .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                .sum();
            choice.use_count += u32::from(distance == 0);
            choice.nearest_distance = choice.nearest_distance.min(distance);
        }
    }

    /// Returns the best colour without marking it as used. The first candidate wins a tie.
    pub(super) fn pick_colour(&self) -> Colour {
        let best = self
            .choices
            .iter()
            .min_by_key(|choice| (choice.use_count, std::cmp::Reverse(choice.nearest_distance)));
        best.expect("the palette is not empty").colour
    }
}

impl SpeciesDesign {
    /// Parses and validates a species file.
    pub fn from_json(text: &str) -> Result<Self> {
        let value = json::parse_value("species file", text)?;
        json::check_format_version("species file", &value, SPECIES_FORMAT_VERSION)?;
        require!(FileType::Species.matches_json(&value), WrongFileType: "this is not a species file: it has no \"level\"");
        let design: Self = json::deserialize_json_value(value)
            .map_err(|error| error.with_context("species file"))?;
        design.build_species(&[], |_| Ok(None))?;
        Ok(design)
    }

    /// Whether this species can be founded in `biome`.
    pub(super) fn can_live_in(&self, biome: Biome) -> bool {
        self.biomes.is_empty() || self.biomes.contains(&biome)
    }

    /// Validates the design and builds its species. `resolve_species` maps the names in its slots
    /// to ids. If the design has no colour, it gets one that differs from `used_colours`.
    pub(crate) fn build_species(
        &self,
        used_colours: &[Colour],
        resolve_species: impl Fn(&str) -> Result<Option<SpeciesId>>,
    ) -> Result<Species> {
        validate_name(&self.name)?;
        require!(self.format <= SPECIES_FORMAT_VERSION, NewerFormat: "species format {} is from a newer Orgot", self.format);
        let table = self.level.gene_table();
        let mut genome: Vec<i16> = table.iter().map(|spec| spec.default_gene()).collect();
        let size_index = if self.level == TrophicLevel::Plant {
            PlantGene::Size as usize
        } else {
            AnimalGene::Size as usize
        };
        if let Some(class) = self.size {
            genome[size_index] = table[size_index].encode_gene(class.to_size_gene());
        }
        if self.level != TrophicLevel::Plant && !self.eats.is_empty() {
            let mean_food_size = self.eats.iter().map(|class| class.to_size_gene()).sum::<f64>()
                / self.eats.len() as f64;
            genome[AnimalGene::FoodSize as usize] =
                table[AnimalGene::FoodSize as usize].encode_gene(mean_food_size);
        }
        let edits = GenomeEdits::parse(table, &self.genome, resolve_species)?;
        edits.apply_to_genes(&mut genome);
        let colour = self.colour.unwrap_or_else(|| pick_unused_colour(used_colours));
        let species = Species {
            repopulating: self.repopulating.unwrap_or(self.level == TrophicLevel::Plant),
            is_acclimatised_when_placed: !edits
                .sets_animal_gene(self.level, AnimalGene::Temperature),
            script: edits.script.flatten(),
            ..Species::new(self.name.trim().into(), self.level, colour, genome)
        };
        let class = species.size_class();
        require!(
            self.size.is_none_or(|stated_class| stated_class == class),
            "its size gene makes it {}, which is not the size that it states",
            class.name()
        );
        Ok(species)
    }
}
