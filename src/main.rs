//! The `outflank` command line: one module for each subcommand.

mod exit;
mod options;
mod perft;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// An Othello engine: plays in GUIs and tournaments, analyses and solves.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the leaves of the game tree, to check and time move generation
    Perft(perft::Args),
}

fn main() -> ExitCode {
    exit::code(match Cli::parse().command {
        Command::Perft(args) => perft::run(args),
    })
}
