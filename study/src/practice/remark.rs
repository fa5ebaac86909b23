//! What an exercise has to say, as data and in English.

use std::fmt;

use itertools::Itertools;
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Color, Score};
use outflank_player::{NAME, text};

use super::Tally;
use crate::sentence::counted;

/// Something that has happened in an exercise.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// Something that was passed over or assumed in reading the positions.
    Note(String),
    /// A quiz cannot ask about one of its positions.
    LeftOut {
        /// Its place in the quiz, from 1.
        number: usize,
        /// The reason.
        why: String,
    },
    /// A quiz asks about its next position.
    Puzzle {
        /// Its place in the quiz, from 1.
        number: usize,
        /// Who is to move.
        side: Color,
    },
    /// The answer is as good as the best move, and has this score.
    Found(Move, Score),
    /// The answer is not as good as the best move, or there was none.
    Missed {
        /// The answer, with its score if that is known.
        attempt: Option<(Move, Option<Score>)>,
        /// The best move with its score.
        best: (Move, Score),
    },
    /// The search that was to judge the answer was stopped.
    Stopped,
    /// A drill starts on a line.
    NextLine {
        /// The lines that are not known yet, this one included.
        left: usize,
        /// All the lines.
        lines: usize,
    },
    /// The other side's move in the line.
    Reply(Move),
    /// The side to move in this position passes.
    Pass(Position),
    /// The answer is the line's move.
    Right,
    /// The answer belongs to another line.
    AlsoRight {
        /// The answer.
        attempt: Move,
        /// This line's move.
        due: Move,
    },
    /// The answer is in no line, or there was none.
    Wrong {
        /// The line's move.
        due: Move,
    },
    /// So many positions or lines were passed over, since they are not due.
    Resting {
        /// How many.
        count: usize,
        /// In how many days the first of them is.
        days: usize,
    },
    /// The line was played without a mistake.
    LineKnown,
    /// The line had a mistake.
    LineToRepeat,
}

impl Remark {
    /// What to say of the things in `tally` that are not due, if there are any.
    pub(super) fn resting(tally: Tally) -> Option<Self> {
        Some(Self::Resting { count: tally.resting, days: tally.days_to_next? })
    }

    /// Whether it is the first word on a position or a line.
    pub fn is_heading(&self) -> bool {
        matches!(self, Self::Puzzle { .. } | Self::NextLine { .. })
    }

    /// Whether it is the last word on a position or a line.
    pub fn is_conclusion(&self) -> bool {
        use Remark::{Found, LineKnown, LineToRepeat, Missed, Stopped};
        matches!(self, Found(..) | Missed { .. } | Stopped | LineKnown | LineToRepeat)
    }

    /// Whether the answer was right, if this is the verdict on one.
    pub fn is_right(&self) -> Option<bool> {
        match self {
            Self::Found(..) | Self::Right | Self::AlsoRight { .. } => Some(true),
            Self::Missed { .. } | Self::Wrong { .. } => Some(false),
            _ => None,
        }
    }

    /// The move that was wanted, if another was given, or else the other side's reply.
    pub fn move_to_show(&self) -> Option<Move> {
        match *self {
            Self::Missed { best: (turn, _), .. } | Self::Reply(turn) => Some(turn),
            Self::AlsoRight { due, .. } | Self::Wrong { due } => Some(due),
            _ => None,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Note(note) => write!(f, "Note: {note}."),
            Self::LeftOut { number, why } => write!(f, "Position {number} is left out: {why}."),
            Self::Puzzle { number, side } => {
                write!(f, "Position {number}: find the best move for {side}.")
            }
            Self::Found(turn, score) => write!(f, "Right: {turn} scores {score}."),
            Self::Missed { attempt, best: (best, top) } => {
                match attempt {
                    Some((turn, Some(score))) if *score > Score::ZERO => {
                        write!(f, "Close: {turn} wins too, but scores {score}. ")?;
                    }
                    Some((turn, Some(score))) => write!(f, "No: {turn} scores {score}. ")?,
                    Some((turn, None)) => {
                        write!(f, "No: {turn} is not among the file's answers. ")?
                    }
                    None => {}
                }
                write!(f, "The best move is {best} ({top}).")
            }
            Self::Stopped => write!(f, "The search was stopped."),
            Self::NextLine { left, lines } => write!(f, "Lines to go: {left} of {lines}."),
            Self::Reply(turn) => write!(f, "{NAME} plays {turn}."),
            Self::Pass(position) => write!(f, "{}", text::pass(*position)),
            Self::Right => write!(f, "Right."),
            Self::AlsoRight { attempt, due } => {
                write!(f, "{attempt} is right too, but this line goes on with {due}.")
            }
            Self::Wrong { due } => write!(f, "No: the move is {due}."),
            Self::Resting { count, days } => {
                write!(f, "Not due yet: {count}. The next is due in {}.", counted(*days, "day"))
            }
            Self::LineKnown => write!(f, "You know that line."),
            Self::LineToRepeat => write!(f, "That line will come again."),
        }
    }
}

/// How an exercise has gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Summary {
    /// That of a [`Quiz`](super::Quiz).
    Quiz {
        /// The positions answered.
        asked: usize,
        /// The numbers of those whose best move was not found.
        missed: Vec<usize>,
    },
    /// That of a [`Drill`](super::Drill).
    Drill {
        /// The lines played without a mistake.
        known: usize,
        /// All the lines.
        lines: usize,
        /// The wrong and skipped moves.
        mistakes: usize,
    },
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quiz { asked, missed } => {
                write!(f, "You found {} of {asked}.", asked - missed.len())?;
                if !missed.is_empty() {
                    write!(f, " Missed: {}.", missed.iter().join(" "))?;
                }
                Ok(())
            }
            Self::Drill { known, lines, mistakes } => {
                write!(f, "Lines known: {known} of {lines}. Mistakes: {mistakes}.")
            }
        }
    }
}
