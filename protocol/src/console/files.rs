//! Games in and out: `set`, `load` and `save`.

use std::io;
use std::path::PathBuf;

use outflank_engine::Color;
use outflank_engine::variant::Position;
use outflank_records::{Format, Item, Place, ReadError, Reader, variant};

use super::Console;

impl Console {
    pub(super) fn set(&mut self, text: &str) -> io::Result<()> {
        match items(Reader::from_text(text), self.start).next().unwrap_or(Err(ReadError::Empty)) {
            Ok(item) => self.take_up(item),
            Err(ReadError::Bad(Place::Line(1), why)) => {
                self.terminal.say(format_args!("Cannot set that up: {why}."))
            }
            Err(error) => self.terminal.say(format_args!("Cannot set that up: {error}.")),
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
                self.take_up(item)
            }
            Err(why) => self.terminal.say(format_args!("Cannot load {name}: {why}.")),
        }
    }

    /// Saves the whole game, moves that can be redone included.
    pub(super) fn save(&mut self, name: &str, overwrites: bool) -> io::Result<()> {
        let path = path(name);
        let Some(format) = Format::from_path(&path) else {
            return self.terminal.say("End the name in .ggf, .sgf, .pgn, .txt or .obf.");
        };
        // It may hold many games, even if this one was loaded from it.
        if path.exists() && !overwrites && self.saved_in.as_ref() != Some(&path) {
            return self.terminal.say(format_args!("{name} exists. To replace it: save! {name}"));
        }
        let (saved, how) = match self.history.record() {
            Some(mut record) => {
                record.result = record.outcome();
                (format.save(&record, &path), "")
            }
            None => {
                let how = " as a transcript, the one format that holds this variant";
                let is_asked_for = format == Format::Transcript;
                (variant::save(self.history.whole(), &path), if is_asked_for { "" } else { how })
            }
        };
        match saved {
            Ok(()) => {
                self.saved_in = Some(path);
                self.terminal.say(format_args!("Saved {name}{how}."))
            }
            Err(error) => self.terminal.say(format_args!("Cannot save {name}: {error}.")),
        }
    }

    fn take_up(&mut self, item: Item) -> io::Result<()> {
        if let Some(note) = item.content.note() {
            self.terminal.say(format_args!("This is {note}."))?;
        }
        self.begin(item.content);
        let [black, white] = [Color::Black, Color::White].map(|color| self.name(color));
        if !black.is_empty() && !white.is_empty() {
            self.terminal.say(format_args!("{black} (Black) against {white} (White)."))?;
        }
        self.pass_if_forced()?;
        self.hand_over()
    }
}

/// The item with this number, counted from 1, and whether anything follows it.
fn read(name: &str, number: usize, start: Position) -> Result<(Item, bool), String> {
    let mut items = items(Reader::open(path(name)).map_err(|error| error.to_string())?, start);
    let item = number.checked_sub(1).and_then(|before| items.nth(before));
    let item = item.ok_or_else(|| format!("it has no game {number}"))?;
    Ok((item.map_err(|error| error.to_string())?, items.next().is_some()))
}

/// What `reader` finds, without its remarks on titles and the like.
fn items(reader: Reader, start: Position) -> impl Iterator<Item = Result<Item, ReadError>> {
    reader.starting_from(start).filter(|item| !matches!(item, Err(ReadError::Skipped(..))))
}

/// A name as a shell would take it: a terminal puts quotes round a file that is dropped on it.
fn path(name: &str) -> PathBuf {
    let name = name.trim().trim_matches(['"', '\'']);
    let at_home = name.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
