//! The views of the phylogenetic tree and the history feed.

use super::{QueryContext, TableAndFigure};
use crate::analysis::chart::tree::{PhylogeneticTree, TreeBranch};
use crate::analysis::chart::{ChartBody, Figure, TimeUnit};
use crate::base::table::{Table, push_row};
use crate::planet::species::TrophicLevel;

impl<'a> QueryContext<'a> {
    pub(super) fn build_tree_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&[
            "species",
            "parent",
            "level",
            "origin",
            "extinction",
            "population",
            "peak",
            "named",
        ]);
        for (id, species) in self.iter_species() {
            let (record, parent) = (
                &self.census.species_records[id.index()],
                species.parent.map(|id| &*self.lineages[id].name),
            );
            push_row!(
                table,
                &*species.name,
                parent,
                species.level.name(),
                record.get_branch_tick(),
                record.extinction_tick,
                self.census.get_species_totals(id).population,
                self.census.find_peak_population(id),
                record.origin_tick
            );
        }
        let branches = self.lineages.iter().map(|(id, species)| TreeBranch {
            name: &species.name,
            parent: species.parent.map(|parent| parent.index()),
            origin: self.census.species_records[id.index()].get_branch_tick(),
            extinction: self.census.species_records[id.index()].extinction_tick,
            population: self.census.get_species_totals(id).population.into(),
            peak: self.census.find_peak_population(id).into(),
            colour: species.colour,
            is_selected: self.includes_species(id),
            is_pinned: false,
            sorts_first: species.level != TrophicLevel::Plant,
        });
        let (body, caption) = PhylogeneticTree {
            branches: branches.collect(),
            current_time: self.planet.tick(),
            time_unit: TimeUnit::Ticks,
        }
        .build_body_and_caption();
        (
            table,
            Figure::new(
                self.format_group_title("Tree of life"),
                caption,
                body,
                "This world has no such species.",
            ),
        )
    }

    pub(super) fn build_feed_view(&self) -> TableAndFigure<'a> {
        let mut table = Table::new(&["tick", "kind", "species", "x", "y", "text"]);
        let entries = self.census.event_log.iter().filter(|entry| {
            let species =
                || entry.species.as_ref().and_then(|name| self.lineages.find_by_name(name));
            self.group.is_none() || species().is_some_and(|id| self.includes_species(id))
        });
        let entries: Vec<_> = entries.collect();
        for entry in &entries {
            let [x, y] = entry.position.map_or([None; 2], |position| position.map(Some));
            push_row!(
                table,
                entry.tick,
                entry.kind.name(),
                entry.species.as_deref(),
                x,
                y,
                &*entry.text
            );
        }
        let body = if entries.is_empty() {
            ChartBody::Empty
        } else {
            ChartBody::Feed(TimeUnit::Ticks, entries.into_iter().rev().cloned().collect())
        };
        let empty_message =
            "Nothing has happened to them yet. Splits, extinctions and edits will be told here.";
        (
            table,
            Figure::new(
                self.format_group_title("History"),
                "What has happened, newest first.",
                body,
                empty_message,
            ),
        )
    }
}
