//! The view of a gene's current distribution.

use super::{Locus, NO_GENE_POOL_MESSAGE};
use crate::analysis::census::{QueryContext, TableAndFigure};
use crate::analysis::chart::bars::{BarChart, BarSeries, Bins};
use crate::analysis::chart::{ChartBody, Figure};
use crate::base::error::Result;
use crate::base::parameters::ParameterKind;
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::planet::species::TrophicLevel;

const MAX_BIN_COUNT: i32 = 30;

/// Chooses bins of a round width that cover `min..=max`. Returns the first edge, the width and the
/// count.
fn choose_bins(min: i32, max: i32, min_width: i32) -> (i32, i32, usize) {
    let widths = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10i32.pow(power)));
    let count = |width: i32| max.div_euclid(width) - min.div_euclid(width) + 1;
    let width = widths
        .filter(|&width| width >= min_width)
        .find(|&width| count(width) <= MAX_BIN_COUNT)
        .expect("the widths increase without limit");
    // Padding gives a gene without variation an axis around its value.
    let padding_bins = (10 - count(width)).max(0) / 2;
    let first_edge = (min.div_euclid(width) - padding_bins).max(min.min(0).div_euclid(width));
    (first_edge * width, width, (count(width) + 2 * padding_bins) as usize)
}

impl<'a> QueryContext<'a> {
    pub(crate) fn build_gene_spread_view(&self) -> Result<TableAndFigure<'a>> {
        let mut table =
            Table::new(&["tick", "species", "gene", "option", "from", "under", "count"]);
        let (mut loci, mut body) = (self.select_loci("size", |_| true)?, ChartBody::Empty);
        loci.retain(|locus| self.census.get_species_totals(locus.species_id).population > 0);
        let mut members = vec![Vec::new(); self.lineages.len()];
        for locus in
            loci.chunk_by(|a, b| a.species_id == b.species_id).map(|same_gene| &same_gene[0])
        {
            members[locus.species_id.index()] = self.planet.collect_members(locus.species_id);
        }
        let values = |locus: &Locus| {
            let gene_index = locus.gene_index;
            members[locus.species_id.index()].iter().map(move |(_, genes)| genes[gene_index])
        };
        loci.sort_ascending_by(|locus| {
            i64::from(locus.species.level == TrophicLevel::Plant) << 16 | locus.gene_index as i64
        });
        for same_gene in loci.chunk_by(|a, b| a.spec.meaning == b.spec.meaning) {
            let (spec, all_values) =
                (same_gene[0].spec, || same_gene.iter().flat_map(values).map(i32::from));
            let min_width = if spec.kind == ParameterKind::Fraction { 100 } else { 1 };
            let (first_edge, width, count) = choose_bins(
                all_values().min().unwrap_or(0),
                all_values().max().unwrap_or(0),
                min_width,
            );
            let (options, edge) = (spec.kind.options(), |bin_index: usize| {
                f64::from(first_edge + bin_index as i32 * width) / spec.gene_scale()
            });
            let bins = match options {
                [] => Bins::Uniform {
                    from: edge(0),
                    width: f64::from(width) / spec.gene_scale(),
                    count,
                },
                _ => Bins::Named(options.iter().map(|&option| option.into()).collect()),
            };
            let mut series = Vec::new();
            for locus in same_gene {
                let mut counts = vec![0u64; bins.count()];
                for gene in values(locus) {
                    counts[if options.is_empty() {
                        ((i32::from(gene) - first_edge) / width) as usize
                    } else {
                        spec.kind.to_option_index(gene)
                    }] += 1;
                }
                for (bin_index, &population) in counts.iter().enumerate() {
                    let [from, under] = [bin_index, bin_index + 1]
                        .map(|bin_index| options.is_empty().then(|| edge(bin_index)));
                    push_row!(
                        table,
                        self.planet.tick(),
                        &*locus.species.name,
                        spec.name,
                        options.get(bin_index).copied(),
                        from,
                        under,
                        population
                    );
                }
                series.push(BarSeries {
                    name: locus.species.name.clone(),
                    colour: locus.species.colour,
                    counts,
                });
            }
            body = ChartBody::Bars(BarChart::new([spec.label, "Individuals"], bins, series));
        }
        let caption = loci.first().map_or("", |locus| locus.spec.meaning);
        Ok((
            table,
            Figure::new(
                self.format_gene_title("spread now", &loci),
                caption,
                body,
                NO_GENE_POOL_MESSAGE,
            ),
        ))
    }
}
