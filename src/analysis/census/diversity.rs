//! The view of species richness and Shannon diversity over time.

use super::populations::NO_POPULATION_MESSAGE;
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::Figure;
use crate::analysis::chart::lines::{LinePoint, LineSeries, ValueScale};
use crate::base::colour::WHITE;
use crate::base::table::{Table, push_row};
use crate::base::time_series::sampling::{MAX_CHART_SAMPLES, SampleTicks};
use crate::planet::census::group::SpeciesGroup;
use crate::planet::species::TrophicLevel;

/// Sums over the species that are alive at one tick.
#[derive(Clone, Copy, Default)]
struct DiversitySums {
    richness: u32,
    population: f64,
    /// The sum of n × ln(n), where n is a species' population.
    weighted_log: f64,
}

impl<'a> QueryContext<'a> {
    /// The sums for `group` at each tick of `timescale`.
    fn compute_diversity_sums(
        &self,
        group: SpeciesGroup,
        timescale: &SampleTicks,
    ) -> Vec<DiversitySums> {
        let mut sums_by_sample = vec![DiversitySums::default(); timescale.ticks.len()];
        for (id, _) in
            self.lineages.iter().filter(|(id, _)| group.contains_species(*id, self.lineages))
        {
            let series = self.get_population_series(SpeciesGroup::Species(id));
            let samples =
                timescale.sample_lifetime(series, self.census.get_species_totals(id).population);
            for sample in samples.iter().filter(|sample| sample.count > 0) {
                let sample_index = timescale.ticks.partition_point(|&tick| tick < sample.tick);
                let (sums, population) =
                    (&mut sums_by_sample[sample_index], f64::from(sample.count));
                sums.richness += 1;
                sums.population += population;
                sums.weighted_log += population * libm::log(population);
            }
        }
        sums_by_sample
    }

    pub(super) fn build_diversity_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "group", "richness", "shannon", "effective_species"]);
        let timescale =
            self.select_sample_ticks(&self.census.population_history, 0, MAX_CHART_SAMPLES);
        let groups = match self.group {
            Some(group) => vec![group],
            None => vec![SpeciesGroup::Animals, SpeciesGroup::Level(TrophicLevel::Plant)],
        };
        let mut lines = Vec::new();
        for group in groups {
            let (mut richness_points, mut effective_points) = (Vec::new(), Vec::new());
            for (&tick, sums) in
                timescale.ticks.iter().zip(self.compute_diversity_sums(group, &timescale))
            {
                let DiversitySums { richness, population, weighted_log } = sums;
                let shannon = if richness > 1 {
                    libm::log(population) - weighted_log / population
                } else {
                    0.0
                };
                let effective = if richness > 0 { libm::exp(shannon) } else { 0.0 };
                push_row!(table, tick, group.get_name(self.lineages), richness, shannon, effective);
                richness_points.push(LinePoint::exact(tick, richness.into()));
                effective_points.push(LinePoint::exact(tick, effective));
            }
            let (label, colour) = (group.get_label(self.lineages), self.get_group_colour(group));
            lines.push(LineSeries {
                name: format!("{label}, living"),
                colour,
                points: richness_points,
            });
            lines.push(LineSeries {
                name: format!("{label}, effective"),
                colour: colour.mix_with(WHITE, 0.5),
                points: effective_points,
            });
        }
        let caption = "Living species (richness), and the number of equally common species that would be as diverse (e to the Shannon index).";
        let body = self.build_line_chart("Species", ValueScale::Count { log: false }, lines);
        (
            table,
            Figure::new(self.format_group_title("Diversity"), caption, body, NO_POPULATION_MESSAGE),
        )
    }
}
