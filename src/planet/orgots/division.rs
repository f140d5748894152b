//! Breeding ordered by a script: the parent gives part of its body to the child, and both regrow.

use super::inheritance::Father;
use super::senses::Senses;
use super::turn::TurnContext;
use super::{OrgotIndex, Orgots, ReproductiveStage};
use crate::base::energy::ENERGY_UNIT;
use crate::base::grid::Side;
use crate::base::random::RandomStream;
use crate::planet::scripts::orders::DivisionOrder;

/// A division whose preconditions hold.
#[derive(Clone, Copy)]
pub(super) struct DivisionPlan {
    /// The side of the parent on which the child is placed.
    pub(super) side: Side,
    father: Option<OrgotIndex>,
    order: DivisionOrder,
}

/// Moves food into any mass that the orgot at `index` lacks since a division, unless that would
/// leave it starving.
#[inline(always)]
pub(super) fn regrow_body(orgots: &mut Orgots, index: OrgotIndex) {
    let deficit = &mut orgots.memories[index].mass_deficit;
    if *deficit > 0 {
        let (state, body) = (&mut orgots.states[index], &orgots.bodies[index]);
        let spare_food = state.food - body.food.danger - ENERGY_UNIT;
        let growth = body.compute_regrowth_rate().min(*deficit).min(spare_food).max(0);
        (state.food, *deficit) = (state.food - growth, *deficit - growth);
    }
}

impl TurnContext<'_> {
    /// Plans the division of `parent` onto the free side nearest to `heading`. Returns `None`
    /// unless it is a fully grown adult with food to share and, for a sexual order, a partner.
    pub(super) fn plan_division(
        &self,
        orgots: &Orgots,
        parent: OrgotIndex,
        heading: Side,
        order: DivisionOrder,
        random: &mut RandomStream,
    ) -> Option<DivisionPlan> {
        let state = &orgots.states[parent];
        let is_ready = state.stage > ReproductiveStage::Juvenile
            && orgots.memories[parent].mass_deficit == 0
            && order.compute_child_portion(state.food) > 0
            && self.environment.is_breeding_allowed(state.species);
        if !is_ready {
            return None;
        }
        let side = self
            .find_free_birth_sides(orgots, parent)
            .choose_nearest_to_heading(heading, random)?;
        let mut father = None;
        if order.is_sexual {
            let senses = Senses::new(self, orgots, parent);
            let mate_sides = senses.find_conspecifics().to_sides().filter(|side| {
                let other = senses.get_adjacent_orgot(side);
                orgots.states[other].stage > ReproductiveStage::Juvenile
                    && self.can_interbreed(orgots, parent, other)
            });
            father = Some(senses.get_adjacent_orgot(mate_sides.choose_random(random)?));
        }
        Some(DivisionPlan { side, father, order })
    }

    /// Creates a child from the ordered portion of the mass and food of `parent`.
    #[inline(never)]
    pub(super) fn divide_orgot(
        &mut self,
        orgots: &mut Orgots,
        parent: OrgotIndex,
        DivisionPlan { side, father, order }: DivisionPlan,
    ) {
        let mass = order.compute_child_portion(orgots.bodies[parent].mass);
        let food = order.compute_child_portion(orgots.states[parent].food);
        orgots.memories[parent].mass_deficit = mass;
        orgots.states[parent].food -= food;
        let father = father.map(|index| Father {
            id: orgots.histories[index].id,
            genome: orgots.genomes[index],
            heritage: orgots.histories[index].heritage,
        });
        let zygote = self.create_zygote(orgots, parent, father, order.mutability);
        let tile = self.environment.grid.get_neighbour(orgots.get_tile(parent), side);
        let child = self.add_newborn(orgots, parent, tile, zygote);
        let surplus_mass = mass - orgots.bodies[child].mass;
        orgots.memories[child].mass_deficit = (-surplus_mass).max(0);
        self.set_newborn_food(orgots, child, food + surplus_mass.max(0));
    }
}
