//! A whole search: deeper and deeper while the limits allow, and at last to the end.

use super::board::Board;
use super::tree::{INFINITY, Tree};
use super::{Move, Position, Square};
use crate::score::DISC;
use crate::search::{Aborted, Budget, Control};
use crate::{Analysis, Event, Limits, Line, Score, ScoreKind};

/// A solve costs about as much as a search that stops this many empty squares short of the end.
const SOLVE_GAP: u32 = 10;
/// Under a clock, a forced move is searched only this deep, for the sake of its score.
const FORCED_MOVE_DEPTH: u32 = 4;

struct RootMove {
    turn: Move,
    child: Board,
    value: i32,
}

/// Searches `position` on this thread, calling `observer` after each depth. However soon it is
/// stopped, the result has a legal move if there is one. With no limit it solves the position.
///
/// [`Limits::excluding`], [`Limits::window`] and [`Limits::confidence`] have no effect here.
pub fn search(
    position: Position,
    limits: &Limits,
    observer: &mut dyn FnMut(Event<Move>),
) -> Analysis<Move> {
    let board = position.board;
    let mut moves = root_moves(board);
    let mut latest = Analysis::finished(board.final_score());
    if moves.is_empty() {
        return latest;
    }
    let budget = limits.clock.map(|clock| Budget::new(clock, board.empties(), 1));
    let time = limits.time.into_iter().chain(budget.map(|budget| budget.limit)).min();
    let forced = (budget.is_some() && moves.len() == 1).then_some(FORCED_MOVE_DEPTH);
    let depths = plan(board.empties(), limits.depth.into_iter().chain(forced).min());
    let control = Control::new(time, limits.nodes, limits.stop.clone());
    let mut tree = Tree::new(control, depths[depths.len() - 1]);
    let top = if limits.weakness.is_some() { usize::MAX } else { limits.top };

    for depth in depths {
        let kind = match depth < board.empties() {
            true => ScoreKind::Midgame,
            false if limits.win_loss_draw => ScoreKind::WinLossDraw,
            false => ScoreKind::Exact,
        };
        let Ok(lines) = best_lines(&mut tree, &mut moves, depth, kind, top) else { break };
        let (nodes, elapsed) = (tree.nodes, tree.control.elapsed());
        latest = Analysis { score: lines[0].score, kind, lines, depth, nodes, elapsed };
        observer(Event::Iteration(latest.clone()));
        if tree.control.is_halted()
            || budget.is_some_and(|it| !it.allows_more(elapsed, 0.0, Budget::USUAL_RIVALRY))
        {
            break;
        }
    }
    if let Some(weakness) = limits.weakness {
        latest = weakness.choose(latest, position, limits.top);
    }
    Analysis { nodes: tree.nodes, elapsed: tree.control.elapsed(), ..latest }
}

fn root_moves(board: Board) -> Vec<RootMove> {
    let placed = Square::each_of(board.moves()).map(|at| (Move::Place(at), board.after(at)));
    let pass = (board.moves() == 0 && !board.is_over()).then(|| (Move::Pass, board.swapped()));
    placed.chain(pass).map(|(turn, child)| RootMove { turn, child, value: 0 }).collect()
}

/// The depth of each iteration. The first is always 1.
fn plan(empties: u32, limit: Option<u32>) -> Vec<u32> {
    match limit {
        Some(depth) if empties > depth + depth.min(SOLVE_GAP) => (1..=depth).collect(),
        _ if empties == 1 => vec![1],
        _ => (1..=empties.saturating_sub(SOLVE_GAP).max(1)).chain([empties]).collect(),
    }
}

/// Sorts `moves` by a search of `depth`, and gives the lines of the first `top`.
fn best_lines(
    tree: &mut Tree,
    moves: &mut [RootMove],
    depth: u32,
    kind: ScoreKind,
    top: usize,
) -> Result<Vec<Line<Move>>, Aborted> {
    // Two discs is the least that a game is won by.
    let range = if kind == ScoreKind::WinLossDraw { 2 * DISC } else { INFINITY };
    let depth_after = |turn| depth - u32::from(turn != Move::Pass);
    for index in 0..moves.len() {
        // A move needs a true value only if it beats the last of the best so far.
        let floor = if index < top { -range } else { moves[top - 1].value };
        let RootMove { turn, child, value } = moves[index];
        let guess = if index < top { value } else { floor };
        let value = match kind {
            ScoreKind::Midgame => {
                tree.try_move(child, depth_after(turn), (floor, range), index < top)?
            }
            _ => tree.solve_move(child, (floor, range), guess)?,
        };
        moves[index].value = value.clamp(-range, range);
        moves[..=index].sort_by_key(|root_move| -root_move.value);
    }
    let line = |&RootMove { turn, child, value }: &RootMove| {
        let mut line = Line::new(turn, Score::from_value(value), kind);
        if kind != ScoreKind::WinLossDraw {
            line.pv.extend(tree.variation(child, depth_after(turn), -value));
        }
        line
    };
    Ok(moves.iter().take(top).map(line).collect())
}
