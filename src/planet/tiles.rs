//! The per-tile state that an orgot senses, packed so that a turn reads three short runs of memory.
//!
//! Trails, detritus and the Ultra-Food flag are primary state. The rest is derived from the
//! terrain, weather events, fires, plants and orgots by the `sync_*` functions, and is not saved.

use std::ops::{Deref, DerefMut};

use super::events::DeathCause;
use super::orgots::OrgotIndex;
use super::species::SpeciesId;
use crate::base::energy::{ENERGY_UNIT, Energy};
use crate::base::grid::{Grid, Lanes, Side, TileIndex};

/// The bits of [`TileState::flags`]. Barriers and the wall around the map have none.
pub(crate) mod flag {
    pub(crate) const LAND: u16 = 1;
    pub(crate) const WATER: u16 = 1 << 1;
    /// A pond, a river or a flood.
    pub(crate) const FRESH_WATER: u16 = 1 << 2;
    /// The flags derived from the ground and the weather.
    pub(crate) const GROUND_MASK: u16 = LAND | WATER | FRESH_WATER;
    pub(crate) const FIRE: u16 = 1 << 3;
    pub(crate) const ULTRA_FOOD: u16 = 1 << 4;
    /// Enough litter and carcass to eat.
    pub(crate) const DETRITUS: u16 = 1 << 5;

    pub(crate) const TREE: u16 = 1 << 6;
    pub(crate) const LEAVES: u16 = 1 << 7;
    pub(crate) const NECTAR: u16 = 1 << 8;
    pub(crate) const FRUIT: u16 = 1 << 9;
    /// A dormant seed, or a plant with a ripe one.
    pub(crate) const SEEDS: u16 = 1 << 10;
    /// Each of these is set when the plant has enough of that part to eat.
    pub(crate) const PLANT_FOOD: u16 = LEAVES | NECTAR | FRUIT | SEEDS;
    /// The flags derived from the plant.
    pub(crate) const PLANT_MASK: u16 = TREE | PLANT_FOOD;

    /// An orgot is on the tile.
    pub(crate) const OCCUPIED: u16 = 1 << 11;
    pub(crate) const HUNTER: u16 = 1 << 12;
    pub(crate) const ADULT_MALE: u16 = 1 << 13;
    pub(crate) const UNMATED_FEMALE: u16 = 1 << 14;
    /// The flags derived from the orgot.
    pub(crate) const ORGOT_MASK: u16 = OCCUPIED | HUNTER | ADULT_MALE | UNMATED_FEMALE;
}

/// The least energy that is flagged as food.
pub(super) const MIN_EDIBLE_ENERGY: Energy = 4 * ENERGY_UNIT;
/// The limit on a tile's litter, and on its carcass, which keeps their sums from overflowing.
pub(super) const MAX_DETRITUS: Energy = 500_000 * ENERGY_UNIT;

/// The latest trail on a tile. It stores its expiry, so no phase has to age it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trail {
    pub(crate) expiry_tick: u32,
    /// The low 32 bits of the id of the orgot that made it.
    pub(super) maker_id: u32,
    pub(crate) species: SpeciesId,
    /// The side by which the maker left the tile.
    pub(crate) side: Side,
    /// Its total lifetime in ticks.
    pub(crate) duration: u8,
}

/// The dead matter on a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Detritus {
    /// Plant matter and dung.
    pub(crate) litter: Energy,
    /// The remains of orgots.
    pub(crate) carcass: Energy,
}

/// Everything that an orgot can sense on one tile, in half a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct TileState {
    /// The bits of [`flag`].
    pub(crate) flags: u16,
    /// The species id of the orgot, or 0.
    pub(crate) orgot_species: u16,
    /// The species id of the plant, or 0 if there is none or only a dormant seed.
    pub(crate) plant_species: u16,
    /// In whole energy units, for crowding.
    pub(super) orgot_mass: u8,
    /// In whole energy units, for crowding.
    pub(crate) plant_mass: u8,
    /// Stale unless [`flag::OCCUPIED`] is set.
    pub(crate) orgot_index: u32,
    pub(crate) trail: Trail,
    /// Write with [`Self::set_detritus`].
    pub(crate) detritus: Detritus,
}

impl TileState {
    /// The mass of the orgot and the plant, in whole energy units.
    #[inline(always)]
    pub(super) fn biomass(&self) -> u32 {
        u32::from(self.orgot_mass) + u32::from(self.plant_mass)
    }

    #[inline]
    pub(super) fn has_any_flag(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    /// Clears the flags in `mask`, then sets `flags`.
    #[inline]
    pub(super) fn replace_flags(&mut self, mask: u16, flags: u16) {
        self.flags = self.flags & !mask | flags;
    }

    /// The index of the orgot on the tile, if there is one.
    #[inline]
    pub(super) fn find_orgot(&self) -> Option<OrgotIndex> {
        self.has_any_flag(flag::OCCUPIED).then_some(self.orgot_index as OrgotIndex)
    }

    #[inline(always)]
    pub(super) fn clear_orgot(&mut self) {
        self.flags &= !flag::ORGOT_MASK;
        (self.orgot_species, self.orgot_mass) = (0, 0);
    }

    /// Sets the detritus and updates [`flag::DETRITUS`].
    #[inline]
    pub(super) fn set_detritus(&mut self, detritus: Detritus) {
        self.detritus = detritus;
        let is_edible = detritus.litter + detritus.carcass >= MIN_EDIBLE_ENERGY;
        self.replace_flags(flag::DETRITUS, if is_edible { flag::DETRITUS } else { 0 });
    }

    /// The cause of death of an organism whose habitat does not include this tile.
    pub(super) fn get_habitat_death_cause(&self) -> DeathCause {
        if self.has_any_flag(flag::WATER) { DeathCause::Drowned } else { DeathCause::Stranded }
    }
}

/// The flags of the six neighbours of `tile` and of the tile itself.
#[inline(always)]
pub(super) fn gather_flags(grid: &Grid, tiles: &[TileState], tile: TileIndex) -> Lanes {
    Lanes::new(grid.get_neighbourhood(tiles, tile).map(|state| state.flags))
}

/// The state of every tile, walls included. Dereferences to a slice indexed by [`TileIndex`].
#[derive(Clone)]
pub(crate) struct Tiles {
    states: Vec<TileState>,
    /// The bits of [`super::weather`], by tile.
    pub(crate) weather: Vec<u8>,
}

impl Deref for Tiles {
    type Target = [TileState];

    #[inline(always)]
    fn deref(&self) -> &[TileState] {
        &self.states
    }
}

impl DerefMut for Tiles {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [TileState] {
        &mut self.states
    }
}

impl Tiles {
    /// Tiles with no flags set.
    pub(super) fn new(grid: &Grid) -> Self {
        let len = grid.plane_len();
        Self { states: vec![TileState::default(); len], weather: vec![0; len] }
    }

    /// The states and the weather bits, borrowed together.
    #[inline]
    pub(super) fn states_and_weather_mut(&mut self) -> (&mut [TileState], &mut [u8]) {
        (&mut self.states, &mut self.weather)
    }

    /// [`TileState::has_any_flag`] for `tile`.
    #[inline]
    pub(crate) fn has_any_flag(&self, tile: TileIndex, flags: u16) -> bool {
        self[tile].has_any_flag(flags)
    }
}
