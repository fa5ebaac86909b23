//! Analysing, solving and explaining a position.

use outflank_engine::{self as engine, ScoreKind, variant};
use outflank_player::{Bounds, Goal, Method, Settings, text};
use outflank_study::Explanation;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::facts::Facts;
use crate::rules::discs_left;
use crate::values::{BySide, Discs, Move, Position, Seconds, only_othello, within};
use crate::{Call, Command, Error, Event};

/// Scores the best moves of a position. A search stops at the first limit that it reaches, or after
/// 5 s if it has none.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Analyze {
    /// The position.
    pub position: Position,
    /// The plies to look ahead, from 1 to 64.
    pub depth: Option<u32>,
    /// About how many positions to visit.
    pub nodes: Option<u64>,
    /// The time to take.
    pub seconds: Option<Seconds>,
    /// How many moves to score. The default is 1, and 100 is always all of them.
    pub top: Option<u32>,
    /// Gives the one move that an opponent of this strength chooses, from 0 to 60.
    pub level: Option<u32>,
    /// Whether the book answers where it can. The default is `true`.
    pub book: Option<bool>,
    /// Whether to say what each move does.
    pub explain: Option<bool>,
}

impl Command for Analyze {
    type Reply = Analysis;

    fn run(self, call: Call) -> Result<Analysis, Error> {
        let depth = within("depth", self.depth, 1..=Goal::MAX_DEPTH)?;
        let method = match within("level", self.level, Settings::LEVELS)? {
            Some(level) => Method::Level { level, seed: call.session.random.next_u64() },
            None => Method::Search,
        };
        let goal = Goal {
            bounds: Bounds { depth, nodes: self.nodes, time: self.seconds.map(|time| time.0) },
            top: top(self.top)?,
            uses_book: self.book != Some(false),
            method,
            ..Goal::estimate()
        };
        search(call, self.position.reached()?, goal, self.explain == Some(true))
    }
}

/// Searches ever deeper, with no book, until the scores are proved or it is stopped. The `kind` of
/// the reply says which.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Solve {
    /// The position.
    pub position: Position,
    /// How many moves to score. The default is 1, and 100 is always all of them.
    pub top: Option<u32>,
    /// Whether it is enough to prove who wins.
    pub wld: Option<bool>,
}

impl Command for Solve {
    type Reply = Analysis;

    fn run(self, call: Call) -> Result<Analysis, Error> {
        let goal =
            Goal { top: top(self.top)?, win_loss_draw: self.wld == Some(true), ..Goal::proof() };
        search(call, self.position.reached()?, goal, false)
    }
}

/// Gives the static evaluation: a score with no search and no move.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Evaluate {
    /// The position.
    pub position: Position,
}

impl Command for Evaluate {
    type Reply = Analysis;

    fn run(self, call: Call) -> Result<Analysis, Error> {
        let position = self.position.othello()?.position().into();
        search(call, position, Goal { method: Method::Static, ..Goal::proof() }, false)
    }
}

/// Says what a move does, and why it is worse than the best if it is. It takes at most 2 s.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Explain {
    /// The position.
    pub position: Position,
    /// The default is the best move.
    #[serde(rename = "move")]
    pub turn: Option<Move>,
}

/// A move beside the best one.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Comparison {
    /// The move that was asked about.
    pub asked: ScoredMove,
    /// The best move, which may be the same.
    pub best: ScoredMove,
}

impl Command for Explain {
    type Reply = Comparison;

    fn run(self, call: Call) -> Result<Comparison, Error> {
        let (position, turn) = (self.position.reached()?, self.turn.map(|turn| turn.0));
        position.othello().ok_or_else(only_othello)?;
        if let Some(turn) = turn {
            text::try_move(position, turn).map_err(Error::new)?;
        }
        let bounds = Bounds { time: Some(Settings::HINT_TIME), ..Bounds::default() };
        let top = if turn.is_some() { usize::MAX } else { 1 };
        let goal = Goal { bounds, top, ..Goal::estimate() };
        let lines = call.session.player.analyze(position, &goal, call.stop, &mut |_| {}).lines;
        let best = lines.first().ok_or_else(|| Error::new("the game is over"))?;
        let asked = lines.iter().find(|line| turn.is_none_or(|turn| line.first == turn));
        let asked = asked.ok_or_else(|| Error::new("the search was stopped before that move"))?;
        let beside = |line, rival| {
            let facts = Explanation::in_variant_beside(position, line, rival);
            ScoredMove { explain: Some(facts.map(Facts::from)), ..ScoredMove::from(line) }
        };
        Ok(Comparison { asked: beside(asked, best), best: beside(best, asked) })
    }
}

fn top(moves: Option<u32>) -> Result<usize, Error> {
    Ok(within("top", moves, 1..=100)?.unwrap_or(1) as usize)
}

fn search(
    call: Call,
    position: variant::Position,
    goal: Goal,
    explains: bool,
) -> Result<Analysis, Error> {
    let found = call.session.player.analyze(position, &goal, call.stop, &mut |progress| {
        (call.report)(event(position, progress));
    });
    Ok(Analysis::new(position, &found, explains))
}

pub(crate) fn event(position: variant::Position, event: engine::Event<variant::Move>) -> Event {
    match event {
        engine::Event::Iteration(found) => Event::Analysis(Analysis::new(position, &found, false)),
        engine::Event::Solving(solve) => Event::Solving(SolveProgress {
            certainty: solve.kind.into(),
            lower: solve.lower.into(),
            upper: solve.upper.into(),
            moves_done: solve.moves_done,
            moves_total: solve.moves_total,
            nodes: solve.nodes,
            seconds: Seconds(solve.elapsed),
        }),
    }
}

/// What has been found for a position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Analysis {
    /// The squares and the side to move.
    pub board: String,
    /// The best move. There is none if the game is over, or for a static evaluation.
    #[serde(rename = "move")]
    pub turn: Option<Move>,
    /// The final disc margin for the side to move.
    pub score: Discs,
    /// How far the score can be trusted.
    #[serde(flatten)]
    pub certainty: Certainty,
    /// The plies searched: the number of empty squares if the search reached the end.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: Seconds,
    /// The expected play, with passes.
    pub pv: Vec<Move>,
    /// The moves that were asked for, best first.
    pub moves: Vec<ScoredMove>,
    /// The rules, unless they are Othello's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub variant: Option<&'static str>,
    /// The discs in hand, in a variant.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub discs_left: Option<BySide<u32>>,
}

impl Analysis {
    /// What was `found` for `position`. If it `explains`, each move has its facts.
    pub fn new(
        position: variant::Position,
        found: &engine::Analysis<variant::Move>,
        explains: bool,
    ) -> Self {
        let scored = |line| ScoredMove {
            explain: explains.then(|| Explanation::in_variant(position, line).map(Facts::from)),
            ..ScoredMove::from(line)
        };
        let discs_left = discs_left(position);
        Self {
            board: position.to_string(),
            turn: found.best_move().map(Move),
            score: found.score.into(),
            certainty: found.kind.into(),
            depth: found.depth,
            nodes: found.nodes,
            seconds: Seconds(found.elapsed),
            pv: found.lines.first().map(|best| Move::list(&best.pv)).unwrap_or_default(),
            moves: found.lines.iter().map(scored).collect(),
            variant: discs_left.map(|_| position.variant().name()),
            discs_left,
        }
    }
}

/// A move with its score.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScoredMove {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// The final disc margin for the side that plays it.
    pub score: Discs,
    /// How far the score can be trusted.
    #[serde(flatten)]
    pub certainty: Certainty,
    /// The expected play, starting with the move. The command line leaves it out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pv: Vec<Move>,
    /// What it does, if that was asked for. A pass has `null`, and so has a move of a variant.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub explain: Option<Option<Facts>>,
}

impl From<&engine::Line<variant::Move>> for ScoredMove {
    fn from(line: &engine::Line<variant::Move>) -> Self {
        let (turn, score, certainty) = (Move(line.first), line.score.into(), line.kind.into());
        Self { turn, score, certainty, pv: Move::list(&line.pv), explain: None }
    }
}

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Certainty {
    /// An estimate from a search that stopped before the end of the game.
    Midgame,
    /// Searched to the end with pruning.
    Selective {
        /// The probability, from 0 to 1, that the true score is the even number nearest to this one.
        chance: f64,
    },
    /// Only the sign is proved.
    Wld,
    /// Proved.
    Exact,
    /// Read from the opening book.
    Book,
}

impl From<ScoreKind> for Certainty {
    fn from(kind: ScoreKind) -> Self {
        match kind {
            ScoreKind::Midgame => Self::Midgame,
            ScoreKind::Selective { chance, .. } => {
                Self::Selective { chance: f64::from(chance) / 100.0 }
            }
            ScoreKind::WinLossDraw => Self::Wld,
            ScoreKind::Exact => Self::Exact,
            ScoreKind::Book => Self::Book,
        }
    }
}

/// How far a solve has come.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SolveProgress {
    /// How far the bounds can be trusted.
    #[serde(flatten)]
    pub certainty: Certainty,
    /// The score is at least this.
    pub lower: Discs,
    /// The score is at most this.
    pub upper: Discs,
    /// The moves finished in the current test of a bound.
    pub moves_done: usize,
    /// The moves in all.
    pub moves_total: usize,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: Seconds,
}
