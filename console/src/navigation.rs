//! Going back and forth along a line, and turning the board: `undo`, `redo`, `goto` and `turn`.

use std::io;

use outflank_engine::Color;
use outflank_records::Turning;

use super::Console;

impl Console {
    pub(super) fn undo(&mut self, times: usize) -> io::Result<()> {
        match self.sheet.undo(times, self.engine_color.map(Color::other)) {
            true => self.arrive(),
            false => self.terminal.say("There is no move to take back."),
        }
    }

    pub(super) fn redo(&mut self, times: usize) -> io::Result<()> {
        match self.sheet.redo(times, self.engine_color.map(Color::other)) {
            true => self.arrive(),
            false => self.terminal.say("There is no move to redo."),
        }
    }

    /// Goes to the position before a move. One past the last move is the end.
    pub(super) fn go_to(&mut self, number: usize) -> io::Result<()> {
        let plies = self.sheet.move_plies();
        let Some(&ply) = plies.get(number - 1) else {
            return self
                .terminal
                .say(format_args!("The game has only come to move {}.", plies.len()));
        };
        self.sheet.seek(ply);
        self.arrive()
    }

    pub(super) fn turn(&mut self, turning: Turning) -> io::Result<()> {
        let has_resigned = self.state.resigned_in == Some(self.sheet.position());
        if let Err(why) = self.sheet.turn(turning) {
            return self.terminal.say(format_args!("Cannot turn the game: {why}."));
        }
        self.state.resigned_in = has_resigned.then(|| self.sheet.position());
        self.show_board()
    }

    /// Shows the place that the sheet has been moved to, where the person has the move.
    pub(super) fn arrive(&mut self) -> io::Result<()> {
        self.state.resigned_in = None;
        self.pass_if_forced()?;
        self.hand_over()
    }
}
