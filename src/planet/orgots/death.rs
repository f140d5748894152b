//! Damage to orgots and their deaths. Used by the orgots' turns, by disasters and by commands.

use super::{OrgotIndex, Orgots, ReproductiveStage};
use crate::base::energy::Energy;
use crate::base::grid::TileIndex;
use crate::planet::context::{Environment, Surface};
use crate::planet::events::{DeathCause, PlanetEvent};
use crate::planet::seeds::establish_or_discard_seed;
use crate::planet::species::SpeciesId;

/// Subtracts `damage` from the health of the orgot at `index`. At 0 it dies of `cause` and leaves a
/// carcass. Returns whether this call killed it. `attacker` may be [`SpeciesId::NONE`].
pub(crate) fn wound_orgot(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
    damage: u16,
    cause: DeathCause,
    attacker: SpeciesId,
) -> bool {
    let state = &mut orgots.states[index];
    state.health = state.health.saturating_sub(damage);
    let is_fatal = state.health == 0 && state.stage != ReproductiveStage::Dead;
    if is_fatal {
        let remains =
            mark_dead_and_take_remains(environment, surface, orgots, index, cause, attacker);
        surface.add_carcass(orgots.get_tile(index), remains);
    }
    is_fatal
}

/// Kills the orgot at `index`, leaving a carcass.
pub(super) fn kill_orgot(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
    cause: DeathCause,
) {
    wound_orgot(environment, surface, orgots, index, u16::MAX, cause, SpeciesId::NONE);
}

/// Takes the orgot at `index` off its tile and records its death. Returns the energy of its
/// remains, which the caller must account for. Indices stay valid until [`Orgots::remove_dead`].
pub(crate) fn mark_dead_and_take_remains(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
    cause: DeathCause,
    killer: SpeciesId,
) -> Energy {
    if !orgots.has_no_carried_seed(index) {
        drop_carried_seed(environment, surface, orgots, index);
    }
    let age = orgots.compute_age(index, environment.tick);
    let state = &mut orgots.states[index];
    state.stage = ReproductiveStage::Dead;
    surface.tiles[state.tile as TileIndex].clear_orgot();
    surface.events.push(PlanetEvent::Died {
        species: state.species,
        cause,
        orgot_id: orgots.histories[index].id,
        killer,
        age,
        tile: state.tile,
    });
    orgots.dead_indices.push(index);
    orgots.compute_energy(index) as Energy
}

/// Drops the seed that the orgot at `index` carries on its tile.
pub(super) fn drop_carried_seed(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    index: OrgotIndex,
) {
    let seed = std::mem::take(&mut orgots.histories[index].carried_seed);
    establish_or_discard_seed(environment, surface, orgots.get_tile(index), seed);
}
