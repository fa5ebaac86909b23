//! What the console shows: the board, the hints, the review and the game's notes.

mod diagram;
mod notes;

use std::fmt::Display;

pub(super) use diagram::Diagram;
use itertools::Itertools;
pub(super) use notes::{comment, current_variation, notes, span, variations};
use outflank_engine::variant::{Move, Position, Variant};
use outflank_engine::{Analysis, Color, Line, Score};
use outflank_player::text;
use outflank_study::{Explanation, Phase, Review};

/// How much of a line of play is shown, to fit the screen.
const SHOWN_PLIES: usize = 12;
const TEXT_WIDTH: usize = 78;

/// Text from a file, which must not be able to steer the terminal.
pub(super) fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text` with a full stop, unless it ends in a question.
pub(super) fn sentence(text: String) -> String {
    if text.ends_with('?') { text } else { text + "." }
}

/// The rules, and how the console shows them.
pub(super) fn rules(variant: Variant) -> String {
    let ours = "The board marks the squares where you can play. Type one as its letter and its \
                number. Type hint for advice, and undo to take a move back.";
    text::rules(variant)
        .into_iter()
        .chain([ours])
        .map(|it| textwrap::fill(it, TEXT_WIDTH))
        .join("\n\n")
}

/// What an exact `score` for `side` means.
pub(super) fn best_play(side: Color, score: Score) -> String {
    match score.rounded() {
        0 => "With best play it is a draw.".into(),
        margin @ 1.. => format!("With best play {side} wins by {margin}."),
        margin => format!("With best play {} wins by {}.", side.other(), -margin),
    }
}

/// The board with a score on each move of `analysis`, and their lines below it.
pub(super) fn scores(board: &Diagram, analysis: &Analysis<Move>) -> String {
    let (position, board) = (board.position, Diagram { scores: &analysis.lines, ..board.clone() });
    let (side, certainty) = (position.side_to_move(), text::certainty(analysis));
    let mut text = format!("{board}\nScores in discs for {side} ({certainty}):");
    let width = 1 + position.variant().size().to_string().len();
    for line in &analysis.lines {
        let pv = list(line.pv.iter().copied().skip(1).take(SHOWN_PLIES));
        text += format!("\n  {:width$} {:>7}  {pv}", line.first, line.score).trim_end();
    }
    text
}

pub(super) fn list(moves: impl IntoIterator<Item = impl Display>) -> String {
    moves.into_iter().join(" ")
}

/// What the first move of `line` does, and how it compares with the `best` of the position.
pub(super) fn explanation(position: Position, line: &Line<Move>, best: &Analysis<Move>) -> String {
    let (side, certainty) = (position.side_to_move(), text::certainty(best));
    let rank = match best.best_move() {
        Some(turn) if best.score > line.score => format!("{turn} scores {}", best.score),
        _ => "no move is better".to_string(),
    };
    let heading =
        format!("{} scores {} for {side} ({certainty}), and {rank}.", line.first, line.score);
    let facts =
        best.lines.first().and_then(|best| Explanation::in_variant_beside(position, line, best));
    let sentences = facts.into_iter().flat_map(|facts| facts.sentences());
    sentences.fold(heading, |text, sentence| {
        format!(
            "{text}
  {sentence}"
        )
    })
}

/// The mistakes, the deciding move and the totals.
pub(super) fn review(review: &Review) -> String {
    let mistakes = review.moves().iter().filter(|reviewed| reviewed.is_marked());
    let mut lines: Vec<String> =
        mistakes.map(|mistake| format!("{:>2}  {mistake}", mistake.grade().mark())).collect();
    let advice = match lines.is_empty() {
        true => "No move lost 2 discs or more.",
        false => "To try a move again, type goto and its number.",
    };
    lines.extend(review.deciding_move().map(|deciding| format!("Decided at move {deciding}.")));
    for side in [Color::Black, Color::White] {
        let part =
            |phase: Phase| format!("{} {}", phase.name(), review.losses(side, Some(phase)).discs);
        let (whole, parts) = (review.losses(side, None).discs, Phase::ALL.map(part).join(", "));
        lines.push(format!("Discs lost by {side}: {whole} ({parts})."));
    }
    lines.join("\n") + "\n" + advice
}
