//! What `games` prints by default: the moves played in a position, and their results.

use std::io::{self, Write};

use outflank_api as api;
use outflank_records::find::NextMoves;
use outflank_study::base::table;

use crate::diagram::diagram;

pub fn print(
    found: &NextMoves,
    player: Option<&str>,
    opening: Option<&'static str>,
    is_json: bool,
) -> io::Result<()> {
    let text = match is_json {
        true => api::to_json(&api::base::NextMoves::new(found, player, opening)),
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
