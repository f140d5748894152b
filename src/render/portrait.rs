//! An orgot's picture, from above and facing east, drawn from its genes.

use bytemuck::{Pod, Zeroable};

use super::plant_art::PlantAppearance;
use super::shapes::{
    OUTLINE_COLOUR, Picture, append_mirrored_path, build_circles_path, build_ellipse_path,
};
use crate::base::colour::{Colour, WHITE};
use crate::planet::genes::animal::AnimalGene;
use crate::planet::genes::{AnimalGenome, PlantGenome};
use crate::planet::orgots::diet::Diet;
use crate::planet::settings::PlanetSettings;
use crate::planet::species::TrophicLevel;

const CAN_WALK: u8 = 1;
const CAN_CLIMB: u8 = 2;
const CAN_SWIM: u8 = 4;
const CAN_FLY: u8 = 8;
const HAS_DARK_COAT: u8 = 16;
const IS_YOUNG: u8 = 32;
const IS_SICK: u8 = 64;
const HAS_KEEN_VISION: u8 = 128;

const OUTLINE_WIDTH: f32 = 0.085;
const ORNAMENT_COLOUR: Colour = Colour::from_hex(0xff2d95);
const BONE_COLOUR: Colour = Colour::from_hex(0xfff6dd);

/// An orgot's visible traits, quantised so that similar orgots share a sprite.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
pub(crate) struct OrgotAppearance {
    /// The base colour of the coat.
    colour: [u8; 3],
    /// From 0 to 8.
    size: u8,
    /// The main diet's index plus 1, or 0 for none.
    diet: u8,
    /// From 0 to 3.
    weapons: u8,
    /// The number of green spots.
    chloroplasts: u8,
    /// The `redness` and `blueness` genes, each from 0 to 4. Grey is 2.
    tint: [u8; 2],
    /// From 0 to 3.
    pattern: u8,
    /// From 0 to 3.
    ornament: u8,
    flags: u8,
}

/// Draws a plant or an animal with `genes`, enlarged for use in a panel.
pub(crate) fn draw_portrait(
    level: TrophicLevel,
    colour: Colour,
    genes: &[i16],
    settings: &PlanetSettings,
) -> Picture {
    let picture = match level {
        TrophicLevel::Plant => {
            PlantAppearance::fully_grown(colour, &PlantGenome::from_values(genes)).to_picture()
        }
        _ => OrgotAppearance::new(colour, &AnimalGenome::from_values(genes), settings).to_picture(),
    };
    Picture { scale: 0.55 + 0.45 * picture.scale, ..picture }
}

impl OrgotAppearance {
    /// The appearance of a healthy adult male with `genome`.
    pub(super) fn new(colour: Colour, genome: &AnimalGenome, settings: &PlanetSettings) -> Self {
        let flags = [
            (genome.is_enabled(AnimalGene::Walk), CAN_WALK),
            (genome.is_enabled(AnimalGene::Climb), CAN_CLIMB),
            (genome.is_enabled(AnimalGene::Swim), CAN_SWIM),
            (genome.is_enabled(AnimalGene::Fly), CAN_FLY),
            (genome.has_dark_coat(settings), HAS_DARK_COAT),
            (genome.get_fraction(AnimalGene::Vision) > 0.65, HAS_KEEN_VISION),
        ];
        Self {
            colour: colour.0,
            size: (genome.get_fraction(AnimalGene::Size) * 8.0).round() as u8,
            diet: genome.find_main_diet().map_or(0, |diet| diet as u8 + 1),
            weapons: (genome.get_fraction(AnimalGene::Weapons) * 3.99) as u8,
            chloroplasts: (genome.get_raw(AnimalGene::Chloroplasts) as u16).div_ceil(8000) as u8,
            tint: [AnimalGene::Redness, AnimalGene::Blueness]
                .map(|gene| (genome.get_fraction(gene) * 4.0).round() as u8),
            pattern: (genome.get_fraction(AnimalGene::Pattern) * 3.0).round() as u8,
            ornament: (genome.get_displayed_ornament(false) * 3.0).round() as u8,
            flags: flags.into_iter().map(|(is_set, flag)| u8::from(is_set) * flag).sum(),
        }
    }

    /// Marks the orgot as a juvenile, as sick, or both.
    pub(super) fn with_condition(self, is_young: bool, is_sick: bool) -> Self {
        Self {
            flags: self.flags | (u8::from(is_young) * IS_YOUNG) | (u8::from(is_sick) * IS_SICK),
            ..self
        }
    }

    fn has_flag(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Draws the orgot.
    pub(crate) fn to_picture(self) -> Picture {
        let diet = Diet::ALL.get(usize::from(self.diet).wrapping_sub(1)).copied();
        let coat_colour = if self.has_flag(HAS_DARK_COAT) {
            Colour(self.colour).mix_with(OUTLINE_COLOUR, 0.3)
        } else {
            Colour(self.colour).mix_with(WHITE, 0.18)
        };
        let scale =
            (0.6 + 0.058 * f32::from(self.size)) * if self.has_flag(IS_YOUNG) { 0.72 } else { 1.0 };
        let mut picture = Picture { shapes: Vec::new(), scale };
        self.draw_limbs(&mut picture, coat_colour);
        self.draw_weapons(&mut picture, diet);
        self.draw_ornament(&mut picture);
        draw_body(&mut picture, diet, coat_colour);
        self.draw_tint(&mut picture);
        if self.has_flag(HAS_DARK_COAT) {
            let stripe = |x: f32| format!("M{x} -.3Q{} 0 {x} .3", x - 0.14);
            picture.stroke_path(
                [stripe(-0.3), stripe(-0.06)].concat(),
                coat_colour.mix_with(OUTLINE_COLOUR, 0.62),
                0.13,
            );
        } else {
            picture.fill_translucent_path(build_ellipse_path(-0.16, -0.06, 0.27, 0.17), WHITE, 0.4);
        }
        if self.pattern > 0 {
            let spots = [
                (-0.16, 0.26),
                (-0.16, -0.26),
                (-0.42, 0.12),
                (-0.42, -0.12),
                (0.06, 0.0),
                (-0.2, 0.0),
            ];
            let path = build_circles_path(&spots[..2 * usize::from(self.pattern.min(3))], 0.075);
            picture.fill_path(path, OUTLINE_COLOUR);
        }
        if self.chloroplasts > 0 {
            let spots = [(-0.2, 0.0), (-0.04, 0.23), (-0.04, -0.23), (-0.42, 0.0)];
            picture.fill_outlined_path(
                build_circles_path(&spots[..usize::from(self.chloroplasts).min(4)], 0.11),
                Colour::from_hex(0x3ddc55),
                0.035,
            );
        }
        let eye_radius = if self.has_flag(HAS_KEEN_VISION) { 0.175 } else { 0.145 };
        picture.fill_outlined_path(
            build_circles_path(&[(0.28, -0.19), (0.28, 0.19)], eye_radius),
            WHITE,
            0.04,
        );
        picture.fill_path(
            build_circles_path(&[(0.33, -0.18), (0.33, 0.18)], eye_radius * 0.55),
            OUTLINE_COLOUR,
        );
        if self.has_flag(IS_SICK) {
            picture.stroke_path(
                build_ellipse_path(0.0, 0.0, 0.92, 0.92),
                Colour::from_hex(0x9b1fd6),
                0.13,
            );
        }
        picture
    }

    fn draw_limbs(self, picture: &mut Picture, coat_colour: Colour) {
        let limb_colour = coat_colour.mix_with(OUTLINE_COLOUR, 0.3);
        if self.has_flag(CAN_SWIM) {
            picture.fill_outlined_path(
                "M-.45 0L-.95 -.42Q-.8 0 -.95 .42Z",
                limb_colour,
                OUTLINE_WIDTH * 0.8,
            );
            picture.fill_outlined_path(
                append_mirrored_path("M .16 .36 Q 0 .8 -.36 .76 Q -.2 .55 -.24 .36 Z"),
                limb_colour,
                OUTLINE_WIDTH * 0.8,
            );
        }
        if self.has_flag(CAN_CLIMB) {
            let tail = "M-.5 0Q-.95 .02 -.9 -.3Q-.84 -.5 -.68 -.38";
            picture.stroke_path(tail, OUTLINE_COLOUR, 0.2);
            picture.stroke_path(tail, coat_colour, 0.09);
        }
        if self.has_flag(CAN_WALK) || self.has_flag(CAN_CLIMB) {
            picture.fill_outlined_path(
                build_circles_path(
                    &[(0.24, 0.47), (0.24, -0.47), (-0.3, 0.46), (-0.3, -0.46)],
                    0.12,
                ),
                limb_colour,
                OUTLINE_WIDTH * 0.7,
            );
        }
        if self.has_flag(CAN_FLY) {
            let wing = "M .18 .2 C .3 .8 -.1 1 -.38 .94 C -.66 .86 -.5 .4 -.2 .2 Z";
            picture.fill_outlined_path(
                append_mirrored_path(wing),
                coat_colour.mix_with(WHITE, 0.68),
                OUTLINE_WIDTH * 0.7,
            );
        }
    }

    /// Draws a saddle in the inherited colour, unless that is grey.
    fn draw_tint(self, picture: &mut Picture) {
        if self.tint != [2, 2] {
            let colour = Colour::from_opponent_axes(self.tint.map(|level| f64::from(level) / 4.0));
            picture.fill_path(build_ellipse_path(-0.16, 0.0, 0.3, 0.19), colour);
        }
    }

    /// Draws a male's ornament, as a fan of plumes behind the body.
    fn draw_ornament(self, picture: &mut Picture) {
        if self.ornament > 0 {
            let tip_x = -0.66 - 0.09 * f32::from(self.ornament);
            let half_width = 0.1 + 0.14 * f32::from(self.ornament);
            let plumes =
                [(tip_x + 0.12, half_width), (tip_x + 0.12, -half_width), (tip_x + 0.04, 0.0)];
            let radius = 0.06 + 0.035 * f32::from(self.ornament);
            picture.fill_outlined_path(
                build_circles_path(&plumes, radius),
                ORNAMENT_COLOUR,
                OUTLINE_WIDTH * 0.6,
            );
        }
    }

    /// Draws fangs for a meat eater, and horns for other diets.
    fn draw_weapons(self, picture: &mut Picture, diet: Option<Diet>) {
        let tip_x = 0.6 + 0.125 * f32::from(self.weapons);
        let path = match diet {
            _ if self.weapons == 0 => return,
            Some(Diet::Meat) => format!("M .36 .4 Q {tip_x} .42 {} .13 L .5 .14 Z", tip_x + 0.03),
            _ => format!("M .14 .42 Q .46 {} {tip_x} .56 Q .5 .5 .44 .26 Z", tip_x - 0.06),
        };
        picture.fill_outlined_path(append_mirrored_path(&path), BONE_COLOUR, OUTLINE_WIDTH * 0.65);
    }
}

/// Draws the body. Its shape shows the diet, so that diet does not depend on colour vision.
fn draw_body(picture: &mut Picture, diet: Option<Diet>, coat_colour: Colour) {
    let outline = match diet {
        None => build_ellipse_path(0.0, 0.0, 0.52, 0.52),
        Some(Diet::Leaves) => build_ellipse_path(0.0, 0.0, 0.64, 0.49),
        Some(Diet::Nectar) => {
            picture.stroke_path("M.4 0L.84 0Q.98 -.02 .94 -.16", OUTLINE_COLOUR, 0.09);
            "M.56 0C.56 -.56 -.1 -.48 -.76 0C-.1 .48 .56 .56 .56 0Z".into()
        }
        Some(Diet::Fruit) => {
            picture.fill_outlined_path(
                build_circles_path(&[(0.2, 0.48), (0.2, -0.48)], 0.22),
                coat_colour.mix_with(WHITE, 0.35),
                OUTLINE_WIDTH,
            );
            build_ellipse_path(0.0, 0.0, 0.56, 0.48)
        }
        Some(Diet::Seeds) => {
            picture.fill_outlined_path(
                "M.42 -.2L.92 0L.42 .2Z",
                Colour::from_hex(0xffc93d),
                OUTLINE_WIDTH * 0.8,
            );
            "M.56 0C.56 -.6 -.3 -.62 -.5 -.2L-.74 -.2L-.64 0L-.74 .2L-.5 .2C-.3 .62 .56 .6 .56 0Z"
                .into()
        }
        Some(Diet::Meat) => {
            "M.82 0Q.5 -.5 -.1 -.54L-.7 -.6L-.46 -.2L-.72 0L-.46 .2L-.7 .6L-.1 .54Q.5 .5 .82 0Z"
                .into()
        }
        Some(Diet::Filter) => {
            "M.72 -.26Q.52 0 .72 .26C.4 .62 -.3 .5 -.62 0C-.3 -.5 .4 -.62 .72 -.26Z".into()
        }
        Some(Diet::Detritus) => {
            picture.stroke_path(
                append_mirrored_path("M .45 .1 Q .78 .12 .88 .42"),
                OUTLINE_COLOUR,
                0.07,
            );
            "M.6 0C.6 -.4 .26 -.52 .08 -.4Q-.1 -.54 -.28 -.36C-.76 -.5 -.84 -.1 -.76 0C-.84 .1 -.76 .5 -.28 .36Q-.1 .54 .08 .4C.26 .52 .6 .4 .6 0Z".into()
        }
    };
    picture.fill_outlined_path(outline, coat_colour, OUTLINE_WIDTH);
}
