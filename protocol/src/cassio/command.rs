//! The lines that Cassio sends.

use outflank_engine::{Limits, Position, Score};
use outflank_records::board;

use crate::interpreter::{first_word, number, quoted};

const PREFIX: &str = "ENGINE-PROTOCOL";
/// The squares and the side to move.
const POSITION_SYMBOLS: usize = 65;

/// What a line asks for, which is known before its arguments are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(super) enum Keyword {
    /// An empty line, which asks whether the engine is busy.
    #[strum(disabled)]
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
        Ok((word.parse().map_err(|_| format!("unknown command {}", quoted(word)))?, arguments))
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
        Ok(Self { depth: Some(whole("depth", depth, u8::MAX)?.into()), ..search })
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
        let precision = whole("precision", precision, 100)?;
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
    number(word, "a number", |discs: &f64| discs.is_finite()).map_err(|why| format!("{name} {why}"))
}

fn whole(name: &str, word: &str, most: u8) -> Result<u8, String> {
    let kind = format!("a whole number from 0 to {most}");
    number(word, &kind, |&value| value <= most).map_err(|why| format!("{name} {why}"))
}
