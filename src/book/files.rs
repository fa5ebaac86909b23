//! `outflank book new`, `check`, `import`, `export` and `merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use outflank_book::{Book, Error, Format, Imported, Saved};
use outflank_engine::{Engine, Options};

use super::{BUILT_IN, InFile};
use crate::exit::{self, Status};
use crate::files::Output;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The file to make
    book: Output,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A book file, or built-in
    #[arg(value_name = "BOOK", default_value = BUILT_IN)]
    books: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// Edax's book.dat or an .egbk3 file
    file: PathBuf,

    /// The book to write. One that is there already is kept as BOOK.old
    #[arg(long, value_name = "BOOK")]
    out: Output,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A book file, or built-in
    book: PathBuf,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,

    /// The file to write. A book of that format is kept as FILE.old, and any other file is refused
    #[arg(long, value_name = "FILE")]
    out: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Edax,
    Egbk3,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Book files, or built-in
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,

    /// The book to write, which may be one of those. Any other is kept as BOOK.old
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,

    /// Make the book smaller by leaving out the list of the games that it has counted
    #[arg(long)]
    forget_games: bool,
}

pub fn new(args: NewArgs) -> anyhow::Result<Status> {
    anyhow::ensure!(*args.book != *Path::new(BUILT_IN), "{BUILT_IN} names the book in the program");
    Book::create(&*args.book).in_file(&args.book)?;
    print_size(0, &args.book)
}

pub fn check(args: CheckArgs) -> anyhow::Result<Status> {
    let mut status = Status::Done;
    for path in &args.books {
        match describe(path) {
            Ok(description) => write!(io::stdout(), "{description}")?,
            Err(error) => status.fail(format_args!("{error:#}")),
        }
    }
    Ok(status)
}

fn describe(path: &Path) -> anyhow::Result<String> {
    let summary = super::open(path)?.check().in_file(path)?;
    let depths = match summary.depths {
        Some((least, greatest)) if least < greatest => format!(", depth {least} to {greatest}"),
        Some((depth, _)) => format!(", depth {depth}"),
        None => String::new(),
    };
    let mut text = format!(
        "{}: sound, {} positions, {} links{depths}\n",
        path.display(),
        summary.positions,
        summary.links
    );
    for (count, note) in [
        (summary.without_leaf, "lack their best move outside the book; `book grow` finds it"),
        (summary.in_journal, "are in the journal; `book merge` sorts them in"),
    ] {
        if count > 0 {
            text += &format!("  {count} {note}\n");
        }
    }
    Ok(text)
}

pub fn import(args: ImportArgs) -> anyhow::Result<Status> {
    let imported = Imported::read(&args.file).in_file(&args.file)?;
    if imported.unscored() > 0 {
        exit::warn(format_args!("left out {} positions that have no score", imported.unscored()));
    }
    saved(imported.save(&*args.out).in_file(&args.out)?, &args.out)
}

pub fn export(args: ExportArgs) -> anyhow::Result<Status> {
    let format = match args.to {
        Target::Edax => Format::Edax,
        Target::Egbk3 => Format::Egaroucid,
    };
    // Its searches are too shallow to need more.
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
    let book = super::open(&args.book)?;
    let result = book.export(format, &*args.out, &mut engine);
    let is_damage = matches!(result, Err(Error::Damaged(_)));
    saved(result.in_file(if is_damage { &args.book } else { &args.out })?, &args.out)
}

pub fn merge(args: MergeArgs) -> anyhow::Result<Status> {
    let mut books =
        args.books.iter().map(|path| super::open(path)).collect::<Result<Vec<_>, _>>()?;
    let result = match args.forget_games {
        true => Book::merge_forgetting_games(&mut books, &args.out),
        false => Book::merge(&mut books, &args.out),
    };
    if let Err(Error::Damaged(_)) = result {
        // The error does not say which of them it was in.
        for (book, path) in books.iter().zip(&args.books) {
            book.check().in_file(path)?;
        }
    }
    saved(result.in_file(&args.out)?, &args.out)
}

fn saved(saved: Saved, path: &Path) -> anyhow::Result<Status> {
    saved.kept.into_iter().for_each(exit::warn);
    print_size(saved.positions, path)
}

pub(super) fn print_size(positions: u64, path: &Path) -> anyhow::Result<Status> {
    writeln!(io::stdout(), "{}: {positions} positions", path.display())?;
    Ok(Status::Done)
}
