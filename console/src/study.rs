//! Asking the engine's opinion: `hint`, `solve`, `explain` and `review`.

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Limits, Review, ScoreKind};
use outflank_player::News;

use super::command::Hint;
use super::thinking::{FIRST_LIVE_BOARD, Patience};
use super::{Console, view};

/// What a hint takes when the person names no limit.
pub(super) const HINT_TIME: Duration = Duration::from_secs(2);
/// With more empty squares than this, a solve takes days.
const MAX_SOLVE_EMPTIES: u32 = 36;

impl Console {
    pub(super) fn hint(&mut self, hint: Hint) -> io::Result<()> {
        let (position, Hint { moves, depth, time, is_endless }) = (self.sheet.position(), hint);
        let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = time.into_iter().fold(limits, Limits::time);
        let request = match depth.is_some() || time.is_some() || is_endless {
            true => self.player.hint_by_search(position, moves, limits),
            false => self.player.hint(position, moves, limits.time(HINT_TIME)),
        };
        let patience = if is_endless { Patience::UntilNextLine } else { Patience::UntilDone };
        match self.await_news(request, patience)?.and_then(News::into_analysis) {
            Some(best) if !is_endless || best.elapsed < FIRST_LIVE_BOARD => self.show_scores(&best),
            _ => Ok(()),
        }
    }

    pub(super) fn solve(&mut self, moves: usize) -> io::Result<()> {
        let position = self.sheet.position();
        if position.empties() > MAX_SOLVE_EMPTIES {
            return self.terminal.say(format_args!(
                "There are {} empty squares, and solve takes at most {MAX_SOLVE_EMPTIES}. Try hint forever.",
                position.empties()
            ));
        }
        let request = self.player.hint_by_search(position, moves, Limits::new());
        let Some(analysis) = self.await_analysis(request)? else { return Ok(()) };
        self.show_scores(&analysis)?;
        self.terminal.say(match analysis.kind {
            ScoreKind::Exact => view::best_play(position.side_to_move(), analysis.score),
            _ => "The search was stopped before it had a proof.".into(),
        })
    }

    /// Explains `turn`, or else the best move.
    pub(super) fn explain(&mut self, turn: Option<Move>) -> io::Result<()> {
        let position = self.sheet.position();
        if let Some(Err(refusal)) = turn.map(|turn| view::try_move(position, turn)) {
            return self.terminal.say(refusal);
        }
        let moves = if turn.is_some() { usize::MAX } else { 1 };
        let request = self.player.hint(position, moves, Limits::new().time(HINT_TIME));
        let Some(analysis) = self.await_analysis(request)? else { return Ok(()) };
        match analysis.lines.iter().find(|line| turn.is_none_or(|turn| line.first == turn)) {
            Some(line) => self.terminal.say(view::explanation(position, line, &analysis)),
            None => self.terminal.say("The search was stopped before it came to that move."),
        }
    }

    /// Reviews the whole of the current line, moves that can be redone included.
    pub(super) fn review(&mut self) -> io::Result<()> {
        let Some(record) = self.sheet.othello().map(|sheet| sheet.record()) else {
            return self.terminal.say("Only games of Othello are reviewed. Try goto and hint all.");
        };
        if record.game.moves().is_empty() {
            return self.terminal.say("There is no move to review.");
        }
        let began = Instant::now();
        let request = self.player.review(Review::new(&record.game).skip(record.imposed_moves()));
        let news = self.await_news(request, Patience::UntilDone)?;
        self.turn_began += began.elapsed();
        let review = match news {
            Some(News::Reviewed { review, .. }) if !review.moves().is_empty() => review,
            _ => return self.terminal.say("No move was reviewed."),
        };
        if let first @ 2.. = review.moves()[0].number {
            self.terminal.say(format_args!("The moves before {first} are not reviewed."))?;
        }
        self.terminal.say(view::review(&review))
    }

    pub(super) fn show_scores(&mut self, analysis: &Analysis<Move>) -> io::Result<()> {
        self.terminal.say(view::Diagram { scores: &analysis.lines, ..self.board() })?;
        self.terminal.say(view::hints(self.sheet.position(), analysis))
    }
}
