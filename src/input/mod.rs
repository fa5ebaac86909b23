//! The `INPUT` arguments: files, folders, patterns, standard input, `start`, an opening's name, or
//! the text itself.

mod flags;
mod found;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use outflank_engine::variant::{Position, Variant};
use outflank_player::read;
use outflank_records::{Item, Place, ReadError, Reader, Unpacked, wthor};

pub use flags::{add_flags, colors, options, take_flags};
pub use found::{Found, Input, locate, records};

pub const STANDARD_INPUT: &str = "standard input";

pub type Bytes = Box<dyn Read + Send>;

/// Whether an argument is standard input or a named pipe, where more may be a long time coming.
pub fn has_stream(arguments: &[PathBuf]) -> bool {
    let is_pipe =
        |path: &PathBuf| path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir());
    arguments.iter().any(|path| path == Path::new("-") || is_pipe(path))
}

/// Everything in `arguments`, in order, read as it is asked for. Moves that name no start are
/// played from `start`.
pub fn read(arguments: Vec<PathBuf>, start: Position) -> impl Iterator<Item = Input> + Send {
    expand(arguments).flat_map(move |argument| -> Box<dyn Iterator<Item = Input> + Send> {
        let (source, reader) = match Argument::of(&argument) {
            Argument::StandardInput => (Some(STANDARD_INPUT.into()), Reader::new(io::stdin())),
            Argument::File(path) => (Some(path.to_string_lossy().into()), Reader::open(path)),
            Argument::Text(text) => match read::text(text, options(start)) {
                Ok(reader) => (None, Ok(reader)),
                Err(unknown) => return Box::new(iter::once(Input::Fault(unknown.to_string()))),
            },
        };
        Box::new(read_source(source, items(reader, start), start))
    })
}

/// `arguments` with each pattern replaced by its files, as a shell would have done.
pub fn expand(arguments: Vec<PathBuf>) -> impl Iterator<Item = PathBuf> + Send {
    arguments.into_iter().flat_map(|argument| {
        let is_pattern = !argument.exists() && matches!(Argument::of(&argument), Argument::File(_));
        let files = if is_pattern { Reader::files(&argument) } else { Vec::new() };
        if files.is_empty() { vec![argument] } else { files }
    })
}

/// The name and the content of an argument that may hold lines of JSON.
pub fn unpack(argument: &Path) -> Option<(Arc<str>, Result<Unpacked, ReadError>)> {
    Some(match Argument::of(argument) {
        Argument::StandardInput => (STANDARD_INPUT.into(), unpack_stream(io::stdin())),
        Argument::File(path) if has_stream(&[path.into()]) => {
            (path.to_string_lossy().into(), unpack_stream(File::open(path).ok()?))
        }
        Argument::File(path) => {
            (path.to_string_lossy().into(), Reader::open(path).map(Reader::unpack))
        }
        Argument::Text(text) if text.starts_with('{') => {
            ("an argument".into(), Ok(Unpacked::Text(Box::new(Cursor::new(text.to_string())))))
        }
        Argument::Text(_) => return None,
    })
}

/// A reader waits for four bytes, and a line that awaits its answer may be shorter.
fn unpack_stream(stream: impl Read + Send + 'static) -> Result<Unpacked, ReadError> {
    // With a smaller buffer, a short read would pass for a pause in the input.
    let mut stream = BufReader::with_capacity(1 << 20, stream);
    match Reader::is_packed(stream.fill_buf()?) {
        true => Reader::new(stream).map(Reader::unpack),
        false => Ok(Unpacked::Text(Box::new(stream))),
    }
}

/// What `reader` finds, or else why it could not be opened.
pub fn items(
    reader: Result<Reader, ReadError>,
    start: Position,
) -> impl Iterator<Item = Result<Item, ReadError>> + Send {
    let (reader, error) = reader.map_or_else(|error| (None, Some(error)), |it| (Some(it), None));
    error.map(Err).into_iter().chain(reader.into_iter().flat_map(move |it| it.with(options(start))))
}

/// The `items` of one source, with its faults and remarks put into words.
pub fn read_source(
    source: Option<Arc<str>>,
    items: impl Iterator<Item = Result<Item, ReadError>> + Send,
    start: Position,
) -> impl Iterator<Item = Input> + Send {
    let mut has_noted = false;
    items
        .flat_map(move |item| {
            let source = match (&source, item.as_ref().ok().and_then(|item| item.file.as_ref())) {
                (Some(outer), Some(file)) => Some(format!("{outer}: {file}").into()),
                (outer, file) => outer.as_ref().or(file).cloned(),
            };
            let Ok(Item { place, content, .. }) = &item else {
                return [None, Some(classify(&source, item))];
            };
            if let Err(why) = read::check_rules(content, start) {
                return [None, Some(Input::Fault(locate(&source, *place, why)))];
            }
            // Once is enough for a file that is full of such games.
            let note = content.note().filter(|_| !std::mem::replace(&mut has_noted, true));
            [
                note.map(|note| Input::Remark(locate(&source, *place, note))),
                Some(classify(&source, item)),
            ]
        })
        .flatten()
}

/// What an `INPUT` stands for.
pub enum Argument<'a> {
    StandardInput,
    File(&'a Path),
    Text(&'a str),
}

impl<'a> Argument<'a> {
    pub fn of(argument: &'a Path) -> Self {
        match argument.to_str() {
            Some("-") => Self::StandardInput,
            Some(word) if word.eq_ignore_ascii_case("start") => Self::Text(word),
            Some(text) if !Reader::can_find(argument) && !names_a_file(text) => Self::Text(text),
            _ => Self::File(argument),
        }
    }
}

/// Whether `text` is more likely a mistyped path than a game, so that the error should say so.
fn names_a_file(text: &str) -> bool {
    let is_word = |text: &str| text.len() > 2 && text.chars().all(char::is_alphabetic);
    let is_extension = |end: &str| (end.len() <= 5 && is_word(end)) || ["gz", "bz2"].contains(&end);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end));
    let is_fen =
        text.split('/').nth(1).is_some_and(|row| row.chars().all(|c| "pP12345678".contains(c)));
    let is_path = has_extension || (text.contains(['/', '\\']) && !is_fen);
    // The reader would find a game in `games/f5d6c3.txt`, with the rest as its label.
    let is_input = || match !text.contains("://") && (has_extension || !text.contains(' ')) {
        true => outflank_records::transcript::parse(text).is_ok(),
        false => {
            Reader::from_text(text).with(options(Variant::Othello.start())).any(|it| it.is_ok())
        }
    };
    is_path && !text.contains(['\n', '[', '{']) && !is_input()
}

fn classify(source: &Option<Arc<str>>, item: Result<Item, ReadError>) -> Input {
    let message = |error: &ReadError| match (source, error) {
        (Some(source), _) => format!("{source}: {error}"),
        (None, ReadError::Bad(Place::Line(1), why)) => why.to_string(),
        (None, ReadError::Empty) => "an argument has no game or position in it".to_string(),
        (None, _) => error.to_string(),
    };
    match item {
        Ok(item) => Input::Item(Found { source: source.clone(), item }),
        // A wildcard for a WTHOR folder brings the lists of names along.
        Err(error @ (ReadError::Skipped(..) | ReadError::Wthor(wthor::Error::Names))) => {
            Input::Remark(message(&error))
        }
        Err(error) => Input::Fault(message(&error)),
    }
}
