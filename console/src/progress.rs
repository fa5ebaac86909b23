//! The file in which `quiz` and `drill` remember the answers.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use outflank_study::practice::Progress;

pub(super) struct ProgressFile(pub PathBuf);

impl ProgressFile {
    /// A file that is missing holds no progress yet.
    pub fn read(&self) -> io::Result<Progress> {
        match outflank_save::open(&self.0).and_then(io::read_to_string) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Progress::default()),
            text => Progress::from_json(&text?).map_err(io::Error::other),
        }
    }

    /// Adds to what the file holds by now, since another console may be practising too.
    pub fn add(&self, progress: &Progress) -> io::Result<()> {
        self.0.parent().map(fs::create_dir_all).transpose()?;
        outflank_save::update(&self.0, |old| {
            let old = String::from_utf8(old).map_err(io::Error::other)?;
            let mut all = Progress::from_json(&old).map_err(io::Error::other)?;
            all.merge(progress);
            Ok(all.to_json().into_bytes())
        })
    }
}
