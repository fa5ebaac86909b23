//! A reviewed game as the page's script reads it. `web/page/games.js` has the types.

use itertools::Itertools;
use outflank_api::analysis::Certainty;
use outflank_api::review::LossesByPhase;
use outflank_api::values::Discs;
use outflank_engine::{Color, Move, Position, Square};
use outflank_study::{Grade, ReviewedGame, ReviewedMove, Total};
use serde_json::{Value, json};

use super::wordings::Wordings;

/// The character of a1. From here on there is none that HTML has a use for.
const FIRST_SQUARE: u8 = b'?';

pub fn game(game: &ReviewedGame, explains: bool, wordings: &mut Wordings) -> Value {
    let (review, played) = (&game.review, &game.record.game);
    let last = review.moves().last().map(|reviewed| reviewed.number);
    let notes = review
        .moves()
        .iter()
        .map(|reviewed| note(reviewed, Some(reviewed.number) == last, explains, wordings));
    let legal = played.positions().iter().map(|position| squares(position.board().moves()));
    let losses = |side| LossesByPhase::from(Total::of(review, side));
    json!({
        "names": {"black": game.player(Color::Black), "white": game.player(Color::White)},
        "summary": game.summary(),
        "start": played.start().to_string(),
        "line": line(played.start(), played.moves()),
        "legal": legal.collect::<Value>(),
        "deciding": review.deciding_move().map(|reviewed| reviewed.number),
        "costliest": review.costliest_move().map(|reviewed| reviewed.number),
        "losses": {"black": losses(Color::Black), "white": losses(Color::White)},
        "notes": notes.collect::<Value>(),
    })
}

/// Only the last move's played line is stored. Any other goes on with the next move's best line.
fn note(reviewed: &ReviewedMove, is_last: bool, explains: bool, wordings: &mut Wordings) -> Value {
    let ReviewedMove { position, played, best, .. } = reviewed;
    let is_explained = explains || reviewed.is_marked();
    let explanations = if is_explained { reviewed.explanations() } else { [None, None] };
    let lines =
        [(played.score, if is_last { &played.pv[..] } else { &[] }), (best.score, &best.pv)];
    let count = if reviewed.grade() == Grade::Best { 1 } else { 2 };

    let mut note = vec![json!(reviewed.grade().name()), json!(Certainty::from(reviewed.kind))];
    for ((score, moves), explanation) in lines.into_iter().zip(explanations).take(count) {
        let sentences = explanation.iter().flat_map(|facts| facts.sentences());
        let reasons = sentences.map(|it| json!(squares(it.squares()) + " " + &wordings.pack(&it)));
        let start = [json!(Discs::from(score)), json!(line(*position, moves))];
        note.push(start.into_iter().chain(reasons).collect());
    }
    note.into()
}

/// A word for each move: its square and then the discs that it turns, or `-` for a pass.
fn line(mut position: Position, moves: &[Move]) -> String {
    let mut words = moves.iter().map(|&turn| {
        let (before, mover) = (position, position.side_to_move());
        position = position.play(turn).expect("the lines of a review are legal");
        let flips = before.discs(mover.other()) & position.discs(mover);
        turn.square().map_or("-".into(), |square| squares([square]) + &squares(flips))
    });
    words.join(" ")
}

fn squares(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| char::from(FIRST_SQUARE + square.index() as u8)).collect()
}
