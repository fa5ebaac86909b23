//! A request that a player is working on, and its news.

use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;
use outflank_engine::{Analysis, Move, Score, Stop};

use crate::Error;

/// Work that a [`PlayerThread`](crate::PlayerThread) has been given. Dropping it stops that work.
///
/// ```
/// use outflank_player::{Limits, News, Player, PlayerThread, Scoresheet};
///
/// let game: Scoresheet = "f5f4e3f6d3e2f2c5f1c4e6f3c3d2".parse()?;
/// let mut player = PlayerThread::spawn(Player::standard()?)?;
/// let request = player.hint(game.position(), 1, Limits::new());
/// for news in request.news() {
///     match news {
///         News::Hints(analysis) if analysis.depth >= 4 => request.stop(),
///         _ => {}
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping a request stops it"]
pub struct Request {
    pub(super) task: Task,
    pub(super) since: Instant,
    pub(super) stop: Stop,
    pub(super) news: Receiver<News>,
}

impl Request {
    /// What was asked for.
    pub fn task(&self) -> Task {
        self.task
    }

    /// When it was asked for.
    pub fn since(&self) -> Instant {
        self.since
    }

    /// The channel of its news, which closes after the [last](News::is_last). If it closes
    /// sooner, the search thread has died.
    pub fn news(&self) -> &Receiver<News> {
        &self.news
    }

    /// Asks the work to end. A request for a move still gets its move.
    pub fn stop(&self) {
        self.stop.raise();
    }

    /// Whether the work has been asked to end.
    pub fn is_stopping(&self) -> bool {
        self.stop.is_raised()
    }

    /// Waits until the work ends, and gives its last analysis.
    pub fn wait(self) -> Result<Analysis, Error> {
        let mut latest = None;
        loop {
            let news = self.news.recv()?;
            let is_last = news.is_last();
            latest = news.into_analysis().or(latest);
            if is_last {
                return latest.ok_or(Error::NoAnalysis);
            }
        }
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The kinds of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Choosing a move.
    Move,
    /// Scoring the best moves.
    Hint,
    /// Reviewing a game.
    Review,
    /// Searching a position on the caller's own terms.
    Query,
    /// Thinking on the opponent's time.
    Ponder,
    /// Learning a game, while the caller waits.
    Learn,
    /// Going on with a game whose learning was interrupted.
    ResumeLearning,
}

impl Task {
    /// Whether it only fills idle time, and so gives way to any other request.
    pub fn is_background(self) -> bool {
        matches!(self, Self::Ponder | Self::ResumeLearning)
    }
}

/// The progress or the result of a request.
#[derive(Clone, Debug)]
pub enum News {
    /// The best line so far, on the way to a move.
    Thinking(Analysis),
    /// The move, which has not been played.
    Chosen {
        /// The move, or a pass if the game is over.
        turn: Move,
        /// What it rests on.
        analysis: Analysis,
        /// The time since the clock began to run.
        time: Duration,
    },
    /// The best moves, at a greater depth each time.
    Hints(Analysis),
    /// A review has scored one more position.
    Reviewed {
        /// The moves and passes that lead to it.
        ply: usize,
        /// Black's score there.
        score: Score,
    },
    /// How far a query has come.
    Working(Cost),
    /// The result of a query.
    Answered(Analysis),
    /// The game is in the book, or will be once [learning is resumed](crate::PlayerThread::resume_learning).
    Learned,
    /// The request has ended, with nothing more to say.
    Done,
}

impl News {
    /// Whether this ends its request.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Chosen { .. } | Self::Answered(_) | Self::Learned | Self::Done)
    }

    /// The analysis that it brings, if any.
    fn into_analysis(self) -> Option<Analysis> {
        match self {
            Self::Thinking(analysis)
            | Self::Chosen { analysis, .. }
            | Self::Hints(analysis)
            | Self::Answered(analysis) => Some(analysis),
            _ => None,
        }
    }
}

/// What a search has cost so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Positions visited.
    pub nodes: u64,
    /// Time since the search began.
    pub time: Duration,
}

impl Cost {
    /// What `analysis` has cost.
    pub fn of(analysis: &Analysis) -> Self {
        Self { nodes: analysis.nodes, time: analysis.elapsed }
    }
}
