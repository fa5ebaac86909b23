//! The command loop, where the client's lines and the player's news meet.

mod backlog;

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Select, at, never, select};
use outflank_book::Book;
use outflank_engine::Engine;
use outflank_player::{News, Player, PlayerThread, Settings, Task};
use outflank_records::ReadOptions;

use crate::input::{self, Followed};
use crate::interpreter::{Context, Interpreter, Output};
use crate::{Dialect, Log, edax};
use backlog::Backlog;

/// How long a dialect that would move at once waits for a script that is already in the pipe.
const FIRST_LINE_WAIT: Duration = Duration::from_millis(100);

/// An engine that is ready to talk to one client or one person.
#[must_use]
pub struct Session {
    engine: Engine,
    settings: Settings,
    book: Option<Book>,
    edax: edax::Options,
    reading: ReadOptions,
    log: Log,
}

impl Session {
    /// A session in which `engine` plays by `settings`.
    pub fn new(engine: Engine, settings: Settings) -> Self {
        Self {
            engine,
            settings,
            book: None,
            edax: edax::Options::default(),
            reading: ReadOptions::default(),
            log: Log::default(),
        }
    }

    /// Plays the opening from `book`, and learns games into it if it has a file.
    pub fn book(self, book: Book) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Speaks [`Dialect::Edax`] with these options.
    pub fn edax(self, options: edax::Options) -> Self {
        Self { edax: options, ..self }
    }

    /// Loads files with these options.
    pub fn reading(self, reading: ReadOptions) -> Self {
        Self { reading, ..self }
    }

    /// Records every line of both directions in `log`.
    pub fn log(self, log: Log) -> Self {
        Self { log, ..self }
    }

    /// Answers the commands from `input` until a quit or the end of input. A bad command is
    /// answered too: only a failure to read or write is an error.
    ///
    /// `input` is read on its own thread, which after a quit lives on until its read returns.
    pub fn serve(
        self,
        dialect: Dialect,
        input: impl Read + Send + 'static,
        output: impl Write,
    ) -> io::Result<()> {
        let mut command_loop = CommandLoop {
            context: Context::new(PlayerThread::spawn(Player::new(
                self.engine,
                self.settings,
                self.book,
            ))?),
            dialect,
            interpreter: dialect.interpreter(self.edax),
            edax: self.edax,
            lines: input::spawn_lookahead_reader(input, self.log.clone())?,
            is_followed: false,
            backlog: Backlog::default(),
            out: Output::default(),
            last_move: Instant::now(),
            log: self.log,
        };
        command_loop.context.reading = self.reading;
        command_loop.run(output)
    }
}

struct CommandLoop {
    context: Context,
    dialect: Dialect,
    interpreter: Box<dyn Interpreter>,
    edax: edax::Options,
    lines: Receiver<io::Result<Followed>>,
    /// Whether the last line that was received came with more.
    is_followed: bool,
    backlog: Backlog,
    out: Output,
    /// When the last move was answered. A request that waited for it is timed from then.
    last_move: Instant,
    log: Log,
}

impl CommandLoop {
    fn run(mut self, output: impl Write) -> io::Result<()> {
        let talked = self.talk(output);
        // A game that the client was told is learned must be saved, however the talk ended.
        self.context.request = None;
        self.context.player.finish_learning()?;
        self.context.player.take_book_fault().map_or(talked, |fault| Err(io::Error::other(fault)))
    }

    fn talk(&mut self, mut output: impl Write) -> io::Result<()> {
        if self.dialect == Dialect::Edax && self.edax.mode != edax::Mode::Neither {
            let mut first_line = Select::new();
            first_line.recv(&self.lines);
            first_line.ready_timeout(FIRST_LINE_WAIT).ok();
        }
        self.look_ahead();
        self.interpreter.greet(&mut self.context, &mut self.out);
        loop {
            self.report_book_fault();
            if !self.out.0.is_empty() {
                // Logged first, or the client's answer could get into the log ahead of it.
                self.log.sent(&self.out.0);
                output.write_all(self.out.0.as_bytes())?;
                output.flush()?;
                self.out.0.clear();
            }
            if self.context.is_closed {
                return Ok(());
            }
            self.step()?;
        }
    }

    fn step(&mut self) -> io::Result<()> {
        let searching = self.context.request.is_some();
        if let Some(mut line) = self.backlog.pop(searching) {
            line.arrived = line.arrived.max(self.last_move);
            self.look_ahead();
            self.interpreter.execute(&line, &mut self.context, &mut self.out);
            return Ok(());
        }
        if !searching && self.backlog.is_closed() {
            self.context.is_closed = true;
            return Ok(());
        }
        if !searching && self.lines.is_empty() {
            let learning = self.context.player.resume_learning();
            let ponder = || self.context.ponder().inspect(|_| self.log.note("pondering"));
            self.context.request = learning.or_else(ponder);
        }
        self.wait()
    }

    /// Sleeps until there is a line, news from the search, or a search to stop.
    fn wait(&mut self) -> io::Result<()> {
        let request = self.context.request.as_ref();
        let running = request.filter(|request| !request.is_stopping());
        let deadline = running.and_then(|it| self.backlog.deadline(it.task(), it.since()));
        let news = request.map_or_else(never, |request| request.news().clone());
        let lines = if self.backlog.wants_input() { self.lines.clone() } else { never() };
        select! {
            recv(lines) -> line => match line {
                Ok(line) => self.accept(line?),
                Err(_) => self.backlog.end_input(Instant::now()),
            },
            recv(news) -> news => self.relay(news.map_err(outflank_player::Error::from)?),
            recv(deadline.map_or_else(never, at)) -> _ => running.iter().for_each(|it| it.stop()),
        }
        Ok(())
    }

    fn accept(&mut self, (line, is_followed): Followed) {
        self.is_followed = is_followed;
        if self.dialect == Dialect::Auto {
            self.dialect = Dialect::of(&line);
            self.interpreter = self.dialect.interpreter(self.edax);
            self.context.has_more_lines = true;
            self.interpreter.greet(&mut self.context, &mut self.out);
        }
        let urgency = self.interpreter.urgency(&line);
        self.backlog.push(line, urgency);
    }

    fn report_book_fault(&mut self) {
        if let Some(fault) = self.context.player.take_book_fault() {
            self.log.note(&fault);
            self.interpreter.warn(&fault, &mut self.out);
        }
    }

    fn look_ahead(&mut self) {
        self.context.has_more_lines =
            !self.backlog.is_empty() || self.is_followed || !self.lines.is_empty();
    }

    fn relay(&mut self, news: News) {
        // The warning comes before the move that was made without the book.
        self.report_book_fault();
        if matches!(news, News::Chosen { .. }) {
            self.last_move = Instant::now();
        }
        let request = self.context.request.as_ref();
        if request.is_some_and(|request| request.task() == Task::Ponder && !request.is_stopping()) {
            self.log.note("pondering has no more to do");
        }
        self.look_ahead();
        self.context.hear(&news);
        self.interpreter.report(news, &mut self.context, &mut self.out);
    }
}
