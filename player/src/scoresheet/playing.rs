//! What a person does in a game against Outflank or a friend: moves, taking back and resigning.

use outflank_engine::{Color, Move};
use outflank_records::{Ending, Note, Outcome};

use super::Scoresheet;
use crate::{NAME, Rules};

/// The margin that is recorded for a resignation.
const FORFEIT_DISCS: f64 = 64.0;

impl<P: Rules> Scoresheet<P> {
    /// Like [`play`](Self::play), and says whether the move starts a variation. One that makes the
    /// main line longer takes away any stated result, and notes whether Outflank has that side.
    pub fn make_move(
        &mut self,
        turn: P::Move,
        note: Note,
        is_outflanks: bool,
    ) -> Result<bool, P::IllegalMove> {
        self.position().play(turn)?;
        let node = self.node();
        let (is_new, has_others) = (node.at(&[turn]).is_none(), node.replies().len() > 0);
        if self.is_at_end() {
            self.header.result = None;
            self.name_mover(is_outflanks);
        }
        self.play(turn, note)?;
        Ok(is_new && has_others)
    }

    /// Makes the current line the main one, lost by `side`. It says `false` and does
    /// nothing if the line goes on from the board.
    pub fn resign(&mut self, side: Color) -> bool {
        let is_at_end = self.plies == self.line.len();
        if is_at_end {
            let margin = match side {
                Color::Black => -FORFEIT_DISCS,
                Color::White => FORFEIT_DISCS,
            };
            self.promote();
            self.header.result = Some(Outcome::new(margin, Ending::Resigned));
        }
        is_at_end
    }

    /// Takes back so many moves of `side`, or with `None` of both, and says whether there was any
    /// move to take back. If `side` has made none, it takes back the other's last one.
    pub fn undo(&mut self, times: usize, side: Option<Color>) -> bool {
        let earlier = |side| self.choices(side).rev().filter(|&ply| ply < self.plies);
        let target = earlier(side).take(times).last().or(earlier(None).next());
        target.map(|ply| self.seek(ply)).is_some()
    }

    /// Goes on by so many moves of `side`, or with `None` of both, or to the end of the line. Says
    /// whether there was any move to go on with.
    pub fn redo(&mut self, times: usize, side: Option<Color>) -> bool {
        let (now, end) = (self.plies, self.line.len());
        let target = self.choices(side).filter(|&ply| ply > now).nth(times.saturating_sub(1));
        self.seek(target.unwrap_or(end));
        now < end
    }

    /// The plies before each disc that the current line places, and then those of the whole line.
    /// So the position before move N is at the Nth of them.
    pub fn move_plies(&self) -> Vec<usize> {
        self.choices(None).chain([self.line.len()]).collect()
    }

    /// The plies of the current line at which `side`, or with `None` either, places a disc.
    fn choices(&self, side: Option<Color>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.line.len()).filter(move |&ply| {
            let mover = self.snapshots[ply].position.side_to_move();
            self.line[ply] != Move::Pass.into() && side.is_none_or(|side| side == mover)
        })
    }

    /// Gives the side to move Outflank's name, for as long as Outflank plays it.
    fn name_mover(&mut self, is_outflank: bool) {
        let side = self.header.side_mut(self.position().side_to_move());
        match (is_outflank, side.name.as_str()) {
            (true, "") => side.name = NAME.to_string(),
            (false, NAME) => side.name.clear(),
            _ => {}
        }
    }
}
