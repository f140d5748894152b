//! The microbe views over time: trophic modes, phylogenetic tree and history feed.

use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::lines::{LineChart, LineSeries, ValueScale};
use crate::analysis::chart::tree::{PhylogeneticTree, TreeBranch};
use crate::analysis::chart::{ChartBody, Figure, TimeUnit};
use crate::base::limits::MAX_FEED_ENTRIES;
use crate::base::sorting::SortByIntegerKey;
use crate::base::table::{Table, push_row};
use crate::base::time_series::sampling::MAX_CHART_SAMPLES;
use crate::microbes::community::TrophicMode;
use crate::planet::census::event_log::{EventKind, EventLogEntry};
use crate::planet::census::microbes::MicrobeRecord;

pub(super) const NO_MICROBES_MESSAGE: &str =
    "No microbe lives here. Design one in the cell editor, and release it.";

impl<'a> QueryContext<'a> {
    /// Appends the selected patch, if any, to `topic`.
    pub(super) fn format_microbe_title(&self, topic: &str) -> String {
        self.patch_index.map_or(topic.into(), |patch_index| {
            format!("{topic}: {}", self.planet.microbes().patch_map.format_patch_name(patch_index))
        })
    }

    /// Whether each census record is selected. A patch selects its residents, the species released
    /// into it, and their ancestors. Without a patch, all are selected.
    fn build_microbe_selection_mask(&self) -> Vec<bool> {
        let (planet, census) = (self.planet, &self.census.microbes);
        let Some(patch_index) = self.patch_index else { return vec![true; census.records.len()] };
        let is_in_patch = |position| {
            let region =
                planet.resolve_position(position).map(|tile| planet.terrain().region_by_tile[tile]);
            region.is_ok_and(|region| {
                planet.microbes().patch_map.patch_by_region[region as usize] as usize == patch_index
            })
        };
        let was_released_here = |record: &MicrobeRecord| {
            record.was_released() && record.release_position.is_none_or(is_in_patch)
        };
        let mut is_selected: Vec<_> = census.records.iter().map(was_released_here).collect();
        for resident in &planet.microbes().communities[patch_index].residents {
            if let Some(index) = census
                .find_record_index(planet.microbes().species[resident.species_index as usize].id)
            {
                is_selected[index] = true;
            }
        }
        // A parent's index is lower than its daughter's.
        for (index, record) in census.records.iter().enumerate().rev() {
            if let Some(parent) = record.parent_id.and_then(|id| census.find_record_index(id)) {
                is_selected[parent] |= is_selected[index];
            }
        }
        is_selected
    }

    pub(super) fn build_microbe_history_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["epoch", "way", "population", "min", "max"]);
        let (history, current_populations) = (
            &self.census.microbes.trophic_mode_history,
            self.planet.microbes().count_population_by_mode(),
        );
        let timescale = self.select_sample_ticks(history, 0, MAX_CHART_SAMPLES);
        for (sample_index, &epoch) in timescale.ticks.iter().enumerate() {
            for trophic_mode in TrophicMode::ALL {
                let sample = timescale.summarise_sample_interval(
                    &history.series[trophic_mode as usize],
                    sample_index,
                    current_populations[trophic_mode as usize],
                );
                push_row!(table, epoch, trophic_mode.name(), sample.first, sample.min, sample.max);
            }
        }
        let lines = TrophicMode::ALL.map(|trophic_mode| {
            LineSeries::from_samples(
                trophic_mode.label(),
                trophic_mode.colour(),
                &timescale.sample_lifetime(
                    &history.series[trophic_mode as usize],
                    current_populations[trophic_mode as usize],
                ),
            )
        });
        let lines: Vec<_> = lines.into_iter().filter(|line| !line.points.is_empty()).collect();
        let body = match lines.is_empty() {
            true => ChartBody::Empty,
            false => ChartBody::Lines(LineChart::new(
                "Population",
                ValueScale::Count { log: self.query.log },
                lines,
                (TimeUnit::Epochs, history.tick),
                Vec::new(),
            )),
        };
        let caption = "The microbes of all patches, by what they get most of their energy from.";
        (table, Figure::new("Ways of life".into(), caption, body, NO_MICROBES_MESSAGE))
    }

    pub(super) fn build_microbe_tree_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&[
            "species",
            "parent",
            "way",
            "origin",
            "extinction",
            "population",
            "peak",
            "patches",
            "chloroplasts",
            "chemoplasts",
            "flagella",
            "pili",
            "agent_glands",
            "mitochondria",
            "cytoplasm",
            "best_temperature",
        ]);
        let (census, mut branches) = (&*self.census.microbes, Vec::new());
        for (record, is_selected) in census.records.iter().zip(self.build_microbe_selection_mask())
        {
            let &MicrobeRecord {
                ref name,
                trophic_mode,
                origin_epoch: origin,
                extinction_epoch: extinction,
                population,
                peak_population: peak,
                patch_count,
                design,
                ..
            } = record;
            if is_selected {
                let parent = census.find_parent_record(record).map(|parent| &*parent.name);
                push_row!(
                    table,
                    &**name,
                    parent,
                    trophic_mode.name(),
                    origin,
                    extinction,
                    population,
                    peak,
                    patch_count
                );
                design.organelle_counts().into_iter().for_each(|count| push_row!(table, count));
                push_row!(table, design.best_temperature);
            }
            let parent = record.parent_id.and_then(|id| census.find_record_index(id));
            branches.push(TreeBranch {
                name,
                parent,
                origin,
                extinction,
                population,
                peak,
                colour: trophic_mode.colour(),
                is_selected,
                is_pinned: record.was_released(),
                sorts_first: false,
            });
        }
        let (body, caption) = PhylogeneticTree {
            branches,
            current_time: self.planet.microbes().epoch,
            time_unit: TimeUnit::Epochs,
        }
        .build_body_and_caption();
        (
            table,
            Figure::new(
                self.format_microbe_title("Tree of microbes"),
                caption,
                body,
                NO_MICROBES_MESSAGE,
            ),
        )
    }

    pub(super) fn build_microbe_feed_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["epoch", "kind", "species", "text"]);
        let records = self.census.microbes.records.iter().zip(self.build_microbe_selection_mask());
        let mut events = Vec::new();
        for (record, _) in records.filter(|&(_, is_selected)| is_selected) {
            events.push((record.origin_epoch, record.origin_kind, record, &*record.origin_text));
            let extinction_text = if record.was_removed {
                "was wiped out by an edit."
            } else {
                "died out: in its last patch it was ousted, or starved."
            };
            events.extend(
                record
                    .extinction_epoch
                    .map(|extinction| (extinction, EventKind::Extinction, record, extinction_text)),
            );
        }
        events.sort_ascending_by(|&(epoch, ..)| epoch.into());
        for &(epoch, kind, record, text) in &events {
            push_row!(table, epoch, kind.name(), &*record.name, text);
        }
        let to_entry =
            |&(tick, kind, record, text): &(u32, EventKind, &MicrobeRecord, &str)| EventLogEntry {
                tick,
                kind,
                species: Some(record.name.clone()),
                position: None,
                label: kind.name().into(),
                text: format!("{} {text}", record.name),
            };
        let entries: Vec<_> = events.iter().rev().take(MAX_FEED_ENTRIES).map(to_entry).collect();
        let body = if entries.is_empty() {
            ChartBody::Empty
        } else {
            ChartBody::Feed(TimeUnit::Epochs, entries)
        };
        (
            table,
            Figure::new(
                self.format_microbe_title("History of microbes"),
                "What has happened, newest first.",
                body,
                NO_MICROBES_MESSAGE,
            ),
        )
    }
}
