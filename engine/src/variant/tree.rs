//! Principal variation search (Marsland and Campbell, 1982), with nothing pruned unsoundly.
//!
//! Depth counts discs, and a pass is free. So a depth equal to the number of empty squares reaches
//! the end on every line, and the same code is the exact solver.

use super::board::Board;
use super::evaluation::{evaluate, stable};
use super::table::{Bounds, Memo};
use super::{Move, Square};
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Aborted, Control};

pub(super) const INFINITY: i32 = MAX_VALUE + 1;

/// Nodes between looks at the limits. A search of one ply has fewer, so it is never aborted.
const POLL_NODES: u64 = 1024;
/// Nearer the leaves than this, sorting and the table cost more than they save.
const SORTED_DEPTH: u32 = 2;
const SORTED_EMPTIES: u32 = 6;
/// From here up, a solve sorts by the estimate as well as by the replies.
const ESTIMATED_EMPTIES: u32 = 10;

pub(super) struct Tree {
    pub control: Control,
    pub nodes: u64,
    table: Memo,
}

impl Tree {
    pub fn new(control: Control, deepest: u32) -> Self {
        Self { control, nodes: 0, table: Memo::for_depth(deepest) }
    }

    /// The value of a move to `child` if it lies between `alpha` and `beta`, and otherwise a bound
    /// on it. Unless the move is `promising`, a cheap null window first tries to dismiss it.
    pub fn try_move(
        &mut self,
        child: Board,
        depth: u32,
        (alpha, beta): (i32, i32),
        promising: bool,
    ) -> Result<i32, Aborted> {
        if !promising && alpha + 1 < beta {
            let bound = -self.value(child, depth, -alpha - 1, -alpha)?;
            if bound <= alpha || bound >= beta {
                return Ok(bound);
            }
        }
        Ok(-self.value(child, depth, -beta, -alpha)?)
    }

    /// Like [`try_move`](Self::try_move) to the end of the game, by null windows alone, which close
    /// in from `guess` (MTD(f): Plaat and others, 1996).
    pub fn solve_move(
        &mut self,
        child: Board,
        window: (i32, i32),
        mut guess: i32,
    ) -> Result<i32, Aborted> {
        let (mut lower, mut upper) = window;
        while lower < upper {
            let target = guess.clamp(lower + 1, upper);
            guess = self.try_move(child, child.empties(), (target - 1, target), true)?;
            if guess >= target { lower = guess } else { upper = guess }
        }
        Ok(lower)
    }

    /// Play from `board` that leads to its known `value`, as far as the limits allow.
    pub fn variation(&mut self, mut board: Board, mut depth: u32, mut value: i32) -> Vec<Move> {
        let mut variation = Vec::new();
        while depth > 0 && !board.is_over() {
            let (turn, child) = match board.moves() {
                0 => (Move::Pass, board.swapped()),
                _ => match self.move_reaching(board, depth, value) {
                    Some((square, child)) => (Move::Place(square), child),
                    None => break,
                },
            };
            variation.push(turn);
            (board, depth, value) = (child, depth - u32::from(turn != Move::Pass), -value);
        }
        variation
    }

    fn move_reaching(&mut self, board: Board, depth: u32, value: i32) -> Option<(Square, Board)> {
        let hint = self.table.get(board).and_then(|entry| entry.best);
        for (square, child) in sorted(board, board.moves(), depth, hint) {
            if self.try_move(child, depth - 1, (value - 1, value), true).ok()? >= value {
                return Some((square, child));
            }
        }
        None
    }

    fn value(&mut self, board: Board, depth: u32, alpha: i32, beta: i32) -> Result<i32, Aborted> {
        self.count_node()?;
        let empties = board.empties();
        if empties == 0 {
            return Ok(board.final_score() * DISC);
        }
        if depth == 0 {
            return Ok(evaluate(board));
        }
        if depth == empties
            && let Some(ceiling) = ceiling(board, alpha)
        {
            return Ok(ceiling);
        }
        let moves = board.moves();
        if moves == 0 {
            return match board.swapped().moves() {
                0 => Ok(board.final_score() * DISC),
                _ => self.try_move(board.swapped(), depth, (alpha, beta), true),
            };
        }
        if depth < SORTED_DEPTH || empties < SORTED_EMPTIES {
            let children = Square::each_of(moves).map(|square| (square, board.after(square)));
            return Ok(self.best_of(children, depth, alpha, beta)?.0);
        }

        let known = self.table.get(board);
        let bounds =
            known.filter(|entry| entry.depth == depth).map(|entry| (entry.lower, entry.upper));
        let (lower, upper) = bounds.unwrap_or((-INFINITY, INFINITY));
        if lower >= beta || lower == upper {
            return Ok(lower);
        }
        if upper <= alpha {
            return Ok(upper);
        }
        let hint = known.and_then(|entry| entry.best);
        let (value, best) = self.best_of(sorted(board, moves, depth, hint), depth, alpha, beta)?;
        let lower = if value > alpha { value } else { lower };
        let upper = if value < beta { value } else { upper };
        self.table.put(Bounds { board, depth, lower, upper, best: best.or(hint) });
        Ok(value)
    }

    /// The best value among `children`, and the move that gives it if that beats `alpha`.
    fn best_of(
        &mut self,
        children: impl Iterator<Item = (Square, Board)>,
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(i32, Option<Square>), Aborted> {
        let (mut most, mut best) = (-INFINITY, None);
        for (square, child) in children {
            let value = self.try_move(child, depth - 1, (alpha, beta), most == -INFINITY)?;
            most = most.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(square));
            }
            if alpha >= beta {
                break;
            }
        }
        Ok((most, best))
    }

    fn count_node(&mut self) -> Result<(), Aborted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_NODES) {
            self.control.check(self.nodes);
            if self.control.is_halted() {
                return Err(Aborted);
            }
        }
        Ok(())
    }
}

/// The most that the opponent's stable discs leave the mover, if that is no more than `alpha`.
fn ceiling(board: Board, alpha: i32) -> Option<i32> {
    let without = |discs: u128| MAX_VALUE - 2 * DISC * discs.count_ones() as i32;
    // Counting all the opponent's discs first is cheap, and mostly shows that there is no hope.
    (without(board.opponent) <= alpha)
        .then(|| without(stable(board.swapped())))
        .filter(|&most| most <= alpha)
}

/// The table's move, and then the others from the most promising. In a solve those are the ones
/// that leave few replies, since any move that cuts will do and theirs is the smallest tree.
fn sorted(
    board: Board,
    moves: u128,
    depth: u32,
    hint: Option<Square>,
) -> impl Iterator<Item = (Square, Board)> {
    let cost = |child: Board| {
        let replies = child.moves();
        let count = replies.count_ones() + (replies & board.variant.shape().corners).count_ones();
        count as i32 * 2 * DISC
    };
    let mut children: Vec<_> = Square::each_of(moves)
        .map(|square| {
            let child = board.after(square);
            let key = match board.empties() {
                _ if Some(square) == hint => i32::MIN,
                empties if depth < empties => evaluate(child),
                ESTIMATED_EMPTIES.. => cost(child) + evaluate(child),
                _ => cost(child),
            };
            (key, square, child)
        })
        .collect();
    children.sort_unstable_by_key(|&(key, square, _)| (key, square));
    children.into_iter().map(|(_, square, child)| (square, child))
}
