//! Writes and reads the census' time series.

use std::sync::Arc;

use super::census::{read_turnover, write_turnover};
use crate::base::error::Result;
use crate::base::limits::{MAX_TICK, MAX_WORLD_SIDE_TILES};
use crate::base::storage::MAX_STORED_TOTAL;
use crate::base::storage::columns::{Column, ColumnBounds, columns, range_up_to};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::storage::time_series::{read_series, write_series_extents};
use crate::base::time_series::{CountSummary, SparseSeries};
use crate::planet::Planet;
use crate::planet::census::Census;
use crate::planet::census::gene_pool::{GenePool, STATS_PER_GENE};
use crate::planet::species::TrophicLevel;

const MAX_POPULATION: i64 = MAX_WORLD_SIDE_TILES as i64 * MAX_WORLD_SIDE_TILES as i64;

/// The columns of a population series, which the map's area bounds.
pub(super) const COUNT_SUMMARY_COLUMNS: &[Column<CountSummary>] = columns![
    "first" first: range_up_to(MAX_POPULATION),
    "min" min: range_up_to(MAX_POPULATION),
    "max" max: range_up_to(MAX_POPULATION),
];

const GENE_POOL_COLUMNS: &[Column<GenePool>] = columns![
    "tick" tick: range_up_to(MAX_TICK as i64),
    "heads" population: range_up_to(MAX_POPULATION),
];

/// The section for each gene table, with a level that uses that table.
const GENE_STATS_SECTIONS: [(&str, TrophicLevel); 2] =
    [("history.plant_genes", TrophicLevel::Plant), ("history.animal_genes", TrophicLevel::Primary)];

/// Pairs each of `items`, which are indexed by species, with its index, and keeps those whose
/// species has the same gene table as `level`.
fn filter_by_gene_table<T>(
    items: impl IntoIterator<Item = T>,
    planet: &Planet,
    level: TrophicLevel,
) -> impl Iterator<Item = (usize, T)> {
    let is_plant = level == TrophicLevel::Plant;
    planet
        .lineages
        .iter()
        .zip(items)
        .filter(move |((_, species), _)| (species.level == TrophicLevel::Plant) == is_plant)
        .map(|((id, _), item)| (id.index(), item))
}

/// Writes the population, turnover and gene pool histories.
pub(super) fn write_histories(census: &Census, planet: &Planet, writer: &mut RecordWriter) {
    for (section, series) in [
        ("history.species", &census.population_history.series),
        ("history.levels", &census.level_history.series),
        ("history.biomes", &census.biome_history.series),
    ] {
        let buckets = write_series_extents(writer, section, series);
        writer.write_table(&planet.grid, COUNT_SUMMARY_COLUMNS, buckets);
    }
    let buckets = write_series_extents(writer, "history.turnover", &census.turnover_history.series);
    write_turnover(writer, buckets);

    let empty_pool = GenePool::default();
    let buckets = write_series_extents(writer, "history.genes", &census.gene_pool_history.series);
    writer.write_table(
        &planet.grid,
        GENE_POOL_COLUMNS,
        buckets.map(|pool| pool.as_deref().unwrap_or(&empty_pool)),
    );
    for (section, level) in GENE_STATS_SECTIONS {
        // A row's key packs the statistic, the species index and the tick.
        let (row_keys, pools): (Vec<i64>, Vec<_>) =
            filter_by_gene_table(&census.gene_pool_history.series, planet, level)
                .flat_map(|(species_index, series)| {
                    series.buckets.iter().flatten().map(move |pool| {
                        ((species_index as i64) << 32 | i64::from(pool.tick), pool)
                    })
                })
                .unzip();
        writer.begin_keyed_section(
            section,
            (0..STATS_PER_GENE as i64)
                .flat_map(|stat_index| row_keys.iter().map(move |key| stat_index << 48 | key)),
        );
        for (gene_index, spec) in level.gene_table().iter().enumerate() {
            let stats = (0..STATS_PER_GENE).flat_map(|stat_index| {
                pools.iter().map(move |pool| pool.gene_stats[gene_index][stat_index])
            });
            writer.write_column(&format!("gene.{}", spec.name), stats);
        }
    }
}

/// Reads the histories into `census`, which must already be advanced to the planet's tick.
pub(super) fn read_histories(
    census: &mut Census,
    records: &RecordIndex,
    planet: &Planet,
) -> Result<()> {
    let bounds = ColumnBounds { grid: planet.grid, species_count: planet.lineages.len() };
    let [species, levels, biomes, turnover, genes] = [
        "history.species",
        "history.levels",
        "history.biomes",
        "history.turnover",
        "history.genes",
    ]
    .map(|name| records.get_section(name));
    read_series(&mut census.population_history, species, |row_count| {
        species.read_table(bounds, COUNT_SUMMARY_COLUMNS, row_count)
    })?;
    read_series(&mut census.level_history, levels, |row_count| {
        levels.read_table(bounds, COUNT_SUMMARY_COLUMNS, row_count)
    })?;
    // A biome that is newer than the save has no history.
    let series_count = census.biome_history.series.len();
    let saved_series_count = biomes
        .read_column("start", 0..=i64::MAX, series_count)?
        .map_or(series_count, |starts| starts.len());
    census.biome_history.series.truncate(saved_series_count);
    read_series(&mut census.biome_history, biomes, |row_count| {
        biomes.read_table(bounds, COUNT_SUMMARY_COLUMNS, row_count)
    })?;
    census.biome_history.series.resize(series_count, SparseSeries::default());
    read_series(&mut census.turnover_history, turnover, |row_count| {
        read_turnover(turnover, row_count)
    })?;
    read_series(&mut census.gene_pool_history, genes, |row_count| {
        let pools = genes.read_table(bounds, GENE_POOL_COLUMNS, row_count)?.into_iter();
        Ok(pools.map(|pool| (pool.population > 0).then(|| Arc::new(pool))).collect())
    })?;
    for (section, level) in GENE_STATS_SECTIONS {
        let mut pools: Vec<_> =
            filter_by_gene_table(&mut census.gene_pool_history.series, planet, level)
                .flat_map(|(_, series)| series.buckets.iter_mut().flatten())
                .map(Arc::make_mut)
                .collect();
        for spec in level.gene_table() {
            let (name, pool_count) = (format!("gene.{}", spec.name), pools.len());
            let mut stats = vec![0; STATS_PER_GENE * pool_count];
            records.get_section(section).read_column_into(
                &name,
                -MAX_STORED_TOTAL..=MAX_STORED_TOTAL,
                &mut stats,
                |stat, value| *stat = value,
            )?;
            for (pool_index, pool) in pools.iter_mut().enumerate() {
                pool.gene_stats.push(std::array::from_fn(|stat_index| {
                    stats[stat_index * pool_count + pool_index]
                }));
            }
        }
    }
    Ok(())
}
