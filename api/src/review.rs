//! Reviewing games.

use outflank_engine::{Color, TimeControl};
use outflank_player::{Goal, Scoresheet};
use outflank_records::transcript;
use outflank_study::{
    self as study, GameChoice, ReviewSettings, ReviewedGame, Total, Totals, puzzles,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::analysis::Certainty;
use crate::facts::Facts;
use crate::game::Game;
use crate::trends::Trends;
use crate::values::{BySide, Discs, Move, Side, named, within};
use crate::{Call, Command, Error, Event};

/// Finds what each move of some games lost, on their main lines. If it is stopped, the reply has
/// what was done.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Review {
    /// The games.
    pub games: Vec<Game>,
    /// Reviews only this player's games, and counts only that player in the totals and puzzles.
    pub player: Option<String>,
    /// The plies to look ahead. The default is 18.
    pub depth: Option<u32>,
    /// The empty squares from which it solves, whatever the depth. The default is 20.
    pub exact: Option<u32>,
    /// The moves to leave out at the start. The default is 8 in an XOT game, and otherwise 0.
    pub skip: Option<usize>,
    /// Whether to say what every move and the best one do.
    pub explain: Option<bool>,
    /// Asks for puzzles, which are added to this OBF text. It may be empty.
    pub puzzles: Option<String>,
}

/// The reviews of some games.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Reviews {
    /// One for each game that was begun.
    pub games: Vec<Report>,
    /// Each player's losses in the games that were finished, those with the most games first.
    pub players: Vec<PlayerTotal>,
    /// The puzzles that were given, and then the new ones.
    pub puzzles: Option<String>,
}

/// A reviewed game.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Report {
    /// The figures.
    pub review: GameReview,
    /// The result, the opening and any moves that were left out, in words.
    pub summary: String,
    /// Where the game was decided, in words.
    pub verdict: Option<String>,
    /// The number of the loser's marked move that lost the most, or else of either side's.
    pub costliest_move: Option<usize>,
    /// The game with its scores, marks, reasons and better lines.
    pub annotated: Game,
}

impl Command for Review {
    type Reply = Reviews;

    fn run(self, call: Call) -> Result<Reviews, Error> {
        let (engine, explains) = (&mut call.session.player.engine, self.explain == Some(true));
        let read = |text: &String| {
            let puzzles = puzzles::Collection::read(text.clone().into_bytes());
            puzzles.ok_or_else(|| Error::new("puzzles: expected OBF, with one board a line"))
        };
        let mut collection = self.puzzles.as_ref().map(read).transpose()?;
        let (mut reports, mut totals) = (Vec::new(), Totals::default());
        let mut trends = self.player.as_ref().map(|_| study::Trends::default());
        for mut game in self.chosen_games()?.into_iter().take_while(|_| !call.stop.is_raised()) {
            let mut reported = 0;
            game.review.run(engine, call.stop, &mut |review| {
                for reviewed in review.moves().iter().rev().skip(reported) {
                    let review = Box::new(MoveReview::new(reviewed, explains));
                    (call.report)(Event::Reviewed { index: game.index, review });
                    reported += 1;
                }
            });
            if let Some(collection) = &mut collection {
                for puzzle in puzzles::find(&game, engine, call.stop) {
                    collection.add(puzzle);
                }
            }
            totals.add(&game);
            trends.iter_mut().for_each(|trends| trends.add(&game));
            let annotated = Scoresheet::from_tree(game.annotated(explains), TimeControl::default());
            reports.push(Report {
                review: GameReview::new(&game, explains),
                summary: game.summary(),
                verdict: game.review.verdict(),
                costliest_move: game.review.costliest_move().map(|reviewed| reviewed.number),
                annotated: (&annotated).into(),
            });
        }
        Ok(Reviews {
            games: reports,
            players: PlayerTotal::list(&totals, trends.as_ref()),
            puzzles: collection.map(puzzles::Collection::into_text),
        })
    }
}

impl Review {
    fn chosen_games(&self) -> Result<Vec<ReviewedGame>, Error> {
        let settings = ReviewSettings {
            depth: within("depth", self.depth, 1..=Goal::MAX_DEPTH)?,
            exact: within("exact", self.exact, 0..=64)?,
            skip: self.skip,
        };
        let (mut choice, mut chosen) = (GameChoice::new(self.player.as_deref(), None), Vec::new());
        for (game, index) in self.games.iter().zip(1..) {
            let tree = game.tree()?;
            let game = ReviewedGame::new(index, tree.main_line(), settings);
            chosen.extend(choice.offer(ReviewedGame { tree: Some(tree), ..game }));
        }
        chosen.extend(choice.finish().map_err(Error::new)?);
        Ok(chosen)
    }
}

/// What each move of a game lost.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameReview {
    /// The game's place among those that were given, from 1.
    pub index: u64,
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// The opening's name.
    pub opening: Option<&'static str>,
    /// Black's margin on the board, if the game was played out.
    pub result: Option<i32>,
    /// The moves that were left out at the start.
    pub skipped: usize,
    /// Whether the review ran to its end.
    pub complete: bool,
    /// The number of the move that decided the game, if one did.
    pub deciding_move: Option<usize>,
    /// What each side lost.
    pub losses: BySide<LossesByPhase>,
    /// The moves in the order of play. A pass is not among them.
    pub moves: Vec<MoveReview>,
    /// The game's moves as text.
    pub transcript: String,
    /// Its variations, if they were reviewed too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(skip)]
    pub variations: Vec<VariationReview>,
}

/// What each move of a variation lost.
#[derive(Clone, Debug, Serialize)]
pub struct VariationReview {
    /// The moves from the start of the game to the end of the variation, as text.
    pub transcript: String,
    /// Those of them that no earlier line has.
    pub moves: Vec<MoveReview>,
}

impl GameReview {
    /// If it `explains`, each move has its facts.
    pub fn new(game: &ReviewedGame, explains: bool) -> Self {
        let (record, review, end) = (&game.record, &game.review, game.record.game.position());
        let moves = |review: &study::Review| {
            review.moves().iter().map(|it| MoveReview::new(it, explains)).collect()
        };
        let variation = |review: &study::Review| VariationReview {
            transcript: transcript::write(review.game()),
            moves: moves(review),
        };
        Self {
            index: game.index,
            black: record.black.name.clone(),
            white: record.white.name.clone(),
            opening: game.opening(),
            result: end.board().is_over().then(|| end.final_score(Color::Black)),
            skipped: review.skipped(),
            complete: review.is_finished(),
            deciding_move: review.deciding_move().map(|reviewed| reviewed.number),
            losses: BySide::of(|side| Total::of(review, side).into()),
            moves: moves(review),
            transcript: transcript::write(&record.game),
            variations: game.variations.iter().map(variation).collect(),
        }
    }
}

/// A move beside the best one. Scores are for the side that made it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveReview {
    /// Its place among the discs that the game placed, from 1.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// Its score.
    pub score: Discs,
    /// The best move, which is the played one unless another scores more.
    pub best: Move,
    /// The best move's score.
    pub best_score: Discs,
    /// The difference of the two scores.
    pub loss: Discs,
    /// How far the loss can be trusted.
    #[serde(flatten)]
    pub certainty: Certainty,
    /// How bad the move was.
    pub grade: Grade,
    /// The best play from the position.
    pub best_pv: Vec<Move>,
    /// The move and the best play after it, if explanations were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub pv: Option<Vec<Move>>,
    /// What the move does, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub explain: Option<Facts>,
    /// What the best move does, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub best_explain: Option<Facts>,
}

impl MoveReview {
    fn new(reviewed: &study::ReviewedMove, explains: bool) -> Self {
        let facts = if explains { reviewed.explanations() } else { [None, None] };
        let [explain, best_explain] = facts.map(|facts| facts.map(Facts::from));
        Self {
            number: reviewed.number,
            side: reviewed.side().into(),
            turn: Move::of(reviewed.played.first),
            score: reviewed.played.score.into(),
            best: Move::of(reviewed.best.first),
            best_score: reviewed.best.score.into(),
            loss: Discs(reviewed.loss()),
            certainty: reviewed.kind.into(),
            grade: reviewed.grade().into(),
            best_pv: Move::list(&reviewed.best.pv),
            pv: explains.then(|| Move::list(&reviewed.played.pv)),
            explain,
            best_explain,
        }
    }
}

named! {
    /// A judgement of a move, from best to worst.
    Grade = study::Grade { Best, Good, Inaccuracy, Mistake, Blunder }
}

/// One player's losses. They are sums, so those of several reviews can be added.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlayerTotal {
    /// The name, or the colour of a side that has none.
    pub player: String,
    /// The games counted.
    pub games: u64,
    /// The losses in all of them.
    pub losses: LossesByPhase,
    /// For the player that was asked for: whether they improve, and which mistakes recur.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub trends: Option<Trends>,
}

impl PlayerTotal {
    /// A row for each player. If `trends` has the games of just one, it goes with the first.
    pub fn list(totals: &Totals, trends: Option<&study::Trends>) -> Vec<Self> {
        let mut trends = trends.map(Trends::from);
        let row = |row| Self { trends: trends.take(), ..Self::from(row) };
        totals.rows().into_iter().map(row).collect()
    }
}

impl From<(String, Total)> for PlayerTotal {
    fn from((player, total): (String, Total)) -> Self {
        Self { player, games: total.games, losses: total.into(), trends: None }
    }
}

/// Losses in each third of the game.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct LossesByPhase {
    /// With more than 40 empty squares.
    pub opening: Losses,
    /// With 21 to 40.
    pub midgame: Losses,
    /// With 20 or fewer.
    pub endgame: Losses,
    /// In all.
    pub total: Losses,
}

impl From<Total> for LossesByPhase {
    fn from(total: Total) -> Self {
        let [opening, midgame, endgame] = total.phases.map(Losses::from);
        Self { opening, midgame, endgame, total: total.whole().into() }
    }
}

/// What some moves lost together.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Losses {
    /// The discs lost.
    pub discs: Discs,
    /// The moves counted.
    pub moves: u64,
    /// Those that lost nothing, forced moves included.
    pub best: u64,
    /// Those graded `inaccuracy`.
    pub inaccuracies: u64,
    /// Those graded `mistake`.
    pub mistakes: u64,
    /// Those graded `blunder`.
    pub blunders: u64,
}

impl From<study::Losses> for Losses {
    fn from(losses: study::Losses) -> Self {
        let study::Losses { discs, moves, best, inaccuracies, mistakes, blunders } = losses;
        Self { discs: Discs(discs), moves, best, inaccuracies, mistakes, blunders }
    }
}
