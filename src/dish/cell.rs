//! One cell's state, its sensor readings and its latched actions.

use bytemuck::cast;
use wide::i8x16;

use super::genome::{CellGenome, CellTrait, DIET_SIZE};
use super::medium::{Amounts, compute_mass, splat_masked};
use super::names::action;
use super::weights::ActionWeights;
use crate::base::grid::SideSet;
use crate::base::names::named_enum;

/// The health of a new cell. It never recovers.
pub(crate) const FULL_HEALTH: u8 = 5;
/// The most units of one chemical in a cell's reserves.
pub(super) const MAX_CELL_UNITS: i16 = 100;
/// The units of each chemical that a founder starts with.
pub(super) const FOUNDER_RESERVE_UNITS: i16 = 25;
/// The age limit, in turns, of a cell with the highest life expectancy.
pub(crate) const MAX_CELL_AGE: u8 = 45;
/// Every sensor reads from 0 to this.
pub(super) const MAX_SENSOR_READING: i8 = 100;
/// The six side bits in each byte of [`DishCell::side_actions`].
const SIDE_ACTION_MASK: u32 = 0x3f3f_3f3f;

named_enum! {
    /// The state that a cell's receptors have selected.
    #[derive(Default)]
    CellState as "state" {
        /// Lives without dividing.
        #[default]
        Rest = "rest",
        /// Divides when it can.
        Copy = "copy",
        /// Dies at the end of the turn's actions.
        Die = "die",
        /// Sealed: its pumps, valves and expelling stop, and it cannot be bitten.
        Panic = "panic",
    }
}

/// The state of one cell, apart from its genome. It fills one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct DishCell {
    /// The chemicals that it can spend.
    pub(crate) reserves: Amounts,
    /// Its body: all that it has paid in upkeep.
    pub(crate) stored: Amounts,
    /// 0 for a founder; otherwise one more than the higher of its parents'.
    pub(crate) generation: u32,
    /// A bit for each receptor that fired in its last turn.
    pub(crate) fired_receptors: u32,
    /// The latched per-side actions, one byte for each family: positive pumps, negative pumps,
    /// valves and directions of division.
    pub(super) side_actions: u32,
    /// The latched routes: bits 0 to 15 join, and bits 16 to 31 split.
    pub(crate) open_routes: u32,
    /// A bit for each chemical whose expel action is latched.
    pub(crate) expelled_chemicals: u8,
    /// An index into the culture's `strains`. It is inherited, but is not a gene.
    pub(crate) strain: u8,
    /// From [`FULL_HEALTH`] down to 0, at which it dies.
    pub(crate) health: u8,
    /// In turns.
    pub(crate) age: u8,
    /// From 0 to 15. Only the receptors of this mode can fire.
    pub(crate) mode: u8,
    /// Whether it rests, divides, dies or is sealed.
    pub(crate) state: CellState,
    /// Whether it has been bitten since it last read its sensors.
    pub(super) was_bitten: bool,
    /// Its mass when it last read its sensors. Bites compare this, so their outcome does not depend
    /// on the order in which cells act.
    pub(super) sensed_mass: u16,
    /// This and the fields below cache traits, so that the action phase never reads the genome.
    pub(super) max_age: u8,
    pub(super) upkeep_period: u8,
    pub(super) division_cost: u8,
    pub(super) diet: [u8; DIET_SIZE],
}

/// The sensor inputs that come from outside a cell.
pub(super) struct Surroundings {
    /// The chemicals on the cell's own tile.
    pub(super) outside: Amounts,
    /// The sides with a cell of the same colour.
    pub(super) kin: SideSet,
    /// The sides with a cell of another colour.
    pub(super) strangers: SideSet,
    pub(super) walls: SideSet,
    /// The `random` sensor's reading, from 0 to 100.
    pub(super) random_reading: u8,
}

impl DishCell {
    /// A cell of generation 0 and age 0. Its cached traits are set when it is put on a tile.
    pub(super) fn new(genome: &CellGenome, strain: u8, reserves: Amounts) -> Self {
        Self {
            strain,
            reserves,
            health: FULL_HEALTH,
            mode: genome.get_trait(CellTrait::StartMode),
            ..Self::default()
        }
    }

    /// Copies from `genome` the traits that the action phase reads.
    #[inline]
    pub(super) fn cache_traits(&mut self, genome: &CellGenome) {
        self.max_age = genome.max_age();
        self.upkeep_period = DIET_SIZE as u8 + genome.get_trait(CellTrait::CostOfLiving);
        self.division_cost = genome.division_cost() as u8;
        self.diet = genome.diet().map(|chemical| chemical as u8);
    }

    /// The mass of `reserves` and `stored` together.
    #[inline]
    pub(crate) fn mass(&self) -> i64 {
        compute_mass(self.reserves + self.stored)
    }

    /// The sides on which `family`, a per-side family from [`action`], is latched.
    #[inline]
    pub(crate) fn get_latched_sides(&self, family: usize) -> SideSet {
        let shift = family / action::SIDE_FAMILY_SIZE * 8;
        SideSet((self.side_actions >> shift) as u8) & SideSet::NEIGHBOURS
    }

    /// The sides on which `family` takes effect: the latched ones, or none in panic.
    #[inline]
    pub(crate) fn get_open_sides(&self, family: usize) -> SideSet {
        if self.state == CellState::Panic { SideSet(0) } else { self.get_latched_sides(family) }
    }

    /// The readings of the 32 sensors, in the order of [`super::names::SENSORS`].
    #[inline]
    pub(super) fn read_sensors(&self, surroundings: &Surroundings) -> [i8x16; 2] {
        const PERCENT_BY_SIDE_COUNT: [i16; 8] = [0, 17, 33, 50, 67, 83, 100, 100];
        let &Surroundings { outside, kin, strangers, walls, random_reading } = surroundings;
        let to_percent = |sides: SideSet| PERCENT_BY_SIDE_COUNT[sides.0.count_ones() as usize % 8];
        let side_readings = splat_masked(kin.0, 100) | splat_masked((strangers | walls).0, 50);
        let count_readings =
            Amounts::from_array([0, 0, 0, 0, 0, 0, to_percent(kin | strangers), to_percent(kin)]);
        let [primary, ..] = self.diet;
        let other_readings = Amounts::from_array([
            to_percent(strangers),
            20 * i16::from(self.health),
            (100 * u16::from(self.age) / u16::from(self.max_age.max(1))) as i16,
            (self.sensed_mass / 10) as i16,
            100 * i16::from(self.was_bitten),
            self.reserves.as_array()[usize::from(primary & 7)],
            random_reading.into(),
            100,
        ]);
        let pack_readings = |low: Amounts, high: Amounts| {
            i8x16::from_i16x16_saturate(cast([low, high])).min(i8x16::splat(MAX_SENSOR_READING))
        };
        [
            pack_readings(self.reserves, outside),
            pack_readings(side_readings | count_readings, other_readings),
        ]
    }

    /// Turns on each action whose weight is above 0, turns off each whose weight is below 0, and
    /// selects the state and the mode.
    #[inline]
    pub(super) fn latch_actions(&mut self, genome: &CellGenome, weights: &ActionWeights) {
        self.side_actions =
            weights.latch_actions(self.side_actions, action::POSITIVE_PUMP) & SIDE_ACTION_MASK;
        self.open_routes = weights.latch_actions(self.open_routes, action::JOIN);
        self.expelled_chemicals =
            weights.latch_actions(self.expelled_chemicals.into(), action::EXPEL) as u8;
        self.state = CellState::ALL[usize::from(weights.select_state(self.state as u8) & 3)];
        self.mode = weights.select_mode(self.mode, genome.get_trait(CellTrait::StartMode));
    }
}
