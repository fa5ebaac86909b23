//! Searching a base of games, which the session holds in memory.

use outflank_book::opening_name;
use outflank_engine::TimeControl;
use outflank_player::Scoresheet;
use outflank_records::find::{self, Query, Target};
use outflank_records::{Item, Record, transcript};
use outflank_study::base::{Base, opening_after};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{Messages, Source};
use crate::playing::GameView;
use crate::values::{Discs, Move, Position, Side, within};
use crate::{Call, Command, Error, Event};

const GAMES_PER_EVENT: usize = 5000;
const USUALLY_LISTED: u32 = 20;
const MOST_LISTED: u32 = 1000;

/// Adds the games of Othello in a source to the base, without their notes and variations.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddGames {
    /// What to read.
    pub source: Source,
}

/// The base after a change.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct BaseSize {
    /// The games that it has.
    pub games: usize,
    /// What the reader has to say.
    pub messages: Messages,
}

impl Command for AddGames {
    type Reply = BaseSize;

    fn run(self, call: Call) -> Result<BaseSize, Error> {
        let (base, mut messages) = (&mut call.session.base, Messages::default());
        for item in self.source.reader()?.take_while(|_| !call.stop.is_raised()) {
            let Some(Item { place, content, .. }) = messages.sort_out(item) else { continue };
            match content.into_record() {
                Ok(record) => base.add(record),
                Err(why) => messages.fail(format_args!("{place}: {why}")),
            }
            if base.count().is_multiple_of(GAMES_PER_EVENT) {
                (call.report)(Event::Reading { games: base.count() });
            }
        }
        Ok(BaseSize { games: base.count(), messages })
    }
}

/// Empties the base.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ClearGames {}

impl Command for ClearGames {
    type Reply = BaseSize;

    fn run(self, call: Call) -> Result<BaseSize, Error> {
        call.session.base = Base::default();
        Ok(BaseSize::default())
    }
}

/// Finds the games that reach a position, by any order of moves and in any orientation.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct FindGames {
    /// The position.
    pub position: Position,
    /// Only this player's games. A part of the name will do if only one player has it.
    pub player: Option<String>,
    /// Only where that player has this colour.
    pub side: Option<Side>,
    /// Only games from the first of these years to the second.
    pub years: Option<(u32, u32)>,
    /// Only games of an event whose name has this in it.
    pub event: Option<String>,
    /// How many of the games to pass over before those that are listed.
    pub skip: Option<usize>,
    /// How many to list, up to 1,000. The default is 20.
    pub count: Option<u32>,
}

/// The games that reach a position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundGames {
    /// What all of them played next.
    pub next: NextMoves,
    /// Those that were to be listed, in the order of the base.
    pub games: Vec<ListedGame>,
}

impl Command for FindGames {
    type Reply = FoundGames;

    fn run(self, call: Call) -> Result<FoundGames, Error> {
        let count = within("count", self.count, 0..=MOST_LISTED)?.unwrap_or(USUALLY_LISTED);
        let (base, game) = (&call.session.base, self.position.othello()?);
        let found = base.search(game.position(), self.query()?).map_err(Error::new)?;
        let target = Target::new(game.position());
        let numbers = found.numbers.iter().skip(self.skip.unwrap_or(0)).take(count as usize);
        let listed = |&number: &u64| Some(ListedGame::new(number, &base.game(number)?, &target));
        Ok(FoundGames {
            next: NextMoves::new(&found.moves, found.player.as_deref(), opening_name(&game)),
            games: numbers.filter_map(listed).collect(),
        })
    }
}

impl FindGames {
    fn query(&self) -> Result<Query, Error> {
        let mut query = match (&self.player, self.side) {
            (Some(name), side) => Query::new().player(name, side.map(Into::into)),
            (None, Some(_)) => return Err(Error::new("side: it needs a player")),
            (None, None) => Query::new(),
        };
        if let Some((first, last)) = self.years {
            query = query.years(first..=last);
        }
        if let Some(event) = &self.event {
            query = query.event(event);
        }
        Ok(query)
    }
}

/// Gives a game of the base, at its end.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GetGame {
    /// Its place in the base, from 1.
    pub index: u64,
}

impl Command for GetGame {
    type Reply = GameView;

    fn run(self, call: Call) -> Result<GameView, Error> {
        let record = call.session.base.game(self.index);
        let record = record
            .ok_or_else(|| Error::new(format_args!("the base has no game {}", self.index)))?;
        Ok((&Scoresheet::from_record(&record, TimeControl::default())).into())
    }
}

/// The moves that games made in a position. Results are for its side to move.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NextMoves {
    /// All the games. One that is unfinished and states no result counts only here.
    pub games: u64,
    /// The moves, most played first. A player's own come before those of the opponents.
    pub moves: Vec<NextMove>,
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The squares and the side to move.
    pub board: String,
    /// The opening's name.
    pub opening: Option<&'static str>,
    /// The whole name of the player that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub player: Option<String>,
}

/// A move and how it went.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NextMove {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// The games that made it.
    pub games: u64,
    /// Those won.
    pub wins: u64,
    /// Those drawn.
    pub draws: u64,
    /// Those lost.
    pub losses: u64,
    /// The name of the opening that it leads to.
    pub opening: Option<&'static str>,
    /// Who made it, if a player was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub by: Option<Mover>,
}

/// Who made a move in one player's games.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mover {
    /// The player that was asked for.
    Player,
    /// The other side.
    Opponent,
}

impl NextMoves {
    /// What was `found` in the games of a `player`, or in all, in a position of this `opening`.
    pub fn new(
        found: &find::NextMoves,
        player: Option<&str>,
        opening: Option<&'static str>,
    ) -> Self {
        let position = found.own.position();
        let mut moves = Vec::new();
        for (mover, continuations) in
            [(Mover::Player, &found.own), (Mover::Opponent, &found.others)]
        {
            for (turn, find::Results { games, wins, draws, losses, .. }) in continuations.moves() {
                let (opening, by) = (opening_after(position, turn), player.map(|_| mover));
                moves.push(NextMove {
                    turn: Move::of(turn),
                    games,
                    wins,
                    draws,
                    losses,
                    opening,
                    by,
                });
            }
        }
        let find::Results { games, wins, draws, losses, .. } = found.total();
        let (board, player) = (position.to_string(), player.map(String::from));
        Self { games, moves, wins, draws, losses, board, opening, player }
    }
}

/// A game in a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedGame {
    /// Its place among all the games, from 1.
    pub index: u64,
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// The event, or else the place.
    pub event: Option<String>,
    /// Such as `2003-12-15` or `2003`, or as written if that could be misread.
    pub date: Option<String>,
    /// The year.
    pub year: Option<u32>,
    /// The opening's name.
    pub opening: Option<&'static str>,
    /// Black's margin.
    pub result: Option<Discs>,
    /// What it played in the position, as that lies on the board that was asked about.
    pub next: Option<Move>,
    /// Its moves as text.
    pub transcript: String,
}

impl ListedGame {
    /// The game with this `index`, which reaches `target`.
    pub fn new(index: u64, record: &Record, target: &Target) -> Self {
        Self {
            index,
            black: record.black.name.clone(),
            white: record.white.name.clone(),
            event: find::event(record).map(String::from),
            date: find::date(record),
            year: find::year(record),
            opening: opening_name(&record.game),
            result: record.outcome().map(|outcome| Discs(outcome.margin)),
            next: target.find(&record.game).and_then(|visit| visit.next).map(Move::of),
            transcript: transcript::write(&record.game),
        }
    }
}
