//! `quiz` and `drill`. The game on the board is left alone.

use std::{io, mem};

use outflank_book::Book;
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Color, TimeControl};
use outflank_player::text;
use outflank_records::ReadError;
use outflank_study::practice::{
    Drill, Exercise, Progress, Quiz, Remark, Repertoire, Schedule, Summary,
};

use crate::command::{Command, Practice};
use crate::thinking::Until;
use crate::{Console, Sheet, files, view};

/// What the person says when asked for a move.
enum Reply {
    /// A legal move.
    Move(Move),
    /// Tell me.
    Skip,
    Stop,
}

impl Console {
    pub(super) fn quiz(&mut self, practice: Practice) -> io::Result<()> {
        let name = practice.source;
        let mut quiz = match self.open(&files::path(name)) {
            Ok(reader) => Quiz::new(reader, self.schedule(&practice)?),
            Err(why) => return self.terminal.say(format_args!("Cannot load {name}: {why}.")),
        };
        let Some(summary) = self.practise(&mut quiz)? else { return Ok(()) };
        let advice = match &summary {
            Summary::Quiz { missed, .. } if !missed.is_empty() => {
                format!(" To study one: load {name} {}", missed[0])
            }
            _ => String::new(),
        };
        self.return_to_game(format!("{summary}{advice}"))
    }

    pub(super) fn drill(&mut self, practice: Practice) -> io::Result<()> {
        let source = practice.source;
        let seat = self.engine_color.map_or(Color::Black, Color::other);
        let side = practice.side.or_else(|| self.side_named_in(source)).unwrap_or(seat);
        let repertoire = match self.repertoire(source, side) {
            Ok(repertoire) if !repertoire.is_empty() => repertoire,
            Ok(_) => {
                return self.terminal.say(format_args!(
                    "There is no move of {side} to drill. A book's lines start at the position on the board."
                ));
            }
            Err(why) => return self.terminal.say(format_args!("Cannot drill {source}: {why}.")),
        };
        let mut drill = Drill::new(repertoire, self.schedule(&practice)?, &mut self.random);
        if drill.question().is_some() {
            self.terminal.say(format_args!("You play {side}. Type each move, skip, or stop."))?;
        }
        let Some(summary) = self.practise(&mut drill)? else { return Ok(()) };
        self.return_to_game(summary.to_string())
    }

    /// The side that the first game of the file is meant for, as in a repertoire from `scout`.
    fn side_named_in(&self, source: &str) -> Option<Color> {
        let first = self
            .open(&files::path(source))
            .ok()
            .filter(|_| !source.is_empty())?
            .flatten()
            .next()?;
        Repertoire::named_side(&first.content.into_record().ok()?)
    }

    /// A file that cannot be read is left as it is, and everything counts as new.
    fn schedule(&mut self, practice: &Practice) -> io::Result<Schedule> {
        let progress = self.progress.read().or_else(|why| {
            let file = self.progress.0.display();
            self.terminal
                .say(format_args!("Cannot read {file}: {why}."))
                .map(|()| Progress::default())
        })?;
        Ok(Schedule { progress, asks_all: practice.asks_all })
    }

    /// The lines of `source`. A book's are drawn from the position on the board.
    fn repertoire(
        &mut self,
        source: &str,
        side: Color,
    ) -> Result<Repertoire, Box<dyn std::error::Error>> {
        let (mut repertoire, here, path) =
            (Repertoire::new(side), self.sheet.position(), files::path(source));
        if source.is_empty() {
            repertoire.add_game(self.sheet.clone())?;
        } else if source.eq_ignore_ascii_case("book") {
            repertoire.add_book(here, &mut self.random, |at| Ok(self.player.book_entry(at)))?;
        } else if Book::is_book_file(&path) {
            let book = Book::open(path)?;
            let look_up = |at: Position| at.othello().map_or(Ok(None), |it| book.entry(it.board()));
            repertoire.add_book(here, &mut self.random, look_up)?;
        } else {
            for item in self.open(&path)? {
                match item {
                    Err(note @ ReadError::Skipped(..)) => self.note(note)?,
                    item => {
                        repertoire.add_game(Sheet::from_item(item?, TimeControl::default())?)?
                    }
                }
            }
        }
        Ok(repertoire)
    }

    /// Goes through `exercise` until it ends or the person stops. `None` if nothing in it is due.
    fn practise(&mut self, exercise: &mut dyn Exercise) -> io::Result<Option<Summary>> {
        let (mut has_asked, mut has_warned) = (false, false);
        loop {
            let remarks = exercise.take_remarks();
            for remark in &remarks {
                let advice = match remark {
                    Remark::Puzzle { .. } => " Or type skip, or stop.",
                    Remark::Resting { .. } => " To be asked everything, add the word all.",
                    _ => "",
                };
                self.terminal.say(format_args!("{remark}{advice}"))?;
            }
            has_asked |= exercise.question().is_some();
            if !has_asked && matches!(remarks.last(), Some(Remark::Resting { .. })) {
                return self.terminal.say("Nothing is due.").map(|()| None);
            }
            let attempt = match exercise.question().map(|it| self.ask_for_move(it)).transpose()? {
                Some(Reply::Move(turn)) => Some(turn),
                Some(Reply::Skip) => None,
                Some(Reply::Stop) | None => return Ok(Some(exercise.summary())),
            };
            self.think(Until::Done, |player, stop, _| exercise.answer(attempt, player, stop))?
                .map_err(io::Error::other)?;
            if let Err(why) = self.progress.add(exercise.progress())
                && !mem::replace(&mut has_warned, true)
            {
                let file = self.progress.0.display();
                self.terminal.say(format_args!("Cannot keep your progress in {file}: {why}."))?;
            }
        }
    }

    /// Shows the position of `sheet`, and asks until there is a legal move or a way out.
    fn ask_for_move(&mut self, sheet: &Sheet) -> io::Result<Reply> {
        let diagram = view::Diagram::new(sheet, self.terminal.has_color);
        self.terminal.say(&diagram)?;
        while let Some(line) = self.terminal.ask()? {
            match Command::parse(&line) {
                _ if line.eq_ignore_ascii_case("skip") => return Ok(Reply::Skip),
                Ok(Command::Play(moves)) if moves.len() == 1 => {
                    match text::try_move(sheet.position(), moves[0]) {
                        Ok(_) => return Ok(Reply::Move(moves[0])),
                        Err(refusal) => self.terminal.say(refusal)?,
                    }
                }
                Ok(Command::Board) => self.terminal.say(&diagram)?,
                Ok(Command::Stop) => break,
                Ok(Command::Quit) => self.terminal.quit(),
                _ => self.terminal.say("Type one move, skip to be told it, or stop.")?,
            }
        }
        Ok(Reply::Stop)
    }

    /// Ends the practice with its `summary`.
    fn return_to_game(&mut self, summary: String) -> io::Result<()> {
        self.terminal.say(summary)?;
        if self.terminal.is_closed() { Ok(()) } else { self.hand_over() }
    }
}
