//! When a book move is worth checking by search.
//!
//! A book's scores come from short searches at its leaves. Early in the game thousands of them stand
//! behind a move. Near its edge only a few do, and a long clock can do far better.

use std::time::Duration;

use outflank_engine::{Board, Clock, Limits};

use crate::Settings;

/// The speed of a best-first search on one thread.
const NODES_PER_SECOND: f64 = 1e7;
/// A search must be allowed this many times the book's work. An easy move takes only a part of that.
const MUCH_MORE: u64 = 10;

/// The most nodes of the book's work that a search of `board` within `settings` and `clock` would far outdo.
pub(crate) fn work_outdone(board: Board, clock: Clock, settings: &Settings) -> u64 {
    // These ask the book for something other than the best move, which a search would undo.
    let wants_other_moves =
        settings.contempt != 0.0 || settings.book_margin > Settings::BOOK_MARGIN;
    if wants_other_moves || settings.move_time.is_some_and(|time| time <= Settings::BRISK_MOVE) {
        return 0;
    }
    let time = settings.move_time.into_iter().fold(clock.share(board.empties()), Duration::min);
    let by_depth = settings.depth.into_iter().chain(settings.level).map(Limits::typical_nodes);
    by_depth.fold((time.as_secs_f64() * NODES_PER_SECOND) as u64, u64::min) / MUCH_MORE
}

#[cfg(test)]
mod tests {
    use outflank_book::Book;
    use outflank_engine::TimeControl;

    use super::*;

    /// For each position of the built-in book's best line, whether it is checked with these seconds on the clock.
    fn checks(seconds: u64, settings: Settings) -> Vec<bool> {
        let (book, mut board, mut checks) = (Book::built_in(), Board::START, Vec::new());
        let clock = Clock::new(TimeControl::sudden_death(Duration::from_secs(seconds)));
        while let Some(entry) = book.entry(board).unwrap() {
            let outdone = work_outdone(board, clock, &settings);
            checks.push(book.work_behind(board, outdone).unwrap().is_some());
            board = board.play(entry.moves[0].turn).unwrap();
        }
        checks
    }

    #[test]
    fn only_a_long_clock_checks_a_move_and_only_near_the_edge_of_the_book() {
        let long = checks(1800, Settings::new());
        assert!(!long[..6].contains(&true) && long[long.len() - 1], "{long:?}");
        assert!(!checks(1, Settings::new()).contains(&true));
    }

    #[test]
    fn a_limit_or_a_wide_margin_leaves_the_book_in_charge() {
        let usual = Settings::new;
        for settings in
            [usual().level(20), usual().move_time(Settings::BRISK_MOVE), usual().book_margin(3.0)]
        {
            assert!(!checks(1800, settings).contains(&true));
        }
    }
}
