//! `outflank book show`.

use std::io::{self, Write};

use itertools::Itertools;
use outflank_api::openings::BookEntry;
use outflank_api::to_json;
use outflank_book::{BookMove, Entry, opening_name};
use outflank_engine::{Game, Move};

use super::{BookAndGames, InFile};
use crate::diagram::diagram;
use crate::exit::Status;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sources: BookAndGames,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (book, inputs) = args.sources.open()?;
    let mut status = Status::Done;
    for mut game in super::games(super::read(inputs), &mut status).map(|record| record.game) {
        if !game.moves().is_empty() {
            game.play(Move::Pass).ok();
        }
        let entry = book.entry(game.position().board()).in_file(super::name(&book))?;
        let text = match args.json {
            true => to_json(&BookEntry::new(&game, entry.as_ref())),
            false => readable(&game, entry.as_ref()),
        };
        writeln!(io::stdout(), "{text}")?;
    }
    Ok(status)
}

fn readable(game: &Game, entry: Option<&Entry>) -> String {
    let name = opening_name(game).map_or(String::new(), |name| format!("Opening: {name}\n"));
    let heading = format!("{}\n{name}", diagram(game.position().into()));
    let Some(entry) = entry else { return heading + "This position is not in the book.\n" };
    let row = |known: &BookMove| {
        let name = name_after(game, known.turn).filter(|&name| Some(name) != opening_name(game));
        let notes =
            name.into_iter().chain((!known.is_link).then_some("leaves the book")).join(", ");
        let BookMove { turn, score, games, .. } = known;
        let row = format!("{turn:4}  {:+7.2}  {games:7}  {notes}", score.discs());
        row.trim_end().to_string() + "\n"
    };
    let rows: String = entry.moves.iter().map(row).collect();
    format!(
        "{heading}Games: {}, search depth: {}\n\nmove    score    games\n{rows}",
        entry.games, entry.depth
    )
}

fn name_after(game: &Game, turn: Move) -> Option<&'static str> {
    let mut game = game.clone();
    game.play(turn).ok()?;
    opening_name(&game)
}
