//! The population views: by species, trophic level and biome, and the phase plot.

use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::lines::{LineSeries, ValueScale};
use crate::analysis::chart::phase::PhasePlot;
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::colour::Colour;
use crate::base::error::{Error, Result};
use crate::base::table::{Table, push_row};
use crate::base::time_series::sampling::MAX_CHART_SAMPLES;
use crate::planet::biomes::Biome;
use crate::planet::census::count_population_by_biome;
use crate::planet::census::group::SpeciesGroup;
use crate::planet::species::TrophicLevel;

pub(super) const NO_POPULATION_MESSAGE: &str =
    "None has lived in this world. Life ▸ Add, or a new world, brings some.";

impl<'a> QueryContext<'a> {
    fn build_population_chart(&self, lines: Vec<LineSeries>) -> ChartBody {
        self.build_line_chart("Population", ValueScale::Count { log: self.query.log }, lines)
    }

    pub(super) fn build_populations_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "species", "level", "population", "min", "max"]);
        let (history, get_population) =
            (&self.census.population_history, |id| self.census.get_species_totals(id).population);
        let timescale = self.select_sample_ticks(history, 0, MAX_CHART_SAMPLES);
        for (sample_index, &tick) in
            timescale.ticks.iter().enumerate().filter(|_| !self.is_for_figure)
        {
            for (id, species) in self.iter_species() {
                let sample = timescale.summarise_sample_interval(
                    &history.series[id.index()],
                    sample_index,
                    get_population(id),
                );
                push_row!(
                    table,
                    tick,
                    &*species.name,
                    species.level.name(),
                    sample.first,
                    sample.min,
                    sample.max
                );
            }
        }
        let lines = self.iter_species().map(|(id, species)| {
            LineSeries::from_samples(
                &species.name,
                species.colour,
                &timescale.sample_lifetime(&history.series[id.index()], get_population(id)),
            )
        });
        let caption = "The living of each species. Plants count once they have sprouted.";
        (
            table,
            Figure::new(
                self.format_group_title("Populations"),
                caption,
                self.build_population_chart(lines.collect()),
                NO_POPULATION_MESSAGE,
            ),
        )
    }

    pub(super) fn build_levels_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "level", "population", "min", "max"]);
        let timescale = self.select_sample_ticks(&self.census.level_history, 0, MAX_CHART_SAMPLES);
        let is_shown = |level: &TrophicLevel| match self.group {
            None => true,
            Some(SpeciesGroup::Animals) => *level != TrophicLevel::Plant,
            Some(SpeciesGroup::Level(selected_level)) => *level == selected_level,
            Some(SpeciesGroup::Species(id)) => *level == self.lineages[id].level,
        };
        let groups: Vec<_> =
            TrophicLevel::ALL.into_iter().filter(is_shown).map(SpeciesGroup::Level).collect();
        let sources: Vec<_> = groups
            .into_iter()
            .map(|group| {
                (
                    group,
                    self.get_population_series(group),
                    self.census.sum_group_population(group, self.planet),
                )
            })
            .collect();
        for (sample_index, &tick) in timescale.ticks.iter().enumerate() {
            for &(group, series, current) in &sources {
                let sample = timescale.summarise_sample_interval(series, sample_index, current);
                push_row!(
                    table,
                    tick,
                    group.get_name(self.lineages),
                    sample.first,
                    sample.min,
                    sample.max
                );
            }
        }
        let lines = sources.iter().map(|&(group, series, current)| {
            LineSeries::from_samples(
                group.get_label(self.lineages),
                self.get_group_colour(group),
                &timescale.sample_lifetime(series, current),
            )
        });
        let caption = "The living at each level of the food chain (trophic level).";
        (
            table,
            Figure::new(
                self.format_group_title("Populations by level"),
                caption,
                self.build_population_chart(lines.collect()),
                NO_POPULATION_MESSAGE,
            ),
        )
    }

    pub(super) fn build_biomes_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table = Table::new(&["tick", "biome", "level", "population", "min", "max"]);
        let (history, current) =
            (&self.census.biome_history, count_population_by_biome(self.planet));
        let timescale =
            self.select_sample_ticks(history, self.census.complete_since_tick, MAX_CHART_SAMPLES);
        let groups = match self.group {
            Some(SpeciesGroup::Species(_)) => {
                return Err(Error::invalid_input(
                    "biomes are counted by level, or for all animals, and not by species",
                ));
            }
            Some(group) => vec![group],
            None => TrophicLevel::ALL.map(SpeciesGroup::Level).into(),
        };
        let get_source = |biome: Biome, group: SpeciesGroup| {
            (
                &history.series[biome as usize * SpeciesGroup::AGGREGATES.len()
                    + group.species_or_aggregate_index()],
                current[biome as usize][group.species_or_aggregate_index()],
            )
        };
        for (sample_index, &tick) in
            timescale.ticks.iter().enumerate().filter(|_| !self.is_for_figure)
        {
            for (biome, &group) in Biome::ALL
                .into_iter()
                .flat_map(|biome| groups.iter().map(move |group| (biome, group)))
            {
                let (series, current) = get_source(biome, group);
                let sample = timescale.summarise_sample_interval(series, sample_index, current);
                push_row!(
                    table,
                    tick,
                    biome.name(),
                    group.get_name(self.lineages),
                    sample.first,
                    sample.min,
                    sample.max
                );
            }
        }
        let group = self.group.unwrap_or(SpeciesGroup::Animals);
        let lines = Biome::ALL.map(|biome| {
            let ((series, current), spec) = (get_source(biome, group), biome.spec());
            // Some of the map's colours are too pale for a line.
            let darkening = (spec.ground_colour.lightness() - 0.5).max(0.0) as f32 * 0.7;
            LineSeries::from_samples(
                spec.label,
                spec.ground_colour.mix_with(Colour::from_hex(0), darkening),
                &timescale.sample_lifetime(series, current),
            )
        });
        let title = format!("Populations by biome: {}", group.get_label(self.lineages));
        Ok((
            table,
            Figure::new(
                title,
                "The living in each biome, counted every 16 ticks.",
                self.build_population_chart(lines.into()),
                NO_POPULATION_MESSAGE,
            ),
        ))
    }

    pub(super) fn build_phase_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table =
            Table::new(&["tick", "prey", "predator", "prey_population", "predator_population"]);
        let against = self
            .query
            .against
            .as_ref()
            .map(|selector| selector.resolve_group(self.lineages))
            .transpose()?;
        let prey = self.group.unwrap_or(SpeciesGroup::Level(TrophicLevel::Primary));
        let predator = against.unwrap_or(SpeciesGroup::Level(TrophicLevel::Secondary));
        let timescale = self.select_sample_ticks(&self.census.level_history, 0, usize::MAX);
        let sources = [prey, predator].map(|group| {
            (
                self.get_population_series(group),
                self.census.sum_group_population(group, self.planet),
            )
        });
        let [prey_name, predator_name] =
            [prey, predator].map(|group| group.get_name(self.lineages));
        let mut points = Vec::new();
        for (sample_index, &tick) in timescale.ticks.iter().enumerate() {
            let populations @ [prey_count, predator_count] = sources.map(|(series, current)| {
                timescale.summarise_sample_interval(series, sample_index, current).first
            });
            push_row!(table, tick, prey_name, predator_name, prey_count, predator_count);
            points.push((tick, populations));
        }
        let [prey, predator] = [prey, predator].map(|group| group.get_label(self.lineages));
        let caption = "Time runs from pale to dark (a phase plot). Where the predator peaks after its prey, the path loops anticlockwise.";
        let body = ChartBody::Phase(PhasePlot::new([prey, predator], points, self.query.log));
        Ok((table, Figure::new(format!("{predator} against {prey}"), caption, body, "")))
    }
}
