//! Checks proved scores against those that a problem file states.

use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Score, ScoreKind};

pub fn is_proved(kind: ScoreKind) -> bool {
    matches!(kind, ScoreKind::Exact | ScoreKind::WinLossDraw)
}

/// Each way in which `analysis` contradicts `answers`, which include a best move.
pub fn mismatches(analysis: &Analysis<Move>, answers: &[(Move, i32)]) -> Vec<String> {
    let of_moves = analysis.lines.iter().filter_map(|line| {
        let &(_, stated) = answers.iter().find(|&&(turn, _)| turn == line.first)?;
        let found = contradiction(line.score, line.kind, stated)?;
        Some(format!("{} is {found}, but the file says {stated:+}", line.first))
    });
    let mut mismatches: Vec<String> = of_moves.collect();
    if mismatches.is_empty()
        && let Some(stated) = answers.iter().map(|&(_, score)| score).max()
        && let Some(found) = contradiction(analysis.score, analysis.kind, stated)
    {
        mismatches.push(format!("the position is {found}, but the file says {stated:+}"));
    }
    mismatches
}

/// What was proved, if that rules `stated` out.
fn contradiction(score: Score, kind: ScoreKind, stated: i32) -> Option<String> {
    match kind {
        ScoreKind::Exact if score.rounded() != stated => Some(score.to_string()),
        ScoreKind::WinLossDraw if score.cmp(&Score::ZERO) != stated.cmp(&0) => {
            Some(format!("a {}", super::readable::score(score, kind)))
        }
        _ => None,
    }
}
