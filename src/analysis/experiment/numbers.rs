//! Parses numbers as spreadsheets save them in English and German locales.

/// A number as it was displayed. `rounding_error` is half a unit of its last digit.
#[derive(Clone, Copy)]
struct DisplayedNumber {
    value: f64,
    rounding_error: f64,
}

/// Parses `text` with `decimal`, which is `.` or `,`, as the decimal separator. The other character
/// may only separate groups of three digits.
fn parse_displayed(text: &str, decimal: char) -> Option<DisplayedNumber> {
    let group = if decimal == '.' { ',' } else { '.' };
    let text = text.replace('−', "-").replace([' ', '\u{a0}', '\u{202f}'], "");
    let (text, percent_exponent) = text.strip_suffix('%').map_or((&*text, 0), |rest| (rest, -2));
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = i32::from(exponent.parse::<i16>().ok()?) + percent_exponent;
    let (whole, decimals) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    if let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(group) {
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(group).all(|digits| digits.len() == 3);
        is_grouped.then_some(())?;
    }
    let plain = format!("{}.{decimals}e{exponent}", whole.replace(group, ""));
    let value = plain.parse::<f64>().ok().filter(|value| value.abs() < 1e300)?;
    Some(DisplayedNumber {
        value,
        rounding_error: 0.5 * libm::exp10(f64::from(exponent) - decimals.len() as f64),
    })
}

/// What `text` means with a decimal point, and with a decimal comma.
pub(super) fn parse_english_and_german(text: &str) -> [Option<f64>; 2] {
    ['.', ','].map(|decimal| parse_displayed(text, decimal).map(|number| number.value))
}

/// Parses an integer in either locale: `1,000` and `1.000` are both a thousand.
pub(super) fn parse_whole_number(text: &str) -> Option<u32> {
    let interpretations = parse_english_and_german(text).into_iter().flatten();
    interpretations
        .filter(|&number| f64::from(number as u32) == number)
        .map(|number| number as u32)
        .max()
}

/// Whether a spreadsheet could have saved the number `written` as `saved`: rounded, with its
/// decimal point taken for a separator of thousands, or taken for a date.
pub(super) fn could_be_saved_as(written: &str, saved: &str) -> bool {
    let Ok(exact) = written.parse::<f64>() else { return saved.is_empty() };
    let interpretations: Vec<_> =
        ['.', ','].iter().filter_map(|&decimal| parse_displayed(saved, decimal)).collect();
    let is_rounding_of = |exact: f64| {
        interpretations.iter().any(|number| {
            (number.value - exact).abs() <= number.rounding_error + 1e-12 * exact.abs()
        })
    };
    // Saving once in English drops a trailing 0, so both spellings may have lost their point.
    let without_point = [written.to_owned(), exact.to_string()].map(|text| text.replace('.', ""));
    let is_fraction = exact.fract() != 0.0;
    let is_date = is_fraction
        && (1.0..32.0).contains(&exact)
        && interpretations.is_empty()
        && saved.contains(|letter: char| letter.is_ascii_digit());
    is_rounding_of(exact)
        || is_fraction && without_point.iter().flat_map(|text| text.parse()).any(is_rounding_of)
        || is_date
}
