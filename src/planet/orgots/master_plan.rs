//! The master plan: the built-in behaviour, in which the first rule that applies gives the action.

use super::preferences::{Response, ResponseKind};
use super::senses::Senses;
use super::trace::{Threat, Tracer};
use super::{BehaviourState, ReproductiveStage, movement};
use crate::base::grid::{HERE, Side, SideSet, opposite_side};
use crate::base::names::named_enum;
use crate::base::random::RandomStream;
use crate::planet::tiles::flag;

named_enum! {
    /// A rule of the master plan, in order of priority. Saves depend on the order.
    #[derive(Default)]
    BehaviourRule as "line of the master plan" {
        Flee = "flee",
        Mate = "mate",
        UltraFood = "ultra_food",
        Drink = "drink",
        Eat = "eat",
        Forage = "forage",
        Roam = "roam",
        #[default]
        Rest = "rest",
        /// The orgot's script gave an order, so the master plan was skipped.
        Script = "script",
    }
}

/// What an orgot does in one turn. A side gives the tile or orgot that it acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Action {
    Step(Side),
    /// It tries to move, but is blocked.
    Wait,
    /// It is cornered, and strikes a predator.
    Fight(Side),
    Mate(Side),
    EatUltraFood,
    Drink,
    /// It eats part of a plant, or detritus.
    Graze(Side),
    /// It eats plankton.
    Filter(Side),
    Attack(Side),
    /// It divides, by its script's order.
    Divide(Side),
    /// It regains 1 health.
    #[default]
    Rest,
}

/// Returns the first rule that applies and its action, and updates `behaviour`.
#[inline(always)]
pub(super) fn choose_action(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> (BehaviourRule, Action) {
    let was_waiting = std::mem::take(&mut behaviour.is_waiting);
    if let Some(action) = choose_escape(senses, behaviour, random, tracer) {
        return (BehaviourRule::Flee, action);
    }
    if let Some(side) = senses.find_mate_sides().choose_random(random) {
        return (BehaviourRule::Mate, Action::Mate(side));
    }

    let (is_hungry, is_thirsty) = (senses.is_hungry(), senses.is_thirsty());
    if is_hungry | is_thirsty {
        let (is_starving, is_dehydrated) = (senses.is_starving(), senses.is_dehydrated());
        if is_hungry & senses.has_flags_here_or_adjacent(flag::ULTRA_FOOD) {
            return (BehaviourRule::UltraFood, Action::EatUltraFood);
        }
        if is_thirsty & senses.has_flags_here_or_adjacent(senses.body.drinking_flags) {
            if !is_starving || is_dehydrated {
                return (BehaviourRule::Drink, Action::Drink);
            }
            tracer.record(|trace| trace.deferred_rule = Some(BehaviourRule::Drink));
        }
        if is_hungry && let Some(meal) = choose_meal(senses, random) {
            if !is_dehydrated || is_starving {
                return (BehaviourRule::Eat, meal);
            }
            tracer.record(|trace| trace.deferred_rule = Some(BehaviourRule::Eat));
        }
        behaviour.forage_ticks = behaviour.forage_ticks.saturating_add(1);
        return (
            BehaviourRule::Forage,
            movement::choose_foraging_move(senses, behaviour, was_waiting, random, tracer),
        );
    }

    let (is_pregnant, is_exhausted) =
        (senses.state.stage == ReproductiveStage::Pregnant, senses.is_exhausted());
    tracer.record(|trace| (trace.is_pregnant, trace.is_exhausted) = (is_pregnant, is_exhausted));
    if !is_pregnant & !is_exhausted & random.bernoulli(senses.body.roam_probability) {
        return (
            BehaviourRule::Roam,
            movement::choose_move_by_conspecifics(senses, behaviour, was_waiting, random, tracer),
        );
    }
    (BehaviourRule::Rest, Action::Rest)
}

/// Chooses among the sides that have the best-digested food in reach.
#[inline(always)]
fn choose_meal(senses: &Senses, random: &mut RandomStream) -> Option<Action> {
    let mut food_sides =
        [senses.find_grazing_sides(), senses.find_prey_sides(), senses.find_plankton_sides()];
    if senses.body.has_mixed_diet {
        food_sides = senses.retain_best_digested(food_sides);
    }
    let [grazing_sides, prey_sides, plankton_sides] = food_sides;
    choose_meal_among(grazing_sides, prey_sides, plankton_sides, random)
}

/// Chooses a random side from the three sets, and returns the action that eats the food there.
#[inline(always)]
pub(super) fn choose_meal_among(
    grazing_sides: SideSet,
    prey_sides: SideSet,
    plankton_sides: SideSet,
    random: &mut RandomStream,
) -> Option<Action> {
    let side = (grazing_sides | prey_sides | plankton_sides).choose_random(random)?;
    Some(if prey_sides.contains(side) {
        Action::Attack(side)
    } else if plankton_sides.contains(side) {
        Action::Filter(side)
    } else {
        Action::Graze(side)
    })
}

/// The action that escapes from fire or a feared animal, or `None` if the orgot is not fleeing.
#[inline(always)]
fn choose_escape(
    senses: &Senses,
    behaviour: &mut BehaviourState,
    random: &mut RandomStream,
    tracer: &mut impl Tracer,
) -> Option<Action> {
    let responses = senses.gather_orgot_responses();
    let sees_feared_animal = ResponseKind::FleeAnimal.test_at_least(responses).to_sides().has_any();
    if !(sees_feared_animal | senses.has_flags_here_or_adjacent(flag::FIRE) | behaviour.is_fleeing)
    {
        return None;
    }

    let (strongest, fire_sides) =
        (Response(responses.reduce_max()), senses.flags.find_sides_with_any(flag::FIRE));
    let feared_sides =
        ResponseKind::FleeAnimal.find_sides(responses) & responses.find_sides_equal_to(strongest.0);
    let threat_sides = if fire_sides.has_any() { fire_sides } else { feared_sides };
    let threat_side = (threat_sides & SideSet::NEIGHBOURS).choose_random(random);
    tracer.record(|trace| {
        trace.record_responses(
            responses.masked_by_sides(ResponseKind::FleeAnimal.find_sides(responses)),
            SideSet(0),
        );
        trace.threat = Some(match threat_side {
            _ if fire_sides.has_any() => Threat::Fire(threat_side.unwrap_or(HERE)),
            Some(side) => {
                trace.chosen_response = Some((strongest, side));
                Threat::Animal(side)
            }
            None => Threat::Remembered,
        });
    });
    behaviour.is_fleeing = threat_sides.has_any();
    let escape_heading = threat_side.map_or(behaviour.heading, opposite_side);
    let escape_sides = if fire_sides.contains(HERE) {
        senses.free_sides
    } else {
        senses.free_sides & !SideSet::from_side(opposite_side(escape_heading))
    };
    if let Some(side) = escape_sides.choose_nearest_to_heading(escape_heading, random) {
        return Some(Action::Step(side));
    }
    let predator_sides = feared_sides & senses.flags.find_sides_with_any(flag::HUNTER);
    Some(predator_sides.choose_random(random).map_or(Action::Wait, Action::Fight))
}
