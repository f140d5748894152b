//! Migrates a save of format 1, which has no microbes, and whose census holds only totals and each
//! species' population history.

use std::sync::Arc;

use super::history::COUNT_SUMMARY_COLUMNS;
use crate::base::command::TimedCommand;
use crate::base::error::Result;
use crate::base::sorting::SortByIntegerKey;
use crate::base::storage::columns::ColumnBounds;
use crate::base::storage::records::RecordIndex;
use crate::base::time_series::{CountSummary, SparseSeries};
use crate::planet::Planet;
use crate::planet::census::Census;
use crate::planet::census::group::SpeciesGroup;
use crate::planet::census::range::GeographicRange;
use crate::planet::census::species_record::SpeciesRecord;
use crate::planet::commands::types::Command;
use crate::planet::scenario::Scenario;

/// Introduces the ancestor with no leftover energy, so that the saved energy ledger still balances.
pub(super) fn add_initial_microbes(planet: &mut Planet) {
    let microbes = Arc::make_mut(&mut planet.microbes);
    microbes.introduce_ancestor(&planet.settings);
    microbes.communities.iter_mut().for_each(|community| community.leftover = 0);
}

/// Completes a `census` that has only its totals, deriving what it can from the population history,
/// the commands and the planet.
pub(super) fn reconstruct_census(
    mut census: Census,
    records: &RecordIndex,
    planet: &Planet,
) -> Result<Census> {
    let bounds = ColumnBounds { grid: planet.grid, species_count: planet.lineages.len() };
    let (bucket_count, ticks_per_bucket) = (
        census.population_history.current_bucket_index() + 1,
        census.population_history.ticks_per_bucket(),
    );
    let all_buckets = records.get_section("populations").read_table(
        bounds,
        COUNT_SUMMARY_COLUMNS,
        bounds.species_count * bucket_count,
    )?;
    for ((id, _), species_buckets) in planet.lineages.iter().zip(all_buckets.chunks(bucket_count)) {
        let has_members = |bucket: &CountSummary| bucket.max > 0;
        let start = species_buckets.iter().position(has_members).unwrap_or(0);
        let end = species_buckets.iter().rposition(has_members).map_or(0, |last| last + 1);
        census.population_history.series[id.index()] =
            SparseSeries { start_index: start, buckets: species_buckets[start..end].into() };
        // Format 1 has no level histories. Sums of the species' extremes bound the true ones.
        for group in SpeciesGroup::AGGREGATES
            .into_iter()
            .filter(|group| group.contains_species(id, &planet.lineages))
        {
            let level_buckets =
                &mut census.level_history.series[group.species_or_aggregate_index()].buckets;
            level_buckets.resize(bucket_count, CountSummary::default());
            for (sum, bucket) in level_buckets.iter_mut().zip(species_buckets) {
                *sum = CountSummary {
                    first: sum.first + bucket.first,
                    min: sum.min + bucket.min,
                    max: sum.max + bucket.max,
                };
            }
        }
        let is_extinct =
            end > 0 && census.get_species_totals(id).population == 0 && !planet.has_seeds(id);
        census.species_records.push(SpeciesRecord {
            origin_tick: start as u32 * ticks_per_bucket,
            extinction_tick: is_extinct.then(|| (end as u32 * ticks_per_bucket).min(planet.tick)),
            range: GeographicRange::from_living_members(planet, id),
            ..SpeciesRecord::for_new_species(planet, id)
        });
    }

    let origin = records.get_section("origin");
    let mut commands = origin.read_json::<Scenario>("scenario")?.commands;
    commands.extend(origin.read_json::<Vec<TimedCommand<Command>>>("commands")?);
    commands.sort_ascending_by(|timed| timed.tick.into());
    let applied_commands = commands.iter().filter(|timed| timed.tick <= planet.tick);
    applied_commands.for_each(|timed| census.log_command(timed.tick, &timed.command));

    census.record_microbes(planet);
    let snapshot = Arc::new(census.stats.clone());
    Ok(Census {
        complete_since_tick: planet.tick,
        stats_snapshots: [snapshot.clone(), snapshot],
        ..census
    })
}
