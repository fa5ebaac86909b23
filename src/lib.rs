//! The `outflank` command line: one module for each subcommand. It is a library so that the Python
//! package can hold the command too.

mod analyze;
mod app;
mod arena;
mod arguments;
mod batch;
mod bench;
mod book;
mod book_file;
mod convert;
mod diagram;
mod edax;
mod examples;
mod exit;
mod files;
mod games;
mod ggs;
mod input;
mod interrupt;
mod log;
mod manual;
mod openings;
mod options;
mod perft;
mod play;
mod positions;
mod progress;
mod review;
mod rules;
mod scout;
mod solve;
mod tasks;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use outflank_protocol::Dialect;

use exit::Status;

/// An Othello engine: plays in GUIs and tournaments, analyses and solves.
///
/// With no command it is the console at a terminal, and on a pipe it speaks NBoard, GTP,
/// Cassio's protocol or Edax's console, whichever it is spoken to in.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, version, after_help = examples::OUTFLANK)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// Append the talk with a GUI, the console or a match's engines, and any warnings, to this file with their times
    #[arg(long, env = "OUTFLANK_LOG", value_name = "FILE", global = true)]
    log: Option<files::Output>,

    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play, analyse and study on a board in the browser
    #[command(after_help = app::EXAMPLES)]
    App(app::Args),
    /// Play and analyse at the console
    #[command(after_help = examples::PLAY)]
    Play(play::ConsoleArgs),
    /// Speak the NBoard protocol
    #[command(after_help = examples::NBOARD)]
    Nboard(play::Args),
    /// Speak the Go Text Protocol, for Quarry, GoGui and match managers
    #[command(after_help = examples::GTP)]
    Gtp(play::Args),
    /// Speak Cassio's engine protocol
    #[command(after_help = examples::CASSIO)]
    Cassio(play::Args),
    /// Stand in for Edax: its console, its flags and -solve
    ///
    /// A copy or link whose name contains `edax` does the same. Flags may have one dash, as there:
    /// -l LEVEL, -n THREADS, -h TABLE_BITS, -t TIME, -q, -vv, -ponder on, -book-randomness DISCS.
    /// One that means nothing here, such as -eval-file, is passed over with a note.
    #[command(after_help = edax::EXAMPLES)]
    Edax(edax::Args),
    /// Play on a GGS server
    #[command(after_help = ggs::EXAMPLES)]
    Ggs(ggs::Args),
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
    /// Search files of games: what was played in a position, and how it went
    #[command(after_help = games::EXAMPLES)]
    Games(games::Args),
    /// Find where a player keeps losing discs, and how to punish it
    #[command(after_help = scout::EXAMPLES)]
    Scout(scout::Args),
    /// Write the positions of games, ready for solve and analyze
    #[command(after_help = positions::EXAMPLES)]
    Positions(positions::Args),
    /// List the openings that can be given by name
    #[command(after_help = openings::EXAMPLES)]
    Openings,
    /// Write games and positions in another format
    #[command(after_help = convert::EXAMPLES)]
    Convert(convert::Args),
    /// Show, build, check and convert opening books
    #[command(subcommand, after_help = examples::BOOK)]
    Book(book::Command),
    /// Count the leaves of the game tree, to check and time move generation
    #[command(after_help = examples::PERFT)]
    Perft(perft::Args),
    /// Run a fixed search, and print its node signature and speed
    #[command(after_help = examples::BENCH)]
    Bench(bench::Args),
    /// Print a script that completes commands and options in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(manual::CompletionsArgs),
    /// Print the man page
    #[command(after_help = examples::MAN)]
    Man(manual::ManArgs),
}

fn command() -> clap::Command {
    input::add_flags(Cli::command())
}

/// Runs the command that `arguments` name, the program's own name first, and gives its exit code.
///
/// It is a whole program, to be called once: it catches signals, and may end the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = edax::translate(arguments);
    let arguments = arguments.unwrap_or_else(|why| exit::wrong_usage(format_args!("{why:#}")));
    let matches = command().get_matches_from(arguments::join_pasted_text(arguments));
    input::take_flags(&matches);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    exit::code(files::check(&matches).map_err(Into::into).and_then(|()| run(cli)))
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    cli.log.as_deref().map(log::open).transpose()?;
    let Some(command) = cli.command else { return play::run(cli.play) };
    match command {
        Command::App(args) => app::run(args),
        Command::Play(args) => play::console(args),
        Command::Nboard(args) => play::serve(args, Dialect::NBoard),
        Command::Gtp(args) => play::serve(args, Dialect::Gtp),
        Command::Cassio(args) => play::serve(args, Dialect::Cassio),
        Command::Edax(args) => edax::run(args),
        Command::Ggs(args) => ggs::run(args),
        Command::Match(args) => arena::run(*args),
        Command::Analyze(args) => analyze::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Review(args) => review::run(args),
        Command::Games(args) => games::run(args),
        Command::Scout(args) => scout::run(args),
        Command::Positions(args) => positions::run(args),
        Command::Openings => openings::run(),
        Command::Convert(args) => convert::run(args),
        Command::Book(command) => book::run(command),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions(args) => manual::completions(args, self::command()),
        Command::Man(args) => manual::man(args, self::command()),
    }
}
