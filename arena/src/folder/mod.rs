//! A match's folder.
//!
//! `match.json` has the settings. `games.ggf` is only appended to, a game at a time, and is the sole
//! record of what has been played: there is no second file for a kill to leave out of step.

mod manifest;

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use outflank_records::ggf;
use outflank_save::Appender;

use crate::Error;
use crate::result::GameResult;
use crate::tally::Tally;
pub(crate) use manifest::Manifest;

const GAMES: &str = "games.ggf";
const LOCK: &str = "match.lock";
/// No game of a match comes near this.
const LONGEST_LINE: u64 = 1 << 20;
/// A kill loses no game. A power cut loses at most those since the last flush, to be played again.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// The files that a match keeps in `folder`.
pub fn files_in(folder: &Path) -> [PathBuf; 3] {
    [manifest::FILE, GAMES, LOCK].map(|name| folder.join(name))
}

/// A folder that this process alone is writing to.
pub(crate) struct Folder {
    games: Appender,
    games_path: PathBuf,
    last_sync: Instant,
    _lock: Lock,
}

impl Folder {
    /// Claims `path` for the match in `manifest`, and counts the games that it holds.
    pub(crate) fn open(
        path: &Path,
        manifest: &Manifest,
        allow_rebuilt: bool,
        tally: &mut Tally,
    ) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::file(path))?;
        let lock = Lock::take(path)?;
        let games_path = path.join(GAMES);
        let stored = Manifest::read(path)?;
        let manifest = match &stored {
            Some(stored) => stored.continued(manifest, allow_rebuilt, |difference| {
                let why = format!("holds another match: {difference}. Choose a new folder");
                Error::folder(path, why)
            })?,
            None if games_path.exists() => {
                return Err(Error::folder(path, format!("has a {GAMES} that is not from a match")));
            }
            None => manifest.clone(),
        };
        let extent = read_games(path, &mut |result| tally.add(&result))?;
        // A match that is over stays as it is: the present builds play none of its games.
        if stored.is_none_or(|stored| stored != manifest && !tally.is_complete()) {
            manifest.write(path)?;
        }
        let games = open_for_append(&games_path, extent).map_err(Error::file(&games_path))?;
        Ok(Self { games, games_path, last_sync: Instant::now(), _lock: lock })
    }

    pub(crate) fn append(&mut self, result: &GameResult) -> Result<(), Error> {
        let line = ggf::write(&result.record) + "\n";
        self.games.write(&line).map_err(Error::file(&self.games_path))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL {
            self.sync()?;
        }
        Ok(())
    }

    pub(crate) fn sync(&mut self) -> Result<(), Error> {
        self.last_sync = Instant::now();
        self.games.sync().map_err(Error::file(&self.games_path))
    }
}

/// The system drops the lock with the process, so a kill leaves nothing stale.
struct Lock(File);

impl Lock {
    fn take(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(LOCK);
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.map_err(Error::file(&path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(Error::folder(folder, "another match is running there"))
            }
            // Some cluster file systems have no locks, and must still be usable.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self(file)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough: a child that another thread is starting holds a copy for a moment.
        let _ = self.0.unlock();
    }
}

/// Opens the games file without what follows its first `length` bytes.
fn open_for_append(path: &Path, length: u64) -> std::io::Result<Appender> {
    // Its kind is known: each line has been read as a game of this match.
    let games = Appender::open(path, "a match's games", |_| true)?;
    games.truncate(length)?;
    Ok(games)
}

/// Gives `accept` each game in `folder`, and says how many bytes they take. A last line that a kill
/// cut short is not a game yet; any other bad line is damage.
pub(crate) fn read_games(
    folder: &Path,
    accept: &mut dyn FnMut(GameResult) -> Result<(), String>,
) -> Result<u64, Error> {
    let path = folder.join(GAMES);
    let mut file = match File::open(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(0),
        file => BufReader::new(file.map_err(Error::file(&path))?),
    };
    let mut extent = 0;
    let mut line = Vec::new();
    for number in 1u64.. {
        line.clear();
        let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = length.map_err(Error::file(&path))? as u64;
        let is_last = !line.ends_with(b"\n") && length < LONGEST_LINE;
        if !line.trim_ascii().is_empty() {
            let damage = |why| Error::folder(&path, format!("line {number}: {why}"));
            match ggf::parse(&String::from_utf8_lossy(&line)) {
                Ok(record) => GameResult::from_record(record).map_err(String::from),
                Err(_) if is_last => break,
                Err(error) => Err(error.to_string()),
            }
            .and_then(&mut *accept)
            .map_err(damage)?;
        }
        extent += length;
        if is_last {
            break;
        }
    }
    Ok(extent)
}
