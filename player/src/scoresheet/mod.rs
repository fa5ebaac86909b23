//! A game with its variations, and both clocks as they stood at every move.

mod convert;
mod playing;
mod variations;

use outflank_engine::{Clock, Color, Move, Position, TimeControl};
use outflank_records::{Mark, Node, Note, Record};
pub use variations::Variation;

use crate::Rules;

/// A game with its variations, comments and clocks, and a place in it.
///
/// One line of the game is the current one, and the board stands somewhere along it. Going back
/// gives back the time of the moves, and a different move from there starts a variation.
///
/// ```
/// use outflank_player::Scoresheet;
/// use outflank_records::{Note, transcript};
///
/// let mut sheet: Scoresheet = "f5d6c3".parse()?;
/// sheet.seek(1);
/// sheet.play("f6".parse()?, Note::default())?;
/// assert_eq!(transcript::write(&sheet.game()), "f5f6");
/// assert_eq!(transcript::write(&sheet.tree().main_line().game), "f5d6c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scoresheet<P: Rules = Position> {
    /// The players, result and tags. Its own moves and notes are ignored.
    pub header: Record,
    root: Node<P::Move>,
    /// The current line, from the start to its end.
    line: Vec<P::Move>,
    /// One before each move of `line`, and one after the last.
    snapshots: Vec<Snapshot<P>>,
    /// How many moves of `line` are on the board.
    plies: usize,
}

#[derive(Clone, Copy, Debug)]
struct Snapshot<P> {
    position: P,
    /// Black's and White's.
    clocks: [Clock; 2],
}

impl<P: Rules> Scoresheet<P> {
    /// A game with no moves yet, in which each side has a full clock of `control`.
    pub fn new(start: P, control: TimeControl) -> Self {
        Self::from_parts(Record::default(), start, Node::default(), control)
    }

    /// The game with these nodes, at the end of its main line, if all their moves are legal. A side
    /// that has no clock in `header` gets `control`.
    pub fn from_root(
        header: Record,
        start: P,
        root: Node<P::Move>,
        control: TimeControl,
    ) -> Result<Self, P::IllegalMove> {
        check(&root, start)?;
        Ok(Self::from_parts(header, start, root, control))
    }

    /// The game at the end of its main line. A side that has no clock in `header` gets `control`.
    fn from_parts(header: Record, start: P, root: Node<P::Move>, control: TimeControl) -> Self {
        let sides = [&header.black, &header.white];
        let clocks = sides.map(|side| Clock::new(side.time_control.unwrap_or(control)));
        let snapshots = vec![Snapshot { position: start, clocks }];
        let mut sheet = Self { header, root, line: Vec::new(), snapshots, plies: 0 };
        sheet.follow(&[]);
        sheet.seek(usize::MAX);
        sheet
    }

    /// The position before the first move.
    pub fn start(&self) -> P {
        self.snapshots[0].position
    }

    /// The node of the start, and through it all the others.
    pub fn root(&self) -> &Node<P::Move> {
        &self.root
    }

    /// The position on the board.
    pub fn position(&self) -> P {
        self.snapshots[self.plies].position
    }

    /// The position before each move of the current line, and then its last.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = P> + DoubleEndedIterator {
        self.snapshots.iter().map(|snapshot| snapshot.position)
    }

    /// The current line from the start to its end, passes included.
    pub fn line(&self) -> &[P::Move] {
        &self.line
    }

    /// The part of the current line that is on the board.
    pub fn played(&self) -> &[P::Move] {
        &self.line[..self.plies]
    }

    /// How many moves and passes are on the board.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The comment, mark and note of the last move on the board, and the moves that follow it.
    pub fn node(&self) -> &Node<P::Move> {
        self.root.at(self.played()).expect("the current line is in the tree")
    }

    /// Replaces the comment on the last move on the board, or on the start.
    pub fn set_comment(&mut self, comment: impl Into<String>) {
        self.root.add(&self.line[..self.plies]).comment = comment.into();
    }

    /// Replaces the mark on the last move on the board.
    pub fn set_mark(&mut self, mark: Option<Mark>) {
        self.root.add(&self.line[..self.plies]).mark = mark;
    }

    /// Whether the board is at the end of the main line.
    pub fn is_at_end(&self) -> bool {
        self.plies == self.line.len() && self.branch().is_none()
    }

    /// One side's clock, as the moves on the board have left it.
    pub fn clock(&self, color: Color) -> Clock {
        self.snapshots[self.plies].clocks[color as usize]
    }

    /// [`clock`](Self::clock), to take a referee's word for it.
    pub fn clock_mut(&mut self, color: Color) -> &mut Clock {
        &mut self.snapshots[self.plies].clocks[color as usize]
    }

    /// Gives both sides a full clock, which going back does not undo.
    pub fn set_control(&mut self, control: TimeControl) {
        self.snapshots.iter_mut().for_each(|snapshot| snapshot.clocks = [Clock::new(control); 2]);
        self.header.black.time_control = Some(control);
        self.header.white.time_control = Some(control);
    }

    /// Plays `turn`, after the pass if one is forced and was left out, and charges the time in
    /// `note`. A move that the game already has keeps its own note. On an error nothing changes.
    pub fn play(&mut self, turn: P::Move, note: Note) -> Result<(), P::IllegalMove> {
        let pass = Move::Pass.into();
        let passed = self.position().play(pass).ok().filter(|_| turn != pass);
        passed.unwrap_or(self.position()).play(turn)?;
        if passed.is_some() {
            self.step(pass, Note::default());
        }
        self.step(turn, note);
        Ok(())
    }

    /// Passes if the side to move must, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.play(Move::Pass.into(), Note::default()).is_ok()
    }

    /// Puts this many moves of the current line on the board, or all if it has fewer.
    pub fn seek(&mut self, plies: usize) {
        self.plies = plies.min(self.line.len());
    }

    /// Takes back moves until `plies` are left, and forgets them.
    pub fn rewind(&mut self, plies: usize) {
        if let Some(moves) = self.line.get(..=plies).map(<[_]>::to_vec) {
            self.delete(&moves);
        }
        self.seek(plies);
    }

    fn step(&mut self, turn: P::Move, note: Note) {
        let moves = [self.played(), &[turn]].concat();
        if self.root.at(&moves).is_none() {
            self.root.add(&moves).note = note;
        }
        if !self.line.starts_with(&moves) {
            self.follow(&moves);
        }
        self.plies = moves.len();
    }

    /// Makes `moves`, which are in the tree, and then each first reply the current line.
    fn follow(&mut self, moves: &[P::Move]) {
        let shared = self.line.iter().zip(moves).take_while(|(old, new)| old == new).count();
        self.line.truncate(shared);
        self.snapshots.truncate(shared + 1);
        self.plies = self.plies.min(shared);

        let mut node = self.root.at(&self.line).expect("the line is in the tree");
        while let Some((turn, next)) =
            node.replies().find(|(turn, _)| moves.get(self.line.len()).is_none_or(|it| it == turn))
        {
            self.snapshots.push(self.snapshots[self.line.len()].after(turn, next.note));
            self.line.push(turn);
            node = next;
        }
    }
}

fn check<P: Rules>(node: &Node<P::Move>, position: P) -> Result<(), P::IllegalMove> {
    node.replies().try_for_each(|(turn, next)| check(next, position.play(turn)?))
}

impl<P: Rules> Snapshot<P> {
    /// A move whose time nobody knows, such as one of an imposed opening, costs nothing and earns
    /// no increment.
    fn after(mut self, turn: P::Move, note: Note) -> Self {
        if let Some(time) = note.time {
            self.clocks[self.position.side_to_move() as usize].charge(time);
        }
        Self {
            position: self.position.play(turn).expect("every move in the tree is legal"),
            ..self
        }
    }
}

impl Default for Scoresheet {
    /// The standard start, with the default clock.
    fn default() -> Self {
        Self::new(Position::START, TimeControl::default())
    }
}
