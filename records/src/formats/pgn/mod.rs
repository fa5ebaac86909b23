//! PGN as Othello's sites and programs have borrowed it from chess, with Black first.

mod annotations;
mod read;
mod tags;
mod write;

pub(crate) use read::GameReader;
pub(crate) use tags::starts_with_tag;
pub(crate) use write::{write, write_tree};
