//! The lines that a drill asks for, from games or from a book.

use std::collections::{HashMap, HashSet};

use outflank_book::{Entry, Error};
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Color, Random};
use outflank_player::Scoresheet;

/// More lines than anyone learns by heart: such a file is a base of games.
const MAX_LINES: usize = 2000;
/// How many times a line is drawn from a book, and how long it is at the most.
const BOOK_DRAWS: usize = 10;
const BOOK_PLIES: usize = 12;
/// How far from the book's best move, in discs, the person's may be, and the opponent's.
const OWN_MARGIN: f64 = 1.0;
const OPPONENT_MARGIN: f64 = 4.0;

/// A start and the moves from it, passes included.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct OpeningLine {
    pub start: Position,
    pub moves: Vec<Move>,
}

/// A repertoire has more lines than a drill takes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a drill takes at most {MAX_LINES} lines")]
pub struct TooManyLines;

/// The opening lines that a person means to know as one side.
pub struct Repertoire {
    pub(super) side: Color,
    /// Each ends with a move of that side.
    pub(super) lines: Vec<OpeningLine>,
    /// The right moves in each position, however it is reached.
    answers: HashMap<Position, Vec<Move>>,
    seen: HashSet<OpeningLine>,
}

impl Repertoire {
    /// No lines yet.
    pub fn new(side: Color) -> Self {
        Self { side, lines: Vec::new(), answers: HashMap::new(), seen: HashSet::new() }
    }

    /// Whether it has no move of its side to ask for.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether some line has `turn` in `position`.
    pub(super) fn allows(&self, position: Position, turn: Move) -> bool {
        self.answers.get(&position).is_some_and(|answers| answers.contains(&turn))
    }

    /// Adds the main line of `game` and each of its variations.
    pub fn add_game(&mut self, mut game: Scoresheet<Position>) -> Result<(), TooManyLines> {
        let branches = game.variations().into_iter().map(|variation| variation.moves);
        for moves in [Vec::new()].into_iter().chain(branches) {
            game.enter(&moves);
            self.add_line(game.positions().zip(game.line().iter().copied()).collect());
            if self.lines.len() > MAX_LINES {
                return Err(TooManyLines);
            }
        }
        Ok(())
    }

    /// Adds some lines from `start`, drawn at random from the good moves that `look_up` knows.
    pub fn add_book(
        &mut self,
        start: Position,
        random: &mut Random,
        look_up: impl Fn(Position) -> Result<Option<Entry>, Error>,
    ) -> Result<(), Error> {
        for _ in 0..BOOK_DRAWS {
            let (mut position, mut steps) = (start, Vec::new());
            while steps.len() < BOOK_PLIES
                && let Some(entry) = look_up(position)?
                && let Some((turn, next)) = self.draw(position, &entry, random)
            {
                steps.push((position, turn));
                position = next;
            }
            self.add_line(steps);
        }
        Ok(())
    }

    /// One of the good moves in `entry`, and where it leads.
    fn draw(
        &mut self,
        position: Position,
        entry: &Entry,
        random: &mut Random,
    ) -> Option<(Move, Position)> {
        let is_own = position.side_to_move() == self.side;
        let floor =
            entry.moves.first()?.score.discs() - if is_own { OWN_MARGIN } else { OPPONENT_MARGIN };
        let good = || entry.moves.iter().filter(|known| known.score.discs() >= floor);
        if is_own {
            self.answers.insert(position, good().map(|known| known.turn.into()).collect());
        }
        // The person is asked for the best move. Outflank varies its own.
        let links: Vec<_> = good().filter(|known| known.is_link).collect();
        let known = if is_own { links.first().copied() } else { random.choose(links.into_iter()) };
        let turn = known?.turn.into();
        Some((turn, position.play(turn).ok()?))
    }

    /// `steps` are the moves, each with the position before it.
    fn add_line(&mut self, mut steps: Vec<(Position, Move)>) {
        let side = self.side;
        let is_asked =
            |&(from, turn): &(Position, Move)| from.side_to_move() == side && turn != Move::Pass;
        let Some(last) = steps.iter().rposition(is_asked) else { return };
        steps.truncate(last + 1);
        for &(position, turn) in steps.iter().filter(|step| is_asked(step)) {
            let answers = self.answers.entry(position).or_default();
            if !answers.contains(&turn) {
                answers.push(turn);
            }
        }
        let moves = steps.iter().map(|&(_, turn)| turn).collect();
        let line = OpeningLine { start: steps[0].0, moves };
        if self.seen.insert(line.clone()) {
            self.lines.push(line);
        }
    }
}
