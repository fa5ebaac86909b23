//! An Othello opening book: look-up, growth and file formats.
//!
//! A book is a set of positions, each stored once for its eight symmetric forms. A move is a
//! **link** if it leads to another position in the book. Links are not stored, so transpositions
//! need no bookkeeping. Each position keeps its **leaf**, the best move that is not a link, and its
//! score is the best of its links and its leaf.
//!
//! ```
//! use outflank_book::{Book, Growth};
//! use outflank_engine::{Board, Engine, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let mut book = Book::open_or_new(folder.path().join("my.book"))?;
//! let mut engines = [Engine::new(Options::new().threads(1).hash_mb(16))?];
//! book.grow(&Growth::new().depth(4).positions(20), &mut engines, &mut |_| {})?;
//!
//! let entry = book.entry(Board::START)?.expect("a book grows from the start");
//! assert_eq!(entry.moves.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backup;
mod book;
mod check;
mod entry;
mod error;
mod file;
mod foreign;
mod grow;
mod ledger;
mod lesson;
mod names;
mod node;

pub use book::Book;
pub use check::Summary;
pub use entry::{BookMove, Entry};
pub use error::Error;
pub use foreign::{Format, Imported};
pub use grow::{Growth, Played};
pub use ledger::{GameId, GameIds};
pub use lesson::Lesson;
pub use names::{Opening, UnknownOpening, opening_name};
