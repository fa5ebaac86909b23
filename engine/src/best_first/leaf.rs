//! What is done at a leaf. It is evaluated, then looked at a ply ahead, and then it becomes a node.

use super::node::{Below, Edge, Place};
use super::outlook::{Bars, Curves, Outlook};
use crate::eval::Estimate;
use crate::midgame::{best_guess, error_scale};
use crate::score::{DISC, Discs, MAX_VALUE};
use crate::search::{Aborted, Worker};
use crate::simd::Kernel;
use crate::solve::{Rung, solve};
use crate::{Move, SquareSet, tunables};

/// About as many boards as a look ahead evaluates.
pub(super) const LOOK_SIZE: u32 = 8;

/// The edges of a new node.
#[inline(always)]
pub(super) fn expand<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    curves: &Curves,
    place: Place,
) -> Result<Vec<Edge>, Aborted> {
    worker.enter_node()?;
    let (board, moves) = (place.board, kernel.moves(place.board));
    if moves == 0 {
        let forecast = worker.forecast(kernel, board.swapped());
        return Ok(vec![guess(curves, -place.bars, Move::Pass, forecast, board.empties())]);
    }
    worker.evaluate_moves(kernel, board, moves);
    let mut edges = Vec::with_capacity(moves.count_ones() as usize);
    let mut favourite = (MAX_VALUE, 0, 0);
    for square in SquareSet(moves) {
        let empties = board.empties() - 1;
        let forecast = worker.network.without_tempo(worker.children.after(square), empties);
        favourite = favourite.min((forecast.value, edges.len(), error(forecast)));
        edges.push(guess(curves, -place.bars, square.into(), forecast, empties));
    }
    // Otherwise the node would know no more than it did as a leaf.
    let (value, number, error) = favourite;
    let edge = &mut edges[number];
    (edge.outlook, edge.below) =
        look_ahead(kernel, worker, curves, place.after(kernel, edge.turn), value, error)?;
    edge.size = LOOK_SIZE;
    Ok(edges)
}

#[inline(always)]
fn error(forecast: Estimate) -> i32 {
    error_scale(forecast) * tunables::guess_error_percent() / 100
}

#[inline(always)]
fn guess(curves: &Curves, bars: Bars, turn: Move, forecast: Estimate, empties: u32) -> Edge {
    let (value, error) = (forecast.value, error(forecast));
    let outlook = curves.of_leaf(bars, value + tunables::leaf_tempo(), error);
    let below = Below::Guess { value: value as i16, error: error as i16 };
    Edge {
        outlook: outlook.raised(bonus(empties) + tunables::guess_bonus()),
        below,
        size: 0,
        turn,
        visitors: 0,
    }
}

/// What is added to the stakes of a leaf with so many `empties`.
#[inline(always)]
fn bonus(empties: u32) -> i16 {
    empties as i16 * tunables::early_bonus() / 10
}

/// Improves on the `value` that a leaf was guessed to have, with this `error`.
#[inline(always)]
pub(super) fn look_ahead<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    curves: &Curves,
    place: Place,
    value: i32,
    error: i32,
) -> Result<(Outlook, Below), Aborted> {
    worker.enter_node()?;
    let (board, empties, moves) = (place.board, place.board.empties(), kernel.moves(place.board));
    if empties <= tunables::solved_leaf_empties() || (moves == 0 && board.is_over()) {
        let score = solve_among_bars(kernel, worker, place, value)?;
        return Ok((
            curves.of_proof(place.bars, score.value()),
            Below::Searched { plies: empties as u8 },
        ));
    }
    let found = if moves == 0 {
        value
    } else {
        best_guess(kernel, worker, board, moves, tunables::look_gap())
    };
    let value = found + (value - found) * tunables::guess_percent() / 100 + tunables::leaf_tempo();
    let outlook = curves.of_leaf(place.bars, value, error * tunables::look_error_percent() / 100);
    Ok((outlook.raised(bonus(empties)), Below::Searched { plies: 1 }))
}

/// The final score, or a bound on it that is beyond every bar.
#[inline(always)]
fn solve_among_bars<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    Place { board, bars }: Place,
    value: i32,
) -> Result<Discs, Aborted> {
    let centre = i32::from(bars.centre);
    let (mut lower, mut upper) = (centre - Bars::REACH, centre + Bars::REACH);
    let mut score = (value + DISC).div_euclid(2 * DISC) * 2;
    while lower < upper {
        let bar = (score - 1).clamp(lower + 1, upper - 1);
        score = solve(kernel, worker, board, Discs(bar), Rung::EXACT)?.0;
        *(if score > bar { &mut lower } else { &mut upper }) = score;
    }
    Ok(Discs(score))
}
