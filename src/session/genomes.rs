//! Reads and edits the genomes in a run.

use std::collections::BTreeSet;

use super::dish::Dish;
use super::world::World;
use crate::base::error::{Error, Result};
use crate::base::parameters::ParameterValues;
use crate::dish::genes::CellGenes;
use crate::dish::scenario::CellTarget;
use crate::planet::catalogue::{self, SpeciesDesign};
use crate::planet::commands::types::{Command, CommandTarget};
use crate::planet::genes;

impl World {
    /// The genes of `target`, by name. Those of a species are the mean of its living members.
    pub fn genome(&self, target: &CommandTarget) -> Result<ParameterValues> {
        let (species, genome, script) = self.planet().find_target_genome(target)?;
        let lineages = self.planet().lineages();
        Ok(genes::genome_to_json(
            lineages[species].level.gene_table(),
            &genome,
            script.as_deref(),
            lineages,
        ))
    }

    /// The neutral DNA of an orgot, or the consensus of an animal species, as A, C, G and T.
    pub fn dna_sequence(&self, target: &CommandTarget) -> Result<String> {
        let dna = self.planet().find_target_dna(target)?;
        dna.map(String::from).ok_or_else(|| {
            Error::invalid_input("only animals have a DNA sequence, and the target is a plant")
        })
    }

    /// Sets genes of `target` by name. If it has them already, no command is logged.
    pub fn edit_genome(&mut self, target: CommandTarget, changes: ParameterValues) -> Result<()> {
        match self.command(Command::EditGenome { target, changes }) {
            Err(Error::NoEffect(_)) => Ok(()),
            result => result,
        }
    }

    /// The genome of `target` as a species file, for the biomes in which its species now lives.
    pub fn export_species(&self, target: &CommandTarget) -> Result<SpeciesDesign> {
        let planet = self.planet();
        let (id, genes, _) = planet.find_target_genome(target)?;
        let species = &planet.lineages()[id];
        let occupied_tiles = planet.grid().iter_tiles().filter(|&tile| {
            planet.tiles()[tile].plant_species == id.0 || planet.tiles()[tile].orgot_species == id.0
        });
        let biomes: BTreeSet<_> =
            occupied_tiles.map(|tile| planet.terrain().biome_by_tile[tile]).collect();
        Ok(SpeciesDesign {
            format: catalogue::SPECIES_FORMAT_VERSION,
            name: species.name.clone(),
            level: species.level.reclassify(&genes),
            biomes: biomes.into_iter().collect(),
            size: None,
            eats: Vec::new(),
            colour: Some(species.colour),
            repopulating: Some(species.repopulating),
            genome: self.genome(target)?,
        })
    }
}

impl Dish {
    /// The gene file of a cell, or of a typical cell of a strain or, with no `target`, of the dish.
    pub fn genome(&self, target: Option<&CellTarget>) -> Result<CellGenes> {
        let culture = self.culture();
        let (tile, genome) = culture
            .find_typical_cell(&culture.require_target_tiles(target)?)
            .expect("a target has at least one cell");
        Ok(CellGenes::from_genome(
            &culture.strains[usize::from(culture.cells[tile].strain)],
            genome,
        ))
    }
}
