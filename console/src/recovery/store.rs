//! The folder of unsaved games, with one file for each.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io, process};

use outflank_api::game::Game;
use outflank_engine::TimeControl;
use serde::{Deserialize, Serialize};

use crate::Sheet;

const VERSION: u32 = 1;
/// So many games with nothing but moves are kept. Those with variations or comments all are.
const PLAIN_GAMES_KEPT: usize = 20;

/// What one file holds.
#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    game: Game,
    origin: Option<Origin>,
}

/// The file that a game was loaded from or saved in, and the game as it stands there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    pub path: String,
    pub game: Game,
}

/// An unsaved game.
pub struct Entry {
    pub file: PathBuf,
    pub changed: SystemTime,
    pub sheet: Sheet,
    pub origin: Option<Origin>,
}

/// The folder. It is made when the first game is kept.
pub struct Store(pub PathBuf);

impl Store {
    /// A name that no other console will choose.
    pub fn new_file(&self) -> PathBuf {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        self.0.join(format!("{now}-{}.json", process::id()))
    }

    /// Makes or replaces one of this console's own files.
    pub fn write(&self, file: &Path, game: Game, origin: Option<Origin>) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let contents = serde_json::to_vec(&Contents { version: VERSION, game, origin })?;
        outflank_save::update(file, |_| Ok(contents))
    }

    /// The games, latest first, and why any other file cannot be read. A side that has no clock
    /// gets `control`.
    pub fn list(&self, control: TimeControl) -> (Vec<Entry>, Vec<String>) {
        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "json")) {
            match read(&file, control) {
                Ok(entry) => entries.push(entry),
                Err(why) => faults.push(format!("{}: {why}", file.display())),
            }
        }
        entries.sort_by_key(|entry| Reverse((entry.changed, entry.file.clone())));
        (entries, faults)
    }

    /// Deletes all but the latest of the games that have nothing but moves.
    pub fn prune(&self) {
        let entries = self.list(TimeControl::default()).0.into_iter();
        for entry in entries.filter(|entry| !entry.sheet.is_annotated()).skip(PLAIN_GAMES_KEPT) {
            // Another console may have done so first.
            fs::remove_file(entry.file).ok();
        }
    }
}

fn read(file: &Path, control: TimeControl) -> io::Result<Entry> {
    let Contents { version, game, origin } = serde_json::from_slice(&fs::read(file)?)?;
    if version != VERSION {
        return Err(io::Error::other("it needs a later Outflank"));
    }
    let (sheet, changed) =
        (game.sheet(control).map_err(io::Error::other)?, file.metadata()?.modified()?);
    Ok(Entry { file: file.to_owned(), changed, sheet, origin })
}
