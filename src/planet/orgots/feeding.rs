//! Grazing, filter feeding, scavenging and digestion.

use super::diet::Diet;
use super::turn::TurnContext;
use super::{OrgotIndex, Orgots};
use crate::base::energy::{Energy, scale_energy};
use crate::base::grid::TileIndex;
use crate::planet::events::{FoodSource, NonSpeciesFood, PlanetEvent};
use crate::planet::genes::plant::{PlantGene, SeedDispersal};
use crate::planet::plankton::take_plankton;
use crate::planet::plants::Plant;
use crate::planet::seeds::{pollinate_plant, take_ripe_seed};
use crate::planet::tiles::flag;

impl TurnContext<'_> {
    /// Takes one bite of the food on `tile` that the orgot at `index` digests best. Returns the
    /// kind of food, or `None` if it can eat nothing there.
    #[inline(always)]
    pub(super) fn graze_tile(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        tile: TileIndex,
    ) -> Option<Diet> {
        let (environment, surface) = (&self.environment, &mut self.surface);
        let (body, flags) = (&orgots.bodies[index], surface.tiles[tile].flags);
        let out_of_reach = if flags & body.unreachable_flags != 0 { flag::PLANT_FOOD } else { 0 };
        let edible = flags & body.grazing_flags & !out_of_reach;
        let diet = *body.diet_order.iter().find(|diet| edible & diet.to_tile_flags() != 0)?;
        let (bite_size, efficiency) = (body.bite_size, body.get_digestion_efficiency(diet));

        if diet == Diet::Detritus {
            let eaten = surface.take_detritus(tile, bite_size);
            let source = FoodSource::NonSpecies(NonSpeciesFood::Detritus);
            // Undigested detritus does not become detritus again.
            let undigested = self.digest_meal(orgots, index, source, Some(diet), eaten, efficiency);
            self.surface.ledger.lost += i64::from(undigested);
            return Some(diet);
        }
        let plant = &mut surface.plants[tile];
        let source = FoodSource::Species(plant.species);
        let size_factor = body.compute_food_size_factor(plant.genome.get_fraction(PlantGene::Size));
        let eaten = if plant.is_dormant {
            std::mem::take(plant).seeds
        } else {
            take_bite(plant, diet, bite_size)
        };
        if diet == Diet::Nectar {
            let pollen = &mut orgots.histories[index].pollen;
            *pollen = pollinate_plant(surface.plants, tile, *pollen);
        } else if diet == Diet::Fruit
            && surface.plants[tile].genome.seed_dispersal() == SeedDispersal::InFruit
            && orgots.has_no_carried_seed(index)
            && let Some(seed) = take_ripe_seed(environment, surface, tile)
        {
            orgots.attach_seed(index, seed, environment.tick, surface.plant_random);
        }
        surface.sync_plant_tile(tile);
        let dung =
            self.digest_meal(orgots, index, source, Some(diet), eaten, efficiency * size_factor);
        self.surface.add_litter(orgots.get_tile(index), dung);
        Some(diet)
    }

    /// Feeds the orgot at `index` on the plankton of the region of `tile`.
    #[inline]
    pub(super) fn filter_plankton(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        tile: TileIndex,
    ) {
        let body = &orgots.bodies[index];
        let efficiency = body.get_digestion_efficiency(Diet::Filter);
        let eaten = take_plankton(self.environment.terrain, self.plankton, tile, body.bite_size);
        let source = FoodSource::NonSpecies(NonSpeciesFood::Plankton);
        let dung = self.digest_meal(orgots, index, source, Some(Diet::Filter), eaten, efficiency);
        self.surface.add_litter(orgots.get_tile(index), dung);
    }

    /// Fills the food store of the orgot at `index`. Ultra-Food is never depleted.
    pub(super) fn eat_ultra_food(&mut self, orgots: &mut Orgots, index: OrgotIndex) {
        let deficit = orgots.bodies[index].food.max - orgots.states[index].food;
        self.surface.ledger.placed += i64::from(deficit);
        let source = FoodSource::NonSpecies(NonSpeciesFood::UltraFood);
        self.digest_meal(orgots, index, source, None, deficit, 1.0);
    }

    /// Adds the fraction `efficiency` of `energy_taken` to the food of the orgot at `index`, up to
    /// its maximum. Returns the remainder, which the caller must account for. `diet` is `None` for
    /// Ultra-Food.
    #[inline]
    pub(super) fn digest_meal(
        &mut self,
        orgots: &mut Orgots,
        index: OrgotIndex,
        food: FoodSource,
        diet: Option<Diet>,
        energy_taken: Energy,
        efficiency: f64,
    ) -> Energy {
        let state = &mut orgots.states[index];
        let energy_kept =
            scale_energy(energy_taken, efficiency).min(orgots.bodies[index].food.max - state.food);
        state.food += energy_kept;
        let species = state.species;
        if let Some(diet) = diet {
            self.species_reviews[species.index()].intake[diet as usize] += i64::from(energy_kept);
        }
        self.surface.events.push(PlanetEvent::Ate { species, food, energy_taken, energy_kept });
        energy_taken - energy_kept
    }
}

/// Removes up to `bite_size` from the part of `plant` that `diet` names. Returns the amount.
#[inline]
fn take_bite(plant: &mut Plant, diet: Diet, bite_size: Energy) -> Energy {
    let (available, store) = match diet {
        Diet::Nectar => (plant.nectar, &mut plant.nectar),
        Diet::Fruit => (plant.fruit, &mut plant.fruit),
        Diet::Seeds => (plant.seeds, &mut plant.seeds),
        _ => (plant.compute_leaf_mass(), &mut plant.mass),
    };
    let eaten = available.min(bite_size);
    *store -= eaten;
    eaten
}
