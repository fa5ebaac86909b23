//! The files of a folder or an archive, read one after another.

use std::sync::Arc;

use super::{ReadError, Reader};
use crate::error::file_within;
use crate::{Item, ReadOptions, printable};

/// Each file's name and its reader.
pub(super) type Files = Box<dyn Iterator<Item = (String, Result<Reader, ReadError>)> + Send>;

pub(super) struct Collection {
    files: Files,
    current: Option<OpenFile>,
    /// Whether an item or a fault has been given, so that the collection is not empty.
    has_results: bool,
}

struct OpenFile {
    name: Arc<str>,
    reader: Reader,
    has_items: bool,
}

impl Collection {
    pub(super) fn new(files: Files) -> Self {
        Self { files, current: None, has_results: false }
    }

    pub(super) fn into_files(self) -> Files {
        Box::new(self.files.map(|(name, reader)| (printable(&name).into(), reader)))
    }

    pub(super) fn next(&mut self, options: ReadOptions) -> Option<Result<Item, ReadError>> {
        loop {
            if let Some(result) = self.current.as_mut().and_then(OpenFile::next) {
                self.has_results |= !matches!(result, Err(ReadError::Skipped(..)));
                return Some(result);
            }
            self.current = None;
            let Some((name, reader)) = self.files.next() else {
                let is_empty = !std::mem::replace(&mut self.has_results, true);
                return is_empty.then_some(Err(ReadError::Empty));
            };
            let reader = reader.unwrap_or_else(|error| Reader::of_results([Err(error)]));
            let name = printable(&name).into();
            self.current = Some(OpenFile { name, reader: reader.with(options), has_items: false });
        }
    }
}

impl OpenFile {
    fn next(&mut self) -> Option<Result<Item, ReadError>> {
        Some(match self.reader.next()? {
            Ok(mut item) => {
                self.has_items = true;
                item.file = Some(file_within(&self.name, item.file));
                Ok(item)
            }
            Err(error) if !self.has_items => Err(error.among_files().within(&self.name)),
            Err(error) => Err(error.within(&self.name)),
        })
    }
}

/// Whether a file or folder is one that systems and tools leave among a user's own.
pub(super) fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX"
}
