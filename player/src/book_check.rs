//! When a book move is worth checking by search.
//!
//! A book's scores come from short searches at its leaves. Where its line runs on for long, many of
//! them stand behind a move. Near its edge only one does, and a long clock can do far better.

use std::time::Duration;

use outflank_engine::{Analysis, Board, Clock};

use crate::Settings;

/// A midgame search of this depth takes about this many seconds on one thread, and each further
/// ply this many times as long.
const TYPICAL_DEPTH: u32 = 18;
const TYPICAL_SECONDS: f64 = 0.015;
const GROWTH_PER_PLY: f64 = 1.4;
/// "Much deeper", in plies: 29 times the work.
const MUCH_DEEPER: u32 = 10;

/// How far ahead the book has looked for its `choice`: along its line, and on from the leaf.
pub(crate) fn depth_behind(choice: &Analysis) -> u32 {
    let plies = choice.lines.first().map_or(0, |line| line.pv.len().saturating_sub(1));
    choice.depth + plies as u32
}

/// Whether `settings` and `clock` allow a much deeper search than stands behind the book's `choice`.
pub(crate) fn is_affordable(
    choice: &Analysis,
    board: Board,
    clock: Clock,
    settings: &Settings,
) -> bool {
    // These ask the book for something other than the best move, which a search would undo.
    let wants_other_moves =
        settings.contempt != 0.0 || settings.book_margin > Settings::BOOK_MARGIN;
    if wants_other_moves || settings.move_time.is_some_and(|time| time <= Settings::BRISK_MOVE) {
        return false;
    }
    let depth = depth_behind(choice) + MUCH_DEEPER;
    let seconds =
        TYPICAL_SECONDS * GROWTH_PER_PLY.powf(f64::from(depth) - f64::from(TYPICAL_DEPTH));
    let time = settings.move_time.into_iter().fold(clock.share(board.empties()), Duration::min);
    let is_allowed = settings.depth.into_iter().chain(settings.level).all(|limit| depth <= limit);
    is_allowed && seconds <= time.as_secs_f64()
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Line, Move, Score, ScoreKind, TimeControl};

    use super::*;

    /// For a book of depth 18 whose line has this many plies, with these seconds on the clock.
    fn checks(plies: usize, seconds: u64, settings: Settings) -> bool {
        let mut line = Line::new(Move::Pass, Score::ZERO, ScoreKind::Book);
        line.pv.resize(plies, Move::Pass);
        let clock = Clock::new(TimeControl::sudden_death(Duration::from_secs(seconds)));
        is_affordable(
            &Analysis::from_lines(vec![line], 18).unwrap(),
            Board::START,
            clock,
            &settings,
        )
    }

    #[test]
    fn only_a_long_clock_checks_a_move_and_only_near_the_edge_of_the_book() {
        assert!(checks(3, 1800, Settings::new()));
        assert!(!checks(20, 1800, Settings::new()));
        assert!(!checks(1, 5, Settings::new()));
    }

    #[test]
    fn a_limit_or_a_wide_margin_leaves_the_book_in_charge() {
        let usual = Settings::new;
        for settings in
            [usual().level(20), usual().move_time(Settings::BRISK_MOVE), usual().book_margin(3.0)]
        {
            assert!(!checks(1, 1800, settings));
        }
    }
}
