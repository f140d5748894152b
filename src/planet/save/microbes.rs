//! Writes and reads the save sections for the microbes and their census.

use std::sync::Arc;

use crate::base::error::Result;
use crate::base::limits::{MAX_EPOCH, MAX_TICK};
use crate::base::storage::MAX_STORED_TOTAL;
use crate::base::storage::columns::{Column, ColumnBounds, columns, range_up_to};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::storage::time_series::{
    WIDE_COUNT_SUMMARY_COLUMNS, read_series, write_series_extents,
};
use crate::microbes::community::{Community, Resident, TrophicMode};
use crate::microbes::contest::ENTRANT_COUNT;
use crate::microbes::species::MicrobeSpecies;
use crate::planet::Planet;
use crate::planet::census::microbes::{MicrobeCensus, MicrobeRecord};
use crate::planet::microbes::Microbes;
use crate::planet::plankton::EPOCH_TICKS;

const MAX_ENERGY: i64 = MAX_STORED_TOTAL >> 16;
const MAX_POPULATION: i64 = u32::MAX as i64;
const MAX_RESIDENTS_PER_PATCH: i64 = 64;

const COMMUNITY_COLUMNS: &[Column<Community>] = columns![
    "sunlight" supply.sunlight: range_up_to(MAX_ENERGY),
    "hydrogen" supply.hydrogen: range_up_to(MAX_ENERGY),
    "fallen" supply.local_debris: range_up_to(MAX_ENERGY),
    "sunk" supply.imported_debris: range_up_to(MAX_ENERGY),
    "remains" supply.previous_leftover: range_up_to(MAX_ENERGY),
    "rot" decomposed_energy: range_up_to(MAX_ENERGY),
    "leftover" leftover: range_up_to(MAX_ENERGY),
];

const RESIDENT_COLUMNS: &[Column<Resident>] = columns![
    "resident.species" species_index: range_up_to(MAX_POPULATION),
    "resident.population" population: range_up_to(MAX_POPULATION),
    "resident.way" trophic_mode: range_up_to(TrophicMode::ALL.len() as i64 - 1),
];

/// Writes the regions' debris, the patch map, the species and the communities.
pub(super) fn write_microbes(planet: &Planet, writer: &mut RecordWriter) {
    let (grid, microbes) = (&planet.grid, &planet.microbes);
    writer.section = "microbes";
    writer.write_column("debris", planet.debris.iter().copied());
    writer.write_column("hosts", microbes.patch_map.host_by_region.iter().map(|&host| host.into()));
    writer.write_json("epoch", &microbes.epoch);
    writer.write_json("last_id", &microbes.last_id);
    writer.write_json("settling", &microbes.skips_next_evolution);
    writer.write_json("given_names", &microbes.given_names);
    writer.write_json("species", &microbes.species);
    writer.write_table(grid, COMMUNITY_COLUMNS, microbes.communities.iter());
    writer.write_column(
        "residents",
        microbes.communities.iter().map(|community| community.residents.len() as i64),
    );
    writer.write_table(
        grid,
        RESIDENT_COLUMNS,
        microbes.communities.iter().flat_map(|community| &community.residents),
    );
}

fn is_valid_species(species: &MicrobeSpecies) -> bool {
    let is_round_valid = species.last_round.as_ref().is_none_or(|round| {
        round.winner_index < ENTRANT_COUNT
            && round.contest.entrants().iter().all(|design| design.validate().is_ok())
    });
    is_round_valid && species.design.validate().is_ok() && species.parent_id < Some(species.id)
}

/// Reads what [`write_microbes`] wrote into `planet`, whose terrain must already be loaded.
pub(super) fn read_microbes(
    records: &RecordIndex,
    bounds: ColumnBounds,
    planet: &mut Planet,
    seed: u32,
) -> Result<()> {
    let section = records.get_section("microbes");
    section.read_column_into("debris", 0..=MAX_ENERGY, &mut planet.debris, |debris, value| {
        *debris = value
    })?;
    let mut hosts = planet.microbes.patch_map.host_by_region.clone();
    section.read_column_into("hosts", 0..=hosts.len() as i64 - 1, &mut hosts, |host, value| {
        *host = value as u32
    })?;
    let are_hosts_valid = hosts.iter().all(|&host| hosts[host as usize] == host);
    are_hosts_valid
        .ok_or_else(|| section.create_field_error("hosts", "joins a sliver to a sliver"))?;

    let mut microbes = Microbes::without_species(&planet.terrain, Some(hosts), seed);
    (microbes.epoch, microbes.last_id) =
        (section.read_json("epoch")?, section.read_json("last_id")?);
    (microbes.epoch <= MAX_EPOCH + MAX_TICK / EPOCH_TICKS)
        .ok_or_else(|| section.create_field_error("epoch", "is out of range"))?;
    (microbes.skips_next_evolution, microbes.given_names) =
        (section.read_json("settling")?, section.read_json("given_names")?);
    microbes.species = section.read_json("species")?;
    let ids = microbes.species.iter().map(|species| species.id);
    let are_ids_sorted = ids.chain([microbes.last_id.wrapping_add(1)]).is_sorted_by(|a, b| a < b);
    (are_ids_sorted && microbes.species.iter().all(is_valid_species))
        .ok_or_else(|| section.create_field_error("species", "is unsound"))?;

    microbes.communities =
        section.read_table(bounds, COMMUNITY_COLUMNS, microbes.communities.len())?;
    let mut resident_counts = vec![0; microbes.communities.len()];
    section.read_column_into(
        "residents",
        0..=MAX_RESIDENTS_PER_PATCH,
        &mut resident_counts,
        |count, value| *count = value as usize,
    )?;
    let residents = section.read_table(bounds, RESIDENT_COLUMNS, resident_counts.iter().sum())?;
    let are_species_known =
        residents.iter().all(|resident| (resident.species_index as usize) < microbes.species.len());
    are_species_known
        .ok_or_else(|| section.create_field_error("resident.species", "names no species"))?;
    let mut residents = residents.into_iter();
    for ((community, patch), count) in
        microbes.communities.iter_mut().zip(&microbes.patch_map.patches).zip(resident_counts)
    {
        community.residents = residents.by_ref().take(count).collect();
        community.recompute_resource_scores(patch.to_environment(), &microbes.species);
    }
    planet.microbes = Arc::new(microbes);
    Ok(())
}

/// Writes the trophic mode history and the species records.
pub(super) fn write_microbe_census(
    census: &MicrobeCensus,
    planet: &Planet,
    writer: &mut RecordWriter,
) {
    let buckets =
        write_series_extents(writer, "history.microbes", &census.trophic_mode_history.series);
    writer.write_table(&planet.grid, WIDE_COUNT_SUMMARY_COLUMNS, buckets);
    writer.write_json("stories", &census.records);
}

/// Reads the microbe census, and checks that its living records match `microbes`.
pub(super) fn read_microbe_census(
    records: &RecordIndex,
    bounds: ColumnBounds,
    microbes: &Microbes,
) -> Result<MicrobeCensus> {
    let section = records.get_section("history.microbes");
    let mut census =
        MicrobeCensus { records: section.read_json("stories")?, ..MicrobeCensus::default() };
    census.trophic_mode_history.advance_to(microbes.epoch, TrophicMode::ALL.len());
    read_series(&mut census.trophic_mode_history, section, |row_count| {
        section.read_table(bounds, WIDE_COUNT_SUMMARY_COLUMNS, row_count)
    })?;
    let living_ids = census
        .records
        .iter()
        .filter(|record| record.extinction_epoch.is_none())
        .map(|record| record.id);
    let is_valid_record = |record: &MicrobeRecord| {
        record.parent_id < Some(record.id)
            && record.id <= microbes.last_id
            && record.design.validate().is_ok()
    };
    let is_consistent = living_ids.eq(microbes.species.iter().map(|species| species.id))
        && census.records.is_sorted_by(|a, b| a.id < b.id)
        && census.records.iter().all(is_valid_record);
    is_consistent.ok_or_else(|| {
        section.create_field_error("stories", "does not match the list of microbes")
    })?;
    Ok(census)
}
