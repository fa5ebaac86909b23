//! Adding to the end of a file of lines.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::{Refusal, check_writable};

/// How much of a file is looked at to tell its kind.
const START_BYTES: u64 = 1 << 16;

/// A file, device or pipe to which whole records are added. Several processes may share it.
#[derive(Debug)]
pub struct Appender {
    file: File,
    path: PathBuf,
}

impl Appender {
    /// Opens or makes a file of the `kind` named, such as "a log". One that is not blank is refused
    /// unless `is_of_kind` accepts its start.
    pub fn open(
        path: impl AsRef<Path>,
        kind: &'static str,
        is_of_kind: impl FnOnce(&[u8]) -> bool,
    ) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        if path.is_file() {
            check_writable(&path)?;
            let mut start = Vec::new();
            File::open(&path)?.take(START_BYTES).read_to_end(&mut start)?;
            if !start.trim_ascii().is_empty() && !is_of_kind(&start) {
                return Err(Refusal::OtherKind(kind).into());
            }
        }
        Ok(Self { file: File::options().create(true).append(true).open(&path)?, path })
    }

    /// [`write`](Self::write), and then [`sync`](Self::sync).
    pub fn add(&mut self, lines: &str) -> io::Result<()> {
        self.write(lines).and_then(|()| self.sync())
    }

    /// Adds `lines`, from the start of a line. If they do not all fit, none of them stays.
    pub fn write(&mut self, lines: &str) -> io::Result<()> {
        if !self.is_plain_file() {
            return self.file.write_all(lines.as_bytes());
        }
        // The file may have been moved or replaced since, and nobody would find these there.
        self.file = File::options().create(true).append(true).read(true).open(&self.path)?;
        let length = self.file.metadata()?.len();
        let mut last = [b'\n'];
        if length > 0 {
            self.file.seek(SeekFrom::Start(length - 1))?;
            self.file.read_exact(&mut last)?;
        }
        let bytes = [if last == [b'\n'] { "" } else { "\n" }, lines].concat().into_bytes();
        // One write, so that no other process's lines come between. Only a full disk cuts it short.
        let written = self.file.write(&bytes)?;
        if written < bytes.len() {
            let end = self.file.stream_position()?;
            if self.file.metadata()?.len() == end {
                self.truncate(end - written as u64)?;
            }
            return Err(ErrorKind::StorageFull.into());
        }
        Ok(())
    }

    /// Waits until what has been added is on the disk.
    pub fn sync(&self) -> io::Result<()> {
        if self.is_plain_file() { self.file.sync_data() } else { Ok(()) }
    }

    /// Takes off a record that was cut short, and begins at byte `length`.
    pub fn truncate(&self, length: u64) -> io::Result<()> {
        // Windows cannot shorten a file through a handle that appends.
        File::options().write(true).open(&self.path)?.set_len(length)
    }

    fn is_plain_file(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.is_file())
    }

    /// The file itself, for a log, which must not wait for the disk.
    pub fn into_file(self) -> File {
        self.file
    }
}
