//! Inheritance and mutation of genes, for both plants and orgots.

use super::settings::{PlanetSetting, PlanetSettings};
use super::species::SpeciesId;
use crate::base::parameters::{MutationKind, ParameterKind, ParameterSpec};
use crate::base::random::RandomStream;

/// The standard deviation of a `Step` mutation, as a fraction of the gene's range.
const STEP_DEVIATION: f64 = 0.04;
/// The standard deviation of a `Scale` mutation, as a fraction of the gene's value.
const SCALE_DEVIATION: f64 = 0.08;
/// The fraction of a `WideStep` gene's mutations that are large.
const LARGE_STEP_PROBABILITY: f64 = 0.2;
/// The standard deviation of a large step, as a fraction of the gene's range.
const LARGE_STEP_DEVIATION: f64 = 0.3;
/// Multiplies the rate of `Jump` mutations, which are rare because their effect is large.
const JUMP_RATE_FACTOR: f64 = 0.03;

/// Recombines `father` into `child`, which starts as a copy of the mother's genes. Each gene comes
/// from a random parent, and a Mendelian gene takes one allele from each.
pub(super) fn recombine_genes(
    table: &[ParameterSpec],
    child: &mut [i16],
    father: &[i16],
    random: &mut RandomStream,
) {
    for ((spec, gene), &paternal_gene) in table.iter().zip(child).zip(father) {
        if spec.name == "chloroplasts" {
            // Organelles are inherited maternally.
        } else if spec.mutation == MutationKind::Mendelian {
            *gene = draw_allele(*gene, random) + draw_allele(paternal_gene, random);
        } else if random.next_bool() {
            *gene = paternal_gene;
        }
    }
}

/// Draws one allele, 0 or 1. `genotype` is the number of copies of allele 1.
fn draw_allele(genotype: i16, random: &mut RandomStream) -> i16 {
    if genotype == 1 { random.next_bool().into() } else { genotype / 2 }
}

/// Mutates each gene with probability `rate` (the child's own mutation rate) times the `mutation`
/// setting. Mendelian genes use the `allele_mutation` setting instead. A slot that mutates names
/// the species that `draw_species` gives.
pub(super) fn mutate_genes(
    table: &[ParameterSpec],
    genes: &mut [i16],
    rate: f64,
    settings: &PlanetSettings,
    draw_species: impl Fn(&mut RandomStream) -> SpeciesId,
    random: &mut RandomStream,
) {
    let rate = rate * settings.get(PlanetSetting::Mutation);
    for (spec, gene) in table.iter().zip(genes) {
        match spec.mutation {
            MutationKind::Step | MutationKind::WideStep | MutationKind::Scale
                if random.bernoulli_f64(rate) =>
            {
                let (min, max) = spec.gene_range();
                let (min, max, old_value) = (f64::from(min), f64::from(max), f64::from(*gene));
                let deviation = match spec.mutation {
                    MutationKind::Scale => SCALE_DEVIATION * old_value,
                    MutationKind::WideStep if random.bernoulli_f64(LARGE_STEP_PROBABILITY) => {
                        LARGE_STEP_DEVIATION * (max - min)
                    }
                    _ => STEP_DEVIATION * (max - min),
                };
                let new_value = old_value + deviation * random.approx_normal();
                *gene = random.round_stochastically(new_value).clamp(min, max) as i16;
            }
            MutationKind::Jump if random.bernoulli_f64(rate * JUMP_RATE_FACTOR) => {
                *gene = draw_jump_mutation(spec, *gene, &draw_species, random)
            }
            MutationKind::Mendelian => {
                let flip_probability = settings.get(PlanetSetting::AlleleMutation);
                let alleles = [*gene > 0, *gene > 1];
                *gene = alleles
                    .into_iter()
                    .map(|allele| i16::from(allele != random.bernoulli_f64(flip_probability)))
                    .sum();
            }
            _ => {}
        }
    }
}

/// Draws a different option for a boolean or choice gene, or for a slot a random attitude to the
/// species that `draw_species` gives.
pub(crate) fn draw_jump_mutation(
    spec: &ParameterSpec,
    old_value: i16,
    draw_species: impl Fn(&mut RandomStream) -> SpeciesId,
    random: &mut RandomStream,
) -> i16 {
    if spec.kind == ParameterKind::Slot {
        let sign = random.next_below(3) as i16 - 1;
        return sign * draw_species(random).0 as i16;
    }
    let (_, max_option) = spec.gene_range();
    (old_value + 1 + random.next_below(max_option as u32) as i16) % (max_option + 1)
}

/// The normalised difference `a − b` between two values of a gene, from −1 to 1. Unequal values of
/// a non-numeric gene differ by 0.5.
#[inline]
pub(super) fn compute_gene_difference(spec: &ParameterSpec, a: i16, b: i16) -> f64 {
    let (a, b) = (f64::from(a), f64::from(b));
    match spec.mutation {
        _ if a == b => 0.0,
        MutationKind::Scale => (a - b) / (a + b),
        MutationKind::Step | MutationKind::WideStep => {
            let (min, max) = spec.gene_range();
            (a - b) / f64::from(max - min)
        }
        MutationKind::Jump | MutationKind::Never | MutationKind::Mendelian => 0.5,
    }
}
