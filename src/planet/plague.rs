//! Plague: it passes between adjacent orgots of one species, and leaves its survivors immune.

use super::context::{Environment, Surface};
use super::events::DeathCause;
use super::orgots::death::wound_orgot;
use super::orgots::{LifeHistory, OrgotIndex, Orgots};
use super::species::SpeciesId;
use crate::base::random::RandomStream;

const SICK_TICKS: u8 = 90;
/// The probability per tick that a sick orgot infects a neighbour.
const TRANSMISSION_PROBABILITY: f64 = 0.06;
/// The probability per tick that a sick orgot loses [`FEVER_DAMAGE`] health.
const FEVER_PROBABILITY: f64 = 0.12;
const FEVER_DAMAGE: u16 = 12;

/// Infects the orgot that has `history`, unless it is immune. Returns whether it was infected.
pub(super) fn infect_orgot(history: &mut LifeHistory) -> bool {
    let is_susceptible = !history.is_immune;
    if is_susceptible {
        (history.remaining_sick_ticks, history.is_immune) = (SICK_TICKS, true);
    }
    is_susceptible
}

/// Advances each infection by one tick. `has_plague` is false when no orgot is sick, which skips
/// the scan.
pub(super) fn advance_plague(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &mut Orgots,
    has_plague: &mut bool,
    random: &mut RandomStream,
) {
    if !std::mem::take(has_plague) {
        return;
    }
    for index in 0..orgots.len() {
        let sick_ticks = &mut orgots.histories[index].remaining_sick_ticks;
        if *sick_ticks == 0 {
            continue;
        }
        *sick_ticks -= 1;
        *has_plague = true;
        for tile in environment.grid.get_neighbours(orgots.get_tile(index)) {
            let neighbour = &surface.tiles[tile];
            if neighbour.orgot_species == orgots.states[index].species.0
                && random.bernoulli_f64(TRANSMISSION_PROBABILITY)
            {
                infect_orgot(&mut orgots.histories[neighbour.orgot_index as OrgotIndex]);
            }
        }
        if random.bernoulli_f64(FEVER_PROBABILITY) {
            let cause = DeathCause::Plague;
            wound_orgot(environment, surface, orgots, index, FEVER_DAMAGE, cause, SpeciesId::NONE);
        }
    }
    orgots.remove_dead(surface.tiles);
}
