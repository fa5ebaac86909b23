//! Learning games into the book.

use std::time::Instant;

use outflank_engine::Game;

use super::Player;
use crate::searcher::Workshop;
use crate::{Error, News, Request, Rules, Task};

impl<P: Rules> Player<P> {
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
}
