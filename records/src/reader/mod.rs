//! Reading a stream whose format is told from its content.

mod lines;
mod moves;
mod text;

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use outflank_engine::Position;

use crate::{ParseError, Problem, Record, wthor};
use lines::Lines;
use text::TextParser;

/// The longest that one game record can be.
const MAX_RECORD_BYTES: usize = 16 << 20;

/// The games and positions in a file or stream, read as they are asked for.
///
/// It takes transcripts, board strings, diagrams, FEN, OBF, Zebra scripts and GGF, in any mix and
/// in UTF-8, UTF-16 or Latin-1, and WTHOR files. A bad item gives an error and reading goes on.
///
/// ```
/// use outflank_records::Reader;
///
/// let mut items = Reader::from_text("1. F5 d6\n2. C3 d3\n\nf5 a1\n");
/// assert_eq!(items.next().unwrap()?.position().board().empties(), 56);
/// assert_eq!(
///     items.next().unwrap().unwrap_err().to_string(),
///     "line 4: move 2: a1 flips no disc for White (legal: f4 d6 f6)"
/// );
/// # Ok::<(), outflank_records::ReadError>(())
/// ```
pub struct Reader(Format);

type Source = Box<dyn Read + Send>;

enum Format {
    Text(Lines, Box<TextParser>),
    Wthor(wthor::Reader<BufReader<Source>>, u64),
}

impl Reader {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::new(File::open(path)?)
    }

    /// Reads text that is already in memory.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self(Format::Text(Lines::new(&[], Box::new(Cursor::new(text.into()))), Box::default()))
    }

    /// Reads a stream, which need not be buffered.
    pub fn new(mut source: impl Read + Send + 'static) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let source: Source = Box::new(Cursor::new(start.clone()).chain(source));
        Ok(Self(match wthor::is_header(&start) {
            true => Format::Wthor(wthor::Reader::new(BufReader::new(source))?, 0),
            false => Format::Text(Lines::new(&start, source), Box::default()),
        }))
    }
}

impl Iterator for Reader {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Format::Text(lines, parser) => parser.next(lines),
            Format::Wthor(games, count) => {
                *count += 1;
                let place = Place::Game(*count);
                let item =
                    |entry| Item { place, content: Content::Game(Box::new(Record::from(entry))) };
                Some(games.next()?.map(item).map_err(ReadError::from))
            }
        }
    }
}

/// A game or position, and where it was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Where it starts.
    pub place: Place,
    /// What it is.
    pub content: Content,
}

impl Item {
    /// A game's last position, after the pass if one is forced there, or a board as it was given.
    pub fn position(&self) -> Position {
        match &self.content {
            Content::Game(record) => record.game.position().after_forced_pass(),
            Content::Problem(problem) => problem.position,
        }
    }
}

/// What an [`Item`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// A game, finished or not.
    Game(Box<Record>),
    /// A board, perhaps with answers.
    Problem(Problem),
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text.
    Line(u64),
    /// A game in a binary file.
    Game(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Game(number) => write!(f, "game {number}"),
        }
    }
}

/// Why a [`Reader`] has no item to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not read on.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A bad game or position.
    #[error("{0}: {1}")]
    Bad(Place, ParseError),
    /// A title, or a game under other rules. It is worth a mention but is no fault.
    #[error("{0}: skipped: {1}")]
    Skipped(Place, ParseError),
    /// A fault in a WTHOR file.
    #[error(transparent)]
    Wthor(#[from] wthor::Error),
    /// A record over the limit. Nothing after it is read.
    #[error("{0}: a record is over the limit of {limit} MiB", limit = MAX_RECORD_BYTES >> 20)]
    TooLong(Place),
    /// A format that is not read, by its name.
    #[error("this is {0}; give a transcript, a board, GGF, OBF or WTHOR")]
    Format(&'static str),
    /// The input ended without an item.
    #[error("there is no game or position in it")]
    Empty,
}
