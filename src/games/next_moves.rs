//! What `games` prints by default: the moves played in a position, and their results.

use std::io::{self, Write};

use outflank_book::Opening;
use outflank_engine::{Move, Position};
use outflank_records::find::{Continuations, Results};
use serde_json::{Value, json};

use crate::batch::diagram;

pub fn print(found: &Continuations, opening: Option<&str>, is_json: bool) -> io::Result<()> {
    let text = if is_json { as_json(found, opening).to_string() } else { readable(found, opening) };
    writeln!(io::stdout(), "{text}")
}

fn readable(found: &Continuations, opening: Option<&str>) -> String {
    let (position, total) = (found.position(), found.total());
    let mut lines = vec![diagram(position.into())];
    lines.extend(opening.map(|name| format!("Opening: {name}")));
    if total.games == 0 {
        lines.push("No game matches.".to_string());
        return lines.join("\n");
    }
    lines.push(format!("Results are for {}.\n", position.side_to_move()));
    lines.push("move    games  played     wins    draws   losses  points".to_string());
    let row = |label: String, results: Results, name: Option<&str>| {
        let Results { games, wins, draws, losses, .. } = results;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let played = percent(games as f64 / total.games as f64);
        let (points, name) =
            (results.share().map_or("-".into(), percent), name.unwrap_or_default());
        let counts = format!("{games:8}  {played:>6} {wins:8} {draws:8} {losses:8}");
        format!("{label:4} {counts}  {points:>6}  {name}").trim_end().to_string()
    };
    for (turn, results) in found.moves() {
        lines.push(row(turn.to_string(), results, name_after(position, turn)));
    }
    lines.push(row("all".to_string(), total, None));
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
