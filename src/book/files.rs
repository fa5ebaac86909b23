//! `outflank book check`, `import`, `export` and `merge`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use outflank_book::{Book, Error, Format, Imported};
use outflank_engine::{Engine, Options};

use super::keep::keeping_old;
use super::{BUILT_IN, InFile};
use crate::exit::{self, Status};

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
    out: PathBuf,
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
    out: PathBuf,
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
    saved(keeping_old(&args.out, || imported.save(&args.out).in_file(&args.out))?, &args.out)
}

pub fn export(args: ExportArgs) -> anyhow::Result<Status> {
    let format = match args.to {
        Target::Edax => Format::Edax,
        Target::Egbk3 => Format::Egaroucid,
    };
    if let Err(Error::Foreign(other)) = Book::open(&args.out)
        && other != format
    {
        return Err(Error::Protected(format!("it is an {other} book"))).in_file(&args.out);
    }
    // Its searches are too shallow to need more.
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
    let book = super::open(&args.book)?;
    let export = || {
        let result = book.export(format, &args.out, &mut engine);
        let is_damage = matches!(result, Err(Error::Damaged(_)));
        result.in_file(if is_damage { &args.book } else { &args.out })
    };
    saved(keeping_old(&args.out, export)?, &args.out)
}

pub fn merge(args: MergeArgs) -> anyhow::Result<Status> {
    let mut books =
        args.books.iter().map(|path| super::open(path)).collect::<Result<Vec<_>, _>>()?;
    let place = |path: &Path| path.canonicalize().ok();
    let is_input = books.iter().any(|book| book.path().and_then(place) == place(&args.out));
    let mut merge = || {
        let result = Book::merge(&mut books, &args.out);
        if let Err(Error::Damaged(_)) = result {
            // The error does not say which of them it was in.
            for (book, path) in books.iter().zip(&args.books) {
                book.check().in_file(path)?;
            }
        }
        if args.forget_games && result.is_ok() {
            super::open(&args.out)?.forget_games().in_file(&args.out)?;
        }
        result.in_file(&args.out)
    };
    saved(if is_input { merge()? } else { keeping_old(&args.out, merge)? }, &args.out)
}

pub(super) fn saved(positions: u64, path: &Path) -> anyhow::Result<Status> {
    writeln!(io::stdout(), "{}: {positions} positions", path.display())?;
    Ok(Status::Done)
}
