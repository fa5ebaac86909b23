//! Going over a game to find what each move lost.
//!
//! It runs from the last position back. A played move is worth what the next position turned out
//! to be worth, so only its rivals need a search, and what was learned late in the game reaches
//! the moves that led there. It also makes the figures add up: the first score and the last differ
//! by exactly what the two sides lost.

mod annotate;
mod game;
mod losses;
mod reviewed_move;
mod totals;
mod trends;
mod wording;

use std::cmp::Ordering;
use std::time::Duration;

pub use game::{GameChoice, NameError, ReviewSettings, ReviewedGame};
pub use losses::Losses;
use outflank_engine::{
    Analysis, Board, Color, Engine, Game, Limits, Line, Move, Score, ScoreKind, SquareSet, Stop,
};
use reviewed_move::BLUNDER;
pub use reviewed_move::{Grade, Phase, ReviewedMove};
pub(crate) use reviewed_move::{INACCURACY, MISTAKE};
pub use totals::{Total, Totals};
pub use trends::{Period, Recurrence, Trends};

const DEFAULT_DEPTH: u32 = 18;
/// A lopsided ending can take ten times as long to solve as a close one, and matters less. Unless
/// a depth is asked for, an optional solve stops here and gives its best pruned result.
const DEFAULT_SOLVE_NODES: u64 = 40_000_000;
/// An unfinished game counts as decided once an estimate is this many discs from zero.
const CLEAR_LEAD: f64 = 6.0;

/// A game's review, finished or under way.
///
/// ```
/// use outflank_engine::{Engine, Game, Options, Stop};
/// use outflank_study::Review;
///
/// let mut game = Game::new();
/// for square in ["f5", "f6", "e6", "f4", "g7"] {
///     game.play(square.parse()?)?;
/// }
/// let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
/// let mut review = Review::new(&game).depth(6);
/// review.run(&mut engine, &Stop::new(), &mut |_| {});
/// assert_eq!(review.moves().len(), 5);
/// assert!(review.moves().iter().all(|reviewed| reviewed.loss() >= 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    game: Game,
    depth: Option<u32>,
    exact_empties: u32,
    search_time: Option<Duration>,
    skipped: usize,
    /// The best play from each position that is done, last position first.
    best_plays: Vec<BestPlay>,
    moves: Vec<ReviewedMove>,
    /// Whether the next search leaves out the played move.
    seeks_rival: bool,
}

/// A position's score for the side to move, and the play that it rests on.
#[derive(Clone, Debug)]
struct BestPlay {
    score: Score,
    kind: ScoreKind,
    pv: Vec<Move>,
}

impl Review {
    /// The default for [`exact`](Self::exact).
    pub const EXACT_EMPTIES: u32 = 20;

    /// A review of every move of `game`, with nothing searched yet.
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            depth: None,
            exact_empties: Self::EXACT_EMPTIES,
            search_time: None,
            skipped: 0,
            best_plays: Vec::new(),
            moves: Vec::new(),
            seeks_rival: false,
        }
    }

    /// Gives each position this [`Limits::depth`], however long it takes. The default is 18, with
    /// a limit on the work of the solves that this depth allows.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Solves every position with at most this many empty squares, whatever the depth.
    pub fn exact(self, empties: u32) -> Self {
        Self { exact_empties: empties, ..self }
    }

    /// Spends at most `time` on each search, so that the review ends at any depth.
    pub fn search_time(self, time: Duration) -> Self {
        Self { search_time: Some(time), ..self }
    }

    /// Leaves out the first `moves` discs placed, such as those of an imposed opening.
    pub fn skip(self, moves: usize) -> Self {
        Self { skipped: moves, ..self }
    }

    /// A review with the same settings of `game`, which has its first `shared` plies in common with
    /// a line that is reviewed already.
    fn of_variation(&self, game: &Game, shared: usize) -> Self {
        let Self { depth, exact_empties, search_time, .. } = *self;
        let review = Self { depth, exact_empties, search_time, ..Self::new(game) };
        let skipped = review.placed_before(shared).max(self.skipped);
        review.skip(skipped)
    }

    /// The moves that are reviewed, from the start.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Does the searches that are left, and shows `observer` the review after each. If `stop` is
    /// raised, what is done so far stands, and another call goes on from there.
    pub fn run(&mut self, engine: &mut Engine, stop: &Stop, observer: &mut dyn FnMut(&Self)) {
        while let Some((board, limits)) = self.next_search() {
            let analysis = engine.search(board, &limits.until(stop));
            if stop.is_raised() {
                break;
            }
            self.record(&analysis);
            observer(self);
        }
    }

    /// Whether every move has been reviewed, apart from those that are skipped.
    pub fn is_finished(&self) -> bool {
        self.next_ply().is_none()
    }

    /// The discs that the game placed.
    pub fn placed(&self) -> usize {
        self.placed_before(self.game.moves().len())
    }

    /// How many of them are to be [left out](Self::skip).
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    pub(crate) fn exact_empties(&self) -> u32 {
        self.exact_empties
    }

    /// The search to [`record`](Self::record) next, or `None` if the review is finished.
    pub fn next_search(&self) -> Option<(Board, Limits)> {
        let ply = self.next_ply()?;
        let board = self.game.positions()[ply].board();
        let is_near_the_end =
            self.best_plays.last().is_none_or(|next| next.kind != ScoreKind::Midgame);
        let mut limits = match self.depth {
            _ if board.empties() <= self.exact_empties => Limits::new(),
            None if is_near_the_end => {
                Limits::new().depth(DEFAULT_DEPTH).nodes(DEFAULT_SOLVE_NODES)
            }
            depth => Limits::new().depth(depth.unwrap_or(DEFAULT_DEPTH)),
        };
        if self.seeks_rival {
            limits = limits.excluding(equivalents(board, self.game.moves()[ply]));
        }
        Some((board, self.search_time.into_iter().fold(limits, Limits::time)))
    }

    /// Takes the result of [`next_search`](Self::next_search).
    pub fn record(&mut self, analysis: &Analysis) {
        let Some(ply) = self.next_ply() else { return };
        let mut found = analysis.lines.first().cloned();
        if let Some(line) = &mut found {
            line.score = rounded(line.score);
        }
        match self.played_line(ply) {
            Some(played) => self.weigh(ply, played, found),
            None => self.best_plays.push(BestPlay {
                score: rounded(analysis.score),
                kind: analysis.kind,
                pv: found.map(|line| line.pv).unwrap_or_default(),
            }),
        }
        self.settle_moves_without_rivals();
    }

    /// The moves reviewed so far, in the order of play. Passes are not among them.
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// Black's score in each position done so far, last first, with the plies that lead to it.
    pub fn scores(&self) -> impl ExactSizeIterator<Item = (usize, Score)> {
        let positions = self.game.positions().iter().enumerate().rev();
        positions.zip(&self.best_plays).map(|((ply, position), best_play)| {
            let is_black = position.side_to_move() == Color::Black;
            (ply, if is_black { best_play.score } else { -best_play.score })
        })
    }

    /// What `side` lost in one phase, or with `None` in the whole game.
    pub fn losses(&self, side: Color, phase: Option<Phase>) -> Losses {
        let own = self.moves.iter().filter(|reviewed| reviewed.side() == side);
        own.filter(|reviewed| phase.is_none_or(|phase| reviewed.phase() == phase))
            .map(Losses::from)
            .sum()
    }

    /// The loser's last chance: the move that gave up a won or level game, which never came back.
    /// In a draw it is the move that gave up the last win. A game that slid away has none,
    /// and nor has one that stops while it is still open, or in which the winner later handed back
    /// far more than an estimated lead and won through new mistakes.
    pub fn deciding_move(&self) -> Option<&ReviewedMove> {
        let outcome = self.outcome()?;
        let settled = self.moves.iter().rev();
        settled
            .take_while(|reviewed| standing(reviewed) == outcome)
            .find(|reviewed| reviewed.changes_outcome())
            .filter(|reviewed| reviewed.is_proved_miss() || !self.is_outweighed(reviewed))
    }

    /// The loser's marked move that lost the most. If there is no such move, it is either side's.
    pub fn costliest_move(&self) -> Option<&ReviewedMove> {
        let loser = match self.outcome() {
            Some(Ordering::Less) => Some(Color::Black),
            Some(Ordering::Greater) => Some(Color::White),
            _ => None,
        };
        let is_losers = |reviewed: &ReviewedMove| Some(reviewed.side()) == loser;
        let marked = self.moves.iter().filter(|reviewed| reviewed.is_marked());
        marked.max_by(|one, other| {
            is_losers(one).cmp(&is_losers(other)).then(one.loss().total_cmp(&other.loss()))
        })
    }

    /// How Black stands after the last move, unless the game is still open there.
    fn outcome(&self) -> Option<Ordering> {
        let is_settled = |last: &&ReviewedMove| {
            last.played.kind != ScoreKind::Midgame || last.played.score.discs().abs() >= CLEAR_LEAD
        };
        self.moves.last().filter(is_settled).map(standing)
    }

    /// Whether the other side went on to lose a blunder more than the lead that `slip` gave it.
    fn is_outweighed(&self, slip: &ReviewedMove) -> bool {
        let later = self.moves.iter().filter(|it| it.ply > slip.ply && it.side() != slip.side());
        later.map(ReviewedMove::loss).sum::<f64>() > slip.played.score.discs().abs() + BLUNDER
    }

    fn next_ply(&self) -> Option<usize> {
        let ply = self.game.moves().len().checked_sub(self.best_plays.len())?;
        (self.best_plays.is_empty() || self.placed_before(ply) >= self.skipped).then_some(ply)
    }

    fn placed_before(&self, ply: usize) -> usize {
        self.game.moves()[..ply].iter().filter(|&&turn| turn != Move::Pass).count()
    }

    /// The move played at `ply`, as hindsight scores it. `None` in the last position.
    fn played_line(&self, ply: usize) -> Option<Line> {
        let (&turn, next) = (self.game.moves().get(ply)?, self.best_plays.last()?);
        let mut line = Line::new(turn, -next.score, next.kind);
        line.pv.extend(&next.pv);
        Some(line)
    }

    /// Compares the played move with the best that a search `found`.
    fn weigh(&mut self, ply: usize, played: Line, found: Option<Line>) {
        let same = equivalents(self.game.positions()[ply].board(), played.first);
        let is_played = |line: &Line| line.first.square().is_some_and(|to| same.contains(to));
        let kind = found.iter().fold(played.kind, |kind, found| less_certain(kind, found.kind));
        match found.filter(|found| found.score > played.score) {
            // The search likes the move better than hindsight does, and so may have passed over
            // a better one.
            Some(found) if is_played(&found) && !self.seeks_rival => self.seeks_rival = true,
            better => self.settle(ply, played, better.filter(|line| !is_played(line)), kind),
        }
    }

    /// A pass, a forced move and a proved win of every square need no search.
    fn settle_moves_without_rivals(&mut self) {
        while let Some(ply) = self.next_ply()
            && let Some(played) = self.played_line(ply)
        {
            let (board, kind) = (self.game.positions()[ply].board(), played.kind);
            if !wins_all(&played) && board.moves() != equivalents(board, played.first) {
                return;
            }
            self.settle(ply, played, None, kind);
        }
    }

    fn settle(&mut self, ply: usize, played: Line, better: Option<Line>, kind: ScoreKind) {
        let best = better.unwrap_or_else(|| played.clone());
        self.seeks_rival = false;
        // Nothing beats a wipe-out, so it proves the position whatever the other moves are worth.
        let proved = if wins_all(&best) { ScoreKind::Exact } else { kind };
        self.best_plays.push(BestPlay { score: best.score, kind: proved, pv: best.pv.clone() });
        if played.first != Move::Pass {
            let (number, position) = (self.placed_before(ply) + 1, self.game.positions()[ply]);
            self.moves.insert(0, ReviewedMove { number, ply, position, played, best, kind });
        }
    }
}

/// Whether Black is ahead, level or behind after the move.
fn standing(reviewed: &ReviewedMove) -> Ordering {
    let standing = reviewed.played.score.cmp(&Score::ZERO);
    if reviewed.side() == Color::Black { standing } else { standing.reverse() }
}

/// The moves that give the same board as `turn` but for a rotation or reflection, itself included.
pub(crate) fn equivalents(board: Board, turn: Move) -> SquareSet {
    let result = |turn| board.play(turn).map(|after| after.canonical().0);
    board.moves().into_iter().filter(|&square| result(square.into()) == result(turn)).collect()
}

fn wins_all(line: &Line) -> bool {
    line.kind == ScoreKind::Exact && line.score == Score::from_discs(64)
}

/// To a quarter of a disc. No estimate is finer, and so the printed figures add up exactly.
fn rounded(score: Score) -> Score {
    Score::from_f64((score.discs() * 4.0).round() / 4.0)
}

fn less_certain(one: ScoreKind, other: ScoreKind) -> ScoreKind {
    std::cmp::min_by_key(one, other, |&kind| match kind {
        ScoreKind::Exact => Some(u8::MAX),
        ScoreKind::Selective { chance, .. } => Some(chance),
        ScoreKind::Midgame | ScoreKind::WinLossDraw | ScoreKind::Book => None,
    })
}
