//! The replies that people often play, and that a repertoire has no answer to.

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use outflank_engine::{Color, Engine, Game, Limits, Line, Move, Position, Stop};
use outflank_records::{GameTree, Node};

use crate::Task;
use crate::practice::Repertoire;

/// A reply is common if it has this share of the games that reach its position, and is not just one.
const LEAST_SHARE: f64 = 0.05;
const MOST_GAPS: usize = 20;
const ANSWER_DEPTH: u32 = 18;

/// The lines of a repertoire, and what the games of a base have played along them.
///
/// ```
/// use outflank_study::Coverage;
/// use outflank_study::player::records::{Record, transcript};
/// use outflank_study::player::Color;
///
/// let line = Record::new(transcript::parse("f5d6c3")?).into();
/// let mut coverage = Coverage::new(&[line], Some(Color::Black));
/// for moves in ["f5d6c5", "f5f6e6", "d3c3c4"] {
///     coverage.add_game(&transcript::parse(moves)?);
/// }
/// let gaps = coverage.gaps();
/// assert_eq!((gaps[0].reply, gaps[0].games, gaps[0].of), ("f6".parse()?, 2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coverage {
    side: Color,
    /// Each position of the lines, however it is turned or reached.
    places: HashMap<Position, Place>,
    /// No line goes on to fewer empty squares.
    fewest_empties: u32,
}

#[derive(Clone, Debug)]
struct Place {
    /// The first way to it.
    game: Game,
    /// Where the repertoire's moves lead.
    next: Vec<Position>,
    /// The games of the base that went on from here, by where they went.
    played: HashMap<Position, u64>,
}

/// A common reply that the repertoire lacks.
#[derive(Clone, Debug)]
pub struct Gap {
    /// The way to the position, in which the opponent is to move.
    pub game: Game,
    /// The reply.
    pub reply: Move,
    /// The games of the base that made it.
    pub games: u64,
    /// Those that went on from the position.
    pub of: u64,
    /// The chance of meeting it in a game that follows the repertoire, from 0 to 1.
    pub chance: f64,
    /// The best answer, once the gap has been [run](Task::run).
    pub answer: Option<Line>,
}

impl Coverage {
    /// The repertoire of `side` in `trees`. With no side, it is the one that they name, or else the
    /// one that has the fewer choices, since a repertoire answers many moves with one.
    pub fn new(trees: &[GameTree], side: Option<Color>) -> Self {
        let side = side.or_else(|| trees.iter().find_map(|it| Repertoire::named_side(&it.header)));
        let mut coverage =
            Self { side: side.unwrap_or(Color::Black), places: HashMap::new(), fewest_empties: 64 };
        for tree in trees {
            if coverage.is_for(tree) {
                coverage.add_lines(tree.root(), &mut Game::from_position(tree.start()));
            }
        }
        coverage.side = side.unwrap_or_else(|| coverage.likely_side());
        coverage
    }

    /// Whose repertoire it is.
    pub fn side(&self) -> Color {
        self.side
    }

    /// Whether `tree` is a part of it, and not [the other side's](Repertoire::PLAYER).
    pub fn is_for(&self, tree: &GameTree) -> bool {
        Repertoire::named_side(&tree.header) != Some(self.side.other())
    }

    /// Counts the moves of a game of the base.
    pub fn add_game(&mut self, game: &Game) {
        let steps = game.positions().iter().copied().tuple_windows();
        for (from, to) in steps.take_while(|(at, _)| at.board().empties() > self.fewest_empties) {
            if from.side_to_move() != self.side
                && let Some(place) = self.places.get_mut(&key(from))
            {
                *place.played.entry(key(to)).or_default() += 1;
            }
        }
    }

    /// How many empty squares a game may come down to before the rest of it is of no interest.
    pub fn fewest_empties(&self) -> u32 {
        self.fewest_empties
    }

    /// The likeliest of the replies that lead out of the repertoire, the likeliest first. Where a
    /// line ends, the repertoire is taken to be complete.
    pub fn gaps(&self) -> Vec<Gap> {
        let (mut chances, mut gaps) = (HashMap::<Position, f64>::new(), Vec::new());
        // A move fills a square, so each position comes after all that lead to it.
        let order = |(at, place): &(&Position, &Place)| {
            (64 - at.board().empties(), !at.board().must_pass(), place.game.moves().to_vec())
        };
        for (at, place) in self.places.iter().sorted_by_cached_key(order) {
            let chance = chances.get(at).copied().unwrap_or(1.0).min(1.0);
            let of: u64 = place.played.values().sum();
            let games = |next: &Position| place.played.get(next).copied().unwrap_or(0);
            let share = |next: &Position| games(next) as f64 / of.max(1) as f64;
            if at.side_to_move() == self.side || at.board().must_pass() {
                place.next.iter().for_each(|&next| *chances.entry(next).or_default() += chance);
                continue;
            }
            for (reply, next) in replies(place.game.position()) {
                let chance = chance * share(&next);
                if self.places.contains_key(&next) {
                    *chances.entry(next).or_default() += chance;
                } else if !place.next.is_empty() && games(&next) > 1 && share(&next) >= LEAST_SHARE
                {
                    let (game, games) = (place.game.clone(), games(&next));
                    gaps.push(Gap { game, reply, games, of, chance, answer: None });
                }
            }
        }
        gaps.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        gaps.truncate(MOST_GAPS);
        gaps
    }

    fn add_lines(&mut self, node: &Node, game: &mut Game) {
        let here = game.position();
        self.fewest_empties = self.fewest_empties.min(here.board().empties());
        let new = || Place { game: game.clone(), next: Vec::new(), played: HashMap::new() };
        let place = self.places.entry(key(here)).or_insert_with(new);
        let next = node.replies().filter_map(|(turn, _)| here.play(turn).ok()).map(key);
        place.next = place.next.iter().copied().chain(next).unique().collect();
        for (turn, node) in node.replies() {
            game.play(turn).expect("every move in a tree is legal");
            self.add_lines(node, game);
            game.undo();
        }
    }

    /// With as many choices on each side, it is the one that makes the last move of most lines.
    fn likely_side(&self) -> Color {
        let unlikeliness = |&side: &Color| {
            let places = self.places.iter().filter(|(at, _)| at.side_to_move() == side);
            let counts = places.map(|(_, place)| place.next.len());
            (counts.clone().filter(|&it| it > 1).count(), counts.filter(|&it| it == 0).count())
        };
        Color::ALL.into_iter().min_by_key(unlikeliness).unwrap_or(Color::Black)
    }
}

impl Task for Gap {
    fn run(&mut self, engine: &mut Engine, stop: &Stop) {
        let board = self.game.position().board().play(self.reply);
        let best =
            board.map(|it| engine.search(it, &Limits::new().depth(ANSWER_DEPTH).until(stop)));
        self.answer = best.filter(|_| !stop.is_raised()).and_then(|it| it.lines.into_iter().next());
    }
}

/// Such as `f6 after f5, in 40% of 1200 games. Answer e6, for -0.5.`
impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, share) =
            (self.game.moves().iter().join(" "), self.games as f64 / self.of as f64);
        let place = if moves.is_empty() { "at the start".into() } else { format!("after {moves}") };
        write!(f, "{} {place}, in {:.0}% of {} games.", self.reply, 100.0 * share, self.of)?;
        self.answer
            .iter()
            .try_for_each(|it| write!(f, " Answer {}, for {:+.1}.", it.first, it.score.discs()))
    }
}

/// The legal moves with where they lead. Of those that mirror each other, only one is given.
fn replies(position: Position) -> impl Iterator<Item = (Move, Position)> {
    let moves = position.board().moves().into_iter().map(Move::Place);
    moves.filter_map(move |turn| Some((turn, key(position.play(turn).ok()?)))).unique_by(|it| it.1)
}

/// The one form of `position` that stands for all eight.
fn key(position: Position) -> Position {
    position.transformed(position.board().canonical().1)
}
