//! Phrases for people, shared by the dialects.

use std::fmt::Display;

use outflank_engine::variant::Position;
use outflank_engine::{Analysis, Color, ScoreKind};

/// The disc count with whose turn it is, or the result.
pub(crate) fn standing(position: impl Into<Position>) -> String {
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
pub(crate) fn certainty<M>(analysis: &Analysis<M>) -> String {
    match analysis.kind {
        ScoreKind::Exact => "exact".into(),
        ScoreKind::WinLossDraw => "outcome proved".into(),
        ScoreKind::Selective { confidence } => format!("to the end at {confidence}%"),
        ScoreKind::Book => "book".into(),
        _ => format!("depth {}", analysis.depth),
    }
}

/// The best move of a search that is still running.
pub(crate) fn thinking(analysis: &Analysis<impl Copy + Display>) -> String {
    let best = analysis.best_move().map(|turn| format!("{turn} ")).unwrap_or_default();
    format!("Thinking: {best}{}, {}", analysis.score, certainty(analysis))
}
