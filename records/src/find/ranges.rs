//! Ranges of numbers, as people type them.

use std::ops::RangeInclusive;

/// One year, or a range such as `2019..2023`, `2019-2023` or `..1999`.
pub fn parse_years(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let years = parse_range(text, 1000..=9999);
    years.ok_or("expected a year in four digits, or a range such as 2019..2023")
}

/// One number or a range, both ends included, that lies within `bounds`. An end may be left open.
pub fn parse_range(text: &str, bounds: RangeInclusive<u32>) -> Option<RangeInclusive<u32>> {
    let mut splits = ["..=", "..", "-", "–"].into_iter().filter_map(|dots| text.split_once(dots));
    let (first, last) = splits.next().unwrap_or((text, text));
    let number = |digits: &str, open: u32| match digits.trim() {
        "" => (!text.trim().is_empty()).then_some(open),
        digits => digits.parse().ok().filter(|number| bounds.contains(number)),
    };
    let (first, last) = (number(first, *bounds.start())?, number(last, *bounds.end())?);
    Some(first.min(last)..=first.max(last))
}
