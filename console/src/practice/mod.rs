//! Practice, in which Outflank asks and the person answers. The game on the board is left alone.

mod drill;
mod lines;
mod quiz;

use std::io;

use outflank_engine::variant::Move;

use super::command::Command;
use super::{Console, Sheet, view};

/// What the person says when asked for a move.
enum Attempt {
    /// A legal move.
    Move(Move),
    /// Tell me.
    Skip,
    Stop,
}

impl Console {
    /// Shows the position of `sheet`, and asks until there is a legal move or a way out.
    fn ask_for_move(&mut self, sheet: &Sheet) -> io::Result<Attempt> {
        let diagram = view::Diagram::new(sheet, self.terminal.has_color);
        self.terminal.say(&diagram)?;
        while let Some(line) = self.terminal.ask()? {
            match Command::parse(&line) {
                _ if line.eq_ignore_ascii_case("skip") => return Ok(Attempt::Skip),
                Ok(Command::Play(moves)) if moves.len() == 1 => {
                    match view::try_move(sheet.position(), moves[0]) {
                        Ok(_) => return Ok(Attempt::Move(moves[0])),
                        Err(refusal) => self.terminal.say(refusal)?,
                    }
                }
                Ok(Command::Board) => self.terminal.say(&diagram)?,
                Ok(Command::Stop) => break,
                Ok(Command::Quit) => self.terminal.close(),
                _ => self.terminal.say("Type one move, skip to be told it, or stop.")?,
            }
        }
        Ok(Attempt::Stop)
    }

    /// Ends the practice with its `summary`.
    fn return_to_game(&mut self, summary: String) -> io::Result<()> {
        self.terminal.say(summary)?;
        if self.terminal.is_closed() { Ok(()) } else { self.hand_over() }
    }
}
