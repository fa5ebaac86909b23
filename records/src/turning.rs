//! Turning and reflecting games, so that they lie the way a person is used to.

use std::str::FromStr;

use outflank_engine::{Game, Move, Position, Square, Symmetry};

use crate::error::quoted;
use crate::{Content, GameTree, ParseError, Problem, Record};

/// The ways that have a name, each with the squares that a1 and h1 go to.
const NAMED: [(&[&str], [&str; 2]); 7] = [
    (&["90", "right"], ["h1", "h8"]),
    (&["180", "half"], ["h8", "a8"]),
    (&["270", "left"], ["a8", "a1"]),
    (&["left-right", "horizontal"], ["h1", "a1"]),
    (&["top-bottom", "vertical"], ["a8", "h8"]),
    (&["a1-h8", "diagonal"], ["a1", "a8"]),
    (&["a8-h1", "antidiagonal"], ["h8", "h1"]),
];

/// A way to turn or reflect a game.
///
/// ```
/// use outflank_records::{Turning, transcript, turned};
///
/// let game = transcript::parse("c4e3f6")?;
/// let symmetry = "f5".parse::<Turning>()?.symmetry(&game)?;
/// assert_eq!(transcript::write(&turned(&game, symmetry)), "f5d6c3");
/// # Ok::<(), outflank_records::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// The same way for every game.
    By(Symmetry),
    /// Whichever way puts the first move on this square.
    FirstMoveTo(Square),
}

impl Turning {
    /// What can be typed, for help texts.
    pub const CHOICES: &str = "a first move such as f5; 90, 180 or 270 degrees clockwise; or a \
                               reflection: left-right, top-bottom, a1-h8 or a8-h1";

    /// The way that most recorded games lie.
    pub const USUAL: Self = Self::FirstMoveTo(Square::at(5, 4).unwrap());

    /// What it comes to for `game`. A game with no move has no first one to put anywhere, and stays.
    pub fn symmetry(self, game: &Game) -> Result<Symmetry, ParseError> {
        match (self, game.moves().iter().find_map(|turn| turn.square())) {
            (Self::By(symmetry), _) => Ok(symmetry),
            (Self::FirstMoveTo(_), None) => Ok(Symmetry::default()),
            (Self::FirstMoveTo(wanted), Some(first)) => {
                let mut ways = Symmetry::ALL.into_iter();
                ways.find(|way| way.square(first) == wanted).ok_or_else(|| {
                    ParseError::new(format!("no turn of the board takes {first} to {wanted}"))
                })
            }
        }
    }
}

impl FromStr for Turning {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase();
        let corners = |way: &Symmetry| [0, 7].map(|at| Square::new(at).map(|at| way.square(at)));
        let named = NAMED.iter().find(|(names, _)| names.contains(&name.as_str()));
        let images = named.map(|(_, images)| images.map(|square| square.parse().ok()));
        let symmetry = Symmetry::ALL.into_iter().find(|way| Some(corners(way)) == images);
        symmetry
            .map(Self::By)
            .or(name.parse().ok().map(Self::FirstMoveTo))
            .ok_or_else(|| ParseError::new(format!("{} is not {}", quoted(text), Self::CHOICES)))
    }
}

/// `game` turned or reflected.
pub fn turned(game: &Game, symmetry: Symmetry) -> Game {
    let mut image = Game::from_position(game.start().transformed(symmetry));
    let played = game.moves().iter().try_for_each(|&turn| image.play(symmetry.turn(turn)));
    played.expect("the rules are the same in every direction");
    image
}

/// A symmetry that leaves `position` as it is and takes `one` move to the `other`, which makes
/// them the same move.
pub fn symmetry_between(position: Position, one: Move, other: Move) -> Option<Symmetry> {
    let fits = |way: &Symmetry| way.turn(one) == other && position.transformed(*way) == position;
    Symmetry::ALL.into_iter().find(fits)
}

impl GameTree {
    /// The same game turned or reflected. Its comments stay as they were written.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let root = self.root().map(&|turn| Some(symmetry.turn(turn))).expect("every move turns");
        let tree = Self::from_root(self.start().transformed(symmetry), root);
        let mut tree = tree.expect("the rules are the same in every direction");
        tree.header = self.header.clone();
        tree
    }
}

impl Content {
    /// The same game, or the same board with its answers, turned or reflected.
    pub(crate) fn turned(&self, turning: Turning) -> Result<(Self, Symmetry), ParseError> {
        let record = self.clone().into_record()?;
        let symmetry = turning.symmetry(&record.game)?;
        let game = turned(&record.game, symmetry);
        let content = match self {
            Self::Problem(Problem { answers, .. }) => {
                let answers = answers.iter().map(|&(turn, score)| (symmetry.turn(turn), score));
                Self::Problem(Problem { position: game.start(), answers: answers.collect() })
            }
            _ => Record { game, ..record }.into(),
        };
        Ok((content, symmetry))
    }
}
