//! What a reader finds.

use outflank_engine::{Color, Game, variant};

use super::Place;
use crate::{GameTree, ParseError, Problem, Record};

/// A game or position, and where it was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Where it starts.
    pub place: Place,
    /// What it is.
    pub content: Content,
    tree: Option<Box<GameTree>>,
    /// Whether it came with comments that no tree holds.
    has_comments: bool,
}

impl Item {
    pub(super) fn new(place: Place, found: impl Into<Found>) -> Self {
        let Found { mut content, mut tree, has_comments } = found.into();
        if let Content::Game(record) = &mut content {
            record.defuse();
        }
        if let Some(tree) = &mut tree {
            tree.header.defuse();
        }
        Self { place, content, tree, has_comments }
    }

    /// The whole of a game that has comments, marks, scores or variations in SGF or PGN.
    pub fn tree(&self) -> Option<&GameTree> {
        self.tree.as_deref()
    }

    /// Whether it has comments, marks or variations, which [`content`](Self::content) leaves out.
    pub fn is_annotated(&self) -> bool {
        self.has_comments || self.tree().is_some_and(|tree| tree.root().is_annotated())
    }

    /// Like [`Content::into_record`], with any variations, comments and marks.
    pub fn into_tree(self) -> Result<GameTree, ParseError> {
        match self.tree {
            Some(tree) => Ok(*tree),
            None => self.content.into_record().map(GameTree::from),
        }
    }

    /// A game's last position, after the pass if one is forced there, or a board as it was given.
    pub fn position(&self) -> variant::Position {
        match &self.content {
            Content::Game(record) => record.game.position().after_forced_pass().into(),
            Content::Problem(problem) => problem.position.into(),
            Content::Variant(game) => game.position().after_forced_pass(),
        }
    }
}

/// An [`Item`] that has no place yet.
pub(super) struct Found {
    content: Content,
    tree: Option<Box<GameTree>>,
    has_comments: bool,
}

impl Found {
    /// The side to move, if this is a board.
    pub(super) fn side_of_board(&self) -> Option<Color> {
        let Content::Problem(problem) = &self.content else { return None };
        Some(problem.position.side_to_move())
    }

    pub(super) fn with_comments(self, has_comments: bool) -> Self {
        Self { has_comments, ..self }
    }
}

impl<T: Into<Content>> From<T> for Found {
    fn from(content: T) -> Self {
        Self { content: content.into(), tree: None, has_comments: false }
    }
}

impl From<GameTree> for Found {
    fn from(tree: GameTree) -> Self {
        Self { content: tree.main_line().into(), tree: Some(Box::new(tree)), has_comments: false }
    }
}

/// What an [`Item`] holds.
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[non_exhaustive]
pub enum Content {
    /// A game of Othello, finished or not.
    #[from(Record)]
    Game(Box<Record>),
    /// A board of Othello, perhaps with answers.
    Problem(Problem),
    /// A game of Reversi or Annexation.
    Variant(variant::Game),
}

impl Content {
    /// The start and the moves, whatever the rules. A board is a game with no moves.
    pub fn game(&self) -> variant::Game {
        match self {
            Self::Game(record) => (&record.game).into(),
            Self::Problem(problem) => variant::Game::new(problem.position.into()),
            Self::Variant(game) => game.clone(),
        }
    }

    /// The game, unless its rules are not Othello's. A board is a game with no moves.
    pub fn into_record(self) -> Result<Record, ParseError> {
        match self {
            Self::Game(record) => Ok(*record),
            Self::Problem(problem) => Ok(Record::new(Game::from_position(problem.position))),
            Self::Variant(game) => Err(ParseError::unsupported(format!(
                "this is a game of {}, and only Othello will do here",
                game.start().variant()
            ))),
        }
    }

    /// What the user should be told if only the first move showed that the start was mirrored.
    pub fn note(&self) -> Option<&'static str> {
        matches!(self, Self::Game(record) if record.read_as_mirrored)
            .then_some("read as a game from the mirrored start, with Black on d4 and e5")
    }
}

impl From<variant::Game> for Content {
    fn from(game: variant::Game) -> Self {
        game.othello().map_or(Self::Variant(game), |game| Record::new(game).into())
    }
}
