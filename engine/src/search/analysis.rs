//! What a search reports.

use std::time::Duration;

use crate::{Move, Score};

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ScoreKind {
    /// An estimate from a search that stopped before the end of the game.
    Midgame,
    /// Searched to the end with pruning.
    Selective {
        /// The level of pruning, as the customary percentage that protocols use. It is no chance of
        /// anything: use `chance` for that.
        confidence: u8,
        /// The measured chance, in percent, that the score is the true one.
        chance: u8,
    },
    /// Only the sign is proved.
    #[strum(serialize = "wld")]
    WinLossDraw,
    /// Proved.
    Exact,
    /// Read from an opening book. A search never gives this.
    Book,
}

impl ScoreKind {
    /// `midgame`, `selective`, `wld`, `exact` or `book`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A move with its score and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M = Move> {
    /// The move.
    pub first: M,
    /// Its score for the side that plays it.
    pub score: Score,
    /// How far the score can be trusted.
    pub kind: ScoreKind,
    /// The expected play, starting with `first` and including passes.
    pub pv: Vec<M>,
}

impl<M: Copy> Line<M> {
    /// A line of one move.
    pub fn new(first: M, score: Score, kind: ScoreKind) -> Self {
        Self { first, score, kind, pv: vec![first] }
    }
}

/// The result of a search, or of one of its iterations. `M` is the game's type of move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<M = Move> {
    /// The position's score for the side to move.
    pub score: Score,
    /// How far the score can be trusted.
    pub kind: ScoreKind,
    /// The best moves, best first, as many as were asked for. A forced pass is the only line,
    /// and a finished game has none.
    pub lines: Vec<Line<M>>,
    /// Plies searched, or in a best-first search the length of its line: the number of empty squares
    /// if the search reached the end.
    pub depth: u32,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

impl<M: Copy> Analysis<M> {
    /// An answer that took no search, such as a book's, from `lines` sorted best first.
    /// `None` if there are no lines.
    pub fn from_lines(lines: Vec<Line<M>>, depth: u32) -> Option<Self> {
        let (score, kind) = lines.first().map(|best| (best.score, best.kind))?;
        Some(Self { score, kind, lines, depth, nodes: 0, elapsed: Duration::ZERO })
    }

    /// The move to play, or `None` if the game is over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.first)
    }

    /// The same result with each move converted.
    pub fn map<N>(self, convert: impl Fn(M) -> N) -> Analysis<N> {
        let Self { score, kind, lines, depth, nodes, elapsed } = self;
        let line = |Line { first, score, kind, pv }| Line {
            first: convert(first),
            score,
            kind,
            pv: pv.into_iter().map(&convert).collect(),
        };
        let lines = lines.into_iter().map(line).collect();
        Analysis { score, kind, lines, depth, nodes, elapsed }
    }

    /// The result of a game that is over.
    pub(crate) fn finished(discs: i32) -> Self {
        let (score, kind) = (Score::from_discs(discs), ScoreKind::Exact);
        Self { score, kind, lines: Vec::new(), depth: 0, nodes: 0, elapsed: Duration::ZERO }
    }
}

impl Analysis {
    /// The same result as the side that had to pass sees it.
    pub(super) fn before_pass(self) -> Self {
        let mut line = Line::new(Move::Pass, -self.score, self.kind);
        line.pv.extend(self.lines.into_iter().take(1).flat_map(|best| best.pv));
        Self { score: line.score, lines: vec![line], ..self }
    }
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolveProgress {
    /// The kind of score that this pass gives, and so how far the bounds can be trusted.
    pub kind: ScoreKind,
    /// The score is at least this.
    pub lower: Score,
    /// The score is at most this.
    pub upper: Score,
    /// Root moves finished in the current test of a bound.
    pub moves_done: usize,
    /// Root moves in all.
    pub moves_total: usize,
    /// Positions visited so far.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
}

/// News from a running search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<M = Move> {
    /// A depth, or a pass to the end of the game, is complete.
    Iteration(Analysis<M>),
    /// A solve has moved a bound or finished a root move.
    Solving(SolveProgress),
}

impl Event {
    /// The same news with each move converted.
    pub fn map<N>(self, convert: impl Fn(Move) -> N) -> Event<N> {
        match self {
            Self::Iteration(analysis) => Event::Iteration(analysis.map(convert)),
            Self::Solving(progress) => Event::Solving(progress),
        }
    }

    /// The same news as the side that had to pass sees it.
    pub(super) fn before_pass(self) -> Self {
        match self {
            Self::Iteration(analysis) => Self::Iteration(analysis.before_pass()),
            Self::Solving(progress) => Self::Solving(SolveProgress {
                lower: -progress.upper,
                upper: -progress.lower,
                ..progress
            }),
        }
    }
}
