//! Games in and out: `set`, `load` and `save`.

use std::io;
use std::path::{Path, PathBuf};

use outflank_book::Opening;
use outflank_engine::Color;
use outflank_engine::variant::Position;
use outflank_records::{Format, Item, Place, ReadError, Reader, variant};

use super::{Console, Sheet, view};

impl Console {
    pub(super) fn set(&mut self, text: &str) -> io::Result<()> {
        match read_line(text, self.start) {
            Ok(item) => self.take_up(item),
            Err(why) => {
                self.terminal.say(format_args!("Cannot set that up: {}", view::sentence(why)))
            }
        }
    }

    /// `argument` is a file's name, perhaps followed by the number of a game in it.
    pub(super) fn load(&mut self, argument: &str) -> io::Result<()> {
        let numbered = argument.rsplit_once(' ').filter(|_| !path(argument).exists());
        let numbered = numbered.and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let (name, number) = numbered.unwrap_or((argument, 1));
        match read(name, number, self.start) {
            Ok((item, has_more)) => {
                if has_more {
                    let next = number + 1;
                    self.terminal.say(format_args!(
                        "This is game {number}. For the next: load {name} {next}"
                    ))?;
                }
                self.base.loaded = Some(path(name));
                self.take_up(item)
            }
            Err(why) => self.terminal.say(format_args!("Cannot load {name}: {why}.")),
        }
    }

    pub(super) fn save(&mut self, name: &str, overwrites: bool) -> io::Result<()> {
        let path = path(name);
        let Some(format) = Format::from_path(&path) else {
            return self.terminal.say("End the name in .ggf, .sgf, .pgn, .txt or .obf.");
        };
        // It may hold many games, even if this one was loaded from it.
        if path.exists() && !overwrites && self.sitting.saved_in.as_ref() != Some(&path) {
            return self.terminal.say(format_args!("{name} exists. To replace it: save! {name}"));
        }
        match write(&self.sheet, format, &path) {
            Ok(how) => {
                self.sitting.saved_in = Some(path);
                self.terminal.say(format_args!("Saved {name}{how}."))
            }
            Err(error) => self.terminal.say(format_args!("Cannot save {name}: {error}.")),
        }
    }

    pub(super) fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        Ok(Reader::open(path)?.starting_from(self.start))
    }

    /// Passes on what the reader has skipped or assumed.
    pub(super) fn note(&mut self, note: impl std::fmt::Display) -> io::Result<()> {
        self.terminal.say(format_args!("Note: {note}."))
    }

    fn take_up(&mut self, item: Item) -> io::Result<()> {
        if let Some(note) = item.content.note() {
            self.terminal.say(format_args!("This is {note}."))?;
        }
        self.begin(Sheet::from_item(item, self.player.settings.clock).map_err(io::Error::other)?);
        let [black, white] = [Color::Black, Color::White].map(|color| self.name(color));
        if !black.is_empty() && !white.is_empty() {
            self.terminal.say(format_args!("{black} (Black) against {white} (White)."))?;
        }
        if let count @ 1.. = self.sheet.variations().len() {
            self.terminal
                .say(format_args!("Variations: {count}. Type variations to list them."))?;
        }
        self.arrive()
    }
}

/// Saves as much of the game as `format` holds, and says what that is unless it is all.
fn write(sheet: &Sheet, format: Format, path: &Path) -> io::Result<&'static str> {
    let Some(sheet) = sheet.othello() else {
        let mut whole = sheet.clone();
        whole.seek(usize::MAX);
        variant::save(&whole.variant_game(), path)?;
        return Ok(match (sheet.is_annotated(), format) {
            (false, Format::Transcript) => "",
            (false, _) => " as a transcript, the one format that holds this variant",
            (true, _) => {
                " as a transcript of this line alone: no format holds more of this variant"
            }
        });
    };
    if format.holds_variations() {
        let mut tree = sheet.tree();
        tree.header.result = tree.main_line().outcome();
        return format.save_tree(&tree, path).map(|()| "");
    }
    let mut record = sheet.record();
    record.result = record.outcome();
    format.save(&record, path)?;
    Ok(match sheet.is_annotated() {
        true => " with this line alone. To keep variations and comments, save as .sgf or .pgn",
        false => "",
    })
}

/// The game, board or opening in `text`.
fn read_line(text: &str, start: Position) -> Result<Item, String> {
    let text = Opening::spell_out(text).map_err(|error| error.to_string())?;
    let item = items(Reader::from_text(text), start).next().unwrap_or(Err(ReadError::Empty));
    item.map_err(|error| match error {
        ReadError::Bad(Place::Line(1), why) => why.to_string(),
        error => error.to_string(),
    })
}

/// The item with this number, counted from 1, and whether anything follows it.
fn read(name: &str, number: usize, start: Position) -> Result<(Item, bool), String> {
    let mut items = open(name, start)?;
    let item = number.checked_sub(1).and_then(|before| items.nth(before));
    let item = item.ok_or_else(|| format!("it has no game {number}"))?;
    Ok((item.map_err(|error| error.to_string())?, items.next().is_some()))
}

fn open(
    name: &str,
    start: Position,
) -> Result<impl Iterator<Item = Result<Item, ReadError>> + use<>, String> {
    Ok(items(Reader::open(path(name)).map_err(|error| error.to_string())?, start))
}

/// What `reader` finds, without its remarks on titles and the like.
pub(super) fn items(
    reader: Reader,
    start: Position,
) -> impl Iterator<Item = Result<Item, ReadError>> {
    reader.starting_from(start).filter(|item| !matches!(item, Err(ReadError::Skipped(..))))
}

/// A name as a shell would take it: a terminal puts quotes round a file that is dropped on it.
pub(super) fn path(name: &str) -> PathBuf {
    let name = name.trim().trim_matches(['"', '\'']);
    let at_home = name.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
