//! `games`: what was played in the position on the board, in a base of games.

use std::io;
use std::path::PathBuf;

use outflank_records::find::{Continuations, Target};
use outflank_records::{Content, ReadError};
use outflank_study::base;

use super::{Console, files};

/// A base may have thousands of notes, and the first few show their kind.
const MAX_NOTES: usize = 3;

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
        let Some(position) = self.sheet.position().othello() else {
            return self.terminal.say("A base holds only games of Othello.");
        };
        let paths = match files::path(names) {
            _ if names.is_empty() && self.base.named.is_empty() => {
                Vec::from_iter(self.base.loaded.clone())
            }
            _ if names.is_empty() => self.base.named.clone(),
            whole if whole.exists() => vec![whole],
            _ => names.split_whitespace().map(files::path).collect(),
        };
        if paths.is_empty() {
            return self.terminal.say("Name the files or their folder first: games base.wtb");
        }

        let (target, mut found) = (Target::new(position), Continuations::new(position));
        let (mut faults, mut notes) = (0, Vec::new());
        for path in &paths {
            let refusal = |why| format!("Cannot use {}: {why}.", path.display());
            let reader = match self.open(path) {
                Ok(reader) => reader,
                Err(why) => return self.terminal.say(refusal(why)),
            };
            for item in reader {
                if self.terminal.interrupts.try_recv().is_ok() {
                    return self.terminal.say("Stopped.");
                }
                match item.map(|item| item.content) {
                    Ok(Content::Game(game)) if target.find(&game.game).is_some() => {
                        found.add(&game)
                    }
                    Ok(_) => {}
                    Err(note @ ReadError::Skipped(..)) if notes.len() < MAX_NOTES => {
                        notes.push(note)
                    }
                    Err(ReadError::Skipped(..)) => {}
                    Err(why @ ReadError::Empty) => return self.terminal.say(refusal(why)),
                    Err(_) => faults += 1,
                }
            }
        }
        if !names.is_empty() {
            self.base.named = paths;
            notes.into_iter().try_for_each(|note| self.note(note))?;
        }
        if faults > 0 {
            self.terminal.say(format_args!("Games that could not be read: {faults}."))?;
        }
        self.terminal.say(base::table(&found))
    }
}
