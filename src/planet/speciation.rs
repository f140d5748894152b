//! Speciation: a group that stays reproductively isolated from its species becomes a new species.

use super::catalogue::pick_related_colour;
use super::compatibility::MatingTraits;
use super::context::Surface;
use super::events::PlanetEvent;
use super::genes::{self, AnimalGenome, PlantGenome};
use super::members::Populations;
use super::orgots::Orgots;
use super::settings::PlanetSettings;
use super::species::{Lineages, Species, SpeciesId, TrophicLevel};
use crate::base::grid::TileIndex;
use crate::base::random::RandomStream;
use crate::base::sorting::SortByIntegerKey;

/// The minimum population of a new species, and of what remains of its parent.
const MIN_SPECIES_POPULATION: usize = 20;
/// A clonal mutant persists without mates, so it must also be one in this many of its species.
const CLONE_POPULATION_DIVISOR: usize = 100;
/// The number of members sampled to represent a species, or its outliers.
const SAMPLE_SIZE: usize = 48;
/// A group is isolated if at most one in this many of its pairs with other members can interbreed.
const GENE_FLOW_DIVISOR: usize = 100;

/// A member of the species that is being searched.
#[derive(Clone, Copy)]
struct Individual<'a> {
    tile: TileIndex,
    genes: &'a [i16],
    traits: MatingTraits,
}

/// The test of whether two members of a species can interbreed.
#[derive(Clone, Copy)]
struct MatingRange<'a>(&'a PlanetSettings);

impl MatingRange<'_> {
    fn are_compatible(self, first: &Individual, second: &Individual) -> bool {
        first.traits.can_interbreed(&second.traits, self.0)
    }

    fn is_compatible_with_any(self, members: &[Individual], individual: &Individual) -> bool {
        members.iter().any(|member| self.are_compatible(member, individual))
    }

    /// The connected components of the graph whose edges join compatible members, largest first.
    fn find_connected_components(self, mut unvisited: Vec<Individual>) -> Vec<Vec<Individual>> {
        let mut components = Vec::new();
        while let Some(first) = unvisited.pop() {
            let (mut component, mut next_index) = (vec![first], 0);
            while let Some(&member) = component.get(next_index) {
                component
                    .extend(unvisited.extract_if(.., |other| self.are_compatible(&member, other)));
                next_index += 1;
            }
            components.push(component);
        }
        components.sort_descending_by(|component| component.len() as i64);
        components
    }
}

/// Members that can rarely interbreed with the rest of their species.
pub(super) struct IsolatedGroup {
    tiles: Vec<TileIndex>,
    typical_genes: Vec<i16>,
}

/// At most `max_count` evenly spaced members. They are in approximate map order, so the sample
/// covers every region.
pub(super) fn sample_evenly<T: Copy>(members: &[T], max_count: usize) -> Vec<T> {
    let count = members.len().min(max_count) as u64;
    (0..count).map(|index| members[(index * members.len() as u64 / count) as usize]).collect()
}

/// Takes the largest component of a sample as the core of `species`, and returns the first cluster
/// of outliers that is large enough and isolated.
pub(super) fn find_isolated_group(
    populations: Populations,
    settings: &PlanetSettings,
    species: SpeciesId,
) -> Option<IsolatedGroup> {
    let (range, level) = (MatingRange(settings), populations.lineages[species].level);
    let members = populations.collect_members(species);
    let to_individual = |(tile, genes)| {
        let traits = match level {
            TrophicLevel::Plant => MatingTraits::Plant(PlantGenome::from_values(genes)),
            _ => populations.orgots.compute_mating_traits(populations.get_orgot_index(tile)),
        };
        Individual { tile, genes, traits }
    };
    let iter_members = || members.iter().copied().map(to_individual);
    let compute_typical_genes = |group: &[Individual]| {
        genes::compute_typical_genes(level.gene_table(), group.iter().map(|member| member.genes))
            .expect("group is not empty")
    };

    let sample = sample_evenly(&members, SAMPLE_SIZE).into_iter().map(to_individual);
    let core = range.find_connected_components(sample.collect()).into_iter().next()?;
    let outliers: Vec<_> =
        iter_members().filter(|member| !range.is_compatible_with_any(&core, member)).collect();
    let clusters = range.find_connected_components(sample_evenly(&outliers, SAMPLE_SIZE));
    let sampled_outlier_count = outliers.len().min(SAMPLE_SIZE);
    clusters.iter().find_map(|cluster| {
        let is_clonal = level == TrophicLevel::Plant
            || AnimalGenome::from_values(cluster[0].genes).is_asexual();
        let min_clone_count = if is_clonal { members.len() / CLONE_POPULATION_DIVISOR } else { 0 };
        let min_population = MIN_SPECIES_POPULATION.max(min_clone_count);
        // Estimates the cluster's population from the sample, to skip the full scan.
        if cluster.len() * outliers.len() < min_population * sampled_outlier_count {
            return None;
        }
        let (group, rest): (Vec<_>, Vec<_>) = iter_members().partition(|member| {
            range.is_compatible_with_any(cluster, member)
                && compute_mean_distance(&member.traits, cluster)
                    < compute_mean_distance(&member.traits, &core)
        });
        let others = sample_evenly(&rest, 4 * SAMPLE_SIZE);
        let count_partners = |member: &Individual| {
            others.iter().filter(|other| range.are_compatible(member, other)).count()
        };
        let compatible_pair_count: usize = cluster.iter().map(count_partners).sum();
        let is_isolated = group.len() >= min_population
            && rest.len() >= MIN_SPECIES_POPULATION
            && compatible_pair_count * GENE_FLOW_DIVISOR <= cluster.len() * others.len()
            && !(is_clonal && has_compatible_relative(populations, settings, species, cluster));
        is_isolated.then(|| {
            // The side that is nearer to the species' origin keeps its name.
            let original = MatingTraits::from_species(&populations.lineages[species]);
            let has_group_changed_more =
                compute_mean_distance(&original, &group) >= compute_mean_distance(&original, &rest);
            let daughter = if has_group_changed_more { group } else { rest };
            IsolatedGroup {
                tiles: daughter.iter().map(|member| member.tile).collect(),
                typical_genes: compute_typical_genes(&daughter),
            }
        })
    })
}

fn compute_mean_distance(traits: &MatingTraits, group: &[Individual]) -> f64 {
    let distances = group.iter().map(|member| member.traits.compute_distance(traits));
    distances.sum::<f64>() / group.len() as f64
}

/// Whether a living parent, daughter or sibling of `species` is compatible with most of `clones`.
/// The same clonal mutant arises repeatedly, and must not become a new species each time.
fn has_compatible_relative(
    populations: Populations,
    settings: &PlanetSettings,
    species: SpeciesId,
    clones: &[Individual],
) -> bool {
    let parent = populations.lineages[species].parent;
    let is_compatible = |other: &Species| {
        let traits = MatingTraits::from_species(other);
        2 * clones.iter().filter(|clone| clone.traits.can_interbreed(&traits, settings)).count()
            > clones.len()
    };
    populations.lineages.iter().any(|(id, other)| {
        let is_relative = other.parent == Some(species)
            || Some(id) == parent
            || id != species && parent.is_some() && other.parent == parent;
        is_relative && is_compatible(other) && !populations.collect_members(id).is_empty()
    })
}

/// Makes `group` a daughter species of `parent_id`.
pub(super) fn split_species(
    lineages: &mut Lineages,
    surface: &mut Surface,
    orgots: &mut Orgots,
    parent_id: SpeciesId,
    group: IsolatedGroup,
    naming_random: &mut RandomStream,
) {
    let parent = &lineages[parent_id];
    let is_plant = parent.level == TrophicLevel::Plant;
    let used_colours: Vec<_> = lineages.iter().map(|(_, species)| species.colour).collect();
    let name = lineages.generate_descendant_name(parent_id, naming_random);
    let colour = pick_related_colour(parent.colour, is_plant, &used_colours);
    let mut daughter = Species {
        parent: Some(parent_id),
        repopulating: parent.repopulating,
        ..Species::new(name, parent.level, colour, group.typical_genes.clone())
    };
    daughter.set_diet_from_genes(&group.typical_genes);
    let daughter_id = lineages.add_species(daughter);
    for &tile in &group.tiles {
        if is_plant {
            surface.plants[tile].species = daughter_id;
            surface.sync_plant_tile(tile);
        } else if let Some(index) = surface.tiles[tile].find_orgot() {
            orgots.states[index].species = daughter_id;
            orgots.sync_tile(index, surface.tiles);
        }
    }
    let populations = Populations::new(lineages, surface, orgots);
    let parent_genes = populations.compute_typical_genes(parent_id);
    let dna = populations.compute_consensus_dna(daughter_id);
    lineages[daughter_id].script = populations.find_typical_script(daughter_id, surface.scripts);
    lineages[daughter_id].dna = dna;
    lineages[parent_id].set_diet_from_genes(&parent_genes);
    if is_plant {
        let typical_genes = [&group.typical_genes[..], &parent_genes];
        reassign_seeds(surface, orgots, parent_id, daughter_id, typical_genes);
    }
    orgots.rebuild_preference_tables(lineages);
    let population = group.tiles.len() as u32;
    surface.events.push(PlanetEvent::Split { parent: parent_id, species: daughter_id, population });
}

/// Gives `daughter` each seed of `parent` that is genetically nearer to the first of
/// `typical_genes`, the daughter's, than to the second.
fn reassign_seeds(
    surface: &mut Surface,
    orgots: &mut Orgots,
    parent: SpeciesId,
    daughter: SpeciesId,
    typical_genes: [&[i16]; 2],
) {
    let [daughter_traits, parent_traits] =
        typical_genes.map(|genes| MatingTraits::Plant(PlantGenome::from_values(genes)));
    let dormant = surface.plants.iter_mut().filter(|plant| plant.is_dormant);
    let dormant = dormant.map(|seed| (&mut seed.species, seed.genome));
    let carried = orgots.histories.iter_mut().map(|history| &mut history.carried_seed);
    let carried = carried.map(|seed| (&mut seed.species, seed.genome));
    for (species, genome) in dormant.chain(carried).filter(|(species, _)| **species == parent) {
        let traits = MatingTraits::Plant(genome);
        if traits.compute_distance(&daughter_traits) < traits.compute_distance(&parent_traits) {
            *species = daughter;
        }
    }
}
