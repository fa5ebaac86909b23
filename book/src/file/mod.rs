//! The book file, as `docs/book.md` describes it: a header, sorted blocks, their index, and a
//! journal of later changes and counted games.

mod codec;
mod journal;
mod save;
mod snapshot;

pub(crate) use codec::{Fields, MAGIC, encode_board};
pub(crate) use save::Lock;
pub(crate) use snapshot::Snapshot;
