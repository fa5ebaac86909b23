//! The formats that have a syntax of their own, and the choice among those that are written.

pub(crate) mod annotator;
pub mod board;
pub(crate) mod claim;
pub(crate) mod egaroucid;
pub mod ggf;
pub(crate) mod obf;
pub(crate) mod pgn;
pub(crate) mod quest;
pub(crate) mod replay;
pub(crate) mod sgf;
pub mod transcript;
pub mod variant;
pub mod wthor;
pub(crate) mod wzebra;

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;
use outflank_engine::Game;

use crate::error::quoted;
use crate::{Content, GameTree, ParseError, Record};

/// A format to write games and positions in. A [`Reader`](crate::Reader) reads them all back.
///
/// ```
/// use outflank_records::{Format, Record, transcript};
///
/// let record = Record::new(transcript::parse("F5 D6")?);
/// assert_eq!("transcript".parse::<Format>()?.write(&record), "f5d6\n");
/// assert_eq!(Format::from_path("games.PGN"), Some(Format::Pgn));
/// # Ok::<(), outflank_records::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The moves alone, on one line.
    Transcript,
    /// The format of GGS and NBoard, and the only one with each move's time and estimate.
    Ggf,
    /// The Smart Game Format.
    Sgf,
    /// Chess-style tags and numbered moves.
    Pgn,
    /// A board with any answers. Of a game it holds only the last position.
    Obf,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Transcript, Self::Ggf, Self::Sgf, Self::Pgn, Self::Obf];

    /// The lower-case name, which `parse` takes in either case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Transcript => "transcript",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Pgn => "pgn",
            Self::Obf => "obf",
        }
    }

    /// The format that a file's extension stands for: a format's name, or `txt` for a transcript.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()? {
            extension if extension.eq_ignore_ascii_case("txt") => Some(Self::Transcript),
            extension => extension.parse().ok(),
        }
    }

    /// A game as whole lines, so that another can follow it in the same file.
    pub fn write(self, record: &Record) -> String {
        let game = &record.game;
        let text = match self {
            // An empty line would be no game at all.
            Self::Transcript if game.moves().is_empty() => obf::write(game.start(), &[]),
            Self::Transcript => transcript::write(game),
            Self::Ggf => ggf::write_for_nboard(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Obf => obf::write(game.position().after_forced_pass(), &[]),
        };
        text + "\n"
    }

    /// Like [`write`](Self::write), for anything read. Outside OBF a board is a game of no moves.
    /// Only a transcript can hold a game of Reversi or Annexation.
    pub fn write_content(self, content: &Content) -> Result<String, ParseError> {
        Ok(match content {
            Content::Game(record) => self.write(record),
            Content::Problem(problem) if self == Self::Obf => {
                obf::write(problem.position, &problem.answers) + "\n"
            }
            Content::Problem(problem) => {
                self.write(&Record::new(Game::from_position(problem.position)))
            }
            Content::Variant(game) if self == Self::Transcript => variant::write(game) + "\n",
            Content::Variant(game) => {
                let variant = game.start().variant();
                let reason = format!("a game of {variant} can only be written as a transcript");
                return Err(ParseError::unsupported(reason));
            }
        })
    }

    /// Whether the format has variations, comments and marks, as SGF and PGN do.
    pub const fn holds_variations(self) -> bool {
        matches!(self, Self::Sgf | Self::Pgn)
    }

    /// Like [`write`](Self::write), with the variations, comments, marks and scores where the
    /// format [holds them](Self::holds_variations). GGF gets the main line with its scores.
    pub fn write_tree(self, tree: &GameTree) -> String {
        match self {
            Self::Sgf => sgf::write_tree(tree) + "\n",
            Self::Pgn => pgn::write_tree(tree) + "\n",
            _ => self.write(&tree.main_line()),
        }
    }
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let known = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| {
            let names = Self::ALL.iter().map(|format| format.name()).join(", ");
            ParseError::new(format!("{} is not one of {names}", quoted(name)))
        })
    }
}
