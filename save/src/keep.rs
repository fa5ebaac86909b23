//! Keeping a file under another name before it is replaced.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

/// Where the old contents of a file went. It displays as the sentence to tell the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    /// The file that was saved.
    pub path: PathBuf,
    /// The file that has what was there before.
    pub old: PathBuf,
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the old {} is kept as {}", self.path.display(), self.old.display())
    }
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The first of `PATH.old`, `PATH.old-2` and so on that is not taken.
pub(crate) fn free_name(path: &Path) -> io::Result<PathBuf> {
    let mut name = with_suffix(path, ".old");
    for number in 2u64.. {
        match name.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => break,
            Err(error) if error.kind() == ErrorKind::InvalidFilename => return Err(error),
            // Windows denies access to a removed file for as long as it is open.
            Err(error) if cfg!(not(windows)) => return Err(error),
            _ => name = with_suffix(path, &format!(".old-{number}")),
        }
    }
    Ok(name)
}

/// Gives `file`, which the user calls `path`, a second name beside that.
pub(crate) fn keep(path: &Path, file: &Path) -> io::Result<Kept> {
    let old = free_name(path)?;
    // A link takes no time or room, but not every file system has them.
    if fs::hard_link(file, &old).is_err() {
        fs::copy(file, &old).inspect_err(|_| _ = fs::remove_file(&old))?;
    }
    Ok(Kept { path: path.to_owned(), old })
}

/// Whether putting `new` in the place of `old` would lose anything.
pub(crate) fn would_lose(old: &Path, new: &Path) -> io::Result<bool> {
    let mut old = match File::open(old) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        old => BufReader::new(old?),
    };
    if old.fill_buf()?.is_empty() {
        return Ok(false);
    }
    let mut new = BufReader::new(File::open(new)?);
    loop {
        let (ours, theirs) = (old.fill_buf()?, new.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours != theirs);
        }
        old.consume(length);
        new.consume(length);
    }
}
