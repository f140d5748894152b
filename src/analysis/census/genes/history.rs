//! The view of a gene's mean, or of its options' frequencies, over time.

use super::NO_GENE_POOL_MESSAGE;
use crate::analysis::census::{QueryContext, TableAndFigure};
use crate::analysis::chart::Figure;
use crate::analysis::chart::lines::{LinePoint, LineSeries, ValueScale};
use crate::base::error::Result;
use crate::base::table::{Table, push_row};

impl<'a> QueryContext<'a> {
    pub(crate) fn build_gene_history_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table = Table::new(&[
            "tick",
            "species",
            "gene",
            "option",
            "population",
            "mean",
            "sd",
            "min",
            "max",
        ]);
        let (loci, mut lines) = (self.select_loci("size", |_| true)?, Vec::new());
        self.visit_pool_histories(&loci, |locus, pools| {
            let (name, spec, blank) = (&*locus.species.name, locus.spec, None::<f64>);
            for (option_index, &option) in spec.kind.options().iter().enumerate() {
                let points = pools.iter().map(|pool| {
                    let frequency = pool.gene_stats[locus.gene_index][option_index] as f64
                        / f64::from(pool.population);
                    push_row!(
                        table,
                        pool.tick,
                        name,
                        spec.name,
                        option,
                        pool.population,
                        frequency,
                        blank,
                        blank,
                        blank
                    );
                    LinePoint::exact(pool.tick, frequency)
                });
                lines.push(self.build_option_line(
                    &loci,
                    locus,
                    (option_index, option),
                    points.collect(),
                ));
            }
            let points = pools.iter().filter(|_| spec.kind.is_numeric()).map(|pool| {
                let ([sum, sum_of_squares, min, max], population) =
                    (pool.gene_stats[locus.gene_index], i128::from(pool.population));
                let normaliser = 1.0 / (population as f64 * spec.gene_scale());
                // The variance of the raw values, times `population` squared.
                let scaled_variance =
                    (population * i128::from(sum_of_squares) - i128::from(sum).pow(2)).max(0);
                let (mean, sd) =
                    (sum as f64 * normaliser, (scaled_variance as f64).sqrt() * normaliser);
                let [min, max] = [min, max].map(|gene| gene as f64 / spec.gene_scale());
                push_row!(
                    table,
                    pool.tick,
                    name,
                    spec.name,
                    blank,
                    pool.population,
                    mean,
                    sd,
                    min,
                    max
                );
                LinePoint {
                    tick: pool.tick,
                    value: mean,
                    low: (mean - sd).max(min),
                    high: (mean + sd).min(max),
                }
            });
            lines.push(LineSeries {
                name: name.into(),
                colour: locus.species.colour,
                points: points.collect(),
            });
        });
        let (body, caption) = match loci.first().map(|locus| locus.spec) {
            Some(spec) if spec.kind.is_numeric() => (
                self.build_line_chart(spec.label, ValueScale::Band, lines),
                format!(
                    "{} The line is the mean, and the band a standard deviation to each side.",
                    spec.meaning
                ),
            ),
            spec => (
                self.build_line_chart("Share of individuals", ValueScale::Fraction, lines),
                spec.map_or("", |spec| spec.meaning).into(),
            ),
        };
        Ok((
            table,
            Figure::new(
                self.format_gene_title("through time", &loci),
                caption,
                body,
                NO_GENE_POOL_MESSAGE,
            ),
        ))
    }
}
