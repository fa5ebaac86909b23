//! A book that a command would replace with other positions is kept beside the new one.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::exit;

/// Has `save` replace the file at `path`, and keeps what was there under another name.
pub fn keeping_old<T>(path: &Path, save: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    if !path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return save();
    }
    let kept = second_name(path).with_context(|| format!("cannot keep {}", path.display()))?;
    let saved = save();
    // Nothing is lost if the save failed or changed nothing, and copies should not pile up.
    if have_same_contents(path, &kept).unwrap_or(false) {
        fs::remove_file(&kept).ok();
    } else {
        exit::warn(format_args!("the old {} is kept as {}", path.display(), kept.display()));
    }
    saved
}

/// Gives the file the first free name of `PATH.old`, `PATH.old-2` and so on.
fn second_name(path: &Path) -> io::Result<PathBuf> {
    let name = |number| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".old".into() } else { format!(".old-{number}") });
        PathBuf::from(name)
    };
    let free = (1u64..).map(name).find(|name| name.symlink_metadata().is_err());
    let free = free.expect("no folder has that many files");
    // A link takes no time or room, but not every file system has them.
    fs::hard_link(outflank_save::destination(path)?, &free)
        .or_else(|_| fs::copy(path, &free).map(drop))?;
    Ok(free)
}

fn have_same_contents(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (ours, theirs) = (a.fill_buf()?, b.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours == theirs);
        }
        a.consume(length);
        b.consume(length);
    }
}
