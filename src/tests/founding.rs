//! Terrain regions, the catalogue, and where founders are placed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::fixtures::{create_small_world, create_world};
use crate::base::grid::Grid;
use crate::planet::biomes::Biome;
use crate::planet::catalogue::load_built_in_catalogue;
use crate::planet::species::TrophicLevel;
use crate::planet::terrain::{Ground, Terrain};

/// Returns the biomes of a map that is one row of tiles at these temperatures.
fn classify_strip(temperatures: &[i8], elevation: i16) -> Vec<Biome> {
    let grid = Grid::new(temperatures.len() as u32, 1);
    let mut ground = vec![Ground::default(); grid.plane_len()];
    for (tile, &temperature) in grid.iter_tiles().zip(temperatures) {
        ground[tile] = Ground { elevation, temperature, ..Ground::default() };
    }
    let terrain = Terrain::new(grid, ground);
    grid.iter_tiles().map(|tile| terrain.biome_by_tile[tile]).collect()
}

#[test]
fn the_region_that_starts_first_claims_the_tiles_that_two_biomes_accept() {
    use Biome::*;
    assert_eq!(classify_strip(&[4, 8, 8, 15], 200), [Taiga, Taiga, Taiga, Grassland]);
    assert_eq!(classify_strip(&[15, 8, 8, 4], 200), [Grassland, Grassland, Grassland, Taiga]);
    assert_eq!(classify_strip(&[30, 30, 10, 30], 3000), [Barrens, Barrens, Alpine, Barrens]);
}

#[test]
fn regions_match_a_naive_flood_fill() {
    for seed in 1..8 {
        let world = create_small_world(seed);
        let (terrain, grid) = (world.planet().terrain(), world.planet().grid());
        let (mut regions, mut region_count) = (BTreeMap::new(), 0);
        for start in grid.iter_tiles() {
            let (ground, filled_count) = (terrain.ground[start], regions.len());
            let biome =
                Biome::find_best_fit(ground.underwater, ground.elevation, ground.temperature);
            let mut frontier = vec![start];
            while let Some(tile) = frontier.pop() {
                let Ground { underwater, elevation, temperature, .. } = terrain.ground[tile];
                if terrain.is_on_map(tile)
                    && !regions.contains_key(&tile)
                    && biome.accepts_conditions(underwater, elevation, temperature)
                {
                    regions.insert(tile, (region_count, biome));
                    frontier.extend(grid.get_neighbours(tile));
                }
            }
            region_count += u32::from(regions.len() > filled_count);
        }
        assert!(
            grid.iter_tiles().all(|tile| regions[&tile]
                == (terrain.region_by_tile[tile], terrain.biome_by_tile[tile]))
        );
    }
}

#[test]
fn the_catalogue_has_30_valid_species_over_all_levels() {
    let catalogue = load_built_in_catalogue();
    assert!(catalogue.len() >= 30);
    assert_eq!(catalogue.iter().map(|design| design.level).collect::<BTreeSet<_>>().len(), 4);
    for design in catalogue {
        design.build_species(&[], |_| Ok(None)).unwrap();
        assert!(
            design.size.is_some()
                && !design.biomes.is_empty()
                && design.eats.is_empty() == (design.level == TrophicLevel::Plant)
        );
    }
}

#[test]
fn the_default_world_places_each_founder_in_a_biome_that_suits_it() {
    let catalogue = load_built_in_catalogue();
    for seed in 1..=6 {
        let world = create_world(json!({"seed": seed})).unwrap();
        let (planet, terrain) = (world.planet(), world.planet().terrain());
        assert!(
            terrain.regions.iter().map(|region| region.biome).collect::<BTreeSet<_>>().len() >= 12
        );
        assert!(terrain.ground.iter().any(|ground| ground.river.is_some()));

        let animals: Vec<_> = world
            .summarise_species()
            .into_iter()
            .filter(|species| species.level != TrophicLevel::Plant)
            .collect();
        assert!(
            animals.len() >= 6 && animals.iter().all(|species| species.population >= 20),
            "seed {seed}"
        );
        assert_eq!(animals.iter().map(|species| species.level).collect::<BTreeSet<_>>().len(), 3);
        assert!(
            planet
                .orgots()
                .states
                .iter()
                .any(|state| terrain.ground[state.tile as usize].underwater)
        );

        let plants = planet.grid().iter_tiles().filter(|&tile| planet.plants()[tile].is_growing());
        let plants =
            plants.map(|tile| (planet.plants()[tile].species, terrain.biome_by_tile[tile]));
        let orgots = planet
            .orgots()
            .states
            .iter()
            .map(|state| (state.species, terrain.biome_by_tile[state.tile as usize]));
        for (species, biome) in plants.chain(orgots).collect::<BTreeSet<_>>() {
            let species = &planet.lineages()[species];
            let excluded_sizes = if species.level == TrophicLevel::Plant {
                biome.spec().excluded_plant_sizes
            } else {
                biome.spec().excluded_animal_sizes
            };
            assert!(!excluded_sizes.contains(&species.size_class()));
            assert!(
                catalogue
                    .iter()
                    .any(|design| design.name == species.name && design.biomes.contains(&biome))
            );
        }
    }
}
