//! The console's searches. The player makes those of Othello, as it does for any client, and the
//! other variants have their own small search.

use std::time::{Duration, Instant};
use std::{io, iter, thread};

use crossbeam_channel::{select, unbounded};
use outflank_engine::variant::{self, Move};
use outflank_engine::{Analysis, Color, Event, Limits, Stop};

use super::Console;
use crate::player::Report;
use crate::wording;

const HINT_TIME: Duration = Duration::from_secs(2);

impl Console {
    /// Outflank's move, at its level and on its clock.
    pub(super) fn choose_move(&mut self) -> io::Result<Option<Analysis<Move>>> {
        if self.brief_player() {
            self.player.choose_move(Instant::now(), Duration::ZERO);
            return self.await_analysis();
        }
        let (settings, seed) = (&self.player.settings, self.random.next_u64());
        let limits = Limits::new().clock(self.history.clock(self.side_to_move()));
        let limits = settings.move_time.into_iter().fold(limits, Limits::time);
        let limits = settings.level.into_iter().fold(limits, |it, level| it.level(level, seed));
        self.search_variant(limits).map(Some)
    }

    /// The best `moves` moves, at full strength.
    pub(super) fn best_moves(&mut self, moves: usize) -> io::Result<Option<Analysis<Move>>> {
        if self.brief_player() {
            self.player.hint(moves, Some(HINT_TIME));
            return self.await_analysis();
        }
        self.search_variant(Limits::new().top(moves).time(HINT_TIME)).map(Some)
    }

    /// Gives the player the game and the clocks, and says whether it is a game that it can play.
    pub(super) fn brief_player(&mut self) -> bool {
        let Some(game) = self.history.played().othello() else { return false };
        self.player.sheet.load(&game, [self.player.settings.clock; 2], iter::empty());
        for color in [Color::Black, Color::White] {
            *self.player.sheet.clock_mut(color) = self.history.clock(color);
        }
        true
    }

    /// Shows the player's progress until it is idle, and returns its last report.
    pub(super) fn await_player(&mut self) -> io::Result<Option<Report>> {
        if let Some(fault) = self.player.repertoire.take_fault() {
            self.terminal.say(fault)?;
        }
        let mut last = None;
        while self.player.task().is_some() {
            select! {
                recv(self.terminal.interrupts) -> _ => self.player.stop(),
                recv(self.player.news()) -> news => {
                    let report = self.player.digest(news)?;
                    if let Some(news) = report.as_ref().and_then(status) {
                        self.show_progress(&news)?;
                    }
                    last = report.or(last);
                }
            }
        }
        Ok(last)
    }

    fn await_analysis(&mut self) -> io::Result<Option<Analysis<Move>>> {
        Ok(match self.await_player()? {
            Some(Report::Chosen { analysis, .. } | Report::Hints(analysis)) => {
                Some(analysis.map(Move::from))
            }
            _ => None,
        })
    }

    /// Searches on another thread, so that this one hears Ctrl-C.
    fn search_variant(&mut self, limits: Limits) -> io::Result<Analysis<Move>> {
        let (stop, (sender, events)) = (Stop::new(), unbounded());
        let (position, limits) = (self.history.position(), limits.until(&stop));
        let search = thread::Builder::new().spawn(move || {
            variant::search(position, &limits, &mut |event| _ = sender.send(event))
        })?;
        loop {
            select! {
                recv(self.terminal.interrupts) -> _ => stop.raise(),
                recv(events) -> event => match event {
                    Ok(Event::Iteration(analysis)) => {
                        let news = wording::thinking(&analysis);
                        self.show_progress(&news).inspect_err(|_| stop.raise())?;
                    }
                    Ok(_) => {}
                    Err(_) => break,
                },
            }
        }
        search.join().map_err(|_| io::Error::other("the search thread has died"))
    }

    fn show_progress(&mut self, news: &str) -> io::Result<()> {
        self.terminal.status(&format!("{news} (Ctrl-C to stop)"))
    }
}

fn status(report: &Report) -> Option<String> {
    match report {
        Report::Thinking(analysis) | Report::Hints(analysis) => Some(wording::thinking(analysis)),
        Report::Reviewed { review, .. } => {
            Some(format!("Reviewing from the end: move {}", review.moves().first()?.number))
        }
        _ => None,
    }
}
