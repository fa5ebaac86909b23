//! Files, folders and patterns. No other part of the reader uses the file system.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glob::MatchOptions;
use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Packing};
use super::collection::is_hidden;
use super::{Origin, ReadError, Reader, first_bytes};
use crate::formats::wthor::{self, Names};

impl Reader {
    /// Opens a file, every file under a folder, or those that match a pattern such as `*.wtb`.
    /// WTHOR games get their names from `WTH.JOU` and `WTH.TRN` in the same folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref().to_path_buf();
        let Some(roots) = roots(&path) else { return open_file(&path) };
        if roots.is_empty() {
            return Err(io::Error::new(io::ErrorKind::NotFound, "no file matches").into());
        }
        // All are listed first, so that a file made meanwhile is not read.
        let entries: Vec<_> = roots.iter().flat_map(|root| files_under(root)).collect();
        let files = entries.into_iter().map(move |entry| {
            let name = |file: &Path| file.strip_prefix(&path).unwrap_or(file).display().to_string();
            match entry {
                Ok(file) => (name(file.path()), open_file(file.path())),
                Err(error) => {
                    let name = name(error.path().unwrap_or(&path));
                    let looped = || ReadError::Format("a link to a folder above it");
                    (name, Err(error.into_io_error().map_or_else(looped, ReadError::Io)))
                }
            }
        });
        Ok(Self::of_files(Box::new(files)))
    }

    /// The files that [`open`](Self::open) reads for `path`.
    pub fn files(path: impl AsRef<Path>) -> Vec<PathBuf> {
        let Some(roots) = roots(path.as_ref()) else { return vec![path.as_ref().into()] };
        roots.iter().flat_map(|root| files_under(root)).flatten().map(DirEntry::into_path).collect()
    }

    /// Whether `path` is a file or a folder, or a pattern that matches one.
    pub fn can_find(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        path.exists() || (has_wildcard(path) && matches(path).next().is_some())
    }
}

impl wthor::Reader<BufReader<File>> {
    /// Opens a `.wtb` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, wthor::Error> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

fn open_file(path: &Path) -> Result<Reader, ReadError> {
    let mut file = File::open(path)?;
    let folder = std::path::absolute(path)?.parent().map(Path::to_path_buf).unwrap_or_default();
    let origin = Origin { names: Some(Arc::new(move || names_in(&folder))), ..Origin::default() };
    let start = first_bytes(&mut file)?;
    // Read in place, a zip file need not fit in memory. A named pipe cannot be.
    if Packing::of(&start) == Some(Packing::Zip) && file.rewind().is_ok() {
        return archive::open_zip(file, origin);
    }
    Reader::of_stream(Box::new(Cursor::new(start).chain(file)), origin)
}

/// Whether the file is zip, gzip or bzip2.
pub(crate) fn is_packed(path: &Path) -> bool {
    let start = || first_bytes(&mut File::open(path)?);
    path.is_file() && start().is_ok_and(|start| Reader::is_packed(&start))
}

fn names_in(folder: &Path) -> Names {
    let mut names = Names::default();
    for file in folder.read_dir().into_iter().flatten().flatten() {
        names.add_list(&file.file_name().to_string_lossy(), || File::open(file.path()));
    }
    names
}

/// The folder, or what the pattern matches. `None` if `path` names one file.
fn roots(path: &Path) -> Option<Vec<PathBuf>> {
    match path.is_dir() {
        true => Some(vec![path.into()]),
        false => (!path.exists() && has_wildcard(path)).then(|| matches(path).collect()),
    }
}

fn has_wildcard(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(['*', '?', '[']))
}

fn matches(pattern: &Path) -> impl Iterator<Item = PathBuf> {
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let paths = glob::glob_with(&pattern.to_string_lossy(), options).into_iter().flatten();
    let is_shown =
        |path: &PathBuf| !path.file_name().is_some_and(|it| is_hidden(&it.to_string_lossy()));
    paths.flatten().filter(is_shown)
}

/// The files under `root` in the order of their names, but not WTHOR's lists of names.
fn files_under(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !Names::is_list(&name) && (entry.depth() == 0 || !is_hidden(&name))
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let is_file = |entry: &DirEntry| entry.file_type().is_file();
    entries.filter_entry(is_wanted).filter(move |entry| entry.as_ref().map_or(true, is_file))
}
