//! Chooses the direction of a foraging or roaming move, from preference slots and turning genes.

use super::BehaviourState;
use super::body::TurnType;
use super::master_plan::Action;
use super::preferences::{Response, ResponseKind};
use super::senses::Senses;
use super::trace::Tracer;
use crate::base::grid::{LaneMask, Lanes, Side, SideSet, opposite_side, rotate_clockwise};
use crate::base::random::{Probability16, RandomStream};

/// The value of `forage_ticks` at which the turn probability is halved.
const HALF_TURNING_FORAGE_TICKS: u32 = 20;
/// The number of moves for which an orgot follows nothing after giving up a pursuit.
const PURSUIT_COOLDOWN_MOVES: i16 = 24;

/// Chooses a move using every preference slot. Turns become rarer as `forage_ticks` grows.
/// `was_waiting` is whether the orgot waited behind an animal in its last turn.
#[inline(always)]
pub(super) fn choose_foraging_move(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    was_waiting: bool,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> Action {
    let trails = senses
        .gather_responses(|tile_state| tile_state.trail.species.0, |responses| responses.on_trail);
    let plants = senses
        .gather_responses(|tile_state| tile_state.plant_species, |responses| responses.on_sight);
    let sources =
        [senses.gather_orgot_responses(), trails.masked(senses.find_visible_trails()), plants];
    let turn_probability = senses.body.turn_probability.0 * HALF_TURNING_FORAGE_TICKS
        / (HALF_TURNING_FORAGE_TICKS + u32::from(behaviour.forage_ticks));
    let merged = filter_and_merge_responses(senses, behaviour, sources, tracer);
    choose_move(
        senses,
        behaviour,
        merged,
        Probability16(turn_probability),
        was_waiting,
        random,
        tracer,
    )
}

/// Chooses a move using only the Prefer slots for the orgot's own species.
#[inline(always)]
pub(super) fn choose_move_by_conspecifics(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    was_waiting: bool,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> Action {
    let responses =
        senses.orgots.preference_tables.get_roaming_responses(senses.body.preference_table);
    let conspecifics = senses.find_conspecifics();
    let conspecific_trails = senses
        .gather_neighbours(|tile_state| tile_state.trail.species.0)
        .eq_mask(senses.state.species.0)
        & senses.find_visible_trails();
    let (orgots, trails) = (
        Lanes::splat(responses.on_sight.0).masked(conspecifics),
        Lanes::splat(responses.on_trail.0).masked(conspecific_trails),
    );
    let merged =
        filter_and_merge_responses(senses, behaviour, [orgots, trails, Lanes::splat(0)], tracer);
    choose_move(
        senses,
        behaviour,
        merged,
        senses.body.turn_probability,
        was_waiting,
        random,
        tracer,
    )
}

/// The strongest response on each side to orgots, trails and plants. Drops responses that would
/// follow onto a blocked side, or pursue during the cooldown.
#[inline(always)]
fn filter_and_merge_responses(
    senses: &Senses,
    behaviour: &BehaviourState,
    [orgots, trails, plants]: [Lanes; 3],
    tracer: &mut impl Tracer,
) -> Lanes {
    let can_pursue =
        LaneMask::splat((behaviour.pursuit_ticks >= 0) & (senses.body.persistence != 0));
    let mut filter_responses = |responses: Lanes, can_follow: LaneMask| {
        let accepted = can_follow | ResponseKind::AvoidPlant.test_at_least(responses);
        tracer.record(|trace| trace.record_responses(responses, !accepted.to_sides()));
        responses.masked(accepted)
    };
    let orgots = filter_responses(orgots, can_pursue);
    orgots
        .max(filter_responses(trails, can_pursue & senses.free_mask))
        .max(filter_responses(plants, senses.free_mask))
}

/// Acts on the strongest of the `merged` responses, and updates the pursuit counter.
#[inline(always)]
fn choose_move(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    merged: Lanes,
    turn_probability: Probability16,
    was_waiting: bool,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> Action {
    let strongest = Response(merged.reduce_max());
    let sides = merged.find_sides_equal_to(strongest.0) & SideSet::NEIGHBOURS;
    let kind = strongest.kind();

    if was_waiting
        && kind < ResponseKind::AvoidPlant
        && senses.free_sides.contains(behaviour.heading)
    {
        tracer.record(|trace| trace.has_caught_up = true);
        return Action::Step(behaviour.heading);
    }
    let is_following = matches!(kind, ResponseKind::FollowAnimal | ResponseKind::FollowTrail);
    behaviour.pursuit_ticks = if is_following {
        behaviour.pursuit_ticks + 1
    } else {
        (behaviour.pursuit_ticks + 1).min(0)
    };
    if is_following && behaviour.pursuit_ticks >= senses.body.persistence.into() {
        behaviour.pursuit_ticks = -PURSUIT_COOLDOWN_MOVES;
    }

    let step_side = match kind {
        ResponseKind::Nothing | ResponseKind::StayNearby => {
            let heading =
                choose_wandering_heading(senses, behaviour, turn_probability, random, tracer);
            (sides & senses.free_sides).choose_nearest_to_heading(heading, random)
        }
        ResponseKind::FollowTrail => sides.choose_nearest_to_heading(behaviour.heading, random),
        ResponseKind::FollowAnimal => {
            behaviour.heading = sides
                .choose_nearest_to_heading(behaviour.heading, random)
                .unwrap_or(behaviour.heading);
            behaviour.is_waiting = true;
            tracer.record(|trace| trace.chosen_response = Some((strongest, behaviour.heading)));
            return Action::Wait;
        }
        _ => {
            let avoided_side = sides.choose_random(random).unwrap_or(behaviour.heading);
            tracer.record(|trace| trace.chosen_response = Some((strongest, avoided_side)));
            senses.free_sides.choose_nearest_to_heading(opposite_side(avoided_side), random)
        }
    };
    if matches!(kind, ResponseKind::StayNearby | ResponseKind::FollowTrail) {
        tracer.record(|trace| trace.chosen_response = step_side.map(|side| (strongest, side)));
    }
    step_side.map_or(Action::Wait, Action::Step)
}

/// The next heading according to the turning genes alone.
#[inline(always)]
fn choose_wandering_heading(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    turn_probability: Probability16,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> Side {
    if !random.bernoulli(turn_probability) {
        return behaviour.heading;
    }
    tracer.record(|trace| trace.has_turned = true);
    let is_clockwise = match senses.body.turn_type {
        TurnType::Zigzag => {
            behaviour.turns_clockwise = !behaviour.turns_clockwise;
            behaviour.turns_clockwise
        }
        TurnType::Looping => behaviour.turns_clockwise,
        TurnType::Random => random.next_bool(),
    };
    let sixths = 1 + u8::from(random.bernoulli(senses.body.sharp_turn_probability));
    rotate_clockwise(behaviour.heading, if is_clockwise { sixths } else { 6 - sixths })
}
