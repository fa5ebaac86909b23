//! `--json`: one object a line. Scripts depend on these names.

use outflank_engine::Color;
use outflank_records::transcript;
use outflank_study::json::{explanation, line, score};
use outflank_study::{Losses, Phase, ReviewedGame, ReviewedMove, Total};
use serde_json::{Value, json};

pub fn game(game: &ReviewedGame, explains: bool) -> Value {
    let review = &game.review;
    let end = game.record.game.position();
    let row = |reviewed| self::reviewed(reviewed, explains);
    json!({
        "index": game.index,
        "black": game.record.black.name,
        "white": game.record.white.name,
        "opening": game.opening(),
        "result": end.board().is_over().then(|| end.final_score(Color::Black)),
        "skipped": review.skipped(),
        "complete": review.is_finished(),
        "deciding_move": review.deciding_move().map(|reviewed| reviewed.number),
        "losses": {
            "black": total(&Total::of(review, Color::Black)),
            "white": total(&Total::of(review, Color::White)),
        },
        "moves": review.moves().iter().map(row).collect::<Value>(),
        "transcript": transcript::write(&game.record.game),
    })
}

pub fn player((name, sum): &(String, Total)) -> Value {
    json!({"player": name, "games": sum.games, "losses": total(sum)})
}

fn reviewed(reviewed: &ReviewedMove, explains: bool) -> Value {
    let ReviewedMove { played, best, .. } = reviewed;
    let mut row = json!({
        "number": reviewed.number,
        "side": reviewed.side().to_string().to_lowercase(),
        "move": played.first.to_string(),
        "score": score(played.score),
        "best": best.first.to_string(),
        "best_score": score(best.score),
        "loss": discs(reviewed.loss()),
        "kind": reviewed.kind.name(),
        "grade": reviewed.grade().name(),
        "best_pv": line(&best.pv),
    });
    if explains {
        [row["explain"], row["best_explain"]] = reviewed.explanations().map(explanation);
    }
    row
}

fn total(total: &Total) -> Value {
    let phases = Phase::ALL.map(Phase::name).into_iter().zip(total.phases);
    phases.chain([("total", total.whole())]).map(|(name, part)| (name, losses(part))).collect()
}

fn losses(losses: Losses) -> Value {
    json!({
        "discs": discs(losses.discs),
        "moves": losses.moves,
        "best": losses.best,
        "inaccuracies": losses.inaccuracies,
        "mistakes": losses.mistakes,
        "blunders": losses.blunders,
    })
}

/// A whole number is written as an integer, as scores are.
fn discs(discs: f64) -> Value {
    if discs.fract() == 0.0 { (discs as i64).into() } else { discs.into() }
}
