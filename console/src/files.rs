//! Games in and out: `set`, `load` and `save`.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use outflank_engine::Color;
use outflank_player::read;
use outflank_records::{Format, Item, Picked, Place, ReadError, Reader, save_game};
use outflank_save::is_same_file;

use super::{Console, Sheet, view};

/// A file that has the game on the board, perhaps among others.
pub(super) struct FileCopy {
    pub path: PathBuf,
    /// The game as it stands there.
    pub item: Item,
    /// Whether the person has saved it there, and so need not be asked again.
    pub was_saved: bool,
}

impl Console {
    pub(super) fn set(&mut self, text: &str) -> io::Result<()> {
        let reader = read::text(text, self.reading).map_err(|unknown| unknown.to_string());
        let picked = reader.and_then(|reader| {
            reader.pick(1).map_err(|error| match error {
                ReadError::Bad(Place::Line(1), why) => why.to_string(),
                error => error.to_string(),
            })
        });
        match picked {
            Ok(picked) => self.take_up(picked),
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
        let path = path(name);
        let picked = match self.open(&path).and_then(|reader| reader.pick(number)) {
            Ok(picked) => picked,
            Err(why) => return self.terminal.say(format_args!("Cannot load {name}: {why}.")),
        };
        if picked.has_more {
            let next = number + 1;
            self.terminal
                .say(format_args!("This is game {number}. For the next: load {name} {next}"))?;
        }
        let item = picked.item.clone();
        self.take_up(picked)?;
        let file = match &item.file {
            Some(file) if path.is_dir() => path.join(&**file),
            _ => path.clone(),
        };
        self.state.copies.push(FileCopy { path: file, item, was_saved: false });
        self.base.loaded = Some(path);
        Ok(())
    }

    /// Takes the game's place in a file that has it. Any other file is kept beside the new one.
    pub(super) fn save(&mut self, name: &str, overwrites: bool) -> io::Result<()> {
        let path = path(name);
        let Some(format) = Format::from_path(&path) else {
            return self.terminal.say("End the name in .ggf, .sgf, .pgn, .txt or .obf.");
        };
        let copy = self.state.copies.iter().find(|copy| is_same_file(&copy.path, &path));
        if path.exists() && !overwrites && !copy.is_some_and(|copy| copy.was_saved) {
            let state = if copy.is_some() { "has this game" } else { "exists" };
            return self.terminal.say(format_args!("{name} {state}. To replace it: save! {name}"));
        }
        let (text, shortfall) = self.sheet.write(format);
        let saved = match save_game(&path, &text, copy.map(|copy| &copy.item)) {
            Ok(saved) => saved,
            Err(error) => return self.terminal.say(format_args!("Cannot save {name}: {error}.")),
        };
        self.state.copies.retain(|copy| !is_same_file(&copy.path, &path));
        self.state.copies.push(FileCopy { path, item: saved.item, was_saved: true });
        match shortfall {
            Some(how) => self.terminal.say(format_args!("Saved {name} {how}."))?,
            None => {
                self.state.work.mark_saved(&self.sheet);
                self.terminal.say(format_args!("Saved {name}."))?;
            }
        }
        if let others @ 1.. = saved.others {
            self.terminal.say(format_args!("Other games in it, which are unchanged: {others}."))?;
        }
        saved.kept.into_iter().try_for_each(|kept| self.note(kept))
    }

    pub(super) fn open(&self, path: &Path) -> Result<Reader, ReadError> {
        Ok(Reader::open(path)?.with(self.reading))
    }

    /// Passes on what was skipped, assumed or kept in reading or writing a file.
    pub(super) fn note(&mut self, note: impl Display) -> io::Result<()> {
        self.terminal.say(format_args!("Note: {}", view::sentence(note.to_string())))
    }

    /// Names the players and counts the variations of a game that has just been put on the board.
    pub(super) fn introduce(&mut self) -> io::Result<()> {
        let [black, white] = Color::ALL.map(|color| self.name(color));
        if !black.is_empty() && !white.is_empty() {
            self.terminal.say(format_args!("{black} (Black) against {white} (White)."))?;
        }
        if let count @ 1.. = self.sheet.variations().len() {
            self.terminal
                .say(format_args!("Variations: {count}. Type variations to list them."))?;
        }
        self.arrive()
    }

    fn take_up(&mut self, Picked { item, notes, .. }: Picked) -> io::Result<()> {
        self.begin(Sheet::from_item(item, self.player.settings.clock).map_err(io::Error::other)?)?;
        notes.into_iter().try_for_each(|note| self.note(note))?;
        self.introduce()?;
        // A forced pass at its end is no work of the person's.
        self.state.work.mark_saved(&self.sheet);
        Ok(())
    }
}

/// A name as a shell would take it: a terminal puts quotes round a file that is dropped on it.
pub(super) fn path(name: &str) -> PathBuf {
    let name = name.trim().trim_matches(['"', '\'']);
    let at_home = name.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest))
}
