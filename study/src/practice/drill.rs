//! Playing opening lines from memory, until each has been played without a mistake.

use std::collections::VecDeque;
use std::mem;

use outflank_engine::variant::{IllegalMove, Move, Position};
use outflank_engine::{Random, Stop, TimeControl};
use outflank_player::{Player, Scoresheet};
use outflank_records::{Note, symmetry_between};

use super::progress::Card;
use super::repertoire::OpeningLine;
use super::{Exercise, Progress, Remark, Repertoire, Schedule, Summary};

/// A line with a mistake comes back after this many others: soon, but not from short-term memory.
const REPEAT_AFTER: usize = 2;

/// Asks for one side's moves in each line of a [`Repertoire`], and plays the other side's.
pub struct Drill {
    repertoire: Repertoire,
    progress: Progress,
    /// How many lines it asks for.
    lines: usize,
    /// The lines that are not known yet, starting with the one on the board.
    due: VecDeque<OpeningLine>,
    /// The moves of that line so far. `None` at the end.
    game: Option<Scoresheet<Position>>,
    line_has_mistake: bool,
    mistakes: usize,
    remarks: Vec<Remark>,
}

impl Drill {
    /// A drill on the lines that are due and then on those that are new, each in a random order.
    pub fn new(repertoire: Repertoire, schedule: Schedule, random: &mut Random) -> Self {
        let Schedule { progress, asks_all } = schedule;
        let mut lines = repertoire.lines.clone();
        random.shuffle(&mut lines);
        lines.sort_by_cached_key(|line| line.standing(&progress));
        let tally = repertoire.tally(&progress);
        let ready = if asks_all { lines.len() } else { tally.due + tally.new };
        lines.truncate(ready.min(repertoire.most_lines));
        let mut drill = Self {
            repertoire,
            progress,
            lines: lines.len(),
            due: lines.into(),
            game: None,
            line_has_mistake: false,
            mistakes: 0,
            remarks: Remark::resting(tally).filter(|_| !asks_all).into_iter().collect(),
        };
        drill.start_line();
        drill
    }

    fn start_line(&mut self) {
        self.game =
            self.due.front().map(|line| Scoresheet::new(line.start, TimeControl::default()));
        self.line_has_mistake = false;
        if self.game.is_some() {
            let (left, lines) = (self.due.len(), self.lines);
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

    /// If `attempt` mirrors the line's move, the line goes on in that mirror.
    fn turn_line_to(&mut self, attempt: Move) -> Option<()> {
        let ((position, due), plies) = (self.next_step()?, self.game.as_ref()?.plies());
        let symmetry = symmetry_between(position.othello()?, due.othello()?, attempt.othello()?)?;
        for turn in &mut self.due.front_mut()?.moves[plies..] {
            *turn = symmetry.turn(turn.othello()?).into();
        }
        Some(())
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
        if let Some(attempt) = attempt {
            self.turn_line_to(attempt);
        }
        let (position, due) = self.next_step().ok_or(IllegalMove::GameOver)?;
        let verdict = match attempt {
            Some(attempt) if attempt == due => Remark::Right,
            Some(attempt) if self.repertoire.allows(position, attempt) => {
                Remark::AlsoRight { attempt, due }
            }
            _ => {
                self.line_has_mistake = true;
                self.mistakes += 1;
                Remark::Wrong { due }
            }
        };
        self.progress.record(Card::of_move(position, due), verdict.is_right() == Some(true));
        self.remarks.push(verdict);
        self.play(due);
        match self.next_step() {
            Some(_) => self.play_to_question(),
            None => self.finish_line(),
        }
        Ok(())
    }

    fn summary(&self) -> Summary {
        let lines = self.lines;
        Summary::Drill { known: lines - self.due.len(), lines, mistakes: self.mistakes }
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }
}
