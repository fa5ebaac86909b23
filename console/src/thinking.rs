//! Running a search, with its progress on the screen, until it ends or the person stops it.

use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{after, never, select};
use outflank_engine::Stop;
use outflank_player::Player;

use crate::Console;
use crate::terminal::Terminal;

/// A script's next line is there at once, and its hint should still be worth something.
const SHORTEST_ENDLESS_HINT: Duration = Duration::from_secs(1);

/// What ends a search, besides Ctrl-C and its own limits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Done,
    /// A script has no Ctrl-C, so its next line does the same.
    NextLine,
}

/// The screen, as a search's observer uses it. A failure to write stops the search.
pub(super) struct Screen<'a> {
    terminal: &'a mut Terminal,
    stop: &'a Stop,
    error: Option<io::Error>,
}

impl Screen<'_> {
    /// Shows a line that the next one replaces.
    pub fn status(&mut self, text: &str) {
        let written = self.terminal.status(&format!("{text} (Ctrl-C to stop)"));
        self.check(written);
    }

    pub fn say(&mut self, text: &str) {
        let written = self.terminal.say(text);
        self.check(written);
    }

    fn check(&mut self, written: io::Result<()>) {
        if let Err(error) = written {
            self.error = Some(error);
            self.stop.raise();
        }
    }
}

impl Console {
    /// Runs `search` on this thread, while another waits for the person to raise its stop.
    pub(super) fn think<T>(
        &mut self,
        until: Until,
        search: impl FnOnce(&mut Player, &Stop, &mut Screen) -> T,
    ) -> io::Result<T> {
        let (interrupts, script) = (self.terminal.interrupts.clone(), self.terminal.script());
        let stop = &Stop::new();
        let wait_for_person = move || {
            let grace =
                if until == Until::NextLine { after(SHORTEST_ENDLESS_HINT) } else { never() };
            let mut lines = never();
            let next_line = loop {
                select! {
                    recv(grace) -> _ => lines = script.clone(),
                    recv(lines) -> line => break line.ok(),
                    recv(interrupts) -> _ => break None,
                    recv(stop.channel()) -> _ => break None,
                }
            };
            stop.raise();
            next_line
        };
        let mut screen = Screen { terminal: &mut self.terminal, stop, error: None };
        let (result, next_line) = thread::scope(|scope| {
            let waiting = thread::Builder::new().spawn_scoped(scope, wait_for_person)?;
            let result = search(&mut self.player, stop, &mut screen);
            stop.raise();
            io::Result::Ok((result, waiting.join().expect("waiting cannot panic")))
        })?;
        screen.error.map_or(Ok(()), Err)?;
        self.terminal.put_back(next_line);
        if let Some(fault) = self.player.take_book_fault() {
            self.terminal.say(fault)?;
        }
        Ok(result)
    }
}
