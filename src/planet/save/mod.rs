//! The sections and columns in which a planet and its census are saved.

pub mod census;
pub mod format_1;
pub mod history;
pub mod microbes;
pub mod organisms;
pub mod scripts;
pub mod terrain;

use std::sync::Arc;

use super::events::FoodSource;
use super::orgots::ReproductiveStage;
use super::orgots::master_plan::BehaviourRule;
use super::repopulation::PlanetTotals;
use super::settings::PlanetSettings;
use super::species::SpeciesId;
use super::{Planet, PlanetStreams};
use crate::base::energy::Ledger;
use crate::base::error::Result;
use crate::base::limits::MAX_TICK;
use crate::base::random::RandomStream;
use crate::base::storage::columns::{
    Column, ColumnBounds, columns, impl_column_value, range_up_to,
};
use crate::base::storage::records::{RecordIndex, RecordWriter};
use crate::base::storage::{MAX_STORED_TOTAL, create_damaged_save_error};
use crate::microbes::community::TrophicMode;

impl_column_value! {
    SpeciesId: |id| id.0, |value| SpeciesId(value as u16);
    FoodSource: |food| food.to_code(), |value| FoodSource::from_code(value);
    BehaviourRule: |rule| rule, |value| BehaviourRule::ALL[value as usize];
    TrophicMode: |mode| mode, |value| TrophicMode::ALL[value as usize];
    ReproductiveStage: |stage| stage, |value| ReproductiveStage::ALL[value as usize];
}

/// The single row of the "planet" section.
#[derive(Clone, Default)]
struct PlanetCounters {
    tick: u32,
    animal_updates: u64,
    last_id: u64,
    ledger: Ledger,
    totals: PlanetTotals,
}

const COUNTER_COLUMNS: &[Column<PlanetCounters>] = columns![
    "tick" tick: range_up_to(MAX_TICK as i64),
    "animal_updates" animal_updates: range_up_to(MAX_STORED_TOTAL),
    "last_id" last_id: range_up_to(1 << 52),
    "captured" ledger.captured: range_up_to(MAX_STORED_TOTAL),
    "placed" ledger.placed: range_up_to(MAX_STORED_TOTAL),
    "spent" ledger.spent: range_up_to(MAX_STORED_TOTAL),
    "lost" ledger.lost: range_up_to(MAX_STORED_TOTAL),
    "biomass" totals.biomass: range_up_to(MAX_STORED_TOTAL),
    "chloroplasts" totals.chloroplasts: range_up_to(MAX_STORED_TOTAL),
    "next_batch" totals.next_batch_tick: range_up_to(u32::MAX as i64),
];

/// Writes all of the planet's state except the census. The planet's hash covers the same columns.
pub(crate) fn write_planet(planet: &Planet, writer: &mut RecordWriter) {
    let &Planet { tick, animal_updates, ledger, totals, .. } = planet;
    let counters =
        PlanetCounters { tick, animal_updates, last_id: planet.orgots.last_id, ledger, totals };
    writer.section = "planet";
    writer.write_table(&planet.grid, COUNTER_COLUMNS, std::iter::once(&counters));
    writer.write_json("settings", &planet.settings.to_json());
    writer.section = "random";
    for (name, stream) in planet.streams.clone().named_streams_mut() {
        writer.write_binary(name, stream);
    }
    terrain::write_terrain_and_surface(planet, writer);
    organisms::write_organisms(planet, writer);
    scripts::write_scripts(planet, writer);
    microbes::write_microbes(planet, writer);
}

/// Reads and validates what [`write_planet`] wrote, and rebuilds the derived state.
pub(crate) fn read_planet(records: &RecordIndex, seed: u32, format_version: u16) -> Result<Planet> {
    let section = records.get_section("planet");
    let settings = PlanetSettings::default()
        .with_changes(&section.read_json("settings")?)
        .map_err(create_damaged_save_error)?;
    let mut planet = Planet::new_barren(terrain::read_terrain(records)?, seed, settings);
    planet.lineages = Arc::new(organisms::read_species(records)?);
    let bounds = ColumnBounds { grid: planet.grid, species_count: planet.lineages.len() };
    let PlanetCounters { tick, animal_updates, last_id, ledger, totals } =
        section.read_table(bounds, COUNTER_COLUMNS, 1)?.remove(0);
    (planet.tick, planet.animal_updates, planet.orgots.last_id) = (tick, animal_updates, last_id);
    (planet.ledger, planet.totals) = (ledger, totals);
    let random = records.get_section("random");
    for (name, stream) in planet.streams.named_streams_mut() {
        if random.get_field(name).is_some() {
            *stream = random.read_binary(name)?;
        }
    }
    terrain::read_surface(records, bounds, &mut planet)?;
    organisms::read_organisms(records, bounds, &mut planet)?;
    scripts::read_scripts(records, bounds, &mut planet)?;
    match format_version {
        1 => format_1::add_initial_microbes(&mut planet),
        _ => microbes::read_microbes(records, bounds, &mut planet, seed)?,
    }
    planet.update_daylight();
    Ok(planet)
}

impl PlanetStreams {
    /// Each stream with the name under which it is saved.
    fn named_streams_mut(&mut self) -> [(&'static str, &mut RandomStream); 7] {
        let Self { behaviour, heredity, plants, placing, disasters, naming, microbes } = self;
        [
            ("behaviour", behaviour),
            ("heredity", heredity),
            ("plants", plants),
            ("placing", placing),
            ("disasters", disasters),
            ("naming", naming),
            ("microbes", microbes),
        ]
    }
}
