//! Runs an orgot's script and converts its orders to an action.

use super::body::compute_step_cost;
use super::division::{DivisionPlan, regrow_body};
use super::master_plan::{Action, choose_meal_among};
use super::senses::Senses;
use super::trace::DecisionTrace;
use super::turn::TurnContext;
use super::{OrgotIndex, Orgots};
use crate::base::grid::{HERE, Side, SideSet, rotate_clockwise};
use crate::base::random::RandomStream;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::scripts::execution::{Organism, ScriptInputs};
use crate::planet::scripts::orders::{ScriptOrders, aim_to_side, side_to_aim};
use crate::planet::scripts::sensing::{SenseWriter, scale_to_script_range};
use crate::planet::settings::PlanetSettings;
use crate::planet::species::SpeciesId;
use crate::planet::tiles::flag;
use crate::script::machine::{FULL_TURN, Machine};
use crate::script::variables::at;

/// The action that a script ordered, in place of the master plan's.
#[derive(Clone, Copy)]
pub(crate) struct ScriptedAction {
    pub(super) action: Action,
    division_plan: Option<DivisionPlan>,
}

impl Senses<'_> {
    /// Writes the senses that orgots have and plants lack.
    #[inline(always)]
    fn write_orgot_senses(&self, writer: &mut SenseWriter, random: &mut RandomStream) {
        let (state, body, heading) = (self.state, self.body, self.state.behaviour.heading);
        // Something on the orgot's own tile is reported as straight ahead.
        let mut choose_aim = |sides: SideSet| {
            sides
                .choose_nearest_to_heading(heading, random)
                .or(sides.contains(HERE).then_some(heading))
                .map_or(0, side_to_aim)
        };
        writer.write_if_read(at::WATER, || scale_to_script_range(state.water, body.water.max));
        writer.write_if_read(at::HEALTH, || scale_to_script_range(state.health, body.health.max));
        writer.write_if_read(at::BLOCKED, || (!self.free_sides.contains(heading)).into());
        writer.write_if_read(at::FOOD_AIM, || choose_aim(self.find_food_sides()));
        writer.write_if_read(at::WATER_AIM, || choose_aim(self.find_drinkable_sides()));
        writer.write_if_read(at::MATE_AIM, || choose_aim(self.find_mate_sides()));
        writer.write_if_read(at::DANGER_AIM, || {
            choose_aim(
                self.flags.find_sides_with_any(flag::FIRE)
                    | self.find_other_species_sides(flag::HUNTER),
            )
        });
        writer.write_if_read(at::TRAIL_AIM, || choose_aim(self.find_trail_sides(false)));
        writer.write_if_read(at::KIN_TRAIL_AIM, || choose_aim(self.find_trail_sides(true)));
    }

    /// The sides with a visible trail: of its own species if `is_conspecific`, else of the others.
    #[inline(always)]
    fn find_trail_sides(&self, is_conspecific: bool) -> SideSet {
        let trails = self.get_visible_trail_species();
        SideSet::NEIGHBOURS.filter(|side| {
            let species = trails[usize::from(side)];
            species != SpeciesId::NONE && (species == self.state.species) == is_conspecific
        })
    }

    /// The action that eats what is on side `heading` or on the orgot's own tile. Unlike the master
    /// plan, a script may attack its own species and stronger prey.
    #[inline(always)]
    fn choose_bite(&self, heading: Side, random: &mut RandomStream) -> Option<Action> {
        let ahead = SideSet::from_side(heading);
        let prey =
            self.filter_reachable_orgots(ahead & self.flags.find_sides_with_any(flag::OCCUPIED));
        let is_in_reach = |sides: SideSet| (sides & (ahead | SideSet::from_side(HERE))).has_any();
        if self.body.is_hunter && prey.has_any() {
            Some(Action::Attack(heading))
        } else if is_in_reach(self.flags.find_sides_with_any(flag::ULTRA_FOOD)) {
            Some(Action::EatUltraFood)
        } else {
            let (plankton, grazing) = (self.find_plankton_sides(), self.find_grazing_sides());
            let choose_meal_on = |side| {
                choose_meal_among(
                    SideSet::from_side(side) & grazing,
                    SideSet(0),
                    SideSet::from_side(side) & plankton,
                    random,
                )
            };
            [heading, HERE].into_iter().find_map(choose_meal_on)
        }
    }

    /// The first feasible order, out of mating, drinking, biting and stepping.
    #[inline(always)]
    fn choose_ordered_action(
        &self,
        orders: &ScriptOrders,
        heading: Side,
        random: &mut RandomStream,
    ) -> Option<Action> {
        if orders.has_mating
            && let Some(side) = self.find_mate_sides().choose_random(random)
        {
            return Some(Action::Mate(side));
        } else if orders.has_drink && self.find_drinkable_sides().has_any() {
            return Some(Action::Drink);
        }
        orders.has_bite.then(|| self.choose_bite(heading, random)).flatten().or_else(|| {
            let side = rotate_clockwise(
                heading,
                compute_step_rotation(orders.forward, orders.right, random)?,
            );
            self.free_sides.contains(side).then_some(Action::Step(side))
        })
    }
}

/// The clockwise rotation, in sixths of a turn, from the heading to the side nearest to the vector
/// (`forward`, `right`). `None` for a zero vector.
fn compute_step_rotation(forward: i32, right: i32, random: &mut RandomStream) -> Option<u8> {
    let [forward_squared, right_squared] =
        [forward, right].map(|component| i64::from(component).pow(2));
    // Within 30° of straight ahead, or of straight back.
    let is_straight = 3 * right_squared <= forward_squared;
    let is_forward = if forward == 0 && right != 0 { random.next_bool() } else { forward > 0 };
    (forward != 0 || right != 0).then_some(match (is_straight, is_forward, right > 0) {
        (true, true, _) => 0,
        (true, false, _) => 3,
        (false, true, true) => 1,
        (false, false, true) => 2,
        (false, false, false) => 4,
        (false, true, false) => 5,
    })
}

impl TurnContext<'_> {
    /// Runs the script of the orgot at `index`, and applies its aim and chloroplasts. Returns `None`
    /// if the script ordered no action, in which case the master plan chooses one.
    #[inline(never)]
    pub(super) fn run_orgot_script(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        machine: &mut Machine,
        random: &mut RandomStream,
        trace: Option<&mut DecisionTrace>,
    ) -> Option<ScriptedAction> {
        let (environment, surface) = (&self.environment, &self.surface);
        regrow_body(orgots, index);
        self.population_cache.fill_if_needed(environment, surface, orgots, Organism::Orgot(index));
        // The master plan or a fight may have turned the orgot since the script last ran.
        let (aim, heading) =
            (&mut orgots.memories[index].aim, orgots.states[index].behaviour.heading);
        if aim_to_side(*aim) != heading {
            *aim = (side_to_aim(heading) % FULL_TURN) as i16;
        }
        let senses = Senses::new(self, orgots, index);
        let inputs = ScriptInputs::new(environment, surface, orgots, self.population_cache);
        let outcome = inputs.run_script(
            Organism::Orgot(index),
            &orgots.memories[index],
            senses.find_grazing_sides(),
            |writer, random| senses.write_orgot_senses(writer, random),
            machine,
            random,
        );
        let (orders, heading) = (&outcome.orders, aim_to_side(outcome.orders.aim));
        let senses = match orders.chloroplasts {
            Some(count) => {
                set_chloroplasts(orgots, index, count, environment.settings);
                Senses::new(self, orgots, index)
            }
            None => senses,
        };
        let scripted = orders.has_action().then(|| {
            let division_plan = orders
                .division
                .and_then(|order| self.plan_division(orgots, index, heading, order, random));
            let action = division_plan.map(|plan| Action::Divide(plan.side));
            let action = action.or_else(|| senses.choose_ordered_action(orders, heading, random));
            ScriptedAction { action: action.unwrap_or(Action::Rest), division_plan }
        });
        orgots.states[index].behaviour.heading = heading;
        orgots.memories[index].store_outcome_and_reset_machine(&outcome, machine);
        if let Some(trace) = trace {
            (trace.orders, trace.script_record) =
                (Some(*orders), machine.trace.take().unwrap_or_default());
        }
        scripted
    }

    /// Restores `heading`, since a scripted step sideways or back does not turn the orgot, and
    /// performs any division.
    #[inline(always)]
    pub(super) fn restore_heading_and_divide(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        scripted: ScriptedAction,
        heading: Side,
    ) {
        orgots.states[index].behaviour.heading = heading;
        if let Some(plan) = scripted.division_plan {
            self.divide_orgot(orgots, index, plan);
        }
    }
}

/// Sets the chloroplast gene of the orgot at `index` to `count`, and updates what depends on it.
fn set_chloroplasts(orgots: &mut Orgots, index: OrgotIndex, count: i16, settings: &PlanetSettings) {
    let genome = &mut orgots.genomes[index];
    if !genome.is_enabled(AnimalGene::Chloroplasts) {
        // No photosynthesis is scheduled yet.
        orgots.states[index].next_event_tick = 0;
    }
    genome.set_raw(AnimalGene::Chloroplasts, count);
    orgots.bodies[index].step_cost = compute_step_cost(genome, settings);
}
