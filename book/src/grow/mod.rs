//! Adding positions to a book, in rounds.
//!
//! A round picks new positions, then searches them together with the old positions whose leaf is
//! among them. Large rounds are cheaper: a position whose children come in the same round is
//! searched only once. So rounds grow with the book, and shrink as the time runs out.

mod dropout;
mod lines;
mod played;
mod round;
mod working_copy;

use std::time::{Duration, Instant};

use outflank_engine::batch::Shard;
use outflank_engine::{Engine, Limits, Stop};

use crate::Book;
use crate::book::DEFAULT_DEPTH;
use crate::counted::CountedGames;
use crate::error::Result;
use crate::node::Key;
pub use played::Played;
use working_copy::WorkingCopy;

/// A round of played positions adds at most this many times what is already there.
const ROUND_GROWTH: usize = 3;
/// A drop-out round adds at most this fraction of the book, since its scores steer the next.
const DROPOUT_FRACTION: usize = 24;
/// A position may cost a search of its own and one of its parent; the rest is a safety margin.
const SEARCHES_PER_POSITION: f64 = 2.5;
/// The lines that a round follows for each engine. They are few, since each solve steers the next.
const LINES_PER_ENGINE: usize = 4;

/// How far to grow a book. With no limit it grows until it is stopped.
#[derive(Clone, Debug)]
#[must_use]
pub struct Growth {
    depth: u8,
    deepen: bool,
    positions: Option<usize>,
    time: Option<Duration>,
    moves: u32,
    solve_empties: Option<u32>,
    dropout_percent: usize,
    disc_cost: u32,
    shard: Shard,
    stop: Stop,
}

impl Growth {
    /// Searches of depth 18, in the first 30 moves, with no other limit.
    pub fn new() -> Self {
        Self {
            depth: DEFAULT_DEPTH,
            deepen: false,
            positions: None,
            time: None,
            moves: 30,
            solve_empties: None,
            dropout_percent: 0,
            disc_cost: 2,
            shard: Shard::WHOLE,
            stop: Stop::new(),
        }
    }

    /// Gives each search the [effort](Limits::effort) of so many `plies`, from 1 to 60.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: plies.clamp(1, 60) as u8, ..self }
    }

    /// First searches again every position that was searched less deeply.
    pub fn deepen(self) -> Self {
        Self { deepen: true, ..self }
    }

    /// Stops when the book has this many positions in all, so the same growth can be resumed.
    pub fn positions(self, positions: usize) -> Self {
        Self { positions: Some(positions), ..self }
    }

    /// Stops within `time`.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Adds no position that is more than `moves` discs into the game.
    pub fn moves(self, moves: u32) -> Self {
        Self { moves: moves.min(60), ..self }
    }

    /// In [`Book::grow`], follows each best line until it has this many `empties`, and solves it
    /// there selectively, before any other line is begun. That makes scores truer, where plain
    /// growth makes the book wider. It takes the place of [`moves`](Self::moves).
    pub fn solve_from(self, empties: u32) -> Self {
        Self { solve_empties: Some(empties), moves: 60, ..self }
    }

    /// In [`Book::build`], takes this share of the positions, up to 99, from drop-out expansion.
    pub fn dropout_percent(self, percent: u32) -> Self {
        Self { dropout_percent: percent.min(99) as usize, ..self }
    }

    /// In drop-out expansion, a disc given up costs as much as `plies` more moves, up to 60.
    /// The usual 2 makes a wide book, and a higher cost follows the best lines further.
    pub fn disc_cost(self, plies: u32) -> Self {
        Self { disc_cost: plies.min(60), ..self }
    }

    /// Expands only this shard of the book's present positions, and whatever grows from them.
    /// Copies grown with the other shards can then be merged.
    pub fn within(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Stops, and saves what is finished, when another thread raises `stop`.
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    fn allows(&self, key: Key) -> bool {
        key.board().empties() + self.moves >= 60
    }

    fn solves(&self, key: Key) -> bool {
        Some(key.board().empties()) <= self.solve_empties
    }

    /// The depth that `key` is searched to, and that search.
    fn search(&self, key: Key) -> (u8, Limits) {
        let board = key.board();
        let depth = self.depth.max(if self.solves(key) { board.empties() as u8 } else { 0 });
        (depth, Limits::new().effort(board, depth.into()))
    }
}

impl Default for Growth {
    fn default() -> Self {
        Self::new()
    }
}

impl Book {
    /// Grows the book by drop-out expansion, searching one position at a time on each of `engines`.
    ///
    /// The whole book is held in memory. It is saved every minute, and `progress` is told its size
    /// after each search. Returns its size at the end.
    pub fn grow(
        &mut self,
        growth: &Growth,
        engines: &mut [Engine],
        progress: &mut dyn FnMut(usize),
    ) -> Result<u64> {
        let mut grower = Grower::new(self, growth, engines, progress)?;
        grower.run(|grower, room| grower.dropout(room))?;
        self.compact(|_| Ok(CountedGames::default()))
    }

    /// Like [`grow`](Self::grow), but adds the positions that were `played`, most played first.
    /// At the end it counts the games, wherever the book has not counted them before.
    pub fn build(
        &mut self,
        played: &Played,
        growth: &Growth,
        engines: &mut [Engine],
        progress: &mut dyn FnMut(usize),
    ) -> Result<u64> {
        let (dropout_share, played_share) = (growth.dropout_percent, 100 - growth.dropout_percent);
        let mut wanted = played.ranked();
        wanted.retain(|&key| growth.allows(key));
        wanted.truncate(
            growth.positions.unwrap_or(usize::MAX).saturating_mul(played_share).div_ceil(100),
        );

        let mut grower = Grower::new(self, growth, engines, progress)?;
        grower.run(|grower, room| {
            let missing: Vec<Key> =
                wanted.iter().copied().filter(|&key| !grower.copy.contains_key(&key)).collect();
            let present = wanted.len() - missing.len();
            let owed = (present * dropout_share)
                .div_ceil(played_share)
                .saturating_sub(grower.copy.len() - present);
            match grower.dropout(owed.min(room)) {
                keys if keys.is_empty() => missing.into_iter().take(room).collect(),
                keys => keys,
            }
        })?;
        self.compact(|book| played.within(book))
    }
}

struct Grower<'a> {
    copy: WorkingCopy<'a>,
    growth: &'a Growth,
    engines: &'a mut [Engine],
    progress: &'a mut dyn FnMut(usize),
    start: Instant,
    searches: usize,
}

impl<'a> Grower<'a> {
    fn new(
        book: &'a mut Book,
        growth: &'a Growth,
        engines: &'a mut [Engine],
        progress: &'a mut dyn FnMut(usize),
    ) -> Result<Self> {
        let start = Instant::now();
        Ok(Self { copy: WorkingCopy::load(book)?, growth, engines, progress, start, searches: 0 })
    }

    /// Runs rounds until a limit is met, or `pick` has no more positions to add.
    fn run(&mut self, pick: impl Fn(&mut Self, usize) -> Vec<Key>) -> Result<()> {
        loop {
            let mut unfinished =
                self.copy.back_up(self.growth.deepen.then_some(self.growth.depth))?;
            (self.progress)(self.copy.len());
            let affordable = self.affordable();
            // Those nearest the start matter most, and come last.
            unfinished.drain(..unfinished.len().saturating_sub(affordable));
            let room = self.room().min(affordable);
            let keys = match unfinished.is_empty() {
                true => pick(self, room),
                false => unfinished,
            };
            if keys.is_empty() {
                return self.copy.save();
            }
            self.search(keys)?;
        }
    }

    fn dropout(&mut self, most: usize) -> Vec<Key> {
        if self.growth.solve_empties.is_some() {
            let count = most.min(LINES_PER_ENGINE * self.engines.len());
            let mut keys = self.lines(dropout::cheapest(&self.copy, self.growth, count));
            keys.truncate(most);
            return keys;
        }
        let count = most.min(self.copy.len() / DROPOUT_FRACTION + self.engines.len());
        dropout::cheapest(&self.copy, self.growth, count)
    }

    /// The most positions that the next round should add.
    fn room(&self) -> usize {
        let to_target = self.growth.positions.unwrap_or(usize::MAX).saturating_sub(self.copy.len());
        to_target.min(ROUND_GROWTH * self.copy.len() + self.engines.len())
    }

    /// The most positions that the time left will surely pay for.
    fn affordable(&self) -> usize {
        if self.must_stop() || self.engines.is_empty() {
            return 0;
        }
        let Some(time) = self.growth.time else { return usize::MAX };
        if self.searches == 0 {
            return self.engines.len();
        }
        let spent = self.start.elapsed();
        let searches_left =
            self.searches as f64 * time.saturating_sub(spent).div_duration_f64(spent);
        // The pace of a few searches says little about that of many.
        ((searches_left / SEARCHES_PER_POSITION) as usize).min(ROUND_GROWTH * self.searches)
    }

    fn must_stop(&self) -> bool {
        self.growth.stop.is_raised() || self.time_left().is_zero()
    }

    fn time_left(&self) -> Duration {
        self.growth.time.map_or(Duration::MAX, |time| time.saturating_sub(self.start.elapsed()))
    }
}
