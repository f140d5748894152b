//! Reads a measure's quantity from a world, cheaply enough to do so in every tick.

use super::measure::{Measure, MeasuredGene, Quantity};
use crate::base::energy::energy_to_units;
use crate::base::grid::TileIndex;

use crate::planet::Planet;
use crate::planet::census::cumulative_stats::SpeciesTotals;
use crate::planet::census::group::{GroupSelector, SpeciesGroup};
use crate::planet::light::{PhotosynthesisInput, compute_photosynthesis};
use crate::planet::species::{Lineages, SpeciesId, TrophicLevel};
use crate::session::world::World;

/// Why a quantity is undefined in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UndefinedReason {
    /// The species has not yet been in the world.
    SpeciesAbsent,
    NoneAlive,
    /// Only one allele is left, so 2pq is 0 and F would divide by it.
    OneAllele,
}

/// Samples one measure's quantity for one group of species.
pub(super) struct QuantitySampler<'a> {
    measure: &'a Measure,
    selector: Option<&'a GroupSelector>,
    group: Option<SpeciesGroup>,
    /// By species index. Lineages only grow, so this is rebuilt when its length differs.
    is_member: Vec<bool>,
    /// The level of the first member, which decides between the plant and the animal gene table.
    level: TrophicLevel,
    locus: Option<MeasuredGene>,
}

impl<'a> QuantitySampler<'a> {
    pub(super) fn new(measure: &'a Measure, selector: Option<&'a GroupSelector>) -> Self {
        let group = selector
            .map_or(Ok(SpeciesGroup::Animals), |selector| {
                selector.resolve_group(&Lineages::default())
            })
            .ok();
        Self {
            measure,
            selector,
            group,
            is_member: Vec::new(),
            level: TrophicLevel::Primary,
            locus: None,
        }
    }

    fn update_members(&mut self, lineages: &Lineages) {
        let group = self
            .selector
            .map_or(Ok(SpeciesGroup::Animals), |selector| selector.resolve_group(lineages))
            .ok();
        let is_member = |id: SpeciesId| match group {
            Some(SpeciesGroup::Species(ancestor)) => lineages.is_same_or_descendant(id, ancestor),
            group => group.is_some_and(|group| group.contains_species(id, lineages)),
        };
        let first = lineages.iter().find(|(id, _)| is_member(*id));
        self.group = group;
        self.is_member = lineages.iter().map(|(id, _)| is_member(id)).collect();
        self.level = first.map_or(TrophicLevel::Primary, |(_, species)| species.level);
        self.locus = self.measure.find_locus(self.level).ok().flatten();
    }

    /// Calls `visit` with the tile and genes of each living member.
    fn visit_members(&self, planet: &Planet, mut visit: impl FnMut(TileIndex, &[i16])) {
        if self.level == TrophicLevel::Plant {
            for (tile, state) in planet.tiles().iter().enumerate() {
                if state.plant_species != 0
                    && self.is_member[SpeciesId(state.plant_species).index()]
                {
                    visit(tile, planet.plants()[tile].genome.values());
                }
            }
        } else {
            for (state, genome) in planet.orgots().states.iter().zip(planet.orgots().genomes.iter())
            {
                if self.is_member[state.species.index()] {
                    visit(state.tile as TileIndex, genome.values());
                }
            }
        }
    }

    /// The quantity's value in the current tick of `world`.
    pub(super) fn sample(&mut self, world: &World) -> Result<f64, UndefinedReason> {
        let (planet, stats, measure) = (world.planet(), &world.census().stats, self.measure);
        if self.is_member.len() != planet.lineages().len() {
            self.update_members(planet.lineages());
        }
        let group = self.group.ok_or(UndefinedReason::SpeciesAbsent)?;
        let member_totals = || {
            let member_totals = stats.species_totals.iter().zip(&self.is_member);
            member_totals.filter(|(_, is_member)| **is_member).map(|(totals, _)| totals)
        };
        let sum =
            |count: &dyn Fn(&SpeciesTotals) -> u64| member_totals().map(count).sum::<u64>() as f64;
        let population = sum(&|totals| totals.population.into());
        Ok(match measure.quantity {
            Quantity::Population => population,
            Quantity::Species => sum(&|totals| (totals.population > 0).into()),
            Quantity::Births => sum(&|totals| totals.turnover.births),
            Quantity::Deaths => sum(&|totals| match measure.cause {
                Some(cause) => totals.turnover.deaths[cause as usize],
                None => totals.turnover.deaths.iter().sum(),
            }),
            Quantity::Energy if group == SpeciesGroup::Level(TrophicLevel::Plant) => {
                energy_to_units(stats.captured_by_plants)
            }
            Quantity::Energy => energy_to_units(
                member_totals().map(|totals| totals.assimilated_energy).sum::<i64>(),
            ),
            Quantity::Microbes => {
                let patches =
                    planet.microbes().patch_map.patches.iter().zip(&planet.microbes().communities);
                let selected_patches = patches
                    .filter(|(patch, _)| measure.biome.is_none_or(|biome| biome == patch.biome));
                let residents = selected_patches.flat_map(|(_, community)| &community.residents);
                residents
                    .filter(|resident| measure.way.is_none_or(|mode| mode == resident.trophic_mode))
                    .map(|resident| u64::from(resident.population))
                    .sum::<u64>() as f64
            }
            _ if population == 0.0 => return Err(UndefinedReason::NoneAlive),
            Quantity::BestChloroplasts => {
                let mut total = 0.0;
                self.visit_members(planet, |tile, _| {
                    let area_ratio = planet.compute_crowding(tile);
                    let input = PhotosynthesisInput { area_ratio, chloroplasts: 0.0, tok: 1.0 };
                    total += compute_photosynthesis(input).best_chloroplasts;
                });
                total / population
            }
            Quantity::Gene | Quantity::Allele | Quantity::Variation | Quantity::Inbreeding => {
                self.sample_gene(planet, population)?
            }
        })
    }

    fn sample_gene(&self, planet: &Planet, population: f64) -> Result<f64, UndefinedReason> {
        const HETEROZYGOTE: usize = 1;
        let MeasuredGene { gene_index, spec, option_index } =
            self.locus.ok_or(UndefinedReason::NoneAlive)?;
        let quantity = self.measure.quantity;
        let counted_option =
            if quantity == Quantity::Inbreeding { Some(HETEROZYGOTE) } else { option_index };
        let (mut total, mut option_count) = (0_i64, 0_u32);
        self.visit_members(planet, |_, genes| {
            total += i64::from(genes[gene_index]);
            option_count +=
                u32::from(counted_option.is_some_and(|counted| {
                    spec.kind.to_option_index(genes[gene_index]) == counted
                }));
        });
        let (mean, option_frequency) =
            (total as f64 / population, f64::from(option_count) / population);
        let expected_heterozygotes = mean * (1.0 - mean / 2.0);
        Ok(match quantity {
            Quantity::Allele => mean / 2.0,
            Quantity::Variation => expected_heterozygotes,
            Quantity::Inbreeding if expected_heterozygotes == 0.0 => {
                return Err(UndefinedReason::OneAllele);
            }
            Quantity::Inbreeding => 1.0 - option_frequency / expected_heterozygotes,
            _ if option_index.is_some() => option_frequency,
            _ => mean / spec.gene_scale(),
        })
    }
}
