//! The player: what to search and for how long, decided once for every front end.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use outflank_book::{Book, Entry};
use outflank_engine::{
    Analysis, Clock, Engine, Event, Game, Limits, Move, Options, Position, Random, Review,
};

use crate::question::{Advice, Question};
use crate::repertoire::Repertoire;
use crate::searcher::{Searcher, Workshop};
use crate::{Effort, Error, News, Request, Rules, Scoresheet, Settings, Task};

/// Progress made sooner on a move or a query is not told: in a fast game, waking the caller for
/// each iteration would cost more than the search.
const QUIET_START: Duration = Duration::from_millis(100);
/// The most that a review spends on one position, so that it ends at any depth.
const REVIEW_TIME: Duration = Duration::from_secs(5);
/// At a set level, the book is used for this many plies a level: a beginner knows no openings.
const BOOK_PLIES_PER_LEVEL: u32 = 2;

/// An engine and its book, ready to play and analyse any number of games.
///
/// Each [`Request`] is returned at once, and worked on by another thread. Requests are taken in
/// order, and share the engine's threads and table.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use outflank_player::{Player, Scoresheet};
/// use outflank_records::Note;
///
/// let (mut player, mut game) = (Player::standard()?, Scoresheet::default());
/// player.settings.level = Some(2);
/// while !game.position().board().is_over() {
///     let choice = player.choose_move(&game, Instant::now(), Duration::ZERO).wait()?;
///     game.play(choice.best_move().expect("the game is not over"), Note::default())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player<P = Position> {
    /// How it plays, from the next request on.
    pub settings: Settings,
    pub(crate) random: Random,
    /// The search thread writes lessons into it.
    repertoire: Shared<Repertoire>,
    /// Where pondering has had no more to do since a move was last asked for, and under which limit
    /// on depth.
    pondered: Shared<Vec<(Position, Option<u32>)>>,
    searcher: Searcher,
    rules: PhantomData<P>,
}

impl Player {
    /// A player at full strength, with every core, a 256 MB table and the built-in book.
    pub fn standard() -> Result<Self, Error> {
        Self::new(Engine::new(Options::new())?, Settings::new(), Some(Book::built_in()))
    }
}

impl<P: Rules> Player<P> {
    /// A player that searches with `engine`. It learns games into `book` if that has a file.
    pub fn new(engine: Engine, settings: Settings, book: Option<Book>) -> Result<Self, Error> {
        Ok(Self {
            random: Random::new(settings.seed),
            repertoire: Shared::new(Repertoire::new(book)),
            pondered: Shared::new(Vec::new()),
            searcher: Searcher::spawn(engine)?,
            rules: PhantomData,
            settings,
        })
    }

    /// Starts on a move for the side to move, whose clock has been running `since` then. The
    /// referee's clock may have up to `doubt` less on it than the sheet's, so that is not spent.
    pub fn choose_move(
        &mut self,
        sheet: &Scoresheet<P>,
        since: Instant,
        doubt: Duration,
    ) -> Request<P::Move> {
        let position = sheet.position();
        let clock = sheet.clock(position.side_to_move());
        let mut question = self.move_question(position);
        self.pondered.lock().clear();
        self.searcher.start(Task::Move, since, move |Workshop { engine, stop, tell }| {
            // Only now is it known how long the request has waited behind others.
            question.limits = question.limits.clock(shortened(clock, doubt + since.elapsed()));
            let analysis = question.until(stop).answer(engine, &mut |event| match event {
                Event::Iteration(best) if best.elapsed >= QUIET_START => tell(News::Thinking(best)),
                _ => {}
            });
            let turn = analysis.best_move().unwrap_or(Move::Pass.into());
            News::Chosen { turn, analysis, time: since.elapsed() }
        })
    }

    /// Starts scoring the best `moves` moves at full strength, by the book as far as it knows.
    pub fn hint(&mut self, position: P, moves: usize, limits: Limits) -> Request<P::Move> {
        let contempt = self.settings.contempt_for(position.side_to_move());
        let advice = |book: &mut Book| Advice::on_best_moves(book, position, moves, contempt);
        let advice = self.repertoire.lock().attempt(advice).unwrap_or_default();
        self.start_hints(Question { position, limits: limits.top(moves), advice })
    }

    /// Like [`hint`](Self::hint), without the book.
    pub fn hint_by_search(
        &mut self,
        position: P,
        moves: usize,
        limits: Limits,
    ) -> Request<P::Move> {
        self.start_hints(Question { position, limits: limits.top(moves), advice: Advice::None })
    }

    /// Waits for the result of [`hint`](Self::hint).
    pub fn best_moves(
        &mut self,
        position: P,
        moves: usize,
        limits: Limits,
    ) -> Result<Analysis<P::Move>, Error> {
        self.hint(position, moves, limits).wait()
    }

    /// Starts searching `position` within `limits`, with no book, level or clock. If it is
    /// stopped, it has no answer.
    pub fn query(&mut self, position: P, limits: Limits) -> Request<P::Move> {
        self.searcher.start(Task::Query, Instant::now(), move |Workshop { engine, stop, tell }| {
            let analysis = position.search(engine, &limits.until(stop), &mut |event| {
                let effort = match event {
                    Event::Iteration(analysis) => Effort::of(&analysis),
                    Event::Solving(solve) => Effort { nodes: solve.nodes, time: solve.elapsed },
                    _ => return,
                };
                if effort.time >= QUIET_START {
                    tell(News::Working(effort));
                }
            });
            if stop.is_raised() { News::Done } else { News::Answered(analysis) }
        })
    }

    /// Starts on `review`, at the depth in the settings if they have one.
    pub fn review(&mut self, review: Review) -> Request<P::Move> {
        let mut review = self.settings.depth.into_iter().fold(review, Review::depth);
        self.searcher.start(Task::Review, Instant::now(), move |Workshop { engine, stop, tell }| {
            while let Some((board, limits)) = review.next_search() {
                let analysis = engine.search(board, &limits.time(REVIEW_TIME).until(stop));
                if stop.is_raised() {
                    break;
                }
                let known = review.scores().len();
                review.record(&analysis);
                tell(News::Reviewed { review: Box::new(review.clone()), known });
            }
            News::Done
        })
    }

    /// Starts thinking on the time of the opponent, who is to move, if the settings say so and
    /// there is more to find. It gives way to any request that somebody waits for.
    ///
    /// It searches the opponent's position instead of guessing a reply: that fills the table for
    /// every good reply, and leaves nothing to undo when the real one comes.
    pub fn ponder(&mut self, sheet: &Scoresheet<P>) -> Option<Request<P::Move>> {
        let position = sheet.position().othello().filter(|_| self.settings.ponder)?;
        let subject = (position, self.settings.depth);
        if self.pondered.lock().contains(&subject) {
            return None;
        }
        // An abandoned game must not keep the machine busy for ever.
        let limits = Limits::new().time(sheet.clock(position.side_to_move()).available());
        let limits = self.settings.level.into_iter().fold(self.within_depth(limits), Limits::depth);
        let pondered = self.pondered.clone();
        Some(self.searcher.start(Task::Ponder, Instant::now(), move |shop| {
            shop.engine.search(position.board(), &limits.until(shop.stop));
            if !shop.stop.is_raised() {
                pondered.lock().push(subject);
            }
            News::Done
        }))
    }

    /// Starts adding `game` to the book. There is nothing to wait for if the book has no file.
    pub fn learn(&mut self, game: &Game) -> Option<Request<P::Move>> {
        self.repertoire.lock().add_lesson(game);
        self.start_lessons(Task::Learn, News::Learned)
    }

    /// Goes on with any game whose learning was stopped. It gives way as pondering does.
    pub fn study(&mut self) -> Option<Request<P::Move>> {
        self.start_lessons(Task::Study, News::Done)
    }

    /// Waits until every game is learned.
    pub fn finish_lessons(&mut self) -> Result<(), Error> {
        if let Some(request) = self.start_lessons(Task::Learn, News::Learned) {
            request.news().recv()?;
        }
        Ok(())
    }

    /// Makes the next search start from nothing.
    pub fn forget(&self) {
        self.searcher.run(Engine::clear);
    }

    /// What the book says about `position`.
    pub fn book_entry(&self, position: P) -> Option<Entry> {
        let board = position.othello()?.board();
        let entry = self.repertoire.lock().attempt(|book| book.entry(board))??;
        Some(entry.with_contempt(self.settings.contempt_for(position.side_to_move())))
    }

    /// Why the book was given up, the first time that this is asked. Play goes on by search.
    pub fn take_book_fault(&mut self) -> Option<String> {
        self.repertoire.lock().take_fault()
    }

    /// The book's move, or else a search that leaves out what the book knows to be bad.
    fn move_question(&mut self, position: P) -> Question<P> {
        let Settings { level, move_time, book_margin, .. } = self.settings;
        let limits = move_time.into_iter().fold(self.within_depth(Limits::new()), Limits::time);
        let limits = match level {
            Some(level) => limits.level(level, self.random.next_u64()),
            None => limits,
        };
        let plies = position.othello().map_or(0, |it| 60u32.saturating_sub(it.board().empties()));
        let knows_opening = level.is_none_or(|level| plies / BOOK_PLIES_PER_LEVEL < level);
        let Some(entry) = knows_opening.then(|| self.book_entry(position)).flatten() else {
            return Question { position, limits, advice: Advice::None };
        };
        let advice = entry.choose(book_margin, &mut self.random).map(Advice::Answer);
        let limits = limits.excluding(entry.bad_moves());
        Question { position, limits, advice: advice.unwrap_or_default() }
    }

    fn start_hints(&mut self, mut question: Question<P>) -> Request<P::Move> {
        question.limits = self.within_depth(question.limits);
        self.searcher.start(Task::Hint, Instant::now(), move |Workshop { engine, stop, tell }| {
            // A search's result usually repeats its last iteration.
            let mut told = None;
            let mut tell_if_new = |best: Analysis<P::Move>| {
                let gist = Some((best.depth, best.lines.clone()));
                if told != gist {
                    told = gist;
                    tell(News::Hints(best));
                }
            };
            let result = question.until(stop).answer(engine, &mut |event| {
                if let Event::Iteration(best) = event {
                    tell_if_new(best);
                }
            });
            tell_if_new(result);
            News::Done
        })
    }

    fn start_lessons(&mut self, task: Task, last: News<P::Move>) -> Option<Request<P::Move>> {
        let repertoire = Some(self.repertoire.clone()).filter(|it| it.lock().has_lessons())?;
        Some(self.searcher.start(task, Instant::now(), move |Workshop { engine, stop, .. }| {
            // The book is not locked during a search, so other requests can be made meanwhile.
            let next_search = || repertoire.lock().next_search();
            while let Some((board, limits)) = next_search() {
                let analysis = engine.search(board, &limits.until(stop));
                if stop.is_raised() {
                    break;
                }
                repertoire.lock().record(&analysis);
            }
            last
        }))
    }

    fn within_depth(&self, limits: Limits) -> Limits {
        self.settings.depth.into_iter().fold(limits, Limits::depth)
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

/// A value that the player shares with its search thread.
struct Shared<T>(Arc<Mutex<T>>);

impl<T> Shared<T> {
    fn new(value: T) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    /// The death of the search thread is reported by its requests.
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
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
