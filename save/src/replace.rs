//! Writing beside a file, and taking its place once everything is on the disk.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::Refusal;
use crate::draft::{self, Draft};
use crate::keep::{self, Kept};

const BUFFER_BYTES: usize = 1 << 16;
/// Linux gives up after as many, and so ends a loop of links.
const MAX_LINKS: usize = 40;
/// Between two tries for a file that another process has, on Windows.
pub(crate) const PAUSE: Duration = Duration::from_millis(10);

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

/// Opens for reading a file that another process may be replacing. On Windows such a file can be
/// missing for a moment.
pub fn open(path: impl AsRef<Path>) -> io::Result<File> {
    let tries = if cfg!(windows) { 50 } else { 0 };
    for _ in 0..tries {
        match File::open(&path) {
            Ok(file) => return Ok(file),
            Err(_) if draft::path_for(&destination(&path)?).exists() => thread::sleep(PAUSE),
            Err(_) => break,
        }
    }
    File::open(path)
}

/// The new contents of a file while they are written, through a buffer. They are thrown away if
/// this is dropped before a commit. Other writers of the file wait until then.
#[derive(Debug)]
#[must_use]
pub struct Replacement {
    out: BufWriter<File>,
    draft: Draft,
    /// As the user gave it.
    path: PathBuf,
    destination: PathBuf,
}

impl Replacement {
    /// Begins to replace `path`. It fails now if the file cannot be saved, so that a command can
    /// try this before its long work.
    pub fn begin(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref().to_owned();
        let permissions = permissions_to_keep(&path)?;
        let destination = destination(&path)?;
        let draft = Draft::create(&destination)?;
        if let Some(permissions) = permissions {
            draft.file.set_permissions(permissions)?;
        }
        let out = BufWriter::with_capacity(BUFFER_BYTES, draft.file.try_clone()?);
        Ok(Self { out, draft, path, destination })
    }

    /// What the file holds now, which is nothing if it is missing.
    pub fn old_contents(&self) -> io::Result<Vec<u8>> {
        match fs::read(&self.destination) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            contents => contents,
        }
    }

    /// Puts in the file's place contents that carry over all that it held.
    pub fn commit(self) -> io::Result<()> {
        self.out.into_inner()?.sync_all()?;
        self.draft.finish(|draft| rename_over(draft, &self.destination))
    }

    /// Puts the contents in the file's place, and keeps the old file unless it is empty or the same.
    pub fn commit_keeping_old(self) -> io::Result<Option<Kept>> {
        let Self { out, draft, path, destination } = self;
        out.into_inner()?.sync_all()?;
        draft.finish(|draft| {
            let loses = keep::would_lose(&destination, draft)?;
            let kept = loses.then(|| keep::keep(&path, &destination)).transpose()?;
            let renamed = rename_over(draft, &destination);
            if let (Err(_), Some(kept)) = (&renamed, &kept)
                && destination.exists()
            {
                fs::remove_file(&kept.old).ok();
            }
            renamed.map(|()| kept)
        })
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

/// Windows may refuse to rename over a file that is open, but lets that file be moved away. Its
/// readers go on reading it. A kill between the two moves leaves it as `PATH.old`.
fn rename_over(new: &Path, path: &Path) -> io::Result<()> {
    match fs::rename(new, path) {
        Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {
            let old = keep::free_name(path)?;
            fs::rename(path, &old)?;
            fs::rename(new, path).inspect_err(|_| _ = fs::rename(&old, path))?;
            fs::remove_file(old).ok();
            Ok(())
        }
        renamed => renamed,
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
        return Err(Refusal::NotAFile.into());
    }
    if old.permissions().readonly() {
        return Err(Refusal::ReadOnly.into());
    }
    // It may be writable by its owner alone. Windows has no such files, but has writers to wait for.
    if cfg!(not(windows)) {
        File::options().write(true).open(path)?;
    }
    Ok(Some(old.permissions()))
}
