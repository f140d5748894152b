//! Reports and pictures of the microbes. Their charts are in `analysis::census`.

pub mod art;
pub mod atlas;

use serde::Serialize;
use tsify::Tsify;

use crate::base::error::{Error, Result, truncate_for_message};
use crate::base::grid::Position;
use crate::base::names::is_same_name;
use crate::microbes::community::{Community, TrophicMode};
use crate::microbes::design::MicrobeDesign;
use crate::planet::biomes::Biome;
use crate::planet::census::microbes::MicrobeRecord;
use crate::session::world::World;

/// The state of a world's microbes.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct MicrobeReport {
    /// The number of epochs that have run.
    pub epoch: u32,
    /// In the order of their numbers.
    pub patches: Vec<PatchReport>,
    /// The living species, and the extinct ones that the census retains, in order of origin.
    pub species: Vec<MicrobeSummary>,
}

/// One patch, with the patch function's inputs in the last epoch.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct PatchReport {
    /// From 1.
    pub number: usize,
    /// The display name.
    pub name: String,
    /// The biome of its tiles.
    pub biome: Biome,
    /// The number of tiles.
    pub tiles: u32,
    /// A representative tile.
    pub(crate) place: Position,
    /// The energy supplied as sunlight.
    pub(crate) sunlight: f64,
    /// The energy supplied as hydrogen sulphide.
    pub hydrogen: f64,
    /// The energy supplied as debris.
    pub(crate) debris: f64,
    /// The energy left over from the epoch before.
    pub(crate) previous_leftover: f64,
    /// The oxygen level, from 0 to 1.
    pub(crate) oxygen: f64,
    /// In °C.
    pub(crate) temperature: f64,
    /// The trophic mode with the largest population, if any species lives here.
    #[tsify(type = "TrophicMode | null")]
    pub leader: Option<TrophicMode>,
    /// The species that live here.
    pub residents: Vec<ResidentReport>,
}

/// One species in one patch.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ResidentReport {
    /// The species' name.
    pub(crate) species: String,
    /// Its population in the patch.
    pub population: u32,
    /// Its trophic mode in the patch.
    pub way: TrophicMode,
}

/// One microbe species, over all patches.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct MicrobeSummary {
    /// The species' name.
    pub name: String,
    /// The name of the species that it split from.
    #[tsify(type = "string | null")]
    pub(crate) parent: Option<String>,
    /// Its design.
    pub cell: MicrobeDesign,
    /// Its trophic mode.
    pub way: TrophicMode,
    /// The current population.
    pub population: u64,
    /// The highest population so far.
    peak: u64,
    /// The number of patches that it lives in.
    patches: u32,
    /// The epoch in which it arose.
    origin: u32,
    /// The epoch in which it died out, if it has.
    #[tsify(type = "number | null")]
    pub extinction: Option<u32>,
    /// How it arose, as the rest of a sentence that starts with its name.
    beginning: String,
}

/// One species' latest round of automatic evolution.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct RoundReport {
    /// The parent, and then the five variants.
    pub(crate) entrants: Vec<EntrantReport>,
    /// The index of the winner in `entrants`.
    pub(crate) winner: usize,
}

/// One design in a round.
#[derive(Clone, Debug, Serialize, Tsify)]
pub(crate) struct EntrantReport {
    /// The design.
    pub(crate) cell: MicrobeDesign,
    /// Its differences from the parent, as text.
    pub(crate) told: Vec<String>,
    /// The population that it would have had, summed over the species' patches.
    pub(crate) score: u64,
    /// The name of the species that it founded in patches where it far outscored the winner.
    #[tsify(type = "string | null")]
    pub(crate) became: Option<String>,
}

/// Reports every patch and microbe species of `world`.
pub fn build_microbe_report(world: &World) -> MicrobeReport {
    let (microbes, census) = (world.planet().microbes(), &world.census().microbes);
    let to_patch_report = |(index, community): (usize, &Community)| {
        let patch = &microbes.patch_map.patches[index];
        let conditions = community.build_conditions(patch);
        let residents = community.residents.iter().map(|resident| ResidentReport {
            species: microbes.species[resident.species_index as usize].name.clone(),
            population: resident.population,
            way: resident.trophic_mode,
        });
        PatchReport {
            number: index + 1,
            name: microbes.patch_map.format_patch_name(index),
            biome: patch.biome,
            tiles: patch.tile_count,
            place: patch.position,
            sunlight: conditions.sunlight,
            hydrogen: conditions.hydrogen,
            debris: conditions.debris,
            previous_leftover: conditions.previous_leftover,
            oxygen: conditions.oxygen,
            temperature: conditions.temperature,
            leader: (!community.residents.is_empty())
                .then(|| TrophicMode::from_largest_amount(community.count_population_by_mode())),
            residents: residents.collect(),
        }
    };
    let to_summary = |record: &MicrobeRecord| MicrobeSummary {
        name: record.name.clone(),
        parent: census.find_parent_record(record).map(|parent| parent.name.clone()),
        cell: record.design,
        way: record.trophic_mode,
        population: record.population,
        peak: record.peak_population,
        patches: record.patch_count,
        origin: record.origin_epoch,
        extinction: record.extinction_epoch,
        beginning: record.origin_text.clone(),
    };
    MicrobeReport {
        epoch: microbes.epoch,
        patches: microbes.communities.iter().enumerate().map(to_patch_report).collect(),
        species: census.records.iter().map(to_summary).collect(),
    }
}

/// Reports the last epoch's round of the species called `name`. Returns `None` if it had none, as
/// when it is new or extinct, and fails if the name is unknown.
pub(crate) fn build_round_report(world: &World, name: &str) -> Result<Option<RoundReport>> {
    let microbes = world.planet().microbes();
    let is_known =
        world.census().microbes.records.iter().any(|record| is_same_name(&record.name, name));
    is_known.ok_or_else(|| {
        Error::InvalidInput(format!("no microbe is named \"{}\"", truncate_for_message(name)))
    })?;
    let round = microbes
        .find_species_index(name)
        .and_then(|species| microbes.species[species].last_round.as_ref());
    Ok(round.map(|round| {
        let to_entrant_report = |(index, cell): (usize, &MicrobeDesign)| EntrantReport {
            cell: *cell,
            told: cell.describe_changes_from(round.contest.parent()),
            score: round.scores[index],
            became: round
                .breakaway
                .clone()
                .and_then(|(founder_index, name)| (founder_index == index).then_some(name)),
        };
        RoundReport {
            entrants: round.contest.entrants().iter().enumerate().map(to_entrant_report).collect(),
            winner: round.winner_index,
        }
    }))
}

/// The population that `design` would have in each patch, one epoch after its release there.
pub(crate) fn predict_microbe_populations(
    world: &World,
    design: MicrobeDesign,
) -> Result<Vec<u32>> {
    design.validate()?;
    Ok(world.planet().microbes().predict_populations(design, world.planet().settings()))
}
