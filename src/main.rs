//! The `outflank` command line: one module for each subcommand.

mod analyze;
mod arena;
mod arguments;
mod batch;
mod bench;
mod book;
mod convert;
mod exit;
mod input;
mod interrupt;
mod options;
mod perft;
mod play;
mod review;
mod shard;
mod solve;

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
    /// Find the best moves and their scores
    #[command(after_help = analyze::EXAMPLES)]
    Analyze(analyze::Args),
    /// Prove the exact score, however long it takes
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Go over games, and find what each move lost
    #[command(after_help = review::EXAMPLES)]
    Review(review::Args),
    /// Write games and positions in another format
    #[command(after_help = convert::EXAMPLES)]
    Convert(convert::Args),
    /// Show, build, check and convert opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Count the leaves of the game tree, to check and time move generation
    Perft(perft::Args),
    /// Run a fixed search, and print its node signature and speed
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(arguments::join_pasted_text(play::arguments()));
    let Some(command) = cli.command else { return exit::code(play::run(cli.play)) };
    exit::code(match command {
        Command::Play(args) => play::console(args),
        Command::Nboard(args) => play::serve(args, Dialect::NBoard),
        Command::Gtp(args) => play::serve(args, Dialect::Gtp),
        Command::Match(args) => arena::run(*args),
        Command::Analyze(args) => analyze::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Review(args) => review::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Book(command) => book::run(command),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
    })
}
