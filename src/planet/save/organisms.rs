//! Writes and reads the save sections for species, plants and orgots.

use serde::{Deserialize, Serialize};

use crate::base::colour::Colour;
use crate::base::energy::ENERGY_UNIT;
use crate::base::error::{Result, require};
use crate::base::limits::MAX_SPECIES;
use crate::base::names::validate_name;
use crate::base::parameters::ParameterValues;
use crate::base::storage::columns::{
    Column, ColumnBounds, ColumnDomain, columns, range_up_to, tile_to_ordinal,
};
use crate::base::storage::records::{RecordIndex, RecordWriter, SectionReader};
use crate::base::storage::{MAX_STORED_TOTAL, create_damaged_save_error};
use crate::planet::Planet;
use crate::planet::dna::{DNA_WORD_COUNT, Dna};
use crate::planet::genes::animal::ANIMAL_GENES;
use crate::planet::genes::plant::PLANT_GENES;
use crate::planet::genes::{self, AnimalGenome, GenomeEdits};
use crate::planet::orgots::diet::Diet;
use crate::planet::orgots::inheritance::Heritage;
use crate::planet::orgots::{LifeHistory, OrgotState};
use crate::planet::plants::Plant;
use crate::planet::seeds::Seed;
use crate::planet::species::{Lineages, Species, SpeciesId, TrophicLevel};
use crate::planet::species_review::SpeciesReview;

const ENERGY_DOMAIN: ColumnDomain = range_up_to(20_000 * ENERGY_UNIT as i64);
const TICK_DOMAIN: ColumnDomain = range_up_to(u32::MAX as i64);
const ID_DOMAIN: ColumnDomain = range_up_to(1 << 52);

/// The longest streak that any release has saved.
const MAX_SAVED_ISOLATION_STREAK: i64 = 3;

const PLANT_COLUMNS: &[Column<Plant>] = columns![
    "species" species: ColumnDomain::Species,
    "dormant" is_dormant: range_up_to(1),
    "born" birth_tick: TICK_DOMAIN,
    "mass" mass: ENERGY_DOMAIN,
    "nectar" nectar: ENERGY_DOMAIN,
    "fruit" fruit: ENERGY_DOMAIN,
    "seeds" seeds: ENERGY_DOMAIN,
    "pollen.tile" pollen.tile: ColumnDomain::Tile,
    "pollen.born" pollen.donor_birth_tick: TICK_DOMAIN,
];

const ORGOT_STATE_COLUMNS: &[Column<OrgotState>] = columns![
    "tile" tile: ColumnDomain::Tile,
    "species" species: ColumnDomain::Species,
    "food" food: ENERGY_DOMAIN,
    "water" water: range_up_to(30_000),
    "health" health: range_up_to(30_000),
    "stage" stage: ColumnDomain::Range(1..=5),
    "heading" behaviour.heading: range_up_to(5),
    "clockwise" behaviour.turns_clockwise: range_up_to(1),
    "fleeing" behaviour.is_fleeing: range_up_to(1),
    "waiting" behaviour.is_waiting: range_up_to(1),
    "line" behaviour.last_rule: range_up_to(8),
    "stepped" behaviour.has_stepped: range_up_to(1),
    "forage" behaviour.forage_ticks: range_up_to(u16::MAX as i64),
    "pursuit" behaviour.pursuit_ticks: ColumnDomain::Range(-1000..=1000),
    "saw_predator" last_predator_sighting: TICK_DOMAIN,
    "saw_predator_before" previous_predator_sighting: TICK_DOMAIN,
    "embryo" embryo_energy: ENERGY_DOMAIN,
    "embryo_goal" embryo_target_energy: ENERGY_DOMAIN,
    "embryo_rate" embryo_growth_rate: ENERGY_DOMAIN,
];

const LIFE_HISTORY_COLUMNS: &[Column<LifeHistory>] = columns![
    "id" id: ID_DOMAIN,
    "mother" mother_id: ID_DOMAIN,
    "father" father_id: ID_DOMAIN,
    "generation" generation: TICK_DOMAIN,
    "born" birth_tick: TICK_DOMAIN,
    "female" is_female: range_up_to(1),
    "mate" mate_id: ID_DOMAIN,
    "litters" remaining_litters: range_up_to(255),
    "unborn" unborn_count: range_up_to(255),
    "sickness" remaining_sick_ticks: range_up_to(255),
    "immune" is_immune: range_up_to(1),
    "pollen.tile" pollen.tile: ColumnDomain::Tile,
    "pollen.born" pollen.donor_birth_tick: TICK_DOMAIN,
    "seed.species" carried_seed.species: ColumnDomain::Species,
    "seed.falls" seed_drop_tick: TICK_DOMAIN,
];

const SEED_COLUMNS: &[Column<Seed>] =
    columns!["energy" energy: ENERGY_DOMAIN, "crossed" is_crossed: range_up_to(1)];

#[derive(Serialize, Deserialize)]
struct SavedSpecies {
    name: String,
    parent: Option<String>,
    level: TrophicLevel,
    colour: Colour,
    repopulating: bool,
    genome: ParameterValues,
    // Saves of model 2 and earlier lack the remaining fields.
    diet: Option<Diet>,
    acclimatised: Option<bool>,
    dna: Option<Dna>,
}

/// Writes the column `imprinted`, and the columns `dna.0`, `dna.1` and so on, one for each word.
fn write_heritages(writer: &mut RecordWriter, heritages: &[&Heritage]) {
    writer.write_column(
        "imprinted",
        heritages.iter().map(|heritage| heritage.imprinted_generations.into()),
    );
    for word in 0..DNA_WORD_COUNT {
        writer.write_column(
            &format!("dna.{word}"),
            heritages.iter().map(|heritage| heritage.dna.0[word].into()),
        );
    }
}

/// Reads what [`write_heritages`] wrote into `heritages`.
fn read_heritages(section: SectionReader, heritages: &mut [&mut Heritage]) -> Result<()> {
    section.read_column_into("imprinted", 0..=u8::MAX.into(), heritages, |heritage, count| {
        heritage.imprinted_generations = count as u8
    })?;
    (0..DNA_WORD_COUNT).try_for_each(|word| {
        let name = format!("dna.{word}");
        section.read_column_into(&name, 0..=u32::MAX.into(), heritages, |heritage, value| {
            heritage.dna.0[word] = value as u32
        })
    })
}

/// The tiles that hold a plant or a dormant seed, in save order.
pub(super) fn collect_planted_tiles(planet: &Planet) -> Vec<usize> {
    planet
        .grid
        .iter_tiles()
        .filter(|&tile| planet.plants[tile].species != SpeciesId::NONE)
        .collect()
}

/// Writes the species, plants and orgots, with the orgots' mates and carried seeds.
pub(super) fn write_organisms(planet: &Planet, writer: &mut RecordWriter) {
    let (grid, lineages, orgots) = (&planet.grid, &planet.lineages, &planet.orgots);
    writer.section = "species";
    let to_saved_species = |(_, species): (_, &Species)| SavedSpecies {
        name: species.name.clone(),
        parent: species.parent.map(|parent| lineages[parent].name.clone()),
        level: species.level,
        colour: species.colour,
        repopulating: species.repopulating,
        genome: genes::genome_to_json(
            species.level.gene_table(),
            &species.genome,
            species.script.as_deref(),
            lineages,
        ),
        diet: species.diet,
        acclimatised: Some(species.is_acclimatised_when_placed),
        dna: (species.level != TrophicLevel::Plant).then_some(species.dna),
    };
    writer.write_json("list", &lineages.iter().map(to_saved_species).collect::<Vec<_>>());
    let mut reviews = planet.species_reviews.clone();
    reviews.resize(lineages.len(), SpeciesReview::default());
    writer.write_column("rift", reviews.iter().map(|review| review.isolation_streak.into()));
    for diet in Diet::ALL {
        let intakes = reviews.iter().map(|review| review.intake[diet as usize]);
        writer.write_column(&format!("intake.{}", diet.name()), intakes);
    }

    let planted_tiles = collect_planted_tiles(planet);
    writer.begin_keyed_section(
        "plants",
        planted_tiles
            .iter()
            .map(|&tile| (tile as i64) << 8 | i64::from(planet.plants[tile].birth_tick % 251)),
    );
    let plants = planted_tiles.iter().map(|&tile| &planet.plants[tile]);
    writer.write_column("tile", planted_tiles.iter().map(|&tile| tile_to_ordinal(grid, tile)));
    writer.write_table(grid, PLANT_COLUMNS, plants.clone());
    writer.write_genes(&PLANT_GENES, plants.map(|plant| plant.genome.values().as_slice()));

    writer.begin_keyed_section("orgots", orgots.histories.iter().map(|history| history.id as i64));
    writer.write_table(grid, ORGOT_STATE_COLUMNS, orgots.states.iter());
    writer.write_table(grid, LIFE_HISTORY_COLUMNS, orgots.histories.iter());
    writer
        .write_genes(&ANIMAL_GENES, orgots.genomes.iter().map(|genome| genome.values().as_slice()));
    write_heritages(
        writer,
        &orgots.histories.iter().map(|history| &history.heritage).collect::<Vec<_>>(),
    );

    let mated: Vec<_> =
        orgots.histories.iter().filter(|history| history.remaining_litters > 0).collect();
    writer.begin_keyed_section("mates", mated.iter().map(|history| history.mate_id as i64));
    writer.write_genes(
        &ANIMAL_GENES,
        mated.iter().map(|history| history.mate_genome.values().as_slice()),
    );
    write_heritages(
        writer,
        &mated.iter().map(|history| &history.mate_heritage).collect::<Vec<_>>(),
    );

    writer.section = "carried_seeds";
    let seeds: Vec<_> = orgots
        .histories
        .iter()
        .map(|history| &history.carried_seed)
        .filter(|seed| seed.species != SpeciesId::NONE)
        .collect();
    writer.write_table(grid, SEED_COLUMNS, seeds.iter().copied());
    writer.write_genes(&PLANT_GENES, seeds.iter().map(|seed| seed.genome.values().as_slice()));
}

/// Reads the list of species. Genomes are parsed in a second pass, because a slot can name a later
/// species.
pub(super) fn read_species(records: &RecordIndex) -> Result<Lineages> {
    let saved_species: Vec<SavedSpecies> = records.get_section("species").read_json("list")?;
    require!(saved_species.len() <= MAX_SPECIES, LimitExceeded: "the save is past the limit of {MAX_SPECIES} species");
    let mut lineages = Lineages::default();
    for &SavedSpecies {
        ref name,
        ref parent,
        level,
        colour,
        repopulating,
        acclimatised,
        dna,
        ..
    } in &saved_species
    {
        validate_name(name).map_err(create_damaged_save_error)?;
        let parent = parent
            .as_ref()
            .map(|name| lineages.require_by_name(name))
            .transpose()
            .map_err(create_damaged_save_error)?;
        let genome = level.gene_table().iter().map(|spec| spec.default_gene()).collect();
        let species = Species::new(name.clone(), level, colour, genome);
        lineages.add_species(Species {
            parent,
            repopulating,
            is_acclimatised_when_placed: acclimatised.unwrap_or(true),
            dna: dna.or(parent.map(|parent| lineages[parent].dna)).unwrap_or(species.dna),
            ..species
        });
    }
    for (id, saved) in (1..).map(SpeciesId).zip(&saved_species) {
        let edits = GenomeEdits::parse(saved.level.gene_table(), &saved.genome, |name| {
            lineages.require_by_name(name).map(Some)
        });
        let edits = edits.map_err(create_damaged_save_error)?;
        let species = &mut lineages[id];
        edits.apply_to_genes(&mut species.genome);
        species.script = edits.script.flatten();
        let has_saved_diet = saved.dna.is_some();
        species.diet =
            if has_saved_diet { saved.diet } else { saved.level.find_main_diet(&species.genome) };
    }
    Ok(lineages)
}

/// Reads the review of each of `species_count` species.
fn read_species_reviews(
    section: SectionReader,
    species_count: usize,
) -> Result<Vec<SpeciesReview>> {
    let mut reviews = vec![SpeciesReview::default(); species_count];
    section.read_column_into(
        "rift",
        0..=MAX_SAVED_ISOLATION_STREAK,
        &mut reviews,
        |review, streak| review.isolation_streak = streak as u8,
    )?;
    for diet in Diet::ALL {
        let name = format!("intake.{}", diet.name());
        section.read_column_into(&name, 0..=MAX_STORED_TOTAL, &mut reviews, |review, energy| {
            review.intake[diet as usize] = energy
        })?;
    }
    Ok(reviews)
}

/// Reads the plants and orgots into `planet`, whose species must already be loaded.
pub(super) fn read_organisms(
    records: &RecordIndex,
    bounds: ColumnBounds,
    planet: &mut Planet,
) -> Result<()> {
    let lineages = planet.lineages.clone();
    let check_species_kind = |section: SectionReader, species: SpeciesId, should_be_plant: bool| {
        let is_expected_kind = lineages
            .get(species)
            .is_some_and(|species| (species.level == TrophicLevel::Plant) == should_be_plant);
        is_expected_kind.ok_or_else(|| {
            section.create_field_error("species", "names a species of the wrong kind")
        })
    };

    planet.species_reviews = read_species_reviews(records.get_section("species"), lineages.len())?;

    let section = records.get_section("plants");
    let tiles = section.read_unique_tiles(&bounds.grid)?;
    let mut plants = section.read_table(bounds, PLANT_COLUMNS, tiles.len())?;
    section.read_genes(bounds, &PLANT_GENES, &mut plants, |plant| plant.genome.values_mut())?;
    for (tile, plant) in tiles.into_iter().zip(plants) {
        check_species_kind(section, plant.species, true)?;
        planet.plants[tile] = plant;
        planet.sync_plant_tile(tile);
    }

    let section = records.get_section("orgots");
    let orgot_count = section.read_unique_tiles(&bounds.grid)?.len();
    let (mut states, mut histories) = (
        section.read_table(bounds, ORGOT_STATE_COLUMNS, orgot_count)?,
        section.read_table(bounds, LIFE_HISTORY_COLUMNS, orgot_count)?,
    );
    let mut genomes = vec![AnimalGenome::default(); orgot_count];
    // A save without these columns gets its species' DNA, and orgots that suit their tiles.
    for ((state, history), genome) in states.iter().zip(&mut histories).zip(&mut genomes) {
        check_species_kind(section, state.species, false)?;
        genome.set_best_temperature(planet.terrain.ground[state.tile as usize].temperature);
        history.heritage.dna = lineages[state.species].dna;
        (history.mate_genome, history.mate_heritage) = (*genome, history.heritage);
    }
    section.read_genes(bounds, &ANIMAL_GENES, &mut genomes, |genome| genome.values_mut())?;
    read_heritages(
        section,
        &mut histories.iter_mut().map(|history| &mut history.heritage).collect::<Vec<_>>(),
    )?;

    let mut mated: Vec<_> =
        histories.iter_mut().filter(|history| history.remaining_litters > 0).collect();
    records.get_section("mates").read_genes(bounds, &ANIMAL_GENES, &mut mated, |history| {
        history.mate_genome.values_mut()
    })?;
    let mut mate_heritages: Vec<_> =
        mated.into_iter().map(|history| &mut history.mate_heritage).collect();
    read_heritages(records.get_section("mates"), &mut mate_heritages)?;

    let seed_section = records.get_section("carried_seeds");
    let carriers: Vec<_> = histories
        .iter_mut()
        .filter(|history| history.carried_seed.species != SpeciesId::NONE)
        .collect();
    let mut seeds = seed_section.read_table(bounds, SEED_COLUMNS, carriers.len())?;
    seed_section.read_genes(bounds, &PLANT_GENES, &mut seeds, |seed| seed.genome.values_mut())?;
    for (history, seed) in carriers.into_iter().zip(seeds) {
        check_species_kind(seed_section, history.carried_seed.species, true)?;
        history.carried_seed = Seed { species: history.carried_seed.species, ..seed };
    }

    planet.orgots.bodies.reserve_exact(orgot_count);
    for ((state, history), genome) in states.iter_mut().zip(&histories).zip(&genomes) {
        state.trail_id = history.id as u32;
        let body = planet.build_body(state.species, genome, history.is_female);
        if state.food > body.food.max || state.embryo_energy > state.embryo_target_energy {
            return Err(section.create_field_error("food", "is more than the orgot can hold"));
        }
        planet.orgots.bodies.push(body);
    }
    (planet.orgots.states, planet.orgots.histories, planet.orgots.genomes) =
        (states, histories.into(), genomes.into());
    (0..orgot_count).for_each(|index| planet.sync_orgot_tile(index));
    planet.has_plague =
        planet.orgots.histories.iter().any(|history| history.remaining_sick_ticks > 0);
    Ok(())
}
