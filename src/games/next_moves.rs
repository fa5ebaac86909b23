//! What `games` prints by default: the moves played in a position, and their results.

use std::io::{self, Write};

use outflank_book::Opening;
use outflank_engine::{Move, Position};
use outflank_records::find::{Continuations, Results};
use serde_json::{Value, json};

use crate::diagram::diagram;

pub fn print(found: &Continuations, opening: Option<&str>, is_json: bool) -> io::Result<()> {
    let text = if is_json { as_json(found, opening).to_string() } else { readable(found, opening) };
    writeln!(io::stdout(), "{text}")
}

fn readable(found: &Continuations, opening: Option<&str>) -> String {
    let mut lines = vec![diagram(found.position().into())];
    lines.extend(opening.map(|name| format!("Opening: {name}")));
    lines.push(outflank_player::text::next_moves(found));
    lines.join("\n")
}

fn as_json(found: &Continuations, opening: Option<&str>) -> Value {
    let (position, total) = (found.position(), found.total());
    let row = |(turn, results): (Move, Results)| {
        json!({
            "move": turn.to_string(),
            "games": results.games,
            "wins": results.wins,
            "draws": results.draws,
            "losses": results.losses,
            "opening": name_after(position, turn),
        })
    };
    json!({
        "games": total.games,
        "moves": found.moves().into_iter().map(row).collect::<Value>(),
        "wins": total.wins,
        "draws": total.draws,
        "losses": total.losses,
        "board": position.to_string(),
        "opening": opening,
    })
}

fn name_after(position: Position, turn: Move) -> Option<&'static str> {
    Opening::at(position.board().play(turn)?).map(Opening::name)
}
