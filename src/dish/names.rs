//! The names and indices of the dish's chemicals, sensors, actions and reaction routes.

/// The chemical at index `i` has mass `i + 1`.
pub(crate) const CHEMICALS: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];
/// A to H as a bit mask, in which bit 0 is A.
pub(super) const ALL_CHEMICALS: u8 = 0xff;
/// A to D as a bit mask.
pub(crate) const POSITIVE_IONS: u8 = 0x0f;
/// E to H as a bit mask.
pub(super) const NEGATIVE_IONS: u8 = 0xf0;

/// What a receptor can read.
#[rustfmt::skip]
pub(crate) const SENSORS: [&str; 32] = [
    "reserve_a", "reserve_b", "reserve_c", "reserve_d", "reserve_e", "reserve_f", "reserve_g", "reserve_h",
    "outside_a", "outside_b", "outside_c", "outside_d", "outside_e", "outside_f", "outside_g", "outside_h",
    "side_east", "side_south_east", "side_south_west", "side_west", "side_north_west", "side_north_east",
    "neighbours", "kin", "strangers", "health", "age", "mass", "just_bitten", "primary_reserve", "random", "constant",
];

/// What a receptor can add its weight to.
#[rustfmt::skip]
pub(crate) const ACTIONS: [&str; 88] = [
    "positive_pump_east", "positive_pump_south_east", "positive_pump_south_west", "positive_pump_west",
    "positive_pump_north_west", "positive_pump_north_east", "positive_pump_all",
    "negative_pump_east", "negative_pump_south_east", "negative_pump_south_west", "negative_pump_west",
    "negative_pump_north_west", "negative_pump_north_east", "negative_pump_all",
    "valve_east", "valve_south_east", "valve_south_west", "valve_west", "valve_north_west", "valve_north_east", "valve_all",
    "divide_east", "divide_south_east", "divide_south_west", "divide_west", "divide_north_west", "divide_north_east", "divide_all",
    "rest", "copy", "die", "panic",
    "mode_0", "mode_1", "mode_2", "mode_3", "mode_4", "mode_5", "mode_6", "mode_7",
    "mode_8", "mode_9", "mode_10", "mode_11", "mode_12", "mode_13", "mode_14", "mode_15",
    "join_a_a", "join_a_b", "join_a_c", "join_a_d", "join_a_e", "join_a_f", "join_a_g", "join_b_b",
    "join_b_c", "join_b_d", "join_b_e", "join_b_f", "join_c_c", "join_c_d", "join_c_e", "join_d_d",
    "split_into_a_a", "split_into_a_b", "split_into_a_c", "split_into_a_d", "split_into_a_e", "split_into_a_f",
    "split_into_a_g", "split_into_b_b", "split_into_b_c", "split_into_b_d", "split_into_b_e",
    "split_into_b_f", "split_into_c_c", "split_into_c_d", "split_into_c_e", "split_into_d_d",
    "expel_a", "expel_b", "expel_c", "expel_d", "expel_e", "expel_f", "expel_g", "expel_h",
];

/// The index in [`ACTIONS`] at which each family starts. The first four families have one action
/// for each side, and then one for all sides.
pub(crate) mod action {
    pub(crate) const POSITIVE_PUMP: usize = 0;
    pub(crate) const NEGATIVE_PUMP: usize = 7;
    pub(crate) const VALVE: usize = 14;
    pub(crate) const DIVIDE: usize = 21;
    pub(crate) const STATE: usize = 28;
    pub(crate) const MODE: usize = 32;
    pub(crate) const JOIN: usize = 48;
    #[cfg(test)]
    pub(crate) const SPLIT: usize = 64;
    pub(crate) const EXPEL: usize = 80;

    /// The number of actions in a per-side family.
    pub(crate) const SIDE_FAMILY_SIZE: usize = 7;
    /// The index, within a per-side family, of the action for all six sides.
    pub(crate) const ALL_SIDES: usize = 6;
}

/// The two reactants `(a, b)` of each route, as chemical indices. Mass is conserved, so their
/// product is chemical `a + b + 1`.
#[rustfmt::skip]
pub(super) const ROUTES: [(usize, usize); 16] = [
    (0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (1, 1),
    (1, 2), (1, 3), (1, 4), (1, 5), (2, 2), (2, 3), (2, 4), (3, 3),
];
