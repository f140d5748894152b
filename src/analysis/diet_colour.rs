//! The colours of the dish's diets, shared by its charts and its map.

use crate::base::colour::Colour;
use crate::dish::genome::iter_set_bits;

/// What each chemical adds to the hue index of a diet.
const HUE_OFFSET_BY_CHEMICAL: [u8; 8] = [3, 17, 26, 112, 61, 190, 149, 229];

/// The bright colour at `hue_index` out of 256. Lightness cycles with the index, so that adjacent
/// hues are distinguishable.
pub(crate) fn get_wheel_colour(hue_index: u8) -> Colour {
    let (hue, min_channel) =
        (f32::from(hue_index) * 6.0 / 256.0, [0.36, 0.55, 0.22][usize::from(hue_index) % 3]);
    let channel = |shift: f32| {
        let saturated = (((hue + shift) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        (240.0 * (min_channel + (1.0 - min_channel) * saturated)) as u8
    };
    Colour([0.0, 4.0, 2.0].map(channel))
}

/// The colour of `diet`, a bit set of chemicals.
pub(crate) fn get_diet_colour(diet: u8) -> Colour {
    get_wheel_colour(
        iter_set_bits(diet.into())
            .fold(0u8, |hue, chemical| hue.wrapping_add(HUE_OFFSET_BY_CHEMICAL[chemical])),
    )
}
