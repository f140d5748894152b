//! Writes and reads the terrain and its surface: trails, detritus, plankton, fires and weather.

use std::sync::Arc;

use crate::base::error::Result;
use crate::base::grid::{Grid, TileIndex};
use crate::base::limits::{MAX_RADIUS, MAX_WEATHER_EVENTS, check_world_size};
use crate::base::storage::MAX_STORED_TOTAL;
use crate::base::storage::columns::{
    Column, ColumnBounds, ColumnDomain, columns, ordinal_to_tile, range_up_to, tile_to_ordinal,
};
use crate::base::storage::records::{RecordIndex, RecordWriter, SharedState};
use crate::planet::Planet;
use crate::planet::biomes::Biome;
use crate::planet::fire::BurningTile;
use crate::planet::terrain::{Ground, Terrain};
use crate::planet::tiles::{Detritus, MAX_DETRITUS, Trail, flag};
use crate::planet::weather::WeatherEvent;

const GROUND_COLUMNS: &[Column<Ground>] = columns![
    "elevation" elevation: ColumnDomain::Range(-6000..=6000),
    "temperature" temperature: ColumnDomain::Range(-128..=127),
    "warmth" sea_level_temperature: ColumnDomain::Range(-128..=127),
    "hot_spot" hot_spot: range_up_to(1),
    "underwater" underwater: range_up_to(1),
    "barrier" barrier: range_up_to(1),
    "river" river: range_up_to(6),
];

const TRAIL_COLUMNS: &[Column<Trail>] = columns![
    "trail.expiry" expiry_tick: range_up_to(u32::MAX as i64),
    "trail.maker" maker_id: range_up_to(u32::MAX as i64),
    "trail.species" species: ColumnDomain::Species,
    "trail.side" side: range_up_to(5),
    "trail.life" duration: range_up_to(255),
];

const DETRITUS_COLUMNS: &[Column<Detritus>] = columns![
    "litter" litter: range_up_to(MAX_DETRITUS as i64),
    "carcass" carcass: range_up_to(MAX_DETRITUS as i64),
];

const FIRE_COLUMNS: &[Column<BurningTile>] =
    columns!["tile" tile: ColumnDomain::Tile, "until" end_tick: range_up_to(u32::MAX as i64)];

const WEATHER_COLUMNS: &[Column<WeatherEvent>] = columns![
    "kind" kind: ColumnDomain::Range(1..=4),
    "centre" centre: ColumnDomain::Tile,
    "radius" radius: range_up_to(MAX_RADIUS as i64),
    "level" flood_elevation: ColumnDomain::Range(-32000..=32000),
    "until" end_tick: range_up_to(u32::MAX as i64),
];

/// Writes the terrain, unless the sink shares it, and the surface. Expired trails are written as
/// empty, so that they do not affect the hash.
pub(super) fn write_terrain_and_surface(planet: &Planet, writer: &mut RecordWriter) {
    let (grid, terrain, tiles) = (&planet.grid, &planet.terrain, &planet.tiles);
    if !writer.sink.try_share_state(terrain.clone()) {
        writer.section = "terrain";
        writer.write_json("size", &[grid.width, grid.height]);
        writer.write_table(
            grid,
            GROUND_COLUMNS,
            grid.iter_tiles().map(|tile| &terrain.ground[tile]),
        );
        writer.write_json("biomes", &Biome::ALL);
        writer.write_column(
            "biome",
            grid.iter_tiles().map(|tile| terrain.biome_by_tile[tile] as i64),
        );
    }

    writer.section = "surface";
    let empty_trail = Trail::default();
    let trails = grid.iter_tiles().map(|tile| &tiles[tile].trail);
    writer.write_table(
        grid,
        TRAIL_COLUMNS,
        trails.map(|trail| if trail.expiry_tick > planet.tick { trail } else { &empty_trail }),
    );
    writer.write_table(grid, DETRITUS_COLUMNS, grid.iter_tiles().map(|tile| &tiles[tile].detritus));
    let ultra_food = grid.iter_tiles().filter(|&tile| tiles.has_any_flag(tile, flag::ULTRA_FOOD));
    writer.write_column("ultra_food", ultra_food.map(|tile| tile_to_ordinal(grid, tile)));
    writer.write_column("plankton", planet.plankton.iter().copied());

    writer.section = "fires";
    writer.write_table(grid, FIRE_COLUMNS, planet.fires.iter());
    writer.section = "weather";
    writer.write_table(grid, WEATHER_COLUMNS, planet.weather_events.iter());
}

/// Returns a checkpoint's shared terrain, or reads the terrain from its section.
pub(super) fn read_terrain(records: &RecordIndex) -> Result<Arc<Terrain>> {
    if let Some(shared) = records.get_shared_state() {
        return Ok(shared);
    }
    let section = records.get_section("terrain");
    let [width, height] = section.read_json("size")?;
    check_world_size(width, height)?;
    let grid = Grid::new(width, height);
    let ground = section.read_table(
        ColumnBounds { grid, species_count: 0 },
        GROUND_COLUMNS,
        grid.tile_count(),
    )?;
    let saved_biomes: Vec<Biome> = section.read_json("biomes")?;
    let mut biomes = vec![Biome::Barrens; grid.tile_count()];
    section.read_column_into(
        "biome",
        0..=saved_biomes.len() as i64 - 1,
        &mut biomes,
        |biome, index| *biome = saved_biomes[index as usize],
    )?;
    Ok(Arc::new(Terrain::with_biomes(
        grid,
        expand_to_plane(&grid, ground, Ground::default()),
        &expand_to_plane(&grid, biomes, Biome::Barrens),
    )))
}

/// Lays out `rows`, one for each map tile, by tile index, with `padding` outside the map.
fn expand_to_plane<T: Clone>(grid: &Grid, rows: Vec<T>, padding: T) -> Vec<T> {
    let mut plane = vec![padding; grid.plane_len()];
    grid.iter_tiles().zip(rows).for_each(|(tile, row)| plane[tile] = row);
    plane
}

/// Reads the surface into `planet`, and restores the tile flags that depend on it.
pub(super) fn read_surface(
    records: &RecordIndex,
    bounds: ColumnBounds,
    planet: &mut Planet,
) -> Result<()> {
    let (section, grid, tiles) = (records.get_section("surface"), &bounds.grid, &mut planet.tiles);
    for (tile, trail) in
        grid.iter_tiles().zip(section.read_table(bounds, TRAIL_COLUMNS, grid.tile_count())?)
    {
        tiles[tile].trail = trail;
    }
    for (tile, detritus) in
        grid.iter_tiles().zip(section.read_table(bounds, DETRITUS_COLUMNS, grid.tile_count())?)
    {
        tiles[tile].set_detritus(detritus);
    }
    for ordinal in section
        .read_column("ultra_food", 1..=grid.tile_count() as i64, grid.tile_count())?
        .unwrap_or_default()
    {
        tiles[ordinal_to_tile(grid, ordinal)].replace_flags(0, flag::ULTRA_FOOD);
    }
    section.read_column_into(
        "plankton",
        0..=MAX_STORED_TOTAL >> 16,
        &mut planet.plankton,
        |stock, value| *stock = value,
    )?;

    let section = records.get_section("fires");
    planet.fires =
        section.read_table(bounds, FIRE_COLUMNS, section.read_unique_tiles(grid)?.len())?;
    planet.fires.iter().for_each(|fire| tiles[fire.tile as TileIndex].replace_flags(0, flag::FIRE));

    let section = records.get_section("weather");
    let event_count = section
        .read_column("centre", 1..=grid.tile_count() as i64, MAX_WEATHER_EVENTS)?
        .map_or(0, |centres| centres.len());
    planet.weather_events = section.read_table(bounds, WEATHER_COLUMNS, event_count)?;
    planet.weather_events.clone().into_iter().for_each(|event| planet.mark_weather_tiles(event));
    Ok(())
}

impl SharedState for Terrain {
    fn estimate_bytes(&self) -> usize {
        self.estimate_memory_bytes()
    }
}
