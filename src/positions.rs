//! `outflank positions`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use outflank_api::values::Discs;
use outflank_engine::{Color, Move, Position};
use outflank_records::{Record, find};
use serde_json::{Value, json};

use crate::exit::Status;
use crate::games::choice::Choice;

pub const EXAMPLES: &str = "\
Examples:
  outflank positions games.pgn --empties 20..24 --unique > endings.obf
  outflank positions wthor/*.wtb --year 2023 --empties 22 | outflank solve -";

#[derive(clap::Args)]
pub struct Args {
    /// Only positions with this many empty squares, or with a range such as 20..30
    #[arg(long, value_name = "RANGE", value_parser = empties)]
    empties: Option<RangeInclusive<u32>>,

    /// Leave out a position that has come before, in any of its eight forms
    #[arg(long)]
    unique: bool,

    /// Print one JSON object for each position, with its game and the move played
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: Choice,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut seen = HashSet::new();
    let mut is_wanted = |position: Position| {
        let board = position.board();
        args.empties.as_ref().is_none_or(|empties| empties.contains(&board.empties()))
            && !board.moves().is_empty()
            && (!args.unique || seen.insert(board.canonical().0))
    };
    args.choice.open().print(|index, record| {
        let wanted = turns(record).filter(|&(position, _)| is_wanted(position));
        let line = |(position, played)| match args.json {
            true => format!("{}\n", as_json(index, record, position, played)),
            false => format!("{position};\n"),
        };
        wanted.map(line).collect()
    })
}

/// Each position with what was played in it. The last is taken through a forced pass.
fn turns(record: &Record) -> impl Iterator<Item = (Position, Option<Move>)> {
    let game = &record.game;
    let played = game.positions().iter().zip(game.moves()).map(|(&at, &turn)| (at, Some(turn)));
    played.chain([(game.position().after_forced_pass(), None)])
}

fn as_json(index: u64, record: &Record, position: Position, played: Option<Move>) -> Value {
    let empties = position.board().empties();
    let number = record.game.start().board().empties() - empties + 1;
    let sign = if position.side_to_move() == Color::Black { 1.0 } else { -1.0 };
    json!({
        "id": format!("{index}-{number}"),
        "board": position.to_string(),
        "empties": empties,
        "played": played.map(|turn| turn.to_string()),
        "result": record.outcome().map(|outcome| Discs(sign * outcome.margin)),
    })
}

fn empties(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    find::parse_range(text, 0..=64).ok_or("expected a number up to 64, or a range such as 20..30")
}
