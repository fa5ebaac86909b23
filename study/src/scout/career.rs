//! One player's games out of a base, each with the weight of its age.

use std::cmp::Reverse;

use itertools::Itertools;
use outflank_engine::{Color, Position, Random};
use outflank_records::find::{self, Query, Results, Selected, Selection};
use outflank_records::{Record, Turning, turned};

use crate::NameError;

/// The games that stand for the whole base. Their average loss is then right to about a disc.
pub(super) const SAMPLE_GAMES: usize = 150;
/// A game counts half as much as one that is this many years later.
const HALF_LIFE_YEARS: f64 = 4.0;

/// Takes the games of a base one at a time, and keeps one player's and a sample of the rest.
pub struct Gathering {
    selection: Selection,
    own: Vec<Selected>,
    offered: u64,
    sample: Vec<Record>,
    /// The games that the sample was drawn from.
    eligible: usize,
    random: Random,
}

impl Gathering {
    /// `query` names the player, and may narrow the games down.
    pub fn new(query: Query) -> Self {
        let (selection, random) = (Selection::new(query), Random::new(0));
        Self { selection, own: Vec::new(), offered: 0, sample: Vec::new(), eligible: 0, random }
    }

    /// Takes the next game.
    pub fn offer(&mut self, record: Record) {
        // Reservoir sampling, which gives every game the same chance.
        if !find::has_program(&record) && !record.game.moves().is_empty() {
            self.eligible += 1;
            match self.random.below(self.eligible) {
                _ if self.sample.len() < SAMPLE_GAMES => self.sample.push(record.clone()),
                slot @ ..SAMPLE_GAMES => self.sample[slot] = record.clone(),
                _ => {}
            }
        }
        self.offered += 1;
        self.own.extend(self.selection.offer(self.offered, record));
    }

    /// The player's games, once all have been offered.
    pub fn finish(mut self) -> Result<Career, NameError> {
        self.own.extend(NameError::check(&mut self.selection)?);
        let player = self.selection.query().player_name().filter(|_| !self.own.is_empty());
        self.random.shuffle(&mut self.sample);
        Ok(Career {
            player: player.ok_or(NameError::NoGame)?,
            games: weighed(self.own),
            sample: self.sample,
        })
    }
}

/// A player's games, with a sample of the base that they came from.
#[derive(Clone, Debug)]
pub struct Career {
    pub(super) player: String,
    /// The latest first.
    pub(super) games: Vec<PlayersGame>,
    pub(super) sample: Vec<Record>,
}

#[derive(Clone, Debug)]
pub(super) struct PlayersGame {
    /// Its place in the base, from 1.
    pub number: u64,
    /// If it begins at the start of Othello, it is turned so that it opens with f5.
    pub record: Record,
    pub side: Color,
    pub year: Option<u32>,
    /// 1 in the player's last year, and less before.
    pub weight: f64,
}

impl Career {
    /// The whole name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The numbers of at most `count` games, evenly spread from the first to the last, each with
    /// the player's side.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = (u64, Color)> {
        let count = count.min(self.games.len());
        let games = (0..count).rev().map(move |pick| &self.games[pick * self.games.len() / count]);
        games.map(|game| (game.number, game.side))
    }

    pub(super) fn years(&self) -> Option<(u32, u32)> {
        self.games.iter().filter_map(|game| game.year).minmax().into_option()
    }

    pub(super) fn results(&self, side: Color) -> Results {
        results(self.games.iter().filter(|game| game.side == side))
    }

    /// The games in which the player had `side`, and both chose their own opening.
    pub(super) fn openings_as(&self, side: Color) -> impl Iterator<Item = &PlayersGame> {
        self.games.iter().filter(move |PlayersGame { record, side: own, .. }| {
            *own == side && record.game.start() == Position::START && !record.is_xot()
        })
    }
}

pub(super) fn results<'a>(games: impl Iterator<Item = &'a PlayersGame>) -> Results {
    games.fold(Results::default(), |mut sum, game| {
        sum += Results::of(&game.record, game.side);
        sum
    })
}

fn weighed(games: Vec<Selected>) -> Vec<PlayersGame> {
    let last_year = games.iter().filter_map(|game| find::year(&game.record)).max();
    let games = games.into_iter().unique_by(identity).sorted_by_cached_key(|game| {
        Reverse((find::year(&game.record), find::date(&game.record), game.number))
    });
    let each_side = games.flat_map(|Selected { number, record, sides }| {
        let (year, record) = (find::year(&record), opening_with_f5(record));
        let age = match (last_year, year) {
            (Some(last), Some(year)) => f64::from(last - year),
            // Among dated games, one without a date is taken for neither new nor old.
            (Some(_), None) => HALF_LIFE_YEARS,
            (None, _) => 0.0,
        };
        // A date that is wrong by centuries must not leave the other games with no weight at all.
        let weight = 0.5f64.powf(age.min(100.0) / HALF_LIFE_YEARS);
        let game = move |side| PlayersGame { number, record: record.clone(), side, year, weight };
        sides.into_iter().map(game)
    });
    each_side.collect()
}

/// The same for two copies of one game, as when a folder holds a file and its archive. Without an
/// end and a date, the same moves may well have been played twice.
fn identity(Selected { number, record, .. }: &Selected) -> impl Eq + std::hash::Hash + use<> {
    let date = find::date(record).filter(|_| record.game.position().board().is_over());
    let names = [record.black.name.clone(), record.white.name.clone()];
    let round = record.tag("Round").map(String::from);
    let event = find::event(record).map(String::from);
    date.map(|date| (date, event, round, names, record.game.moves().to_vec())).ok_or(*number)
}

fn opening_with_f5(mut record: Record) -> Record {
    if record.game.start().board().canonical().0 == Position::START.board().canonical().0 {
        let symmetry = Turning::USUAL.symmetry(&record.game).unwrap_or_default();
        record.game = turned(&record.game, symmetry);
    }
    record
}
