//! Going back and forth along a line: `undo`, `redo` and `goto`.

use std::io;

use outflank_engine::variant::Move;

use super::Console;

impl Console {
    /// Goes back by the person's choices, or failing any to the last move of either side.
    pub(super) fn undo(&mut self, times: usize) -> io::Result<()> {
        let earlier = || self.choices().rev().filter(|&(ply, _)| ply < self.sheet.plies());
        let own = earlier().filter(|&(_, is_persons)| is_persons).take(times).last();
        let target = own.or(earlier().next());
        match target {
            Some((ply, _)) => self.seek(ply),
            None => self.terminal.say("There is no move to take back."),
        }
    }

    /// Goes on by the person's choices, or to the end.
    pub(super) fn redo(&mut self, times: usize) -> io::Result<()> {
        let (now, end) = (self.sheet.plies(), self.sheet.line().len());
        if now == end {
            return self.terminal.say("There is no move to redo.");
        }
        let own =
            self.choices().filter(|&(ply, is_persons)| ply > now && is_persons).nth(times - 1);
        self.seek(own.map_or(end, |(ply, _)| ply))
    }

    /// Goes to the position before a move. One past the last move is the end.
    pub(super) fn go_to(&mut self, number: usize) -> io::Result<()> {
        let plies: Vec<_> =
            self.choices().map(|(ply, _)| ply).chain([self.sheet.line().len()]).collect();
        match plies.get(number - 1) {
            Some(&ply) => self.seek(ply),
            None => {
                self.terminal.say(format_args!("The game has only come to move {}.", plies.len()))
            }
        }
    }

    /// Shows the place that the sheet has been moved to, where the person has the move.
    pub(super) fn arrive(&mut self) -> io::Result<()> {
        self.sitting.resigned_in = None;
        self.pass_if_forced()?;
        self.hand_over()
    }

    fn seek(&mut self, ply: usize) -> io::Result<()> {
        self.sheet.seek(ply);
        self.arrive()
    }

    /// The plies of the line at which a disc was placed, and whether by a side that a person has.
    fn choices(&self) -> impl DoubleEndedIterator<Item = (usize, bool)> {
        let turns = self.sheet.line().iter().zip(self.sheet.positions()).enumerate();
        let placed = turns.filter(|(_, (turn, _))| **turn != Move::Pass);
        placed.map(|(ply, (_, from))| (ply, Some(from.side_to_move()) != self.engine_color))
    }
}
