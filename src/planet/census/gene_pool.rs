//! Summary statistics of each species' genes, computed with SIMD over all living members.

use std::sync::Arc;

use wide::{i16x8, i32x8};

use crate::base::parameters::{ParameterKind, ParameterSpec};
use crate::base::time_series::Merge;
use crate::planet::Planet;
use crate::planet::genes::animal::ANIMAL_GENES;
use crate::planet::genes::plant::PLANT_GENES;

/// One species' gene statistics at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GenePool {
    /// When the sample was taken.
    pub(crate) tick: u32,
    /// The number of members sampled.
    pub(crate) population: u32,
    /// In the order of the gene table.
    pub(crate) gene_stats: Vec<GeneStats>,
}

/// The length of [`GeneStats`].
pub(crate) const STATS_PER_GENE: usize = 4;

/// For a numeric gene: the sum, sum of squares, minimum and maximum of its encoded values. For any
/// other gene: the number of members with each option.
type GeneStats = [i64; STATS_PER_GENE];

impl Merge for Option<Arc<GenePool>> {
    fn merge(self, later: Self) -> Self {
        self.or(later)
    }
}

/// Members per batch: few enough to stay in the cache, and not to overflow the 16- and 32-bit
/// lanes.
const BATCH_SIZE: usize = 256;
/// Genes per SIMD vector.
const LANE_COUNT: usize = 8;

/// Adds `members` to `gene_stats` for the [`LANE_COUNT`] genes that start at `first_gene`.
fn accumulate_gene_lanes<const N: usize>(
    table: &[ParameterSpec; N],
    members: &[&[i16; N]],
    first_gene: usize,
    gene_stats: &mut [GeneStats],
) {
    let is_slot = i16x8::from(std::array::from_fn(|lane| {
        i16::from(table[first_gene + lane].kind == ParameterKind::Slot)
    }));
    // A slot's option index is its sign plus 1. Any other gene's is its value.
    let (highest_option, lowest_option) = (i16x8::splat(3) - is_slot - is_slot, i16x8::splat(-1));
    let (mut min, mut max, mut option_counts) =
        (i16x8::splat(i16::MAX), i16x8::splat(i16::MIN), [i16x8::ZERO; STATS_PER_GENE]);
    let [mut sum, mut high_squares, mut low_squares] = [i32x8::ZERO; 3];
    for member in members {
        let genes = i16x8::from(
            *member[first_gene..]
                .first_chunk::<LANE_COUNT>()
                .expect("a full vector of genes follows first_gene"),
        );
        let squares = genes.widening_mul(genes);
        sum += i32x8::from_i16x8(genes);
        high_squares += squares >> 16;
        low_squares += squares & i32x8::splat(0xffff);
        (min, max) = (min.min(genes), max.max(genes));
        let option = genes.max(lowest_option).min(highest_option) + is_slot;
        (0..)
            .zip(&mut option_counts)
            .for_each(|(option_index, count)| *count -= option.simd_eq(i16x8::splat(option_index)));
    }
    // If N is not a multiple of LANE_COUNT, the last vector overlaps the previous one. Skip the
    // lanes that were already added.
    for (lane, gene_index) in (first_gene..first_gene + LANE_COUNT)
        .enumerate()
        .filter(|&(_, gene_index)| gene_index >= first_gene.next_multiple_of(LANE_COUNT))
    {
        let extract_i32 = |lanes: i32x8| i64::from(lanes.to_array()[lane]);
        let extract_i16 = |lanes: i16x8| i64::from(lanes.to_array()[lane]);
        let old_stats = gene_stats[gene_index];
        gene_stats[gene_index] = if table[gene_index].kind.is_numeric() {
            let squares = (extract_i32(high_squares) << 16) + extract_i32(low_squares);
            let [old_sum, old_squares, old_min, old_max] = old_stats;
            [
                old_sum + extract_i32(sum),
                old_squares + squares,
                old_min.min(extract_i16(min)),
                old_max.max(extract_i16(max)),
            ]
        } else {
            std::array::from_fn(|option_index| {
                old_stats[option_index] + extract_i16(option_counts[option_index])
            })
        };
    }
}

/// Adds `members`, each a species index and one individual's genes, to `pools`, which is indexed by
/// species.
fn accumulate_gene_pools<'a, const N: usize>(
    table: &[ParameterSpec; N],
    members: impl Iterator<Item = (usize, &'a [i16; N])>,
    tick: u32,
    pools: &mut [Option<GenePool>],
) {
    let create_empty_stats = |spec: &ParameterSpec| {
        if spec.kind.is_numeric() { [0, 0, i64::MAX, i64::MIN] } else { [0; STATS_PER_GENE] }
    };
    let mut batches = vec![Vec::new(); pools.len()];
    let mut flush_batch = |species_index: usize, batch: &mut Vec<&[i16; N]>| {
        let pool = pools[species_index].get_or_insert_with(|| GenePool {
            tick,
            population: 0,
            gene_stats: table.iter().map(create_empty_stats).collect(),
        });
        (0..N).step_by(LANE_COUNT).for_each(|first_gene| {
            accumulate_gene_lanes(
                table,
                batch,
                first_gene.min(N - LANE_COUNT),
                &mut pool.gene_stats,
            )
        });
        pool.population += batch.len() as u32;
        batch.clear();
    };
    for (species_index, genes) in members {
        batches[species_index].push(genes);
        if batches[species_index].len() == BATCH_SIZE {
            flush_batch(species_index, &mut batches[species_index]);
        }
    }
    batches
        .iter_mut()
        .enumerate()
        .filter(|(_, batch)| !batch.is_empty())
        .for_each(|(species_index, batch)| flush_batch(species_index, batch));
}

/// Returns a pool for each species, by index. It is `None` if the species has no members or
/// `should_sample` rejects its index.
pub(crate) fn compute_gene_pools(
    planet: &Planet,
    should_sample: impl Fn(usize) -> bool,
) -> Vec<Option<GenePool>> {
    let is_selected: Vec<bool> = (0..planet.lineages.len()).map(should_sample).collect();
    let mut pools = vec![None; is_selected.len()];
    let orgots = planet.orgots.states.iter().zip(planet.orgots.genomes.iter());
    let orgots = orgots.map(|(state, genome)| (state.species.index(), genome.values()));
    accumulate_gene_pools(
        &ANIMAL_GENES,
        orgots.filter(|&(species_index, _)| is_selected[species_index]),
        planet.tick,
        &mut pools,
    );
    let plants = planet
        .tiles
        .iter()
        .zip(&planet.plants)
        .filter(|(tile_state, _)| tile_state.plant_species != 0);
    let plants = plants.map(|(tile_state, plant)| {
        (usize::from(tile_state.plant_species) - 1, plant.genome.values())
    });
    accumulate_gene_pools(
        &PLANT_GENES,
        plants.filter(|&(species_index, _)| is_selected[species_index]),
        planet.tick,
        &mut pools,
    );
    pools
}
