//! Playing a game: the person's moves, Outflank's answers, and how a game begins and ends.

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::variant::{Move, Position};
use outflank_engine::{Clock, Color, Event};
use outflank_player::text;
use outflank_records::Note;

use super::{Console, GameState, Sheet, view};
use crate::NAME;
use crate::thinking::Until;

/// The progress of a move that is found sooner would only flash by.
const FIRST_STATUS: Duration = Duration::from_millis(100);

impl Console {
    pub(super) fn new_game(
        &mut self,
        seats: Option<Option<Color>>,
        is_xot: bool,
    ) -> io::Result<()> {
        let mut sheet = Sheet::new(self.reading.start, self.player.settings.clock);
        if is_xot {
            let Some(opening) = self.player.balanced_opening(self.reading.start)? else {
                return self.terminal.say("XOT openings are only for Othello from an even start.");
            };
            self.terminal
                .say(format_args!("The opening is {}.", view::list(opening.game.moves())))?;
            sheet = Sheet::from_record(&opening, self.player.settings.clock);
        }
        self.engine_color = seats.unwrap_or(self.engine_color);
        self.begin(sheet)?;
        self.carry_on()
    }

    /// Puts another game on the board.
    pub(super) fn begin(&mut self, sheet: Sheet) -> io::Result<()> {
        self.mention_kept_work()?;
        (self.sheet, self.state) = (sheet, GameState::default());
        self.state.work.mark_saved(&self.sheet);
        Ok(())
    }

    /// Plays all of `moves`, or none if one is illegal.
    pub(super) fn play(&mut self, moves: &[Move]) -> io::Result<()> {
        let moves = match without_passes(self.sheet.position(), moves) {
            Ok(moves) => moves,
            Err(refusal) => return self.terminal.say(refusal),
        };
        // The time went into the first move. Nobody thought about the others.
        let mut time = Some(self.turn_began.elapsed());
        for turn in moves {
            self.enter(turn, Note::new(None, time.take()))?;
            self.pass_if_forced()?;
        }
        if self.is_engine_turn() {
            // The person sees their own move while the engine thinks.
            self.turn_began = Instant::now();
            self.show_board()?;
        }
        self.carry_on()
    }

    pub(super) fn go(&mut self) -> io::Result<()> {
        self.engine_color = self.engine_color.and(Some(self.side_to_move()));
        self.engine_move()?;
        self.carry_on()
    }

    pub(super) fn resign(&mut self) -> io::Result<()> {
        let loser = self.side_to_move();
        if !self.sheet.resign(loser) {
            return self.terminal.say("The game goes on from here. Resign at the end of a line.");
        }
        self.state.resigned_in = Some(self.sheet.position());
        self.terminal.say(format_args!("{loser} resigns, and {} wins.", loser.other()))?;
        self.suggest_review()
    }

    pub(super) fn set_scores(&mut self, are_shown: bool) -> io::Result<()> {
        self.shows_scores = are_shown;
        self.terminal.say(match are_shown {
            true => "Scores are shown.",
            false => "Scores are hidden. Type review after the game, or scores on.",
        })
    }

    /// Lets Outflank play until it is a person's turn or the game is over.
    pub(super) fn carry_on(&mut self) -> io::Result<()> {
        while self.is_engine_turn() {
            self.engine_move()?;
        }
        self.hand_over()?;
        if self.is_over() { self.suggest_review() } else { Ok(()) }
    }

    pub(super) fn pass_if_forced(&mut self) -> io::Result<()> {
        let position = self.sheet.position();
        if self.sheet.pass_if_forced() { self.terminal.say(text::pass(position)) } else { Ok(()) }
    }

    fn suggest_review(&mut self) -> io::Result<()> {
        self.terminal.say("Type review to go over the game, or new for another.")
    }

    fn engine_move(&mut self) -> io::Result<()> {
        let color = self.side_to_move();
        self.turn_began = Instant::now();
        // A long analysis runs the clocks down, which must not hurry a game that has no limit.
        let clock = match self.is_timed {
            true => self.sheet.clock(color),
            false => Clock::new(self.player.settings.clock),
        };
        let (position, shows_scores) = (self.sheet.position(), self.shows_scores);
        let followed = self.imitated.as_ref().and_then(|(name, openings)| {
            Some((name, openings.play(position, &mut self.player.engine, &mut self.random)?))
        });
        let like = followed.as_ref().map(|(name, _)| format!(", like {name}")).unwrap_or_default();
        let followed = followed.map(|(_, analysis)| analysis);
        let analysis = self.think(Until::Done, |player, stop, screen| {
            if let Some(analysis) = followed {
                return analysis;
            }
            player.choose_move(position, Some(clock), stop, &mut |event| match event {
                Event::Iteration(best) if best.elapsed < FIRST_STATUS => {}
                Event::Iteration(best) if shows_scores => screen.status(&text::thinking(&best)),
                Event::Iteration(_) => screen.status("Thinking"),
                _ => {}
            })
        })?;
        if let Some(turn) = analysis.best_move() {
            let time = self.turn_began.elapsed();
            let opinion = format!("{}, {}, ", analysis.score, text::certainty(&analysis));
            self.terminal.say(format_args!(
                "{NAME} plays {turn} for {color}{like} ({}{:.1} s).",
                if self.shows_scores { &opinion } else { "" },
                time.as_secs_f64()
            ))?;
            self.watch_flag()?;
            self.enter(turn, Note::new(Some(analysis.score.discs()), Some(time)))?;
        }
        self.pass_if_forced()
    }

    /// Plays a legal move, which may start a variation or make the game longer.
    fn enter(&mut self, turn: Move, note: Note) -> io::Result<()> {
        let side = self.side_to_move();
        if self.sheet.is_at_end() {
            self.sheet.header.side_mut(side).time_control = Some(self.sheet.clock(side).control());
        }
        let is_outflanks = self.engine_color == Some(side);
        if self.sheet.make_move(turn, note, is_outflanks).map_err(io::Error::other)? {
            self.terminal.say(format_args!("{turn} starts a variation. Type leave to go back."))?;
        }
        Ok(())
    }
}

/// The discs that `moves` place, whether or not they name the forced passes, or else why they
/// cannot be played.
fn without_passes(mut position: Position, moves: &[Move]) -> Result<Vec<Move>, String> {
    for (index, &turn) in moves.iter().enumerate() {
        let from = if turn == Move::Pass { position } else { position.after_forced_pass() };
        position = text::try_move(from, turn).map_err(|refusal| match moves.len() {
            1 => refusal,
            _ => format!(
                "No move was played, because of number {} on the line. {refusal}",
                index + 1
            ),
        })?;
    }
    Ok(moves.iter().copied().filter(|&turn| turn != Move::Pass).collect())
}
