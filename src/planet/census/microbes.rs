//! The microbe census: a record of each species, and the population history of each trophic mode.

use serde::{Deserialize, Serialize};

use super::event_log::EventKind;
use crate::base::format::format_list;
use crate::base::grid::Position;
use crate::base::limits::MAX_EXTINCT_MICROBES;
use crate::base::sorting::SortByIntegerKey;
use crate::base::time_series::{CountSummary, History};
use crate::microbes::community::{PerTrophicMode, TrophicMode};
use crate::microbes::design::MicrobeDesign;
use crate::microbes::species::MicrobeSpecies;
use crate::planet::microbes::Microbes;

/// The id of the first microbe species.
const ANCESTOR_ID: u32 = 1;

/// The history of one microbe species, living or extinct.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MicrobeRecord {
    /// The species' id.
    pub(crate) id: u32,
    /// The species' name.
    pub(crate) name: String,
    /// The id of its nearest ancestor that still has a record.
    #[serde(rename = "parent")]
    pub(crate) parent_id: Option<u32>,
    /// The epoch in which it appeared.
    #[serde(rename = "origin")]
    pub(crate) origin_epoch: u32,
    /// The epoch in which it died out.
    #[serde(rename = "end")]
    pub(crate) extinction_epoch: Option<u32>,
    /// Whether it was the ancestor, split from another species, or was released.
    #[serde(rename = "dawn")]
    pub(crate) origin_kind: EventKind,
    /// The rest of a sentence that starts with its name and describes its origin.
    #[serde(rename = "beginning")]
    pub(crate) origin_text: String,
    /// Its current design, or its last if it is extinct.
    #[serde(rename = "cell")]
    pub(crate) design: MicrobeDesign,
    /// The mode of most of its individuals when it was last counted.
    #[serde(rename = "way")]
    pub(crate) trophic_mode: TrophicMode,
    /// Summed over all patches.
    pub(crate) population: u64,
    /// The highest `population` recorded.
    #[serde(rename = "peak")]
    pub(crate) peak_population: u64,
    /// The number of patches in which it lives.
    #[serde(rename = "patches")]
    pub(crate) patch_count: u32,
    /// Whether a command caused its extinction.
    pub(crate) was_removed: bool,
    /// For a release into one patch, a tile of that patch. Patch numbers change with the terrain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) release_position: Option<Position>,
}

impl MicrobeRecord {
    /// Whether a user released it.
    pub(crate) fn was_released(&self) -> bool {
        self.origin_kind == EventKind::Edit
    }

    /// Whether [`MicrobeCensus::evict_extinct_records`] may remove this record.
    fn is_evictable(&self) -> bool {
        self.extinction_epoch.is_some() && !self.was_released()
    }
}

/// The history of a planet's microbes.
#[derive(Clone, Debug, Default)]
pub(crate) struct MicrobeCensus {
    /// Sorted by id.
    pub(crate) records: Vec<MicrobeRecord>,
    /// One population series for each trophic mode, by epoch.
    pub(crate) trophic_mode_history: History<CountSummary, 256, 1>,
}

/// One species' totals over all patches.
#[derive(Clone, Copy, Default)]
struct MicrobeSpeciesCount {
    population_by_mode: PerTrophicMode<u64>,
    patch_count: u32,
    /// Its largest population in any one patch.
    largest_population: u32,
    /// The index of that patch. The last wins a tie.
    main_patch: usize,
}

impl MicrobeCensus {
    /// The index in [`Self::records`] of the species with `id`.
    pub(crate) fn find_record_index(&self, id: u32) -> Option<usize> {
        self.records.binary_search_by_key(&id, |record| record.id).ok()
    }

    /// The record of `record`'s nearest recorded ancestor.
    pub(crate) fn find_parent_record(&self, record: &MicrobeRecord) -> Option<&MicrobeRecord> {
        Some(&self.records[self.find_record_index(record.parent_id?)?])
    }

    /// Updates the records and history from `microbes`. Call it after each epoch and each command.
    pub(super) fn update_records_and_history(&mut self, microbes: &Microbes) {
        let mut counts = vec![MicrobeSpeciesCount::default(); microbes.species.len()];
        for (patch, community) in microbes.communities.iter().enumerate() {
            for resident in &community.residents {
                let count = &mut counts[resident.species_index as usize];
                count.population_by_mode[resident.trophic_mode as usize] +=
                    u64::from(resident.population);
                count.patch_count += 1;
                if resident.population >= count.largest_population {
                    (count.largest_population, count.main_patch) = (resident.population, patch);
                }
            }
        }
        let is_after_command = self.trophic_mode_history.tick == microbes.epoch;
        self.trophic_mode_history.advance_to(microbes.epoch, TrophicMode::ALL.len());
        self.trophic_mode_history.record_counts(microbes.count_population_by_mode().into_iter());

        let last_recorded_id = self.records.last().map_or(0, |record| record.id);
        for (species, count) in microbes
            .species
            .iter()
            .zip(&counts)
            .filter(|(species, _)| species.id > last_recorded_id)
        {
            let mut record = self.create_record(species, microbes, count.main_patch);
            record.release_position = (record.was_released() && count.patch_count == 1)
                .then(|| microbes.patch_map.patches[count.main_patch].position);
            self.records.push(record);
        }
        let mut living = microbes.species.iter().zip(counts).peekable();
        for record in self.records.iter_mut().filter(|record| record.extinction_epoch.is_none()) {
            let Some((species, count)) = living.next_if(|(species, _)| species.id == record.id)
            else {
                (record.extinction_epoch, record.was_removed) =
                    (Some(microbes.epoch), is_after_command);
                (record.population, record.patch_count) = (0, 0);
                continue;
            };
            (record.design, record.trophic_mode) =
                (species.design, TrophicMode::from_largest_amount(count.population_by_mode));
            (record.population, record.patch_count) =
                (count.population_by_mode.iter().sum(), count.patch_count);
            record.peak_population = record.peak_population.max(record.population);
        }
        if self.records.iter().filter(|record| record.is_evictable()).count() > MAX_EXTINCT_MICROBES
        {
            self.evict_extinct_records();
        }
    }

    /// Creates the record of a new species, most numerous in the patch at `patch_index`.
    fn create_record(
        &self,
        species: &MicrobeSpecies,
        microbes: &Microbes,
        patch_index: usize,
    ) -> MicrobeRecord {
        let parent =
            species.parent_id.and_then(|id| Some(&self.records[self.find_record_index(id)?]));
        let patch_name = microbes.patch_map.format_patch_name(patch_index);
        let (origin_kind, origin_text) = match parent {
            _ if microbes.given_names.contains(&species.name) => {
                (EventKind::Edit, "was released.".into())
            }
            Some(parent) => (
                EventKind::Split,
                match species.design.describe_changes_from(&parent.design) {
                    changes if changes.is_empty() => {
                        format!(
                            "split from {} in {patch_name}, keeping the old design.",
                            parent.name
                        )
                    }
                    changes => {
                        format!(
                            "split from {} in {patch_name}: {}.",
                            parent.name,
                            format_list(changes)
                        )
                    }
                },
            ),
            None => (EventKind::Founding, "was the first microbe.".into()),
        };
        let (id, name, parent) = (species.id, species.name.clone(), parent.map(|parent| parent.id));
        MicrobeRecord {
            id,
            name,
            parent_id: parent,
            origin_epoch: microbes.epoch,
            origin_kind,
            origin_text,
            ..MicrobeRecord::default()
        }
    }

    /// Removes the shortest-lived evictable records, leaving four fifths of the limit. A removed
    /// record's daughters are re-parented to its parent.
    fn evict_extinct_records(&mut self) {
        let mut evictable_indices: Vec<_> =
            (0..self.records.len()).filter(|&index| self.records[index].is_evictable()).collect();
        // The ancestor is kept as the root of the tree.
        evictable_indices.sort_descending_by(|&index| {
            let MicrobeRecord { id, origin_epoch, extinction_epoch, .. } = self.records[index];
            if id == ANCESTOR_ID {
                i64::MAX
            } else {
                i64::from(extinction_epoch.unwrap_or(0)) - i64::from(origin_epoch)
            }
        });
        let mut is_dropped = vec![false; self.records.len()];
        evictable_indices
            .iter()
            .skip(MAX_EXTINCT_MICROBES * 4 / 5)
            .for_each(|&index| is_dropped[index] = true);
        for index in 0..self.records.len() {
            let parent_index =
                self.records[index].parent_id.and_then(|id| self.find_record_index(id));
            if let Some(parent_index) =
                parent_index.filter(|&parent_index| is_dropped[parent_index])
            {
                self.records[index].parent_id = self.records[parent_index].parent_id;
            }
        }
        let mut is_dropped = is_dropped.into_iter();
        self.records.retain(|_| is_dropped.next() == Some(false));
    }
}
