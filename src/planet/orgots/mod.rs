//! Orgots, the planet's animals: their storage here, and their behaviour in the submodules.

mod appearance;
pub mod body;
pub mod breeding;
pub mod death;
pub mod diet;
pub mod division;
pub mod feeding;
pub mod hunting;
pub mod inheritance;
pub mod life_cycle;
pub mod master_plan;
pub mod movement;
pub mod preferences;
pub mod scripted_turn;
pub mod senses;
#[cfg(test)]
mod tests;
pub mod thermoregulation;
pub mod trace;
pub mod turn;

use self::body::Body;
use self::inheritance::Heritage;
use self::master_plan::BehaviourRule;
use self::preferences::PreferenceTables;
use super::compatibility::MatingTraits;
use super::context::Environment;
use super::genes::AnimalGenome;
use super::genes::animal::AnimalGene;
use super::scripts::ScriptMemory;
use super::seeds::{Pollen, Seed};
use super::species::{Lineages, SpeciesId};
use super::tiles::{TileState, flag};
use crate::base::bits::bits_if;
use crate::base::energy::Energy;
use crate::base::grid::{Side, TileIndex};
use crate::base::paged_vec::PagedVec;
use crate::base::random::RandomStream;

/// An orgot carries a seed for between one and two times this many ticks.
const MIN_SEED_CARRY_TICKS: u32 = 20;

/// An index into the arrays of [`Orgots`]. It changes between phases, whereas an id does not.
pub(crate) type OrgotIndex = usize;

/// An orgot's stage in the breeding cycle. Comparisons and saves depend on the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ReproductiveStage {
    /// Removed at the end of the phase.
    Dead,
    /// Younger than its adult age.
    #[default]
    Juvenile,
    /// A sexual adult that can father litters.
    AdultMale,
    /// A sexual adult with no litters left from a previous mating.
    UnmatedFemale,
    /// Mated or asexual: becomes pregnant once well fed.
    Fertile,
    /// Has unborn young.
    Pregnant,
}

impl ReproductiveStage {
    /// Every stage, in order.
    pub(super) const ALL: [Self; 6] = [
        Self::Dead,
        Self::Juvenile,
        Self::AdultMale,
        Self::UnmatedFemale,
        Self::Fertile,
        Self::Pregnant,
    ];
}

/// The state that the master plan keeps from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BehaviourState {
    /// The side that the orgot faces.
    pub(crate) heading: Side,
    /// The fixed direction of a looping orgot, or the last direction of a zigzagging one.
    pub(super) turns_clockwise: bool,
    /// Whether it saw a threat in its last turn, and so flees for another tick.
    pub(super) is_fleeing: bool,
    /// Whether it faces an animal that it follows, and waits for that tile to be free.
    pub(super) is_waiting: bool,
    /// The rule that chose its last action.
    pub(crate) last_rule: BehaviourRule,
    /// Whether its last action was a step.
    pub(crate) has_stepped: bool,
    /// The number of foraging moves since it was last neither hungry nor thirsty.
    pub(crate) forage_ticks: u16,
    /// The number of consecutive following moves. Negative during the cooldown after it gives up.
    pub(super) pursuit_ticks: i16,
}

/// The fields of an orgot that most ticks read or write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OrgotState {
    /// A [`TileIndex`].
    pub(crate) tile: u32,
    /// Its energy store. It starves at 0.
    pub(crate) food: Energy,
    /// Falls by 1 per tick. It dies of thirst at 0.
    pub(crate) water: u16,
    /// It dies at 0.
    pub(crate) health: u16,
    pub(crate) species: SpeciesId,
    pub(crate) stage: ReproductiveStage,
    pub(crate) behaviour: BehaviourState,
    /// The low 32 bits of its id, which identify its trail.
    pub(super) trail_id: u32,
    /// The next tick at which its scheduled events are processed. An earlier tick is harmless.
    pub(super) next_event_tick: u32,
    /// 1 plus the last tick in which it saw a predator, or 0 for never.
    pub(super) last_predator_sighting: u32,
    /// The same for the sighting before that.
    pub(super) previous_predator_sighting: u32,
    /// The energy in its unborn litter.
    pub(crate) embryo_energy: Energy,
    /// The value of `embryo_energy` at which it gives birth.
    pub(crate) embryo_target_energy: Energy,
    /// The maximum growth of `embryo_energy` per tick.
    pub(super) embryo_growth_rate: Energy,
}

/// The fields of an orgot that are rarely accessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LifeHistory {
    /// Unique within the planet, from 1.
    pub(crate) id: u64,
    /// 0 for an orgot that was placed.
    pub(crate) mother_id: u64,
    /// 0 for an orgot that was placed or has one parent.
    pub(crate) father_id: u64,
    pub(crate) generation: u32,
    /// Wraps below 0 for a founder, which is older than the planet.
    pub(crate) birth_tick: u32,
    pub(crate) is_female: bool,
    pub(crate) heritage: Heritage,
    /// The id of the last male that it mated with.
    pub(super) mate_id: u64,
    pub(super) mate_genome: AnimalGenome,
    pub(super) mate_heritage: Heritage,
    /// The number of litters that `mate_genome` will still father.
    pub(super) remaining_litters: u8,
    pub(crate) unborn_count: u8,
    /// 0 unless it has the plague.
    pub(crate) remaining_sick_ticks: u8,
    /// Whether it has ever caught the plague.
    pub(crate) is_immune: bool,
    /// The pollen that it carries from the last flower it fed on.
    pub(super) pollen: Pollen,
    pub(crate) carried_seed: Seed,
    pub(super) seed_drop_tick: u32,
}

/// The arguments of [`Orgots::add_unfed_juvenile`] that describe the new orgot.
pub(super) struct OrgotSpawn {
    pub(super) species: SpeciesId,
    pub(super) tile: TileIndex,
    pub(super) genome: AnimalGenome,
    /// Its `id` is ignored.
    pub(super) history: LifeHistory,
}

/// All living orgots, in parallel arrays. `states` and `bodies` are read in every turn, so they
/// are contiguous; `genomes` and `histories` are paged, because wasm never returns memory.
#[derive(Clone, Default)]
pub(crate) struct Orgots {
    pub(crate) states: Vec<OrgotState>,
    /// Derived from the genome and the settings.
    pub(crate) bodies: Vec<Body>,
    pub(crate) genomes: PagedVec<AnimalGenome>,
    pub(crate) histories: PagedVec<LifeHistory>,
    pub(super) memories: Vec<ScriptMemory>,
    preference_tables: PreferenceTables,
    /// The highest id assigned so far.
    pub(crate) last_id: u64,
    /// The orgots that have died in the current phase.
    dead_indices: Vec<OrgotIndex>,
}

impl Orgots {
    /// The number of orgots.
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// The index of the orgot with `id`, by linear search.
    pub(crate) fn find_by_id(&self, id: u64) -> Option<OrgotIndex> {
        (0..self.len()).find(|&index| {
            self.states[index].trail_id == id as u32 && self.histories[index].id == id
        })
    }

    /// The tile of the orgot at `index`.
    #[inline]
    pub(crate) fn get_tile(&self, index: OrgotIndex) -> TileIndex {
        self.states[index].tile as TileIndex
    }

    /// The current body mass of the orgot at `index`, which is reduced after a division.
    #[inline]
    pub(crate) fn compute_mass(&self, index: OrgotIndex) -> Energy {
        self.bodies[index].mass - self.memories[index].mass_deficit
    }

    /// The energy in the body, food, embryos and carried seed of the orgot at `index`.
    pub(super) fn compute_energy(&self, index: OrgotIndex) -> i64 {
        let state = &self.states[index];
        let parts = [
            self.compute_mass(index),
            state.food,
            state.embryo_energy,
            self.histories[index].carried_seed.energy,
        ];
        parts.into_iter().map(i64::from).sum()
    }

    /// The age at `tick` of the orgot at `index`.
    pub(super) fn compute_age(&self, index: OrgotIndex, tick: u32) -> u32 {
        tick.wrapping_sub(self.histories[index].birth_tick)
    }

    /// What decides which orgots the one at `index` can breed with.
    pub(super) fn compute_mating_traits(&self, index: OrgotIndex) -> MatingTraits {
        MatingTraits::from_orgot(&self.genomes[index], self.histories[index].heritage.dna)
    }

    /// Whether the orgot at `index` carries no seed yet.
    pub(super) fn has_no_carried_seed(&self, index: OrgotIndex) -> bool {
        self.histories[index].carried_seed.species == SpeciesId::NONE
    }

    /// Makes the orgot at `index` carry `seed` from `tick`, for a random time.
    pub(super) fn attach_seed(
        &mut self,
        index: OrgotIndex,
        seed: Seed,
        tick: u32,
        random: &mut RandomStream,
    ) {
        let drop_tick = tick + MIN_SEED_CARRY_TICKS + random.next_below(MIN_SEED_CARRY_TICKS);
        let history = &mut self.histories[index];
        (history.carried_seed, history.seed_drop_tick) = (seed, drop_tick);
        self.states[index].next_event_tick = 0;
    }

    /// Builds the body for `genome`, adding its preference table if it is new.
    pub(super) fn build_body(
        &mut self,
        species: SpeciesId,
        genome: &AnimalGenome,
        is_female: bool,
        environment: &Environment,
    ) -> Body {
        let slots = genome.preference_slots();
        let table = self.preference_tables.intern(species, slots, environment.lineages);
        Body::new(genome, is_female, environment.settings, table)
    }

    /// Recompiles the preference tables of the living. Needed whenever a species is added.
    pub(super) fn rebuild_preference_tables(&mut self, lineages: &Lineages) {
        self.preference_tables.clear();
        for ((body, genome), state) in
            self.bodies.iter_mut().zip(self.genomes.iter()).zip(&self.states)
        {
            body.preference_table =
                self.preference_tables.intern(state.species, genome.preference_slots(), lineages);
        }
    }

    /// Drops the preference tables that no orgot uses, once many have accumulated.
    fn prune_preference_tables(&mut self, lineages: &Lineages) {
        if self.preference_tables.table_count() > 256 + self.len() / 4 {
            self.rebuild_preference_tables(lineages);
        }
    }

    /// Adds a juvenile with no food and a random heading. The caller must account for its energy.
    pub(super) fn add_unfed_juvenile(
        &mut self,
        OrgotSpawn { species, tile, genome, history }: OrgotSpawn,
        environment: &Environment,
        tiles: &mut [TileState],
        random: &mut RandomStream,
    ) -> OrgotIndex {
        let body = self.build_body(species, &genome, history.is_female, environment);
        self.grow_if_full();
        self.last_id += 1;
        self.states.push(OrgotState {
            tile: tile as u32,
            water: body.water.max,
            health: body.health.max,
            species,
            behaviour: BehaviourState {
                heading: random.next_below(6) as Side,
                turns_clockwise: random.next_bool(),
                ..BehaviourState::default()
            },
            trail_id: self.last_id as u32,
            ..OrgotState::default()
        });
        self.bodies.push(body);
        self.genomes.push(genome);
        self.memories.push(ScriptMemory::default());
        self.histories.push(LifeHistory { id: self.last_id, ..history });
        let index = self.len() - 1;
        self.sync_tile(index, tiles);
        index
    }

    /// Derives the stage of the orgot at `index` from its age, sex and litters, and updates its tile.
    pub(super) fn update_reproductive_stage(
        &mut self,
        index: OrgotIndex,
        tick: u32,
        tiles: &mut [TileState],
    ) {
        let (history, genome) = (&self.histories[index], &self.genomes[index]);
        self.states[index].stage = if history.unborn_count > 0 {
            ReproductiveStage::Pregnant
        } else if self.compute_age(index, tick) < genome.get_raw(AnimalGene::AdultAge) as u32 {
            ReproductiveStage::Juvenile
        } else if genome.is_asexual() || history.remaining_litters > 0 {
            ReproductiveStage::Fertile
        } else if history.is_female {
            ReproductiveStage::UnmatedFemale
        } else {
            ReproductiveStage::AdultMale
        };
        self.sync_tile(index, tiles);
    }

    /// Writes the flags, species, mass and index of the orgot at `index` to its tile.
    pub(super) fn sync_tile(&self, index: OrgotIndex, tiles: &mut [TileState]) {
        let tile_state = &mut tiles[self.get_tile(index)];
        tile_state.replace_flags(flag::ORGOT_MASK, self.compute_tile_flags(index));
        tile_state.orgot_species = self.states[index].species.0;
        tile_state.orgot_mass = self.bodies[index].compute_biomass_units();
        tile_state.orgot_index = index as u32;
    }

    /// Removes the orgots that were marked dead, which changes the indices of others. Every phase
    /// and command that can kill ends with this call.
    pub(super) fn remove_dead(&mut self, tiles: &mut [TileState]) {
        self.dead_indices.sort_unstable();
        while let Some(index) = self.dead_indices.pop() {
            self.swap_remove(index);
            if index < self.len() {
                tiles[self.get_tile(index)].orgot_index = index as u32;
            }
        }
    }

    /// Reorders the orgots by ascending tile index.
    fn sort_by_tile(&mut self, tiles: &mut [TileState]) {
        let mut sorted_count = 0;
        for tile in 0..tiles.len() {
            if tiles[tile].orgot_species != 0 {
                let index = tiles[tile].orgot_index as OrgotIndex;
                self.swap(index, sorted_count);
                tiles[self.get_tile(index)].orgot_index = index as u32;
                tiles[tile].orgot_index = sorted_count as u32;
                sorted_count += 1;
            }
        }
    }

    /// The flags by which its neighbours sense the orgot at `index`.
    fn compute_tile_flags(&self, index: OrgotIndex) -> u16 {
        let mating_flag = match self.states[index].stage {
            ReproductiveStage::AdultMale => flag::ADULT_MALE,
            ReproductiveStage::UnmatedFemale => flag::UNMATED_FEMALE,
            _ => 0,
        };
        flag::OCCUPIED
            | mating_flag
            | bits_if(self.bodies[index].is_recognised_hunter, flag::HUNTER)
    }

    /// Grows full contiguous arrays by a quarter, which wastes less memory than doubling.
    fn grow_if_full(&mut self) {
        if self.len() == self.states.capacity() {
            let additional = 16 + self.len() / 4;
            self.bodies.reserve_exact(additional);
            self.states.reserve_exact(additional);
            self.memories.reserve_exact(additional);
        }
    }

    fn swap(&mut self, first: OrgotIndex, second: OrgotIndex) {
        self.states.swap(first, second);
        self.bodies.swap(first, second);
        self.genomes.swap(first, second);
        self.histories.swap(first, second);
        self.memories.swap(first, second);
    }

    fn swap_remove(&mut self, index: OrgotIndex) {
        self.states.swap_remove(index);
        self.bodies.swap_remove(index);
        self.genomes.swap_remove(index);
        self.histories.swap_remove(index);
        self.memories.swap_remove(index);
    }
}
