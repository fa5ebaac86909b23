//! PGN as Othello's sites and programs have borrowed it from chess, with Black first.

mod read;
mod tags;
mod write;

pub(crate) use read::Draft;
pub(crate) use tags::starts_with_tag;
pub(crate) use write::write;
