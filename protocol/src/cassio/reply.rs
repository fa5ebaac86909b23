//! The lines that Cassio reads.

use outflank_engine::{Analysis, Color, Move, Score, ScoreKind};
use outflank_player::Cost;

use super::command::Search;

/// The nominal confidence of the midgame search's pruning, which a client cannot change.
const MIDGAME_PRECISION: u8 = 82;
const MAX_DISCS: f64 = 64.0;

/// `POSITION, move G8, depth 14, @100%, B+18.00 <= v <= B+18.00, G8h7A8, node 53967, time 0.003`
pub(super) fn result(search: &Search, analysis: &Analysis) -> String {
    let (position, mover) = (search.position, search.position.side_to_move());
    let pv = analysis.lines.first().map_or(&[Move::Pass][..], |line| &line.pv);
    let colors = [mover, mover.other()].into_iter().cycle();
    let pv: Vec<String> = pv.iter().zip(colors).map(|(&turn, color)| name(turn, color)).collect();

    // Cassio drops the line of a result whose depth is not the one it asked for, even if deeper.
    let depth = search.depth.unwrap_or(u32::MAX).min(position.board().empties());
    let precision = match analysis.kind {
        ScoreKind::Exact => 100,
        ScoreKind::Selective { confidence, .. } => confidence,
        _ => MIDGAME_PRECISION,
    };
    let letter = if mover == Color::Black { 'B' } else { 'W' };
    let [lower, upper] = bounds(search, analysis.score).map(|discs| format!("{letter}{discs:+.2}"));
    format!(
        "{}, move {}, depth {depth}, @{precision}%, {lower} <= v <= {upper}, {}, {}",
        position.to_string().replace(' ', ""),
        pv[0],
        pv.concat(),
        cost(Cost::of(analysis)),
    )
}

pub(super) fn cost(cost: Cost) -> String {
    format!("node {}, time {:.3}", cost.nodes, cost.time.as_secs_f64())
}

/// What `score` says of the true value. The window's edges are finer than a score, and Cassio
/// refuses a bound that reaches into the window by however little.
fn bounds(search: &Search, score: Score) -> [f64; 2] {
    let bounds = if score <= Score::from_f64(search.alpha) {
        [-MAX_DISCS, score.discs().min(search.alpha)]
    } else if score >= Score::from_f64(search.beta) {
        [score.discs().max(search.beta), MAX_DISCS]
    } else {
        [score.discs(); 2]
    };
    bounds.map(|discs| discs.clamp(-MAX_DISCS, MAX_DISCS))
}

/// Black's moves are in upper case and White's in lower.
fn name(turn: Move, color: Color) -> String {
    let name = turn.square().map_or("pa".into(), |square| square.to_string());
    if color == Color::Black { name.to_uppercase() } else { name }
}
