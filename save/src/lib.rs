//! The one gate for writing files. Nothing that passes it loses what a file holds.
//!
//! [`Files`] refuses, before a command starts, an output that is also an input or another output.
//! Each way to write then says what becomes of a file that is already there:
//!
//! | Call | The old contents |
//! |---|---|
//! | [`save`] | are kept beside the new file, under a name to report |
//! | [`update`] | are given to a function, which carries them over or refuses |
//! | [`Appender`] | are added to, if they are of the right kind |
//!
//! [`Replacement`] is the first two for contents that are written bit by bit.
//!
//! A kill or a full disk leaves the old file whole. A symbolic link stays a link, and a file keeps
//! its permissions. A read-only file is refused.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.txt");
//! assert_eq!(outflank_save::save(&path, "f5\n")?, None);
//! let kept = outflank_save::save(&path, "d3\n")?.expect("there was another game");
//! assert_eq!(std::fs::read_to_string(&kept.old)?, "f5\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod append;
mod draft;
mod files;
mod keep;
mod replace;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub use append::Appender;
pub use draft::discard_drafts;
pub use files::{Clash, Files, Place, is_same_file};
pub use keep::Kept;
pub use replace::{Replacement, check_writable, destination, open};

/// Makes the file at `path`. One that is there with other contents is kept as `PATH.old`.
pub fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<Option<Kept>> {
    let mut file = Replacement::begin(path)?;
    file.write_all(contents.as_ref())?;
    file.commit_keeping_old()
}

/// Replaces the contents of a file, which are empty if it is missing, with what `edit` makes of
/// them. Other writers wait meanwhile, so two updates both take effect.
pub fn update(
    path: impl AsRef<Path>,
    edit: impl FnOnce(Vec<u8>) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    let contents = edit(file.old_contents()?)?;
    file.write_all(&contents)?;
    file.commit()
}

/// Why a file is not written although the system would allow it. It comes inside an
/// [`io::Error`], from which [`downcast`](io::Error::downcast) takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The path is a folder, a device or a pipe.
    #[error("it is not a plain file")]
    NotAFile,
    /// Nobody has permission to write to the file.
    #[error("it is read-only")]
    ReadOnly,
    /// The file is not of the kind named, such as "a log".
    #[error("it exists and is not {0}")]
    OtherKind(&'static str),
}

impl From<Refusal> for io::Error {
    fn from(refusal: Refusal) -> Self {
        let kind = match refusal {
            Refusal::NotAFile => ErrorKind::InvalidInput,
            Refusal::ReadOnly => ErrorKind::PermissionDenied,
            Refusal::OtherKind(_) => ErrorKind::AlreadyExists,
        };
        Self::new(kind, refusal)
    }
}
