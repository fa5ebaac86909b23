//! The Smart Game Format.

mod read;
mod syntax;
mod write;

pub(crate) use read::parse;
pub(crate) use write::write;
