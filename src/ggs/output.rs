//! What `ggs` prints and saves. Neither a full disk nor an unread pipe may hold up a game.

use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use outflank_protocol::ggs::Event;
use outflank_records::{Format, ggf};
use outflank_save::Appender;

use crate::exit::{self, Status};

/// While so many lines wait for a reader, further news is dropped. Games never are.
const MAX_WAITING: usize = 1000;
/// How long the end of the program waits for a reader of mere news.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Output {
    file: Option<Appender>,
    /// The games that the file has not taken, oldest first.
    unsaved: String,
    lines: Sender<Line>,
    /// Says whether every game was printed, once all the lines are out.
    printed: Receiver<bool>,
    prints_games: bool,
}

enum Line {
    News(String),
    Warning(String),
    Games(String),
}

impl Output {
    /// Games go to the file at `path`, or else to standard output.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let open = |path: &Path| {
            let is_ggf = |start: &[u8]| holds_games(path, start);
            Appender::open(path, "a file of GGF games", is_ggf)
                .with_context(|| format!("cannot open {}", path.display()))
        };
        let file = path.map(open).transpose()?;
        let ((lines, waiting), (done, printed)) = (unbounded(), bounded(1));
        thread::Builder::new().spawn(move || done.send(print(waiting)))?;
        Ok(Self { file, unsaved: String::new(), lines, printed, prints_games: false })
    }

    pub fn add(&mut self, event: Event) {
        match event {
            Event::News(_) | Event::Warning(_) if self.lines.len() >= MAX_WAITING => {}
            Event::News(text) => self.send(Line::News(text)),
            Event::Warning(text) => self.send(Line::Warning(text)),
            Event::Game(record) => {
                let game = ggf::write(&record);
                self.unsaved += &format!("{game}\n");
                if let Err(error) = self.save() {
                    let warning = format!("cannot save this game yet: {error}\n{game}");
                    self.send(Line::Warning(warning));
                }
            }
        }
    }

    /// Prints the games that still cannot be saved, and waits until they are out.
    pub fn finish(mut self) -> Status {
        let is_saved = self.save().is_ok();
        if !is_saved {
            self.send(Line::Warning("printing the games that could not be saved".into()));
            self.print_unsaved();
        }
        drop(self.lines);
        let is_printed = match self.prints_games {
            true => self.printed.recv().unwrap_or(false),
            false => self.printed.recv_timeout(PATIENCE).unwrap_or(true),
        };
        if is_saved && is_printed { Status::Done } else { Status::Failed }
    }

    fn save(&mut self) -> io::Result<()> {
        match &mut self.file {
            _ if self.unsaved.is_empty() => {}
            None => self.print_unsaved(),
            Some(file) => {
                while let Some(end) = self.unsaved.find('\n') {
                    file.write(&self.unsaved[..=end])?;
                    self.unsaved.drain(..=end);
                }
                if let Err(error) = file.sync() {
                    self.send(Line::Warning(format!("a game may not be on the disk: {error}")));
                }
            }
        }
        Ok(())
    }

    fn print_unsaved(&mut self) {
        self.prints_games = true;
        let games = std::mem::take(&mut self.unsaved);
        self.send(Line::Games(games));
    }

    fn send(&self, line: Line) {
        self.lines.send(line).expect("the printer lives as long as its channel");
    }
}

/// Says whether every game among `lines` was printed.
fn print(lines: Receiver<Line>) -> bool {
    let mut is_whole = true;
    for line in lines {
        match line {
            Line::News(text) => _ = writeln!(io::stdout(), "{text}"),
            Line::Warning(text) => exit::warn(text),
            Line::Games(games) => {
                if let Err(error) = io::stdout().write_all(games.as_bytes()) {
                    exit::warn(format_args!("cannot print this game: {error}\n{games}"));
                    is_whole = false;
                }
            }
        }
    }
    is_whole
}

/// Whether a file that begins with `start` is one of GGF. With that name, any text will do.
fn holds_games(path: &Path, start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let is_named_ggf = Format::from_path(path) == Some(Format::Ggf);
    let first = text.trim_start_matches('\u{feff}').trim_start();
    !text.contains('\0')
        && (is_named_ggf || (first.starts_with("(;") && text.contains("GM[Othello]")))
}
