//! `--shard K/N`: one part of a job that a scheduler spreads over machines.

use std::str::FromStr;

/// Every Nth piece of work, starting with the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub part: u64,
    pub parts: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// Whether the piece with this number, counted from 1, is ours.
    pub fn contains(self, number: u64) -> bool {
        number % self.parts == self.part % self.parts
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(part, parts)| (part.parse(), parts.parse()));
        match numbers {
            Some((Ok(part), Ok(parts))) if (1..=parts).contains(&part) => Ok(Self { part, parts }),
            _ => Err("expected K/N with K from 1 to N, such as 2/4"),
        }
    }
}
