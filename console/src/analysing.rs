//! Asking the engine's opinion: `hint`, `solve`, `explain` and `review`.

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Limits, ScoreKind};
use outflank_player::{Settings, text};
use outflank_study::Review;

use super::command::Hint;
use super::thinking::Until;
use super::{Console, view};

/// With more empty squares than this, a solve takes days.
const MAX_SOLVE_EMPTIES: u32 = 36;
/// From here on the depths of an endless hint come slowly enough for each to get a board.
const FIRST_LIVE_BOARD: Duration = Duration::from_secs(1);
/// How many of a hint's moves fit the status line.
const STATUS_MOVES: usize = 4;

impl Console {
    pub(super) fn hint(&mut self, hint: Hint) -> io::Result<()> {
        let (position, Hint { moves, depth, time, is_endless }) = (self.sheet.position(), hint);
        let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = time.into_iter().fold(limits, Limits::time);
        let asks_book = depth.is_none() && time.is_none() && !is_endless;
        let until = if is_endless { Until::NextLine } else { Until::Done };
        let (board, mut is_shown) = (self.board(), false);
        let best = self.think(until, |player, stop, screen| {
            let mut show = |best: &Analysis<Move>| {
                is_shown = is_endless && best.elapsed >= FIRST_LIVE_BOARD;
                if is_shown {
                    screen.say(&view::scores(&board, best));
                }
                screen.status(&status(best));
            };
            match asks_book {
                true => player.hint(
                    position,
                    moves,
                    limits.time(Settings::HINT_TIME).until(stop),
                    &mut show,
                ),
                false => player.hint_by_search(position, moves, limits.until(stop), &mut show),
            }
        })?;
        if is_shown { Ok(()) } else { self.terminal.say(view::scores(&self.board(), &best)) }
    }

    pub(super) fn solve(&mut self, moves: usize) -> io::Result<()> {
        let position = self.sheet.position();
        if position.empties() > MAX_SOLVE_EMPTIES {
            return self.terminal.say(format_args!(
                "There are {} empty squares, and solve takes at most {MAX_SOLVE_EMPTIES}. Try hint forever.",
                position.empties()
            ));
        }
        let analysis = self.think(Until::Done, |player, stop, screen| {
            let limits = Limits::new().until(stop);
            player.hint_by_search(position, moves, limits, &mut |best| screen.status(&status(best)))
        })?;
        self.terminal.say(view::scores(&self.board(), &analysis))?;
        self.terminal.say(match analysis.kind {
            ScoreKind::Exact => view::best_play(position.side_to_move(), analysis.score),
            _ => "The search was stopped before it had a proof.".into(),
        })
    }

    /// Explains `turn`, or else the best move.
    pub(super) fn explain(&mut self, turn: Option<Move>) -> io::Result<()> {
        let position = self.sheet.position();
        if let Some(Err(refusal)) = turn.map(|turn| text::try_move(position, turn)) {
            return self.terminal.say(refusal);
        }
        let moves = if turn.is_some() { usize::MAX } else { 1 };
        let analysis = self.think(Until::Done, |player, stop, screen| {
            let limits = Limits::new().time(Settings::HINT_TIME).until(stop);
            player.hint(position, moves, limits, &mut |best| screen.status(&status(best)))
        })?;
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
        let mut review = Review::new(&record.game).skip(record.imposed_moves());
        self.think(Until::Done, |player, stop, screen| {
            review.run(&mut player.engine, stop, &mut |review| {
                if let Some(reviewed) = review.moves().first() {
                    screen.status(&format!("Reviewing from the end: move {}", reviewed.number));
                }
            });
        })?;
        self.turn_began += began.elapsed();
        if review.moves().is_empty() {
            return self.terminal.say("No move was reviewed.");
        }
        if let first @ 2.. = review.moves()[0].number {
            self.terminal.say(format_args!("The moves before {first} are not reviewed."))?;
        }
        self.terminal.say(view::review(&review))
    }
}

/// The first few moves of a hint that is still being searched.
fn status(analysis: &Analysis<Move>) -> String {
    let lines = analysis.lines.iter().take(STATUS_MOVES);
    let scores = view::list(lines.map(|line| format!("{} {},", line.first, line.score)));
    format!("{scores} {}", text::certainty(analysis))
}
