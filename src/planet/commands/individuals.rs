//! Commands on individual organisms: erasing them, moving them, and editing an orgot's state.

use super::types::{CommandTarget, OrgotStateEdit};
use crate::base::command::CommandError;
use crate::base::energy::{energy_to_units, units_to_energy};
use crate::base::error::{Error, Result};
use crate::base::grid::{Position, TileIndex};
use crate::planet::Planet;
use crate::planet::context::{Environment, Surface};
use crate::planet::events::DeathCause;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::orgots::death::mark_dead_and_take_remains;
use crate::planet::orgots::{OrgotState, Orgots};
use crate::planet::plants::remove_plant;
use crate::planet::species::SpeciesId;

/// Removes the orgot and the plant or seed on `tile`. Their energy is lost, and leaves no detritus.
pub(super) fn erase_organisms(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    tile: TileIndex,
    cause: DeathCause,
) {
    if let Some(index) = surface.tiles[tile].find_orgot() {
        let remains =
            mark_dead_and_take_remains(environment, surface, orgots, index, cause, SpeciesId::NONE);
        surface.ledger.lost += i64::from(remains);
    }
    let remains = remove_plant(environment, surface, tile, cause);
    surface.ledger.lost += i64::from(remains);
}

/// Moves an orgot or a plant to `position`.
pub(super) fn move_organism(
    planet: &mut Planet,
    target: &CommandTarget,
    position: Position,
) -> Result<(), CommandError> {
    let to = planet.resolve_position(position)?;
    let reject =
        |reason: &str| Err(CommandError::NotApplicable(format!("tile {position:?} {reason}")));
    match target {
        CommandTarget::Species(_) => {
            return Err(Error::invalid_input("only an orgot or a plant can be moved").into());
        }
        CommandTarget::Orgot(id) => {
            let index = planet.find_living_orgot(*id)?;
            if planet.find_orgot_on(to).is_some_and(|other| other != index) {
                return reject("already has an orgot");
            } else if !planet.tiles.has_any_flag(to, planet.orgots.bodies[index].habitat_flags) {
                return reject("is no place for this orgot to live");
            }
            planet.tiles[planet.orgots.get_tile(index)].clear_orgot();
            (planet.orgots.states[index].tile, planet.orgots.states[index].behaviour.has_stepped) =
                (to as u32, false);
            planet.sync_orgot_tile(index);
        }
        CommandTarget::Plant(from) => {
            let from = planet.find_growing_plant(*from)?;
            if !planet.tiles.has_any_flag(to, planet.plants[from].genome.compute_habitat_flags()) {
                return reject("is no place for this plant to grow");
            }
            // Most tiles hold a plant, so the two are swapped if each can grow on the other's tile.
            if planet.plants[to].species != SpeciesId::NONE
                && !planet
                    .tiles
                    .has_any_flag(from, planet.plants[to].genome.compute_habitat_flags())
            {
                return reject("already has a plant");
            }
            planet.plants.swap(from, to);
            let memories = [(from, to), (to, from)].map(|(old_tile, new_tile)| {
                Some((new_tile, planet.plant_memories.remove(&old_tile)?))
            });
            planet.plant_memories.extend(memories.into_iter().flatten());
            [from, to].into_iter().for_each(|tile| planet.sync_plant_tile(tile));
        }
    }
    Ok(())
}

/// Sets those of an orgot's food, water, health, forage counter and age that `vitals` gives.
pub(super) fn edit_orgot_state(
    planet: &mut Planet,
    vitals: &OrgotStateEdit,
) -> Result<(), CommandError> {
    let index = planet.find_living_orgot(vitals.orgot)?;
    let (body, mut state) = (planet.orgots.bodies[index], planet.orgots.states[index]);
    let check_range = |name: &str, value: Option<f64>, min: f64, max: f64| match value {
        Some(value) if !(min..=max).contains(&value) => Err(CommandError::NotApplicable(format!(
            "{name} must be a number from {min} to {max}, not {value}"
        ))),
        value => Ok(value),
    };
    let round_to_u16 = |value: f64| value.round() as u16;
    state.food = check_range("food", vitals.food, 1.0, energy_to_units(body.food.max))?
        .map_or(state.food, units_to_energy);
    state.water = check_range("water", vitals.water, 1.0, body.water.max.into())?
        .map_or(state.water, round_to_u16);
    state.health = check_range("health", vitals.health, 1.0, body.health.max.into())?
        .map_or(state.health, round_to_u16);
    state.behaviour.forage_ticks = check_range("forage", vitals.forage, 0.0, u16::MAX.into())?
        .map_or(state.behaviour.forage_ticks, round_to_u16);
    let age = check_range(
        "age",
        vitals.age,
        0.0,
        planet.orgots.genomes[index].get_number(AnimalGene::LifeSpan),
    )?;

    planet.ledger.record_edit(state.food - planet.orgots.states[index].food);
    planet.orgots.states[index] = OrgotState { next_event_tick: 0, ..state };
    if let Some(age) = age {
        planet.orgots.histories[index].birth_tick =
            planet.tick.wrapping_sub(round_to_u16(age).into());
    }
    planet.orgots.update_reproductive_stage(index, planet.tick, &mut planet.tiles);
    Ok(())
}
