//! The opening book as the player uses it, and the games that it has yet to learn.

use std::collections::VecDeque;

use outflank_book::{Book, Entry, Error, Lesson};
use outflank_engine::{Analysis, Board, Color, Game, Limits, Position};

/// A book that fails is reported once and then left alone: the game goes on by search, and
/// nothing more is written to a file that may be damaged.
#[derive(Default)]
pub(crate) struct Repertoire {
    book: Option<Book>,
    /// The discs that a drawn book line is worth to Black.
    pub contempt: f64,
    lessons: VecDeque<Lesson>,
    fault: Option<String>,
}

impl Repertoire {
    pub fn new(book: Option<Book>) -> Self {
        Self { book, ..Self::default() }
    }

    pub fn entry(&mut self, position: Position) -> Option<Entry> {
        let entry = self.attempt(|book| book.entry(position.board()))??;
        Some(entry.with_contempt(match position.side_to_move() {
            Color::Black => self.contempt,
            Color::White => -self.contempt,
        }))
    }

    pub fn extend_lines(&mut self, board: Board, analysis: &mut Analysis) {
        self.attempt(|book| book.extend_lines(board, analysis));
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
