//! The console's keyboard and screen: a line editor at a terminal, and plain lines on a pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use crossbeam_channel::{Receiver, bounded, never};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::session::{Line, Log, read_line};

const PROMPT: &str = "> ";

pub(super) struct Terminal {
    editor: Option<DefaultEditor>,
    /// Ctrl-C during a search. At the prompt the editor gets it as a key.
    pub interrupts: Receiver<()>,
    /// Not on a pipe, a dumb terminal or under `NO_COLOR`.
    pub has_color: bool,
    /// The width of the passing line that is on the screen.
    status_width: usize,
    log: Log,
}

impl Terminal {
    pub fn open(log: Log) -> io::Result<Self> {
        let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let mut terminal =
            Self { editor: None, interrupts: never(), has_color, status_width: 0, log };
        if io::stdin().is_terminal() {
            let (sender, interrupts) = bounded(1);
            if ctrlc::set_handler(move || _ = sender.try_send(())).is_ok() {
                terminal.interrupts = interrupts;
            }
            terminal.editor = Some(DefaultEditor::new().map_err(io::Error::other)?);
        }
        Ok(terminal)
    }

    /// The next line, or `None` at the end of input.
    pub fn ask(&mut self) -> io::Result<Option<Line>> {
        let line = loop {
            match self.editor.as_mut().map(edit) {
                None => break read_line(&mut io::stdin().lock())?,
                Some(Ok(line)) => break Some(line),
                Some(Err(ReadlineError::Eof)) => break None,
                Some(Err(ReadlineError::Interrupted)) => self.say("Type quit to leave.")?,
                Some(Err(ReadlineError::Io(error)))
                    if error.kind() == io::ErrorKind::InvalidData =>
                {
                    self.say("That was not UTF-8 text.")?;
                }
                Some(Err(error)) => return Err(io::Error::other(error)),
            }
        };
        // A Ctrl-C that came too late for the last search is not meant for the next.
        self.interrupts.try_recv().ok();
        Ok(line.inspect(|line| self.log.received(&line.text)))
    }

    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        if self.status_width > 0 {
            self.status("")?;
        }
        let text = format!("{text}\n");
        self.log.sent(&strip_str(&text).to_string());
        anstream::stdout().write_all(text.as_bytes())
    }

    /// Shows a line that the next one replaces. A pipe does not get it.
    pub fn status(&mut self, text: &str) -> io::Result<()> {
        let mut screen = io::stdout();
        if !screen.is_terminal() {
            return Ok(());
        }
        // Blanks work on every terminal, unlike escape codes. Two more cover an echoed "^C".
        let width = std::mem::replace(&mut self.status_width, text.len()) + 2;
        write!(screen, "\r{:width$}\r{text}", "")?;
        screen.flush()
    }
}

fn edit(editor: &mut DefaultEditor) -> Result<Line, ReadlineError> {
    let text = editor.readline(PROMPT)?.trim().to_owned();
    editor.add_history_entry(&text)?;
    Ok(Line { text, too_long: false, arrived: Instant::now() })
}
