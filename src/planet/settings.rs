//! The table of planet settings that a scenario or a command can change.

use crate::base::parameters::ParameterKind::{Boolean, Fraction};
use crate::base::parameters::{
    ParameterSpec, choice_of, integer_range, parameter_table, real_range,
};
use crate::base::settings::{SettingKey, SettingValues};

parameter_table! {
    /// A row of [`PLANET_SETTINGS`].
    PlanetSetting, PLANET_SETTINGS:
    "Founding" {
        Sea "sea" "Sea": Fraction, 0.4; "The share of the map under the sea." "More sea leaves less land for plants and walkers.",
        Depth "depth" "Depth": integer_range(10, 6000), 3800; "Metres to the floor of the deepest sea." "Deep water is dark.",
        LandScale "land_scale" "Land scale": integer_range(10, 1000), 110; "The width in tiles of a typical land mass." "Small lands may feed no hunters.",
        Warmth "warmth" "Warmth": real_range(-40.0, 40.0), 0; "Degrees added to every tile." "Species whose biomes vanish are not founded.",
        Relief "relief" "Relief": Fraction, 1; "How high the land rises; 0 is a flat plain, 100 m up." "High ground is cold; flat ground has fewer biomes.",
        Zones "climate_zones" "Climate zones": Fraction, 1; "How much the warmth differs from north to south; 0 is 17.5 °C everywhere." "An even climate has fewer biomes.",
        Ponds "ponds" "Ponds": real_range(0.0, 0.2), 0.015; "The share of land tiles that are ponds." "With few, land animals must walk far to drink.",
        Founders "founders" "Least founders": integer_range(2, 1000), 20; "An animal species is founded in a biome only if this many fit the budget." "A high number leaves out rare species, hunters first.",
        DarkAlleles "dark_alleles" "Dark coat alleles": Fraction, 0.4; "The share of the founders' coat alleles that are dark." "At 0 or 1, selection has no second coat to work on.",
        MarkerAlleles "marker_alleles" "Marker B alleles": Fraction, 0.5; "The share of the founders' marker alleles that are B." "Near 0 or 1, drift soon loses the rarer allele.",
    }
    "Light" {
        Sunlight "sunlight" "Sunlight": real_range(0.0, 10.0), 1; "Multiplies the light everywhere." "Less light feeds fewer orgots; more brings crowding.",
        DayLength "day_length" "Day length": integer_range(2, 10000), 100; "Ticks in a day and its night." "Long days bring long nights, in which plants gain nothing.",
        Night "night" "Night": Fraction, 0.3; "The share of each day that is dark." "Plants gain nothing in the dark.",
        YearLength "year_length" "Year length": integer_range(64, 100000), 1200; "Ticks in a year." "Long years bring long winters.",
        Seasons "seasons" "Seasons": Fraction, 1; "How strongly light follows the seasons; 0 is not at all." "Strong seasons bring lean winters.",
        PondMode "pond_mode" "Pond mode": Boolean, 0; "Treats the map as a pond seen from the side: light fades from top to bottom." "Plants near the bottom get little light.",
        WholeWorldCrowding "whole_world_crowding" "Whole-world crowding": Boolean, 0; "Measures crowding over the whole map, not over a tile and its neighbours." "A plant gains nothing by standing apart.",
        TileCapacity "tile_capacity" "Tile capacity": integer_range(10, 5000), 120; "The biomass on a tile that leaves no light." "A low capacity starves large plants; a high one weakens competition for light.",
        Plankton "plankton" "Plankton": real_range(0.0, 10.0), 1; "Multiplies the plankton. Above 1, microbes get more light and sulphide; below 1, fewer of them can be strained." "Filter feeders, and their hunters, rise and fall with it.",
    }
    "Microbes" {
        AutoEvo "auto_evo" "Microbes evolve": Boolean, 1; "In each epoch, microbe species change, split and spread to neighbouring patches (auto-evo)." "With it off, no microbe adapts or settles an emptied patch.",
        MicrobeSpecies "microbe_species" "Species in a patch": integer_range(1, 12), 5; "The most microbe species that one patch holds. A newcomer to a full patch must oust one." "More species make each epoch slower.",
    }
    "Orgots" {
        Upkeep "upkeep" "Cost of living": real_range(0.0, 10.0), 1; "Multiplies the food that an orgot burns each tick." "Dearer living feeds fewer orgots.",
        StepCost "step_cost" "Cost of moving": real_range(0.0, 10.0), 1; "Multiplies the food that a step burns." "Dearer steps feed fewer orgots.",
        ClimateCost "climate_cost" "Cost of climate": real_range(0.0, 10.0), 1; "Multiplies the food that an orgot burns away from its best temperature." "A high cost keeps each orgot to one climate.",
        KillChance "kill_chance" "Kill chance": real_range(0.0, 10.0), 0.8; "The chance that an attack kills, before skill, strength, looks, cover and wariness." "Too low, and hunters starve; a high one costs their prey more lives.",
        Wounds "wounds" "Wounds": real_range(0.0, 10.0), 1; "Multiplies the harm that prey does to a hunter, in a failed attack or when cornered." "Heavy wounds hold hunters in check, but kill a grazer that takes up hunting.",
        Wariness "wariness" "Wariness": integer_range(0, 1000), 80; "For this many ticks after seeing a predator, prey is a tenth as easy to catch." "Prey that stays wary for long feeds fewer hunters.",
    }
    "Inheritance" {
        Mutation "mutation" "Mutation": real_range(0.0, 10.0), 1; "Multiplies every mutation rate; 0 turns mutation off." "More speeds evolution, but most changes do harm.",
        DnaMutation "dna_mutation" "DNA mutation": real_range(0.0, 10.0), 0.3; "The mean number of an orgot's 256 DNA bases that change at birth." "Fast change splits species sooner, but leaves fewer mates within each.",
        AlleleMutation "allele_mutation" "Coat and marker mutation": Fraction, 0; "The chance that a coat or marker allele flips at birth." "Allele frequencies then change without selection or drift.",
        DominantCoat "dominant_coat" "Dominant coat": choice_of(&["dark", "light"]), 0; "The coat of an orgot with one allele of each kind." "The other allele hides from selection in heterozygotes.",
        Mixing "mixing" "Mixing": Boolean, 0; "Draws each father from the whole species, not from next door." "Distance no longer keeps groups apart.",
        MatingDistance "mating_distance" "Mating distance": Fraction, 0.13; "Two orgots cannot breed if their DNA and ways of life differ by more than this, nor two plants if their genes do. A group that stays this far from the rest becomes a new species." "A short distance leaves fewer mates; a long one stops species from splitting.",
        Litters "litters" "Litters per mating": integer_range(1, 20), 3; "The litters that one mating fathers." "More litters from one father mix genes more slowly.",
    }
    "Repopulation" {
        Repopulation "repopulation" "Repopulation": Boolean, 0; "Adds and limits the species marked as repopulating, by the world's chloroplasts." "The world no longer stands on its own.",
        RepopulationThreshold "repopulation_threshold" "Threshold": integer_range(0, 10000000), 500; "Batches are added while the world holds fewer units of 16,000 chloroplasts than this." "A high one keeps adding to a crowded world.",
        RepopulationMaximum "repopulation_maximum" "Maximum": integer_range(0, 10000000), 100000; "Marked species cannot breed while the world holds more units than this." "A low one stops the marked species from breeding, and so from evolving.",
        RepopulationBatch "repopulation_batch" "Batch": integer_range(1, 10000), 50; "The individuals added at a time." "Large batches swamp what has evolved.",
        RepopulationCooldown "repopulation_cooldown" "Cool-down": integer_range(1, 100000), 100; "The least number of ticks between batches." "A long wait lets grazers starve.",
    }
}

impl SettingKey for PlanetSetting {
    const TABLE: &[ParameterSpec] = &PLANET_SETTINGS;
}

/// A value for each [`PlanetSetting`].
pub(crate) type PlanetSettings = SettingValues<PlanetSetting, { PLANET_SETTINGS.len() }>;
