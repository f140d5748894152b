//! Writes and reads the census: its totals, species records and event log.

use std::sync::Arc;

use super::{history, microbes};
use crate::base::error::Result;
use crate::base::limits::{MAX_SPECIES, MAX_TICK};
use crate::base::storage::MAX_STORED_TOTAL;
use crate::base::storage::columns::{Column, ColumnBounds, ColumnDomain, columns, range_up_to};
use crate::base::storage::records::{RecordIndex, RecordWriter, SectionReader};
use crate::planet::Planet;
use crate::planet::census::Census;
use crate::planet::census::ages::MAX_BIN_DOUBLINGS;
use crate::planet::census::cumulative_stats::{
    CumulativeStats, FoodWebLink, SpeciesTotals, Turnover,
};
use crate::planet::events::{DeathCause, FoodSource, NonSpeciesFood};
use crate::planet::species::SpeciesId;

/// Far enough below [`MAX_STORED_TOTAL`] that sums of counts stay below it too.
const MAX_COUNT: i64 = MAX_STORED_TOTAL >> 16;

/// The sections of the current stats and the two snapshots, as `[totals, food web links]`.
const STATS_SECTIONS: [[&str; 2]; 3] =
    [["census", "meals"], ["census.earlier", "meals.earlier"], ["census.later", "meals.later"]];

const STATS_COLUMNS: &[Column<CumulativeStats>] = columns![
    "tick" tick: range_up_to(MAX_TICK as i64),
    "captured.plants" captured_by_plants: range_up_to(MAX_STORED_TOTAL),
    "captured.plankton" captured_by_plankton: range_up_to(MAX_STORED_TOTAL),
];

const SPECIES_TOTALS_COLUMNS: &[Column<SpeciesTotals>] = columns![
    "placed" placed_count: range_up_to(MAX_STORED_TOTAL),
    "eaten" assimilated_energy: range_up_to(MAX_STORED_TOTAL),
    "speciation" speciation_balance: ColumnDomain::Range(-MAX_COUNT..=MAX_COUNT),
    "life_spans.doublings" life_spans.doublings: range_up_to(MAX_BIN_DOUBLINGS as i64),
    "life_spans.total" life_spans.age_sum: range_up_to(MAX_STORED_TOTAL),
];

const FOOD_WEB_LINK_COLUMNS: &[Column<FoodWebLink>] = columns![
    "eater" eater: ColumnDomain::Species,
    "food" food: ColumnDomain::Range(-(NonSpeciesFood::ALL.len() as i64)..=MAX_SPECIES as i64),
    "meals" meal_count: range_up_to(MAX_COUNT),
    "taken" consumed_energy: range_up_to(MAX_STORED_TOTAL),
    "kept" assimilated_energy: range_up_to(MAX_STORED_TOTAL),
];

/// Writes a column of births, and a column of deaths for each cause.
pub(super) fn write_turnover<'a>(
    writer: &mut RecordWriter,
    rows: impl Iterator<Item = &'a Turnover> + Clone,
) {
    writer.write_column("births", rows.clone().map(|row| row.births as i64));
    for cause in DeathCause::ALL {
        let deaths = rows.clone().map(|row| row.deaths[cause as usize] as i64);
        writer.write_column(&format!("deaths.{}", cause.name()), deaths);
    }
}

/// Reads `row_count` rows that [`write_turnover`] wrote.
pub(super) fn read_turnover(section: SectionReader, row_count: usize) -> Result<Vec<Turnover>> {
    let mut rows = vec![Turnover::default(); row_count];
    section.read_column_into("births", 0..=MAX_COUNT, &mut rows, |row, value| {
        row.births = value as u64
    })?;
    for cause in DeathCause::ALL {
        let name = format!("deaths.{}", cause.name());
        section.read_column_into(&name, 0..=MAX_COUNT, &mut rows, |row, value| {
            row.deaths[cause as usize] = value as u64
        })?;
    }
    Ok(rows)
}

/// Writes all sections of the census, including its histories.
pub(crate) fn write_census(census: &Census, planet: &Planet, writer: &mut RecordWriter) {
    let (grid, empty_totals) = (&planet.grid, SpeciesTotals::default());
    let [earlier, later] = &census.stats_snapshots;
    let all_stats = [&census.stats, earlier, later];
    for (stats, [totals_section, links_section]) in all_stats.into_iter().zip(STATS_SECTIONS) {
        writer.section = totals_section;
        writer.write_table(grid, STATS_COLUMNS, std::iter::once(stats));
        let species_totals = (0..planet.lineages.len())
            .map(|index| stats.species_totals.get(index).unwrap_or(&empty_totals));
        writer.write_table(grid, SPECIES_TOTALS_COLUMNS, species_totals.clone());
        write_turnover(writer, species_totals.clone().map(|totals| &totals.turnover));
        let bins = species_totals.flat_map(|totals| totals.life_spans.counts);
        writer.write_column("life_spans.counts", bins.map(|count| count as i64));
        writer.section = links_section;
        writer.write_table(grid, FOOD_WEB_LINK_COLUMNS, stats.food_web_links.iter());
    }
    writer.section = "chronicle";
    writer.write_json("since", &census.complete_since_tick);
    writer.write_json("species", &census.species_records);
    writer.write_json("entries", &*census.event_log);
    history::write_histories(census, planet, writer);
    microbes::write_microbe_census(&census.microbes, planet, writer);
}

fn read_stats(
    records: &RecordIndex,
    [totals_section, links_section]: [&'static str; 2],
    bounds: ColumnBounds,
) -> Result<CumulativeStats> {
    let section = records.get_section(totals_section);
    let mut stats = section.read_table(bounds, STATS_COLUMNS, 1)?.remove(0);
    stats.species_totals =
        section.read_table(bounds, SPECIES_TOTALS_COLUMNS, bounds.species_count)?;
    for (totals, turnover) in
        stats.species_totals.iter_mut().zip(read_turnover(section, bounds.species_count)?)
    {
        totals.turnover = turnover;
    }
    let bins = stats.species_totals.iter_mut().flat_map(|totals| &mut totals.life_spans.counts);
    let mut bins: Vec<_> = bins.collect();
    section.read_column_into("life_spans.counts", 0..=MAX_COUNT, &mut bins, |bin, value| {
        **bin = value as u64
    })?;

    let section = records.get_section(links_section);
    let max_link_count = bounds.species_count * (bounds.species_count + NonSpeciesFood::ALL.len());
    let row_count = section
        .read_column("eater", 1..=bounds.species_count as i64, max_link_count)?
        .map_or(0, |eaters| eaters.len());
    stats.food_web_links = section.read_table(bounds, FOOD_WEB_LINK_COLUMNS, row_count)?;
    let is_food_known = |link: &FoodWebLink| match link.food {
        FoodSource::Species(SpeciesId(id)) => (1..=bounds.species_count).contains(&id.into()),
        FoodSource::NonSpecies(_) => true,
    };
    stats
        .food_web_links
        .iter()
        .all(is_food_known)
        .ok_or_else(|| section.create_field_error("food", "names no species"))?;
    let is_sorted = stats.food_web_links.is_sorted_by_key(|link| (link.eater, link.food));
    is_sorted.ok_or_else(|| section.create_field_error("eater", "is out of order"))?;
    Ok(stats)
}

/// Reads the census of the loaded `planet`. Current populations are recounted, not stored.
pub(crate) fn read_census(
    records: &RecordIndex,
    planet: &Planet,
    format_version: u16,
) -> Result<Census> {
    let bounds = ColumnBounds { grid: planet.grid, species_count: planet.lineages.len() };
    let [current, earlier, later] =
        STATS_SECTIONS.map(|sections| read_stats(records, sections, bounds));
    let mut census = Census {
        stats: current?,
        stats_snapshots: [earlier?, later?].map(Arc::new),
        ..Census::default()
    };
    census.stats.tick = planet.tick;
    for (totals, population) in
        census.stats.species_totals.iter_mut().zip(planet.count_populations())
    {
        totals.population = population;
    }
    census.advance_histories(planet.tick, bounds.species_count);
    if format_version == 1 {
        return super::format_1::reconstruct_census(census, records, planet);
    }
    history::read_histories(&mut census, records, planet)?;
    census.microbes = Arc::new(microbes::read_microbe_census(records, bounds, &planet.microbes)?);
    let section = records.get_section("chronicle");
    census.complete_since_tick = section.read_json::<u32>("since")?.min(planet.tick);
    (census.species_records, census.event_log) =
        (section.read_json("species")?, Arc::new(section.read_json("entries")?));
    let has_record_per_species = census.species_records.len() == bounds.species_count;
    has_record_per_species.ok_or_else(|| {
        section.create_field_error("species", "does not match the list of species")
    })?;
    Ok(census)
}
