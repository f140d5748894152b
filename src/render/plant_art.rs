//! Pictures of plants, and of the non-living things on a tile.

use bytemuck::{Pod, Zeroable};

use super::shapes::{OUTLINE_COLOUR, Picture, build_circles_path, build_ellipse_path};
use crate::base::colour::{Colour, WHITE};
use crate::planet::genes::PlantGenome;
use crate::planet::genes::plant::{GrowthForm, PlantGene};
use crate::planet::plants::Plant;
use crate::planet::tiles::flag;

const HAS_FLOWERS: u8 = 1;
const HAS_FRUIT: u8 = 2;
/// Set for trees that prefer less than 8 °C, which are drawn as conifers.
const HAS_NEEDLES: u8 = 4;
const MAX_FULLNESS: u8 = 4;
/// Flowers or fruit are drawn if their gene is at least this fraction of its maximum.
const MIN_VISIBLE_GENE_FRACTION: f64 = 0.15;

/// A plant's visible traits, quantised so that similar plants share a sprite.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
pub(crate) struct PlantAppearance {
    /// The species' colour.
    colour: [u8; 3],
    /// The growth form's index plus 1, or 0 for no plant.
    form: u8,
    /// From 0, a seedling or a stump, to [`MAX_FULLNESS`].
    fullness: u8,
    flags: u8,
}

impl PlantAppearance {
    fn new(
        colour: Colour,
        genome: &PlantGenome,
        fullness: u8,
        has_flowers: bool,
        has_fruit: bool,
    ) -> Self {
        let has_needles =
            genome.growth_form() == GrowthForm::Tree && genome.get_raw(PlantGene::Temperature) < 8;
        let flags = (u8::from(has_flowers) * HAS_FLOWERS)
            | (u8::from(has_fruit) * HAS_FRUIT)
            | (u8::from(has_needles) * HAS_NEEDLES);
        Self { colour: colour.0, form: genome.growth_form() as u8 + 1, fullness, flags }
    }

    /// The current appearance of `plant`, on a tile with `tile_flags`.
    pub(super) fn from_plant(colour: Colour, plant: &Plant, tile_flags: u16) -> Self {
        let fullness =
            (plant.mass * 5 / plant.genome.compute_full_mass()).min(MAX_FULLNESS.into()) as u8;
        let is_visible = |food_flag: u16, gene: PlantGene| {
            tile_flags & food_flag != 0
                && plant.genome.get_fraction(gene) >= MIN_VISIBLE_GENE_FRACTION
        };
        Self::new(
            colour,
            &plant.genome,
            fullness,
            is_visible(flag::NECTAR, PlantGene::Nectar),
            is_visible(flag::FRUIT, PlantGene::Fruit),
        )
    }

    /// The appearance of a full-grown plant with `genome`, for portraits.
    pub(super) fn fully_grown(colour: Colour, genome: &PlantGenome) -> Self {
        let [has_flowers, has_fruit] = [PlantGene::Nectar, PlantGene::Fruit]
            .map(|gene| genome.get_fraction(gene) >= MIN_VISIBLE_GENE_FRACTION);
        Self::new(colour, genome, MAX_FULLNESS, has_flowers, has_fruit)
    }

    /// False for the default value, which stands for no plant.
    pub(super) fn exists(self) -> bool {
        self.form != 0
    }

    /// Draws the plant. Panics unless it [`exists`](Self::exists).
    pub(crate) fn to_picture(self) -> Picture {
        let leaf_colour = Colour(self.colour);
        let (shadow_colour, highlight_colour) = (
            leaf_colour.mix_with(OUTLINE_COLOUR, 0.25),
            leaf_colour.mix_with(Colour::from_hex(0xf2ffb0), 0.3),
        );
        let mut picture = Picture::default();
        let form = GrowthForm::ALL[usize::from(self.form - 1)];
        let (scale, flower_positions) = match form {
            GrowthForm::Grass => {
                picture.stroke_path(
                    "M-.22 .6Q-.3 .05 -.7 -.25M.22 .6Q.3 .05 .7 -.3",
                    leaf_colour.mix_with(OUTLINE_COLOUR, 0.1),
                    0.17,
                );
                picture.stroke_path(
                    "M-.06 .62Q-.06 -.1 -.26 -.6M.08 .62Q.1 -.1 .28 -.5",
                    shadow_colour,
                    0.17,
                );
                (0.46, [(-0.26, -0.62), (0.68, -0.32), (-0.7, -0.25)])
            }
            GrowthForm::Shrub => {
                picture.fill_translucent_path(
                    build_ellipse_path(0.12, 0.55, 0.85, 0.28),
                    OUTLINE_COLOUR,
                    0.16,
                );
                picture.fill_path(
                    build_circles_path(
                        &[(-0.42, 0.2), (0.42, 0.2), (0.0, -0.14), (0.0, 0.22)],
                        0.46,
                    ),
                    leaf_colour,
                );
                picture.fill_path(
                    build_circles_path(&[(-0.1, -0.26), (-0.52, 0.08)], 0.24),
                    highlight_colour,
                );
                (0.56, [(0.3, -0.1), (-0.3, 0.3), (0.46, 0.34)])
            }
            GrowthForm::Tree => {
                picture.fill_translucent_path(
                    build_ellipse_path(0.22, 0.76, 0.62, 0.2),
                    OUTLINE_COLOUR,
                    0.2,
                );
                picture.stroke_path("M0 .76L0 .2", Colour::from_hex(0x6a4a2e), 0.2);
                if self.flags & HAS_NEEDLES != 0 {
                    picture.fill_path(
                        "M0 -.98L.4 -.3L.24 -.3L.62 .5L-.62 .5L-.24 -.3L-.4 -.3Z",
                        shadow_colour,
                    );
                    picture.fill_path(
                        "M0 -.98L0 .5L-.62 .5L-.24 -.3L-.4 -.3Z",
                        leaf_colour.mix_with(highlight_colour, 0.45),
                    );
                } else {
                    picture.fill_path(
                        build_circles_path(&[(-0.32, 0.02), (0.32, 0.02), (0.0, -0.42)], 0.5),
                        shadow_colour,
                    );
                    picture.fill_path(
                        build_circles_path(&[(-0.36, -0.06), (0.16, -0.08), (-0.05, -0.46)], 0.42),
                        leaf_colour,
                    );
                    picture
                        .fill_path(build_circles_path(&[(-0.18, -0.56)], 0.22), highlight_colour);
                }
                (0.9, [(0.34, -0.2), (-0.34, 0.1), (0.16, 0.22)])
            }
            GrowthForm::Floating => {
                picture.fill_translucent_path(
                    "M-.1 .1L.5 -.2A.62 .5 0 1 0 .52 .3Z",
                    leaf_colour,
                    0.7,
                );
                picture.fill_translucent_path(
                    build_ellipse_path(0.55, -0.55, 0.3, 0.24),
                    leaf_colour,
                    0.55,
                );
                (0.42, [(-0.2, 0.0), (-0.05, -0.1), (-0.1, 0.12)])
            }
        };
        let flower_radius = 0.07 / scale;
        if self.flags & HAS_FLOWERS != 0 {
            picture.fill_path(
                build_circles_path(&flower_positions[..2], flower_radius),
                Colour::from_hex(0xfff3f7),
            );
        }
        if self.flags & HAS_FRUIT != 0 {
            picture.fill_path(
                build_circles_path(&flower_positions[1..], flower_radius * 1.1),
                Colour::from_hex(0xe5484d),
            );
        }
        Picture {
            scale: scale * (0.45 + 0.55 * f32::from(self.fullness) / f32::from(MAX_FULLNESS)),
            ..picture
        }
    }
}

/// A non-living thing on a tile. The discriminants are bits of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TileProp {
    Carcass = 1,
    UltraFood = 2,
    Fire = 4,
}

impl TileProp {
    pub(super) const ALL: [Self; 3] = [Self::Carcass, Self::UltraFood, Self::Fire];

    pub(crate) fn to_picture(self) -> Picture {
        let mut picture = Picture::default();
        picture.scale = match self {
            Self::Carcass => {
                picture.stroke_path(
                    "M-.8 .1L.6 -.1M-.45 -.4L-.33 .5M-.05 -.5L.07 .46M.32 -.44L.42 .3",
                    Colour::from_hex(0xf6efdc),
                    0.17,
                );
                0.36
            }
            Self::UltraFood => {
                picture.fill_translucent_path(
                    build_ellipse_path(0.0, 0.0, 0.98, 0.98),
                    Colour::from_hex(0xfff3a0),
                    0.55,
                );
                let star = "M0 -.8L.23 -.28L.78 -.23L.37 .14L.49 .68L0 .4L-.49 .68L-.37 .14L-.78 -.23L-.23 -.28Z";
                picture.fill_outlined_path(star, Colour::from_hex(0xffd21f), 0.08);
                0.75
            }
            Self::Fire => {
                picture.fill_translucent_path(
                    build_ellipse_path(0.0, 0.1, 0.98, 0.88),
                    Colour::from_hex(0xff7a1a),
                    0.4,
                );
                picture.fill_path("M0 .8C-.8 .8 -.72 0 -.42 -.36Q-.34 -.1 -.2 -.06Q-.24 -.6 .14 -.94Q.14 -.4 .5 -.1C.8 .26 .6 .8 0 .8Z", Colour::from_hex(0xe8471c));
                picture.fill_path(
                    "M0 .78C-.44 .74 -.36 .2 .04 -.14C.1 .2 .56 .7 0 .78Z",
                    Colour::from_hex(0xffd23f).mix_with(WHITE, 0.1),
                );
                1.0
            }
        };
        picture
    }
}
