//! Beginning a game, adding to its moves, and going back and forth among them.

use std::io;

use outflank_engine::Color;
use outflank_engine::variant::Move;
use outflank_records::{Content, Note};

use super::{Console, History};
use crate::NAME;

impl Console {
    pub(super) fn begin(&mut self, content: Content) {
        (self.history, self.saved_in) = (History::new(content, self.player.settings.clock), None);
    }

    /// Plays a legal move, in place of any that could have been redone.
    pub(super) fn enter(&mut self, turn: Move, note: Note) -> io::Result<()> {
        if turn != Move::Pass {
            self.history.details.result = None;
            self.sign(self.side_to_move());
        }
        self.history.play(turn, note).map_err(io::Error::other)
    }

    /// Notes the clock of the side that moves, and Outflank's name for as long as it plays it.
    fn sign(&mut self, color: Color) {
        let control = self.history.clock(color).control();
        let side = match color {
            Color::Black => &mut self.history.details.black,
            Color::White => &mut self.history.details.white,
        };
        side.time_control = Some(control);
        match (self.engine_color == Some(color), side.name.as_str()) {
            (true, "") => side.name = NAME.to_string(),
            (false, NAME) => side.name.clear(),
            _ => {}
        }
    }

    /// Goes back to the person's last choice, or failing that to the last move of either side.
    pub(super) fn undo(&mut self) -> io::Result<()> {
        let mut earlier = self.history.choices();
        earlier.retain(|&ply| ply < self.history.plies());
        match earlier.iter().rfind(|&&ply| self.is_persons(ply)).or(earlier.last()) {
            Some(&ply) => self.seek(ply),
            None => self.terminal.say("There is no move to take back."),
        }
    }

    /// Goes on to the person's next choice, or to the end.
    pub(super) fn redo(&mut self) -> io::Result<()> {
        let (now, end) = (self.history.plies(), self.history.whole().moves().len());
        if now == end {
            return self.terminal.say("There is no move to redo.");
        }
        let next =
            self.history.choices().into_iter().find(|&ply| ply > now && self.is_persons(ply));
        self.seek(next.unwrap_or(end))
    }

    /// Goes to the position before a move. One past the last move is the end.
    pub(super) fn go_to(&mut self, number: usize) -> io::Result<()> {
        let mut plies = self.history.choices();
        plies.push(self.history.whole().moves().len());
        match plies.get(number - 1) {
            Some(&ply) => self.seek(ply),
            None => {
                self.terminal.say(format_args!("The game has only come to move {}.", plies.len()))
            }
        }
    }

    fn seek(&mut self, ply: usize) -> io::Result<()> {
        self.history.seek(ply);
        self.hand_over()
    }

    fn is_persons(&self, ply: usize) -> bool {
        Some(self.history.mover_at(ply)) != self.engine_color
    }
}
