//! The book file, as `docs/book.md` describes it: a header, sorted blocks, their index, and a
//! journal of later changes and counted games.

mod codec;
mod journal;
#[cfg(feature = "files")]
mod save;
mod snapshot;

#[cfg(feature = "files")]
pub use save::Saved;
pub(crate) use snapshot::Snapshot;
#[cfg(feature = "files")]
pub(crate) use {
    codec::{Fields, MAGIC, encode_board},
    save::{Lock, Old, TableWriter},
};
