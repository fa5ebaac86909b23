//! Saves a file so that a kill or a full disk at any moment leaves the old one whole.
//!
//! The new contents are written beside the file, and renamed to it once they are on the disk. A
//! symbolic link stays a link, and the file keeps its permissions. A file that is read-only, or is
//! not a plain file, is refused.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.txt");
//! outflank_save::replace(&path, "f5d6c3\n")?;
//! assert_eq!(std::fs::read_to_string(&path)?, "f5d6c3\n");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

const SUFFIX: &str = ".saving";
const BUFFER_BYTES: usize = 1 << 16;
/// Linux gives up after as many, and so ends a loop of links.
const MAX_LINKS: usize = 40;

/// Makes or replaces the file at `path`. On an error, any old file is untouched.
pub fn replace(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = Replacement::begin(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// The file that a save to `path` makes or replaces: the one behind any symbolic links, even if it
/// does not exist yet.
pub fn destination(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path.pop();
        path.push(target);
    }
    Ok(path)
}

/// The new contents of a file while they are written, through a buffer. They take the file's place
/// at [`commit`](Self::commit), and are thrown away if this is dropped before.
#[derive(Debug)]
#[must_use]
pub struct Replacement {
    out: BufWriter<File>,
    aside: TempPath,
    destination: PathBuf,
}

impl Replacement {
    /// Begins to replace `path`. It fails now if the file cannot be saved, so that a command can
    /// try this before its long work.
    pub fn begin(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::begin_with(path.as_ref(), tempfile::Builder::new().suffix(SUFFIX))
    }

    /// Like [`begin`](Self::begin), for a caller that has locked out other writers. The contents
    /// go to `PATH.saving`, so what a killed save left there is cleared and does not pile up.
    pub fn begin_locked(path: impl AsRef<Path>) -> io::Result<Self> {
        let destination = destination(&path)?;
        let mut name = destination.file_name().unwrap_or_default().to_owned();
        name.push(SUFFIX);
        // If one is there and cannot be removed, making it anew fails and says why.
        fs::remove_file(destination.with_file_name(&name)).ok();
        Self::begin_with(path.as_ref(), tempfile::Builder::new().prefix(&name).rand_bytes(0))
    }

    fn begin_with(path: &Path, names: &tempfile::Builder) -> io::Result<Self> {
        let permissions = permissions_to_keep(path)?;
        let destination = destination(path)?;
        let folder = destination.parent().unwrap_or(&destination);
        // Made by hand, since a temporary file would be private and a new file should not be.
        let (file, aside) = names.make_in(folder, |name| File::create_new(name))?.into_parts();
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        Ok(Self { out: BufWriter::with_capacity(BUFFER_BYTES, file), aside, destination })
    }

    /// Waits until the contents are on the disk, and puts them in the file's place.
    pub fn commit(self) -> io::Result<()> {
        self.out.into_inner()?.sync_all()?;
        Ok(self.aside.persist(self.destination)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.out.seek(to)
    }
}

/// Fails, as a save would, if there is a file at `path` that must not be changed.
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    permissions_to_keep(path.as_ref()).map(drop)
}

/// A rename asks only the folder's permissions, so the file's are checked here.
fn permissions_to_keep(path: &Path) -> io::Result<Option<Permissions>> {
    let old = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        old => old?,
    };
    if !old.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, Refusal::NotAFile));
    }
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, Refusal::ReadOnly));
    }
    // It may be writable by its owner alone.
    File::options().write(true).open(path)?;
    Ok(Some(old.permissions()))
}

/// Why a file is not replaced although the system would allow it. It comes inside an
/// [`io::Error`], from which [`downcast`](io::Error::downcast) takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The path is a folder, a device or a pipe.
    #[error("it is not a plain file")]
    NotAFile,
    /// Nobody has permission to write to the file.
    #[error("it is read-only")]
    ReadOnly,
}
