//! Mating, pregnancy and birth.

use super::body::GESTATION_WASTE_BITS;
use super::inheritance::{Father, Zygote};
use super::turn::TurnContext;
use super::{LifeHistory, OrgotIndex, OrgotSpawn, OrgotState, Orgots, ReproductiveStage};
use crate::base::energy::{Energy, units_to_energy};
use crate::base::grid::{SideSet, TileIndex};
use crate::base::random::{RandomStream, hash_to_fraction};
use crate::planet::events::PlanetEvent;
use crate::planet::genes::animal::AnimalGene;
use crate::planet::settings::PlanetSetting;
use crate::planet::tiles::{flag, gather_flags};

/// The food that a mother provides for each child, as a fraction of her own maximum.
const NEWBORN_FOOD_FRACTION: f64 = 0.3;
/// The number of rejection-sampling draws for a random male, before all males are counted.
const MAX_MALE_DRAWS: usize = 256;

impl TurnContext<'_> {
    /// Whether the orgot at `index` is healthy enough to mate and, if female, fed well enough.
    #[inline(always)]
    pub(super) fn is_ready_to_mate(&self, orgots: &Orgots, index: OrgotIndex) -> bool {
        let (state, body) = (&orgots.states[index], &orgots.bodies[index]);
        state.health >= body.health.danger
            && (state.stage == ReproductiveStage::AdultMale
                || state.food > body.compute_breeding_threshold())
            && self.environment.is_breeding_allowed(state.species)
    }

    /// The sides among `candidates` whose orgots are ready to mate with the orgot at `index`.
    #[inline(never)]
    pub(super) fn filter_compatible_mates(
        &self,
        orgots: &Orgots,
        index: OrgotIndex,
        candidates: SideSet,
    ) -> SideSet {
        candidates.filter(|side| {
            let other = self.get_orgot_beside(orgots.get_tile(index), side);
            self.is_ready_to_mate(orgots, other)
                && is_accepted_by_female(orgots, index, other)
                && self.can_interbreed(orgots, index, other)
        })
    }

    /// Whether two orgots are within the mating distance. Diet does not count if either is still
    /// imprinted on an earlier one.
    pub(super) fn can_interbreed(
        &self,
        orgots: &Orgots,
        index: OrgotIndex,
        other: OrgotIndex,
    ) -> bool {
        let overlooks_diet = [index, other]
            .iter()
            .any(|&index| orgots.histories[index].heritage.imprinted_generations > 0);
        let [traits, other_traits] = [index, other].map(|index| {
            let traits = orgots.compute_mating_traits(index);
            if overlooks_diet { traits.without_diet() } else { traits }
        });
        traits.can_interbreed(&other_traits, self.environment.settings)
    }

    /// Mates a male and a female, given in either order, and starts her pregnancy.
    #[inline(never)]
    pub(super) fn mate_pair(&mut self, orgots: &mut Orgots, first: OrgotIndex, second: OrgotIndex) {
        let (mother, mut father) = order_female_first(orgots, first, second);
        let settings = self.environment.settings;
        if settings.is_enabled(PlanetSetting::Mixing) {
            father = pick_random_male(&orgots.states, father, self.heredity_random);
        }
        let LifeHistory { id: mate_id, heritage: mate_heritage, .. } = orgots.histories[father];
        let history = &mut orgots.histories[mother];
        (history.mate_id, history.mate_genome, history.mate_heritage) =
            (mate_id, orgots.genomes[father], mate_heritage);
        history.remaining_litters = settings.get_integer(PlanetSetting::Litters) as u8;
        self.start_pregnancy(orgots, mother);
    }

    /// Sets the size, total cost and growth rate of a new litter.
    #[inline(never)]
    pub(super) fn start_pregnancy(&mut self, orgots: &mut Orgots, mother: OrgotIndex) {
        let (genome, history) = (&orgots.genomes[mother], &mut orgots.histories[mother]);
        let father_mass =
            if history.remaining_litters > 0 { history.mate_genome.compute_mass() } else { 0.0 };
        let units_per_child = genome.compute_mass().max(father_mass)
            + NEWBORN_FOOD_FRACTION * genome.get_number(AnimalGene::FoodMax);
        history.unborn_count = genome.get_raw(AnimalGene::Litter) as u8;
        let litter_energy = units_to_energy(units_per_child * f64::from(history.unborn_count));
        let state = &mut orgots.states[mother];
        state.embryo_target_energy = litter_energy;
        state.embryo_growth_rate =
            (f64::from(litter_energy) / genome.get_number(AnimalGene::Gestation)).ceil() as Energy;
        orgots.update_reproductive_stage(mother, self.environment.tick, self.surface.tiles);
    }

    /// Starts a pregnancy in a fertile, well-fed orgot, or moves food to a pregnant one's embryos.
    /// Embryos do not grow while their mother is starving.
    #[inline(always)]
    pub(super) fn start_or_advance_pregnancy(&mut self, orgots: &mut Orgots, mother: OrgotIndex) {
        let (state, body) = (&mut orgots.states[mother], &orgots.bodies[mother]);
        if state.stage == ReproductiveStage::Fertile {
            if state.food > body.compute_breeding_threshold()
                && self.environment.is_breeding_allowed(state.species)
                && !self.surface.scripts.controls_breeding(body.script)
            {
                self.start_pregnancy(orgots, mother);
            }
            return;
        }
        let remaining_growth = state.embryo_target_energy - state.embryo_energy;
        let growth = state.embryo_growth_rate.min(remaining_growth).min(state.food / 4);
        let growth = growth * Energy::from(state.food > body.food.danger);
        let waste = (i64::from(growth) * i64::from(body.gestation_waste)) >> GESTATION_WASTE_BITS;
        let waste = (waste as Energy).min(state.food - growth);
        state.food -= growth + waste;
        state.embryo_energy += growth;
        self.spent_energy += i64::from(waste);
        if state.embryo_energy >= state.embryo_target_energy {
            self.give_birth(orgots, mother);
        }
    }

    /// The sides of `parent` that are in its habitat, unoccupied and not burning.
    pub(super) fn find_free_birth_sides(&self, orgots: &Orgots, parent: OrgotIndex) -> SideSet {
        let flags =
            gather_flags(&self.environment.grid, self.surface.tiles, orgots.get_tile(parent));
        flags.find_sides_with_any(orgots.bodies[parent].habitat_flags)
            & !flags.find_sides_with_any(flag::OCCUPIED | flag::FIRE)
    }

    /// Bears as much of the litter as there are free tiles for. The rest is born in later ticks.
    #[inline(never)]
    fn give_birth(&mut self, orgots: &mut Orgots, mother: OrgotIndex) {
        let mother_tile = orgots.get_tile(mother);
        while orgots.histories[mother].unborn_count > 0 {
            let free_sides = self.find_free_birth_sides(orgots, mother);
            let Some(side) = free_sides.choose_random(self.heredity_random) else { return };
            let (state, history) = (&mut orgots.states[mother], &mut orgots.histories[mother]);
            let child_energy = state.embryo_energy / Energy::from(history.unborn_count);
            state.embryo_energy -= child_energy;
            state.embryo_target_energy = state.embryo_energy;
            history.unborn_count -= 1;
            let tile = self.environment.grid.get_neighbour(mother_tile, side);
            self.bear_child(orgots, mother, tile, child_energy);
        }
        let history = &mut orgots.histories[mother];
        history.remaining_litters = history.remaining_litters.saturating_sub(1);
        orgots.update_reproductive_stage(mother, self.environment.tick, self.surface.tiles);
    }

    /// Turns `energy` from the litter of `mother` into the body and food of one child on `tile`.
    fn bear_child(
        &mut self,
        orgots: &mut Orgots,
        mother: OrgotIndex,
        tile: TileIndex,
        energy: Energy,
    ) {
        let history = &orgots.histories[mother];
        let father = (history.remaining_litters > 0).then_some(Father {
            id: history.mate_id,
            genome: history.mate_genome,
            heritage: history.mate_heritage,
        });
        let zygote = self.create_zygote(orgots, mother, father, 1.0);
        let food = energy - units_to_energy(zygote.genome.compute_mass());
        if food <= 0 {
            // A stillbirth: the child's genes need more mass than its mother provided.
            return self.surface.add_carcass(tile, energy);
        }
        let child = self.add_newborn(orgots, mother, tile, zygote);
        self.set_newborn_food(orgots, child, food);
    }

    /// Adds a child of `mother` with no food, and records the birth.
    pub(super) fn add_newborn(
        &mut self,
        orgots: &mut Orgots,
        mother: OrgotIndex,
        tile: TileIndex,
        Zygote { father_id, genome, heritage }: Zygote,
    ) -> OrgotIndex {
        let LifeHistory { id: mother_id, generation, .. } = orgots.histories[mother];
        let female_probability = orgots.genomes[mother].get_fraction(AnimalGene::Females);
        let history = LifeHistory {
            mother_id,
            father_id,
            heritage,
            generation: generation.saturating_add(1),
            birth_tick: self.environment.tick,
            is_female: self.heredity_random.bernoulli_f64(female_probability),
            ..LifeHistory::default()
        };
        let species = orgots.states[mother].species;
        self.surface.events.push(PlanetEvent::Born { species });
        let spawn = OrgotSpawn { species, tile, genome, history };
        orgots.add_unfed_juvenile(
            spawn,
            &self.environment,
            self.surface.tiles,
            self.heredity_random,
        )
    }

    /// Sets the food of `child`. Any excess over its maximum becomes litter.
    pub(super) fn set_newborn_food(
        &mut self,
        orgots: &mut Orgots,
        child: OrgotIndex,
        food: Energy,
    ) {
        let stored = food.min(orgots.bodies[child].food.max);
        orgots.states[child].food = stored;
        self.surface.add_litter(orgots.get_tile(child), food - stored);
    }
}

/// The female and then the male of a pair that is given in either order.
fn order_female_first(
    orgots: &Orgots,
    first: OrgotIndex,
    second: OrgotIndex,
) -> (OrgotIndex, OrgotIndex) {
    let is_first_male = orgots.states[first].stage == ReproductiveStage::AdultMale;
    if is_first_male { (second, first) } else { (first, second) }
}

/// Whether the female of a pair accepts the male's ornament. The draw is a hash of their ids, so
/// that a male gains nothing by asking again.
fn is_accepted_by_female(orgots: &Orgots, first: OrgotIndex, second: OrgotIndex) -> bool {
    let (female, male) = order_female_first(orgots, first, second);
    let [female_id, male_id] = [female, male].map(|index| orgots.states[index].trail_id);
    hash_to_fraction(female_id, male_id)
        < orgots.genomes[female].compute_acceptance_probability(&orgots.genomes[male])
}

/// A uniform draw from the adult males of the same species as `male`: by rejection sampling when
/// they are common, and by counting when they are rare.
fn pick_random_male(
    states: &[OrgotState],
    male: OrgotIndex,
    random: &mut RandomStream,
) -> OrgotIndex {
    let is_candidate = |&index: &OrgotIndex| {
        states[index].stage == ReproductiveStage::AdultMale
            && states[index].species == states[male].species
    };
    (0..MAX_MALE_DRAWS)
        .map(|_| random.next_below(states.len() as u32) as OrgotIndex)
        .find(is_candidate)
        .unwrap_or_else(|| {
            let iter_males = || (0..states.len()).filter(is_candidate);
            let choice = random.next_below(iter_males().count() as u32);
            iter_males().nth(choice as usize).unwrap_or(male)
        })
}
