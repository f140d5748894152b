//! Creates variants of a genome. The changes are larger than mutations, so that a short trial can
//! detect their effect.

use crate::base::parameters::{MutationKind, ParameterKind, ParameterSpec};
use crate::base::random::RandomStream;
use crate::planet::heredity;
use crate::planet::species::{Lineages, SpeciesId};

/// The number of genes in which a variant differs from its parent.
const CHANGED_GENE_COUNT: usize = 2;
/// The probability of accepting a slot, or a diet that the species lacks, as the gene to change.
const UNUSED_GENE_PROBABILITY: f64 = 0.15;
/// The mean change to a gene that mutates in steps, as a fraction of its range.
const STEP_FRACTION: f64 = 0.22;

/// Whether to change this gene. It is false if no change could show within a trial.
fn should_vary_gene(spec: &ParameterSpec, gene: i16, random: &mut RandomStream) -> bool {
    match spec.mutation {
        MutationKind::Mendelian | MutationKind::Never => false,
        _ if spec.name == "mutation_rate" => false,
        MutationKind::Scale => gene > 0,
        // Slots and absent diets would otherwise be a third of all changes.
        _ if spec.kind == ParameterKind::Slot || spec.group == "Diet" && gene == 0 => {
            random.bernoulli_f64(UNUSED_GENE_PROBABILITY)
        }
        _ => true,
    }
}

fn perturb_gene(
    spec: &ParameterSpec,
    gene: i16,
    lineages: &Lineages,
    random: &mut RandomStream,
) -> i16 {
    let (min, max) = spec.gene_range();
    let (old, is_increase, magnitude) =
        (f64::from(gene), random.next_bool(), 0.5 + random.next_f64());
    let new = match spec.mutation {
        MutationKind::Step | MutationKind::WideStep => {
            old + STEP_FRACTION
                * magnitude
                * f64::from(max - min)
                * if is_increase { 1.0 } else { -1.0 }
        }
        MutationKind::Scale if is_increase => (old * (1.0 + 0.5 * magnitude)).ceil(),
        MutationKind::Scale => (old / (1.0 + 0.5 * magnitude)).floor(),
        _ => {
            let draw_species = |random: &mut RandomStream| {
                SpeciesId(1 + random.next_below(lineages.len() as u32) as u16)
            };
            return heredity::draw_jump_mutation(spec, gene, draw_species, random);
        }
    };
    // Fractions are rounded to hundredths, for readability.
    let resolution = (spec.gene_scale() / 100.0).max(1.0);
    ((new / resolution).round() * resolution).clamp(min.into(), max.into()) as i16
}

/// A copy of `parent` with [`CHANGED_GENE_COUNT`] genes changed at random.
pub(super) fn create_variant(
    table: &[ParameterSpec],
    parent: &[i16],
    lineages: &Lineages,
    random: &mut RandomStream,
) -> Vec<i16> {
    let mut genes = parent.to_vec();
    while genes.iter().zip(parent).filter(|(new, old)| new != old).count() < CHANGED_GENE_COUNT {
        let gene_index = random.next_below(table.len() as u32) as usize;
        if should_vary_gene(&table[gene_index], parent[gene_index], random) {
            let new = perturb_gene(&table[gene_index], parent[gene_index], lineages, random);
            // At the end of its range, a fraction may only have been rounded, which is no change.
            if f64::from(new.abs_diff(parent[gene_index])) >= table[gene_index].gene_scale() / 100.0
            {
                genes[gene_index] = new;
            }
        }
    }
    genes
}
