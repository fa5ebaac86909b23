//! The lines that NBoard reads. It shows an error dialog for any that it cannot.

use std::time::Duration;

use itertools::Itertools;
use outflank_book::BookMove;
use outflank_engine::{Analysis, Move, Score, ScoreKind};

use crate::interpreter::Output;

/// NBoard saves a shorter time than this in the form `7.0E-5`, and reads that back as 7 seconds.
const SHORTEST_TIME: Duration = Duration::from_millis(1);

/// `=== F5/-1.25/0.500000`. The GUI charges exactly this time, so it is not rounded.
pub(super) fn chosen(out: &mut Output, turn: Move, score: Score, time: Duration) {
    let time = if time < SHORTEST_TIME { Duration::ZERO } else { time };
    out.line(format_args!("=== {}/{}/{:.6}", name(turn), eval(score), time.as_secs_f64()));
}

/// `search F5-D6 -1.25 0 12` for each move. All carry the same depth, because a new one makes the
/// GUI erase older hints. A move from the `book` has its number of games in place of the 0.
pub(super) fn hints(out: &mut Output, analysis: &Analysis, book: &[BookMove]) {
    let depth = depth(analysis);
    for line in &analysis.lines {
        let source = if line.kind == ScoreKind::Book { "book" } else { "search" };
        let pv = line.pv.iter().copied().map(name).join("-");
        let games =
            book.iter().find(|known| known.turn == line.first).map_or(0, |known| known.games);
        out.line(format_args!("{source} {pv} {} {games} {depth}", eval(line.score)));
    }
    node_stats(out, analysis);
}

pub(super) fn node_stats(out: &mut Output, analysis: &Analysis) {
    out.line(format_args!("nodestats {} {:.3}", analysis.nodes, analysis.elapsed.as_secs_f64()));
}

pub(super) fn reviewed(out: &mut Output, ply: usize, score_for_black: Score) {
    out.line(format_args!("analysis {ply} {}", eval(score_for_black)));
}

pub(super) fn error(out: &mut Output, message: &str) {
    out.line(format_args!("status Error: {message}"));
}

fn name(turn: Move) -> String {
    turn.square().map_or("PA".into(), |square| square.to_string().to_uppercase())
}

fn eval(score: Score) -> String {
    format!("{:.2}", score.discs())
}

/// The depth of the least certain line, so that none is shown as proved unless it is.
fn depth(analysis: &Analysis) -> String {
    let confidence = |kind| match kind {
        ScoreKind::Exact => Some((100, true)),
        ScoreKind::WinLossDraw => Some((100, false)),
        ScoreKind::Selective { confidence, .. } => Some((confidence.min(99), true)),
        _ => None,
    };
    match analysis.lines.iter().map(|line| confidence(line.kind)).min().flatten() {
        Some((percent, true)) => format!("{percent}%"),
        Some((percent, false)) => format!("{percent}%W"),
        None => analysis.depth.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::Line;

    use super::*;

    #[test]
    fn a_time_is_zero_or_at_least_a_millisecond() {
        let mut out = Output::default();
        for micros in [70, 999, 1000, 1234] {
            chosen(&mut out, Move::Pass, Score::ZERO, Duration::from_micros(micros));
        }
        let times: Vec<_> = out.0.lines().filter_map(|line| line.rsplit('/').next()).collect();
        assert_eq!(times, ["0.000000", "0.000000", "0.001000", "0.001234"]);
    }

    #[test]
    fn hints_claim_no_more_than_their_weakest_line() {
        let shown = |kinds: &[ScoreKind]| {
            let lines = kinds.iter().map(|&kind| Line::new(Move::Pass, Score::ZERO, kind));
            depth(&Analysis::from_lines(lines.collect(), 20).unwrap())
        };
        let selective = |confidence| ScoreKind::Selective { confidence, chance: 50 };
        assert_eq!(shown(&[ScoreKind::Exact]), "100%");
        assert_eq!(shown(&[ScoreKind::Exact, ScoreKind::WinLossDraw]), "100%W");
        assert_eq!(shown(&[ScoreKind::Exact, selective(73)]), "73%");
        assert_eq!(shown(&[selective(100)]), "99%");
        assert_eq!(shown(&[ScoreKind::Exact, ScoreKind::Midgame]), "20");
    }
}
