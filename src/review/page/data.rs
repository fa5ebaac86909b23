//! A reviewed game as the page's script reads it. `templates/script/games.js` has the types.

use itertools::Itertools;
use outflank_engine::{Color, Move};
use outflank_player::text::kind;
use outflank_study::{Grade, ReviewedGame, ReviewedMove, Total};
use serde_json::{Value, json};

use super::wordings::Wordings;
use crate::review::text;

pub fn game(game: &ReviewedGame, explains: bool, wordings: &mut Wordings) -> Value {
    let review = &game.review;
    let summary = [
        Some(format!("{}.", game.result())),
        game.opening().map(|name| format!("Opening: {name}.")),
        game.omissions(),
        review.verdict(),
    ];
    let deciding = review.deciding_move();
    let reviews = review.moves().iter().map(|reviewed| row(reviewed, explains, wordings));
    json!({
        "names": Color::ALL.map(|side| game.player(side)),
        "summary": summary.into_iter().flatten().join(" "),
        "start": game.record.game.start().to_string(),
        "moves": squares(game.record.game.moves()),
        "decides": deciding.map(|reviewed| reviewed.number),
        "opensAt": deciding.or_else(|| review.costliest_move()).map_or(1, |it| it.number),
        "lastScore": review.scores().next().map(|(_, score)| score.to_string()),
        "totals": totals(&game.totals()),
        "reviews": reviews.collect::<Value>(),
    })
}

pub fn totals(rows: &[(String, Total)]) -> Value {
    let row = |(name, total): &(String, Total)| {
        let start = [name.clone(), total.games.to_string()];
        start
            .into_iter()
            .chain(text::cells(total))
            .chain([text::best_share(total)])
            .collect::<Value>()
    };
    rows.iter().map(row).collect()
}

fn row(reviewed: &ReviewedMove, explains: bool, wordings: &mut Wordings) -> Value {
    let (grade, [.., loss]) = (reviewed.grade(), text::figures(reviewed));
    let is_marked = reviewed.is_marked();
    let mut row = vec![
        json!(grade.name()),
        json!(format!("{loss} ({})", kind(reviewed.kind))),
        json!(if is_marked { wordings.pack(&reviewed.judgement()) } else { String::new() }),
    ];
    let explanations = if explains || is_marked { reviewed.explanations() } else { [None, None] };
    let lines = [&reviewed.played, &reviewed.best].into_iter().zip(explanations);
    for (line, explanation) in lines.take(if grade == Grade::Best { 1 } else { 2 }) {
        let sentences = explanation.iter().flat_map(|facts| facts.sentences());
        let reasons = sentences.map(|sentence| wordings.pack(&sentence));
        row.push([line.score.to_string(), squares(&line.pv)].into_iter().chain(reasons).collect());
    }
    row.into()
}

/// A transcript. The script puts the passes back.
fn squares(moves: &[Move]) -> String {
    moves.iter().filter_map(|turn| Some(turn.square()?.to_string())).collect()
}
