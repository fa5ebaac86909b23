//! An Othello opening book: look-up, growth and file formats.
//!
//! A book is a set of positions, each stored once for its eight symmetric forms. A move is a
//! **link** if it leads to another position in the book. Links are not stored, so transpositions
//! need no bookkeeping. Each position keeps its **leaf**, the best move that is not a link, and its
//! score is the best of its links and its leaf.
//!
//! Look-up needs no file and no thread: see [`Book::built_in`] and [`Book::from_bytes`]. The feature
//! `files` adds books on disk, and their growth, import and export.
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

// The encoders stand beside their decoders, and only saving calls them.
#![cfg_attr(not(feature = "files"), allow(dead_code))]

mod backup;
mod book;
mod check;
mod counted;
mod entry;
mod error;
mod file;
#[cfg(feature = "files")]
mod foreign;
mod format;
#[cfg(feature = "files")]
mod grow;
mod learning;
mod names;
mod node;
#[cfg(feature = "files")]
mod on_disk;

pub use book::Book;
pub use check::Summary;
pub use counted::{GameId, GameIds};
pub use entry::{BookMove, Entry};
pub use error::Error;
pub use format::Format;
pub use learning::Learning;
pub use names::{Opening, UnknownOpening, opening_name};
#[cfg(feature = "files")]
pub use {
    file::Saved,
    foreign::Imported,
    grow::{Growth, Played},
};
