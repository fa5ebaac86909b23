//! Results for people: a board with its moves, or a table of many positions.

use std::cmp::Ordering;
use std::time::Duration;

use itertools::Itertools;
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Analysis, Line, Score, ScoreKind};
use outflank_player::text::kind;
use outflank_study::Explanation;

use super::task::Task;
use crate::diagram::diagram;

/// The plies of a line that fit beside the other columns.
const TABLE_PLIES: usize = 8;

pub const TABLE_HEADING: &str =
    "     #  empties  move    score  kind       depth     nodes   seconds  line";

/// A position that is shown by itself: its board, then its moves.
pub fn alone(task: &Task, analysis: &Analysis<Move>) -> String {
    let pass = match task.after_pass {
        true => format!("{} has no move and passes.\n\n", task.position.side_to_move().other()),
        false => String::new(),
    };
    format!(
        "{pass}{}\n{}",
        diagram(task.position),
        moves(task.position, analysis, task.question.explains)
    )
}

fn moves(position: Position, analysis: &Analysis<Move>, explains: bool) -> String {
    if analysis.lines.is_empty() {
        return format!("Final score {} for {}\n", analysis.score, position.side_to_move());
    }
    let rows = analysis.lines.iter().map(|line| {
        let why = if explains {
            reasons(Explanation::in_variant(position, line), 6)
        } else {
            String::new()
        };
        format!("{}  {}\n{why}", scored(line), pv(line, usize::MAX))
    });
    let table = rows.fold("move    score  kind       line\n".to_string(), |text, row| text + &row);
    match analysis.kind {
        ScoreKind::Book if analysis.nodes == 0 => table,
        _ => format!(
            "{table}\nDepth {}, {}\n",
            analysis.depth,
            effort(analysis.nodes, analysis.elapsed)
        ),
    }
}

/// One row under [`TABLE_HEADING`] for the best move, and one for each other move.
pub fn table_rows(task: &Task, analysis: &Analysis<Move>) -> String {
    let explains = task.question.explains;
    let (best, line) = match analysis.lines.first() {
        Some(best) => (scored(best), pv(best, TABLE_PLIES)),
        None => {
            (format!("-     {:>7}  {:9}", analysis.score, analysis.kind.name()), "game over".into())
        }
    };
    let (empties, seconds) = (task.position.empties(), analysis.elapsed.as_secs_f64());
    let cost = format!("{:5}  {:>8}  {seconds:8.3}", analysis.depth, count(analysis.nodes));
    let why = |line| {
        if explains {
            reasons(Explanation::in_variant(task.position, line), 23)
        } else {
            String::new()
        }
    };
    let best_why = analysis.lines.first().map(why).unwrap_or_default();
    let first = format!("{:6}  {empties:7}  {best}  {cost}  {line}\n{best_why}", task.index);
    analysis.lines.iter().skip(1).fold(first, |text, line| {
        let (scored, pv) = (scored(line), pv(line, TABLE_PLIES));
        text + &format!("{:17}{scored}{:29}{pv}\n{}", "", "", why(line))
    })
}

/// What a move does, one indented sentence a line.
pub fn reasons(facts: Option<Explanation>, indent: usize) -> String {
    let sentences = facts.map(|facts| facts.sentences());
    sentences.iter().flatten().map(|sentence| format!("{:indent$}{sentence}\n", "")).collect()
}

/// A score, or `win`, `draw` or `loss` where only that much is proved.
pub fn score(score: Score, kind: ScoreKind) -> String {
    match (kind, score.cmp(&Score::ZERO)) {
        (ScoreKind::WinLossDraw, Ordering::Greater) => "win".to_string(),
        (ScoreKind::WinLossDraw, Ordering::Equal) => "draw".to_string(),
        (ScoreKind::WinLossDraw, Ordering::Less) => "loss".to_string(),
        (ScoreKind::Midgame | ScoreKind::Book, _) => format!("{:+.2}", score.discs()),
        _ => score.to_string(),
    }
}

pub fn scored(line: &Line<Move>) -> String {
    format!("{:4}  {:>7}  {:9}", line.first, score(line.score, line.kind), kind(line.kind))
}

pub fn pv(line: &Line<Move>, plies: usize) -> String {
    line.pv.iter().take(plies).join(" ")
}

/// Nodes, time and speed.
pub fn effort(nodes: u64, time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let speed = nodes as f64 / seconds.max(1e-6);
    format!("{} nodes in {seconds:.3} s, {} nodes/s", count(nodes), count(speed as u64))
}

/// A large number in few digits: `950`, `12.3 k`, `4.5 G`.
pub fn count(number: u64) -> String {
    let units = [(1e12, 'T'), (1e9, 'G'), (1e6, 'M'), (1e3, 'k')];
    match units.into_iter().find(|&(size, _)| number as f64 >= size) {
        Some((size, unit)) => format!("{:.1} {unit}", number as f64 / size),
        None => number.to_string(),
    }
}
