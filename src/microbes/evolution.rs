//! Microbe auto-evo: selection, speciation, migration and extinction.
//!
//! `communities` and `environments` are indexed by patch throughout.

use super::community::{Community, PatchEnvironment};
use super::contest::{Contest, ENTRANT_COUNT, PARENT_INDEX};
use super::species::{MicrobeSpecies, SelectionRound};
use crate::base::random::RandomStream;

/// A patch splits off with an entrant that would exceed this multiple of the winner's population.
const SPECIATION_POPULATION_RATIO: f64 = 1.3;
/// In a full patch, a migrant displaces a resident if it would reach this fraction of the
/// resident's population. Just under 1, so that similar species replace one another instead of
/// accumulating.
const DISPLACEMENT_POPULATION_RATIO: f64 = 0.99;

/// A patch in which a species lives.
#[derive(Clone, Copy)]
struct OccupiedPatch {
    patch_index: usize,
    /// The species' index among the patch's residents.
    resident_index: usize,
    /// The population that each entrant would have in this patch.
    entrant_populations: [f64; ENTRANT_COUNT],
}

/// Runs one selection round for each species, in order, so that each competes against the others'
/// newest designs. Daughter species are appended to `species`, with an id and a name from
/// `allocate_identity`.
pub(crate) fn evolve_species(
    species: &mut Vec<MicrobeSpecies>,
    communities: &mut [Community],
    environments: &[PatchEnvironment],
    mut allocate_identity: impl FnMut() -> (u32, String),
    random: &mut RandomStream,
) {
    let mut patches_by_species = vec![Vec::new(); species.len()];
    for (patch_index, community) in communities.iter().enumerate() {
        for (resident_index, resident) in community.residents.iter().enumerate() {
            patches_by_species[resident.species_index as usize].push(OccupiedPatch {
                patch_index,
                resident_index,
                entrant_populations: [0.0; ENTRANT_COUNT],
            });
        }
    }
    for (species_index, occupied_patches) in patches_by_species.iter_mut().enumerate() {
        select_and_speciate(
            species,
            species_index,
            occupied_patches,
            communities,
            environments,
            &mut allocate_identity,
            random,
        );
    }
}

/// Gives one species the design with the largest total population, and splits off a daughter
/// species in the patches where another entrant does much better.
fn select_and_speciate(
    species: &mut Vec<MicrobeSpecies>,
    species_index: usize,
    occupied_patches: &mut [OccupiedPatch],
    communities: &mut [Community],
    environments: &[PatchEnvironment],
    allocate_identity: impl FnOnce() -> (u32, String),
    random: &mut RandomStream,
) {
    let contest =
        Contest::new(&species[species_index].design, |design| design.create_variant(random));
    let scores = contest.score_entrants(|entrant_index, design| {
        let populations = occupied_patches.iter_mut().map(|occupied| {
            let community = &communities[occupied.patch_index];
            let environment = environments[occupied.patch_index];
            let entrant = community.build_candidate_resident(environment, species_index, design);
            let population =
                community.predict_population(environment, occupied.resident_index, &entrant);
            occupied.entrant_populations[entrant_index] = population;
            population
        });
        populations.sum()
    });
    let winner_index = scores.find_winner_index();

    // The population by which an entrant exceeds the speciation threshold in one patch.
    let compute_advantage = |occupied: &OccupiedPatch, entrant_index: usize| {
        let populations = &occupied.entrant_populations;
        let threshold = SPECIATION_POPULATION_RATIO * populations[winner_index].max(1.0);
        (populations[entrant_index] - threshold).max(0.0)
    };
    let advantages = contest.score_entrants(|entrant_index, _| {
        occupied_patches.iter().map(|occupied| compute_advantage(occupied, entrant_index)).sum()
    });
    let breakaway_index = advantages.find_winner_index();
    let daughter_index = (advantages[breakaway_index] > 0.0).then(|| {
        let (id, name) = allocate_identity();
        let (parent, design) = (species[species_index].id, contest.entrants()[breakaway_index]);
        species.push(MicrobeSpecies {
            id,
            name,
            parent_id: Some(parent),
            design,
            last_round: None,
        });
        species.len() - 1
    });

    if winner_index != PARENT_INDEX || daughter_index.is_some() {
        for occupied in &*occupied_patches {
            let (new_species_index, entrant_index) = match daughter_index {
                Some(index) if compute_advantage(occupied, breakaway_index) > 0.0 => {
                    (index, breakaway_index)
                }
                _ => (species_index, winner_index),
            };
            let community = &mut communities[occupied.patch_index];
            community.residents[occupied.resident_index] = community.build_candidate_resident(
                environments[occupied.patch_index],
                new_species_index,
                &contest.entrants()[entrant_index],
            );
        }
    }
    let breakaway = daughter_index.map(|index| (breakaway_index, species[index].name.clone()));
    let scores = std::array::from_fn(|entrant_index| scores[entrant_index] as u64);
    species[species_index].design = contest.entrants()[winner_index];
    species[species_index].last_round =
        Some(SelectionRound { contest, scores, winner_index, breakaway });
}

/// Offers each patch one random resident of one random neighbour. All migrants are chosen before
/// any moves. `neighbours_by_patch` yields each patch's neighbours, as patch indices.
pub(crate) fn migrate_species<'a>(
    species: &[MicrobeSpecies],
    communities: &mut [Community],
    environments: &[PatchEnvironment],
    neighbours_by_patch: impl Iterator<Item = &'a [u32]>,
    max_residents: usize,
    random: &mut RandomStream,
) {
    let choose_migrant = |neighbours: &[u32]| {
        let source_patch = random.choose(neighbours)? as usize;
        Some(random.choose(&communities[source_patch].residents)?.species_index)
    };
    let migrants: Vec<_> = neighbours_by_patch.map(choose_migrant).collect();
    for ((community, &environment), migrant) in
        communities.iter_mut().zip(environments).zip(migrants)
    {
        let is_absent =
            |&index: &u32| community.residents.iter().all(|other| other.species_index != index);
        let Some(species_index) = migrant.filter(is_absent).map(|index| index as usize) else {
            continue;
        };
        let migrant = community.build_candidate_resident(
            environment,
            species_index,
            &species[species_index].design,
        );
        let resident_count = community.residents.len();
        if resident_count < max_residents {
            if community.predict_population(environment, resident_count, &migrant) >= 1.0 {
                community.residents.push(migrant);
            }
            continue;
        }
        let compute_ratio = |resident_index: usize| {
            let [resident_population, migrant_population] =
                [&community.residents[resident_index], &migrant].map(|occupant| {
                    community.predict_population(environment, resident_index, occupant)
                });
            if migrant_population < 1.0 {
                0.0
            } else {
                migrant_population / resident_population.max(1.0)
            }
        };
        let ratios = (0..resident_count).map(compute_ratio).enumerate();
        if let Some((weakest_index, ratio)) = ratios.max_by(|(_, a), (_, b)| a.total_cmp(b))
            && ratio >= DISPLACEMENT_POPULATION_RATIO
        {
            community.residents[weakest_index] = migrant;
        }
    }
}

/// Removes the species that live in no community, and updates the residents' species indices.
pub(crate) fn remove_extinct_species(
    species: &mut Vec<MicrobeSpecies>,
    communities: &mut [Community],
) {
    let mut new_indices = vec![None; species.len()];
    for resident in communities.iter().flat_map(|community| &community.residents) {
        new_indices[resident.species_index as usize] = Some(0);
    }
    new_indices.iter_mut().flatten().zip(0..).for_each(|(new_index, rank)| *new_index = rank);
    for resident in communities.iter_mut().flat_map(|community| &mut community.residents) {
        resident.species_index = new_indices[resident.species_index as usize].unwrap_or(0);
    }
    let mut new_indices = new_indices.into_iter();
    species.retain(|_| new_indices.next().flatten().is_some());
}
