//! Why a book could not be read or written.

use std::io;

/// Why a book could not be read or written. The message does not name the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system could not read or write.
    #[error(transparent)]
    Io(io::Error),
    /// The file is something else.
    #[error("not an Outflank book")]
    NotABook,
    /// The file is another program's book.
    #[error("this is an {0} book, which must be imported first")]
    Foreign(crate::Format),
    /// The file to import is in no format that can be.
    #[error("not an Edax or Egaroucid book")]
    NotForeign,
    /// The file has a format version that this release does not know.
    #[error("the book has format version {found}, and this release reads up to version {known}")]
    Version {
        /// The file's version.
        found: u32,
        /// The latest that can be read.
        known: u32,
    },
    /// The file is shorter than its header says.
    #[error("the book is cut short: it has {length} bytes of at least {needed}")]
    Cut {
        /// The file's length.
        length: u64,
        /// The least that it should be.
        needed: u64,
    },
    /// The file's contents are wrong, in the way described.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// A book in memory was asked to change.
    #[error("a book with no file, such as the built-in one, cannot be changed")]
    NoFile,
    /// Saving would have destroyed a file, for the reason given.
    #[error("will not replace this file: {0}")]
    Protected(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        #[cfg(feature = "files")]
        if error.get_ref().is_some_and(|why| why.is::<outflank_save::Refusal>()) {
            return Self::Protected(error.to_string());
        }
        Self::Io(error)
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
