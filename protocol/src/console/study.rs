//! Asking the engine's opinion: `hint`, `explain` and `review`.

use std::io;
use std::time::Instant;

use outflank_engine::Review;
use outflank_engine::variant::Move;

use super::{Console, view};
use crate::player::Report;

impl Console {
    pub(super) fn hint(&mut self, moves: usize) -> io::Result<()> {
        let Some(analysis) = self.best_moves(moves)? else { return Ok(()) };
        self.terminal.say(view::hints(self.history.position(), &analysis))
    }

    /// Explains `turn`, or else the best move.
    pub(super) fn explain(&mut self, turn: Option<Move>) -> io::Result<()> {
        if let Some(turn) = turn
            && !self.check(turn)?
        {
            return Ok(());
        }
        let moves = if turn.is_some() { usize::MAX } else { 1 };
        let Some(analysis) = self.best_moves(moves)? else { return Ok(()) };
        match analysis.lines.iter().find(|line| turn.is_none_or(|turn| line.first == turn)) {
            Some(line) => {
                self.terminal.say(view::explanation(self.history.position(), line, &analysis))
            }
            None => self.terminal.say("The search was stopped before it came to that move."),
        }
    }

    /// Reviews the whole game, moves that can be redone included.
    pub(super) fn review(&mut self) -> io::Result<()> {
        let Some(record) = self.history.record() else {
            return self.terminal.say("Only games of Othello are reviewed. Try goto and hint all.");
        };
        if record.game.moves().is_empty() {
            return self.terminal.say("There is no move to review.");
        }
        let began = Instant::now();
        self.player.review(Review::new(&record.game).skip(record.imposed_moves()));
        let report = self.await_player()?;
        self.turn_began += began.elapsed();
        let review = match report {
            Some(Report::Reviewed { review, .. }) if !review.moves().is_empty() => review,
            _ => return self.terminal.say("No move was reviewed."),
        };
        if let first @ 2.. = review.moves()[0].number {
            self.terminal.say(format_args!("The moves before {first} are not reviewed."))?;
        }
        self.terminal.say(view::review(&review))
    }
}
