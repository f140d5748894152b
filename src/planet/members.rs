//! Queries over the living members of a species.

use std::sync::Arc;

use super::context::Surface;
use super::dna::Dna;
use super::genes;
use super::orgots::{LifeHistory, OrgotIndex, Orgots};
use super::plants::Plant;
use super::scripts::{ScriptId, ScriptLibrary};
use super::species::{Lineages, SpeciesId, TrophicLevel};
use super::tiles::{TileState, flag};
use crate::base::grid::TileIndex;
use crate::script::Script;

/// The tile and gene values of one organism.
pub(super) type SpeciesMember<'a> = (TileIndex, &'a [i16]);

/// A read-only view of all plants and orgots.
#[derive(Clone, Copy)]
pub(super) struct Populations<'a> {
    pub(super) lineages: &'a Lineages,
    pub(super) tiles: &'a [TileState],
    pub(super) plants: &'a [Plant],
    pub(super) orgots: &'a Orgots,
}

impl<'a> Populations<'a> {
    pub(super) fn new(lineages: &'a Lineages, surface: &'a Surface, orgots: &'a Orgots) -> Self {
        Self { lineages, tiles: surface.tiles, plants: surface.plants, orgots }
    }

    /// The living members of `species`, in approximate map order. Seeds are excluded.
    pub(super) fn collect_members(self, species: SpeciesId) -> Vec<SpeciesMember<'a>> {
        if self.lineages[species].level == TrophicLevel::Plant {
            let tiles = self.tiles.iter().enumerate();
            return tiles
                .filter(|(_, state)| state.plant_species == species.0)
                .map(|(tile, _)| (tile, &self.plants[tile].genome.values()[..]))
                .collect();
        }
        let orgots = self.orgots.states.iter().zip(self.orgots.genomes.iter());
        orgots
            .filter(|(state, _)| state.species == species)
            .map(|(state, genome)| (state.tile as TileIndex, &genome.values()[..]))
            .collect()
    }

    /// The index of the orgot on `tile`, which must be occupied.
    pub(super) fn get_orgot_index(self, tile: TileIndex) -> OrgotIndex {
        self.tiles[tile].orgot_index as OrgotIndex
    }

    /// The life history of each living orgot of `species`.
    pub(super) fn iter_histories(
        self,
        species: SpeciesId,
    ) -> impl Iterator<Item = &'a LifeHistory> {
        let orgots = self.orgots.states.iter().zip(self.orgots.histories.iter());
        orgots.filter(move |(state, _)| state.species == species).map(|(_, history)| history)
    }

    /// The consensus DNA of the living orgots of `species`, or that of its origin if there are none.
    pub(super) fn compute_consensus_dna(self, species: SpeciesId) -> Dna {
        Dna::compute_consensus(self.iter_histories(species).map(|history| &history.heritage.dna))
            .unwrap_or(self.lineages[species].dna)
    }

    /// The number of living members of each species, by [`SpeciesId::index`].
    pub(super) fn count_by_species(self) -> Vec<u32> {
        let mut counts = vec![0; self.lineages.len()];
        let plants =
            self.plants.iter().filter(|plant| plant.is_growing()).map(|plant| plant.species);
        for species in plants.chain(self.orgots.states.iter().map(|state| state.species)) {
            counts[species.index()] += 1;
        }
        counts
    }

    /// The typical genes of the living members of `species`, or its design's if there are none.
    pub(super) fn compute_typical_genes(self, species: SpeciesId) -> Vec<i16> {
        let design = &self.lineages[species];
        let member_genes = self.collect_members(species).into_iter().map(|(_, genes)| genes);
        genes::compute_typical_genes(design.level.gene_table(), member_genes)
            .unwrap_or_else(|| design.genome.clone())
    }

    /// The most common script among the living members of `species`, or its design's if there are
    /// none. The lowest id wins a tie.
    pub(super) fn find_typical_script(
        self,
        species: SpeciesId,
        scripts: &ScriptLibrary,
    ) -> Option<Arc<Script>> {
        let mut carrier_counts = vec![0; scripts.as_slice().len() + 1];
        let members = self.collect_members(species);
        for &(tile, _) in &members {
            let id = match self.lineages[species].level {
                TrophicLevel::Plant => self.plants[tile].genome.script(),
                _ => self.orgots.genomes[self.get_orgot_index(tile)].script(),
            };
            carrier_counts[id.0 as usize] += 1;
        }
        let most_common = (0..carrier_counts.len()).rev().max_by_key(|&id| carrier_counts[id]);
        match most_common.filter(|_| !members.is_empty()) {
            Some(id) => scripts.get(ScriptId(id as u32)).cloned(),
            None => self.lineages[species].script.clone(),
        }
    }

    /// Whether any seed of `species` is dormant in the ground or carried by an orgot.
    pub(super) fn has_seeds(self, species: SpeciesId) -> bool {
        let has_dormant_seed = |tile: TileIndex| {
            self.tiles[tile].plant_species == 0
                && self.tiles[tile].has_any_flag(flag::SEEDS)
                && self.plants[tile].species == species
        };
        let mut carried_seeds = self.orgots.histories.iter().map(|history| &history.carried_seed);
        self.lineages[species].level == TrophicLevel::Plant
            && ((0..self.plants.len()).any(has_dormant_seed)
                || carried_seeds.any(|seed| seed.species == species))
    }
}
