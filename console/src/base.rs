//! `games`: what was played in the position on the board, in a base of games.

use std::path::{Path, PathBuf};
use std::{fs, io};

use outflank_records::find::{Continuations, Target};
use outflank_records::{Content, ReadError, Reader};
use outflank_study::base;

use super::{Console, files};

/// The files that `games` looks in. They are read afresh each time, so they take no memory.
#[derive(Default)]
pub(super) struct Base {
    named: Vec<PathBuf>,
    /// The file that the last game came from, which serves until the person names others.
    pub loaded: Option<PathBuf>,
}

impl Console {
    /// `names` are files or folders, or empty for the same as before.
    pub(super) fn games(&mut self, names: &str) -> io::Result<()> {
        if !names.is_empty() {
            match game_files(names) {
                Ok(paths) => self.base.named = paths,
                Err(why) => return self.terminal.say(format_args!("Cannot use {why}.")),
            }
        }
        let Base { named, loaded } = &self.base;
        let paths = if named.is_empty() { loaded.as_slice() } else { named }.to_vec();
        let Some(position) = self.sheet.position().othello() else {
            return self.terminal.say("A base holds only games of Othello.");
        };
        if paths.is_empty() {
            return self.terminal.say("Name the files or their folder first: games base.wtb");
        }

        let (target, mut found) = (Target::new(position), Continuations::new(position));
        let mut faults = 0;
        for path in paths {
            let items = match Reader::open(&path) {
                Ok(reader) => files::items(reader, self.start),
                Err(why) => {
                    return self.terminal.say(format_args!("Cannot use {}.", fault(&path, why)));
                }
            };
            for item in items {
                if self.terminal.interrupts.try_recv().is_ok() {
                    return self.terminal.say("Stopped.");
                }
                match item.map(|item| item.content) {
                    Ok(Content::Game(game)) if target.find(&game.game).is_some() => {
                        found.add(&game)
                    }
                    Ok(_) => {}
                    Err(_) => faults += 1,
                }
            }
        }
        if faults > 0 {
            self.terminal.say(format_args!("Games that could not be read: {faults}."))?;
        }
        self.terminal.say(base::table(&found))
    }
}

/// The files among `names`, and those that hold games in the folders among them.
fn game_files(names: &str) -> Result<Vec<PathBuf>, String> {
    let paths = match files::path(names) {
        whole if whole.exists() => vec![whole],
        _ => names.split_whitespace().map(files::path).collect(),
    };
    let mut found = Vec::new();
    for path in paths {
        match fs::read_dir(&path) {
            Ok(entries) => {
                let inside = entries.flatten().map(|entry| entry.path());
                let before = found.len();
                found
                    .extend(inside.filter(|file| file.is_file() && starts_with_game(file).is_ok()));
                if found.len() == before {
                    return Err(fault(&path, "it has no file of games"));
                }
            }
            Err(_) => {
                Reader::open(&path).map_err(|why| fault(&path, why))?;
                found.push(path);
            }
        }
    }
    Ok(found)
}

fn starts_with_game(path: &Path) -> Result<(), ReadError> {
    let mut items = Reader::open(path)?.filter(|item| !matches!(item, Err(ReadError::Skipped(..))));
    items.next().ok_or(ReadError::Empty)?.map(drop)
}

fn fault(path: &Path, why: impl std::fmt::Display) -> String {
    format!("{}: {why}", path.display())
}
