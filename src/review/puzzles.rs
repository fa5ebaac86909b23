//! `--puzzles`: adds the puzzles of the games to a file.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use outflank_records::{Format, Problem};
use outflank_save::{Refusal, Replacement};
use outflank_study::puzzles::Collection;

use crate::exit;

pub struct PuzzleFile {
    path: PathBuf,
    pub found: Vec<Problem>,
}

impl PuzzleFile {
    /// Fails now, and not after the review, if the file cannot be added to.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let check = || read(path, Replacement::begin(path)?.old_contents()?);
        check().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), found: Vec::new() })
    }

    /// Adds the puzzles that the file lacks. It is read anew, since another review may have added
    /// some meanwhile.
    pub fn save(self, games: u64) -> anyhow::Result<()> {
        let (name, found) = (self.path.display(), self.found.len());
        if found == 0 && games == 0 {
            exit::warn(format_args!("{name} is not written: no game was reviewed"));
            return Ok(());
        }
        let mut added = 0;
        outflank_save::update(&self.path, |old| {
            let mut puzzles = read(&self.path, old)?;
            for puzzle in self.found {
                added += usize::from(puzzles.add(puzzle));
            }
            Ok(puzzles.into_bytes())
        })
        .with_context(|| format!("cannot write {name}"))?;
        match (found, added) {
            (0, _) => exit::warn(format_args!(
                "nothing is added to {name}: no proved win or draw was missed"
            )),
            (_, 0) => {
                exit::warn(format_args!("nothing is added to {name}: it has these puzzles already"))
            }
            _ => {}
        }
        Ok(())
    }
}

/// Notes with only headings would pass for comments, so a file with no board needs the name too.
fn read(path: &Path, bytes: Vec<u8>) -> io::Result<Collection> {
    let needs_no_board =
        bytes.trim_ascii().is_empty() || Format::from_path(path) == Some(Format::Obf);
    let puzzles = Collection::read(bytes).filter(|puzzles| needs_no_board || !puzzles.is_empty());
    Ok(puzzles.ok_or(Refusal::OtherKind("a file of puzzles"))?)
}
