//! The Smart Game Format.

mod annotations;
mod read;
mod syntax;
mod write;

pub(crate) use read::parse;
pub(crate) use write::{write, write_tree};
