//! Whether a player improves, and which kinds of mistake recur.

use outflank_engine::Color;
use outflank_records::Record;
use outflank_study::{self as study, ReviewSettings, ReviewedGame, Task};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::GameFilter;
use crate::game::Game;
use crate::review::LossesByPhase;
use crate::values::{Discs, Move, Side, within};
use crate::{Call, Command, Error};

const USUAL_GAMES: u32 = 60;
const MOST_GAMES: u32 = 1000;

/// Reviews games from all through a player's time in the base, quickly. If it is stopped, the reply
/// has what was done.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct FindTrends {
    /// The games. It must name a player.
    pub filter: GameFilter,
    /// How many to review, up to 1,000. The default is 60.
    pub count: Option<u32>,
}

impl Command for FindTrends {
    type Reply = Trends;

    fn run(self, call: Call) -> Result<Trends, Error> {
        let count = within("count", self.count, 1..=MOST_GAMES)?.unwrap_or(USUAL_GAMES);
        let base = &call.session.base;
        let career = base.career(self.filter.players_query()?).map_err(Error::new)?;
        let game = |(number, side)| Some(unreviewed(number, base.game(number)?, side));
        let games = career.spread(count as usize).filter_map(game).collect();
        Ok(review(games, call))
    }
}

/// Like `find_trends`, for games that are given.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReviewTrends {
    /// The games. Those of one date are taken in this order.
    pub games: Vec<OwnGame>,
}

/// A game, and the colour that the player had in it.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OwnGame {
    /// The game.
    pub game: Game,
    /// The colour.
    pub side: Side,
}

impl Command for ReviewTrends {
    type Reply = Trends;

    fn run(self, call: Call) -> Result<Trends, Error> {
        let game = |(own, index): (&OwnGame, u64)| {
            Ok(unreviewed(index, own.game.tree()?.main_line(), own.side.into()))
        };
        Ok(review(self.games.iter().zip(1..).map(game).collect::<Result<_, Error>>()?, call))
    }
}

fn unreviewed(index: u64, record: Record, side: Color) -> ReviewedGame {
    ReviewedGame { sides: vec![side], ..ReviewedGame::new(index, record, ReviewSettings::QUICK) }
}

fn review(mut games: Vec<ReviewedGame>, mut call: Call) -> Trends {
    call.run_tasks("Reviewing games", games.iter_mut().map(|it| it as &mut dyn Task).collect());
    let mut trends = study::Trends::default();
    games.iter().for_each(|game| trends.add(game));
    (&trends).into()
}

/// What the reviews of one player's games add up to.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Trends {
    /// The later half of the games beside the earlier, in words. It needs four games.
    pub verdict: Option<String>,
    /// The games in a few periods of about equal size, the earliest first.
    pub periods: Vec<Period>,
    /// The kinds of mistake that two games or more have, costliest first.
    pub mistakes: Vec<Recurrence>,
}

/// Some games that follow each other in time.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Period {
    /// The dates of the first and the last, or else their numbers.
    pub label: String,
    /// The games counted.
    pub games: u64,
    /// The losses in all of them.
    pub losses: LossesByPhase,
}

/// The mistakes and blunders of one kind.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Recurrence {
    /// The kind, in words.
    pub kind: String,
    /// The games that have one.
    pub games: usize,
    /// How many there were.
    pub moves: usize,
    /// What they lost together.
    pub discs: Discs,
    /// The one that lost most.
    pub worst: MoveInGame,
}

/// A move of one of many games.
#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveInGame {
    /// The game's place among them, from 1.
    pub index: u64,
    /// The move's place among the discs that the game placed, from 1.
    pub number: usize,
    /// The moves before it, passes included.
    pub ply: usize,
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
}

impl From<&study::Trends> for Trends {
    fn from(trends: &study::Trends) -> Self {
        let period = |study::Period { label, total }| Period {
            label,
            games: total.games,
            losses: total.into(),
        };
        let recurrence = |found: &study::Recurrence| {
            let &(index, study::ReviewedMove { number, ply, ref played, .. }) = &found.worst;
            Recurrence {
                kind: found.fault.to_string(),
                games: found.games,
                moves: found.moves,
                discs: Discs(found.discs),
                worst: MoveInGame { index, number, ply, turn: Move::of(played.first) },
            }
        };
        Self {
            verdict: trends.verdict(),
            periods: trends.periods().into_iter().map(period).collect(),
            mistakes: trends.recurring().into_iter().map(recurrence).collect(),
        }
    }
}
