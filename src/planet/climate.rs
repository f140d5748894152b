//! Day, night and the seasons, and the climate, light and crowding of a tile.

use super::biomes::Biome;
use super::context::{Environment, Surface};
use super::light::{self, PhotosynthesisInput};
use super::settings::{PlanetSetting, PlanetSettings};
use super::terrain::Terrain;
use super::tiles::{TileState, flag};
use super::weather::{COLD, DROUGHT};
use crate::base::energy::{Energy, units_to_energy};
use crate::base::grid::TileIndex;
use crate::base::names::named_enum;

/// Each plant and orgot photosynthesises once in this many ticks, for the whole period.
pub(crate) const GROWTH_PERIOD_TICKS: u32 = 16;
/// The base rate per tick for a leaf area of 1, in full light.
pub(crate) const BASE_LIGHT_RATE: f64 = 0.13;
/// The depth in metres at which light has halved.
const HALF_LIGHT_DEPTH_METRES: f64 = 60.0;
/// The temperature drop in a cold snap, in °C.
const COLD_SNAP_DEGREES: f64 = 20.0;
/// The fraction of its usual rain that a tile gets in a drought.
const DROUGHT_RAIN_FACTOR: f64 = 0.15;

named_enum! {
    /// A quarter of the year.
    Season as "season" { Spring = "spring", Summer = "summer", Autumn = "autumn", Winter = "winter" }
}

/// Converts a tick to a time of day, season and year.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calendar {
    day_ticks: u32,
    daylight_ticks: u32,
    year_ticks: u32,
}

impl Calendar {
    pub(crate) fn new(settings: &PlanetSettings) -> Self {
        let day_ticks = settings.get_integer(PlanetSetting::DayLength);
        let daylight_ticks =
            (f64::from(day_ticks) * (1.0 - settings.get(PlanetSetting::Night))).round() as u32;
        Self {
            day_ticks,
            daylight_ticks,
            year_ticks: settings.get_integer(PlanetSetting::YearLength),
        }
    }

    /// The year of `tick`, counted from 1.
    pub(crate) fn get_year(&self, tick: u32) -> u32 {
        tick / self.year_ticks + 1
    }

    pub(crate) fn get_season(&self, tick: u32) -> Season {
        Season::ALL[(tick % self.year_ticks * 4 / self.year_ticks) as usize]
    }

    pub(crate) fn is_day(&self, tick: u32) -> bool {
        tick % self.day_ticks < self.daylight_ticks
    }

    /// From 0 by day to 1 at midnight.
    pub(crate) fn compute_darkness(&self, tick: u32) -> f32 {
        let ticks_since_dusk = (tick % self.day_ticks).saturating_sub(self.daylight_ticks) as f32;
        libm::sinf(
            ticks_since_dusk / (self.day_ticks - self.daylight_ticks).max(1) as f32
                * std::f32::consts::PI,
        )
    }

    /// The number of daylight ticks before `tick`.
    fn count_daylight_ticks_before(&self, tick: u32) -> u32 {
        tick / self.day_ticks * self.daylight_ticks
            + (tick % self.day_ticks).min(self.daylight_ticks)
    }

    /// From −1 in midwinter to 1 in midsummer.
    fn compute_seasonal_warmth(&self, tick: u32) -> f64 {
        let year_phase = f64::from(tick % self.year_ticks) / f64::from(self.year_ticks) - 0.125;
        libm::sin(year_phase * std::f64::consts::TAU)
    }
}

/// The season at a tick, and the light of the growth period that ends with that tick.
#[derive(Clone, Debug)]
pub(super) struct Daylight {
    pub(super) season: Season,
    rate_by_biome: [f64; Biome::ALL.len()],
}

impl Daylight {
    pub(super) fn new(tick: u32, settings: &PlanetSettings) -> Self {
        let calendar = Calendar::new(settings);
        let end_tick = tick + 1;
        let daylight_ticks = calendar.count_daylight_ticks_before(end_tick)
            - calendar.count_daylight_ticks_before(end_tick.saturating_sub(GROWTH_PERIOD_TICKS));
        let mean_rate =
            BASE_LIGHT_RATE * settings.get(PlanetSetting::Sunlight) * f64::from(daylight_ticks);
        let seasonal_offset =
            calendar.compute_seasonal_warmth(tick) * settings.get(PlanetSetting::Seasons);
        let rate_by_biome = Biome::ALL
            .map(Biome::spec)
            .map(|spec| mean_rate * spec.light * (1.0 + seasonal_offset * spec.seasonality));
        Self { season: calendar.get_season(tick), rate_by_biome }
    }
}

/// The current climate of a tile, including the effects of weather events.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileClimate {
    /// The bits of [`flag`].
    pub(super) flags: u16,
    /// In °C.
    pub(crate) temperature: f64,
    /// From 0 to 1.
    pub(crate) rain: f64,
}

/// The divisor of the light in pond mode, for a `depth` from 0 at the top row to 1 at the bottom.
#[inline]
pub(crate) fn compute_pond_attenuation(depth: f64) -> f64 {
    1.0 + 9.0 * depth * depth
}

/// The current climate of `tile`. `weather` holds the weather bits of each tile.
#[inline]
pub(super) fn compute_tile_climate(
    terrain: &Terrain,
    tiles: &[TileState],
    weather: &[u8],
    tile: TileIndex,
) -> TileClimate {
    let cooling = if weather[tile] & COLD != 0 { COLD_SNAP_DEGREES } else { 0.0 };
    let rain_factor = if weather[tile] & DROUGHT != 0 { DROUGHT_RAIN_FACTOR } else { 1.0 };
    TileClimate {
        flags: tiles[tile].flags,
        temperature: f64::from(terrain.ground[tile].temperature) - cooling,
        rain: terrain.biome_by_tile[tile].spec().precipitation * rain_factor,
    }
}

impl Surface<'_> {
    /// [`compute_tile_climate`] on this surface.
    #[inline]
    pub(super) fn compute_climate(&self, terrain: &Terrain, tile: TileIndex) -> TileClimate {
        compute_tile_climate(terrain, self.tiles, self.weather, tile)
    }
}

/// The base rate (`tok`) on `tile` over the last growth period, for a leaf area of 1.
#[inline]
pub(super) fn compute_light_rate(environment: &Environment, tile: TileIndex) -> f64 {
    let Environment { grid, settings, terrain, daylight, .. } = environment;
    let mut rate = daylight.rate_by_biome[terrain.biome_by_tile[tile] as usize];
    let elevation = terrain.ground[tile].elevation;
    if elevation < 0 {
        rate *= HALF_LIGHT_DEPTH_METRES / (HALF_LIGHT_DEPTH_METRES - f64::from(elevation));
    }
    if settings.is_enabled(PlanetSetting::PondMode) {
        let (_, row) = grid.get_position(tile);
        rate /= compute_pond_attenuation(f64::from(row) / f64::from(grid.height));
    }
    rate
}

/// Biomass divided by capacity: on `tile` and its neighbours, or on the whole map if the
/// whole-world crowding setting is on.
#[inline]
pub(super) fn compute_crowding(
    environment: &Environment,
    tiles: &[TileState],
    tile: TileIndex,
) -> f64 {
    let Environment { grid, settings, totals, .. } = environment;
    let capacity = settings.get(PlanetSetting::TileCapacity);
    if settings.is_enabled(PlanetSetting::WholeWorldCrowding) {
        return totals.biomass as f64 / (capacity * grid.tile_count() as f64);
    }
    let neighbourhood = grid.get_neighbourhood(tiles, tile);
    let biomass: u32 = neighbourhood.iter().map(|state| state.biomass()).sum();
    let habitable_count =
        neighbourhood.iter().filter(|state| state.flags & (flag::LAND | flag::WATER) != 0).count();
    f64::from(biomass) / (capacity * f64::from(habitable_count.max(1) as u32))
}

/// The net energy that `chloroplasts` gained on `tile` over the last growth period. It is negative
/// on a crowded tile.
#[inline]
pub(super) fn compute_net_photosynthesis(
    environment: &Environment,
    tiles: &[TileState],
    tile: TileIndex,
    chloroplasts: f64,
    leaf_area: f64,
) -> Energy {
    let tok = compute_light_rate(environment, tile) * leaf_area;
    let area_ratio = compute_crowding(environment, tiles, tile);
    let input = PhotosynthesisInput { area_ratio, chloroplasts, tok };
    units_to_energy(light::compute_photosynthesis(input).net_rate)
}
