//! A reviewed game as the page's script reads it. `templates/script/games.js` has the types.

use itertools::Itertools;
use outflank_engine::{Color, Move};
use outflank_study::{Grade, Review, ReviewedMove};
use serde_json::{Value, json};

use super::phrases::Phrases;
use crate::batch::readable;
use crate::review::games::Game;
use crate::review::text;
use crate::review::totals::Total;

pub fn game(game: &Game, review: &Review, explains: bool, phrases: &mut Phrases) -> Value {
    let summary = [
        Some(format!("{}.", game.result())),
        game.opening().map(|name| format!("Opening: {name}.")),
        game.omissions(review),
        text::verdict(review),
    ];
    let deciding = review.deciding_move();
    let reviews = review.moves().iter().map(|reviewed| row(reviewed, explains, phrases));
    json!({
        "names": Color::ALL.map(|side| game.player(side)),
        "summary": summary.into_iter().flatten().join(" "),
        "start": game.record.game.start().to_string(),
        "moves": squares(game.record.game.moves()),
        "decides": deciding.map(|reviewed| reviewed.number),
        "opensAt": deciding.or_else(|| text::costliest(review)).map_or(1, |it| it.number),
        "lastScore": review.scores().next().map(|(_, score)| score.to_string()),
        "totals": totals(&Color::ALL.map(|side| (game.label(side), Total::of(review, side)))),
        "reviews": reviews.collect::<Value>(),
    })
}

pub fn totals(rows: &[(String, Total)]) -> Value {
    let row = |(name, total): &(String, Total)| {
        let start = [name.clone(), total.games.to_string()];
        start.into_iter().chain(total.cells()).chain([total.best_share()]).collect::<Value>()
    };
    rows.iter().map(row).collect()
}

fn row(reviewed: &ReviewedMove, explains: bool, phrases: &mut Phrases) -> Value {
    let (grade, [.., loss]) = (reviewed.grade(), text::figures(reviewed));
    let is_marked = grade >= Grade::Inaccuracy;
    let mut row = vec![
        json!(grade.name()),
        json!(phrases.pack(&format!("{loss} ({})", readable::kind(reviewed.kind)))),
        json!(if is_marked { phrases.pack(&reviewed.to_string()) } else { String::new() }),
    ];
    let explanations = if explains || is_marked { reviewed.explanations() } else { [None, None] };
    let lines = [&reviewed.played, &reviewed.best].into_iter().zip(explanations);
    for (line, explanation) in lines.take(if grade == Grade::Best { 1 } else { 2 }) {
        let sentences = explanation.iter().flat_map(|facts| facts.sentences());
        let reasons = sentences.map(|sentence| phrases.pack(&sentence));
        row.push([line.score.to_string(), squares(&line.pv)].into_iter().chain(reasons).collect());
    }
    row.into()
}

/// A transcript. The script puts the passes back.
fn squares(moves: &[Move]) -> String {
    moves.iter().filter_map(|turn| Some(turn.square()?.to_string())).collect()
}
