//! The player: what to search and for how long, decided once for every front end.

mod analysis;
mod learning;
mod moves;
mod xot;

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use outflank_book::{Book, Entry};
use outflank_engine::{Engine, Options, Position, Random};
use parking_lot::Mutex;

use crate::repertoire::Repertoire;
use crate::searcher::Searcher;
use crate::{Error, Rules, Settings};

/// Progress made sooner on a move or a query is not told: in a fast game, waking the caller for
/// each iteration would cost more than the search.
const QUIET_START: Duration = Duration::from_millis(100);

/// A value that the player shares with its search thread.
type Shared<T> = Arc<Mutex<T>>;

/// An engine and its book, ready to play and analyse any number of games.
///
/// Each [`Request`](crate::Request) is returned at once, and worked on by another thread. Requests are taken in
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
    random: Random,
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
            repertoire: Arc::new(Mutex::new(Repertoire::new(book))),
            pondered: Arc::default(),
            searcher: Searcher::spawn(engine)?,
            rules: PhantomData,
            settings,
        })
    }

    /// Makes the next search start from nothing.
    pub fn forget(&self) {
        self.searcher.run(Engine::clear);
    }

    /// What the book says about `position`.
    pub fn book_entry(&self, position: P) -> Option<Entry> {
        let board = position.othello().filter(|_| self.settings.uses_book)?.board();
        let entry = self.repertoire.lock().attempt(|book| book.entry(board))??;
        Some(entry.with_contempt(self.settings.contempt_for(position.side_to_move())))
    }

    /// Why the book was given up, the first time that this is asked. Play goes on by search.
    pub fn take_book_fault(&mut self) -> Option<String> {
        self.repertoire.lock().take_fault()
    }
}
