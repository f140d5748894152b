//! The tick: the phases in order, each given the parts of the planet that it reads and writes.

use std::ops::Range;

use super::Planet;
use super::climate::GROWTH_PERIOD_TICKS;
use super::context::{borrow_environment, borrow_surface};
use super::detritus::decay_detritus;
use super::events::PlanetEvent;
use super::fire::advance_fires;
use super::orgots::thermoregulation::charge_climate_costs_if_due;
use super::orgots::trace::OrgotWatch;
use super::orgots::turn::{TurnContext, run_orgot_turns};
use super::plague::advance_plague;
use super::plankton::{
    RegionStores, is_epoch_due, run_deep_time_epoch, run_epoch_and_replace_plankton,
};
use super::plants::update_due_plants_and_seeds;
use super::repopulation::{is_repopulation_due, place_repopulation_batch};
use super::scripts::remove_unused_scripts_if_due;
use super::scripts::sensing::PopulationCache;
use super::settings::PlanetSetting;
use super::species_review::{SpeciesReview, review_due_species};
use super::weather::apply_weather;
use crate::base::grid::TileIndex;

/// The number of consecutive tiles that a periodic phase updates in the same tick.
pub(super) const TILE_RUN_LEN: usize = 32;

/// Buffers that phases reuse to avoid allocating. They are empty between phases, and are neither
/// saved nor hashed.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    pub(super) population_cache: PopulationCache,
}

impl Planet {
    /// Advances the planet by one tick, appending to [`Self::events`]. Records the decision of the
    /// orgot that `watch` names, if any.
    pub(crate) fn step(&mut self, watch: &mut OrgotWatch) {
        let tick = self.tick;
        if tick.is_multiple_of(GROWTH_PERIOD_TICKS) {
            self.recount_enabled_totals();
        }
        if is_repopulation_due(tick, &self.settings, &self.totals)
            && place_repopulation_batch(&mut self.borrow_placer())
        {
            self.totals.next_batch_tick =
                tick + self.settings.get_integer(PlanetSetting::RepopulationCooldown);
            self.recount_enabled_totals();
        }
        remove_unused_scripts_if_due(tick, &mut self.scripts, &mut self.plants, &mut self.orgots);

        let (environment, mut surface) = (borrow_environment!(self), borrow_surface!(self));
        let (orgots, population_cache) = (&mut self.orgots, &mut self.scratch.population_cache);
        let mut by_plankton = 0;
        if is_epoch_due(tick) {
            let stores = RegionStores { plankton: &mut self.plankton, debris: &mut self.debris };
            let random = &mut self.streams.microbes;
            by_plankton = run_epoch_and_replace_plankton(
                &environment,
                &mut self.microbes,
                stores,
                surface.ledger,
                random,
            );
        }
        let by_plants =
            update_due_plants_and_seeds(&environment, &mut surface, orgots, population_cache);
        surface.events.push(PlanetEvent::Captured { by_plants, by_plankton });
        decay_detritus(tick, &self.terrain, surface.tiles, &mut self.debris);

        let random = &mut self.streams.disasters;
        apply_weather(&environment, &mut surface, orgots, &mut self.weather_events, random);
        advance_fires(&environment, &mut surface, orgots, &mut self.fires, random);
        advance_plague(&environment, &mut surface, orgots, &mut self.has_plague, random);

        charge_climate_costs_if_due(&environment, &mut surface, orgots);
        self.animal_updates += orgots.len() as u64;
        let (plankton, heredity) = (&mut self.plankton, &mut self.streams.heredity);
        let reviews = &mut self.species_reviews;
        reviews.resize(self.lineages.len(), SpeciesReview::default());
        let context =
            TurnContext::new(environment, surface, plankton, reviews, heredity, population_cache);
        run_orgot_turns(context, orgots, &mut self.streams.behaviour, watch);

        review_due_species(
            tick,
            &self.settings,
            &mut self.lineages,
            reviews,
            &mut borrow_surface!(self),
            orgots,
            &mut self.streams.naming,
        );
        self.tick += 1;
        self.update_daylight();
    }

    /// Advances the microbes by one epoch, and nothing else.
    pub(crate) fn run_deep_time_epoch(&mut self) {
        let random = &mut self.streams.microbes;
        run_deep_time_epoch(&self.settings, &mut self.microbes, &mut self.ledger, random);
    }
}

/// The runs of tiles that a phase updates at `tick`, if it updates each of `plane_len` tiles once
/// in `period` ticks. The runs of successive ticks interleave, so that no wave crosses the map.
pub(super) fn iter_due_tile_runs(
    tick: u32,
    period: u32,
    plane_len: usize,
) -> impl Iterator<Item = Range<TileIndex>> {
    let first_tile = (tick % period) as usize * TILE_RUN_LEN;
    let starts = (first_tile..plane_len).step_by(TILE_RUN_LEN * period as usize);
    starts.map(move |start| start..plane_len.min(start + TILE_RUN_LEN))
}
