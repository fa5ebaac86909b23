//! Results as JSON, in the form that `outflank --json` prints. Scripts depend on these names.

use outflank_engine::{Analysis, Color, Line, Score, SquareSet, variant};
use serde_json::{Value, json};

use crate::{Explanation, Features, Sides};

/// The result for the input's position with this `index`. If it `explains`, each move has its facts.
pub fn analysis(
    index: u64,
    position: variant::Position,
    analysis: &Analysis<variant::Move>,
    explains: bool,
) -> Value {
    let pv = analysis.lines.first().map_or(&[][..], |best| &best.pv);
    let scored = |line: &Line<variant::Move>| {
        let (turn, kind) = (line.first.to_string(), line.kind.name());
        let mut scored = json!({"move": turn, "score": score(line.score), "kind": kind});
        if explains {
            scored["explain"] = explanation(Explanation::in_variant(position, line));
        }
        scored
    };
    let mut result = json!({
        "index": index,
        "board": position.to_string(),
        "move": analysis.best_move().map(|turn| turn.to_string()),
        "score": score(analysis.score),
        "kind": analysis.kind.name(),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_micros() as f64 / 1e6,
        "pv": line(pv),
        "moves": analysis.lines.iter().map(scored).collect::<Vec<_>>(),
    });
    let left = [Color::Black, Color::White].map(|color| position.discs_left(color));
    if let [Some(black), Some(white)] = left {
        result["variant"] = position.variant().name().into();
        result["discs_left"] = json!({"black": black, "white": white});
    }
    result
}

/// A whole score is an integer, and any other has two decimals.
pub fn score(score: Score) -> Value {
    match score == Score::from_discs(score.rounded()) {
        true => score.rounded().into(),
        false => ((score.discs() * 100.0).round() / 100.0).into(),
    }
}

/// Moves as an array of their names.
pub fn line(moves: &[impl ToString]) -> Value {
    moves.iter().map(ToString::to_string).collect()
}

/// The facts about a move, or `null` if there are none, as for a pass.
pub fn explanation(facts: Option<Explanation>) -> Value {
    let Some(facts) = facts else { return Value::Null };
    let squares = |set: SquareSet| set.into_iter().map(|at| at.to_string()).collect::<Value>();
    let count = |sides: Sides<SquareSet>| json!([sides.mover.len(), sides.opponent.len()]);
    let counts = |features: Features| {
        json!({
            "corners": count(features.corners),
            "stable": count(features.stable),
            "moves": count(features.moves),
            "frontier": count(features.frontier),
        })
    };
    json!({
        "text": line(&facts.sentences()),
        "flips": facts.flips.len(),
        "beside_corner": facts.beside_corner.map(|corner| corner.to_string()),
        "corners_offered": squares(facts.corners_offered()),
        "before": counts(facts.before),
        "after": counts(facts.after),
        "later": counts(facts.later),
        "later_plies": facts.later_plies,
        "spare_moves": squares(facts.spare_moves),
        "spends_spare_move": facts.spends_spare_move,
        "region": facts.region.len(),
        "last_to_move": facts.last_to_move.map(|side| side.to_string().to_lowercase()),
    })
}
