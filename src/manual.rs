//! `outflank completions` and `outflank man`, both made from the definitions behind `--help`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::exit::{self, Status};
use crate::files;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write them for
    shell: Shell,
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write a page for each command into this folder, instead of printing the main one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, mut program: Command) -> anyhow::Result<Status> {
    // The generator panics if it cannot write, so it is kept away from a pipe that may close.
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

pub fn man(args: ManArgs, program: Command) -> anyhow::Result<Status> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    match args.out {
        None => io::stdout().write_all(roff(&page(&program))?.as_bytes())?,
        Some(folder) => fs::create_dir_all(&folder)
            .and_then(|()| write_pages(&program, &folder))
            .with_context(|| format!("cannot write into {}", folder.display()))?,
    }
    Ok(Status::Done)
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let page = page(command);
    let (path, text) = (folder.join(page.get_filename()), roff(&page)?);
    files::check_outputs([path.clone()]).map_err(io::Error::other)?;
    if let Some(kept) = outflank_save::save(path, text)? {
        exit::warn(kept);
    }
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}

fn page(command: &Command) -> Man {
    Man::new(command.clone()).source(concat!("Outflank ", env!("CARGO_PKG_VERSION")))
}

/// The page with its examples under their usual heading, and their lines left as they are.
fn roff(page: &Man) -> io::Result<String> {
    let mut bytes = Vec::new();
    page.render(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n"))
}
