//! A player on a thread of its own, for a front end that must hear a stop during a search.

mod request;
mod worker;

use std::sync::Arc;
use std::time::{Duration, Instant};

use outflank_book::Entry;
use outflank_engine::{Clock, Event, Game, Limits, Move, Position, Stop};
use parking_lot::Mutex;
pub use request::{Cost, News, Request, Task};
pub use worker::SEARCH_STACK_BYTES;
use worker::Worker;

use crate::shared_book::SharedBook;
use crate::{Error, Player, Scoresheet, Settings};

/// Progress made sooner on a move or a query is not reported: in a fast game, waking the caller for
/// each iteration would cost more than the search.
const QUIET_START: Duration = Duration::from_millis(100);

/// A position, and the limit on depth that it was searched under.
type Pondered = (Position, Option<u32>);

/// A [`Player`] of Othello on a thread of its own.
///
/// Each call returns a [`Request`] at once. Requests are worked on in order, and share the engine's
/// threads and table.
pub struct PlayerThread {
    /// How it plays, from the next request on.
    pub settings: Settings,
    book: SharedBook,
    /// Where pondering has run to its end since a move was last asked for.
    pondered: Arc<Mutex<Vec<Pondered>>>,
    worker: Worker,
}

impl PlayerThread {
    /// Moves `player` to a new thread.
    pub fn spawn(player: Player) -> Result<Self, Error> {
        let (settings, book) = (player.settings.clone(), player.book.clone());
        Ok(Self { settings, book, pondered: Arc::default(), worker: Worker::spawn(player)? })
    }

    /// Queues `work`. It is given the player, the request's stop and a way to report progress, and
    /// returns the request's last news.
    pub fn start(
        &mut self,
        task: Task,
        work: impl FnOnce(&mut Player, &Stop, &dyn Fn(News)) -> News + Send + 'static,
    ) -> Request {
        let settings = self.settings.clone();
        self.worker.start(task, move |player, stop, report| {
            player.settings = settings;
            work(player, stop, report)
        })
    }

    /// Starts on a move for the side to move, whose clock has been running `since` then. The
    /// referee's clock may have up to `margin` less on it than the sheet's, so that is not spent.
    pub fn choose_move(&mut self, sheet: &Scoresheet, since: Instant, margin: Duration) -> Request {
        let clock = shortened(sheet.clock(sheet.position().side_to_move()), margin);
        self.start_move(sheet.position(), Some(clock), since)
    }

    /// Starts on a move that no clock limits, but only the level, depth and time in the settings.
    pub fn choose_untimed_move(&mut self, position: Position) -> Request {
        self.start_move(position, None, Instant::now())
    }

    /// Starts on [`Player::hint`].
    pub fn hint(&mut self, position: Position, moves: usize, limits: Limits) -> Request {
        self.start(Task::Hint, move |player, stop, report| {
            player.hint(position, moves, limits.until(stop), &mut |best| {
                report(News::Hints(best.clone()));
            });
            News::Done
        })
    }

    /// Starts searching `position` within `limits`, with no book, level or clock. If it is
    /// stopped, it has no answer.
    pub fn query(&mut self, position: Position, limits: Limits) -> Request {
        self.start(Task::Query, move |player, stop, report| {
            let limits = limits.until(stop);
            let analysis = player.engine.search_with(position.board(), &limits, &mut |event| {
                let cost = match event {
                    Event::Iteration(analysis) => Cost::of(&analysis),
                    Event::Solving(solve) => Cost { nodes: solve.nodes, time: solve.elapsed },
                };
                if cost.time >= QUIET_START {
                    report(News::Working(cost));
                }
            });
            if stop.is_raised() { News::Done } else { News::Answered(analysis) }
        })
    }

    /// Starts on [`Player::ponder`], if the settings say so and there is more to find. It gives way
    /// to any request that somebody waits for.
    pub fn ponder(&mut self, sheet: &Scoresheet) -> Option<Request> {
        let position = sheet.position();
        let (subject, clock) =
            ((position, self.settings.depth), sheet.clock(position.side_to_move()));
        if !self.settings.ponder || self.pondered.lock().contains(&subject) {
            return None;
        }
        let pondered = self.pondered.clone();
        Some(self.start(Task::Ponder, move |player, stop, _| {
            player.ponder(position, clock, stop);
            if !stop.is_raised() {
                pondered.lock().push(subject);
            }
            News::Done
        }))
    }

    /// Starts adding `game` to the book. There is nothing to wait for if the book has no file.
    pub fn learn(&mut self, game: &Game) -> Option<Request> {
        self.book.queue_game(game);
        self.start_learning(Task::Learn, News::Learned)
    }

    /// Goes on with any game whose learning was stopped. It gives way as pondering does.
    pub fn resume_learning(&mut self) -> Option<Request> {
        self.start_learning(Task::ResumeLearning, News::Done)
    }

    /// Waits until every game is learned.
    pub fn finish_learning(&mut self) -> Result<(), Error> {
        if let Some(request) = self.start_learning(Task::Learn, News::Learned) {
            request.news().recv()?;
        }
        Ok(())
    }

    /// Makes the next search start with an empty table.
    pub fn forget(&self) {
        self.worker.run(|player| player.engine.clear());
    }

    /// [`Player::book_entry`], without waiting for any request.
    pub fn book_entry(&self, position: Position) -> Option<Entry> {
        self.book.entry(position, &self.settings)
    }

    /// [`Player::take_book_fault`], without waiting for any request.
    pub fn take_book_fault(&mut self) -> Option<String> {
        self.book.take_fault()
    }

    fn start_move(&mut self, position: Position, clock: Option<Clock>, since: Instant) -> Request {
        self.pondered.lock().clear();
        let mut request = self.start(Task::Move, move |player, stop, report| {
            // Only now is it known how long the request has waited behind others.
            let clock = clock.map(|clock| shortened(clock, since.elapsed()));
            let analysis = player.choose_move(position, clock, stop, &mut |event| match event {
                Event::Iteration(best) if best.elapsed >= QUIET_START => {
                    report(News::Thinking(best));
                }
                _ => {}
            });
            let turn = analysis.best_move().unwrap_or(Move::Pass);
            News::Chosen { turn, analysis, time: since.elapsed() }
        });
        request.since = since;
        request
    }

    fn start_learning(&mut self, task: Task, last: News) -> Option<Request> {
        self.book.has_queued_games().then(|| {
            self.start(task, move |player, stop, _| {
                player.book.learn(&mut player.engine, stop);
                last
            })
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

#[cfg(test)]
mod tests {
    use outflank_engine::TimeControl;

    use super::*;

    #[test]
    fn a_margin_comes_off_the_main_time_and_then_the_period() {
        let seconds = Duration::from_secs;
        for (main, period, margin, left) in
            [(9, 0, 2, 7), (1, 0, 2, 0), (9, 5, 2, 12), (1, 5, 2, 4)]
        {
            let control = TimeControl::sudden_death(seconds(main));
            let clock = Clock::new(control.with_period(seconds(period), period as u32));
            assert_eq!(shortened(clock, seconds(margin)).available(), seconds(left));
        }
    }
}
