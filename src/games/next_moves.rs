//! What `games` prints by default: the moves played in a position, and their results.

use std::io::{self, Write};

use outflank_records::find::NextMoves;
use outflank_study::base::{opening_after, table};
use serde_json::{Value, json};

use crate::diagram::diagram;

pub fn print(
    found: &NextMoves,
    player: Option<&str>,
    opening: Option<&str>,
    is_json: bool,
) -> io::Result<()> {
    let text = match is_json {
        true => as_json(found, player, opening).to_string(),
        false => readable(found, player, opening),
    };
    writeln!(io::stdout(), "{text}")
}

fn readable(found: &NextMoves, player: Option<&str>, opening: Option<&str>) -> String {
    let position = found.own.position();
    let mut lines = vec![diagram(position.into())];
    lines.extend(opening.map(|name| format!("Opening: {name}")));
    let Some(player) = player.filter(|_| found.total().games > 0) else {
        lines.push(table(&found.others));
        return lines.join("\n");
    };
    let (player, side) = (player.replace(char::is_control, " "), position.side_to_move());
    for (heading, moves) in [
        (format!("Played by {player}, as {side}."), &found.own),
        (format!("Played against {player}, who had {}.", side.other()), &found.others),
    ] {
        if moves.total().games > 0 {
            lines.push(format!("\n{heading} {}", table(moves)));
        }
    }
    lines.join("\n")
}

fn as_json(found: &NextMoves, player: Option<&str>, opening: Option<&str>) -> Value {
    let (position, total) = (found.own.position(), found.total());
    let mut moves = Vec::new();
    for (by, continuations) in [("player", &found.own), ("opponent", &found.others)] {
        for (turn, results) in continuations.moves() {
            let mut row = json!({
                "move": turn.to_string(),
                "games": results.games,
                "wins": results.wins,
                "draws": results.draws,
                "losses": results.losses,
                "opening": opening_after(position, turn),
            });
            if player.is_some() {
                row["by"] = by.into();
            }
            moves.push(row);
        }
    }
    let mut object = json!({
        "games": total.games,
        "moves": moves,
        "wins": total.wins,
        "draws": total.draws,
        "losses": total.losses,
        "board": position.to_string(),
        "opening": opening,
    });
    if let Some(player) = player {
        object["player"] = player.into();
    }
    object
}
