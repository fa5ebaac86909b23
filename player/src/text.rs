//! Views for people that more than one front end prints. Their wording may change.

use std::fmt::Display;

use outflank_book::Opening;
use outflank_engine::variant::Position;
use outflank_engine::{Analysis, Color, Move, ScoreKind};
use outflank_records::find::{Continuations, Results};

/// The disc count with whose turn it is, or the result.
pub fn standing(position: impl Into<Position>) -> String {
    let position = position.into();
    let [black, white] = [Color::Black, Color::White].map(|color| position.count(color));
    let state = match position.final_score(Color::Black) {
        _ if !position.is_over() => format!("{} to move", position.side_to_move()),
        0 => "A draw".into(),
        margin @ 1.. => format!("Black wins by {margin}"),
        margin => format!("White wins by {}", -margin),
    };
    format!("Black {black}, White {white}. {state}.")
}

/// What a score rests on.
pub fn certainty<M>(analysis: &Analysis<M>) -> String {
    match analysis.kind {
        ScoreKind::Exact => "exact".into(),
        ScoreKind::WinLossDraw => "outcome proved".into(),
        ScoreKind::Selective { confidence } => format!("to the end at {confidence}%"),
        ScoreKind::Book => "book".into(),
        _ => format!("depth {}", analysis.depth),
    }
}

/// The best move of a search that is still running.
pub fn thinking(analysis: &Analysis<impl Copy + Display>) -> String {
    let best = analysis.best_move().map(|turn| format!("{turn} ")).unwrap_or_default();
    format!("Thinking: {best}{}, {}", analysis.score, certainty(analysis))
}

/// A table of the moves that games made in a position, with their results and opening names.
pub fn next_moves(found: &Continuations) -> String {
    let (position, total) = (found.position(), found.total());
    if total.games == 0 {
        return "No game matches.".to_string();
    }
    let name_after = |turn: Move| Opening::at(position.board().play(turn)?).map(Opening::name);
    let row = |label: String, results: Results, name: Option<&str>| {
        let Results { games, wins, draws, losses, .. } = results;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let played = percent(games as f64 / total.games as f64);
        let (points, name) =
            (results.share().map_or("-".into(), percent), name.unwrap_or_default());
        let counts = format!("{games:8}  {played:>6} {wins:8} {draws:8} {losses:8}");
        format!("{label:4} {counts}  {points:>6}  {name}").trim_end().to_string()
    };
    let mut lines = vec![
        format!("Results are for {}.\n", position.side_to_move()),
        "move    games  played     wins    draws   losses  points".to_string(),
    ];
    for (turn, results) in found.moves() {
        lines.push(row(turn.to_string(), results, name_after(turn)));
    }
    lines.push(row("all".to_string(), total, None));
    lines.join("\n")
}
