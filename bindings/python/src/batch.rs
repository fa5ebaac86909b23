//! `outflank.batch`: the rules, for arrays of boards.

use std::path::PathBuf;

use numpy::prelude::*;
use numpy::{Element, PyArray1};
use outflank_engine::{Board, Color, Move, Random, cores};
use pyo3::prelude::*;

use crate::arrays::{self, Array, Boards, row};
use crate::convert::{NO_MOVE, move_number, numbered_move, result, seed_or_random};
use crate::files::Games;
use crate::game::Game;

fn map<'py, T: Element, const WIDTH: usize>(
    boards: &Bound<'py, PyAny>,
    shape: &[usize],
    each: impl Fn(usize, Board) -> [T; WIDTH] + Sync,
) -> PyResult<Array<'py, T>> {
    Boards::new(boards)?.map(shape, cores, None, |number, board| Ok(each(number, board)))
}

/// The squares where the mover can place a disc, as bits: uint64, (N,).
#[pyfunction]
pub fn legal_moves<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, u64>> {
    map(boards, &[], |_, board| [board.moves().bits()])
}

/// Which of the 64 squares and the pass are legal: bool, (N, 65).
#[pyfunction]
pub fn legal_mask<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, bool>> {
    map(boards, &[65], |_, board| {
        let mut mask = [false; 65];
        board.moves().iter().for_each(|square| mask[square.index()] = true);
        mask[64] = board.must_pass();
        mask
    })
}

/// The discs by row and column, the mover's and then the opponent's: bool, (N, 8, 8, 2).
#[pyfunction]
pub fn planes<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, bool>> {
    map(boards, &[8, 8, 2], |_, board| {
        let mut planes = [false; 128];
        board.mover().iter().for_each(|square| planes[2 * square.index()] = true);
        board.opponent().iter().for_each(|square| planes[2 * square.index() + 1] = true);
        planes
    })
}

/// Whether neither side can move: bool, (N,).
#[pyfunction]
pub fn is_over<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, bool>> {
    map(boards, &[], |_, board| [board.is_over()])
}

/// The mover's margin if the game ended here, with empty squares going to the winner: int8, (N,).
#[pyfunction]
pub fn final_scores<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, i8>> {
    map(boards, &[], |_, board| [board.final_score() as i8])
}

/// A legal move at random, 64 for a forced pass and -1 in a finished game: int8, (N,).
#[pyfunction]
#[pyo3(signature = (boards, *, seed=None))]
pub fn random_moves<'py>(
    boards: &Bound<'py, PyAny>,
    seed: Option<u64>,
) -> PyResult<Array<'py, i8>> {
    let seed = seed_or_random(seed);
    map(boards, &[], |number, board| {
        match Random::new(row_seed(seed, number)).choose(board.moves().iter()) {
            Some(square) => [move_number(square.into())],
            None if board.must_pass() => [move_number(Move::Pass)],
            None => [NO_MOVE],
        }
    })
}

/// The seed is mixed first, or neighbouring seeds would give the same choices in other rows.
pub fn row_seed(seed: u64, row: usize) -> u64 {
    Random::new(seed).next_u64() ^ row as u64
}

/// The boards after one move each, as the next mover sees them: uint64, (N, 2).
///
/// A square is 0 to 63, and 64 passes. A finished game takes -1, and stays as it is.
#[pyfunction]
pub fn play<'py>(
    boards: &Bound<'py, PyAny>,
    squares: &Bound<'py, PyAny>,
) -> PyResult<Array<'py, u64>> {
    let boards = Boards::new(boards)?;
    let squares = arrays::squares(squares, boards.rows()?.len())?;
    let squares = squares.as_slice()?;
    boards.map(&[2], cores, None, |number, board| {
        let square = squares[number];
        if square == i64::from(NO_MOVE) && board.is_over() {
            return Ok(row(board));
        }
        let turn = numbered_move(square)?;
        board.play(turn).map(row).ok_or_else(|| match board.is_over() {
            true => format!("{turn} ({square}) is illegal: the game is over, and takes -1"),
            false => {
                format!("{turn} ({square}) is illegal: the legal squares are {:?}", board.moves())
            }
        })
    })
}

/// Each move of some games as a row of arrays, passes included. `games` may also be a path.
#[pyfunction]
pub fn from_games<'py>(games: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = games.py();
    arrays::numpy(py)?;
    let games = match games.extract::<PathBuf>() {
        Ok(path) => Bound::new(py, Games::open(path, Default::default(), false)?)?.try_iter()?,
        Err(_) => games.try_iter()?,
    };
    let (mut boards, mut moves, mut results, mut numbers) = (vec![], vec![], vec![], vec![]);
    for (game, number) in games.zip(0u32..) {
        py.check_signals()?;
        let game = game?.cast_into::<Game>()?;
        let record = &game.get().record;
        let margin = record.outcome().map_or(f32::NAN, |outcome| outcome.margin as f32);
        for (position, &turn) in record.game.positions().iter().zip(record.game.moves()) {
            boards.extend(row(position.board()));
            moves.push(move_number(turn));
            results.push(if position.side_to_move() == Color::Black {
                margin
            } else {
                0.0 - margin
            });
            numbers.push(number);
        }
    }
    let boards = PyArray1::from_vec(py, boards).reshape([moves.len(), 2])?;
    let (moves, results) = (PyArray1::from_vec(py, moves), PyArray1::from_vec(py, results));
    result(py, "GameArrays", (boards, moves, results, PyArray1::from_vec(py, numbers)))
}
