//! Saving one game in a file that may hold others, which stay as they are.

use std::cell::Cell;
use std::io::{self, Cursor, Write};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use outflank_engine::variant::{self, Variant};
use outflank_save::{Kept, Replacement};

use crate::reader::{encoding_of, is_packed};
use crate::{Item, Place, ReadError, Reader};

/// The most lines that a game or board in plain text is looked for in.
const MAX_LINES: usize = 200;

/// What [`save_game`] has done.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The game as the file now has it, which is `was` for the next save to that file.
    pub item: Item,
    /// How many other games the file has.
    pub others: usize,
    /// Where the old file is, if the new one lacks something that it had.
    pub kept: Option<Kept>,
}

/// Saves `text`, which is one game as a [`Format`](crate::Format) writes it.
///
/// `was` is the game as it was read from this file, or last saved in it. The text takes its place,
/// or goes at the end if it is no longer there. Without `was`, the file gets this game alone.
pub fn save_game(path: impl AsRef<Path>, text: &str, was: Option<&Item>) -> io::Result<SavedGame> {
    if was.is_some() && is_packed(path.as_ref()) {
        return Err(io::Error::other("it is a compressed file: save under a new name"));
    }
    let mut file = Replacement::begin(path)?;
    let old = if was.is_some() { file.old_contents()? } else { Vec::new() };
    let edit = match was {
        Some(was) => Collection::new(&old, was).edit(was, text),
        None => Collection::empty().append(text).map(|edit| Edit { loses: true, ..edit }),
    };
    let Edit { bytes, item, others, loses } = edit.ok_or_else(|| {
        io::Error::other("its other games would not stay as they are: save under a new name")
    })?;
    file.write_all(&bytes)?;
    let kept = if loses { file.commit_keeping_old()? } else { file.commit().map(|()| None)? };
    Ok(SavedGame { item, others, kept })
}

/// New contents for the file.
struct Edit {
    bytes: Vec<u8>,
    item: Item,
    others: usize,
    loses: bool,
}

/// The file as it is.
struct Collection<'a> {
    bytes: &'a [u8],
    /// With any byte-order mark.
    text: String,
    encoding: &'static Encoding,
    start: variant::Position,
}

impl<'a> Collection<'a> {
    fn empty() -> Self {
        let start = outflank_engine::Position::START.into();
        Self { bytes: &[], text: String::new(), encoding: UTF_8, start }
    }

    fn new(bytes: &'a [u8], was: &Item) -> Self {
        let encoding = encoding_of(bytes, true);
        let text = encoding.decode_without_bom_handling(bytes).0.into_owned();
        let start = Some(was.content.game().start()).filter(|it| it.variant() != Variant::Othello);
        Self { bytes, text, encoding, start: start.unwrap_or(Self::empty().start) }
    }

    fn edit(&self, was: &Item, game: &str) -> Option<Edit> {
        let places: Vec<(Place, bool)> =
            self.items(self.bytes).map(|item| (item.place, is_same(&item, was))).collect();
        let number = places.iter().position(|&found| found == (was.place, true));
        let replace = |number: usize| {
            let place = places[number].0;
            let earlier = places[..number].iter().filter(|other| other.0 == place).count();
            let (span, game) = (self.span(place, earlier, was)?, game.trim_end());
            // Without blank lines, the next transcript may read as more moves of this one.
            let mut forms = [game.to_owned(), format!("\n{game}\n")].into_iter();
            forms.find_map(|game| self.splice(span.clone(), &game, Some(number)))
        };
        let number = number.or_else(|| places.iter().position(|found| found.1));
        number.and_then(replace).or_else(|| self.append(game))
    }

    fn append(&self, game: &str) -> Option<Edit> {
        let end = self.text.len();
        let gap = match self.text.chars().next_back() {
            None => "",
            Some('\n') => "\n",
            Some(_) => "\n\n",
        };
        self.splice(end..end, &format!("{gap}{game}"), None)
    }

    /// The text of the game at `place`, which has `earlier` games before it on its line.
    fn span(&self, place: Place, earlier: usize, was: &Item) -> Option<Range<usize>> {
        let Place::Line(line) = place else { return None };
        let lines_before = self.text.split_inclusive('\n').take(line as usize - 1);
        let line_start: usize = lines_before.map(str::len).sum();
        let rest = self.text[line_start..].trim_start_matches('\u{feff}');
        let first_line = rest.lines().next()?;
        let span = if is_tag(first_line) {
            0..pgn_length(rest)
        } else if first_line.contains("(;") || first_line.trim_end().ends_with('(') {
            bracketed(rest, earlier)?
        } else {
            let holds_game = |&end: &usize| {
                let item = self.items(&rest.as_bytes()[..end]).next();
                item.is_some_and(|item| item.content.game() == was.content.game())
            };
            0..line_ends(rest).take(MAX_LINES).find(holds_game)?
        };
        let offset = self.text.len() - rest.len();
        Some(offset + span.start..offset + rest[..span.end].trim_end().len())
    }

    /// Puts `game` in `span`, where the game with this `number` was. The result is read back, and
    /// taken only if it has the game and all the others as they were, and no new fault.
    fn splice(&self, span: Range<usize>, game: &str, number: Option<usize>) -> Option<Edit> {
        let stored = self.items(game.as_bytes()).next()?;
        let game = game.replace('\n', if self.text.contains("\r\n") { "\r\n" } else { "\n" });
        let text = [&self.text[..span.start], &game, &self.text[span.end..]].concat();
        let loses = has_words_missing_from(&self.text[span], &game);

        let check = |bytes: Vec<u8>, loses: bool| {
            let faults = [Cell::new(0), Cell::new(0)];
            let sound = |bytes: &[u8], side: usize| {
                let count = &faults[side];
                self.read(bytes).filter_map(|it| it.inspect_err(|_| count.update(|n| n + 1)).ok())
            };
            let (mut old, mut new) = (sound(self.bytes, 0).enumerate(), sound(&bytes, 1));
            let (mut item, mut others) = (None, 0);
            for (at, other) in &mut old {
                let found = new.next()?;
                if Some(at) == number {
                    item = Some(found);
                } else if is_same(&found, &other) {
                    others += 1;
                } else {
                    return None;
                }
            }
            let item = item.or_else(|| new.next())?;
            let is_right = new.next().is_none()
                && faults[1] <= faults[0]
                && item.content.game() == stored.content.game();
            is_right.then_some(Edit { bytes, item, others, loses })
        };
        let is_reversible = encode(&self.text, self.encoding).as_deref() == Some(self.bytes);
        let encoded = encode(&text, self.encoding).filter(|_| is_reversible);
        encoded.and_then(|bytes| check(bytes, loses)).or_else(|| check(text.into_bytes(), true))
    }

    fn items(&self, bytes: &[u8]) -> impl Iterator<Item = Item> + use<> {
        self.read(bytes).flatten()
    }

    /// The items and the faults, without the reader's notes.
    fn read(&self, bytes: &[u8]) -> impl Iterator<Item = Result<Item, ReadError>> + use<> {
        let start = self.start;
        let reader: Result<Reader, ReadError> = Reader::new(Cursor::new(bytes.to_vec()));
        let results = reader.into_iter().flat_map(move |reader| reader.with(start.into()));
        results.filter(|it| !matches!(it, Err(ReadError::Skipped(..) | ReadError::Empty)))
    }
}

fn is_same(one: &Item, other: &Item) -> bool {
    one.content == other.content && one.tree() == other.tree()
}

/// `None` if the encoding lacks a letter.
fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}

/// Whether `old` says something that `new` does not: a move taken back, or a comment or property
/// that the format does not carry.
fn has_words_missing_from(old: &str, new: &str) -> bool {
    let words = |text: &str| {
        let text = text.to_lowercase();
        text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned).counts()
    };
    let (have, new) = (words(new), new.to_lowercase());
    // A transcript is one word, which grows as the game goes on.
    let is_missing = |(word, &count): (&String, &usize)| match have.get(word) {
        Some(&kept) => !word.is_empty() && kept < count,
        None => word.len() < 4 || !new.contains(word),
    };
    words(old).iter().any(is_missing)
}

fn line_ends(text: &str) -> impl Iterator<Item = usize> {
    text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some(*end)
    })
}

fn is_tag(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[');
    name.is_some_and(|name| name.starts_with(char::is_alphabetic)) && line.contains('"')
}

/// A game of PGN ends before the tags of the next, and before any remarks between the two.
fn pgn_length(text: &str) -> usize {
    let (mut length, mut is_past_tags, mut is_in_comment) = (0, false, false);
    for (line, end) in text.split_inclusive('\n').zip(line_ends(text)) {
        if is_tag(line) && is_past_tags && !is_in_comment {
            break;
        }
        is_past_tags |= !is_tag(line);
        if is_in_comment || !(line.trim().is_empty() || line.starts_with(['%', '#', ';'])) {
            length = end;
            if let Some(brace) = line.rmatches(['{', '}']).next().filter(|_| is_past_tags) {
                is_in_comment = brace == "{";
            }
        }
    }
    length
}

/// The record of GGF or SGF that follows `earlier` others.
fn bracketed(text: &str, mut earlier: usize) -> Option<Range<usize>> {
    let (mut start, mut depth, mut is_in_value) = (0, 0, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, is_in_value) {
            (b'\\', true) => _ = bytes.next(),
            (b']', true) => is_in_value = false,
            (b'[', false) if depth > 0 => is_in_value = true,
            (b'(', false) if depth > 0 => depth += 1,
            (b'(', false) if text[at + 1..].trim_start().starts_with(';') => {
                (start, depth) = (at, 1)
            }
            (b')', false) if depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    let Some(left) = earlier.checked_sub(1) else { return Some(start..at + 1) };
                    earlier = left;
                }
            }
            _ => {}
        }
    }
    None
}
