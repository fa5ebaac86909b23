//! The lines that a drill asks for, from games or from a book.

use std::collections::HashSet;

use outflank_book::{Entry, Error};
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Color, Random};
use outflank_player::Scoresheet;
use outflank_records::{Mark, Record};

use super::progress::{Card, Standing};
use super::{Progress, Tally};

/// More lines than anyone learns by heart: such a file is a base of games.
const MAX_LINES: usize = 2000;
/// How many times a line is drawn from a book, how many of them one drill asks for, and how long
/// one is at the most. With many draws, a line that is due is likely to be among them.
const BOOK_DRAWS: usize = 200;
const BOOK_LINES: usize = 10;
const BOOK_PLIES: usize = 12;
/// How far from the book's best move, in discs, the person's may be, and the opponent's.
const OWN_MARGIN: f64 = 1.0;
const OPPONENT_MARGIN: f64 = 4.0;

/// A start and the moves from it, passes included.
#[derive(Clone)]
pub(super) struct OpeningLine {
    pub start: Position,
    pub moves: Vec<Move>,
    /// The moves that are asked for.
    pub cards: Vec<Card>,
}

impl OpeningLine {
    /// That of its most pressing move.
    pub fn standing(&self, progress: &Progress) -> Standing {
        self.cards.iter().map(|card| progress.standing(card)).min().unwrap_or(Standing::New)
    }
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
    /// The most lines that one drill asks for.
    pub(super) most_lines: usize,
    /// The right moves, however their positions are reached or turned.
    answers: HashSet<Card>,
    seen: HashSet<Vec<Card>>,
}

impl Repertoire {
    /// A game in which one player has this name is for that side alone to learn.
    pub const PLAYER: &str = "Repertoire";

    /// The side that has [that name](Self::PLAYER).
    pub fn named_side(header: &Record) -> Option<Color> {
        Color::ALL
            .into_iter()
            .find(|&side| header.side(side).name.eq_ignore_ascii_case(Self::PLAYER))
    }

    /// No lines yet.
    pub fn new(side: Color) -> Self {
        let (answers, seen) = (HashSet::new(), HashSet::new());
        Self { side, lines: Vec::new(), most_lines: MAX_LINES, answers, seen }
    }

    /// Whether it has no move of its side to ask for.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether some line has `turn` in `position`.
    pub(super) fn allows(&self, position: Position, turn: Move) -> bool {
        self.answers.contains(&Card::of_move(position, turn))
    }

    /// How its lines stand.
    pub fn tally(&self, progress: &Progress) -> Tally {
        let mut tally = Tally::default();
        self.lines.iter().for_each(|line| tally.count(line.standing(progress)));
        tally
    }

    /// Adds the main line of `game` and each of its variations, up to any move of its side that is
    /// marked as a mistake.
    pub fn add_game(&mut self, mut game: Scoresheet<Position>) -> Result<(), TooManyLines> {
        if Self::named_side(&game.header) == Some(self.side.other()) {
            return Ok(());
        }
        let branches = game.variations().into_iter().map(|variation| variation.moves);
        for moves in [Vec::new()].into_iter().chain(branches) {
            game.enter(&moves);
            let is_sound = |&(ply, (from, _)): &(usize, (Position, Move))| {
                let mark = game.root().at(&game.line()[..=ply]).and_then(|node| node.mark);
                from.side_to_move() != self.side
                    || !matches!(mark, Some(Mark::Mistake | Mark::Blunder))
            };
            let steps = game.positions().zip(game.line().iter().copied()).enumerate();
            self.add_line(steps.take_while(is_sound).map(|(_, step)| step).collect());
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
        self.most_lines = self.lines.len() + BOOK_LINES;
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
            self.answers.extend(good().map(|known| Card::of_move(position, known.turn.into())));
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
        let asked = steps.iter().filter(|step| is_asked(step));
        let cards: Vec<_> = asked.map(|&(position, turn)| Card::of_move(position, turn)).collect();
        self.answers.extend(cards.iter().cloned());
        if self.seen.insert(cards.clone()) {
            let moves = steps.iter().map(|&(_, turn)| turn).collect();
            self.lines.push(OpeningLine { start: steps[0].0, moves, cards });
        }
    }
}
