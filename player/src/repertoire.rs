//! The opening book as the player uses it, and the games that it has yet to learn.

use std::collections::VecDeque;

use outflank_book::{Book, Error, Lesson};
use outflank_engine::{Analysis, Board, Game, Limits};

/// A book that fails is reported once and then left alone: the game goes on by search, and
/// nothing more is written to a file that may be damaged.
#[derive(Default)]
pub(crate) struct Repertoire {
    book: Option<Book>,
    lessons: VecDeque<Lesson>,
    fault: Option<String>,
}

impl Repertoire {
    pub fn new(book: Option<Book>) -> Self {
        Self { book, ..Self::default() }
    }

    /// Queues `game` to be learned, if the user has named a book file.
    pub fn add_lesson(&mut self, game: &Game) {
        if self.book.as_ref().is_some_and(|book| book.path().is_some())
            && let Some(depth) = self.attempt(|book| book.depth())
        {
            self.lessons.push_back(Lesson::new(game, depth));
        }
    }

    pub fn has_lessons(&self) -> bool {
        !self.lessons.is_empty()
    }

    /// Saves the lessons that are ready, and gives the search that the next one needs.
    pub fn next_search(&mut self) -> Option<(Board, Limits)> {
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
    pub fn record(&mut self, analysis: &Analysis) {
        if let Some(lesson) = self.lessons.front_mut() {
            lesson.record(analysis);
        }
    }

    /// Why the book was given up, if the user has not been told yet.
    pub fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }

    /// What `action` makes of the book, if there is one and it is sound.
    pub fn attempt<T>(&mut self, action: impl FnOnce(&mut Book) -> Result<T, Error>) -> Option<T> {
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
