//! The lines that Cassio sends.

use std::ops::RangeInclusive;

use outflank_engine::{Limits, Position, Score};
use outflank_records::board;

use crate::interpreter::{first_word, quoted};

const PREFIX: &str = "ENGINE-PROTOCOL";
/// The squares and the side to move.
const POSITION_SYMBOLS: usize = 65;

/// What a line asks for, which is known before its arguments are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    /// An empty line, which asks whether the engine is busy.
    Ping,
    Init,
    GetVersion,
    NewPosition,
    MidgameSearch,
    EndgameSearch,
    GetSearchInfos,
    Stop,
    EmptyHash,
    FeedHash,
    Quit,
}

impl Keyword {
    /// The keyword and its arguments.
    pub fn split(line: &str) -> Result<(Self, &str), String> {
        if line.is_empty() {
            return Ok((Self::Ping, ""));
        }
        let command = without_prefix(line)
            .ok_or_else(|| format!("{} does not start with {PREFIX}", quoted(line)))?;
        let (word, arguments) = first_word(command);
        let keyword = match word.to_ascii_lowercase().as_str() {
            "init" => Self::Init,
            "get-version" => Self::GetVersion,
            "new-position" => Self::NewPosition,
            "midgame-search" => Self::MidgameSearch,
            "endgame-search" => Self::EndgameSearch,
            "get-search-infos" => Self::GetSearchInfos,
            "stop" => Self::Stop,
            "empty-hash" => Self::EmptyHash,
            "feed-hash" => Self::FeedHash,
            "quit" => Self::Quit,
            _ => return Err(format!("unknown command {}", quoted(word))),
        };
        Ok((keyword, arguments))
    }
}

pub(super) fn without_prefix(line: &str) -> Option<&str> {
    let (word, rest) = first_word(line);
    word.eq_ignore_ascii_case(PREFIX).then_some(rest)
}

/// A request for the score of a position, if that lies between `alpha` and `beta`.
pub(super) struct Search {
    pub position: Position,
    pub alpha: f64,
    pub beta: f64,
    /// `None` to the end of the game.
    pub depth: Option<u32>,
    precision: u8,
}

impl Search {
    pub fn midgame(arguments: &str) -> Result<Self, String> {
        let (position, [alpha, beta, depth, precision]) =
            split(arguments).ok_or("expected POSITION ALPHA BETA DEPTH PRECISION")?;
        let search = Self::new(&position, alpha, beta, precision)?;
        Ok(Self { depth: Some(whole("depth", depth, 0..=u8::MAX)?.into()), ..search })
    }

    pub fn endgame(arguments: &str) -> Result<Self, String> {
        let (position, [alpha, beta, precision]) =
            split(arguments).ok_or("expected POSITION ALPHA BETA PRECISION")?;
        Self::new(&position, alpha, beta, precision)
    }

    fn new(position: &str, alpha: &str, beta: &str, precision: &str) -> Result<Self, String> {
        let position = board::parse(position).map_err(|error| format!("position: {error}"))?;
        let (alpha, beta) = (discs("alpha", alpha)?, discs("beta", beta)?);
        if alpha > beta {
            return Err(format!("alpha {alpha} is above beta {beta}"));
        }
        // Equal bounds ask on which side of them the score lies, so the score itself must fit inside.
        let (alpha, beta) = if alpha == beta { (alpha - 1.0, beta + 1.0) } else { (alpha, beta) };
        let precision = whole("precision", precision, 0..=100)?;
        Ok(Self { position, alpha, beta, depth: None, precision })
    }

    pub fn limits(&self) -> Limits {
        let (low, high) = (Score::from_f64(self.alpha), Score::from_f64(self.beta));
        let limits = Limits::new().window(low, high).confidence(self.precision);
        self.depth.into_iter().fold(limits, Limits::depth)
    }
}

/// A position, which may have blanks in it, and the `N` words after it.
fn split<const N: usize>(arguments: &str) -> Option<(String, [&str; N])> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let (position, numbers) = words.split_last_chunk()?;
    let position = position.concat();
    (position.chars().count() == POSITION_SYMBOLS).then_some((position, *numbers))
}

fn discs(name: &str, word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("{name} {} is not a number", quoted(word)))
}

fn whole(name: &str, word: &str, range: RangeInclusive<u8>) -> Result<u8, String> {
    word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        format!("{name} {} is not a whole number from {least} to {most}", quoted(word))
    })
}
