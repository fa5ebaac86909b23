//! Books by the names that they have on the command line.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use outflank_book::{Book, Error};

/// The name that stands for the book inside the program.
pub const BUILT_IN: &str = "built-in";

/// Opens a book that must exist.
pub fn open(name: &Path) -> anyhow::Result<Book> {
    if name == Path::new(BUILT_IN) {
        return Ok(Book::built_in());
    }
    match Book::open(name) {
        Err(Error::Io(error)) if error.kind() == ErrorKind::NotFound => {
            let name = name.display();
            bail!(
                "{name}: there is no such book. To start an empty one: outflank book new \"{name}\""
            )
        }
        book => book.in_file(name),
    }
}

/// Opens a book that will be made when something is added to it.
pub fn open_or_new(name: &Path) -> anyhow::Result<Book> {
    if name == Path::new(BUILT_IN) { open(name) } else { Book::open_or_new(name).in_file(name) }
}

/// Puts the file's name before a book's error.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> anyhow::Result<T>;
}

impl<T> InFile<T> for Result<T, Error> {
    fn in_file(self, path: &Path) -> anyhow::Result<T> {
        self.map_err(|error| match error {
            Error::Foreign(format) => {
                anyhow!("this is an {format} book: convert it with `outflank book import`")
            }
            error => error.into(),
        })
        .with_context(|| path.display().to_string())
    }
}

/// The book's name for a message.
pub fn name(book: &Book) -> &Path {
    book.path().unwrap_or(Path::new(BUILT_IN))
}
