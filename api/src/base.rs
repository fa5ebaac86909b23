//! Searching a base of games, which the session holds in memory.

use outflank_book::opening_name;
use outflank_engine::TimeControl;
use outflank_player::Scoresheet;
use outflank_records::find::{self, Query, Target};
use outflank_records::{Item, Record, Turning, transcript};
use outflank_study::NameError;
use outflank_study::base::{Base, Found, Table};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{Messages, Source};
use crate::playing::GameView;
use crate::values::{Discs, Move, Position, Side, within};
use crate::{Call, Command, Error, Event};

const GAMES_PER_EVENT: usize = 5000;
const USUALLY_LISTED: u32 = 20;
const REGULARS: usize = 6;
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
    /// Which games count. The default is all.
    pub filter: Option<GameFilter>,
    /// Whether to give each move the engine's score.
    pub scores: Option<bool>,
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
    /// How the player that was asked for has done in them, in words.
    pub record: Option<String>,
    /// Those that were to be listed, the latest years first.
    pub games: Vec<ListedGame>,
}

impl Command for FindGames {
    type Reply = FoundGames;

    fn run(self, call: Call) -> Result<FoundGames, Error> {
        let count = within("count", self.count, 0..=MOST_LISTED)?.unwrap_or(USUALLY_LISTED);
        let (base, game) = (&call.session.base, self.position.othello()?);
        let query = self.filter.unwrap_or_default().query()?;
        let Found { mut numbers, mut table } =
            base.search(game.position(), query).map_err(Error::new)?;
        if self.scores == Some(true) {
            table.add_scores(&mut call.session.player, call.stop);
        }
        base.sort_by_year(&mut numbers);
        let target = Target::new(game.position());
        let numbers = numbers.iter().skip(self.skip.unwrap_or(0)).take(count as usize);
        let listed = |&number: &u64| Some(ListedGame::new(number, &base.game(number)?, &target));
        Ok(FoundGames {
            next: NextMoves::new(&table, opening_name(&game)),
            record: table.record(),
            games: numbers.filter_map(listed).collect(),
        })
    }
}

/// Which games of the base are wanted. A game must meet every condition.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GameFilter {
    /// Only this player's games. A part of the name will do if only one player has it.
    pub player: Option<String>,
    /// Only where that player has this colour.
    pub side: Option<Side>,
    /// Only that player's games against this one.
    pub against: Option<String>,
    /// Only games of one year, or of a range such as `2019..2023`.
    pub years: Option<String>,
    /// Only games of an event whose name has this in it.
    pub event: Option<String>,
    /// Whether to leave out the games that a program played in.
    pub no_programs: Option<bool>,
}

impl GameFilter {
    fn query(&self) -> Result<Query, Error> {
        let mut query = match &self.player {
            Some(name) => Query::new().player(name, self.side.map(Into::into)),
            None if self.side.is_some() => return Err(Error::new("side: it needs a player")),
            None if self.against.is_some() => return Err(Error::new("against: it needs a player")),
            None => Query::new(),
        };
        if let Some(years) = &self.years {
            let years = find::parse_years(years);
            query = query.years(years.map_err(|why| Error::new(format_args!("years: {why}")))?);
        }
        query = self.against.iter().fold(query, |query, name| query.against(name));
        query = self.event.iter().fold(query, |query, text| query.event(text));
        Ok(if self.no_programs == Some(true) { query.without_programs() } else { query })
    }

    /// The query of a command that is about one player.
    pub(crate) fn players_query(&self) -> Result<Query, Error> {
        self.player.as_ref().ok_or_else(|| Error::new("filter: it needs a player"))?;
        self.query()
    }
}

/// Finds out which player of the base a name means.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct FindPlayer {
    /// The name, as a person has typed it. If it is empty, the candidates have the most games.
    pub name: String,
}

/// Who a name means.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FoundPlayer {
    /// The whole name, if it means one player.
    pub player: Option<String>,
    /// Otherwise the players that it fits, or else those who are spelt much the same.
    pub candidates: Vec<String>,
}

impl Command for FindPlayer {
    type Reply = FoundPlayer;

    fn run(self, call: Call) -> Result<FoundPlayer, Error> {
        if self.name.trim().is_empty() {
            let regulars = call.session.base.regulars().take(REGULARS).map(String::from);
            return Ok(FoundPlayer { player: None, candidates: regulars.collect() });
        }
        let found = call.session.base.player(&self.name);
        let candidates = found.as_ref().err().map(NameError::candidates).unwrap_or_default();
        let candidates = candidates.into_iter().map(String::from).collect();
        Ok(FoundPlayer { player: found.ok(), candidates })
    }
}

/// Gives a game of the base, at its end.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetGame {
    /// Its place in the base, from 1.
    pub index: u64,
    /// If the game reaches this position, it is given there, and turned to lie the same way.
    pub position: Option<Position>,
}

impl Command for GetGame {
    type Reply = GameView;

    fn run(self, call: Call) -> Result<GameView, Error> {
        let record = call.session.base.game(self.index);
        let record = record
            .ok_or_else(|| Error::new(format_args!("the base has no game {}", self.index)))?;
        let mut sheet = Scoresheet::from_record(&record, TimeControl::default());
        let way = self.position.map(|position| position.othello()).transpose()?;
        if let Some(visit) = way.and_then(|way| Target::new(way.position()).find(&record.game)) {
            sheet.turn(Turning::By(visit.symmetry)).map_err(Error::new)?;
            sheet.seek(visit.ply);
        }
        Ok((&sheet).into())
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
    /// That of the opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub against: Option<String>,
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
    /// The engine's score, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub score: Option<Discs>,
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
    /// What a `table` has, in a position of this `opening`.
    pub fn new(table: &Table, opening: Option<&'static str>) -> Self {
        let Table { moves: found, player, opponent, .. } = table;
        let mut moves = Vec::new();
        for (mover, continuations) in
            [(Mover::Player, &found.own), (Mover::Opponent, &found.others)]
        {
            for (turn, find::Results { games, wins, draws, losses, .. }) in continuations.moves() {
                moves.push(NextMove {
                    turn: Move::of(turn),
                    games,
                    wins,
                    draws,
                    losses,
                    opening: table.opening_after(turn),
                    by: player.as_ref().map(|_| mover),
                    score: table.score(turn).map(Discs::from),
                });
            }
        }
        let find::Results { games, wins, draws, losses, .. } = found.total();
        let (board, player, against) =
            (found.own.position().to_string(), player.clone(), opponent.clone());
        Self { games, moves, wins, draws, losses, board, opening, player, against }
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
