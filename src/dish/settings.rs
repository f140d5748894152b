//! The table of a dish's settings.

use crate::base::parameters::ParameterKind::Fraction;
use crate::base::parameters::{
    ParameterSpec, choice_of, integer_range, parameter_table, real_range,
};
use crate::base::settings::{SettingKey, SettingValues};

parameter_table! { DishSetting, DISH_SETTINGS:
    "Founding" {
        Layout "layout" "Layout": choice_of(&["scattered", "wells", "far_springs"]), 0; "Springs scattered at random; four sealed wells, each with chemicals of its own; or two strong springs far apart." "Wells keep strains apart; far springs leave most of the dish bare.",
        Springs "springs" "Springs": integer_range(0, 1000), 24; "Springs for every 96×96 tiles, unless the layout is far_springs." "Few springs feed few cells.",
        SpringRate "spring_rate" "Spring rate": integer_range(0, 1000), 32; "The units of each of its chemicals that a spring gives in a turn." "A weak spring feeds few cells; a strong one eases competition.",
        Broth "broth" "Broth": integer_range(0, 10000), 20; "The units of each chemical that a tile starts with." "It is soon eaten or washed out.",
        Founders "founders" "Founders": integer_range(0, 9216), 2000; "Cells for every 96×96 tiles." "With few random cells, none may have genes that work.",
    }
    "Environment" {
        Flow "flow" "Flow": real_range(0.0, 10.0), 1; "Multiplies what every spring gives." "Less flow feeds fewer cells.",
        Light "light" "Light": Fraction, 0; "Each tile's chance in a turn of making a unit of A." "It gives only A, so it feeds few diets.",
        SpringChange "spring_change" "Changing springs": integer_range(0, 100000), 0; "Once in this many turns, one spring takes two new chemicals; 0 for never." "Cells that live on that spring may starve.",
        Mutation "mutation" "Mutation": real_range(0.0, 10.0), 1; "Multiplies every chance of mutation; 0 turns mutation off." "More speeds evolution, but most changes do harm.",
    }
}

impl SettingKey for DishSetting {
    const TABLE: &[ParameterSpec] = &DISH_SETTINGS;
}

/// A value for each row of [`DISH_SETTINGS`].
pub(crate) type DishSettings = SettingValues<DishSetting, { DISH_SETTINGS.len() }>;
