//! What a move does, in the terms that players are taught.
//!
//! These are facts about the board and the best line. The evaluation is a network and has no such
//! terms, so they stand beside a score and do not add up to it.

mod comparison;
mod fault;
mod geometry;
mod sentences;
mod topic;

pub use fault::Fault;
use geometry::{CORNERS, empty_corner_beside, frontier, is_x_square, region, stable};
use outflank_engine::{Board, Color, Line, Move, Position, Square, SquareSet, variant};

/// How much of a line is followed. Much further on, every corner falls to somebody.
const HORIZON_PLIES: usize = 8;
/// Scores closer than this many discs differ for no reason that a player could be given.
const SMALLEST_GAP: f64 = 2.0;

/// A fact about each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides<T> {
    /// For the side that makes the move.
    pub mover: T,
    /// For the other side.
    pub opponent: T,
}

impl<T> Sides<T> {
    /// `measure` is given the board with each side in turn as its mover.
    fn of(board: Board, measure: impl Fn(Board) -> T) -> Self {
        Self { mover: measure(board), opponent: measure(board.swapped()) }
    }
}

/// What a player would count on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// The corners held.
    pub corners: Sides<SquareSet>,
    /// Discs that can never be flipped. A few that only a search could prove so are missed.
    pub stable: Sides<SquareSet>,
    /// Where each side could play if it were its turn.
    pub moves: Sides<SquareSet>,
    /// Discs next to an empty square.
    pub frontier: Sides<SquareSet>,
}

impl Features {
    fn of(board: Board) -> Self {
        let stable = stable(board);
        Self {
            corners: Sides::of(board, |board| board.mover() & CORNERS),
            stable: Sides::of(board, |board| board.mover() & stable),
            moves: Sides::of(board, Board::moves),
            frontier: Sides::of(board, frontier),
        }
    }
}

/// The facts about one move. [`Sentence`](crate::Sentence) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Who makes the move.
    pub side: Color,
    /// Where.
    pub square: Square,
    /// The discs that it turns.
    pub flips: SquareSet,
    /// The empty corner that the square touches, which makes it an X-square or a C-square.
    pub beside_corner: Option<Square>,
    /// The board before the move.
    pub before: Features,
    /// The board after it.
    pub after: Features,
    /// The board after the first [`later_plies`](Self::later_plies) of the line.
    pub later: Features,
    /// At most 8, the move itself and passes included.
    pub later_plies: usize,
    /// Moves that the mover can save for later: after any reply they are still the mover's alone,
    /// they open no new move to the opponent, and they are not X-squares.
    pub spare_moves: SquareSet,
    /// Whether the move was itself one that could have been saved.
    pub spends_spare_move: bool,
    /// The empty squares that are joined to the square, itself included.
    pub region: SquareSet,
    /// Who places the last disc, if the line runs to the end of the game.
    pub last_to_move: Option<Color>,
    /// The line after the move.
    sequel: Vec<Move>,
    /// Who takes every disc before the board is full, if the line ends so.
    wipe_out: Option<Color>,
    rival: Option<Box<Rival>>,
}

/// The move that another is set beside.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Rival {
    facts: Explanation,
    is_better: bool,
}

impl Explanation {
    /// Explains the first move of `line`. `None` if that is a pass, or is illegal in `position`.
    pub fn new(position: Position, line: &Line) -> Option<Self> {
        Self::over(HORIZON_PLIES, position, line)
    }

    /// Like [`beside`](Self::beside) under any rules, though only Othello's moves are explained.
    pub fn in_variant_beside(
        position: variant::Position,
        line: &Line<variant::Move>,
        rival: &Line<variant::Move>,
    ) -> Option<Self> {
        Self::beside(position.othello()?, &othello_line(line)?, &othello_line(rival)?)
    }

    /// Like [`new`](Self::new) under any rules, though only Othello's moves are explained.
    pub fn in_variant(position: variant::Position, line: &Line<variant::Move>) -> Option<Self> {
        Self::new(position.othello()?, &othello_line(line)?)
    }

    /// Like [`new`](Self::new), but the [sentences](Self::sentences) say why the move is better or
    /// worse than that of `rival`, if their scores are 2 discs or more apart.
    pub fn beside(position: Position, line: &Line, rival: &Line) -> Option<Self> {
        let gap = rival.score.discs() - line.score.discs();
        // Both lines are followed equally far.
        let horizon = line.pv.len().min(rival.pv.len()).clamp(1, HORIZON_PLIES);
        match Self::over(horizon, position, rival).filter(|_| gap.abs() >= SMALLEST_GAP) {
            Some(facts) => Some(Self {
                rival: Some(Box::new(Rival { facts, is_better: gap > 0.0 })),
                ..Self::over(horizon, position, line)?
            }),
            None => Self::new(position, line),
        }
    }

    fn over(horizon: usize, position: Position, line: &Line) -> Option<Self> {
        let (board, side, square) =
            (position.board(), position.side_to_move(), line.first.square()?);
        let mut positions = vec![position.play(line.first).ok()?];
        for &turn in line.pv.iter().skip(1) {
            let Ok(next) = positions[positions.len() - 1].play(turn) else { break };
            positions.push(next);
        }
        let features = |position: Position| {
            let board = position.board();
            Features::of(if position.side_to_move() == side { board } else { board.swapped() })
        };
        let later_plies = positions.len().min(horizon);
        let end = positions.last().filter(|end| end.board().is_over());
        let is_wiped_out = |board: Board| board.mover().is_empty() && board.empties() > 0;
        let wipe_out = end.filter(|end| is_wiped_out(end.board()));
        Some(Self {
            side,
            square,
            flips: board.flips(square),
            beside_corner: empty_corner_beside(board, square),
            before: features(position),
            after: features(positions[0]),
            later: features(positions[later_plies - 1]),
            later_plies,
            spare_moves: spare_moves(positions[0].board().swapped()),
            spends_spare_move: spare_moves(board).contains(square),
            region: region(board, square),
            last_to_move: end.map(|end| end.side_to_move().other()),
            sequel: line.pv.iter().copied().take(positions.len()).skip(1).collect(),
            wipe_out: wipe_out.map(|end| end.side_to_move().other()),
            rival: None,
        })
    }

    /// The corners that the opponent can take now and could not before.
    pub fn corners_offered(&self) -> SquareSet {
        self.after.moves.opponent & !self.before.moves.opponent & CORNERS
    }
}

/// The same line in Othello's own type of move.
fn othello_line(line: &Line<variant::Move>) -> Option<Line> {
    let mut converted = Line::new(line.first.othello()?, line.score, line.kind);
    converted.pv = line.pv.iter().map(|turn| turn.othello()).collect::<Option<_>>()?;
    Some(converted)
}

/// The mover's safe moves that would keep if the opponent moved first.
fn spare_moves(board: Board) -> SquareSet {
    let own_alone = |board: Board| board.moves() & !board.swapped().moves();
    let replies = board.swapped().moves();
    let after_replies = replies.into_iter().filter_map(|reply| board.swapped().play(reply.into()));
    let kept = after_replies.fold(own_alone(board), |kept, after| kept & own_alone(after));
    let is_safe = |&square: &Square| {
        let answers = board.play(Move::Place(square)).map(Board::moves).unwrap_or_default();
        let is_beside = |corner| is_x_square(square, corner);
        (answers & !replies).is_empty()
            && !empty_corner_beside(board, square).is_some_and(is_beside)
    };
    kept.into_iter().filter(is_safe).collect()
}
