//! What a child inherits: its genes, its script and its neutral DNA.

use super::diet::Diet;
use super::turn::TurnContext;
use super::{OrgotIndex, Orgots};
use crate::base::gene_encoding::FRACTION_SCALE;
use crate::base::random::RandomStream;
use crate::planet::dna::Dna;
use crate::planet::genes::AnimalGenome;
use crate::planet::genes::animal::{ANIMAL_GENES, AnimalGene};
use crate::planet::heredity;
use crate::planet::settings::{PlanetSetting, PlanetSettings};
use crate::planet::species::SpeciesId;
use crate::planet::tiles::TileState;

/// Multiplies the mutation rate to give the probability of a diet shift at a birth.
const DIET_SHIFT_RATE_FACTOR: f64 = 0.1;

/// The number of generations, from a diet shift, that choose mates without regard to diet. Without
/// them, the first orgot with a new diet would have no mate.
const IMPRINTED_GENERATIONS: u8 = 4;

/// What an orgot inherits besides its genome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heritage {
    pub(crate) dna: Dna,
    /// The number of generations, this one included, for which its line still takes the orgots of
    /// its former diet for its own kind. It is inherited with the diet genes.
    pub(crate) imprinted_generations: u8,
}

/// A father's contribution to a child.
pub(super) struct Father {
    pub(super) id: u64,
    pub(super) genome: AnimalGenome,
    pub(super) heritage: Heritage,
}

/// The inheritance of a child that is not yet born.
pub(super) struct Zygote {
    /// 0 if it has one parent.
    pub(super) father_id: u64,
    pub(super) genome: AnimalGenome,
    pub(super) heritage: Heritage,
}

/// The mean number of DNA substitutions at a birth, under `settings`.
pub(crate) fn compute_substitution_rate(settings: &PlanetSettings) -> f64 {
    settings.get(PlanetSetting::DnaMutation) * settings.get(PlanetSetting::Mutation)
}

impl TurnContext<'_> {
    /// Recombines and mutates the parents' genes and DNA. The script comes from `mother`, and
    /// `script_mutability` multiplies its probability of mutating.
    pub(super) fn create_zygote(
        &mut self,
        orgots: &Orgots,
        mother: OrgotIndex,
        father: Option<Father>,
        script_mutability: f64,
    ) -> Zygote {
        let mut genome = orgots.genomes[mother];
        let Heritage { mut dna, mut imprinted_generations } = orgots.histories[mother].heritage;
        let (settings, random) = (self.environment.settings, &mut *self.heredity_random);
        if let Some(father) = &father {
            let paternal_genes = father.genome.values();
            heredity::recombine_genes(&ANIMAL_GENES, genome.values_mut(), paternal_genes, random);
            if random.next_bool() {
                copy_diet_genes(&father.genome, &mut genome);
                imprinted_generations = father.heritage.imprinted_generations;
            } else {
                copy_diet_genes(&orgots.genomes[mother], &mut genome);
            }
            dna.recombine_with(&father.heritage.dna, random);
        }

        let rate = genome.get_fraction(AnimalGene::MutationRate);
        if rate > 0.0 {
            dna.substitute_bases(compute_substitution_rate(settings), random);
        }
        let (grid, tile) = (self.environment.grid, orgots.get_tile(mother));
        let tick = self.environment.tick;
        let neighbourhood = grid.get_neighbourhood(self.surface.tiles, tile);
        let draw_species =
            |random: &mut RandomStream| draw_nearby_species(neighbourhood, tick, random);
        heredity::mutate_genes(
            &ANIMAL_GENES,
            genome.values_mut(),
            rate,
            settings,
            draw_species,
            random,
        );
        imprinted_generations = imprinted_generations.saturating_sub(1);
        if random
            .bernoulli_f64(rate * settings.get(PlanetSetting::Mutation) * DIET_SHIFT_RATE_FACTOR)
        {
            shift_diet(&mut genome, random);
            imprinted_generations = IMPRINTED_GENERATIONS;
        }

        let script_rate = rate * script_mutability;
        let script =
            self.surface.scripts.inherit_script(genome.script(), script_rate, settings, random);
        let father_id = father.map_or(0, |father| father.id);
        Zygote {
            father_id,
            genome: genome.with_script(script),
            heritage: Heritage { dna, imprinted_generations },
        }
    }
}

/// Gives `child` every diet gene of `parent`. The diet genes are linked: if they recombined, the
/// young of two specialists would often eat nothing, and a new diet could never spread.
fn copy_diet_genes(parent: &AnimalGenome, child: &mut AnimalGenome) {
    for gene in Diet::ALL.map(Diet::to_gene) {
        child.set_raw(gene, parent.get_raw(gene));
    }
}

/// Moves a uniformly random part of the main diet's gene to the gene of a random other diet.
fn shift_diet(genome: &mut AnimalGenome, random: &mut RandomStream) {
    let Some(main_diet) = genome.find_main_diet() else { return };
    let offset = 1 + random.next_below(Diet::ALL.len() as u32 - 1) as usize;
    let other_diet = Diet::ALL[(main_diet as usize + offset) % Diet::ALL.len()];
    let [from, to] = [main_diet, other_diet].map(Diet::to_gene);
    let amount = random.next_below(genome.get_raw(from) as u32 + 1) as i16;
    genome.set_raw(from, genome.get_raw(from) - amount);
    genome.set_raw(to, (genome.get_raw(to) + amount).min(FRACTION_SCALE as i16));
}

/// A uniform draw from the distinct species that have an orgot, a plant or a trail on `tiles` at
/// `tick`. A slot that named any species at random would seldom name a new hunter in time.
fn draw_nearby_species(tiles: [&TileState; 7], tick: u32, random: &mut RandomStream) -> SpeciesId {
    let all_ids = tiles.map(|tile| {
        let trail_species = if tile.trail.expiry_tick > tick { tile.trail.species.0 } else { 0 };
        [tile.orgot_species, tile.plant_species, trail_species]
    });
    let mut ids: Vec<_> = all_ids.into_iter().flatten().filter(|&id| id != 0).collect();
    ids.sort_unstable();
    ids.dedup();
    random.choose(&ids).map_or(SpeciesId::NONE, SpeciesId)
}
