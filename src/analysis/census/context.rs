//! A resolved census query, and the helpers that its views share.

use std::borrow::Cow;

use super::Query;
use crate::analysis::chart::lines::{LineChart, LineSeries, ValueScale};
use crate::analysis::chart::{ChartBody, TimeUnit};
use crate::base::colour::{Colour, get_category_colour};
use crate::base::error::Result;
use crate::base::format::format_thousands;
use crate::base::time_series::sampling::SampleTicks;
use crate::base::time_series::{CountSummary, History, SparseSeries};
use crate::planet::Planet;
use crate::planet::census::Census;
use crate::planet::census::cumulative_stats::CumulativeStats;
use crate::planet::census::event_log::EventKind;
use crate::planet::census::group::SpeciesGroup;
use crate::planet::events::FoodSource;
use crate::planet::species::{Lineages, Species, SpeciesId, TrophicLevel};
use crate::session::world::World;

/// Indices for [`get_category_colour`].
pub(super) mod palette {
    pub(crate) const BLUE: usize = 0;
    pub(crate) const AMBER: usize = 1;
    pub(crate) const GREEN: usize = 2;
    pub(crate) const VERMILION: usize = 3;
    pub(super) const PINK: usize = 4;
    pub(crate) const SKY_BLUE: usize = 5;
}

/// The tiers of the food web and the energy pyramid. Energy flows to higher tiers.
pub(super) mod tier {
    pub(crate) const PRODUCERS: usize = 0;
    pub(crate) const PRIMARY_CONSUMERS: usize = 1;
    pub(crate) const SECONDARY_CONSUMERS: usize = 2;
    pub(crate) const COUNT: usize = 3;
}

/// The [`tier`] of a trophic level. Detritivores count as primary consumers.
pub(super) fn get_trophic_tier(level: TrophicLevel) -> usize {
    match level {
        TrophicLevel::Plant => tier::PRODUCERS,
        TrophicLevel::Primary | TrophicLevel::Detritivore => tier::PRIMARY_CONSUMERS,
        TrophicLevel::Secondary => tier::SECONDARY_CONSUMERS,
    }
}

/// A [`Query`] whose names have been resolved against a world.
pub(super) struct QueryContext<'a> {
    pub(super) planet: &'a Planet,
    pub(super) lineages: &'a Lineages,
    pub(super) census: &'a Census,
    pub(super) query: Query,
    /// The resolved `query.of`.
    pub(super) group: Option<SpeciesGroup>,
    /// The resolved `query.patch`.
    pub(super) patch_index: Option<usize>,
    /// A figure needs fewer samples than a table, and none outside a species' lifetime.
    pub(super) is_for_figure: bool,
}

impl<'a> QueryContext<'a> {
    /// Fails if `query` names an unknown group or patch.
    pub(super) fn new(world: &'a World, query: &Query, is_for_figure: bool) -> Result<Self> {
        let (planet, census) = (world.planet(), world.census());
        let lineages = planet.lineages();
        let group =
            query.of.as_ref().map(|selector| selector.resolve_group(lineages)).transpose()?;
        let patch_index = query.patch.map(|number| planet.find_patch_index(number)).transpose()?;
        Ok(Self {
            planet,
            lineages,
            census,
            query: query.clone(),
            group,
            patch_index,
            is_for_figure,
        })
    }

    /// Whether the query selects `species`.
    pub(super) fn includes_species(&self, species: SpeciesId) -> bool {
        self.group.is_none_or(|group| group.contains_species(species, self.lineages))
    }

    /// The species that the query selects, living or extinct.
    pub(super) fn iter_species(&self) -> impl Iterator<Item = (SpeciesId, &'a Species)> {
        self.lineages.iter().filter(|(id, _)| self.includes_species(*id))
    }

    /// Appends the selected group, if any, to `topic`.
    pub(super) fn format_group_title(&self, topic: &str) -> String {
        self.group
            .map_or(topic.into(), |group| format!("{topic}: {}", group.get_label(self.lineages)))
    }

    /// The statistics of the queried period, and the period's first tick.
    pub(super) fn get_period_stats(&self) -> (Cow<'a, CumulativeStats>, u32) {
        let (stats, [older_snapshot, _]) = (&self.census.stats, &self.census.stats_snapshots);
        if self.query.recent {
            (Cow::Owned(stats.subtract_earlier(older_snapshot)), older_snapshot.tick)
        } else {
            (Cow::Borrowed(stats), 0)
        }
    }

    /// A caption sentence for the period from `first_tick` to the current tick.
    pub(super) fn format_period(&self, first_tick: u32) -> String {
        format!(
            "Ticks {} to {}.",
            format_thousands(first_tick),
            format_thousands(self.planet.tick())
        )
    }

    /// A species' own colour, or the fixed colour of a broader group.
    pub(super) fn get_group_colour(&self, group: SpeciesGroup) -> Colour {
        get_category_colour(match group {
            SpeciesGroup::Species(id) => return self.lineages[id].colour,
            SpeciesGroup::Level(TrophicLevel::Plant) => palette::GREEN,
            SpeciesGroup::Level(TrophicLevel::Primary) => palette::AMBER,
            SpeciesGroup::Level(TrophicLevel::Secondary) => palette::VERMILION,
            SpeciesGroup::Level(TrophicLevel::Detritivore) => palette::PINK,
            SpeciesGroup::Animals => palette::BLUE,
        })
    }

    /// The [`tier`] of `food`. A food that is not a species counts as a producer.
    pub(super) fn get_food_tier(&self, food: FoodSource) -> usize {
        match food {
            FoodSource::Species(id) => get_trophic_tier(self.lineages[id].level),
            FoodSource::NonSpecies(_) => tier::PRODUCERS,
        }
    }

    /// The recorded populations of `group`.
    pub(super) fn get_population_series(
        &self,
        group: SpeciesGroup,
    ) -> &'a SparseSeries<CountSummary> {
        let history = if let SpeciesGroup::Species(_) = group {
            &self.census.population_history
        } else {
            &self.census.level_history
        };
        &history.series[group.species_or_aggregate_index()]
    }

    /// The sample ticks from `first_tick`: all for a table, and about `max_samples` for a figure.
    pub(super) fn select_sample_ticks<const MAX_BUCKETS: u32, const MIN_BUCKET_TICKS: u32>(
        &self,
        history: &History<CountSummary, MAX_BUCKETS, MIN_BUCKET_TICKS>,
        first_tick: u32,
        max_samples: usize,
    ) -> SampleTicks {
        SampleTicks::new(history, first_tick, self.is_for_figure.then_some(max_samples))
    }

    /// A chart of `lines` with disasters and edits marked; empty if no line has a point.
    pub(super) fn build_line_chart(
        &self,
        value_title: &str,
        scale: ValueScale,
        mut lines: Vec<LineSeries>,
    ) -> ChartBody {
        lines.retain(|line| !line.points.is_empty());
        if lines.is_empty() {
            return ChartBody::Empty;
        }
        // Events at tick 0 are initial conditions, not disturbances.
        let events = self.census.event_log.iter().filter(|entry| {
            entry.tick > 0 && matches!(entry.kind, EventKind::Disaster | EventKind::Edit)
        });
        let time = (TimeUnit::Ticks, self.planet.tick());
        ChartBody::Lines(LineChart::new(value_title, scale, lines, time, events.cloned().collect()))
    }
}
