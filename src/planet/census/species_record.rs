//! The history of one species: its origin, its differences from its parent, and its extinction.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::range::GeographicRange;
use crate::base::grid::Position;
use crate::base::parameters::MutationKind;
use crate::base::sorting::SortByIntegerKey;
use crate::planet::events::DeathCause;
use crate::planet::species::SpeciesId;
use crate::planet::{Planet, genes, heredity};

/// The number of deaths kept for reporting the cause of an extinction.
const RECENT_DEATH_COUNT: usize = 30;
/// Smaller differences between two species' typical genes are not recorded.
const MIN_REPORTED_GENE_DIFFERENCE: f64 = 0.02;

/// What the census records about one species, besides its counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SpeciesRecord {
    /// The tick at which it first appeared.
    #[serde(rename = "origin")]
    pub(crate) origin_tick: u32,
    /// For a species that split off, the estimated tick at which it parted from its parent.
    #[serde(rename = "parted", skip_serializing_if = "Option::is_none")]
    pub(crate) divergence_tick: Option<u32>,
    /// The tick at which it had no members and no seeds left.
    #[serde(rename = "end")]
    pub(crate) extinction_tick: Option<u32>,
    /// The tick and position of the death that last reduced its population to 0.
    #[serde(rename = "last_fall")]
    pub(crate) last_member_death: Option<(u32, Position)>,
    /// The causes of its most recent deaths, oldest first.
    #[serde(rename = "last_deaths")]
    pub(crate) recent_death_causes: VecDeque<DeathCause>,
    /// Its differences from its parent at its origin, largest first.
    #[serde(rename = "changes")]
    pub(crate) gene_changes: Vec<GeneChange>,
    /// Everywhere that it has been recorded.
    pub(crate) range: GeographicRange,
}

/// A gene whose typical value differs between a species and its parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeneChange {
    /// The gene's name.
    pub(crate) gene: String,
    /// The parent species' typical value.
    #[serde(rename = "parent")]
    pub(crate) parent_value: Value,
    /// The new species' typical value.
    #[serde(rename = "own")]
    pub(crate) own_value: Value,
}

impl SpeciesRecord {
    /// Creates the record of a species that appeared in the current tick.
    pub(crate) fn for_new_species(planet: &Planet, species: SpeciesId) -> Self {
        let parent = planet.lineages[species].parent;
        Self {
            origin_tick: planet.tick,
            gene_changes: parent
                .map(|parent| compute_gene_changes(planet, parent, species))
                .unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The tick at which its branch of the tree of life starts.
    pub(crate) fn get_branch_tick(&self) -> u32 {
        self.divergence_tick.unwrap_or(self.origin_tick)
    }

    /// Where the population last fell to 0, if it has.
    pub(super) fn last_death_position(&self) -> Option<Position> {
        self.last_member_death.map(|(_, position)| position)
    }

    /// Appends `cause` to the recent causes, dropping the oldest if they are full.
    pub(super) fn record_death_cause(&mut self, cause: DeathCause) {
        if self.recent_death_causes.len() >= RECENT_DEATH_COUNT {
            self.recent_death_causes.pop_front();
        }
        self.recent_death_causes.push_back(cause);
    }

    /// The most frequent recent cause of death, and its count.
    pub(super) fn find_main_death_cause(&self) -> Option<(DeathCause, usize)> {
        let count_deaths = |&cause: &DeathCause| {
            (cause, self.recent_death_causes.iter().filter(|&&other| other == cause).count())
        };
        self.recent_death_causes
            .iter()
            .map(count_deaths)
            .max_by_key(|&(_, death_count)| death_count)
    }
}

/// Compares the typical genes of `species` and `parent`. Mendelian genes are left out.
fn compute_gene_changes(planet: &Planet, parent: SpeciesId, species: SpeciesId) -> Vec<GeneChange> {
    let table = planet.lineages[species].level.gene_table();
    let (parent_genes, own_genes) =
        (planet.compute_typical_genes(parent), planet.compute_typical_genes(species));
    let [parent_values, own_values] = [&parent_genes, &own_genes]
        .map(|genes| genes::genes_to_json(table, genes, &planet.lineages));
    let compute_distance = |index: usize| {
        heredity::compute_gene_difference(&table[index], parent_genes[index], own_genes[index])
            .abs()
    };
    let mut changed_indices: Vec<_> = (0..table.len())
        .filter(|&index| {
            table[index].mutation != MutationKind::Mendelian
                && compute_distance(index) >= MIN_REPORTED_GENE_DIFFERENCE
        })
        .collect();
    changed_indices.sort_descending_by(|&index| (1e9 * compute_distance(index)) as i64);
    let create_change = |gene: &str| GeneChange {
        gene: gene.into(),
        parent_value: parent_values[gene].clone(),
        own_value: own_values[gene].clone(),
    };
    changed_indices.into_iter().map(|index| create_change(table[index].name)).collect()
}

/// The position of the member nearest to the species' centroid, or `None` if it has no members.
pub(crate) fn find_central_position(planet: &Planet, species: SpeciesId) -> Option<Position> {
    let members = planet.collect_members(species);
    let positions = members.iter().map(|&(tile, _)| planet.grid.get_position(tile));
    let (x_sum, y_sum) = positions
        .clone()
        .fold((0, 0), |(x_sum, y_sum), (x, y)| (x_sum + u64::from(x), y_sum + u64::from(y)));
    let [mean_x, mean_y] = [x_sum, y_sum].map(|sum| (sum / members.len().max(1) as u64) as u32);
    positions
        .min_by_key(|(x, y)| x.abs_diff(mean_x).pow(2) + y.abs_diff(mean_y).pow(2))
        .map(Position::from)
}
