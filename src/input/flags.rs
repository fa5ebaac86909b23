//! `--side`, `--symbols` and `--encoding`, which hold for everything that a command reads.

use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use outflank_engine::Color;
use outflank_engine::variant::Position;
use outflank_records::{Encoding, ReadOptions, Symbols};

/// The commands that load games, or take them in an option. Others that read have an `INPUT`.
const LOADERS: [&str; 6] = ["outflank", "play", "gtp", "edax", "match", "perft"];
const SIDE: &str = "board_side";

static OPTIONS: OnceLock<ReadOptions> = OnceLock::new();

/// Adds the flags to each command that reads games or boards.
pub fn add_flags(command: Command) -> Command {
    let is_input = |it: &Arg| it.get_value_names().is_some_and(|names| names == ["INPUT"]);
    let reads = LOADERS.contains(&command.get_name()) || command.get_arguments().any(is_input);
    let command = command.mut_subcommands(add_flags);
    if reads { command.args(flags().map(|flag| flag.help_heading("Reading"))) } else { command }
}

/// Reads `black` or `white`.
pub fn colors() -> impl TypedValueParser<Value = Color> {
    let color = |name: String| match name.eq_ignore_ascii_case("black") {
        true => Color::Black,
        false => Color::White,
    };
    PossibleValuesParser::new(["black", "white"]).map(color)
}

fn flags() -> [Arg; 3] {
    [
        Arg::new(SIDE)
            .long("side")
            .value_name("COLOUR")
            .ignore_case(true)
            .value_parser(colors())
            .help("The side to move, for boards that state none"),
        Arg::new("symbols")
            .long("symbols")
            .value_name("EMPTY,BLACK,WHITE")
            .allow_hyphen_values(true)
            .value_parser(str::parse::<Symbols>)
            .help("For boards of numbers, such as 0,1,-1 or 0,1,2"),
        Arg::new("encoding")
            .long("encoding")
            .value_name("NAME")
            .value_parser(str::parse::<Encoding>)
            .help("The text's encoding, such as shift_jis or windows-1250 [default: detected]"),
    ]
}

/// Takes the flags of the command that is run.
pub fn take_flags(mut matches: &ArgMatches) {
    while let Some((_, command)) = matches.subcommand() {
        matches = command;
    }
    OPTIONS.get_or_init(|| ReadOptions {
        side: value(matches, SIDE),
        symbols: value(matches, "symbols"),
        encoding: value(matches, "encoding"),
        ..ReadOptions::default()
    });
}

fn value<T: Copy + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Option<T> {
    matches.try_get_one(id).ok().flatten().copied()
}

/// The flags, with moves that name no start played from `start`.
pub fn options(start: Position) -> ReadOptions {
    ReadOptions { start, ..OPTIONS.get().copied().unwrap_or_default() }
}
