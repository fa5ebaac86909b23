//! PGN as Othello's sites and programs have borrowed it from chess, with Black first.

mod write;

pub(crate) use write::write;
