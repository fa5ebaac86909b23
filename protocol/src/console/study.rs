//! Asking the engine's opinion: `hint`, `explain` and `review`.

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::{Analysis, Move, Review};

use super::{Console, view};
use crate::player::Report;

const HINT_TIME: Duration = Duration::from_secs(2);

impl Console {
    pub(super) fn hint(&mut self, moves: usize) -> io::Result<()> {
        let Some(analysis) = self.best_moves(moves)? else { return Ok(()) };
        self.terminal.say(view::hints(self.player.sheet.position(), &analysis))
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
                self.terminal.say(view::explanation(self.player.sheet.position(), line, &analysis))
            }
            None => self.terminal.say("The search was stopped before it came to that move."),
        }
    }

    /// Reviews the whole game, moves that can be redone included.
    pub(super) fn review(&mut self) -> io::Result<()> {
        if self.record.game.moves().is_empty() {
            return self.terminal.say("There is no move to review.");
        }
        let began = Instant::now();
        self.player.review(Review::new(&self.record.game).skip(self.record.imposed_moves()));
        let report = self.await_search()?;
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

    fn best_moves(&mut self, moves: usize) -> io::Result<Option<Analysis>> {
        self.player.hint(moves, Some(HINT_TIME));
        Ok(match self.await_search()? {
            Some(Report::Hints(analysis)) => Some(analysis),
            _ => None,
        })
    }
}
