//! The gene pool views. This file selects the loci that they show.

mod history;
mod mendelian;
mod spread;

use super::QueryContext;
use super::context::palette;
use crate::analysis::chart::lines::{LinePoint, LineSeries};
use crate::base::colour::get_category_colour;
use crate::base::error::{Error, Result};
use crate::base::names::is_same_name;
use crate::base::parameters::ParameterSpec;
use crate::planet::census::gene_pool::{self, GenePool};
use crate::planet::species::{Species, SpeciesId, TrophicLevel};

const NO_GENE_POOL_MESSAGE: &str =
    "There is no record of this gene pool. Pick a species that has living members.";

/// One gene of one species.
struct Locus<'a> {
    species_id: SpeciesId,
    species: &'a Species,
    gene_index: usize,
    spec: &'static ParameterSpec,
}

impl<'a> QueryContext<'a> {
    /// The loci of the queried gene in the selected species. Without a queried gene, a table has
    /// every gene and a figure has `default_gene`. Genes that fail `is_eligible` count as unknown.
    fn select_loci(
        &self,
        default_gene: &str,
        is_eligible: fn(&ParameterSpec) -> bool,
    ) -> Result<Vec<Locus<'a>>> {
        let gene_name = self.query.gene.as_deref().or(self.is_for_figure.then_some(default_gene));
        let is_selected = |spec: &ParameterSpec| {
            is_eligible(spec) && gene_name.is_none_or(|name| is_same_name(spec.name, name))
        };
        let has_selected_species = |level: &TrophicLevel| {
            self.iter_species().any(|(_, species)| {
                (species.level == TrophicLevel::Plant) == (*level == TrophicLevel::Plant)
            })
        };
        let genes = |level: TrophicLevel| {
            level
                .gene_table()
                .iter()
                .filter(move |spec| has_selected_species(&level) && is_eligible(spec))
        };
        let known_genes = || genes(TrophicLevel::Primary).chain(genes(TrophicLevel::Plant));
        if let Some(name) = &self.query.gene
            && known_genes().next().is_some()
            && !known_genes().any(is_selected)
        {
            return Err(Error::unknown_name("gene", name, known_genes().map(|spec| spec.name)));
        }
        // Plant and animal genes that share a name have different ranges, so they cannot share an
        // axis.
        let excludes_plants = self.is_for_figure && genes(TrophicLevel::Primary).any(is_selected);
        let loci = self
            .iter_species()
            .filter(|(_, species)| !excludes_plants || species.level != TrophicLevel::Plant)
            .flat_map(|(id, species)| {
                let rows = species
                    .level
                    .gene_table()
                    .iter()
                    .enumerate()
                    .filter(|(_, spec)| is_selected(spec));
                rows.map(move |(gene_index, spec)| Locus {
                    species_id: id,
                    species,
                    gene_index,
                    spec,
                })
            });
        Ok(loci.collect())
    }

    /// Calls `visit` with each locus and its species' gene pools, from the oldest to the current
    /// one.
    fn visit_pool_histories(
        &self,
        loci: &[Locus<'a>],
        mut visit: impl FnMut(&Locus<'a>, Vec<&GenePool>),
    ) {
        let current_pools = gene_pool::compute_gene_pools(self.planet, |index| {
            loci.iter().any(|locus| locus.species_id.index() == index)
        });
        for locus in loci {
            let past_pools = self.census.gene_pool_history.series[locus.species_id.index()]
                .buckets
                .iter()
                .flatten();
            let past_pools =
                past_pools.map(|pool| &**pool).filter(|pool| pool.tick < self.planet.tick());
            visit(locus, past_pools.chain(&current_pools[locus.species_id.index()]).collect());
        }
    }

    fn format_gene_title(&self, topic: &str, loci: &[Locus]) -> String {
        self.format_group_title(
            &loci.first().map_or(topic.into(), |locus| format!("{}, {topic}", locus.spec.label)),
        )
    }

    /// The line of one option or allele of `locus`. If there are several `loci`, its colour is
    /// mixed with the species' colour.
    fn build_option_line(
        &self,
        loci: &[Locus],
        locus: &Locus,
        (option_index, option): (usize, &str),
        points: Vec<LinePoint>,
    ) -> LineSeries {
        // The first allele and its homozygote are amber, and the second allele and its homozygote
        // are blue.
        let colours: &[_] = if option.contains('/') {
            &[palette::AMBER, palette::GREEN, palette::BLUE]
        } else {
            &[palette::AMBER, palette::BLUE, palette::GREEN, palette::VERMILION]
        };
        let colour = get_category_colour(colours[option_index]);
        match loci {
            [_] => LineSeries { name: option.into(), colour, points },
            _ => LineSeries {
                name: format!("{}: {option}", locus.species.name),
                colour: locus.species.colour.mix_with(colour, 0.4),
                points,
            },
        }
    }
}
