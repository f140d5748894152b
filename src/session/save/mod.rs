//! Saves: a run's whole state, as named fields in versioned sections.

pub mod container;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::sync::Arc;

use self::container::{Container, create_save_file};
use super::origin::Origin;
use super::run::Run;
use super::simulation::Simulation;
use crate::base::error::Result;
use crate::base::scenario::SimulationKind;
use crate::base::storage::deflate::DeflateSink;
use crate::base::storage::records::{RecordIndex, RecordWriter};

/// The first format that stores its model's version. Before it, the two numbers were equal.
const FIRST_FORMAT_WITH_MODEL: u16 = 3;

fn get_origin_section_name(kind: SimulationKind) -> &'static str {
    match kind {
        SimulationKind::Planet => "origin",
        SimulationKind::Dish => "dish.origin",
    }
}

impl<S: Simulation> Run<S> {
    /// The bytes of a save file. Every later release can open it.
    pub fn save(&self) -> Result<Vec<u8>> {
        self.save_with(|_| {})
    }

    /// Opens a save file. Of one that holds both a world and a dish, it reads its own part.
    pub fn load(file: &[u8]) -> Result<Self> {
        Self::load_with(file, |run, _| Ok(run))
    }

    /// Writes the state and the census, but not the origin.
    pub(super) fn write_records(&self, writer: &mut RecordWriter) {
        self.state().write_state(writer);
        self.state().write_census(self.census(), writer);
    }

    /// Reads what [`Self::write_records`] wrote, in a save of version `format`.
    pub(super) fn read_records(
        records: &RecordIndex,
        origin: Origin<S>,
        format: u16,
    ) -> Result<Self> {
        let (state, census) = S::read_records(records, &origin.scenario, format)?;
        Ok(Self::from_parts(state, census, origin))
    }

    /// As [`Self::save`], with the further sections that `write_extra` writes.
    pub(super) fn save_with(&self, write_extra: impl FnOnce(&mut RecordWriter)) -> Result<Vec<u8>> {
        let (mut sink, origin) = (DeflateSink::default(), self.origin());
        let mut writer = RecordWriter::new(&mut sink);
        writer.write_json("version", &env!("CARGO_PKG_VERSION"));
        writer.section = get_origin_section_name(S::KIND);
        writer.write_json("model", &origin.model);
        writer.write_json("scenario", &*origin.scenario);
        writer.write_json("commands", &origin.log);
        writer.write_json("skipped", &origin.skipped_commands);
        self.write_records(&mut writer);
        write_extra(&mut writer);
        create_save_file(sink, S::KIND)
    }

    /// As [`Self::load`], and passes the run and the save's records to `read_extra`.
    pub(super) fn load_with<T>(
        file: &[u8],
        read_extra: impl FnOnce(Self, &RecordIndex) -> Result<T>,
    ) -> Result<T> {
        let container = Container::open(file)?;
        let (bytes, format) = (container.decompress_part(S::KIND)?, container.format());
        let records = RecordIndex::parse(&bytes)?;
        let section = records.get_section(get_origin_section_name(S::KIND));
        let origin = Origin {
            scenario: Arc::new(section.read_json("scenario")?),
            log: section.read_json("commands")?,
            skipped_commands: section.read_json("skipped")?,
            model: if format < FIRST_FORMAT_WITH_MODEL {
                format
            } else {
                section.read_json("model")?
            },
        };
        let run = Self::read_records(&records, origin, format)?;
        let ticks = run.origin().log.get_latest(usize::MAX).into_iter().map(|timed| timed.tick);
        let is_in_order = ticks.chain([run.tick()]).is_sorted();
        is_in_order.ok_or_else(|| section.create_field_error("commands", "are out of order"))?;
        read_extra(run, &records)
    }
}
