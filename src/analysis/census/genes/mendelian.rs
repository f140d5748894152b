//! The views of allele and genotype frequencies, for the Mendelian genes (coat and marker).

use super::Locus;
use crate::analysis::census::{QueryContext, TableAndFigure};
use crate::analysis::chart::Figure;
use crate::analysis::chart::lines::{LinePoint, LineSeries, ValueScale};
use crate::base::colour::WHITE;
use crate::base::error::Result;
use crate::base::parameters::MutationKind;
use crate::base::table::{Table, push_row};

/// A Mendelian gene's options are the first homozygote, the heterozygote and the second homozygote.
const FIRST_HOMOZYGOTE: usize = 0;
const HETEROZYGOTE: usize = 1;
const SECOND_HOMOZYGOTE: usize = 2;

const NO_ALLELES_MESSAGE: &str =
    "Only orgots have a coat and a marker. Pick an animal that has had living members.";

impl<'a> QueryContext<'a> {
    fn select_mendelian_loci(&self) -> Result<Vec<Locus<'a>>> {
        self.select_loci("coat", |spec| spec.mutation == MutationKind::Mendelian)
    }

    pub(crate) fn build_alleles_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table = Table::new(&["tick", "species", "gene", "allele", "count", "frequency"]);
        let (loci, mut lines) = (self.select_mendelian_loci()?, Vec::new());
        self.visit_pool_histories(&loci, |locus, pools| {
            // The heterozygote's name lists both alleles.
            for (allele_index, allele) in
                locus.spec.kind.options()[HETEROZYGOTE].split('/').enumerate()
            {
                let points = pools.iter().map(|pool| {
                    let genotypes = pool.gene_stats[locus.gene_index];
                    let homozygote = [FIRST_HOMOZYGOTE, SECOND_HOMOZYGOTE][allele_index];
                    let count = 2 * genotypes[homozygote] + genotypes[HETEROZYGOTE];
                    let frequency = count as f64 / f64::from(2 * pool.population);
                    push_row!(
                        table,
                        pool.tick,
                        &*locus.species.name,
                        locus.spec.name,
                        allele,
                        count,
                        frequency
                    );
                    LinePoint::exact(pool.tick, frequency)
                });
                lines.push(self.build_option_line(
                    &loci,
                    locus,
                    (allele_index, allele),
                    points.collect(),
                ));
            }
        });
        let caption = "Each orgot carries two copies (alleles). This is each allele's share of all the copies.";
        Ok((
            table,
            Figure::new(
                self.format_gene_title("alleles", &loci),
                caption,
                self.build_line_chart("Allele frequency", ValueScale::Fraction, lines),
                NO_ALLELES_MESSAGE,
            ),
        ))
    }

    pub(crate) fn build_genotypes_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table =
            Table::new(&["tick", "species", "gene", "genotype", "count", "frequency", "expected"]);
        let (loci, mut lines) = (self.select_mendelian_loci()?, Vec::new());
        self.visit_pool_histories(&loci, |locus, pools| {
            for (option_index, &genotype) in locus.spec.kind.options().iter().enumerate() {
                let (observed_points, expected_points): (Vec<_>, Vec<_>) = pools
                    .iter()
                    .map(|pool| {
                        let counts = pool.gene_stats[locus.gene_index];
                        let frequencies =
                            counts.map(|count| count as f64 / f64::from(pool.population));
                        let p = frequencies[FIRST_HOMOZYGOTE] + frequencies[HETEROZYGOTE] / 2.0;
                        let expected =
                            [p * p, 2.0 * p * (1.0 - p), (1.0 - p) * (1.0 - p)][option_index];
                        push_row!(
                            table,
                            pool.tick,
                            &*locus.species.name,
                            locus.spec.name,
                            genotype,
                            counts[option_index],
                            frequencies[option_index],
                            expected
                        );
                        (
                            LinePoint::exact(pool.tick, frequencies[option_index]),
                            LinePoint::exact(pool.tick, expected),
                        )
                    })
                    .unzip();
                let line =
                    self.build_option_line(&loci, locus, (option_index, genotype), observed_points);
                let pale_colour = line.colour.mix_with(WHITE, 0.62);
                lines.extend([
                    LineSeries {
                        name: format!("{}, expected", line.name),
                        colour: pale_colour,
                        points: expected_points,
                    },
                    line,
                ]);
            }
        });
        let caption = "The share with each pair of alleles. Pale lines are what random mating would give (Hardy–Weinberg).";
        Ok((
            table,
            Figure::new(
                self.format_gene_title("genotypes", &loci),
                caption,
                self.build_line_chart("Genotype frequency", ValueScale::Fraction, lines),
                NO_ALLELES_MESSAGE,
            ),
        ))
    }
}
