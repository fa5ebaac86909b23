//! `outflank.Position`.

use outflank_book::Opening;
use outflank_engine::{self as engine, Color, Move};
use outflank_player::text;
use outflank_records::transcript;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use crate::arrays::{board, row};
use crate::convert::{color, color_name, invalid, move_name, numbered_move};

/// The discs and the side to move. It is immutable, hashable and picklable.
///
/// `text` is a transcript such as "f5d6", an opening's name, or a board string.
#[pyclass(module = "outflank", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub engine::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text=""))]
    fn new(text: &str) -> PyResult<Self> {
        if text.is_empty() || text == "start" {
            return Ok(Self(engine::Position::START));
        }
        // No transcript or name is made of these symbols alone.
        if text.chars().all(|symbol| "XOxo-.*".contains(symbol) || symbol.is_whitespace()) {
            return text.parse().map(Self).map_err(invalid);
        }
        let moves = Opening::spell_out(text).map_err(invalid)?;
        Ok(Self(transcript::parse(&moves).map_err(invalid)?.position()))
    }

    /// The position in a row of a batch: the mover's discs and the opponent's.
    #[staticmethod]
    #[pyo3(signature = (board, side="black"))]
    fn from_board(board: [u64; 2], side: &str) -> PyResult<Self> {
        Ok(Self(engine::Position::from_board(self::board(board).map_err(invalid)?, color(side)?)))
    }

    /// The mover's discs and the opponent's, as in a row of a batch.
    #[getter]
    fn board(&self) -> (u64, u64) {
        row(self.0.board()).into()
    }

    /// The side to move, "black" or "white", even if it must pass.
    #[getter]
    fn side(&self) -> &'static str {
        color_name(self.0.side_to_move())
    }

    /// How many discs Black and White have.
    #[getter]
    fn discs(&self) -> (usize, usize) {
        Color::ALL.map(|color| self.0.discs(color).len()).into()
    }

    /// How many squares have no disc.
    #[getter]
    fn empties(&self) -> u32 {
        self.0.board().empties()
    }

    /// The moves from a1 to h8. A forced pass is ["pass"], and a finished game has none.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (board, moves) = (self.0.board(), self.0.board().moves());
        if moves.is_empty() && board.must_pass() {
            return PyList::new(py, [move_name(py, Move::Pass)]);
        }
        PyList::new(py, moves.iter().map(|square| move_name(py, square.into())))
    }

    /// The position after a move: a square such as "c3", "pass", or a number from 0 to 64.
    #[pyo3(signature = (turn, /))]
    fn play(&self, turn: &Bound<PyAny>) -> PyResult<Self> {
        let turn: Move = if let Ok(name) = turn.cast::<PyString>() {
            name.to_str()?.parse().map_err(invalid)?
        } else if let Ok(number) = turn.extract() {
            numbered_move(number).map_err(invalid)?
        } else {
            return Err(PyTypeError::new_err(format!("{turn:?} is not a move's name or number")));
        };
        self.0.play(turn).map(Self).map_err(|why| {
            invalid(text::try_move(self.0.into(), turn.into()).err().unwrap_or(why.to_string()))
        })
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.board().is_over()
    }

    /// The mover's margin if the game ended here, with empty squares going to the winner.
    fn final_score(&self) -> i32 {
        self.0.board().final_score()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }

    /// The drawing that a notebook shows.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("outflank._drawing")?.call_method1("svg", (this,))
    }
}
