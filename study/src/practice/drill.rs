//! Playing opening lines from memory, until each has been played without a mistake.

use std::collections::VecDeque;
use std::mem;

use outflank_engine::variant::{IllegalMove, Move, Position};
use outflank_engine::{Random, Stop, TimeControl};
use outflank_player::{Player, Scoresheet};
use outflank_records::Note;

use super::repertoire::OpeningLine;
use super::{Exercise, Remark, Repertoire, Summary};

/// A line with a mistake comes back after this many others: soon, but not from short-term memory.
const REPEAT_AFTER: usize = 2;

/// Asks for one side's moves in each line of a [`Repertoire`], and plays the other side's.
pub struct Drill {
    repertoire: Repertoire,
    /// The lines that are not known yet, starting with the one on the board.
    due: VecDeque<OpeningLine>,
    /// The moves of that line so far. `None` at the end.
    game: Option<Scoresheet<Position>>,
    line_has_mistake: bool,
    mistakes: usize,
    remarks: Vec<Remark>,
}

impl Drill {
    /// A drill on every line, in a random order.
    pub fn new(repertoire: Repertoire, random: &mut Random) -> Self {
        let mut lines = repertoire.lines.clone();
        random.shuffle(&mut lines);
        let (due, remarks) = (lines.into(), Vec::new());
        let mut drill =
            Self { repertoire, due, game: None, line_has_mistake: false, mistakes: 0, remarks };
        drill.start_line();
        drill
    }

    fn start_line(&mut self) {
        self.game =
            self.due.front().map(|line| Scoresheet::new(line.start, TimeControl::default()));
        self.line_has_mistake = false;
        if self.game.is_some() {
            let (left, lines) = (self.due.len(), self.repertoire.lines.len());
            self.remarks.push(Remark::NextLine { left, lines });
            self.play_to_question();
        }
    }

    /// Plays the passes and the other side's moves. A line ends with a move that is asked for.
    fn play_to_question(&mut self) {
        while let Some((position, turn)) = self.next_step() {
            self.remarks.push(match turn {
                Move::Pass => Remark::Pass(position),
                _ if position.side_to_move() != self.repertoire.side => Remark::Reply(turn),
                _ => return,
            });
            self.play(turn);
        }
    }

    fn finish_line(&mut self) {
        let line = self.due.pop_front();
        match line.filter(|_| self.line_has_mistake) {
            Some(line) => {
                self.due.insert(REPEAT_AFTER.min(self.due.len()), line);
                self.remarks.push(Remark::LineToRepeat);
            }
            None => self.remarks.push(Remark::LineKnown),
        }
        self.start_line();
    }

    /// The position on the board and the line's move there, unless the line has ended.
    fn next_step(&self) -> Option<(Position, Move)> {
        let game = self.game.as_ref()?;
        Some((game.position(), *self.due.front()?.moves.get(game.plies())?))
    }

    fn play(&mut self, turn: Move) {
        if let Some(game) = &mut self.game {
            game.play(turn, Note::default()).expect("the lines of a repertoire are legal");
        }
    }
}

impl Exercise for Drill {
    fn take_remarks(&mut self) -> Vec<Remark> {
        mem::take(&mut self.remarks)
    }

    fn question(&self) -> Option<&Scoresheet<Position>> {
        self.game.as_ref()
    }

    fn answer(
        &mut self,
        attempt: Option<Move>,
        _: &mut Player,
        _: &Stop,
    ) -> Result<(), IllegalMove> {
        super::check(attempt, self.question())?;
        let (position, due) = self.next_step().ok_or(IllegalMove::GameOver)?;
        self.remarks.push(match attempt {
            Some(attempt) if attempt == due => Remark::Right,
            Some(attempt) if self.repertoire.allows(position, attempt) => {
                Remark::AlsoRight { attempt, due }
            }
            _ => {
                self.line_has_mistake = true;
                self.mistakes += 1;
                Remark::Wrong { due }
            }
        });
        self.play(due);
        match self.next_step() {
            Some(_) => self.play_to_question(),
            None => self.finish_line(),
        }
        Ok(())
    }

    fn summary(&self) -> Summary {
        let lines = self.repertoire.lines.len();
        Summary::Drill { known: lines - self.due.len(), lines, mistakes: self.mistakes }
    }
}
