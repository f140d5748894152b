//! Writes and reads the scripts, their carriers and their memory. A world without scripts has no
//! such section.

use super::organisms::collect_planted_tiles;
use crate::base::energy::ENERGY_UNIT;
use crate::base::error::Result;
use crate::base::storage::columns::{Column, ColumnBounds, columns, range_up_to};
use crate::base::storage::create_damaged_save_error;
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::planet::Planet;
use crate::planet::scripts::{ScriptId, ScriptMemory};
use crate::script::Script;
use crate::script::machine::{FULL_TURN, MAX_STORED_VALUE};
use crate::script::variables::MEMORY_SIZE;

const MEMORY_COLUMNS: &[Column<ScriptMemory>] = columns![
    "aim" aim: range_up_to(FULL_TURN as i64 - 1),
    "energy" previous_energy: range_up_to(MAX_STORED_VALUE as i64 + 1),
    "stunted" mass_deficit: range_up_to(150 * ENERGY_UNIT as i64),
];

/// Yields the script and memory of each possible carrier in save order: the orgots, each orgot's
/// carried seed, then the plants and dormant seeds.
fn iter_script_carriers(
    planet: &Planet,
) -> impl Iterator<Item = (ScriptId, Option<&ScriptMemory>)> {
    let orgots = planet.orgots.genomes.iter().zip(&planet.orgots.memories);
    let seeds =
        planet.orgots.histories.iter().map(|history| (history.carried_seed.genome.script(), None));
    let plants = collect_planted_tiles(planet)
        .into_iter()
        .map(|tile| (planet.plants[tile].genome.script(), planet.plant_memories.get(&tile)));
    orgots.map(|(genome, memory)| (genome.script(), Some(memory))).chain(seeds).chain(plants)
}

/// Writes each distinct script once, each carrier's script id, and the non-zero memory of each
/// scripted carrier.
pub(super) fn write_scripts(planet: &Planet, writer: &mut RecordWriter) {
    if planet.scripts.as_slice().is_empty() {
        return;
    }
    writer.section = "scripts";
    writer.write_json(
        "texts",
        &planet.scripts.as_slice().iter().map(|script| script.text()).collect::<Vec<_>>(),
    );
    let carriers: Vec<_> = iter_script_carriers(planet).collect();
    writer.write_column("script", carriers.iter().map(|&(ScriptId(id), _)| id.into()));
    let empty_memory = ScriptMemory::default();
    let scripted = carriers.iter().filter(|(id, _)| *id != ScriptId::NONE);
    let memories: Vec<_> = scripted.map(|(_, memory)| memory.unwrap_or(&empty_memory)).collect();
    writer.write_table(&planet.grid, MEMORY_COLUMNS, memories.iter().copied());
    writer.write_column("cells", memories.iter().map(|memory| memory.cells.len() as i64));
    let iter_entries = || memories.iter().flat_map(|memory| &memory.cells);
    writer.write_column("cell", iter_entries().map(|&(address, _)| address.into()));
    writer.write_column("value", iter_entries().map(|&(_, value)| value.into()));
}

/// Reads the scripts into `planet`, whose plants and orgots must already be loaded.
pub(super) fn read_scripts(
    records: &RecordIndex,
    bounds: ColumnBounds,
    planet: &mut Planet,
) -> Result<()> {
    let (section, orgot_count) = (records.get_section("scripts"), planet.orgots.len());
    planet.orgots.memories = vec![ScriptMemory::default(); orgot_count];
    if section.get_field("texts").is_none() {
        return Ok(());
    }
    let mut ids = vec![ScriptId::NONE];
    for text in section.read_json::<Vec<String>>("texts")? {
        let (script, _) = Script::parse(&text).map_err(create_damaged_save_error)?;
        ids.push(planet.scripts.intern(script.as_ref()));
    }
    let tiles = collect_planted_tiles(planet);
    let mut script_by_carrier = vec![ScriptId::NONE; 2 * orgot_count + tiles.len()];
    section.read_column_into(
        "script",
        0..=ids.len() as i64 - 1,
        &mut script_by_carrier,
        |id, saved_id| *id = ids[saved_id as usize],
    )?;
    let scripted: Vec<_> =
        script_by_carrier.into_iter().enumerate().filter(|&(_, id)| id != ScriptId::NONE).collect();
    let mut entry_counts = vec![0; scripted.len()];
    section.read_column_into(
        "cells",
        0..=MEMORY_SIZE.into(),
        &mut entry_counts,
        |entry_count, value| *entry_count = value as usize,
    )?;
    let total_entry_count = entry_counts.iter().map(|&entry_count| entry_count as u64).sum::<u64>();
    let read_entry_column = |name, range| {
        let values =
            section.read_column(name, range, total_entry_count.try_into().unwrap_or(usize::MAX))?;
        values
            .filter(|values| values.len() as u64 == total_entry_count)
            .ok_or_else(|| section.create_field_error(name, "has too few rows"))
    };
    let max_value = i64::from(MAX_STORED_VALUE);
    let mut entries = read_entry_column("cell", 1..=MEMORY_SIZE.into())?
        .into_iter()
        .zip(read_entry_column("value", -max_value..=max_value)?);
    let memories = section.read_table(bounds, MEMORY_COLUMNS, scripted.len())?;
    for (((carrier_index, id), entry_count), mut memory) in
        scripted.into_iter().zip(entry_counts).zip(memories)
    {
        memory.cells.extend(
            entries
                .by_ref()
                .take(entry_count)
                .map(|(address, value)| (address as u16, value as i16)),
        );
        if carrier_index < orgot_count {
            *planet.orgots.genomes[carrier_index].script_mut() = id;
            planet.orgots.bodies[carrier_index].script = id;
            planet.orgots.memories[carrier_index] = memory;
            if planet.orgots.compute_mass(carrier_index) < 0 {
                return Err(section.create_field_error("stunted", "is more than the body"));
            }
        } else if carrier_index < 2 * orgot_count {
            *planet.orgots.histories[carrier_index - orgot_count]
                .carried_seed
                .genome
                .script_mut() = id;
        } else {
            let tile = tiles[carrier_index - 2 * orgot_count];
            *planet.plants[tile].genome.script_mut() = id;
            if planet.plants[tile].is_growing() {
                planet.plant_memories.insert(tile, memory);
            }
        }
    }
    Ok(())
}
