//! The microscope: a tile of the planet as a dish, with the light and springs of its patch.

use super::world::World;
use crate::base::command::TimedCommand;
use crate::base::energy::energy_to_units;
use crate::base::error::Result;
use crate::base::grid::Position;
use crate::base::random::RandomStream;
use crate::dish::founding::draw_chemical_pair;
use crate::dish::scenario::{DishBrush, DishCommand, DishScenario, DishStroke, format_chemicals};

/// The sunlight on a tile in an epoch that would make a unit of A on every tile in every turn.
const FULL_SUNLIGHT_PER_TILE: f64 = 400.0;
/// Per unit of supply on a tile in an epoch.
const SPRINGS_PER_SULPHIDE_UNIT: f64 = 0.5;
const SPRINGS_PER_DEBRIS_UNIT: f64 = 6.0;
const MAX_SPRINGS_PER_SOURCE: f64 = 48.0;
/// Bit sets of chemicals: the negative ions E to H, and all eight.
const SULPHIDE_CHEMICALS: u8 = 0xf0;
const DEBRIS_CHEMICALS: u8 = 0xff;

impl World {
    /// A dish's scenario with the light, sulphide and debris of the patch at `position`.
    /// Each spring of sulphide gives two of the negative ions, and each of debris any two chemicals.
    pub(crate) fn sample_tile_as_dish(&self, position: Position) -> Result<DishScenario> {
        let (planet, microbes) = (self.planet(), self.planet().microbes());
        let patch = microbes.patch_map.patch_by_region
            [planet.terrain().region_by_tile[planet.resolve_position(position)?] as usize]
            as usize;
        let supply = microbes.communities[patch].supply;
        let to_units_per_tile = |energy: i64| {
            energy_to_units(energy) / f64::from(microbes.patch_map.patches[patch].tile_count)
        };

        let mut random =
            RandomStream::new(self.origin().scenario.seed, &format!("sample {position:?}"));
        let mut scenario = DishScenario {
            name: microbes.patch_map.format_patch_name(patch),
            seed: random.next_u32(),
            ..DishScenario::default()
        };
        let light = (1000.0 * to_units_per_tile(supply.sunlight) / FULL_SUNLIGHT_PER_TILE)
            .round()
            .min(1000.0)
            / 1000.0;
        scenario.settings.extend([("springs".into(), 0.into()), ("light".into(), light.into())]);
        for (spring_count, candidates) in [
            (SPRINGS_PER_SULPHIDE_UNIT * to_units_per_tile(supply.hydrogen), SULPHIDE_CHEMICALS),
            (SPRINGS_PER_DEBRIS_UNIT * to_units_per_tile(supply.total_debris()), DEBRIS_CHEMICALS),
        ] {
            for _ in 0..spring_count.min(MAX_SPRINGS_PER_SOURCE).round() as u32 {
                let path =
                    vec![[random.next_below(scenario.width), random.next_below(scenario.height)]];
                let chemicals = Some(format_chemicals(draw_chemical_pair(candidates, &mut random)));
                let stroke = DishStroke {
                    brush: DishBrush::Spring,
                    path,
                    radius: 0,
                    chemicals,
                    units: None,
                    genes: None,
                };
                scenario
                    .commands
                    .push(TimedCommand { tick: 0, command: DishCommand::Paint(stroke) });
            }
        }
        Ok(scenario)
    }
}
