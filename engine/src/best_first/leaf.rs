//! What is done at a leaf. It is evaluated, then looked at a ply ahead, and then it becomes a node.

use super::node::{Below, Edge, Place};
use super::outlook::{Bars, Curves, Outlook};
use crate::eval::Estimate;
use crate::midgame::{Guesses, error_scale};
use crate::score::{DISC, Discs, MAX_VALUE};
use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::solve::{Rung, solve};
use crate::{Move, SquareSet, tunables};

/// About as many boards as a look ahead evaluates.
pub(super) const LOOK_SIZE: u32 = 8;

/// The edges of a new node. The moves that the policy dislikes have one between them.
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
        let mut edges = Vec::with_capacity(1);
        add_guess(&mut edges, curves, -place.bars, Move::Pass, forecast, board.empties());
        return Ok(edges);
    }
    let guesses = Guesses::within(kernel, board, moves, tunables::expand_gap());
    let (liked, empties) = (guesses.among(moves).0, board.empties() - 1);
    worker.evaluate_moves(kernel, board, liked);
    let mut edges = Vec::with_capacity(liked.count_ones() as usize + usize::from(liked != moves));
    let mut best = i64::MAX;
    for square in SquareSet(liked) {
        let forecast = worker.network.without_tempo(worker.children.after(square), empties);
        let (value, error) =
            add_guess(&mut edges, curves, -place.bars, square.into(), forecast, empties);
        // One number, so that the least is found without a branch.
        best = best.min(i64::from(value) << 32 | i64::from(error) << 8 | (edges.len() - 1) as i64);
    }

    let (value, error, number) = ((best >> 32) as i32, best as i32 >> 8, usize::from(best as u8));
    if liked != moves {
        let (square, gap) = guesses.next_best(moves ^ liked);
        let value = value + gap * tunables::rest_slope() / 10;
        let outlook =
            curves.of_leaf(-place.bars, value, error * tunables::rest_error_percent() / 100);
        let rest = Below::Rest(SquareSet(moves ^ liked));
        Edge::add(&mut edges, square.into(), outlook.raised(bonus(empties)), rest);
    }
    // Otherwise the node would know no more than it did as a leaf.
    let edge = &mut edges[number];
    look_ahead(kernel, worker, curves, &place.after(kernel, edge.turn), edge)?;
    Ok(edges)
}

dispatch!(
    /// Gives each move of a node an edge of its own, and says how many lacked one.
    pub(super) fn complete<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        curves: &Curves,
        place: Place,
        edges: &mut Vec<Edge>,
    ) -> u64 {
        let Some(&Edge { below: Below::Rest(moves), .. }) = edges.last() else { return 0 };
        edges.pop();
        edges.reserve_exact(moves.len());
        let empties = place.board.empties() - 1;
        worker.evaluate_moves(kernel, place.board, moves.0);
        for square in moves {
            let forecast = worker.network.without_tempo(worker.children.after(square), empties);
            add_guess(edges, curves, -place.bars, square.into(), forecast, empties);
        }
        moves.len() as u64
    }
);

/// Adds the edge of a `turn` to a board with so many `empties`, and gives its value and error.
#[inline(always)]
fn add_guess(
    edges: &mut Vec<Edge>,
    curves: &Curves,
    bars: Bars,
    turn: Move,
    forecast: Estimate,
    empties: u32,
) -> (i32, i32) {
    let percent = tunables::guess_error_percent() + empties as i32 * tunables::early_error() / 10;
    let (value, error) = (forecast.value, error_scale(forecast) * percent / 100);
    let outlook = curves.of_leaf(bars, value + tunables::leaf_tempo(), error);
    let below = Below::Guess { value: value as i16, error: error as i16 };
    Edge::add(edges, turn, outlook.raised(bonus(empties) + tunables::guess_bonus()), below);
    (value, error)
}

/// What is added to the stakes of a leaf with so many `empties`.
#[inline(always)]
fn bonus(empties: u32) -> i16 {
    empties as i16 * tunables::early_bonus() / 10
}

dispatch!(
    /// Improves on the guess at the end of `edge`, which leads to `place`.
    pub(super) fn look_ahead<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        curves: &Curves,
        place: &Place,
        edge: &mut Edge,
    ) -> Result<(), Aborted> {
        let Below::Guess { value, error } = edge.below else { return Ok(()) };
        worker.enter_node()?;
        let (board, value, error) = (place.board, i32::from(value), i32::from(error));
        let (empties, moves) = (board.empties(), kernel.moves(board));
        let (outlook, plies) =
            if empties <= tunables::solved_leaf_empties() || (moves == 0 && board.is_over()) {
                let score = solve_among_bars(kernel, worker, *place, value)?;
                (curves.of_proof(place.bars, score.value()), empties as u8)
            } else {
                let outlook = best_reply(kernel, worker, curves, place, moves, value, error);
                (outlook.raised(bonus(empties)), 1)
            };
        (edge.outlook, edge.below, edge.size) = (outlook, Below::Searched { plies }, LOOK_SIZE);
        Ok(())
    }
);

/// The outlook of a leaf, from the evaluations after the likelier `moves` and its own `value` and `error`.
#[inline(always)]
fn best_reply<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    curves: &Curves,
    &Place { board, bars }: &Place,
    moves: u64,
    value: i32,
    error: i32,
) -> Outlook {
    let (mut best, mut second) = (-MAX_VALUE, -MAX_VALUE);
    if moves == 0 {
        best = value;
    } else {
        let liked = Guesses::within(kernel, board, moves, tunables::look_gap()).among(moves).0;
        worker.evaluate_moves(kernel, board, liked);
        for square in SquareSet(liked) {
            let value = -worker.children.after(square).value;
            (best, second) = (best.max(value), second.max(best.min(value)));
        }
    }
    // A second good move makes the value surer, and a surprise makes it less so.
    let support = (error - (best - second)).max(0);
    let error = error * tunables::look_error_percent() - support * tunables::support_percent()
        + (best - value).abs() * tunables::surprise_percent();
    let value = best + (value - best) * tunables::guess_percent() / 100 + tunables::leaf_tempo();
    curves.of_leaf(bars, value, error / 100)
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
