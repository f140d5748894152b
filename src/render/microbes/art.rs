//! A microbe's picture, drawn from its organelles.

use std::f32::consts::PI;

use libm::{cosf, sinf};

use crate::base::colour::{Colour, WHITE};
use crate::microbes::community::TrophicMode;
use crate::microbes::design::MicrobeDesign;
use crate::render::shapes::{OUTLINE_COLOUR, Picture, build_ellipse_path};

/// The maximum number of organelles of one kind that a picture shows.
const MAX_DRAWN_PER_KIND: u32 = 12;
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone, Copy)]
enum InternalOrganelle {
    Core,
    Chloroplast,
    Chemoplast,
    Gland,
    Mitochondrion,
    Cytoplasm,
}

/// Draws one organelle at (`x`, `y`). Each kind has its own shape, not only its own colour.
fn draw_organelle(picture: &mut Picture, kind: InternalOrganelle, (x, y): (f32, f32), radius: f32) {
    let format_point = |dx: f32, dy: f32| format!("{:.3} {:.3}", x + dx * radius, y + dy * radius);
    let polygon = |corners: &[(f32, f32)]| {
        corners
            .iter()
            .enumerate()
            .map(|(index, &(dx, dy))| {
                format!("{}{}", if index == 0 { 'M' } else { 'L' }, format_point(dx, dy))
            })
            .collect::<String>()
            + "Z"
    };
    let outline_width = 0.16 * radius;
    match kind {
        InternalOrganelle::Core => {
            picture.fill_outlined_path(
                build_ellipse_path(x, y, 0.85 * radius, 0.85 * radius),
                Colour::from_hex(0xe9e2f0),
                outline_width,
            );
            picture.fill_path(
                build_ellipse_path(x, y, 0.35 * radius, 0.35 * radius),
                Colour::from_hex(0x7d7391),
            );
        }
        InternalOrganelle::Chloroplast => {
            let leaf = format!(
                "M{}Q{} {}Q{} {}Z",
                format_point(-1.0, 0.55),
                format_point(-0.6, -1.0),
                format_point(1.0, -0.55),
                format_point(0.6, 1.0),
                format_point(-1.0, 0.55)
            );
            picture.fill_outlined_path(leaf, Colour::from_hex(0x2fa84f), outline_width);
            picture.stroke_path(
                format!("M{}L{}", format_point(-0.5, 0.27), format_point(0.5, -0.27)),
                Colour::from_hex(0xc9f2b0),
                outline_width,
            );
        }
        InternalOrganelle::Chemoplast => {
            let corners = [
                (0.95, 0.0),
                (0.48, 0.82),
                (-0.48, 0.82),
                (-0.95, 0.0),
                (-0.48, -0.82),
                (0.48, -0.82),
            ];
            picture.fill_outlined_path(
                polygon(&corners),
                Colour::from_hex(0xf7cf1e),
                outline_width,
            );
        }
        InternalOrganelle::Gland => {
            let drop = format!(
                "M{}C{} {} {}Z",
                format_point(0.0, -1.0),
                format_point(2.3, 1.5),
                format_point(-2.3, 1.5),
                format_point(0.0, -1.0)
            );
            picture.fill_outlined_path(drop, Colour::from_hex(0xb5309a), outline_width);
        }
        InternalOrganelle::Mitochondrion => {
            picture.fill_outlined_path(
                build_ellipse_path(x, y, radius, 0.6 * radius),
                Colour::from_hex(0xf58b3c),
                outline_width,
            );
            let folds = format!(
                "M{}L{}L{}L{}L{}",
                format_point(-0.6, 0.0),
                format_point(-0.3, -0.3),
                format_point(0.0, 0.3),
                format_point(0.3, -0.3),
                format_point(0.6, 0.0)
            );
            picture.stroke_path(folds, WHITE, outline_width);
        }
        InternalOrganelle::Cytoplasm => picture.fill_outlined_path(
            build_ellipse_path(x, y, 0.8 * radius, 0.8 * radius),
            Colour::from_hex(0xaee0f5),
            0.6 * outline_width,
        ),
    }
}

/// Draws `design` facing east, tinted by `trophic_mode` if that is known.
pub(crate) fn draw_microbe_portrait(
    design: &MicrobeDesign,
    trophic_mode: Option<TrophicMode>,
) -> Picture {
    let kinds = [
        (InternalOrganelle::Core, 1),
        (InternalOrganelle::Chloroplast, design.chloroplasts),
        (InternalOrganelle::Chemoplast, design.chemoplasts),
        (InternalOrganelle::Gland, design.agent_glands),
        (InternalOrganelle::Mitochondrion, design.mitochondria),
        (InternalOrganelle::Cytoplasm, design.cytoplasm),
    ];
    let organelles: Vec<_> = kinds
        .into_iter()
        .flat_map(|(kind, count)| (0..count.min(MAX_DRAWN_PER_KIND)).map(move |_| kind))
        .collect();
    let (count, mut picture) =
        (organelles.len() as f32, Picture { shapes: Vec::new(), scale: 1.0 });
    let [flagella, pili] =
        [design.flagella, design.pili].map(|count| count.min(MAX_DRAWN_PER_KIND));
    let radius = (0.36 + 0.075 * count).min(if flagella + pili > 0 { 0.64 } else { 0.8 });
    let (centre_x, rx, ry) = (if flagella > 0 { 0.1 } else { 0.0 }, 1.12 * radius, 0.95 * radius);
    let format_rim_point = |angle: f32, distance: f32| {
        format!(
            "{:.3} {:.3}",
            centre_x + (rx + distance) * cosf(angle),
            (ry + distance) * sinf(angle)
        )
    };
    // `count` angles, evenly spaced around `centre_angle`.
    let spread_angles = |count: u32, centre_angle: f32| {
        (0..count).map(move |index| {
            centre_angle
                + (index as f32 - (count - 1) as f32 / 2.0) * (2.6 / count as f32).min(0.55)
        })
    };

    let flagellum_length = 0.95 + centre_x - rx;
    for angle in spread_angles(flagella, PI) {
        let tail = format!(
            "M{}C{} {} {}",
            format_rim_point(angle, 0.0),
            format_rim_point(angle + 0.5, 0.45 * flagellum_length),
            format_rim_point(angle - 0.5, 0.55 * flagellum_length),
            format_rim_point(angle, flagellum_length.min(0.5))
        );
        picture.stroke_path(tail, OUTLINE_COLOUR, 0.06);
    }
    for angle in spread_angles(pili, 0.0) {
        let spike = format!(
            "M{}L{}L{}Z",
            format_rim_point(angle - 0.16, -0.04),
            format_rim_point(angle, (0.97 - centre_x - rx).min(0.34)),
            format_rim_point(angle + 0.16, -0.04)
        );
        picture.fill_outlined_path(spike, Colour::from_hex(0xfff6dd), 0.04);
    }
    let tint = trophic_mode.map_or(Colour::from_hex(0x8d958f), TrophicMode::colour);
    picture.fill_outlined_path(
        build_ellipse_path(centre_x, 0.0, rx, ry),
        tint.mix_with(WHITE, 0.62),
        0.06,
    );

    // Up to six organelles form a ring, and more form a golden-angle spiral.
    let organelle_radius = (0.74 * radius / count.sqrt()).min(0.21);
    for (index, &kind) in organelles.iter().enumerate() {
        let index = index as f32;
        let (distance, angle) = match organelles.len() {
            1 => (0.0, 0.0),
            ..=6 => (0.55, PI + index * 2.0 * PI / count),
            _ => (0.8 * ((index + 0.4) / count).sqrt(), index * GOLDEN_ANGLE),
        };
        draw_organelle(
            &mut picture,
            kind,
            (centre_x + distance * rx * cosf(angle), distance * ry * sinf(angle)),
            organelle_radius,
        );
    }
    picture
}
