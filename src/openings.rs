//! `outflank openings`.

use std::io::{self, Write};

use itertools::Itertools;
use outflank_book::Opening;

use crate::exit::Status;

pub const EXAMPLES: &str = "\
Examples:
  outflank openings
  outflank openings | grep -i tiger";

pub fn run() -> anyhow::Result<Status> {
    for opening in Opening::all() {
        writeln!(io::stdout(), "{:42}  {}", opening.moves(), opening.names().join(" / "))?;
    }
    Ok(Status::Done)
}
