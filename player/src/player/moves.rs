//! Playing: the player's own move, and thinking on the opponent's time.

use std::time::{Duration, Instant};

use outflank_engine::{Clock, Event, Limits, Move};

use super::{Player, QUIET_START};
use crate::question::{Advice, Question};
use crate::searcher::Workshop;
use crate::{News, Request, Rules, Scoresheet, Settings, Task, second_opinion};

/// At a set level, the book is used for this many plies a level: a beginner knows no openings.
const BOOK_PLIES_PER_LEVEL: u32 = 2;

impl<P: Rules> Player<P> {
    /// Starts on a move for the side to move, whose clock has been running `since` then. The
    /// referee's clock may have up to `doubt` less on it than the sheet's, so that is not spent.
    pub fn choose_move(
        &mut self,
        sheet: &Scoresheet<P>,
        since: Instant,
        doubt: Duration,
    ) -> Request<P::Move> {
        let position = sheet.position();
        let clock = shortened(sheet.clock(position.side_to_move()), doubt);
        self.start_move(position, Some(clock), since)
    }

    /// Starts on a move that no clock limits, but only the level, depth and time in the settings.
    pub fn choose_untimed_move(&mut self, position: P) -> Request<P::Move> {
        self.start_move(position, None, Instant::now())
    }

    fn start_move(
        &mut self,
        position: P,
        clock: Option<Clock>,
        since: Instant,
    ) -> Request<P::Move> {
        let mut question =
            self.move_question(position, clock.unwrap_or(Clock::new(self.settings.clock)));
        self.pondered.lock().clear();
        self.searcher.start(Task::Move, since, move |Workshop { engine, stop, tell }| {
            // Only now is it known how long the request has waited behind others.
            let clock = clock.map(|clock| shortened(clock, since.elapsed()));
            question.limits = clock.into_iter().fold(question.limits, Limits::clock);
            let analysis = question.until(stop).answer(engine, &mut |event| match event {
                Event::Iteration(best) if best.elapsed >= QUIET_START => tell(News::Thinking(best)),
                _ => {}
            });
            let turn = analysis.best_move().unwrap_or(Move::Pass.into());
            News::Chosen { turn, analysis, time: since.elapsed() }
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
        let limits = self.settings.within_depth(position, limits);
        let limits = self.settings.level.into_iter().fold(limits, Limits::depth);
        let pondered = self.pondered.clone();
        Some(self.searcher.start(Task::Ponder, Instant::now(), move |shop| {
            shop.engine.search(position.board(), &limits.until(shop.stop));
            if !shop.stop.is_raised() {
                pondered.lock().push(subject);
            }
            News::Done
        }))
    }

    /// The book's move, or else a search that leaves out what the book knows to be bad.
    fn move_question(&mut self, position: P, clock: Clock) -> Question<P> {
        let Settings { level, move_time, .. } = self.settings;
        let limits = move_time.into_iter().fold(Limits::new(), Limits::time);
        let limits = self.settings.within_depth(position, limits);
        let limits = match level {
            Some(level) => limits.level(level, self.random.next_u64()),
            None => limits,
        };
        let plies = position.othello().map_or(0, |it| 60u32.saturating_sub(it.board().empties()));
        let knows_opening = level.is_none_or(|level| plies / BOOK_PLIES_PER_LEVEL < level);
        let advice = knows_opening.then(|| self.advice_on_move(position, clock)).flatten();
        Question { position, limits, advice: advice.unwrap_or_default() }
    }

    /// `None` if the book does not know `position`.
    fn advice_on_move(&mut self, position: P, clock: Clock) -> Option<Advice> {
        let (board, entry) = (position.othello()?.board(), self.book_entry(position)?);
        let Some(mut choice) = entry.choose(self.settings.book_margin, &mut self.random) else {
            return Some(Advice::Guide { entry, choice: None });
        };
        self.repertoire.lock().attempt(|book| book.extend_lines(board, &mut choice))?;
        Some(match second_opinion::is_affordable(&choice, board, clock, &self.settings) {
            true => Advice::Guide { entry, choice: Some(choice) },
            false => Advice::Answer(choice),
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
