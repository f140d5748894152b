//! The table of plant genes, and the options of its choice genes.

use crate::base::names::named_enum;
use crate::base::parameters::ParameterKind::Fraction;
use crate::base::parameters::{choice_of, integer_range, parameter_table};

named_enum! {
    /// The options of the `form` gene.
    GrowthForm as "form" {
        /// Grows fastest.
        Grass = "grass",
        /// Grows 10% slower than grass.
        Shrub = "shrub",
        /// Grows 30% slower than grass. Only climbers and fliers reach its food.
        Tree = "tree",
        /// Lives on water.
        Floating = "floating",
    }
}

named_enum! {
    /// The options of the `seed_spread` gene.
    SeedDispersal as "seed spread" {
        /// Seeds fall on an adjacent tile.
        Dropped = "dropped",
        /// Seeds drift up to 8 tiles.
        Drifting = "drifting",
        /// Seeds attach to passing orgots.
        Sticky = "sticky",
        /// Fruit eaters carry the seeds.
        InFruit = "in_fruit",
    }
}

parameter_table! {
    /// A row of [`PLANT_GENES`].
    PlantGene, PLANT_GENES:
    "Body" {
        Form "form" "Form": choice_of(&GrowthForm::NAMES), 0, Never;
            "Trees hold their food out of reach; floating plants live on water." "Wood slows growth: a shrub by 10%, a tree by 30%.",
        Size "size" "Size": Fraction, 0.3, Step;
            "A larger plant catches more light." "Dearer seeds, and it crowds itself.",
        Chloroplasts "chloroplasts" "Chloroplasts": integer_range(0, 32000), 16000, Scale;
            "Turn light into growth." "Their upkeep rises faster than their yield, most of all in a crowd.",
        Nectar "nectar" "Nectar": Fraction, 0, Step;
            "Draws pollinators, whose pollen makes seeds sprout more often." "Up to 45% of growth.",
        Fruit "fruit" "Fruit": Fraction, 0, Step;
            "Draws fruit-eaters, who carry seeds that are spread in fruit." "Up to 45% of growth.",
    }
    "Climate" {
        Temperature "temperature" "Best temperature": integer_range(-30, 50), 15, Step;
            "The mean temperature, in °C, at which it grows best." "It grows less at any other.",
        TemperatureTolerance "temperature_tolerance" "Temperature tolerance": integer_range(2, 60), 14, Scale;
            "How many degrees from its best it can still grow." "Up to 40% of growth.",
        Moisture "moisture" "Best moisture": Fraction, 0.5, Step;
            "The rainfall at which it grows best, from desert (0) to rainforest (1)." "It grows less at any other.",
        MoistureTolerance "moisture_tolerance" "Moisture tolerance": Fraction, 0.4, Scale;
            "How far from its best moisture it can still grow." "Up to 40% of growth.",
    }
    "Life history" {
        Spread "seed_spread" "Seed spread": choice_of(&SeedDispersal::NAMES), 0, Jump;
            "Seeds drop next door, drift up to 8 tiles, stick to a passer-by, or ride in fruit." "Drifting and sticky seeds lose a quarter of their food.",
        Season "sprouting_season" "Sprouting season": choice_of(&["spring", "summer", "autumn", "winter"]), 0, Jump;
            "The season that its seeds wait for." "Waiting seeds can be eaten; late seedlings meet the winter.",
        LifeSpan "life_span" "Life span": integer_range(100, 30000), 4000, Scale;
            "The age in ticks at which it dies of old age." "1.5% of growth for each 1,000 ticks.",
        MutationRate "mutation_rate" "Mutation rate": Fraction, 0.1, Scale;
            "The chance that each gene changes in a seed." "Most changes to a good design do harm.",
    }
}
