//! Encodes the visible part of a planet as a frame.

use std::ops::Range;

use bytemuck::bytes_of;

use super::{FrameHeader, OrgotView, TRAIL_SHADE_COUNT, TileView};
use crate::analysis::map_layer::Layer;
use crate::base::colour::Colour;
use crate::base::energy::ENERGY_UNIT;
use crate::base::error::Result;
use crate::base::grid::TileIndex;
use crate::planet::climate::Calendar;
use crate::planet::orgots::{OrgotIndex, ReproductiveStage};
use crate::planet::settings::PlanetSetting;
use crate::planet::species::SpeciesId;
use crate::planet::tiles::flag;
use crate::planet::{Planet, weather};
use crate::render::camera::Camera;
use crate::render::layers::{GenePalette, Overlay, compute_layer_colour};
use crate::render::map::raster::ALPHA;
use crate::render::plant_art::{PlantAppearance, TileProp};
use crate::render::portrait::OrgotAppearance;

/// With more visible tiles than this, a frame is an overview and has no sprites.
const MAX_SPRITE_TILES: usize = 5400;

/// With more visible tiles than this, an overview samples the tiles.
const MAX_OVERVIEW_SAMPLES: f32 = 100_000.0;

/// The tiles included beyond the viewport, for panning and for orgots that step into view.
const MARGIN_TILES: f32 = 3.0;

/// A trail is drawn for its duration divided by this, so that trails do not cover a busy map.
const TRAIL_LIFE_DIVISOR: u32 = 4;

struct FrameEncoder<'a> {
    planet: &'a Planet,
    overlay: &'a Overlay,
    gene_palette: Option<GenePalette>,
}

/// Replaces `output` with the frame that `camera` sees. Fails if `overlay` names an unknown gene.
pub(crate) fn write_frame(
    planet: &Planet,
    camera: Camera,
    overlay: &Overlay,
    output: &mut Vec<u8>,
) -> Result<()> {
    let encoder = FrameEncoder { planet, overlay, gene_palette: overlay.create_gene_palette()? };
    let (columns, rows) = camera.compute_visible_ranges(&planet.grid(), MARGIN_TILES);
    let visible_tile_count = columns.len() * rows.len();
    let sample_stride = if visible_tile_count <= MAX_SPRITE_TILES {
        0
    } else {
        (visible_tile_count as f32 / MAX_OVERVIEW_SAMPLES).sqrt().ceil() as u32
    };
    let step = sample_stride.max(1);
    // The same tiles are sampled wherever the camera is, so that panning does not shimmer.
    let sample_range =
        |range: Range<u32>| (range.start / step * step..range.end).step_by(step as usize);
    // Shading would stop a layer's colours from matching its legend.
    let is_shaded_pond =
        planet.settings().is_enabled(PlanetSetting::PondMode) && overlay.layer == Layer::Biomes;
    let header = FrameHeader {
        tick: planet.tick(),
        first_column: columns.start / step * step,
        first_row: rows.start / step * step,
        column_count: sample_range(columns.clone()).len() as u32,
        row_count: sample_range(rows.clone()).len() as u32,
        sample_stride,
        darkness: Calendar::new(planet.settings()).compute_darkness(planet.tick()),
        pond_row_count: if is_shaded_pond { planet.grid().height } else { 0 },
    };
    output.clear();
    output.extend(bytes_of(&header));
    let iter_row_tiles =
        |y: u32| sample_range(columns.clone()).map(move |x| planet.grid().get_tile_index(x, y));

    if sample_stride > 0 {
        for y in sample_range(rows) {
            // One transparent pixel at the start or the end shifts odd rows by half a tile.
            let is_shifted = sample_stride == 1 && y % 2 == 1;
            output.extend(&[0; 4][..4 * usize::from(is_shifted)]);
            iter_row_tiles(y).for_each(|tile| {
                output.extend([encoder.compute_overview_pixel(tile); 2].as_flattened())
            });
            output.extend(&[0; 4][..4 * usize::from(!is_shifted)]);
        }
        return Ok(());
    }
    rows.clone()
        .flat_map(iter_row_tiles)
        .for_each(|tile| output.extend(bytes_of(&encoder.build_tile_view(tile))));
    let orgots = rows.flat_map(iter_row_tiles).filter_map(|tile| planet.find_orgot_on(tile));
    orgots.for_each(|orgot_index| output.extend(bytes_of(&encoder.build_orgot_view(orgot_index))));
    Ok(())
}

fn to_rgba(Colour([r, g, b]): Colour, alpha: u8) -> [u8; 4] {
    [r, g, b, alpha]
}

impl FrameEncoder<'_> {
    fn compute_tint(&self, tile: TileIndex) -> [u8; 4] {
        let weather = self.planet.tiles().weather[tile];
        match compute_layer_colour(self.overlay.layer, self.planet, tile) {
            Some(colour) => to_rgba(colour, 255),
            None if weather & weather::FLOOD != 0 => to_rgba(Colour::from_hex(0x3f9fd0), 190),
            None if weather & weather::COLD != 0 => to_rgba(Colour::from_hex(0xf4faff), 150),
            None if weather & weather::DROUGHT != 0 => to_rgba(Colour::from_hex(0xd9a94f), 140),
            None => [0; 4],
        }
    }

    fn get_orgot_colour(&self, tile: TileIndex) -> Colour {
        let planet = self.planet;
        match &self.gene_palette {
            Some(palette) => palette.compute_colour(
                &planet.orgots().genomes[planet.tiles()[tile].orgot_index as OrgotIndex],
            ),
            None => planet.lineages()[SpeciesId(planet.tiles()[tile].orgot_species)].colour,
        }
    }

    fn compute_overview_pixel(&self, tile: TileIndex) -> [u8; 4] {
        let (tiles, tint) = (self.planet.tiles(), self.compute_tint(tile));
        if tiles.has_any_flag(tile, flag::FIRE) {
            to_rgba(Colour::from_hex(0xff4a12), 255)
        } else if tint[ALPHA] == 255 {
            tint
        } else if tiles.has_any_flag(tile, flag::OCCUPIED) {
            to_rgba(self.get_orgot_colour(tile), 235)
        } else if tiles.has_any_flag(tile, flag::ULTRA_FOOD) {
            to_rgba(Colour::from_hex(0xffe24a), 255)
        } else if tint[ALPHA] > 0 || tiles[tile].plant_species == 0 {
            tint
        } else {
            to_rgba(
                self.planet.lineages()[SpeciesId(tiles[tile].plant_species)].colour,
                tiles[tile].plant_mass.min(90) + 20,
            )
        }
    }

    fn build_tile_view(&self, tile: TileIndex) -> TileView {
        let planet = self.planet;
        let (tiles, lineages, plants, tick) =
            (planet.tiles(), planet.lineages(), planet.plants(), planet.tick());
        // On the gene layer the whole tile takes the orgot's colour, since a sprite may be too
        // small to show it.
        let shows_gene = self.gene_palette.is_some() && tiles.has_any_flag(tile, flag::OCCUPIED);
        let tint = if shows_gene {
            to_rgba(self.get_orgot_colour(tile), 200)
        } else {
            self.compute_tint(tile)
        };
        let props = [
            (tiles[tile].detritus.carcass >= 12 * ENERGY_UNIT, TileProp::Carcass),
            (tiles.has_any_flag(tile, flag::ULTRA_FOOD) && !shows_gene, TileProp::UltraFood),
            (tiles.has_any_flag(tile, flag::FIRE), TileProp::Fire),
        ];
        let props =
            props.into_iter().map(|(is_present, prop)| u8::from(is_present) * prop as u8).sum();
        let mut view = TileView { tint, props, ..TileView::default() };
        if plants[tile].is_growing() {
            view.plant = PlantAppearance::from_plant(
                lineages[plants[tile].species].colour,
                &plants[tile],
                tiles[tile].flags,
            );
        }
        let trail = tiles[tile].trail;
        if let Some(species) =
            lineages.get(trail.species).filter(|_| self.overlay.trails && trail.expiry_tick > tick)
        {
            let visible_ticks = u32::from(trail.duration).div_ceil(TRAIL_LIFE_DIVISOR).max(1);
            let remaining_ticks = (trail.expiry_tick - tick + visible_ticks)
                .saturating_sub(trail.duration.into())
                .min(visible_ticks);
            view.trail_shade =
                (remaining_ticks * u32::from(TRAIL_SHADE_COUNT)).div_ceil(visible_ticks) as u8;
            (view.trail_colour, view.trail_side) = (species.colour.0, trail.side);
        }
        view
    }

    fn build_orgot_view(&self, orgot_index: OrgotIndex) -> OrgotView {
        let (orgots, grid, settings) =
            (self.planet.orgots(), self.planet.grid(), self.planet.settings());
        let (state, history, (x, y)) = (
            &orgots.states[orgot_index],
            &orgots.histories[orgot_index],
            grid.get_position(orgots.get_tile(orgot_index)),
        );
        let appearance = OrgotAppearance::new(
            self.get_orgot_colour(orgots.get_tile(orgot_index)),
            &orgots.genomes[orgot_index].with_ornament_of_sex(history.is_female),
            settings,
        );
        OrgotView {
            id: history.id,
            appearance: appearance.with_condition(
                state.stage == ReproductiveStage::Juvenile,
                history.remaining_sick_ticks > 0,
            ),
            x: x as u16,
            y: y as u16,
            heading: state.behaviour.heading,
            stepped: state.behaviour.has_stepped.into(),
        }
    }
}
