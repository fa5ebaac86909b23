//! Listing and saving files.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use outflank_engine::tuning::Weights;

/// The files in `folder` with this extension in either case, sorted so that runs repeat.
pub fn list(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_weights(path: &Path) -> Result<Weights<'static>> {
    let bytes = read(path)?;
    let Weights { rows, heads } = Weights::from_bytes(&bytes)
        .with_context(|| format!("{} is not a weights file", path.display()))?;
    Ok(Weights { rows: rows.into_owned().into(), heads })
}

/// Saves a file whole or not at all, and makes its folder if need be.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        std::fs::create_dir_all(std::path::absolute(path)?.with_file_name(""))?;
        let mut file = outflank_save::Replacement::begin(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
