//! `outflank games`.

pub mod choice;
mod list;

use std::io::{self, Write};

use outflank_api::base::{self, ListedGame};
use outflank_api::to_json;
use outflank_engine::{Engine, Stop};
use outflank_player::{Player, Settings};
use outflank_records::Format;
use outflank_records::find::{NextMoves, Target};
use outflank_study::base::Table;

use crate::diagram::diagram;
use crate::exit::Status;
use crate::options::EngineOptions;
use crate::{book_file, interrupt};
use choice::{Choice, Chosen};

pub const EXAMPLES: &str = "\
Examples:
  outflank games wthor/*.wtb --position Tiger --no-programs --scores
  outflank games wthor/*.wtb --player 'Tamenori Hideshi' --against 'Makoto Suekuni'
  outflank games wthor/*.wtb --player 'Tamenori Hideshi' --as white --year 2019..2023 --list
  outflank games club.pgn --position f5f6e6f4c3 --to ggf > buffalo.ggf";

#[derive(clap::Args)]
pub struct Args {
    /// Print the games, one a line, and not the next moves
    #[arg(long)]
    list: bool,

    /// Write the games in this format
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["list", "json"])]
    #[arg(value_parser = crate::convert::formats())]
    to: Option<Format>,

    /// Print one JSON object, or with --list one for each game
    #[arg(long)]
    json: bool,

    /// Put the engine's score beside each move
    #[arg(long, conflicts_with_all = ["list", "to"])]
    scores: bool,

    #[command(flatten)]
    choice: Choice,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let games = args.choice.open();
    let target = Target::new(games.position());
    match args {
        Args { to: Some(format), .. } => games.print(|_, record| format.write(record)),
        Args { list: true, json: true, .. } => {
            games.print(|index, record| to_json(&ListedGame::new(index, record, &target)) + "\n")
        }
        Args { list: true, .. } => {
            let mut heading = Some(list::HEADING);
            games.print(|index, record| {
                heading.take().unwrap_or_default().to_string()
                    + &list::row(ListedGame::new(index, record, &target))
            })
        }
        _ => print_next_moves(games, &args),
    }
}

/// The moves played in the position, and their results.
fn print_next_moves(games: Chosen, args: &Args) -> anyhow::Result<Status> {
    // Counts of a part of the base would mislead, so there is nothing to keep.
    interrupt::exit_on_ctrl_c()?;
    let (position, opening, stop) = (games.position(), games.opening(), Stop::new());
    let mut moves = NextMoves::new(position);
    let (status, query) = games.for_each(&stop, |game| {
        moves.add(&game);
        Ok(())
    })?;
    let mut table = Table::new(moves, &query);
    if args.scores {
        let book = args.engine.open_book(book_file::open)?;
        let mut player = Player::new(Engine::new(args.engine.options())?, Settings::new(), book);
        table.add_scores(&mut player, &stop);
    }
    let text = match args.json {
        true => to_json(&base::NextMoves::new(&table, opening)),
        false => {
            let opening = opening.map(|name| format!("Opening: {name}\n")).unwrap_or_default();
            format!("{}\n{opening}{table}", diagram(position.into()))
        }
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(status)
}
