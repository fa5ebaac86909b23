//! `PATH.saving`, where new contents wait until they are complete.
//!
//! Its name is fixed, so the next save clears what a killed one left. Only one writer can hold it,
//! which makes it the lock on `PATH` too.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Refusal;
use crate::keep::with_suffix;

/// The drafts that this process holds.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn held() -> MutexGuard<'static, Vec<PathBuf>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files of all unfinished saves, for a process that is about to exit. A save that is
/// being put in place ends first, and any other then waits for ever.
pub fn discard_drafts() {
    let held = held();
    for path in held.iter() {
        fs::remove_file(path).ok();
    }
    mem::forget(held);
}

pub(crate) fn path_for(destination: &Path) -> PathBuf {
    with_suffix(destination, ".saving")
}

/// Removes its file when dropped, unless that has been moved away.
#[derive(Debug)]
pub(crate) struct Draft {
    pub file: File,
    path: Option<PathBuf>,
}

impl Draft {
    /// Waits for any other writer of `destination`.
    pub fn create(destination: &Path) -> io::Result<Self> {
        let path = path_for(destination);
        loop {
            match hold_new(&path) {
                Ok(Some(file)) => return Ok(Self { file, path: Some(path) }),
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    match remove_abandoned(&path) {
                        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                        _ => {}
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Has `rename` take the file away, while it is still held.
    pub fn finish<T>(mut self, rename: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let mut held = held();
        let path = self.path.as_deref().expect("only this takes the path");
        let result = rename(path)?;
        held.retain(|other| other != path);
        self.path = None;
        Ok(result)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let mut held = held();
            held.retain(|other| other != path);
            fs::remove_file(path).ok();
        }
    }
}

/// Makes a draft's file and lists it in one step, so that [`discard_drafts`] cannot miss it.
fn hold_new(path: &Path) -> io::Result<Option<File>> {
    let mut held = held();
    let file = hold(File::options().create_new(true), path)?;
    Ok(file.inspect(|_| held.push(path.to_owned())))
}

/// Waits for the writer of a draft, and removes it if the writer has died.
fn remove_abandoned(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_file() {
        return Err(io::Error::other(format!("{}: {}", path.display(), Refusal::NotAFile)));
    }
    match hold(&mut File::options(), path)? {
        Some(_held) => fs::remove_file(path),
        None => Ok(()),
    }
}

/// Opens a file for this writer alone. `None` asks for another try.
#[cfg(not(windows))]
fn hold(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use same_file::Handle;

    let file = options.write(true).open(path)?;
    // Some network file systems have no locks, and saving there is better than not.
    file.lock().ok();
    // The writer that was waited for has moved or removed the file.
    match Handle::from_path(path) {
        Ok(named) => Ok((named == Handle::from_file(file.try_clone()?)?).then_some(file)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// A lock here would also keep out those who read the file once it has its real name.
#[cfg(windows)]
fn hold(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const SHARE_READ_AND_DELETE: u32 = 1 | 4;
    const SHARING_VIOLATION: i32 = 32;

    match options.write(true).share_mode(SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {
            std::thread::sleep(crate::replace::PAUSE);
            Ok(None)
        }
        file => file.map(Some),
    }
}
