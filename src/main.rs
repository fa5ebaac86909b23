//! The `outflank` command line: one module for each subcommand.

mod arena;
mod exit;
mod options;
mod perft;
mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use outflank_protocol::Dialect;

/// An Othello engine: plays in GUIs and tournaments, analyses and solves.
///
/// With no command it is the console at a terminal, and on a pipe it speaks NBoard or GTP,
/// whichever it is spoken to in.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play and analyse at the console
    Play(play::Args),
    /// Speak the NBoard protocol
    Nboard(play::Args),
    /// Speak the Go Text Protocol, for Quarry, GoGui and match managers
    Gtp(play::Args),
    /// Play engine against engine
    Match(Box<arena::Args>),
    /// Count the leaves of the game tree, to check and time move generation
    Perft(perft::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(play::arguments());
    let Some(command) = cli.command else { return exit::code(play::run(cli.play)) };
    exit::code(match command {
        Command::Play(args) => play::console(args),
        Command::Nboard(args) => play::serve(args, Dialect::NBoard),
        Command::Gtp(args) => play::serve(args, Dialect::Gtp),
        Command::Match(args) => arena::run(*args),
        Command::Perft(args) => perft::run(args),
    })
}
