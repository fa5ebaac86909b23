//! Arguments from Python, and results and errors for it.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use outflank_engine::{Analysis, Color, EngineError, Move, Square};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

const PASS: i8 = 64;
/// What stands for the move in a game that is over.
pub const NO_MOVE: i8 = -1;

pub fn invalid(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// The `OSError` of the same kind, with the file's name.
pub fn os_error(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

pub fn engine_error(error: EngineError) -> PyErr {
    match error {
        EngineError::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
        EngineError::Spawn(error) => error.into(),
        _ => invalid(error),
    }
}

/// The argument `name`, which must be in `range`.
pub fn within<T>(name: &str, value: i64, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    let number = T::try_from(value).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| invalid(format!("{name} must be from {least} to {most}, not {value}")))
}

/// The argument `name`, which is given as text.
pub fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|why| invalid(format!("{name}: {why}")))
}

pub fn seed_or_random(seed: Option<u64>) -> u64 {
    // The children of a fork inherit the hasher's keys, and must not all choose alike.
    seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()))
}

pub fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

pub fn color(name: &str) -> PyResult<Color> {
    let color = Color::ALL.into_iter().find(|&color| color_name(color) == name);
    color.ok_or_else(|| invalid(format!("side must be 'black' or 'white', not {name:?}")))
}

pub fn move_number(turn: Move) -> i8 {
    turn.square().map_or(PASS, |square| square.index() as i8)
}

pub fn numbered_move(number: i64) -> Result<Move, String> {
    match usize::try_from(number).ok().and_then(Square::new) {
        Some(square) => Ok(square.into()),
        None if number == i64::from(PASS) => Ok(Move::Pass),
        None => Err(format!("{number} is not a square from 0 to 63, or 64 to pass")),
    }
}

/// The names are made once, since a game played from a loop asks for hundreds.
pub fn move_name(py: Python<'_>, turn: Move) -> &Bound<'_, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let names = NAMES.get_or_init(py, || {
        let moves = Square::all().map(Move::from).chain([Move::Pass]);
        moves.map(|turn| PyString::intern(py, &turn.to_string()).unbind()).collect()
    });
    names[move_number(turn) as usize].bind(py)
}

pub fn move_names<'py>(py: Python<'py>, moves: &[Move]) -> Vec<&'py Bound<'py, PyString>> {
    moves.iter().map(|&turn| move_name(py, turn)).collect()
}

/// An instance of one of the classes in `results.py`.
pub fn result<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static RESULTS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        RESULTS.get_or_try_init(py, || py.import("outflank.results").map(Bound::unbind))?;
    module.bind(py).call_method1(class, fields)
}

pub fn analysis<'py>(py: Python<'py>, found: &Analysis) -> PyResult<Bound<'py, PyAny>> {
    let lines = found.lines.iter().map(|line| {
        let (first, pv) = (move_name(py, line.first), move_names(py, &line.pv));
        result(py, "Line", (first, line.score.discs(), line.kind.name(), pv))
    });
    let lines = lines.collect::<PyResult<Vec<_>>>()?;
    let best = found.best_move().map(|turn| move_name(py, turn));
    let (score, kind, seconds) =
        (found.score.discs(), found.kind.name(), found.elapsed.as_secs_f64());
    result(py, "Analysis", (best, score, kind, lines, found.depth, found.nodes, seconds))
}
