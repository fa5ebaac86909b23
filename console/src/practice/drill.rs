//! `drill`: play opening lines from memory, until each has been played without a mistake.

use std::collections::VecDeque;
use std::io;

use outflank_book::Book;
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Color, TimeControl};
use outflank_records::Note;

use super::Attempt;
use super::lines::{OpeningLine, Syllabus};
use crate::command::Drill;
use crate::{Console, NAME, Sheet, files, view};

/// A line with a mistake comes back after this many others: soon, but not from short-term memory.
const REPEAT_AFTER: usize = 2;

impl Console {
    pub(crate) fn drill(&mut self, Drill { source, side }: Drill) -> io::Result<()> {
        let side = side.or(self.engine_color.map(Color::other)).unwrap_or(Color::Black);
        let mut syllabus = match self.syllabus(source, side) {
            Ok(syllabus) if !syllabus.lines.is_empty() => syllabus,
            Ok(_) => {
                return self.terminal.say(format_args!(
                    "There is no move of {side} to drill. A book's lines start at the position on the board."
                ));
            }
            Err(why) => return self.terminal.say(format_args!("Cannot drill {source}: {why}.")),
        };
        self.random.shuffle(&mut syllabus.lines);
        let mut due: VecDeque<_> = syllabus.lines.iter().collect();
        let (lines, mut mistakes) = (due.len(), 0);
        self.terminal.say(format_args!("You play {side}. Type each move, skip, or stop."))?;
        while let Some(&line) = due.front() {
            self.terminal.say(format_args!("Lines to go: {} of {lines}.", due.len()))?;
            let before = mistakes;
            if !self.drill_line(line, &syllabus, &mut mistakes)? {
                break;
            }
            due.pop_front();
            if mistakes == before {
                self.terminal.say("You know that line.")?;
            } else {
                due.insert(REPEAT_AFTER.min(due.len()), line);
                self.terminal.say("That line will come again.")?;
            }
        }
        let known = lines - due.len();
        self.return_to_game(format!("Lines known: {known} of {lines}. Mistakes: {mistakes}."))
    }

    /// Plays through one line, and says whether the person went on to its end.
    fn drill_line(
        &mut self,
        (start, moves): &OpeningLine,
        syllabus: &Syllabus,
        mistakes: &mut usize,
    ) -> io::Result<bool> {
        let mut sheet = Sheet::new(*start, TimeControl::default());
        for &due in moves {
            let position = sheet.position();
            if due == Move::Pass {
                self.terminal.say(view::pass(position))?;
            } else if position.side_to_move() != syllabus.side {
                self.terminal.say(format_args!("{NAME} plays {due}."))?;
            } else {
                let verdict = match self.ask_for_move(&sheet)? {
                    Attempt::Stop => return Ok(false),
                    Attempt::Move(turn) if turn == due => "Right.".to_string(),
                    Attempt::Move(turn) if syllabus.answers[&position].contains(&turn) => {
                        format!("{turn} is right too, but this line goes on with {due}.")
                    }
                    Attempt::Move(_) | Attempt::Skip => {
                        *mistakes += 1;
                        format!("No: the move is {due}.")
                    }
                };
                self.terminal.say(verdict)?;
            }
            sheet.play(due, Note::default()).map_err(io::Error::other)?;
        }
        Ok(true)
    }

    /// The lines of `source`. A book's are drawn from the position on the board.
    fn syllabus(&mut self, source: &str, side: Color) -> Result<Syllabus, String> {
        let (mut syllabus, here, path) =
            (Syllabus::new(side), self.sheet.position(), files::path(source));
        if source.is_empty() {
            syllabus.add_game(self.sheet.clone())?;
        } else if source.eq_ignore_ascii_case("book") {
            syllabus.add_book(here, &mut self.random, |at| Ok(self.player.book_entry(at)))?;
        } else if Book::is_book_file(&path) {
            let book = Book::open(path).map_err(|why| why.to_string())?;
            let look_up = |at: Position| at.othello().map_or(Ok(None), |it| book.entry(it.board()));
            syllabus.add_book(here, &mut self.random, |at| {
                look_up(at).map_err(|why| why.to_string())
            })?;
        } else {
            for item in files::open(source, self.start)? {
                let item = item.map_err(|why| why.to_string())?;
                let game = Sheet::from_item(item, TimeControl::default());
                syllabus.add_game(game.map_err(|why| why.to_string())?)?;
            }
        }
        Ok(syllabus)
    }
}
