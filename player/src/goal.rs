//! What is asked of one position, by a command's options, a request line or a binding.

use std::time::Duration;

use outflank_book::{Book, Error};
use outflank_engine::{Analysis, Clock, Engine, Event, Limits, Random, ScoreKind, Stop};

use crate::search::{Advice, Search};
use crate::{Rules, Settings};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A search that is limited by time cannot be repeated.
const DEFAULT_REPEATABLE_DEPTH: u32 = 18;

/// Positions with no more empty squares than this are solved too quickly for threads to share.
const SMALL_EMPTIES: u32 = 20;
/// Searches up to this depth, or this many nodes, are too short for that too.
const SMALL_DEPTH: u32 = 16;
const SMALL_NODES: u64 = 10_000_000;

/// A solve needs a table as large as a search does that stops this many squares short of the end.
const SOLVE_PLIES_SAVED: u32 = 8;
/// A search of this depth, or of this many nodes, does well with 1 MB. Each ply doubles that.
const DEPTH_IN_1_MB: u32 = 11;
const NODES_PER_MB: u64 = 500_000;
/// Every thread may have a table of this size at once.
const LARGEST_OWN_TABLE_MB: usize = 64;

/// Where a search ends. The first limit that it reaches counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The plies to look ahead.
    pub depth: Option<u32>,
    /// About how many positions to visit.
    pub nodes: Option<u64>,
    /// The time to take.
    pub time: Option<Duration>,
}

/// How the answer for a position is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By a search at full strength.
    Search,
    /// As an opponent chooses its one move.
    Level {
        /// The opponent's strength.
        level: u32,
        /// What its random choices follow from.
        seed: u64,
    },
    /// By the evaluation alone, which gives a score and no move. Only Othello has one to give, so
    /// the variants are searched, and so is a game that is over.
    Static,
}

/// What is asked of one position.
///
/// ```
/// use outflank_player::{Bounds, Engine, Goal, Options, Position, Stop};
///
/// let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
/// let bounds = Bounds { depth: Some(6), ..Bounds::default() };
/// let goal = Goal { bounds, top: 2, ..Goal::estimate() };
/// let best = goal.search(&mut engine, None, Position::START, &Stop::new(), &mut |_| {})?;
/// assert_eq!((best.depth, best.lines.len()), (6, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The limits that were asked for.
    pub bounds: Bounds,
    /// What stands in for `bounds` if there are none.
    pub fallback: Bounds,
    /// How many moves to score.
    pub top: usize,
    /// Whether it is enough to prove who wins.
    pub win_loss_draw: bool,
    /// Whether the book answers where it can.
    pub uses_book: bool,
    /// How the answer is found.
    pub method: Method,
}

impl Goal {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 64;

    /// The best move: by the book, or else by a search of 5 s.
    pub fn estimate() -> Self {
        let fallback = Bounds { time: Some(DEFAULT_TIME), ..Bounds::default() };
        Self { fallback, uses_book: true, ..Self::proof() }
    }

    /// Like [`estimate`](Self::estimate), with a depth of 18 in place of the time.
    pub fn repeatable_estimate() -> Self {
        let fallback = Bounds { depth: Some(DEFAULT_REPEATABLE_DEPTH), ..Bounds::default() };
        Self { fallback, ..Self::estimate() }
    }

    /// The exact score, however long it takes.
    pub fn proof() -> Self {
        let (bounds, fallback, method) = (Bounds::default(), Bounds::default(), Method::Search);
        Self { bounds, fallback, top: 1, win_loss_draw: false, uses_book: false, method }
    }

    /// Finds the answer for `position`, on this thread.
    pub fn search<P: Rules>(
        &self,
        engine: &mut Engine,
        book: Option<&Book>,
        position: P,
        stop: &Stop,
        observer: &mut dyn FnMut(Event<P::Move>),
    ) -> Result<Analysis<P::Move>, Error> {
        let advice = book.map(|book| self.ask(book, position)).transpose()?;
        Ok(self.search_after(advice.unwrap_or_default(), engine, position, stop, observer))
    }

    /// Whether a position is better given one thread, while the others search its neighbours.
    pub fn is_small(&self, empties: u32) -> bool {
        let Bounds { depth, nodes, time } = self.within_method(self.bounds);
        let is_shallow = depth.is_some_and(|depth| depth <= SMALL_DEPTH)
            || nodes.is_some_and(|nodes| nodes <= SMALL_NODES);
        // Whoever sets a time wants the most that the machine can do in it.
        time.is_none() && (is_shallow || empties <= SMALL_EMPTIES)
    }

    /// The size of a table for this search alone. It depends on nothing but the search, since it
    /// affects the result, and it is small for a short one, since fresh memory takes time.
    pub(crate) fn own_table_mb(&self, empties: u32) -> usize {
        let Bounds { depth, nodes, .. } = self.within_method(self.bounds_in_force());
        let plies = empties.saturating_sub(SOLVE_PLIES_SAVED).min(depth.unwrap_or(Self::MAX_DEPTH));
        let by_depth = 1u64 << plies.saturating_sub(DEPTH_IN_1_MB);
        let by_nodes = nodes.unwrap_or(u64::MAX).div_ceil(NODES_PER_MB);
        by_depth.min(by_nodes).min(LARGEST_OWN_TABLE_MB as u64) as usize
    }

    /// What `book` contributes to the answer.
    pub(crate) fn ask(&self, book: &Book, position: impl Rules) -> Result<Advice, Error> {
        match self.method {
            _ if !self.uses_book => Ok(Advice::None),
            Method::Static => Ok(Advice::None),
            Method::Search => Advice::on_best_moves(book, position, self.top, 0.0),
            Method::Level { level, seed } => {
                let Bounds { depth, time, .. } = self.bounds_in_force();
                let settings = Settings { depth, move_time: time, ..Settings::new().level(level) };
                let clock = Clock::new(settings.clock);
                Advice::on_move(book, position, clock, &settings, &mut Random::new(seed))
            }
        }
    }

    /// Finds what the book's `advice` leaves open.
    pub(crate) fn search_after<P: Rules>(
        &self,
        advice: Advice,
        engine: &mut Engine,
        position: P,
        stop: &Stop,
        observer: &mut dyn FnMut(Event<P::Move>),
    ) -> Analysis<P::Move> {
        let board = position.othello().map(|it| it.board()).filter(|board| !board.is_over());
        match board.filter(|_| self.method == Method::Static) {
            Some(board) => Analysis {
                score: engine.evaluate(board),
                kind: ScoreKind::Midgame,
                lines: Vec::new(),
                depth: 0,
                nodes: 0,
                elapsed: Duration::ZERO,
            },
            None => {
                Search { position, limits: self.limits().until(stop), advice }.run(engine, observer)
            }
        }
    }

    fn limits(&self) -> Limits {
        let Bounds { depth, nodes, time } = self.bounds_in_force();
        let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = nodes.into_iter().fold(limits, Limits::nodes);
        let limits = time.into_iter().fold(limits, Limits::time);
        let limits = if self.win_loss_draw { limits.win_loss_draw() } else { limits };
        match self.method {
            Method::Level { level, seed } => limits.level(level, seed),
            Method::Search | Method::Static => limits.top(self.top),
        }
    }

    fn bounds_in_force(&self) -> Bounds {
        if self.bounds == Bounds::default() { self.fallback } else { self.bounds }
    }

    /// `bounds` with the depth that the method implies.
    fn within_method(&self, bounds: Bounds) -> Bounds {
        let depth = match self.method {
            Method::Search => None,
            Method::Level { level, .. } => Some(level),
            Method::Static => Some(0),
        };
        Bounds { depth: depth.into_iter().chain(bounds.depth).min(), ..bounds }
    }
}
