//! Phrases for people that more than one front end prints. Their wording may change.

use std::fmt::Display;

use itertools::Itertools;
use outflank_engine::variant::{Move, Position, Variant};
use outflank_engine::{Analysis, Color, ScoreKind};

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

/// The rules for someone who has never played, in paragraphs.
pub fn rules(variant: Variant) -> Vec<&'static str> {
    let common = [
        "Black and White take turns to place a disc, and Black begins. Whoever has more discs on \
         the board at the end wins.",
        "A move must outflank: the new disc and another of yours must enclose an unbroken line of \
         your opponent's discs, across, down or on a diagonal. Those discs turn to your colour, in \
         every direction in which you enclose some. Discs that turn do not turn others.",
        "If you have a move, you must make one. If you have none, you pass. The game ends when \
         neither side can move, and any empty squares count for the winner.",
    ];
    let old = "The board starts empty, and the first four moves fill the centre without turning \
               anything. Each side has 32 discs, and cannot move once they are all placed.";
    let advice = "A disc in a corner can never be turned, so beware of the squares next to an empty \
                  one. Until near the end, having many moves matters more than having many discs.";
    common.into_iter().chain((variant != Variant::Othello).then_some(old)).chain([advice]).collect()
}

/// How far a score can be trusted, in a word or two. A selective one has its measured chance of
/// being right.
pub fn kind(kind: ScoreKind) -> String {
    match kind {
        ScoreKind::Selective { chance, .. } => format!("{chance}% sure"),
        _ => kind.name().to_string(),
    }
}

/// What a score rests on: the depth of an estimate, and otherwise its [`kind`].
pub fn certainty<M>(analysis: &Analysis<M>) -> String {
    match analysis.kind {
        ScoreKind::Midgame => format!("depth {}", analysis.depth),
        other => kind(other),
    }
}

/// The best move of a search that is still running.
pub fn thinking(analysis: &Analysis<impl Copy + Display>) -> String {
    let best = analysis.best_move().map(|turn| format!("{turn} ")).unwrap_or_default();
    format!("Thinking: {best}{}, {}", analysis.score, certainty(analysis))
}

/// The position after `turn`, or else why it is illegal and what would not be.
pub fn try_move(position: Position, turn: Move) -> Result<Position, String> {
    position.play(turn).map_err(|why| match position.moves().join(" ") {
        legal if legal.is_empty() => format!("Illegal move: {why}."),
        legal => format!("Illegal move: {why}. You can play {legal}."),
    })
}

/// Why the side to move passes.
pub fn pass(position: Position) -> String {
    let side = position.side_to_move();
    let lack = if position.discs_left(side) == Some(0) { "discs left" } else { "move" };
    format!("{side} has no {lack} and passes.")
}
