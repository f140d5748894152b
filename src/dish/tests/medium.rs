//! Diffusion, washout and light.

use super::*;
use crate::base::random::RandomStream;
use crate::dish::medium::{MassLedger, Medium, compute_mass};

#[test]
fn diffusion_conserves_mass_stops_at_walls_and_is_isotropic() {
    let (grid, mut random) = (Grid::new(41, 41), RandomStream::new(1, "test"));
    let (mut medium, centre) = (Medium::new(&grid), grid.get_tile_index(20, 20));
    grid.iter_tiles()
        .filter(|&tile| grid.distance(tile, centre) == 18)
        .for_each(|tile| medium.set_wall(tile, true));
    grid.iter_disc(centre, 2).for_each(|tile| medium.amounts[tile] = Amounts::splat(10_000));
    (0..2000).for_each(|_| medium.diffuse(&grid, &mut random));
    let sum_mass = |tiles: &mut dyn Iterator<Item = TileIndex>| {
        tiles.map(|tile| compute_mass(medium.amounts[tile])).sum::<i64>()
    };
    assert_eq!(
        (sum_mass(&mut grid.iter_disc(centre, 17)), sum_mass(&mut grid.iter_tiles())),
        (19 * 360_000, 19 * 360_000)
    );
    let mass_by_direction = [0, 1, 2, 3, 4, 5].map(|side| {
        sum_mass(
            &mut grid.iter_disc((0..12).fold(centre, |tile, _| grid.get_neighbour(tile, side)), 4),
        )
    });
    assert!(
        100 * mass_by_direction.iter().min().unwrap()
            > 99 * mass_by_direction.iter().max().unwrap(),
        "{mass_by_direction:?}"
    );
}

#[test]
fn washout_removes_a_256th_and_light_adds_chemical_a() {
    let (grid, mut random, mut ledger) =
        (Grid::new(100, 100), RandomStream::new(1, "test"), MassLedger::default());
    let mut medium = Medium::new(&grid);
    grid.iter_tiles().for_each(|tile| medium.amounts[tile] = Amounts::splat(64));
    medium.apply_washout_and_light(0.5, &mut random, &mut ledger);
    assert!(
        (88_000..92_000).contains(&ledger.washed_out) && (4800..5200).contains(&ledger.inflow),
        "{ledger:?}"
    );
}
