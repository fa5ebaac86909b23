//! Reading a stream whose format is told from its content.

mod chunks;
mod decoding;
mod fields;
mod gather;
mod item;
mod json;
mod line;
mod moves;
mod objects;
mod table;
mod text;
mod tree;
mod window;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use outflank_engine::{Position, variant};

use crate::{ParseError, wthor, wzebra};
use chunks::Chunks;
use decoding::Decoded;
pub use item::{Content, Item};
use text::TextParser;
use window::Window;

/// The longest that one game record can be.
const MAX_RECORD_BYTES: usize = 16 << 20;

/// The games and positions in a file or stream, read as they are asked for.
///
/// It finds transcripts, board strings, diagrams and FEN in any text, table or JSON. It also takes
/// OBF, Zebra scripts, GGF, SGF and PGN, in any mix and any common encoding, and the saved games of
/// WTHOR, WZebra, Egaroucid and Othello Quest. A bad item gives an error and reading goes on.
///
/// ```
/// use outflank_records::Reader;
///
/// let mut items = Reader::from_text("1. F5 d6\n2. C3 d3\n\nf5 a1\n");
/// assert_eq!(items.next().unwrap()?.position().empties(), 56);
/// assert_eq!(
///     items.next().unwrap().unwrap_err().to_string(),
///     "line 4: move 2: a1 flips no disc for White (legal: f4 d6 f6)"
/// );
/// # Ok::<(), outflank_records::ReadError>(())
/// ```
pub struct Reader {
    /// What was found on opening, which comes first.
    ready: VecDeque<Result<Item, ReadError>>,
    stream: Stream,
}

type Source = Box<dyn Read + Send>;

enum Stream {
    Text(Box<Chunks>, Box<TextParser>),
    Wthor { games: wthor::Reader<BufReader<Source>>, names: wthor::Names, count: u64 },
    Ended,
}

impl Reader {
    /// Opens a file. WTHOR games get their names from `WTH.JOU` and `WTH.TRN` in the same folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let mut reader = Self::new(File::open(&path)?)?;
        if let Stream::Wthor { names, .. } = &mut reader.stream {
            let faults;
            (*names, faults) = wthor::Names::beside(path.as_ref());
            let skipped = |fault| Err(ReadError::Skipped(Place::Game(1), fault));
            reader.ready.extend(faults.into_iter().map(skipped));
        }
        Ok(reader)
    }

    /// Reads text that is already in memory.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self::of_text(Decoded::from_text(text.into()))
    }

    /// Reads a stream, which need not be buffered.
    pub fn new(mut source: impl Read + Send + 'static) -> Result<Self, ReadError> {
        // Any more, and a pipe that has sent one short game would wait for its answer.
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        if let Some(what) = foreign_format(&start) {
            return Err(ReadError::Format(what));
        }
        if start == wzebra::SIGNATURE[..4] {
            source.by_ref().take(wzebra::MAX_BYTES).read_to_end(&mut start)?;
        }
        // Its text export may have the same heading.
        if start.starts_with(wzebra::SIGNATURE) && start.contains(&0) {
            let place = Place::Game(1);
            let item = wzebra::parse(&start).map(|record| Item::new(place, record));
            let item = item.map_err(|error| ReadError::Bad(place, error));
            return Ok(Self { ready: [item].into(), stream: Stream::Ended });
        }
        if !wthor::is_header(&start) {
            return Ok(Self::of_text(Decoded::new(start, Box::new(source))));
        }
        let source: Source = Box::new(Cursor::new(start).chain(source));
        let games = wthor::Reader::new(BufReader::new(source))?;
        let stream = Stream::Wthor { games, names: wthor::Names::default(), count: 0 };
        Ok(Self { ready: VecDeque::new(), stream })
    }

    /// Plays moves from `start` wherever their record names none: in transcripts, tables and PGN.
    #[must_use]
    pub fn starting_from(mut self, start: variant::Position) -> Self {
        if let Stream::Text(chunks, _) = &mut self.stream {
            chunks.start = start.into();
        }
        self
    }

    fn of_text(source: Decoded) -> Self {
        let chunks = Box::new(Chunks::new(Window::new(source), Position::START.into()));
        Self { ready: VecDeque::new(), stream: Stream::Text(chunks, Box::default()) }
    }
}

impl Iterator for Reader {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ready.pop_front().or_else(|| match &mut self.stream {
            Stream::Text(chunks, parser) => parser.next(chunks),
            Stream::Wthor { games, names, count } => {
                *count += 1;
                let place = Place::Game(*count);
                let item = |entry| Item::new(place, names.record(entry));
                Some(games.next()?.map(item).map_err(ReadError::from))
            }
            Stream::Ended => None,
        })
    }
}

/// What a file is and what to do with it, if its first four bytes show that it cannot be read.
fn foreign_format(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        b"PK\x03\x04" => "a zip file or an office document: unpack it, or save it as text or CSV",
        [0x1f, 0x8b, ..] | b"BZh9" | b"\xfd7zX" | b"\x28\xb5\x2f\xfd" | b"7z\xbc\xaf" => {
            "a compressed file: unpack it first"
        }
        b"\xd0\xcf\x11\xe0" | b"{\\rt" | b"%PDF" => "a document: save it as plain text or CSV",
        b"\x89PNG" | [0xff, 0xd8, 0xff, _] => "a picture: give the moves or the board as text",
        _ => return None,
    })
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum Place {
    /// A line of text.
    #[display("line {_0}")]
    Line(u64),
    /// A game in a binary file.
    #[display("game {_0}")]
    Game(u64),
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
    /// A title, a game under other rules, or a damaged list of names. It is worth a mention but is no fault.
    #[error("{0}: skipped: {1}")]
    Skipped(Place, ParseError),
    /// A fault in a WTHOR file.
    #[error(transparent)]
    Wthor(#[from] wthor::Error),
    /// A record over the limit. Nothing after it is read.
    #[error("{0}: a record is over the limit of {limit} MiB", limit = MAX_RECORD_BYTES >> 20)]
    TooLong(Place),
    /// A kind of file that is not read.
    #[error("this is {0}")]
    Format(&'static str),
    /// The input ended without an item.
    #[error("there is no game or position in it")]
    Empty,
}
