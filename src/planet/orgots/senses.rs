//! What an orgot perceives: its own tile and the six adjacent tiles.

use wide::u32x8;

use super::body::{Body, can_attack};
use super::diet::Diet;
use super::preferences::{Response, SpeciesResponses};
use super::trace::FoodObstacle;
use super::turn::TurnContext;
use super::{OrgotIndex, OrgotState, Orgots, ReproductiveStage};
use crate::base::grid::{HERE, LaneMask, Lanes, Side, SideSet, TileIndex};
use crate::planet::plankton::compute_plankton_catch;
use crate::planet::species::SpeciesId;
use crate::planet::tiles::{TileState, Trail, flag};

/// One orgot's view of its neighbourhood. Side sets include [`HERE`] unless they concern other
/// orgots or trails.
pub(super) struct Senses<'a> {
    context: &'a TurnContext<'a>,
    pub(super) orgots: &'a Orgots,
    index: OrgotIndex,
    pub(super) state: &'a OrgotState,
    pub(super) body: &'a Body,
    tile: TileIndex,
    /// The six adjacent tiles by side, then the orgot's own tile.
    pub(super) neighbourhood: [&'a TileState; 7],
    /// The flags of `neighbourhood`.
    pub(super) flags: Lanes,
    /// The union of the six adjacent tiles' flags, for a quick negative test.
    neighbour_flags: u16,
    /// The sides that the orgot can step to.
    pub(super) free_mask: LaneMask,
    /// The same, as a set.
    pub(super) free_sides: SideSet,
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub(super) fn new(context: &'a TurnContext<'a>, orgots: &'a Orgots, index: OrgotIndex) -> Self {
        let (state, body) = (&orgots.states[index], &orgots.bodies[index]);
        let tile = state.tile as TileIndex;
        let neighbourhood = context.environment.grid.get_neighbourhood(context.surface.tiles, tile);
        let flags = Lanes::new(neighbourhood.map(|tile_state| tile_state.flags));
        let neighbour_flags =
            neighbourhood[..6].iter().fold(0, |union, tile_state| union | tile_state.flags);
        let free_mask = flags.test_flags(body.passable_flags, flag::OCCUPIED | flag::FIRE);
        Self {
            context,
            orgots,
            index,
            state,
            body,
            tile,
            neighbourhood,
            flags,
            neighbour_flags,
            free_mask,
            free_sides: free_mask.to_sides(),
        }
    }

    /// Whether any adjacent tile has any of `flags`.
    #[inline(always)]
    pub(super) fn has_adjacent_flags(&self, flags: u16) -> bool {
        self.neighbour_flags & flags != 0
    }

    /// Whether the orgot's tile or any adjacent tile has any of `flags`.
    #[inline(always)]
    pub(super) fn has_flags_here_or_adjacent(&self, flags: u16) -> bool {
        (self.neighbour_flags | self.neighbourhood[usize::from(HERE)].flags) & flags != 0
    }

    /// Applies `read` to each adjacent tile.
    #[inline(always)]
    pub(super) fn gather_neighbours(&self, read: impl Fn(&TileState) -> u16) -> Lanes {
        Lanes::from_neighbours(std::array::from_fn(|side| read(self.neighbourhood[side])))
    }

    /// The sides with an orgot of the same species.
    #[inline(always)]
    pub(super) fn find_conspecifics(&self) -> LaneMask {
        self.gather_neighbours(|tile_state| tile_state.orgot_species).eq_mask(self.state.species.0)
    }

    #[inline(always)]
    fn get_adjacent_tile(&self, side: Side) -> TileIndex {
        self.context.environment.grid.get_neighbour(self.tile, side)
    }

    /// The orgot on `side`, which must be occupied.
    #[inline(always)]
    pub(super) fn get_adjacent_orgot(&self, side: Side) -> OrgotIndex {
        self.context.get_orgot_beside(self.tile, side)
    }

    /// The sides with an orgot of another species that has any of `flags`.
    #[inline(always)]
    pub(super) fn find_other_species_sides(&self, flags: u16) -> SideSet {
        self.flags.find_sides_with_any(flags)
            & SideSet::NEIGHBOURS
            & !self.find_conspecifics().to_sides()
    }

    /// For each side, the orgot's response to the species that `get_species` reads there.
    #[inline(always)]
    pub(super) fn gather_responses(
        &self,
        get_species: fn(&TileState) -> u16,
        select_response: fn(&SpeciesResponses) -> Response,
    ) -> Lanes {
        let table = self.orgots.preference_tables.get_table(self.body.preference_table);
        self.gather_neighbours(|tile_state| {
            select_response(table.get_responses(get_species(tile_state))).0
        })
    }

    /// For each side, the orgot's response to the orgot there.
    #[inline(always)]
    pub(super) fn gather_orgot_responses(&self) -> Lanes {
        self.gather_responses(|tile_state| tile_state.orgot_species, |responses| responses.on_sight)
    }

    /// The sides with another orgot's trail that is fresh enough to see.
    #[inline(always)]
    pub(super) fn find_visible_trails(&self) -> LaneMask {
        let faded_until =
            self.context.environment.tick + u32::from(self.body.trail_detection_threshold);
        let gather_trails = |read: fn(&Trail) -> u32| {
            u32x8::from(std::array::from_fn(|side| {
                if side < 6 { read(&self.neighbourhood[side].trail) } else { 0 }
            }))
        };
        let is_fresh = gather_trails(|trail| trail.expiry_tick).simd_gt(u32x8::splat(faded_until));
        let is_own =
            gather_trails(|trail| trail.maker_id).simd_eq(u32x8::splat(self.state.trail_id));
        LaneMask::from_u32_lanes(is_fresh & !is_own)
    }

    /// By side: the species of the visible trail, or [`SpeciesId::NONE`].
    pub(super) fn get_visible_trail_species(&self) -> [SpeciesId; 6] {
        let species = self
            .gather_neighbours(|tile_state| tile_state.trail.species.0)
            .masked(self.find_visible_trails());
        std::array::from_fn(|side| SpeciesId(species.get(side as Side)))
    }

    #[inline(always)]
    pub(super) fn find_drinkable_sides(&self) -> SideSet {
        self.flags.find_sides_with_any(self.body.drinking_flags)
    }

    /// The sides with plant food or detritus that the orgot eats and can reach.
    #[inline(always)]
    pub(super) fn find_grazing_sides(&self) -> SideSet {
        self.find_sides_to_graze(self.body.grazing_flags)
    }

    /// The sides on which the orgot can reach a food with any of `food_flags`.
    #[inline(always)]
    fn find_sides_to_graze(&self, food_flags: u16) -> SideSet {
        let plants =
            self.flags.test_flags(food_flags & flag::PLANT_FOOD, self.body.unreachable_flags);
        (plants | self.flags.test_flags(food_flags & flag::DETRITUS, 0)).to_sides()
    }

    /// Of the sides with grazing, with prey and with plankton, those that have the food that the
    /// orgot digests best.
    #[inline(always)]
    pub(super) fn retain_best_digested(
        &self,
        [grazing, prey, plankton]: [SideSet; 3],
    ) -> [SideSet; 3] {
        const NONE: SideSet = SideSet(0);
        let select_sides = |&diet: &Diet| match diet {
            Diet::Meat => [NONE, prey, NONE],
            Diet::Filter => [NONE, NONE, plankton],
            _ => [grazing & self.find_sides_to_graze(diet.to_tile_flags()), NONE, NONE],
        };
        if !(grazing | prey | plankton).has_any() {
            return [NONE; 3];
        }
        let mut sides_by_diet = self.body.diet_order.iter().map(select_sides);
        sides_by_diet.find(|sets| sets.iter().any(|sides| sides.has_any())).unwrap_or([NONE; 3])
    }

    /// The water that the orgot can filter: its own tile if that is water, else the adjacent water.
    #[inline(always)]
    fn find_filterable_water_sides(&self) -> SideSet {
        let water = self.flags.find_sides_with_any(flag::WATER);
        if water.contains(HERE) { SideSet::from_side(HERE) } else { water }
    }

    /// The sides on which one filtering action would catch more than twice the orgot's upkeep.
    #[inline(always)]
    pub(super) fn find_plankton_sides(&self) -> SideSet {
        if !self.body.is_filter_feeder {
            return SideSet(0);
        }
        let min_catch = 2 * self.body.upkeep;
        self.find_filterable_water_sides().filter(|side| {
            let (terrain, tile) = (self.context.environment.terrain, self.get_adjacent_tile(side));
            compute_plankton_catch(terrain, self.context.plankton, tile, self.body.bite_size)
                > min_catch
        })
    }

    /// The sides with an orgot of another species that the master plan would attack.
    #[inline(always)]
    pub(super) fn find_prey_sides(&self) -> SideSet {
        if !self.body.is_hunter || self.is_badly_hurt() && !self.is_starving() {
            return SideSet(0);
        }
        self.filter_reachable_orgots(self.find_other_species_sides(flag::OCCUPIED))
            .filter(|side| self.can_attack(side))
    }

    /// Whether the orgot is strong enough to attack the one on `side`.
    #[inline(always)]
    fn can_attack(&self, side: Side) -> bool {
        can_attack(self.body.strength, self.orgots.bodies[self.get_adjacent_orgot(side)].strength)
    }

    /// Why the orgot, plant or water on `side` is in the orgot's diet and yet not among
    /// [`Self::find_food_sides`].
    pub(super) fn find_food_obstacle(&self, side: Side) -> Option<FoodObstacle> {
        let (body, tile_state) = (self.body, self.neighbourhood[usize::from(side)]);
        let plant_food_flags = body.grazing_flags & flag::PLANT_FOOD;
        Some(if self.find_food_sides().contains(side) {
            return None;
        } else if body.is_hunter && self.find_other_species_sides(flag::OCCUPIED).contains(side) {
            if tile_state.flags & body.habitat_flags == 0 {
                FoodObstacle::PreyOutsideHabitat
            } else if !self.filter_reachable_orgots(SideSet::from_side(side)).has_any() {
                FoodObstacle::PreyInTree
            } else if !self.can_attack(side) {
                FoodObstacle::PreyTooStrong
            } else {
                FoodObstacle::TooHurtToAttack
            }
        } else if tile_state.flags & plant_food_flags != 0 {
            FoodObstacle::PlantTooTall
        } else if body.is_filter_feeder && self.find_filterable_water_sides().contains(side) {
            FoodObstacle::PlanktonTooThin
        } else if plant_food_flags != 0 && tile_state.plant_species != 0 {
            FoodObstacle::PlantBare
        } else {
            return None;
        })
    }

    /// Those of the occupied `sides` that are in the orgot's habitat, except where the occupant has
    /// climbed a tree that the orgot cannot.
    #[inline(always)]
    pub(super) fn filter_reachable_orgots(&self, sides: SideSet) -> SideSet {
        let reachable = sides & self.flags.find_sides_with_any(self.body.habitat_flags);
        let in_tree = reachable & self.flags.find_sides_with_any(self.body.unreachable_flags);
        let can_climb =
            |side| self.orgots.bodies[self.get_adjacent_orgot(side)].unreachable_flags == 0;
        reachable & !in_tree.filter(can_climb)
    }

    /// The sides with anything that the orgot could eat now.
    #[inline(always)]
    pub(super) fn find_food_sides(&self) -> SideSet {
        self.find_grazing_sides()
            | self.find_prey_sides()
            | self.find_plankton_sides()
            | self.flags.find_sides_with_any(flag::ULTRA_FOOD)
    }

    /// The sides with a compatible partner, if both are ready to mate.
    #[inline(always)]
    pub(super) fn find_mate_sides(&self) -> SideSet {
        let mate_flag = match self.state.stage {
            ReproductiveStage::AdultMale => flag::UNMATED_FEMALE,
            ReproductiveStage::UnmatedFemale => flag::ADULT_MALE,
            _ => 0,
        };
        if !self.has_adjacent_flags(mate_flag)
            || !self.context.is_ready_to_mate(self.orgots, self.index)
        {
            return SideSet(0);
        }
        self.context.filter_compatible_mates(
            self.orgots,
            self.index,
            self.flags.find_sides_with_any(mate_flag) & self.find_conspecifics().to_sides(),
        )
    }

    #[inline(always)]
    pub(super) fn is_hungry(&self) -> bool {
        self.state.food < self.body.food.action
    }

    #[inline(always)]
    pub(super) fn is_starving(&self) -> bool {
        self.state.food < self.body.food.danger
    }

    #[inline(always)]
    pub(super) fn is_thirsty(&self) -> bool {
        self.state.water < self.body.water.action
    }

    #[inline(always)]
    pub(super) fn is_dehydrated(&self) -> bool {
        self.state.water < self.body.water.danger
    }

    #[inline(always)]
    fn is_badly_hurt(&self) -> bool {
        self.state.health < self.body.health.danger
    }

    /// Whether the orgot has too little health or food to roam.
    #[inline(always)]
    pub(super) fn is_exhausted(&self) -> bool {
        (self.state.health < self.body.health.action) | (self.state.food <= self.body.step_cost)
    }
}
