//! `--json`: one object a line. Scripts depend on these names.

use outflank_engine::{Analysis, Line, Score};
use serde_json::{Value, json};

use super::queue::Task;

pub fn result(task: &Task, analysis: &Analysis) -> Value {
    let pv = analysis.lines.first().map_or(&[][..], |best| &best.pv);
    let scored = |line: &Line| json!({"move": line.first.to_string(), "score": score(line.score), "kind": line.kind.name()});
    json!({
        "index": task.index,
        "board": task.position.to_string(),
        "move": analysis.best_move().map(|turn| turn.to_string()),
        "score": score(analysis.score),
        "kind": analysis.kind.name(),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_micros() as f64 / 1e6,
        "pv": pv.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "moves": analysis.lines.iter().map(scored).collect::<Vec<_>>(),
    })
}

/// A whole score is an integer, and any other has two decimals.
pub fn score(score: Score) -> Value {
    match score == Score::from_discs(score.rounded()) {
        true => score.rounded().into(),
        false => ((score.discs() * 100.0).round() / 100.0).into(),
    }
}
