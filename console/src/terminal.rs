//! The console's keyboard and screen: a line editor at a terminal, and plain lines on a pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use crossbeam_channel::{Receiver, bounded, never};
use outflank_protocol::Log;
use outflank_protocol::input::{Message, TOO_LONG, spawn_reader};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::alarm::Alarm;

const PROMPT: &str = "> ";

pub(super) struct Terminal {
    keyboard: Keyboard,
    /// Ctrl-C during a search. At the prompt the editor gets it as a key.
    pub interrupts: Receiver<()>,
    /// Not on a pipe, a dumb terminal or under `NO_COLOR`.
    pub has_color: bool,
    /// Whether the input ends on purpose: at a terminal, or by `quit`.
    pub ends_on_purpose: bool,
    /// The width of the status line that is on the screen.
    status_width: usize,
    log: Log,
}

/// Where lines come from.
enum Keyboard {
    Editor(Box<DefaultEditor>),
    /// A pipe or a file, and a line of it that was put back.
    Script(Receiver<io::Result<Message>>, Option<io::Result<Message>>),
    Closed,
}

impl Terminal {
    pub fn open(log: Log) -> io::Result<Self> {
        let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let (keyboard, interrupts) = if io::stdin().is_terminal() {
            let editor = DefaultEditor::new().map_err(io::Error::other)?;
            let (sender, interrupts) = bounded(1);
            let handler = ctrlc::set_handler(move || _ = sender.try_send(()));
            (Keyboard::Editor(editor.into()), handler.map_or_else(|_| never(), |()| interrupts))
        } else {
            // Lines are logged when their turn comes, and not as they are read ahead.
            (Keyboard::Script(spawn_reader(io::stdin(), Log::default())?, None), never())
        };
        let ends_on_purpose = io::stdin().is_terminal();
        Ok(Self { keyboard, interrupts, has_color, ends_on_purpose, status_width: 0, log })
    }

    /// The next line, or `None` at the end of input.
    pub fn ask(&mut self) -> io::Result<Option<String>> {
        loop {
            match self.keyboard.read()? {
                Typed::Text(line) => {
                    // A Ctrl-C that came too late for the last search is not meant for the next.
                    self.interrupts.try_recv().ok();
                    self.log.received(&line);
                    return Ok(Some(line));
                }
                Typed::Refused(why) => self.say(why)?,
                Typed::End => {
                    self.keyboard = Keyboard::Closed;
                    return Ok(None);
                }
            }
        }
    }

    /// Ends the input here.
    pub fn quit(&mut self) {
        self.ends_on_purpose = true;
        self.keyboard = Keyboard::Closed;
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.keyboard, Keyboard::Closed)
    }

    /// A script's lines, to listen for one during a search.
    pub fn script(&self) -> Receiver<io::Result<Message>> {
        if let Keyboard::Script(lines, _) = &self.keyboard { lines.clone() } else { never() }
    }

    /// Makes `line`, which was taken from the [`script`](Self::script), the next one.
    pub fn put_back(&mut self, line: Option<io::Result<Message>>) {
        if let Keyboard::Script(_, next) = &mut self.keyboard {
            *next = line;
        }
    }

    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        if self.status_width > 0 {
            self.status("")?;
        }
        let text = format!("{text}\n");
        self.log.sent(&strip_str(&text).to_string());
        anstream::stdout().write_all(text.as_bytes())
    }

    /// Says `text` after `delay`, while [`ask`](Self::ask) is waiting, and shows the prompt again.
    pub fn say_later(&self, delay: Duration, text: String) -> io::Result<Alarm> {
        let shown = match self.keyboard {
            Keyboard::Editor(_) => format!("\n{text}\n{PROMPT}"),
            _ => format!("{text}\n"),
        };
        let log = self.log.clone();
        Alarm::set(delay, move || {
            log.sent(&text);
            // A screen that is gone is noticed by the next thing that is said.
            write!(io::stdout(), "{shown}").and_then(|()| io::stdout().flush()).ok();
        })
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

enum Typed {
    Text(String),
    Refused(String),
    End,
}

impl Keyboard {
    fn read(&mut self) -> io::Result<Typed> {
        Ok(match self {
            Self::Editor(editor) => match edit(editor) {
                Ok(line) => Typed::Text(line),
                Err(ReadlineError::Eof) => Typed::End,
                Err(ReadlineError::Interrupted) => Typed::Refused("Type quit to leave.".into()),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Typed::Refused("That was not UTF-8 text.".into())
                }
                Err(error) => return Err(io::Error::other(error)),
            },
            Self::Script(lines, next) => {
                match next.take().or_else(|| lines.recv().ok()).transpose()? {
                    Some(line) if line.too_long => Typed::Refused(format!("Ignored: {TOO_LONG}.")),
                    Some(line) => Typed::Text(line.text),
                    None => Typed::End,
                }
            }
            Self::Closed => Typed::End,
        })
    }
}

fn edit(editor: &mut DefaultEditor) -> Result<String, ReadlineError> {
    let line = editor.readline(PROMPT)?.trim().to_owned();
    editor.add_history_entry(&line)?;
    Ok(line)
}
