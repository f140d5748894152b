//! The census: totals and bounded histories, built from the planet's events and periodic surveys.
//!
//! The census only reads the planet, so it cannot affect the simulation.

pub mod ages;
pub mod cumulative_stats;
mod divergence;
pub mod event_log;
pub mod gene_pool;
pub mod group;
pub mod microbes;
pub mod range;
pub mod species_record;

use std::sync::Arc;

use self::cumulative_stats::{CumulativeStats, SpeciesTotals, Turnover};
use self::divergence::estimate_divergence_tick;
use self::event_log::{EventLog, EventLogEntry};
use self::gene_pool::GenePool;
use self::group::SpeciesGroup;
use self::microbes::MicrobeCensus;
use self::species_record::SpeciesRecord;
use super::Planet;
use super::biomes::Biome;
use super::commands::types::Command;
use super::events::{FoodSource, NonSpeciesFood, PlanetEvent};
use super::species::{SpeciesId, TrophicLevel};
use crate::base::time_series::{CountSummary, History};

/// The period of the stats snapshots. "Recent" covers between one and two periods.
const RECENT_WINDOW_TICKS: u32 = 1200;
/// The period of the counts by biome, and of the checks for remaining seeds.
const BIOME_COUNT_PERIOD_TICKS: u32 = 16;
/// The period of the updates to each species' geographic range.
const RANGE_UPDATE_PERIOD_TICKS: u32 = 256;
const LINK_INDEX_CACHE_SIZE: usize = 4096;

/// The populations in each biome, in the order of [`Biome::ALL`].
type BiomeCounts = [AggregateCounts; Biome::ALL.len()];

/// A population for each of [`SpeciesGroup::AGGREGATES`].
type AggregateCounts = [u32; SpeciesGroup::AGGREGATES.len()];

/// Everything that is recorded about a planet's past.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The totals since founding.
    pub(crate) stats: CumulativeStats,
    /// `stats` at the last two multiples of [`RECENT_WINDOW_TICKS`], the earlier first.
    pub(crate) stats_snapshots: [Arc<CumulativeStats>; 2],
    /// The population of each species.
    pub(crate) population_history: History<CountSummary, 1024, 1>,
    /// The births and deaths of each species.
    pub(crate) turnover_history: History<Turnover, 128, 64>,
    /// The gene pool of each species, sampled at the start of each bucket.
    pub(crate) gene_pool_history: History<Option<Arc<GenePool>>, 128, 64>,
    /// The population of each of [`SpeciesGroup::AGGREGATES`].
    pub(crate) level_history: History<CountSummary, 1024, 1>,
    /// The population of each aggregate in each biome, in the flattened order of [`BiomeCounts`].
    pub(crate) biome_history: History<CountSummary, 256, BIOME_COUNT_PERIOD_TICKS>,
    /// Indexed by species.
    pub(crate) species_records: Vec<SpeciesRecord>,
    /// The entries of the history feed.
    pub(crate) event_log: Arc<EventLog>,
    /// The microbes' history, by epoch.
    pub(crate) microbes: Arc<MicrobeCensus>,
    /// The tick from which biomes, turnover, life spans and meals are recorded. It is 0 unless the
    /// world came from a save of format 1, which holds none of them.
    pub(crate) complete_since_tick: u32,
    /// The last known index of each food web link, keyed by a hash of its eater and food.
    pub(super) link_index_cache: Vec<u32>,
}

impl Census {
    /// The totals of `species` since founding.
    pub(crate) fn get_species_totals(&self, species: SpeciesId) -> &SpeciesTotals {
        &self.stats.species_totals[species.index()]
    }

    /// The current population of all species in `group`.
    pub(crate) fn sum_group_population(&self, group: SpeciesGroup, planet: &Planet) -> u32 {
        let members =
            planet.lineages.iter().filter(|(id, _)| group.contains_species(*id, &planet.lineages));
        members.map(|(id, _)| self.get_species_totals(id).population).sum()
    }

    /// The approximate heap size of the histories and records.
    pub(crate) fn estimate_memory_bytes(&self) -> usize {
        let bucket_count = self.population_history.count_buckets()
            + self.level_history.count_buckets()
            + self.biome_history.count_buckets()
            + self.microbes.trophic_mode_history.count_buckets();
        let pools =
            self.gene_pool_history.series.iter().flat_map(|series| &series.buckets).flatten();
        bucket_count * size_of::<CountSummary>()
            + self.turnover_history.count_buckets() * size_of::<Turnover>()
            + pools.map(|pool| size_of_val(&pool.gene_stats[..])).sum::<usize>()
            + self.microbes.records.len() * 2 * size_of::<microbes::MicrobeRecord>()
            + self.event_log.len() * 2 * size_of::<EventLogEntry>()
    }

    /// The highest population that `species` has had.
    pub(crate) fn find_peak_population(&self, species: SpeciesId) -> u32 {
        self.population_history.series[species.index()]
            .buckets
            .iter()
            .map(|bucket| bucket.max)
            .max()
            .unwrap_or(0)
    }

    /// Whether `species` has no living members and no seeds.
    pub(crate) fn is_extinct(&self, species: SpeciesId) -> bool {
        let record = &self.species_records[species.index()];
        self.get_species_totals(species).population == 0
            && (record.extinction_tick.is_some() || record.last_member_death.is_none())
    }

    /// Appends `entry` to the event log.
    pub(crate) fn log_event(&mut self, entry: EventLogEntry) {
        Arc::make_mut(&mut self.event_log).push_evicting_if_full(entry);
    }

    /// Appends an entry that describes `command` to the event log.
    pub(super) fn log_command(&mut self, tick: u32, command: &Command) {
        self.log_event(EventLogEntry::from_command(tick, command));
    }

    /// Records the planet's pending events and any surveys that are due. Call it once in each tick,
    /// and again after each command.
    pub(crate) fn record_tick(&mut self, planet: &Planet) {
        let (tick, species_count) = (planet.tick, planet.lineages.len());
        let new_species = planet.lineages.iter().skip(self.species_records.len());
        let has_new_species = self.species_records.len() < species_count;
        self.species_records
            .extend(new_species.map(|(id, _)| SpeciesRecord::for_new_species(planet, id)));
        self.stats.tick = tick;
        self.stats.species_totals.resize(species_count, SpeciesTotals::default());
        self.link_index_cache.resize(LINK_INDEX_CACHE_SIZE, 0);
        self.advance_histories(tick, species_count);

        planet.events.iter().for_each(|&event| self.record_event(event, planet));
        self.record_populations(planet);
        self.update_extinctions(planet);
        if planet.microbes.epoch != self.microbes.trophic_mode_history.tick {
            self.record_microbes(planet);
        }
        let [_, latest_snapshot] = &self.stats_snapshots;
        if tick.is_multiple_of(RECENT_WINDOW_TICKS) && tick > latest_snapshot.tick {
            self.stats_snapshots = [latest_snapshot.clone(), Arc::new(self.stats.clone())];
        }
        if self.gene_pool_history.is_last_tick_bucket_start() {
            self.record_gene_pools(planet);
        }
        if has_new_species || tick.is_multiple_of(RANGE_UPDATE_PERIOD_TICKS) {
            let ranges = self.species_records.iter_mut().map(|record| &mut record.range);
            range::extend_ranges(&mut ranges.collect::<Vec<_>>(), planet);
        }
    }

    /// Updates the microbe census from the planet's current microbes.
    pub(crate) fn record_microbes(&mut self, planet: &Planet) {
        Arc::make_mut(&mut self.microbes).update_records_and_history(&planet.microbes);
    }

    /// Moves every history to `tick`, and sizes the per-species ones for `species_count` species.
    pub(super) fn advance_histories(&mut self, tick: u32, species_count: usize) {
        self.population_history.advance_to(tick, species_count);
        self.turnover_history.advance_to(tick, species_count);
        self.gene_pool_history.advance_to(tick, species_count);
        self.level_history.advance_to(tick, SpeciesGroup::AGGREGATES.len());
        self.biome_history.advance_to(tick, SpeciesGroup::AGGREGATES.len() * Biome::ALL.len());
    }

    #[inline]
    fn record_event(&mut self, event: PlanetEvent, planet: &Planet) {
        let species_totals = &mut self.stats.species_totals;
        match event {
            PlanetEvent::Ate { species, food, energy_taken, energy_kept } => {
                if food != FoodSource::NonSpecies(NonSpeciesFood::Light) {
                    species_totals[species.index()].assimilated_energy += i64::from(energy_kept);
                }
                let hash = (usize::from(species.0) * 61).wrapping_add(food.to_code() as usize);
                let link = self.stats.get_or_insert_link(
                    species,
                    food,
                    &mut self.link_index_cache[hash % LINK_INDEX_CACHE_SIZE],
                );
                link.meal_count += 1;
                link.consumed_energy += i64::from(energy_taken);
                link.assimilated_energy += i64::from(energy_kept);
            }
            PlanetEvent::Captured { by_plants, by_plankton } => {
                self.stats.captured_by_plants += by_plants;
                self.stats.captured_by_plankton += by_plankton;
            }
            PlanetEvent::Born { species } => {
                let totals = &mut species_totals[species.index()];
                totals.turnover.births += 1;
                totals.population += 1;
                self.turnover_history.current_bucket_mut(species.index()).births += 1;
            }
            PlanetEvent::Placed { species, count } => {
                let totals = &mut species_totals[species.index()];
                totals.placed_count += u64::from(count);
                totals.population += count;
            }
            PlanetEvent::Died { species, cause, age, tile, .. } => {
                let (totals, record) = (
                    &mut species_totals[species.index()],
                    &mut self.species_records[species.index()],
                );
                totals.turnover.deaths[cause as usize] += 1;
                totals.life_spans.add_age(age);
                totals.population -= 1;
                self.turnover_history.current_bucket_mut(species.index()).deaths[cause as usize] +=
                    1;
                record.record_death_cause(cause);
                if totals.population == 0 {
                    record.last_member_death =
                        Some((planet.tick, planet.grid.get_position(tile as usize).into()));
                }
            }
            PlanetEvent::DietChanged { species, diet } => {
                self.log_event(EventLogEntry::for_diet_change(planet, species, diet));
            }
            PlanetEvent::Split { parent, species, population } => {
                species_totals[parent.index()].population -= population;
                species_totals[parent.index()].speciation_balance -= i64::from(population);
                species_totals[species.index()].population += population;
                species_totals[species.index()].speciation_balance += i64::from(population);
                let earliest_tick = self.species_records[parent.index()].get_branch_tick();
                self.species_records[species.index()].divergence_tick =
                    Some(estimate_divergence_tick(planet, [parent, species]).max(earliest_tick));
                self.log_event(EventLogEntry::for_speciation(
                    planet,
                    parent,
                    species,
                    population,
                    &self.species_records[species.index()],
                ));
            }
        }
    }

    fn record_populations(&mut self, planet: &Planet) {
        let populations = self.stats.species_totals.iter().map(|totals| totals.population);
        self.population_history.record_counts(populations.clone());
        let mut level_populations = [0; SpeciesGroup::AGGREGATES.len()];
        for ((_, species), population) in planet.lineages.iter().zip(populations) {
            level_populations[species.level as usize] += population;
        }
        self.level_history.record_counts(with_animal_total(level_populations).into_iter());
        if planet.tick.is_multiple_of(BIOME_COUNT_PERIOD_TICKS) {
            self.biome_history
                .record_counts(count_population_by_biome(planet).into_iter().flatten());
        }
    }

    fn record_gene_pools(&mut self, planet: &Planet) {
        let bucket_index = self.gene_pool_history.current_bucket_index();
        for (series, pool) in self
            .gene_pool_history
            .series
            .iter_mut()
            .zip(gene_pool::compute_gene_pools(planet, |_| true))
        {
            // A command may have removed a species that was sampled earlier in this tick.
            if pool.is_some() || series.get(bucket_index).is_some() {
                *series.extend_to(bucket_index) = pool.map(Arc::new);
            }
        }
    }

    /// Logs extinctions and reintroductions. A plant species with no members is not extinct while
    /// it has seeds.
    fn update_extinctions(&mut self, planet: &Planet) {
        for (id, _) in planet.lineages.iter() {
            let (is_alive, record) =
                (self.get_species_totals(id).population > 0, &mut self.species_records[id.index()]);
            let is_seed_check_due = |(death_tick, _)| {
                death_tick == planet.tick || planet.tick.is_multiple_of(BIOME_COUNT_PERIOD_TICKS)
            };
            if is_alive && record.extinction_tick.take().is_some() {
                self.log_event(EventLogEntry::for_reintroduction(planet, id));
            } else if !is_alive
                && record.extinction_tick.is_none()
                && record.last_member_death.is_some_and(is_seed_check_due)
                && !planet.has_seeds(id)
            {
                record.extinction_tick = Some(planet.tick);
                let entry = EventLogEntry::for_extinction(planet, id, record);
                self.log_event(entry);
            }
        }
    }
}

/// Fills in the last count, for all animals, from the counts by level.
fn with_animal_total(
    [plants, primary, secondary, detritivores, _]: AggregateCounts,
) -> AggregateCounts {
    [plants, primary, secondary, detritivores, primary + secondary + detritivores]
}

/// Counts the living plants and orgots in each biome, by trophic level.
pub(crate) fn count_population_by_biome(planet: &Planet) -> BiomeCounts {
    let (mut counts, biomes) = (BiomeCounts::default(), &planet.terrain.biome_by_tile);
    let mut start = 0;
    for run in biomes.chunk_by(PartialEq::eq) {
        let plants = planet.tiles[start..start + run.len()].iter();
        counts[run[0] as usize][TrophicLevel::Plant as usize] +=
            plants.filter(|tile_state| tile_state.plant_species != 0).count() as u32;
        start += run.len();
    }
    for state in &planet.orgots.states {
        counts[biomes[state.tile as usize] as usize]
            [planet.lineages[state.species].level as usize] += 1;
    }
    counts.map(with_animal_total)
}
