//! What a search is asked to do, and how it is stopped.

use std::time::Duration;

use super::plan::{exact_empties, reaches_end};
use super::weakness::Weakness;
use super::window::Window;
use crate::solve::Rung;
use crate::{Board, Clock, Score, SquareSet, Stop};

/// A typical midgame search of this depth visits this many nodes, and so many times more for each further ply.
const TYPICAL_SEARCH: (u32, f64) = (18, 30_000.0);
const GROWTH_PER_PLY: f64 = 1.37;
/// A best-first search comes after eight plies of the other kind, and needs some times their nodes.
const LEAST_TREE_DEPTH: u32 = 16;
/// Beyond this a proof takes seconds, and a best-first search mostly finds its score in a hundredth of the time.
const MOST_PROVED_EMPTIES: u32 = 24;

/// What to search for and when to stop. The first limit reached ends the search, and with none
/// it runs until the position is solved.
///
/// ```
/// use outflank_engine::Limits;
/// use std::time::Duration;
///
/// let three_best = Limits::new().depth(12).time(Duration::from_secs(5)).top(3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) top: usize,
    pub(crate) win_loss_draw: bool,
    pub(super) window: Window,
    pub(super) last_rung: Rung,
    pub(super) excluded: SquareSet,
    pub(crate) weakness: Option<Weakness>,
    pub(crate) stop: Option<Stop>,
}

impl Limits {
    /// No limit, and a score for the best move only.
    pub fn new() -> Self {
        Self {
            depth: None,
            nodes: None,
            time: None,
            clock: None,
            top: 1,
            win_loss_draw: false,
            window: Window::FULL,
            last_rung: Rung::EXACT,
            excluded: SquareSet::default(),
            weakness: None,
            stop: None,
        }
    }

    /// Looks `plies` ahead (at least 1), and solves from about twice as many empty squares while
    /// that costs about as much. Given twice, the lower limit holds.
    pub fn depth(self, plies: u32) -> Self {
        let plies = plies.clamp(1, self.depth.unwrap_or(64));
        Self { depth: Some(plies), ..self }
    }

    /// Works about as hard on `board` as [`depth`](Self::depth) would, for a better answer. From 16
    /// `plies` the search is best first, unless it is a proof with 24 empty squares or fewer.
    pub fn effort(self, board: Board, plies: u32) -> Self {
        let empties = board.empties();
        if plies < LEAST_TREE_DEPTH || empties <= exact_empties(plies).min(MOST_PROVED_EMPTIES) {
            return self.depth(plies);
        }
        let plies = if reaches_end(empties, plies) { plies.max(empties) } else { plies };
        self.nodes(Self::typical_nodes(plies))
    }

    /// About how many nodes a midgame search of so many `plies` visits.
    pub fn typical_nodes(plies: u32) -> u64 {
        let (depth, nodes) = TYPICAL_SEARCH;
        (nodes * GROWTH_PER_PLY.powf(f64::from(plies) - f64::from(depth))) as u64
    }

    /// Plays at a strength from 0 to 60: that depth, and up to level 5 with a person's mistakes,
    /// which `seed` makes repeatable.
    pub fn level(self, level: u32, seed: u64) -> Self {
        Self { weakness: Weakness::of_level(level, seed), ..self.depth(level) }
    }

    /// Stops after about `nodes` positions.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops after `time`.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Plays a game move: takes a share of the mover's `clock`, with a margin for pipe delay, and
    /// answers at once if there is only one move.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Scores the best `moves` moves (at least 1). `usize::MAX` scores all.
    pub fn top(self, moves: usize) -> Self {
        Self { top: moves.max(1), ..self }
    }

    /// Proves only who wins, not by how much.
    pub fn win_loss_draw(self) -> Self {
        Self { win_loss_draw: true, ..self }
    }

    /// Asks for the score only if it is above `low` and below `high`, which is quicker. A result of
    /// `low` or less is an upper bound, and one of `high` or more is a lower bound, whatever its kind.
    pub fn window(self, low: Score, high: Score) -> Self {
        Self { window: Window::new(low, high), ..self }
    }

    /// Ends a solve with the first [selective](crate::ScoreKind::Selective) pass that has at least
    /// this confidence. At 100 it goes on to a proof.
    pub fn confidence(self, percent: u8) -> Self {
        Self { last_rung: Rung::with_confidence(percent), ..self }
    }

    /// Leaves `moves` out at the root, unless that leaves none.
    pub fn excluding(self, moves: SquareSet) -> Self {
        Self { excluded: moves, ..self }
    }

    /// Stops when another thread raises `stop`.
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
