//! Runs a plant's script, which can change its aim and chloroplasts, and divide it.

use super::ScriptMemory;
use super::execution::{Organism, ScriptInputs, ScriptOutcome};
use super::orders::{DivisionOrder, aim_to_side};
use super::sensing::PopulationCache;
use crate::base::energy::{ENERGY_UNIT, Energy};
use crate::base::grid::{Side, SideSet, TileIndex};
use crate::base::random::RandomStream;
use crate::planet::context::{Environment, Surface};
use crate::planet::events::PlanetEvent;
use crate::planet::genes::plant::PlantGene;
use crate::planet::orgots::Orgots;
use crate::planet::plants::Plant;
use crate::planet::seeds::{can_cross_pollinate, create_seedling_genome};
use crate::planet::species::SpeciesId;
use crate::script::machine::{ExecutionTrace, Machine};

/// The minimum mass of both parent and child after a division.
const MIN_DIVISION_MASS: Energy = 2 * ENERGY_UNIT;

impl ScriptInputs<'_> {
    fn evaluate_plant_script(
        &self,
        tile: TileIndex,
        machine: &mut Machine,
        random: &mut RandomStream,
    ) -> ScriptOutcome {
        let empty_memory = ScriptMemory::default();
        let memory = self.plant_memories.get(&tile).unwrap_or(&empty_memory);
        // Plants do not share a machine with orgots, so the senses that only orgots have stay 0.
        let plant = Organism::Plant(tile);
        self.run_script(plant, memory, SideSet::NEIGHBOURS, |_, _| {}, machine, random)
    }

    /// What the script of the plant on `tile` would do if it ran now. Empty if it has no script.
    pub(crate) fn trace_plant_script(
        &self,
        tile: TileIndex,
        mut random: RandomStream,
    ) -> ExecutionTrace {
        let mut machine = Machine::with_trace();
        if self.get_program(Organism::Plant(tile)).is_some() {
            _ = self.evaluate_plant_script(tile, &mut machine, &mut random);
        }
        machine.trace.unwrap_or_default()
    }
}

/// Runs the script of the plant on `tile`, which must have one, and applies its orders.
#[inline(never)]
pub(crate) fn run_plant_script(
    environment: &Environment,
    surface: &mut Surface,
    orgots: &Orgots,
    population_cache: &mut PopulationCache,
    tile: TileIndex,
    machine: &mut Machine,
) {
    population_cache.fill_if_needed(environment, surface, orgots, Organism::Plant(tile));
    let mut random = surface.plant_random.clone();
    let inputs = ScriptInputs::new(environment, surface, orgots, population_cache);
    let outcome = inputs.evaluate_plant_script(tile, machine, &mut random);
    *surface.plant_random = random;
    surface
        .plant_memories
        .entry(tile)
        .or_default()
        .store_outcome_and_reset_machine(&outcome, machine);
    let orders = outcome.orders;
    if let Some(count) = orders.chloroplasts {
        surface.plants[tile].genome.set_raw(PlantGene::Chloroplasts, count);
    }
    if let Some(order) = orders.division {
        try_divide_plant(environment, surface, tile, aim_to_side(orders.aim), order);
    }
}

/// Divides the plant on `tile` onto the free, habitable side nearest to `heading`. Does nothing if
/// there is no such side, the plant is too small, or a sexual `order` finds no partner.
fn try_divide_plant(
    environment: &Environment,
    surface: &mut Surface,
    tile: TileIndex,
    heading: Side,
    order: DivisionOrder,
) {
    let Environment { tick, settings, terrain, .. } = *environment;
    let Plant { species, mass, seeds, genome, .. } = surface.plants[tile];
    let child_mass = order.compute_child_portion(mass);
    if child_mass.min(mass - child_mass) < MIN_DIVISION_MASS
        || !environment.is_breeding_allowed(species)
    {
        return;
    }
    let get_neighbour = |side| environment.grid.get_neighbour(tile, side);
    let free_sides = SideSet::NEIGHBOURS.filter(|side| {
        let neighbour = get_neighbour(side);
        surface.plants[neighbour].species == SpeciesId::NONE
            && genome.compute_climate_suitability(surface.compute_climate(terrain, neighbour)) > 0.0
    });
    let random = &mut *surface.plant_random;
    let Some(child_side) = free_sides.choose_nearest_to_heading(heading, random) else { return };
    let mut father = None;
    if order.is_sexual {
        let mate_sides = SideSet::NEIGHBOURS.filter(|side| {
            let neighbour = get_neighbour(side);
            surface.tiles[neighbour].plant_species == species.0
                && can_cross_pollinate(&genome, &surface.plants[neighbour].genome, settings)
        });
        let Some(father_side) = mate_sides.choose_random(random) else { return };
        father = Some(surface.plants[get_neighbour(father_side)].genome);
    }
    let (genome, rate) = create_seedling_genome(environment, genome, father, random);
    let script =
        surface.scripts.inherit_script(genome.script(), rate * order.mutability, settings, random);

    let (child_tile, child_seeds) = (get_neighbour(child_side), order.compute_child_portion(seeds));
    surface.plants[tile].mass -= child_mass;
    surface.plants[tile].seeds -= child_seeds;
    surface.plants[child_tile] = Plant {
        species,
        birth_tick: tick,
        mass: child_mass,
        seeds: child_seeds,
        genome: genome.with_script(script),
        ..Plant::default()
    };
    surface.events.push(PlanetEvent::Born { species });
    surface.sync_plant_tile(child_tile);
}
