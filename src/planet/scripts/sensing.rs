//! The senses that plants and orgots share: their own state, and what is in front of them.

use super::ScriptMemory;
use super::execution::{Organism, ScriptInputs};
use super::orders::aim_to_side;
use crate::base::energy::{ENERGY_UNIT, Energy};
use crate::base::grid::{Side, SideSet, TileIndex, compute_tile_centre, rotate_clockwise};
use crate::planet::climate::{Calendar, compute_crowding};
use crate::planet::context::{Environment, Surface};
use crate::planet::genes::animal::AnimalGene;
use crate::planet::genes::plant::PlantGene;
use crate::planet::members::Populations;
use crate::planet::orgots::Orgots;
use crate::planet::species::SpeciesId;
use crate::script::machine::MAX_STORED_VALUE;
use crate::script::memory::Memory;
use crate::script::program::Program;
use crate::script::variables::{Address, at};

/// The mass of the largest orgot.
const MAX_ORGOT_MASS: Energy = 150 * ENERGY_UNIT;
/// The value of an eye that sees an adjacent organism.
const EYE_CONTACT_VALUE: i16 = 100;
/// The three directions in which eyes look, in sixths of a turn clockwise from the heading.
const LEFT: u8 = 5;
const AHEAD: u8 = 0;
const RIGHT: u8 = 1;
/// Adjacent eyes look at the same tile, in groups of this many.
const EYES_PER_SIDE: Address = 3;

/// Maps `value` from the range 0 to `max` onto the range 0 to [`MAX_STORED_VALUE`].
#[inline]
pub(crate) fn scale_to_script_range(value: impl Into<i64>, max: impl Into<i64>) -> i32 {
    (value.into() * i64::from(MAX_STORED_VALUE) / max.into().max(1)).min(MAX_STORED_VALUE.into())
        as i32
}

/// Writes senses to a machine's memory, skipping those that `program` cannot read.
pub(crate) struct SenseWriter<'a> {
    pub(super) program: &'a Program,
    pub(super) cells: &'a mut Memory,
}

impl SenseWriter<'_> {
    /// Calls `compute_value` and writes the result to `address`, only if the program can read it.
    #[inline(always)]
    pub(crate) fn write_if_read(&mut self, address: Address, compute_value: impl FnOnce() -> i32) {
        if self.program.sensors.contains(address) {
            self.cells.set_sensor(
                address,
                compute_value().clamp(-MAX_STORED_VALUE, MAX_STORED_VALUE) as i16,
            );
        }
    }
}

/// The population of each species by id, for the `.totalmyspecies` sense. The first script in a
/// phase that reads the sense fills it, and the phase clears it when it ends.
#[derive(Clone, Default)]
pub(crate) struct PopulationCache {
    counts: Vec<u32>,
}

impl PopulationCache {
    /// If the cache is empty and the script of `organism` needs it, counts all orgots or all plants.
    #[inline(always)]
    pub(crate) fn fill_if_needed(
        &mut self,
        environment: &Environment,
        surface: &Surface,
        orgots: &Orgots,
        organism: Organism,
    ) {
        if self.counts.is_empty()
            && let Some(program) =
                surface.scripts.get_program(organism.get_script_id(surface.plants, orgots))
            && program.sensors.contains(at::KIN)
        {
            self.fill(environment, surface, orgots, organism);
        }
    }

    #[inline(never)]
    fn fill(
        &mut self,
        environment: &Environment,
        surface: &Surface,
        orgots: &Orgots,
        organism: Organism,
    ) {
        self.counts.resize(environment.lineages.len() + 1, 0);
        let increment = |species: u16| self.counts[usize::from(species)] += 1;
        match organism {
            Organism::Orgot(_) => {
                orgots.states.iter().map(|state| state.species.0).for_each(increment);
            }
            Organism::Plant(_) => {
                surface.tiles.iter().map(|state| state.plant_species).for_each(increment);
            }
        }
    }

    pub(crate) fn clear(&mut self) {
        self.counts.clear();
    }
}

impl ScriptInputs<'_> {
    /// The population of `species`. Between ticks the cache is empty, so this counts the members.
    #[inline(always)]
    fn count_population(&self, species: SpeciesId) -> i32 {
        match self.population_cache.counts.get(usize::from(species.0)) {
            Some(&count) => count as i32,
            None => {
                let Self { environment, tiles, plants, orgots, .. } = *self;
                let populations =
                    Populations { lineages: environment.lineages, tiles, plants, orgots };
                populations.collect_members(species).len() as i32
            }
        }
    }

    #[inline(always)]
    fn get_tile_and_species(&self, organism: Organism) -> (TileIndex, SpeciesId) {
        match organism {
            Organism::Orgot(index) => {
                (self.orgots.get_tile(index), self.orgots.states[index].species)
            }
            Organism::Plant(tile) => (tile, self.plants[tile].species),
        }
    }

    /// The x and y of `organism`, in tenths of a tile width.
    pub(super) fn compute_script_position(&self, organism: Organism) -> [i32; 2] {
        let (tile, _) = self.get_tile_and_species(organism);
        let (x, y) = self.environment.grid.get_position(tile);
        <[f32; 2]>::from(compute_tile_centre(x, y))
            .map(|coordinate| (10.0 * coordinate + 0.5) as i32)
    }

    /// The value of a sense that describes `organism` itself, or else of its stored memory cell.
    #[inline(always)]
    pub(super) fn read_own_sense(&self, organism: Organism, address: Address) -> i32 {
        use Organism::{Orgot, Plant};
        let (orgots, plants) = (self.orgots, self.plants);
        match (address, organism) {
            (at::ENERGY, Orgot(index)) => {
                scale_to_script_range(orgots.states[index].food, orgots.bodies[index].food.max)
            }
            (at::ENERGY, Plant(tile)) => scale_to_script_range(
                plants[tile].seeds,
                plants[tile].genome.compute_store_capacity(),
            ),
            (at::BODY, Orgot(index)) => {
                scale_to_script_range(orgots.compute_mass(index), MAX_ORGOT_MASS)
            }
            (at::BODY, Plant(tile)) => {
                scale_to_script_range(plants[tile].mass, plants[tile].genome.compute_full_mass())
            }
            (at::AGE, Orgot(index)) => orgots.compute_age(index, self.environment.tick) as i32,
            (at::AGE, Plant(tile)) => {
                self.environment.tick.wrapping_sub(plants[tile].birth_tick) as i32
            }
            (at::CHLOROPLASTS, Orgot(index)) => {
                orgots.genomes[index].get_raw(AnimalGene::Chloroplasts).into()
            }
            (at::CHLOROPLASTS, Plant(tile)) => {
                plants[tile].genome.get_raw(PlantGene::Chloroplasts).into()
            }
            (at::X | at::Y, _) => {
                let [x, y] = self.compute_script_position(organism);
                if address == at::X { x } else { y }
            }
            (at::OWN_EYES, _) => {
                self.get_program(organism).map_or(0, |program| program.eye_read_count.into())
            }
            _ => {
                let memory = match organism {
                    Orgot(index) => Some(&orgots.memories[index]),
                    Plant(tile) => self.plant_memories.get(&tile),
                };
                let stored_cell = memory
                    .and_then(|memory| memory.cells.iter().find(|&&(stored, _)| stored == address));
                stored_cell.map_or(0, |&(_, value)| value.into())
            }
        }
    }

    /// The species of the orgot on `side` of `tile`, or else of the plant there if it is visible.
    #[inline(always)]
    fn get_visible_species(
        &self,
        tile: TileIndex,
        side: Side,
        visible_plant_sides: SideSet,
    ) -> SpeciesId {
        let neighbour = &self.tiles[self.environment.grid.get_neighbour(tile, side)];
        let plant = neighbour.plant_species * u16::from(visible_plant_sides.contains(side));
        SpeciesId(if neighbour.orgot_species == 0 { plant } else { neighbour.orgot_species })
    }

    /// [`Self::read_own_sense`] without inlining, for senses that are rarely read.
    #[inline(never)]
    fn read_own_sense_cold(&self, organism: Organism, address: Address) -> i32 {
        self.read_own_sense(organism, address)
    }

    /// Writes the senses that plants and orgots share. `energy` is the value of `.nrg`.
    #[inline(always)]
    pub(super) fn write_common_senses(
        &self,
        writer: &mut SenseWriter,
        organism: Organism,
        memory: &ScriptMemory,
        energy: i32,
        visible_plant_sides: SideSet,
    ) {
        let ((tile, species), heading) =
            (self.get_tile_and_species(organism), aim_to_side(memory.aim));
        let compute_energy_gain = || {
            if memory.previous_energy == 0 {
                0
            } else {
                energy + 1 - i32::from(memory.previous_energy)
            }
        };
        let program = writer.program;
        writer.write_if_read(at::ENERGY, || energy);
        writer.write_if_read(at::AGE, || self.read_own_sense(organism, at::AGE));
        writer.write_if_read(at::BODY, || self.read_own_sense_cold(organism, at::BODY));
        writer.write_if_read(at::CHLOROPLASTS, || {
            self.read_own_sense_cold(organism, at::CHLOROPLASTS)
        });
        writer.write_if_read(at::X, || self.read_own_sense_cold(organism, at::X));
        writer.write_if_read(at::Y, || self.read_own_sense_cold(organism, at::Y));
        writer.write_if_read(at::OWN_EYES, || program.eye_read_count.into());
        writer.write_if_read(at::AIM, || memory.aim.into());
        writer.write_if_read(at::SET_AIM, || memory.aim.into());
        writer.write_if_read(at::PAIN, || -compute_energy_gain());
        writer.write_if_read(at::PLEASURE, compute_energy_gain);
        writer.write_if_read(at::DAYTIME, || {
            Calendar::new(self.environment.settings).is_day(self.environment.tick).into()
        });
        writer.write_if_read(at::LIGHT, || {
            let crowding = compute_crowding(self.environment, self.tiles, tile);
            ((1.0 - crowding.min(1.0)) * f64::from(MAX_STORED_VALUE)) as i32
        });
        writer.write_if_read(at::KIN, || self.count_population(species));
        let get_species_at = |rotation| {
            self.get_visible_species(tile, rotate_clockwise(heading, rotation), visible_plant_sides)
        };
        writer.write_if_read(at::IS_KIN, || (get_species_at(AHEAD) == species).into());
        for (group, rotation) in [(0, LEFT), (1, AHEAD), (2, RIGHT)] {
            let first_eye = at::EYES + group * EYES_PER_SIDE;
            if program.sensors.contains_any_in_block(first_eye, EYES_PER_SIDE) {
                let eye_value =
                    EYE_CONTACT_VALUE * i16::from(get_species_at(rotation) != SpeciesId::NONE);
                (first_eye..first_eye + EYES_PER_SIDE)
                    .for_each(|eye| writer.cells.set_sensor(eye, eye_value));
            }
        }
        for &(target_address, own_address) in &program.target_sensors {
            let neighbour = self.environment.grid.get_neighbour(tile, heading);
            let target = self.tiles[neighbour]
                .find_orgot()
                .map_or(Organism::Plant(neighbour), Organism::Orgot);
            let is_visible = get_species_at(AHEAD) != SpeciesId::NONE;
            writer.write_if_read(target_address, || {
                if is_visible { self.read_own_sense_cold(target, own_address) } else { 0 }
            });
        }
    }
}
