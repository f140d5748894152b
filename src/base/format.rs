//! Formats numbers, durations and lists for users.

/// Formats 12345 as "12,345".
pub(crate) fn format_thousands(number: impl Into<u64>) -> String {
    let number = number.into();
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", format_thousands(thousands), number % 1000),
    }
}

/// Rounds to three significant figures or to an integer, whichever is more precise.
pub(crate) fn format_number(number: f64) -> String {
    let sign = if number < 0.0 { "−" } else { "" };
    let magnitude = number.abs();
    if magnitude >= 99.95 || magnitude == 0.0 {
        return format!("{sign}{}", format_thousands(magnitude.round() as u64));
    }
    let decimal_count = (2.0 - libm::log10(magnitude).floor()).min(6.0) as usize;
    let digits = format!("{magnitude:.decimal_count$}");
    format!("{sign}{}", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// Formats `fraction` as a percentage, with one decimal below 10%. A positive value is never "0%".
pub(crate) fn format_percent(fraction: f64) -> String {
    match 100.0 * fraction {
        percent if percent > 0.0 && percent < 0.05 => "under 0.1%".into(),
        percent if percent < 9.95 => format!("{}%", (10.0 * percent).round() / 10.0),
        percent => format!("{percent:.0}%"),
    }
}

/// Formats an approximate duration, as in "40 seconds" or "3.5 hours".
pub(crate) fn format_duration(seconds: f64) -> String {
    let units = [("day", 86_400.0), ("hour", 3600.0), ("minute", 60.0)];
    let (unit, unit_seconds) = units
        .into_iter()
        .find(|(_, unit_seconds)| seconds >= 1.5 * unit_seconds)
        .unwrap_or(("second", 1.0));
    let step = if seconds / unit_seconds < 5.0 && unit_seconds > 1.0 { 0.5 } else { 1.0 };
    let count = ((seconds / unit_seconds / step).round() * step).max(1.0);
    format!("{} {unit}{}", format_number(count), if count == 1.0 { "" } else { "s" })
}

/// Joins `items` as in "size, fly and 3 more". An empty list is "nothing".
pub(crate) fn format_list(items: impl IntoIterator<Item = String>) -> String {
    const MAX_ITEMS: usize = 4;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MAX_ITEMS {
        let omitted_count = items.drain(MAX_ITEMS - 1..).count();
        items.push(format!("{omitted_count} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => "nothing".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_number_keeps_three_significant_figures() {
        let numbers = [0.0, 0.30000000004, 0.012345, 10.0, 12.34, 99.99, 1234567.8, -2.5];
        let expected = ["0", "0.3", "0.0123", "10", "12.3", "100", "1,234,568", "−2.5"];
        assert_eq!(numbers.map(format_number), expected);
    }
}
