//! The day of a game, which each format spells its own way.

use std::time::{Duration, UNIX_EPOCH};

use itertools::Itertools;

/// A year, then perhaps a month, then perhaps a day.
pub(crate) struct Date(Vec<u16>);

impl Date {
    /// Reads Unix seconds, or a date that starts with its year. Any other order is ambiguous.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if let (9..=10, Ok(seconds)) = (text.len(), text.parse::<u32>()) {
            let time = UNIX_EPOCH + Duration::from_secs(seconds.into());
            return Self::parse(&humantime::format_rfc3339_seconds(time).to_string());
        }
        let day = text.split(['_', ' ', 'T']).next()?;
        let fields = day.split(['.', '-', '/']).take_while(|field| !field.starts_with('?'));
        let fields: Vec<u16> = fields.map(|field| field.parse().ok()).collect::<Option<_>>()?;
        let is_date = matches!(
            fields[..],
            [1000..=9999] | [1000..=9999, 1..=12] | [1000..=9999, 1..=12, 1..=31]
        );
        is_date.then_some(Self(fields))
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
