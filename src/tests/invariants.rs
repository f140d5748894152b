//! Conservation checks that hold for every world and dish, between any two ticks.

use crate::session::dish::Dish;
use crate::session::world::World;

/// Checks the energy ledger and the census against the planet's state, and that no stock is
/// negative.
pub(super) fn assert_invariants(world: &World) {
    let (planet, ledger) = (world.planet(), world.planet().ledger());
    assert_eq!(
        ledger.captured + ledger.placed,
        planet.compute_stored_energy() + ledger.spent + ledger.lost,
        "tick {}",
        world.tick()
    );
    for (totals, population) in
        world.census().stats.species_totals.iter().zip(planet.count_populations())
    {
        let (gained, lost) = (
            totals.turnover.births + totals.placed_count,
            totals.turnover.deaths.iter().sum::<u64>(),
        );
        assert_eq!(gained as i64 - lost as i64 + totals.speciation_balance, i64::from(population));
        assert_eq!(totals.population, population);
    }
    for (row, state) in planet.orgots().states.iter().enumerate() {
        assert_eq!(planet.find_orgot_on(state.tile as usize), Some(row));
        assert!(
            (0..=planet.orgots().bodies[row].food.max).contains(&state.food)
                && state.embryo_energy >= 0
        );
    }
    assert!(planet.plants().iter().all(|plant| {
        [plant.mass, plant.nectar, plant.fruit, plant.seeds].iter().all(|&energy| energy >= 0)
    }));
    assert!(planet.plankton().iter().chain(planet.debris()).all(|&stock| stock >= 0));
}

/// Checks the mass ledger and the cell counters against the culture's state.
pub(super) fn assert_dish_invariants(dish: &Dish) {
    let (culture, ledger, counters) =
        (dish.culture(), dish.culture().ledger, dish.culture().counters);
    let on_tiles = culture.grid.iter_tiles().map(|tile| culture.medium.amounts[tile].to_array());
    let in_cells = culture
        .iter_cells()
        .flat_map(|(_, cell, _)| [cell.reserves.to_array(), cell.stored.to_array()]);
    assert!(on_tiles.clone().flatten().all(|units| (0..=10_000).contains(&units)));
    assert!(in_cells.clone().flatten().all(|units| (0..=100).contains(&units)));
    let mass: i64 = on_tiles
        .chain(in_cells)
        .flat_map(|units| (1..).zip(units).map(|(mass, units)| mass * i64::from(units)))
        .sum();
    let lost_mass =
        ledger.washed_out + ledger.breeding + ledger.capped + ledger.undropped + ledger.removed;
    assert_eq!(ledger.inflow + ledger.placed, mass + lost_mass, "turn {}", dish.tick());
    assert_eq!(
        [
            counters.placed + counters.births - counters.deaths.iter().sum::<u64>(),
            culture.population as u64
        ],
        [culture.iter_cells().count() as u64; 2]
    );
}
