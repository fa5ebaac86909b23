//! The `INPUT` arguments: files, standard input, `start`, an opening's name, or the text itself.

use std::fmt::Display;
use std::io;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use outflank_book::{Opening, UnknownOpening};
use outflank_engine::variant::{Position, Variant};
use outflank_records::{Content, Item, Place, ReadError, Reader, wthor};

/// Something read from the inputs.
pub enum Input {
    /// A game or position, and the name of its source: none for text given as an argument.
    Item(Option<Arc<str>>, Item),
    /// A bad game or position, or a source that cannot be read.
    Fault(String),
    /// Something that was passed over or assumed, which is no fault.
    Remark(String),
}

/// Whether `argument` is standard input or a named pipe, where more may be a long time coming.
pub fn is_stream(argument: &Path) -> bool {
    argument == Path::new("-") || argument.metadata().is_ok_and(|file| !file.is_file())
}

/// Everything in `arguments`, in order, read as it is asked for. Moves that name no start are
/// played from `start`.
pub fn read(arguments: Vec<PathBuf>, start: Position) -> impl Iterator<Item = Input> + Send {
    arguments.into_iter().flat_map(move |argument| -> Box<dyn Iterator<Item = Input> + Send> {
        match open(&argument, start) {
            Ok((source, Ok(reader))) => Box::new(read_source(source, reader, start)),
            Ok((source, Err(error))) => Box::new(iter::once(classify(&source, Err(error)))),
            Err(unknown) => Box::new(iter::once(Input::Fault(unknown.to_string()))),
        }
    })
}

/// Refuses Othello where another variant was asked for: its scores would answer another question.
pub fn check_rules(content: &Content, start: Position) -> anyhow::Result<()> {
    let wanted = start.variant();
    if wanted == Variant::Othello {
        return Ok(());
    }
    match content.game() {
        game if game.start().variant() == wanted => Ok(()),
        game if game.start().variant() == Variant::Othello && game.moves().len() == 0 => {
            bail!(
                "a board does not show the discs that each side has left in {wanted}: give the moves"
            )
        }
        game => bail!("this is a game of {}, not {wanted}", game.start().variant()),
    }
}

/// A message about an item, after its file and place if it came from a file.
pub fn locate(source: &Option<Arc<str>>, place: Place, message: impl Display) -> String {
    match source {
        Some(source) => format!("{source}: {place}: {message}"),
        None => message.to_string(),
    }
}

fn read_source(
    source: Option<Arc<str>>,
    reader: Reader,
    start: Position,
) -> impl Iterator<Item = Input> + Send {
    let mut has_noted = false;
    reader
        .starting_from(start)
        .flat_map(move |item| {
            let Ok(Item { place, content, .. }) = &item else {
                return [None, Some(classify(&source, item))];
            };
            if let Err(why) = check_rules(content, start) {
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

/// A source's name and its reader.
type Opened = (Option<Arc<str>>, Result<Reader, ReadError>);

fn open(argument: &Path, start: Position) -> Result<Opened, UnknownOpening> {
    if argument == Path::new("-") {
        return Ok((Some("standard input".into()), Reader::new(io::stdin())));
    }
    Ok(match argument.to_str() {
        Some(word) if word.eq_ignore_ascii_case("start") => {
            let text = match start.variant() {
                Variant::Othello => start.to_string(),
                variant => format!("{};", variant.name()),
            };
            (None, Ok(Reader::from_text(text)))
        }
        Some(text) if !argument.exists() && !names_a_file(text) => {
            (None, Ok(Reader::from_text(Opening::spell_out(text)?)))
        }
        _ => (Some(argument.to_string_lossy().into()), Reader::open(argument)),
    })
}

/// Whether `text` is more likely a mistyped path than a game, so that the error should say so.
fn names_a_file(text: &str) -> bool {
    let is_word = |text: &str| text.len() > 2 && text.chars().all(char::is_alphabetic);
    let has_extension =
        text.rsplit_once('.').is_some_and(|(_, end)| end.len() <= 5 && is_word(end));
    let is_fen =
        text.split('/').nth(1).is_some_and(|row| row.chars().all(|c| "pP12345678".contains(c)));
    let is_path = has_extension || (text.contains(['/', '\\']) && !is_fen);
    is_path && !text.contains(['\n', '[', '{']) && !Reader::from_text(text).any(|item| item.is_ok())
}

fn classify(source: &Option<Arc<str>>, item: Result<Item, ReadError>) -> Input {
    let message = |error: &ReadError| match (source, error) {
        (Some(source), _) => format!("{source}: {error}"),
        (None, ReadError::Bad(Place::Line(1), why)) => why.to_string(),
        (None, ReadError::Empty) => "an argument has no game or position in it".to_string(),
        (None, _) => error.to_string(),
    };
    match item {
        Ok(item) => Input::Item(source.clone(), item),
        // A wildcard for a WTHOR folder brings the lists of names along.
        Err(error @ (ReadError::Skipped(..) | ReadError::Wthor(wthor::Error::Names))) => {
            Input::Remark(message(&error))
        }
        Err(error) => Input::Fault(message(&error)),
    }
}
