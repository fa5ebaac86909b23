//! The day of a game, which each format spells its own way.

use std::ops::RangeInclusive;
use std::time::{Duration, UNIX_EPOCH};

use itertools::Itertools;

/// A year, then perhaps a month, then perhaps a day.
pub(crate) struct Date(Vec<u16>);

impl Date {
    /// Reads Unix seconds, or a date that can be only one day, as `01/02/2024` cannot.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let (9..=10, Ok(seconds)) = (text.len(), text.parse::<u32>()) {
            let time = UNIX_EPOCH + Duration::from_secs(seconds.into());
            return Self::parse(&humantime::format_rfc3339_seconds(time).to_string());
        }
        Self::in_figures(text).or_else(|| Self::in_words(text))
    }

    fn in_figures(text: &str) -> Option<Self> {
        let day = text.split(['_', ' ', 'T', '日']).next()?.trim_end_matches(['年', '月']);
        let fields =
            day.split(['.', '-', '/', '年', '月']).take_while(|field| !field.starts_with('?'));
        let fields: Vec<u16> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        Self::new(match fields[..] {
            [day, month, year @ 1000..=9999] if day > 12 || day == month => vec![year, month, day],
            [month, day @ 13..=31, year @ 1000..=9999] => vec![year, month, day],
            _ => fields,
        })
    }

    /// `16 Mar 2024` or `March 16, 2024`, perhaps with a weekday and a time.
    fn in_words(text: &str) -> Option<Self> {
        const MONTHS: &str = "january february march april may june july august september \
            october november december";
        let words = || text.split([' ', ',', '.', '-', '/']).filter(|word| !word.is_empty());
        let month = |word: &str| {
            let word = Some(word.to_lowercase()).filter(|word| word.len() >= 3)?;
            Some(MONTHS.split(' ').position(|name| name.starts_with(&word))? as u16 + 1)
        };
        let number = |digits: RangeInclusive<usize>| {
            let words = words().map(|word| word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']));
            let words = words.filter(|word| digits.contains(&word.len()));
            words.filter_map(|word| word.parse().ok()).exactly_one().ok()
        };
        let month = words().filter_map(month).exactly_one().ok()?;
        Self::new(vec![number(4..=4)?, month, number(1..=2)?])
    }

    fn new(fields: Vec<u16>) -> Option<Self> {
        let is_date = matches!(
            fields[..],
            [1000..=9999] | [1000..=9999, 1..=12] | [1000..=9999, 1..=12, 1..=31]
        );
        is_date.then_some(Self(fields))
    }

    /// Reads what a spreadsheet makes of a date: its number of days since 1899, or `20240316`.
    pub(crate) fn of_spreadsheet(text: &str) -> Option<Self> {
        const UNIX_EPOCH_DAY: u32 = 25_569;
        let whole = text.split_once('.').filter(|(_, time)| time.parse::<u64>().is_ok());
        match whole.map_or(text, |(days, _)| days).parse::<u32>().ok()? {
            day @ UNIX_EPOCH_DAY..75_000 => {
                let time =
                    UNIX_EPOCH + Duration::from_secs(u64::from(day - UNIX_EPOCH_DAY) * 86_400);
                Self::parse(&humantime::format_rfc3339_seconds(time).to_string())
            }
            day @ 19_000_000..21_000_000 => {
                Self::parse(&format!("{}-{}-{}", day / 10_000, day / 100 % 100, day % 100))
            }
            _ => None,
        }
    }

    /// `2003-12-15`, `2003-12` or `2003`.
    pub(crate) fn for_sgf(&self) -> String {
        self.0.iter().map(|field| format!("{field:02}")).join("-")
    }

    /// `2003.12.15` or `2003.??.??`.
    pub(crate) fn for_pgn(&self) -> String {
        self.for_sgf().replace('-', ".") + &".??".repeat(3 - self.0.len())
    }
}
