//! Reading a stream whose format is told from its content.

mod archive;
mod chunks;
mod collection;
mod decoding;
mod error;
mod json_extent;
mod paths;
mod sgf_extent;
mod window;

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use crate::error::Kind;
use crate::extract::{TextParser, json};
use crate::formats::{wthor, wzebra};
use crate::{Item, ParseError, ReadOptions};
use archive::{Packing, Usage};
pub(crate) use chunks::{Chunk, Chunks, Numbered};
use collection::{Collection, Files};
use decoding::Decoded;
pub(crate) use decoding::encoding_of;
pub use error::{Place, ReadError};
pub(crate) use paths::is_packed;
pub(crate) use window::Window;

/// The longest that one game record can be.
const MAX_RECORD_BYTES: usize = 16 << 20;
const DOCUMENT: &str = "a document or a spreadsheet: save it as plain text or CSV";

/// The games and positions in a file or stream, read as they are asked for.
///
/// It finds transcripts, board strings, diagrams and FEN in any text, table or JSON. It also takes
/// OBF, Zebra scripts, GGF, SGF and PGN, in any mix and any common encoding, and the saved games of
/// WTHOR, WZebra, Egaroucid and Othello Quest, all of them also in zip, gzip or bzip2. A bad item
/// gives an error and reading goes on.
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
    options: ReadOptions,
    /// What comes before the rest of the stream.
    ready: VecDeque<Result<Item, ReadError>>,
    stream: Stream,
}

type Source = Box<dyn Read + Send>;

enum Stream {
    Text(Box<Chunks>, Box<TextParser>),
    Json(serde_json::Value),
    Wthor { games: wthor::Reader<BufReader<Source>>, names: wthor::Names, count: u64 },
    Files(Box<Collection>),
    Ended,
}

/// What a stream has from the folder or archive that it is in.
#[derive(Clone, Default)]
struct Origin {
    usage: Usage,
    /// Reads WTHOR's lists of names, which only its games need.
    names: Option<Arc<dyn Fn() -> wthor::Names + Send + Sync>>,
}

/// What a reader reads, from [`Reader::unpack`].
pub enum Unpacked {
    /// The bytes of a text, in its own encoding.
    Text(Box<dyn Read + Send>),
    /// The name and the reader of each file in a folder or a zip file.
    Files(Box<dyn Iterator<Item = (String, Result<Reader, ReadError>)> + Send>),
    /// A binary format, or what is in memory already.
    Other(Box<Reader>),
}

/// One item of a file, from [`Reader::pick`].
#[derive(Clone, Debug)]
pub struct Picked {
    /// The game or position.
    pub item: Item,
    /// What to tell the user: text around it that was skipped, and what was assumed or left out.
    pub notes: Vec<String>,
    /// Whether another item, sound or not, follows it.
    pub has_more: bool,
}

impl Reader {
    /// Reads a stream, which need not be buffered, or bytes in a [`Cursor`].
    pub fn new(source: impl Read + Send + 'static) -> Result<Self, ReadError> {
        Self::of_stream(Box::new(source), Origin::default())
    }

    /// Reads text that is already in memory.
    pub fn from_text(text: impl Into<String>) -> Self {
        Self::of_text(Decoded::from_text(text.into()))
    }

    /// Reads files that are in memory, each with its name, as if they were in one folder.
    pub fn from_files(files: Vec<(String, Vec<u8>)>) -> Self {
        let (lists, games): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(name, _)| wthor::Names::is_list(name));
        let names = move || {
            let mut names = wthor::Names::default();
            lists.iter().for_each(|(name, bytes)| names.add_list(name, || Ok(&bytes[..])));
            names
        };
        let names: Arc<dyn Fn() -> wthor::Names + Send + Sync> = Arc::new(names);
        Self::of_files(Box::new(games.into_iter().map(move |(name, bytes)| {
            let origin = Origin { names: Some(Arc::clone(&names)), ..Origin::default() };
            (name, Self::of_stream(Box::new(Cursor::new(bytes)), origin))
        })))
    }

    /// Reads JSON that has already been parsed.
    pub fn from_json(value: serde_json::Value) -> Self {
        Self::of(Stream::Json(value))
    }

    /// Sets the options, before the first item is read.
    #[must_use]
    pub fn with(mut self, options: ReadOptions) -> Self {
        if let Stream::Text(chunks, _) = &mut self.stream {
            chunks.set_options(options);
        }
        Self { options, ..self }
    }

    /// Gives up what it would read, for a caller that has lines of its own. This must come before
    /// the first item is read.
    pub fn unpack(mut self) -> Unpacked {
        match self.stream {
            Stream::Files(collection) => Unpacked::Files(collection.into_files()),
            Stream::Text(ref mut chunks, _) => {
                chunks.take_bytes().map_or(Unpacked::Other(Box::new(self)), Unpacked::Text)
            }
            _ => Unpacked::Other(Box::new(self)),
        }
    }

    /// Whether a stream that starts with these bytes is zip, gzip or bzip2.
    pub fn is_packed(start: &[u8]) -> bool {
        Packing::of(start).is_some()
    }

    /// The item with this number, counted from 1, with its notes. Bad items are counted too.
    pub fn pick(mut self, number: usize) -> Result<Picked, ReadError> {
        const MAX_NOTES: usize = 10;
        let mut notes: Vec<ReadError> = Vec::new();
        let mut next = |notes: &mut Vec<ReadError>| loop {
            match self.next()? {
                Err(ReadError::Skipped(..)) if notes.len() == MAX_NOTES => {}
                Err(note @ ReadError::Skipped(..)) => notes.push(note),
                result => return Some(result),
            }
        };
        let missing =
            || ReadError::Bad(Place::File, ParseError::new(format!("it has no game {number}")));
        for _ in 0..number.checked_sub(1).ok_or_else(missing)? {
            next(&mut notes).ok_or_else(missing)?.ok();
            // Of the notes before earlier items, only those on the whole file still apply.
            notes.retain(|it| matches!(it, ReadError::Skipped(_, why) if why.kind == Kind::Note));
        }
        let item = match (next(&mut notes), notes.last()) {
            (Some(item), _) => item?,
            (None, Some(ReadError::Skipped(place, why))) if number == 1 => {
                return Err(ReadError::Bad(*place, why.clone()));
            }
            (None, _) => return Err(missing()),
        };
        let has_more = next(&mut notes).is_some();
        let own = item.content.note().map(String::from).into_iter().chain(item.left_out());
        let notes = notes.iter().map(ReadError::to_string).chain(own).collect();
        Ok(Picked { item, notes, has_more })
    }

    fn of_stream(mut source: Source, origin: Origin) -> Result<Self, ReadError> {
        const TAR_MARK: usize = 257;
        let mut start = first_bytes(&mut source)?;
        if start == wzebra::SIGNATURE[..4] {
            source.by_ref().take(wzebra::MAX_BYTES).read_to_end(&mut start)?;
        } else if origin.usage.is_in_archive() {
            source.by_ref().take(2 * TAR_MARK as u64).read_to_end(&mut start)?;
        }
        if start.get(TAR_MARK..).is_some_and(|rest| rest.starts_with(b"ustar")) {
            return Err(ReadError::Format("a tar archive: unpack it, and give its folder"));
        }
        if let Some(what) = foreign_format(&start) {
            return Err(ReadError::Format(what));
        }
        // Its text export may have the same heading.
        if start.starts_with(wzebra::SIGNATURE) && start.contains(&0) {
            let place = Place::Game(1);
            let item = wzebra::parse(&start).map(|record| Item::new(place, record));
            return Ok(Self::of_results([item.map_err(|error| ReadError::Bad(place, error))]));
        }
        let packing = Packing::of(&start);
        if packing.is_none() && !wthor::is_header(&start) {
            return Ok(Self::of_text(Decoded::new(start, source)));
        }
        let source: Source = Box::new(Cursor::new(start).chain(source));
        if let Some(packing) = packing {
            return archive::open(packing, source, origin);
        }
        let games = wthor::Reader::new(BufReader::new(source))?;
        let mut names = origin.names.map(|read| read()).unwrap_or_default();
        let note = |fault| Err(ReadError::Skipped(Place::Game(1), fault));
        let ready = names.faults.drain(..).map(note).collect();
        Ok(Self { ready, ..Self::of(Stream::Wthor { games, names, count: 0 }) })
    }

    fn of_text(source: Decoded) -> Self {
        Self::of(Stream::Text(Box::new(Chunks::new(Window::new(source))), Box::default()))
    }

    fn of_files(files: Files) -> Self {
        Self::of(Stream::Files(Box::new(Collection::new(files))))
    }

    fn of_results(results: impl IntoIterator<Item = Result<Item, ReadError>>) -> Self {
        Self { ready: results.into_iter().collect(), ..Self::of(Stream::Ended) }
    }

    fn of(stream: Stream) -> Self {
        Self { options: ReadOptions::default(), ready: VecDeque::new(), stream }
    }
}

impl Iterator for Reader {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(result) = self.ready.pop_front() {
            return Some(result);
        }
        match &mut self.stream {
            Stream::Text(chunks, parser) => {
                let result = parser.next(chunks);
                let Some(note) = chunks.take_note() else { return result };
                self.ready.extend(result);
                Some(Err(ReadError::Skipped(Place::File, note)))
            }
            Stream::Json(value) => {
                let found = json::search(value, self.options.into());
                *self = Self::of_results(found.into_iter().map(|it| Item::placed(1, it)));
                self.ready.pop_front()
            }
            Stream::Wthor { games, names, count } => {
                *count += 1;
                let place = Place::Game(*count);
                let item = |entry| Item::new(place, names.record(entry));
                Some(games.next()?.map(item).map_err(ReadError::from))
            }
            Stream::Files(collection) => collection.next(self.options),
            Stream::Ended => None,
        }
    }
}

/// Enough to tell a file's kind. With any more, a pipe that has sent one short game would wait.
fn first_bytes(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// What a file is and what to do with it, if its first four bytes show that it cannot be read.
fn foreign_format(start: &[u8]) -> Option<&'static str> {
    Some(match start.get(..4)? {
        b"\xfd7zX" | b"\x28\xb5\x2f\xfd" | b"7z\xbc\xaf" | b"Rar!" => {
            "a compressed file, but not zip, gzip or bzip2: unpack it first"
        }
        b"\xd0\xcf\x11\xe0" | b"{\\rt" | b"%PDF" => DOCUMENT,
        b"\x89PNG" | [0xff, 0xd8, 0xff, _] => "a picture: give the moves or the board as text",
        _ => return None,
    })
}
