//! `outflank book`.

mod coverage;
mod files;
mod growth;
mod show;

use std::path::{Path, PathBuf};

use outflank_book::Book;
use outflank_engine::Position;
use outflank_records::Record;

use crate::book_file::{BUILT_IN, InFile, name};
pub use crate::book_file::{open, open_or_new};
use crate::exit::Status;
use crate::input::{self, Input};
use crate::interrupt;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show a position's book moves, with scores, games and opening names
    Show(show::Args),
    /// Start an empty book, for the engine to learn games into
    New(files::NewArgs),
    /// Add the most played positions of some games to a book, or make a new book of them
    Build(growth::BuildArgs),
    /// Add the positions where the book is most easily left
    Grow(growth::GrowArgs),
    /// Add whole games, so that the book avoids what lost them
    Learn(growth::LearnArgs),
    /// Read a whole book, check it and describe it
    Check(files::CheckArgs),
    /// Count how many of some games stay in the book, move by move
    Coverage(BookAndGames),
    /// Convert an Edax book.dat or an Egaroucid .egbk3
    Import(files::ImportArgs),
    /// Write a book for Edax or Egaroucid
    Export(files::ExportArgs),
    /// Join books, and back up their scores
    Merge(files::MergeArgs),
}

pub fn run(command: Command) -> anyhow::Result<Status> {
    interrupt::exit_on_ctrl_c()?;
    match command {
        Command::Show(args) => show::run(args),
        Command::New(args) => files::new(args),
        Command::Build(args) => growth::build(args),
        Command::Grow(args) => growth::grow(args),
        Command::Learn(args) => growth::learn(args),
        Command::Check(args) => files::check(args),
        Command::Coverage(args) => coverage::run(args),
        Command::Import(args) => files::import(args),
        Command::Export(args) => files::export(args),
        Command::Merge(args) => files::merge(args),
    }
}

/// Takes the first of `inputs` out of them if it is a book.
fn take_book(inputs: &mut Vec<PathBuf>) -> Option<PathBuf> {
    let first = inputs.first()?;
    (first == Path::new(BUILT_IN) || Book::is_book_file(first)).then(|| inputs.remove(0))
}

fn read(inputs: Vec<PathBuf>) -> impl Iterator<Item = Input> + Send {
    input::read(inputs, Position::START.into())
}

/// The sound games in `inputs`, a board being a game with no moves. Others are reported, and set
/// `status`.
fn games(inputs: impl Iterator<Item = Input>, status: &mut Status) -> impl Iterator<Item = Record> {
    input::records(inputs).filter_map(|record| status.keep(record))
}

/// The arguments of a command that looks games up in a book.
#[derive(clap::Args)]
pub struct BookAndGames {
    /// A file, - for standard input, start, or a transcript or board. The first may be the book
    #[arg(value_name = "INPUT", default_value = "start")]
    inputs: Vec<PathBuf>,

    /// The book to look in
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "FILE", default_value = BUILT_IN)]
    book: PathBuf,
}

impl BookAndGames {
    fn open(mut self) -> anyhow::Result<(Book, Vec<PathBuf>)> {
        let book = open(&take_book(&mut self.inputs).unwrap_or(self.book))?;
        Ok((book, if self.inputs.is_empty() { vec!["start".into()] } else { self.inputs }))
    }
}
