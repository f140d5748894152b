//! The groups of borrows that most phases take: [`Environment`] to read and [`Surface`] to write.
//!
//! They are built by macros, not methods, so that the borrow checker sees individual fields and the
//! caller can still borrow the planet's other fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::climate::Daylight;
use super::events::PlanetEvent;
use super::plants::Plant;
use super::repopulation::PlanetTotals;
use super::scripts::{ScriptLibrary, ScriptMemory};
use super::settings::PlanetSettings;
use super::species::Lineages;
use super::terrain::Terrain;
use super::tiles::TileState;
use crate::base::energy::Ledger;
use crate::base::grid::{Grid, TileIndex};
use crate::base::random::RandomStream;

/// The state that is constant during a phase.
#[derive(Clone, Copy)]
pub(crate) struct Environment<'a> {
    pub(super) tick: u32,
    pub(super) grid: Grid,
    /// A copy: borrow the environment again after the planet's totals change.
    pub(super) totals: PlanetTotals,
    pub(super) settings: &'a PlanetSettings,
    pub(super) terrain: &'a Terrain,
    pub(super) lineages: &'a Lineages,
    pub(super) daylight: &'a Daylight,
}

/// The tiles and their plants, with the ledger and event list that record changes to them.
///
/// Any phase that can kill an orgot needs all of it, because a dead orgot drops the seed that it
/// carries. The per-tile arrays are slices, so that an access costs no extra indirection.
pub(crate) struct Surface<'a> {
    pub(super) tiles: &'a mut [TileState],
    /// The bits of [`super::weather`], by tile.
    pub(super) weather: &'a mut [u8],
    pub(super) plants: &'a mut [Plant],
    pub(super) plant_memories: &'a mut BTreeMap<TileIndex, ScriptMemory>,
    pub(super) plant_random: &'a mut RandomStream,
    pub(super) scripts: &'a mut Arc<ScriptLibrary>,
    pub(super) ledger: &'a mut Ledger,
    pub(super) events: &'a mut Vec<PlanetEvent>,
}

/// Borrows an [`Environment`] from a planet.
macro_rules! borrow_environment {
    ($planet:expr) => {
        $crate::planet::context::Environment {
            tick: $planet.tick,
            grid: $planet.grid,
            totals: $planet.totals,
            settings: &$planet.settings,
            terrain: &$planet.terrain,
            lineages: &$planet.lineages,
            daylight: &$planet.daylight,
        }
    };
}
pub(super) use borrow_environment;

/// Borrows a [`Surface`] from a planet.
macro_rules! borrow_surface {
    ($planet:expr) => {{
        let (tiles, weather) = $planet.tiles.states_and_weather_mut();
        $crate::planet::context::Surface {
            tiles,
            weather,
            plants: &mut $planet.plants,
            plant_memories: &mut $planet.plant_memories,
            plant_random: &mut $planet.streams.plants,
            scripts: &mut $planet.scripts,
            ledger: &mut $planet.ledger,
            events: &mut $planet.events,
        }
    }};
}
pub(super) use borrow_surface;
