//! Adds organisms that have no parent: at founding, by a command, or by repopulation.

use super::climate::TileClimate;
use super::context::{Environment, Surface};
use super::dna::Dna;
use super::events::{DeathCause, record_placement};
use super::genes::animal::AnimalGene;
use super::genes::plant::PlantGene;
use super::genes::{AnimalGenome, PlantGenome};
use super::orgots::inheritance::Heritage;
use super::orgots::{LifeHistory, OrgotIndex, OrgotSpawn, Orgots};
use super::plants::{Plant, compute_placed_mass, remove_plant};
use super::scripts::ScriptId;
use super::species::{Species, SpeciesId, TrophicLevel};
use super::tiles::flag;
use crate::base::energy::scale_energy;
use crate::base::grid::TileIndex;
use crate::base::random::RandomStream;

/// The food that a placed orgot starts with, as a fraction of its maximum.
const PLACED_FOOD_FRACTION: f64 = 0.9;

/// What each placed copy of an organism gets.
#[derive(Clone, Copy)]
pub(super) struct OrganismTemplate<'a> {
    pub(super) species: SpeciesId,
    pub(super) genes: &'a [i16],
    pub(super) script: ScriptId,
    /// Plants do not use it.
    pub(super) dna: Dna,
    /// Whether an orgot gets the temperature of its tile as its `temperature` gene.
    pub(super) is_acclimatised: bool,
}

impl<'a> OrganismTemplate<'a> {
    /// The design of the species with `id`. `script` is the id of the design's script.
    pub(super) fn from_design(id: SpeciesId, species: &'a Species, script: ScriptId) -> Self {
        let (dna, is_acclimatised) = (species.dna, species.is_acclimatised_when_placed);
        Self { species: id, genes: &species.genome, script, dna, is_acclimatised }
    }
}

/// The borrows needed to place organisms. Their energy is recorded in the ledger as `placed`.
pub(super) struct Placer<'a> {
    pub(super) environment: Environment<'a>,
    pub(super) surface: Surface<'a>,
    pub(super) orgots: &'a mut Orgots,
    pub(super) placing_random: &'a mut RandomStream,
    pub(super) heredity_random: &'a mut RandomStream,
}

impl Placer<'_> {
    /// Places a grown plant of random age on `tile`, which must have no plant or seed.
    pub(super) fn place_plant(&mut self, species: SpeciesId, tile: TileIndex, genome: PlantGenome) {
        let max_age = genome.get_raw(PlantGene::LifeSpan) as u32 * 9 / 10;
        let birth_tick =
            self.environment.tick.wrapping_sub(self.placing_random.next_below(max_age));
        let (surface, mass) = (&mut self.surface, compute_placed_mass(&genome));
        surface.plants[tile] = Plant { species, birth_tick, mass, genome, ..Plant::default() };
        surface.ledger.placed += i64::from(mass);
        record_placement(surface.events, species);
        surface.sync_plant_tile(tile);
    }

    /// Places a fed orgot, `age` ticks old, on `tile`, which must have no orgot.
    pub(super) fn place_orgot(
        &mut self,
        species: SpeciesId,
        tile: TileIndex,
        genome: AnimalGenome,
        dna: Dna,
        age: u32,
    ) -> OrgotIndex {
        let Self { environment, surface, orgots, placing_random, heredity_random } = self;
        let history = LifeHistory {
            birth_tick: environment.tick.wrapping_sub(age),
            is_female: placing_random.bernoulli_f64(genome.get_fraction(AnimalGene::Females)),
            heritage: Heritage { dna, imprinted_generations: 0 },
            ..LifeHistory::default()
        };
        let spawn = OrgotSpawn { species, tile, genome, history };
        let index = orgots.add_unfed_juvenile(spawn, environment, surface.tiles, heredity_random);
        orgots.states[index].food =
            scale_energy(orgots.bodies[index].food.max, PLACED_FOOD_FRACTION);
        surface.ledger.placed += orgots.compute_energy(index);
        record_placement(surface.events, species);
        orgots.update_reproductive_stage(index, environment.tick, surface.tiles);
        index
    }

    /// Places a copy of `template` on `tile` if the tile is free and habitable. Returns whether it
    /// did.
    pub(super) fn try_place_organism(
        &mut self,
        template: &OrganismTemplate,
        tile: TileIndex,
    ) -> bool {
        let OrganismTemplate { species, genes, script, dna, is_acclimatised } = *template;
        let level = self.environment.lineages[species].level;
        let is_occupied = if level == TrophicLevel::Plant {
            self.surface.plants[tile].species != SpeciesId::NONE
        } else {
            self.surface.tiles[tile].has_any_flag(flag::OCCUPIED)
        };
        if is_occupied || !is_habitable(level, genes, self.compute_climate(tile)) {
            return false;
        }
        if level == TrophicLevel::Plant {
            self.place_plant(species, tile, PlantGenome::from_values(genes).with_script(script));
        } else {
            let mut genome = AnimalGenome::from_values(genes).with_script(script);
            if is_acclimatised {
                genome.set_best_temperature(self.environment.terrain.ground[tile].temperature);
            }
            self.place_orgot(species, tile, genome, dna, genome.compute_placement_age());
        }
        true
    }

    /// Like [`Self::try_place_organism`], but a plant replaces any plant or seed on `tile`.
    pub(super) fn try_place_replacing_plant(
        &mut self,
        template: &OrganismTemplate,
        tile: TileIndex,
    ) -> bool {
        let OrganismTemplate { species, genes, .. } = *template;
        let level = self.environment.lineages[species].level;
        if level == TrophicLevel::Plant && is_habitable(level, genes, self.compute_climate(tile)) {
            let remains =
                remove_plant(&self.environment, &mut self.surface, tile, DeathCause::Removed);
            self.surface.ledger.lost += i64::from(remains);
        }
        self.try_place_organism(template, tile)
    }

    fn compute_climate(&self, tile: TileIndex) -> TileClimate {
        self.surface.compute_climate(self.environment.terrain, tile)
    }
}

/// Whether an organism of `level` with `genes` could live on a free tile that has `climate`.
#[inline]
pub(super) fn is_habitable(level: TrophicLevel, genes: &[i16], climate: TileClimate) -> bool {
    match level {
        TrophicLevel::Plant => {
            PlantGenome::from_values(genes).compute_climate_suitability(climate) > 0.0
        }
        _ => climate.flags & AnimalGenome::from_values(genes).compute_habitat_flags() != 0,
    }
}
