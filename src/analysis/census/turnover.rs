//! The views of births and deaths over time, and of deaths by cause.

use super::context::palette;
use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::diagram::{Diagram, RelativeLength, TextAlign};
use crate::analysis::chart::lines::{LinePoint, LineSeries, ValueScale};
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::colour::{Colour, get_category_colour};
use crate::base::format::{format_percent, format_thousands};
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::base::time_series::Merge;

use crate::planet::census::cumulative_stats::Turnover;
use crate::planet::events::DeathCause;

pub(super) const NO_DEATHS_MESSAGE: &str =
    "None has died in this time. Run the world on, or look at the whole run.";

/// The palette colour of `cause`. Green is skipped, since it marks births.
fn get_cause_colour(cause: DeathCause) -> Colour {
    let index = cause as usize;
    get_category_colour(index + usize::from(index >= palette::GREEN))
}

impl<'a> QueryContext<'a> {
    pub(super) fn build_turnover_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "last_tick", "species", "event", "cause", "count"]);
        let (history, current_tick, complete_since_tick) =
            (&self.census.turnover_history, self.planet.tick(), self.census.complete_since_tick);
        let (bucket_ticks, mut totals) = (
            history.ticks_per_bucket(),
            vec![Turnover::default(); history.current_bucket_index() + 1],
        );
        let get_tick_range = |bucket_index: usize| {
            (
                (bucket_index as u32 * bucket_ticks).max(complete_since_tick),
                ((bucket_index as u32 + 1) * bucket_ticks - 1).min(current_tick),
            )
        };
        for (id, species) in self.iter_species() {
            let (series, species_total) =
                (&history.series[id.index()], self.census.get_species_totals(id).turnover);
            for (bucket_index, &turnover) in (series.start_index..).zip(&series.buckets) {
                totals[bucket_index] = totals[bucket_index].merge(turnover);
                let (first_tick, last_tick) = get_tick_range(bucket_index);
                push_row!(
                    table,
                    first_tick,
                    last_tick,
                    &*species.name,
                    "birth",
                    None::<&str>,
                    turnover.births
                );
                for cause in DeathCause::ALL
                    .into_iter()
                    .filter(|&cause| species_total.deaths[cause as usize] > 0)
                {
                    push_row!(
                        table,
                        first_tick,
                        last_tick,
                        &*species.name,
                        "death",
                        cause.name(),
                        turnover.deaths[cause as usize]
                    );
                }
            }
        }
        let build_line = |name: String, colour, count: &dyn Fn(&Turnover) -> u64| {
            let buckets = totals
                .iter()
                .enumerate()
                .map(|(bucket_index, turnover)| (get_tick_range(bucket_index), count(turnover)));
            // A bucket under a quarter full is too noisy to plot.
            let buckets = buckets
                .filter(|&((first_tick, last_tick), _)| last_tick >= first_tick + bucket_ticks / 4);
            let points = buckets.map(|((first_tick, last_tick), count)| {
                LinePoint::exact(
                    first_tick,
                    100.0 * count as f64 / f64::from(last_tick - first_tick + 1),
                )
            });
            let has_events = totals.iter().any(|turnover| count(turnover) > 0);
            LineSeries { name, colour, points: points.filter(|_| has_events).collect() }
        };
        let mut lines = vec![
            build_line("Births".into(), get_category_colour(palette::GREEN), &|turnover| {
                turnover.births
            }),
            build_line("All deaths".into(), Colour::from_hex(0x1c2622), &|turnover| {
                turnover.deaths.iter().sum()
            }),
        ];
        lines.extend(DeathCause::ALL.map(|cause| {
            build_line(cause.label(), get_cause_colour(cause), &|turnover| {
                turnover.deaths[cause as usize]
            })
        }));
        let body = self.build_line_chart(
            "Individuals per 100 ticks",
            ValueScale::Count { log: self.query.log },
            lines,
        );
        let caption = "A population grows while births are above all deaths. A plant is born when its seed sprouts.";
        (
            table,
            Figure::new(
                self.format_group_title("Births and deaths"),
                caption,
                body,
                "None has been born or has died yet. Run the world on.",
            ),
        )
    }

    pub(super) fn build_deaths_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "last_tick", "species", "cause", "count", "share"]);
        let ((stats, first_tick), mut combined) = (self.get_period_stats(), Turnover::default());
        for (id, species) in self.iter_species() {
            let turnover = stats.species_totals[id.index()].turnover;
            let total = turnover.deaths.iter().sum::<u64>() as f64;
            for (cause, count) in DeathCause::ALL.into_iter().zip(turnover.deaths) {
                push_row!(
                    table,
                    first_tick,
                    stats.tick,
                    &*species.name,
                    cause.name(),
                    count,
                    count as f64 / total
                );
            }
            combined = combined.merge(turnover);
        }
        let mut causes: Vec<_> = DeathCause::ALL
            .into_iter()
            .zip(combined.deaths)
            .filter(|&(_, count)| count > 0)
            .collect();
        causes.sort_descending_by(|&(_, count)| count as i64);
        let max_count = causes.first().map_or(0, |&(_, count)| count);
        let (total, mut diagram) = (combined.deaths.iter().sum::<u64>(), Diagram::default());
        for (row, &(cause, count)) in (0..).zip(&causes) {
            let y = RelativeLength::from_pixels(34.0 + 44.0 * f64::from(row));
            let [start, end] = [0.0, count as f64 / max_count as f64]
                .map(|fraction| RelativeLength::between_margins(96.0, 130.0, fraction));
            let deaths = format!(
                "{} ({})",
                format_thousands(count),
                format_percent(count as f64 / total as f64)
            );
            let corners = [(start, y.add_pixels(-15.0)), (end, y.add_pixels(15.0))];
            diagram.add_bar(
                corners,
                get_cause_colour(cause),
                &cause.label(),
                vec![("Deaths".into(), deaths.clone())],
            );
            diagram.add_label((start.add_pixels(-10.0), y), TextAlign::End, 13.0, cause.label());
            diagram.add_label((end.add_pixels(10.0), y), TextAlign::Start, 13.0, deaths);
            diagram.min_size = (0.0, y.pixels() + 30.0);
        }
        let caption = format!(
            "{} deaths, by cause. {}",
            format_thousands(total),
            self.format_period(first_tick)
        );
        let body = if total > 0 { ChartBody::Diagram(diagram) } else { ChartBody::Empty };
        (
            table,
            Figure::new(
                self.format_group_title("Causes of death"),
                caption,
                body,
                NO_DEATHS_MESSAGE,
            ),
        )
    }
}
