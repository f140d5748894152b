//! One run of an organism's script, from its memory and senses to its orders.

use std::collections::BTreeMap;

use super::orders::ScriptOrders;
use super::sensing::{PopulationCache, SenseWriter};
use super::{ScriptId, ScriptLibrary, ScriptMemory};
use crate::base::grid::{SideSet, TileIndex};
use crate::base::random::RandomStream;
use crate::planet::context::{Environment, Surface};
use crate::planet::orgots::{OrgotIndex, Orgots};
use crate::planet::plants::Plant;
use crate::planet::tiles::TileState;
use crate::script::machine::Machine;
use crate::script::program::Program;
use crate::script::variables::at;

/// Identifies an orgot or a plant during one phase.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Organism {
    /// The orgot at this index.
    Orgot(OrgotIndex),
    /// The plant on this tile.
    Plant(TileIndex),
}

impl Organism {
    /// The id of its script, or [`ScriptId::NONE`].
    #[inline]
    pub(crate) fn get_script_id(self, plants: &[Plant], orgots: &Orgots) -> ScriptId {
        match self {
            Self::Orgot(index) => orgots.bodies[index].script,
            Self::Plant(tile) => plants[tile].genome.script(),
        }
    }
}

/// The result of a run. The values that the script stored stay in the machine until
/// [`ScriptMemory::store_outcome_and_reset_machine`] takes them.
#[must_use]
pub(crate) struct ScriptOutcome {
    pub(crate) orders: ScriptOrders,
    /// The value of `.nrg` in this run.
    energy: i16,
    memory_capacity: usize,
}

impl ScriptMemory {
    /// Replaces this memory with the result of a run, and resets `machine` for the next.
    #[inline(always)]
    pub(crate) fn store_outcome_and_reset_machine(
        &mut self,
        outcome: &ScriptOutcome,
        machine: &mut Machine,
    ) {
        (self.aim, self.previous_energy) = (outcome.orders.aim, outcome.energy + 1);
        self.cells.clear();
        // Allocates at the first run, and again only if the script computes new addresses.
        self.cells.reserve_exact(outcome.memory_capacity);
        machine.memory.drain_dirty_cells(|address, value| self.cells.push((address, value)));
    }
}

/// A read-only view of everything that a script can sense.
pub(crate) struct ScriptInputs<'a> {
    pub(crate) environment: &'a Environment<'a>,
    pub(crate) tiles: &'a [TileState],
    pub(crate) plants: &'a [Plant],
    pub(crate) plant_memories: &'a BTreeMap<TileIndex, ScriptMemory>,
    pub(crate) orgots: &'a Orgots,
    pub(crate) scripts: &'a ScriptLibrary,
    pub(crate) population_cache: &'a PopulationCache,
}

impl<'a> ScriptInputs<'a> {
    #[inline(always)]
    pub(crate) fn new(
        environment: &'a Environment,
        surface: &'a Surface,
        orgots: &'a Orgots,
        population_cache: &'a PopulationCache,
    ) -> Self {
        let Surface { tiles, plants, plant_memories, scripts, .. } = surface;
        Self { environment, tiles, plants, plant_memories, orgots, scripts, population_cache }
    }

    /// The compiled script of `organism`, if it has one.
    #[inline]
    pub(super) fn get_program(&self, organism: Organism) -> Option<&'a Program> {
        self.scripts.get_program(organism.get_script_id(self.plants, self.orgots))
    }

    /// Runs the script of `organism`, which must have one. Its eyes see plants only on
    /// `visible_plant_sides`. `write_extra_senses` writes the senses that only orgots have.
    #[inline(always)]
    pub(crate) fn run_script(
        &self,
        organism: Organism,
        memory: &ScriptMemory,
        visible_plant_sides: SideSet,
        write_extra_senses: impl FnOnce(&mut SenseWriter, &mut RandomStream),
        machine: &mut Machine,
        random: &mut RandomStream,
    ) -> ScriptOutcome {
        let program = self.get_program(organism).expect("the organism has a script");
        let energy = self.read_own_sense(organism, at::ENERGY);
        let mut writer = SenseWriter { program, cells: &mut machine.memory };
        self.write_common_senses(&mut writer, organism, memory, energy, visible_plant_sides);
        write_extra_senses(&mut writer, random);
        for &(address, value) in &memory.cells {
            machine.memory.store(address, value);
        }
        if program.uses_position {
            machine.position = self.compute_script_position(organism);
        }
        machine.run(program, random);
        let orders = ScriptOrders::from_cells(&machine.memory, memory.aim, || {
            self.read_own_sense(organism, at::CHLOROPLASTS)
        });
        let memory_capacity = program.persistent_address_count;
        ScriptOutcome { orders, energy: energy as i16, memory_capacity }
    }
}
