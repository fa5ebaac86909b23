//! Analysing: hints, queries and reviews.

use std::time::{Duration, Instant};

use outflank_book::Book;
use outflank_engine::{Analysis, Event, Limits, Review};

use super::{Player, QUIET_START};
use crate::question::{Advice, Question};
use crate::searcher::Workshop;
use crate::{Effort, Error, News, Request, Rules, Task};

/// The most that a review spends on one position, so that it ends at any depth.
const REVIEW_TIME: Duration = Duration::from_secs(5);

impl<P: Rules> Player<P> {
    /// Starts scoring the best `moves` moves at full strength, by the book as far as it knows.
    pub fn hint(&mut self, position: P, moves: usize, limits: Limits) -> Request<P::Move> {
        let contempt = self.settings.contempt_for(position.side_to_move());
        let advice = |book: &mut Book| Advice::on_best_moves(book, position, moves, contempt);
        let advice = self.settings.uses_book.then(|| self.repertoire.lock().attempt(advice));
        let advice = advice.flatten().unwrap_or_default();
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

    fn start_hints(&mut self, mut question: Question<P>) -> Request<P::Move> {
        question.limits = self.settings.within_depth(question.position, question.limits);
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
}
