//! The player: what to search, for how long, and whether to ponder, decided once for all dialects.
//!
//! A request ([`Player::choose_move`], [`Player::hint`], [`Player::review`]) returns at once. The
//! caller then hands each piece of [`Player::news`] to [`Player::digest`], which turns it into a
//! [`Report`], until [`Player::task`] is `None`. The game must not be changed before then.

mod ponder;
mod repertoire;
mod scoresheet;
mod searcher;
mod settings;

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvError};
use outflank_book::{Book, Entry};
use outflank_engine::{
    Analysis, Board, Clock, Engine, Limits, Move, Position, Random, Review, Stop,
};

use repertoire::Repertoire;
pub(crate) use scoresheet::Scoresheet;
pub(crate) use searcher::Effort;
use searcher::{Job, News, Searcher};
pub use settings::Settings;

/// A move found sooner than this comes with no reports of progress.
const QUIET_MOVE: Duration = Duration::from_millis(100);
/// The most that a review spends on one position, so that it ends at any depth.
const REVIEW_TIME: Duration = Duration::from_secs(5);
/// At a set level, the book is used for this many plies a level: a beginner knows no openings.
const BOOK_PLIES_PER_LEVEL: u32 = 2;

/// What the player is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Move,
    Hint,
    Review,
    /// A search of a position outside the game, on the client's own terms.
    Query,
    Ponder,
    /// Learning a game, while the client waits.
    Learn,
    /// Going on, while nothing else is wanted, with a game whose learning was interrupted.
    Study,
}

/// What the player has to say.
pub(crate) enum Report {
    /// The best line so far, on the way to a move.
    Thinking(Analysis),
    /// The move, which has not been played. It is a pass if the game is over.
    Chosen { turn: Move, analysis: Analysis, time: Duration },
    /// The best moves, at a greater depth each time.
    Hints(Analysis),
    /// The review so far, and how many of its scores were reported before.
    Reviewed { review: Box<Review>, known: usize },
    /// How far a query has come.
    Working(Effort),
    /// The result of a query. One that was stopped has none.
    Answered(Analysis),
    /// The game is in the book, or will be before the player ends.
    Learned,
}

struct Running {
    task: Task,
    since: Instant,
    stop: Stop,
    /// The last hints reported, since a search's result usually repeats its last iteration.
    hints: Option<Analysis>,
    /// The book moves to show among the searched ones, and how many moves were asked for.
    book_hints: Option<(Entry, usize)>,
    /// The review that the search is for.
    review: Option<Box<Review>>,
}

/// The game, its clocks and the engine.
pub(crate) struct Player {
    pub sheet: Scoresheet,
    pub settings: Settings,
    pub repertoire: Repertoire,
    /// The client's limit on every search.
    pub depth: Option<u32>,
    random: Random,
    running: Option<Running>,
    /// The positions before and after the last move chosen, until pondering has no more to do.
    last_choice: Option<(Position, Position)>,
    searcher: Searcher,
}

impl Player {
    pub fn new(engine: Engine, settings: Settings, book: Option<Book>) -> io::Result<Self> {
        Ok(Self {
            sheet: Scoresheet::new(Position::START, settings.clock),
            repertoire: Repertoire::new(book),
            depth: None,
            random: Random::new(settings.seed),
            running: None,
            last_choice: None,
            searcher: Searcher::spawn(engine)?,
            settings,
        })
    }

    /// Starts on a move for the side to move, whose clock has been running `since` then. The
    /// referee's clock may have up to `doubt` less on it than the sheet's, so that is not spent.
    pub fn choose_move(&mut self, since: Instant, doubt: Duration) {
        let position = self.sheet.position();
        let clock = shortened(self.sheet.clock(position.side_to_move()), doubt);
        let limits = self.playing_limits().clock(clock);
        let limits = self.settings.move_time.into_iter().fold(limits, Limits::time);
        let entry = self.playing_entry(position);
        let known = entry
            .as_ref()
            .and_then(|entry| entry.choose(self.settings.book_margin, &mut self.random));
        let limits = entry.iter().map(Entry::bad_moves).fold(limits, Limits::excluding);
        self.start_unless_known(Task::Move, position.board(), limits, known, since);
    }

    /// Starts scoring the best `moves` moves, at full strength and with no clock.
    pub fn hint(&mut self, moves: usize, time: Option<Duration>) {
        let limits = time.into_iter().fold(self.limits().top(moves), Limits::time);
        let board = self.sheet.position().board();
        let entry = self.repertoire.entry(self.sheet.position());
        let mut known = entry.as_ref().and_then(|entry| entry.answer(moves));
        known.iter_mut().for_each(|answer| self.repertoire.extend_lines(board, answer));
        let partial = entry.filter(|_| known.is_none());
        let limits =
            partial.iter().fold(limits, |limits, entry| entry.search_for_rest(moves, limits));
        let running = self.start_unless_known(Task::Hint, board, limits, known, Instant::now());
        running.book_hints = partial.map(|entry| (entry, moves));
    }

    /// Starts adding the game to the book, and says whether that leaves anything to wait for.
    pub fn learn(&mut self) -> bool {
        self.repertoire.add_lesson(self.sheet.game());
        self.start_lesson(Task::Learn)
    }

    /// Goes on with any game whose learning was interrupted.
    pub fn study(&mut self) {
        self.start_lesson(Task::Study);
    }

    /// Ends the current task, and waits until every game is learned.
    pub fn finish_lessons(&mut self) -> io::Result<()> {
        self.stop();
        while self.repertoire.has_lessons() {
            if self.running.is_none() {
                self.study();
            } else {
                self.digest(self.news().recv())?;
            }
        }
        Ok(())
    }

    /// Starts on `review`, at the client's depth if it has set one.
    pub fn review(&mut self, review: Review) {
        self.go_on_with(Box::new(self.depth.into_iter().fold(review, Review::depth)));
    }

    /// Starts searching `position` within `limits`, with no book, level or clock.
    pub fn query(&mut self, position: Position, limits: Limits) {
        self.start(Task::Query, position, limits, Instant::now());
    }

    /// Makes the next search start from nothing.
    pub fn forget(&self) {
        self.searcher.forget();
    }

    /// The current task, and when it began.
    pub fn task(&self) -> Option<(Task, Instant)> {
        self.running.as_ref().map(|running| (running.task, running.since))
    }

    /// Asks the current task to end. A move request still gets its move.
    pub fn stop(&self) {
        if let Some(running) = &self.running {
            running.stop.raise();
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.stop.is_raised())
    }

    pub fn news(&self) -> &Receiver<News> {
        self.searcher.news()
    }

    /// Moves the current task on by what was received from [`news`](Self::news).
    pub fn digest(&mut self, news: Result<News, RecvError>) -> io::Result<Option<Report>> {
        let news = news.map_err(|_| io::Error::other("the search thread has died"))?;
        let Some(mut running) = self.running.take() else { return Ok(None) };
        Ok(match news {
            News::Iteration(analysis) => {
                let report = running.progress(analysis);
                self.running = Some(running);
                report
            }
            News::Solving(effort) => {
                let report = (running.task == Task::Query).then_some(Report::Working(effort));
                self.running = Some(running);
                report
            }
            News::Finished(analysis) => self.finish(running, analysis),
        })
    }

    fn finish(&mut self, mut running: Running, analysis: Analysis) -> Option<Report> {
        match running.task {
            Task::Move => Some(self.settle_on(analysis, running.since.elapsed())),
            Task::Hint => running.progress(analysis),
            Task::Review | Task::Query | Task::Ponder if running.stop.is_raised() => None,
            Task::Query => Some(Report::Answered(analysis)),
            Task::Review => {
                let mut review = running.review?;
                let known = review.scores().len();
                review.record(&analysis);
                self.go_on_with(review.clone());
                Some(Report::Reviewed { review, known })
            }
            Task::Ponder => {
                self.last_choice = None;
                None
            }
            Task::Learn | Task::Study => {
                let goes_on = !running.stop.is_raised() && {
                    self.repertoire.record(&analysis);
                    self.start_lesson(running.task)
                };
                (running.task == Task::Learn && !goes_on).then_some(Report::Learned)
            }
        }
    }

    fn settle_on(&mut self, analysis: Analysis, time: Duration) -> Report {
        let turn = analysis.best_move().unwrap_or(Move::Pass);
        let position = self.sheet.position();
        self.sheet.note_own_time(time);
        self.last_choice = position.play(turn).ok().map(|after| (position, after));
        Report::Chosen { turn, analysis, time }
    }

    /// Starts the next search that `review` needs, if there is one.
    fn go_on_with(&mut self, review: Box<Review>) {
        if let Some((board, limits)) = review.next_search() {
            let limits = limits.time(REVIEW_TIME);
            self.start_unless_known(Task::Review, board, limits, None, Instant::now()).review =
                Some(review);
        }
    }

    /// Starts the next search that learning needs, if there is one.
    fn start_lesson(&mut self, task: Task) -> bool {
        let Some((board, limits)) = self.repertoire.next_search() else { return false };
        self.start_unless_known(task, board, limits, None, Instant::now());
        true
    }

    fn playing_entry(&mut self, position: Position) -> Option<Entry> {
        let plies = 60u32.saturating_sub(position.board().empties());
        let is_beyond = |level| plies / BOOK_PLIES_PER_LEVEL >= level;
        if self.settings.level.is_some_and(is_beyond) {
            None
        } else {
            self.repertoire.entry(position)
        }
    }

    fn limits(&self) -> Limits {
        self.depth.into_iter().fold(Limits::new(), Limits::depth)
    }

    fn playing_limits(&mut self) -> Limits {
        match self.settings.level {
            Some(level) => self.limits().level(level, self.random.next_u64()),
            None => self.limits(),
        }
    }

    fn start(&mut self, task: Task, position: Position, limits: Limits, since: Instant) {
        self.start_unless_known(task, position.board(), limits, None, since);
    }

    fn start_unless_known(
        &mut self,
        task: Task,
        board: Board,
        limits: Limits,
        known: Option<Analysis>,
        since: Instant,
    ) -> &mut Running {
        debug_assert!(self.running.is_none(), "one task at a time");
        let quiet_for = match task {
            Task::Move | Task::Query => QUIET_MOVE,
            Task::Hint => Duration::ZERO,
            Task::Review | Task::Ponder | Task::Learn | Task::Study => Duration::MAX,
        };
        let stop = Stop::new();
        self.searcher.start(Job { board, known, limits: limits.until(&stop), quiet_for });
        self.running.insert(Running {
            task,
            since,
            stop,
            hints: None,
            book_hints: None,
            review: None,
        })
    }
}

/// `clock` with `time` less until the flag falls.
fn shortened(mut clock: Clock, time: Duration) -> Clock {
    match clock.period_left() {
        Some((left, moves)) if clock.main_left() <= time => {
            clock.set_period_left((clock.main_left() + left).saturating_sub(time), moves);
        }
        _ => clock.set_main_left(clock.main_left().saturating_sub(time)),
    }
    clock
}

impl Drop for Player {
    fn drop(&mut self) {
        // The searcher waits for its thread, which must not be left in a long search.
        self.stop();
    }
}

impl Running {
    fn progress(&mut self, analysis: Analysis) -> Option<Report> {
        let analysis = match &self.book_hints {
            Some((entry, moves)) => entry.with_rest(*moves, analysis),
            None => analysis,
        };
        let repeats =
            |last: &Analysis| last.depth == analysis.depth && last.lines == analysis.lines;
        match self.task {
            Task::Move => Some(Report::Thinking(analysis)),
            Task::Query => Some(Report::Working(Effort::of(&analysis))),
            Task::Hint if !self.hints.as_ref().is_some_and(repeats) => {
                self.hints = Some(analysis.clone());
                Some(Report::Hints(analysis))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::TimeControl;

    use super::*;

    #[test]
    fn doubt_comes_off_the_main_time_and_then_the_period() {
        let seconds = Duration::from_secs;
        for (main, period, doubt, left) in [(9, 0, 2, 7), (1, 0, 2, 0), (9, 5, 2, 12), (1, 5, 2, 4)]
        {
            let control = TimeControl::sudden_death(seconds(main));
            let clock = Clock::new(control.with_period(seconds(period), period as u32));
            assert_eq!(shortened(clock, seconds(doubt)).available(), seconds(left));
        }
    }
}
