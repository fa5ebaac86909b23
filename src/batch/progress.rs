//! Live news of a search, on standard error and only at a terminal.

use std::time::Duration;

use indicatif::ProgressBar;
use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Event};
use outflank_player::text;

use super::readable;
use crate::progress;

/// Iterations that end sooner than this would only flash by.
const FIRST_DEPTH_LINE: Duration = Duration::from_millis(20);
const DEPTH_LINE_PLIES: usize = 8;

/// A status line under the results.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(progress::bar("{spinner} {elapsed_precise} {wide_msg}"))
    }

    /// Shows `event` for the position numbered `index`. With `keep_depths`, each iteration stays
    /// on the screen.
    pub fn show(&self, index: u64, event: &Event<Move>, keep_depths: bool) {
        if self.0.is_hidden() {
            return;
        }
        let news = match event {
            Event::Iteration(analysis) => {
                if keep_depths && analysis.elapsed >= FIRST_DEPTH_LINE {
                    self.0.println(depth_line(analysis));
                }
                depth_line(analysis)
            }
            Event::Solving(solve) => format!(
                "solving ({}): between {} and {}, {} of {} moves, {} nodes",
                text::kind(solve.kind),
                solve.lower,
                solve.upper,
                solve.moves_done,
                solve.moves_total,
                readable::count(solve.nodes),
            ),
        };
        if self.0.message().is_empty() {
            self.0.enable_steady_tick(Duration::from_millis(200));
        }
        self.0.set_message(format!("#{index} {news}"));
    }
}

fn depth_line(analysis: &Analysis<Move>) -> String {
    let best = analysis.lines.first();
    format!(
        "depth {:2}  {:>7}  {:9}  {:>8}  {:7.2} s  {}",
        analysis.depth,
        readable::score(analysis.score, analysis.kind),
        text::kind(analysis.kind),
        readable::count(analysis.nodes),
        analysis.elapsed.as_secs_f64(),
        best.map(|best| readable::pv(best, DEPTH_LINE_PLIES)).unwrap_or_default(),
    )
}
