//! The test arena: the path that one hungry orgot walks on an empty planet, to preview its genes.

use std::sync::Arc;

use serde::Serialize;
use tsify::Tsify;

use super::Planet;
use super::context::{borrow_environment, borrow_surface};
use super::genes::AnimalGenome;
use super::genes::animal::AnimalGene;
use super::orgots::trace::OrgotWatch;
use super::orgots::turn::{TurnContext, run_orgot_turns};
use super::settings::PlanetSettings;
use super::species::{Species, TrophicLevel};
use super::terrain::{Ground, Terrain};
use super::tiles::flag;
use crate::base::colour::Colour;
use crate::base::grid::{Grid, compute_tile_centre};

const WALK_TICKS: u32 = 60;

/// The result of [`simulate_walk`].
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct ArenaWalk {
    /// The position after each tick, in tile widths from the start.
    points: Vec<(f32, f32)>,
    /// The number of changes of heading.
    pub(crate) turns: u32,
    /// The distance in tiles from the start to the end.
    pub(crate) distance: u32,
}

/// Simulates a foraging orgot with `genome`. Unless `counts_forage_ticks`, its forage counter is
/// held at 0, as if it had only just become hungry.
pub(crate) fn simulate_walk(
    genome: &AnimalGenome,
    seed: u32,
    counts_forage_ticks: bool,
) -> ArenaWalk {
    let mut genome = *genome;
    // Isolates the turning genes: no preferences, and no death, breeding or feeding.
    genome.values_mut()[AnimalGene::Slot1 as usize..=AnimalGene::Slot8 as usize].fill(0);
    for (gene, value) in [
        (AnimalGene::LifeSpan, 20_000),
        (AnimalGene::AdultAge, 5000),
        (AnimalGene::FoodAction, 10_000),
        (AnimalGene::FoodMax, 4000),
        (AnimalGene::Filter, 0),
    ] {
        genome.set_raw(gene, value);
    }
    let grid = Grid::new(2 * WALK_TICKS + 3, 2 * WALK_TICKS + 3);
    let underwater = genome.compute_habitat_flags() & flag::LAND == 0;
    let ground =
        Ground { elevation: if underwater { -10 } else { 10 }, underwater, ..Ground::default() };
    let mut planet = Planet::new_barren(
        Terrain::new(grid, vec![ground; grid.plane_len()]),
        seed,
        PlanetSettings::default(),
    );
    let (name, colour) = (String::new(), Colour::from_hex(0));
    let species = Species::new(name, TrophicLevel::Primary, colour, genome.values().to_vec());
    let species = Arc::make_mut(&mut planet.lineages).add_species(species);
    let (start, (start_x, start_y)) = (
        grid.get_tile_index(WALK_TICKS + 1, WALK_TICKS + 1),
        compute_tile_centre(WALK_TICKS + 1, WALK_TICKS + 1),
    );
    let index = planet.place_orgot(species, start, genome, 0);

    let mut walk = ArenaWalk { points: vec![(0.0, 0.0)], turns: 0, distance: 0 };
    for _ in 0..WALK_TICKS {
        let (state, body) = (&mut planet.orgots.states[index], &planet.orgots.bodies[index]);
        (state.food, state.water) = (body.food.max / 2, body.water.max);
        state.behaviour.forage_ticks *= u16::from(counts_forage_ticks);
        let heading = state.behaviour.heading;
        let mut reviews = [Default::default()];
        let context = TurnContext::new(
            borrow_environment!(planet),
            borrow_surface!(planet),
            &mut planet.plankton,
            &mut reviews,
            &mut planet.streams.heredity,
            &mut planet.scratch.population_cache,
        );
        let random = &mut planet.streams.behaviour;
        run_orgot_turns(context, &mut planet.orgots, random, &mut OrgotWatch::default());
        planet.tick += 1;
        let (column, row) = grid.get_position(planet.orgots.get_tile(index));
        let (x, y) = compute_tile_centre(column, row);
        walk.points.push((x - start_x, y - start_y));
        walk.turns += u32::from(planet.orgots.states[index].behaviour.heading != heading);
    }
    ArenaWalk { distance: grid.distance(start, planet.orgots.get_tile(index)), ..walk }
}
