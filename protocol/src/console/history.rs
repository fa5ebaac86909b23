//! The game's moves: adding to them, and going back and forth among them.

use std::io;

use outflank_engine::{Color, Move};
use outflank_records::{Note, Record};

use super::Console;
use crate::NAME;
use crate::player::Scoresheet;

impl Console {
    /// Makes `record` the game, at its last position and with the clocks as it leaves them.
    pub(super) fn begin(&mut self, record: Record) {
        let control = self.player.settings.clock;
        let controls =
            [&record.black, &record.white].map(|side| side.time_control.unwrap_or(control));
        self.player.sheet = Scoresheet::new(record.game.start(), control);
        self.player.sheet.load(&record.game, controls, record.notes.iter().map(|note| note.time));
        (self.record, self.ahead, self.saved_in) = (record, None, None);
    }

    /// Plays a legal move, in place of any that could have been redone.
    pub(super) fn enter(&mut self, turn: Move, note: Note) -> io::Result<()> {
        let color = self.side_to_move();
        self.ahead = None;
        while self.record.game.moves().len() > self.player.sheet.plies() {
            self.record.game.undo();
        }
        self.record.notes.truncate(self.player.sheet.plies());
        if turn != Move::Pass {
            self.record.result = None;
            self.sign(color);
        }
        self.record.play(turn, note).map_err(io::Error::other)?;
        self.player.sheet.play(turn, note.time).map_err(io::Error::other)
    }

    /// Notes the clock of the side that moves, and Outflank's name for as long as it plays it.
    fn sign(&mut self, color: Color) {
        let side = match color {
            Color::Black => &mut self.record.black,
            Color::White => &mut self.record.white,
        };
        side.time_control = Some(self.player.sheet.clock(color).control());
        match (self.engine_color == Some(color), side.name.as_str()) {
            (true, "") => side.name = NAME.to_string(),
            (false, NAME) => side.name.clear(),
            _ => {}
        }
    }

    /// Goes back to the person's last choice, or failing that to the last move of either side.
    pub(super) fn undo(&mut self) -> io::Result<()> {
        let now = self.player.sheet.plies();
        let mut earlier = self.choices().filter(|&ply| ply < now);
        let own = earlier.clone().rfind(|&ply| self.is_persons(ply));
        match own.or_else(move || earlier.next_back()) {
            Some(ply) => self.seek(ply),
            None => self.terminal.say("There is no move to take back."),
        }
    }

    /// Goes on to the person's next choice, or to the end.
    pub(super) fn redo(&mut self) -> io::Result<()> {
        let (now, end) = (self.player.sheet.plies(), self.record.game.moves().len());
        if now == end {
            return self.terminal.say("There is no move to redo.");
        }
        let next = self.choices().find(|&ply| ply > now && self.is_persons(ply));
        self.seek(next.unwrap_or(end))
    }

    /// Goes to the position before a move. One past the last move is the end.
    pub(super) fn go_to(&mut self, number: usize) -> io::Result<()> {
        let plies: Vec<usize> = self.choices().chain([self.record.game.moves().len()]).collect();
        match plies.get(number - 1) {
            Some(&ply) => self.seek(ply),
            None => {
                self.terminal.say(format_args!("The game has only come to move {}.", plies.len()))
            }
        }
    }

    fn seek(&mut self, ply: usize) -> io::Result<()> {
        self.player.sheet = self.ahead.get_or_insert_with(|| self.player.sheet.clone()).clone();
        self.player.sheet.rewind(ply);
        self.hand_over()
    }

    /// The plies at which a disc was placed.
    fn choices(&self) -> std::vec::IntoIter<usize> {
        let moves = self.record.game.moves();
        (0..moves.len()).filter(|&ply| moves[ply] != Move::Pass).collect::<Vec<_>>().into_iter()
    }

    fn is_persons(&self, ply: usize) -> bool {
        Some(self.record.game.positions()[ply].side_to_move()) != self.engine_color
    }
}
