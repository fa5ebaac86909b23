//! What a reader must be told because the input may not say it.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use outflank_engine::{Color, Position, variant};

use crate::ParseError;
use crate::error::quoted;

/// How a [`Reader`](crate::Reader) takes input that leaves something open.
///
/// ```
/// use std::io::Cursor;
///
/// use outflank_records::{ReadOptions, Reader};
///
/// let options = ReadOptions { encoding: Some("latin2".parse()?), ..ReadOptions::default() };
/// let reader = Reader::new(Cursor::new(b"Black: \xa3ukasz\nf5d6"))?.with(options);
/// assert_eq!(reader.pick(1)?.item.content.into_record()?.black.name, "Łukasz");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// Where moves are played from if their record names no start.
    pub start: variant::Position,
    /// The side to move on boards that state none.
    pub side: Option<Color>,
    /// What boards are written in, if not in the usual symbols.
    pub symbols: Option<Symbols>,
    /// The encoding of text with no byte-order mark, which is otherwise detected.
    pub encoding: Option<Encoding>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        variant::Position::from(Position::START).into()
    }
}

impl From<variant::Position> for ReadOptions {
    fn from(start: variant::Position) -> Self {
        Self { start, side: None, symbols: None, encoding: None }
    }
}

/// The symbols for an empty square, Black and White, parsed from text such as `0,1,-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbols(pub(crate) [Symbol; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Number(i16),
    Character(char),
}

impl Symbol {
    /// Reads one character, or a whole number, which NumPy may write as `1.` or `1.0e+00`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let is_whole = |number: &f32| number.fract() == 0.0 && number.abs() < 1000.0;
        let has_leading_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match text.parse().ok().filter(|number| is_whole(number) && !has_leading_zero) {
            Some(number) => Some(Self::Number(number as i16)),
            None => text.chars().exactly_one().ok().map(Self::Character),
        }
    }
}

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let symbols: Option<Vec<_>> = text.split(',').map(|it| Symbol::parse(it.trim())).collect();
        let symbols = symbols.filter(|symbols| symbols.iter().all_unique());
        symbols.and_then(|symbols| symbols.try_into().ok()).map(Self).ok_or_else(|| {
            ParseError::new(
                "expected three different numbers or characters for EMPTY,BLACK,WHITE, \
                 such as 0,1,-1",
            )
        })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.0.iter().format_with(",", |symbol, write| match symbol {
            Symbol::Number(number) => write(number),
            Symbol::Character(character) => write(character),
        });
        write!(f, "{symbols}")
    }
}

/// A text encoding, parsed from one of its WHATWG labels, such as `shift_jis` or `latin2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            ParseError::new(format!(
                "{} is not an encoding such as utf-8, windows-1250, shift_jis or gbk",
                quoted(label)
            ))
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
