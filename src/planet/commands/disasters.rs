//! The `disaster` command: starts a fire, weather event or plague, or applies a meteor impact.

use super::individuals::erase_organisms;
use super::terrain_edits::edit_terrain_and_sync_life;
use super::types::Disaster;
use crate::base::command::CommandError;
use crate::base::grid::TileIndex;
use crate::base::limits::{MAX_WEATHER_EVENTS, check_radius};
use crate::planet::Planet;
use crate::planet::context::{borrow_environment, borrow_surface};
use crate::planet::events::DeathCause;
use crate::planet::fire::ignite_tile;
use crate::planet::plague::infect_orgot;
use crate::planet::weather::{COLD, DROUGHT, FLOOD, WeatherEvent};

const DROUGHT_TICKS: u32 = 600;
const FLOOD_TICKS: u32 = 300;
const COLD_SNAP_TICKS: u32 = 400;
/// The height of a flood above the tile at its centre.
const FLOOD_RISE_METRES: i16 = 120;
/// The depth of a crater per tile of its radius.
const CRATER_METRES_PER_TILE: i32 = 70;
/// The width in tiles of the ring of fire around a crater.
pub(super) const FIRE_RING_WIDTH: u32 = 2;

/// The depth in metres of a crater of `radius`, at `distance` from its centre. Negative on the rim.
pub(super) fn compute_crater_depth(distance: u32, radius: u32) -> i32 {
    let (distance, radius) = (distance as i32, radius as i32 + 1);
    CRATER_METRES_PER_TILE * (radius * radius - distance * distance * 3 / 2) / radius
}

pub(super) fn start_disaster(
    planet: &mut Planet,
    kind: Disaster,
    centre: TileIndex,
    radius: u32,
) -> Result<(), CommandError> {
    check_radius(radius)?;
    let tiles = planet.grid.iter_disc(centre, radius);
    match kind {
        Disaster::Fire => tiles
            .for_each(|tile| ignite_tile(&mut planet.tiles, &mut planet.fires, tile, planet.tick)),
        Disaster::Drought => start_weather_event(planet, DROUGHT, centre, radius, DROUGHT_TICKS)?,
        Disaster::Flood => start_weather_event(planet, FLOOD, centre, radius, FLOOD_TICKS)?,
        Disaster::ColdSnap => start_weather_event(planet, COLD, centre, radius, COLD_SNAP_TICKS)?,
        Disaster::Plague => {
            for tile in tiles {
                if let Some(index) = planet.find_orgot_on(tile) {
                    planet.has_plague |= infect_orgot(&mut planet.orgots.histories[index]);
                }
            }
        }
        Disaster::Meteor => apply_meteor_impact(planet, centre, radius),
    }
    Ok(())
}

fn start_weather_event(
    planet: &mut Planet,
    kind: u8,
    centre: TileIndex,
    radius: u32,
    duration: u32,
) -> Result<(), CommandError> {
    if planet.weather_events.len() >= MAX_WEATHER_EVENTS {
        let message = format!(
            "the limit is {MAX_WEATHER_EVENTS} droughts, floods and cold snaps at one time"
        );
        return Err(CommandError::NotApplicable(message));
    }
    let event = create_weather_event(planet, kind, centre, radius, duration);
    planet.weather_events.push(event);
    planet.mark_weather_tiles(event);
    Ok(())
}

/// A weather event of `kind` that starts now and lasts for `duration` ticks.
pub(super) fn create_weather_event(
    planet: &Planet,
    kind: u8,
    centre: TileIndex,
    radius: u32,
    duration: u32,
) -> WeatherEvent {
    let flood_elevation = planet.terrain.ground[centre].elevation.max(0) + FLOOD_RISE_METRES;
    WeatherEvent {
        kind,
        centre: centre as u32,
        radius,
        flood_elevation,
        end_tick: planet.tick + duration,
    }
}

/// Kills everything within `radius`, digs a crater with a raised rim, and starts fires around it.
fn apply_meteor_impact(planet: &mut Planet, centre: TileIndex, radius: u32) {
    let grid = planet.grid;
    let crater: Vec<TileIndex> = grid.iter_disc(centre, radius).collect();
    let (environment, mut surface) = (borrow_environment!(planet), borrow_surface!(planet));
    for &tile in &crater {
        erase_organisms(&environment, &mut surface, &mut planet.orgots, tile, DeathCause::Meteor);
    }
    edit_terrain_and_sync_life(planet, &crater, |tile, ground| {
        ground.change_elevation(-compute_crater_depth(grid.distance(centre, tile), radius));
    });
    let fire_ring = grid
        .iter_disc(centre, radius + FIRE_RING_WIDTH)
        .filter(|&tile| grid.distance(centre, tile) > radius);
    fire_ring.for_each(|tile| ignite_tile(&mut planet.tiles, &mut planet.fires, tile, planet.tick));
}
