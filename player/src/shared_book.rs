//! The opening book as a player uses it, and the games that it has yet to learn.

use std::collections::VecDeque;
use std::sync::Arc;

use outflank_book::{Book, Entry, Error, Learning};
use outflank_engine::{Analysis, Board, Engine, Game, Limits, Stop};
use parking_lot::Mutex;

use crate::{Rules, Settings};

/// A book that clones share, so that it can be read while its player searches on another thread.
///
/// A book that fails is reported once and then left alone: the game goes on by search, and
/// nothing more is written to a file that may be damaged.
#[derive(Clone)]
pub(crate) struct SharedBook(Arc<Mutex<State>>);

struct State {
    book: Option<Book>,
    lessons: VecDeque<Learning>,
    fault: Option<String>,
}

impl SharedBook {
    pub fn new(book: Option<Book>) -> Self {
        Self(Arc::new(Mutex::new(State { book, lessons: VecDeque::new(), fault: None })))
    }

    /// What `action` makes of the book, if there is one and it is sound.
    pub fn attempt<T>(&self, action: impl FnOnce(&mut Book) -> Result<T, Error>) -> Option<T> {
        self.0.lock().attempt(action)
    }

    /// What the book says about `position` to a player with these `settings`.
    pub fn entry(&self, position: impl Rules, settings: &Settings) -> Option<Entry> {
        self.attempt(|book| settings.entry_in(book, position))?
    }

    /// Why the book was given up, if the user has not been told yet.
    pub fn take_fault(&self) -> Option<String> {
        self.0.lock().fault.take()
    }

    /// Queues `game` to be learned, if the user has named a book file.
    pub fn queue_game(&self, game: &Game) {
        let mut state = self.0.lock();
        if state.book.as_ref().is_some_and(|book| book.path().is_some())
            && let Some(depth) = state.attempt(|book| book.depth())
        {
            state.lessons.push_back(Learning::new(game, depth));
        }
    }

    pub fn has_queued_games(&self) -> bool {
        !self.0.lock().lessons.is_empty()
    }

    /// Learns the queued games, until all are in the book or `stop` is raised.
    pub fn learn(&self, engine: &mut Engine, stop: &Stop) {
        // The book is not locked during a search, so it can be read meanwhile.
        let next_search = || self.0.lock().next_search();
        while let Some((board, limits)) = next_search() {
            let analysis = engine.search(board, &limits.until(stop));
            if stop.is_raised() {
                break;
            }
            self.0.lock().record(&analysis);
        }
    }
}

impl State {
    /// Saves the games that are ready, and gives the search that the next one needs.
    fn next_search(&mut self) -> Option<(Board, Limits)> {
        loop {
            let mut lesson = self.lessons.pop_front()?;
            if let Some(search) = self.attempt(|book| lesson.next_search(book))? {
                self.lessons.push_front(lesson);
                return Some(search);
            }
            self.attempt(|book| book.learn(&lesson));
        }
    }

    /// Takes the result of [`next_search`](Self::next_search).
    fn record(&mut self, analysis: &Analysis) {
        if let Some(lesson) = self.lessons.front_mut() {
            lesson.record(analysis);
        }
    }

    fn attempt<T>(&mut self, action: impl FnOnce(&mut Book) -> Result<T, Error>) -> Option<T> {
        let book = self.book.as_mut()?;
        let error = match action(book) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        let name = book.path().map_or("built-in".into(), |path| path.to_string_lossy());
        self.fault = Some(format!("{name}: {error}; going on without the book"));
        self.book = None;
        self.lessons.clear();
        None
    }
}
