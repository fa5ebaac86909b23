//! The Smart Game Format.

mod write;

pub(crate) use write::write;
