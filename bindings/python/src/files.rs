//! `outflank.read` and `outflank.write`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use outflank_records::{Format, Item, ReadError, ReadOptions, Reader, wthor};
use pyo3::prelude::*;

use crate::convert::{color, invalid, os_error, parse};
use crate::game::Game;

/// The games of a file, read as they are asked for.
#[pyclass(module = "outflank", frozen)]
pub struct Games {
    path: PathBuf,
    reader: Mutex<Reader>,
    skips_bad: bool,
}

impl Games {
    pub fn open(path: PathBuf, options: ReadOptions, skips_bad: bool) -> PyResult<Self> {
        let reader = Reader::open(&path).map_err(|error| read_error(&path, &error))?;
        Ok(Self { path, reader: Mutex::new(reader.with(options)), skips_bad })
    }

    /// A game of other rules is passed over with a note, as the reader does with other boards.
    fn game(&self, py: Python, item: Item) -> PyResult<Option<Game>> {
        let (path, place) = (self.path.display(), item.place);
        if let Some(note) = item.content.note() {
            warn(py, format!("{path}: {note}"))?;
        }
        match Game::of(item) {
            Ok(game) => Ok(Some(game)),
            Err(why) => warn(py, format!("{path}: {place}: {why}")).map(|()| None),
        }
    }
}

#[pymethods]
impl Games {
    fn __iter__(this: Bound<Self>) -> Bound<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Game>> {
        loop {
            py.check_signals()?;
            let next = || self.reader.lock().unwrap_or_else(PoisonError::into_inner).next();
            let error = match py.detach(next) {
                None => return Ok(None),
                Some(Ok(item)) => match self.game(py, item)? {
                    None => continue,
                    game => return Ok(game),
                },
                Some(Err(error)) => error,
            };
            let is_passed_over = match error {
                ReadError::Skipped(..) | ReadError::Wthor(wthor::Error::Names) => true,
                ReadError::Io(_) => false,
                _ => self.skips_bad,
            };
            if !is_passed_over {
                return Err(read_error(&self.path, &error));
            }
            warn(py, format!("{}: {error}", self.path.display()))?;
        }
    }
}

fn read_error(path: &Path, error: &ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => os_error(path, error),
        _ => invalid(format!("{}: {error}", path.display())),
    }
}

fn warn(py: Python, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// The games in a file, a folder, an archive or a pattern such as "*.wtb", in any format.
///
/// A board is a game with no moves. A bad game raises ValueError, or with `skip_bad` gives a
/// warning. `side`, `symbols` and `encoding` say what a file leaves open.
#[pyfunction]
#[pyo3(signature = (path, *, skip_bad=false, side=None, symbols=None, encoding=None))]
pub fn read(
    path: PathBuf,
    skip_bad: bool,
    side: Option<&str>,
    symbols: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<Games> {
    let options = ReadOptions {
        side: side.map(color).transpose()?,
        symbols: symbols.map(|text| parse("symbols", text)).transpose()?,
        encoding: encoding.map(|text| parse("encoding", text)).transpose()?,
        ..ReadOptions::default()
    };
    Games::open(path, options, skip_bad)
}

/// Writes games to a file, in `format` or else the one that its extension names.
///
/// A file that is there with other contents is kept as PATH.old, with a warning.
#[pyfunction]
#[pyo3(signature = (path, games, *, format=None))]
pub fn write(path: PathBuf, games: &Bound<PyAny>, format: Option<&str>) -> PyResult<()> {
    let py = games.py();
    let format = match format {
        Some(name) => parse("format", name)?,
        None => Format::from_path(&path).ok_or_else(|| {
            invalid(format!("{}: the extension names no format, so give one", path.display()))
        })?,
    };
    let mut text = String::new();
    for game in games.try_iter()? {
        py.check_signals()?;
        text += &game?.cast::<Game>()?.get().written(format);
    }
    let kept = py.detach(|| outflank_save::save(&path, text)).map_err(|it| os_error(&path, &it))?;
    kept.map_or(Ok(()), |kept| warn(py, kept.to_string()))
}
