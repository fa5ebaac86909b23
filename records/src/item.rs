//! What a reader finds.

use std::sync::Arc;

use itertools::Itertools;
use outflank_engine::{Color, Game, variant};

use crate::{GameTree, ParseError, Problem, Record, Turning};
use crate::{Place, ReadError};

/// A game or position, and where it was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The file that it is in, if a folder or an archive was read.
    pub file: Option<Arc<str>>,
    /// Where it starts.
    pub place: Place,
    /// What it is.
    pub content: Content,
    tree: Option<Box<GameTree>>,
    /// Whether it came with comments that no tree holds.
    has_comments: bool,
    /// The properties of SGF and the marks of PGN that neither the record nor the tree holds.
    left_out: Vec<String>,
}

impl Item {
    /// The item or the error for what was found on a line.
    pub(crate) fn placed(line: u64, found: Result<Found, ParseError>) -> Result<Self, ReadError> {
        let place = Place::Line(line);
        match found {
            Ok(found) => Ok(Self::new(place, found)),
            Err(error) if error.is_unsupported() => Err(ReadError::Skipped(place, error)),
            Err(error) => Err(ReadError::Bad(place, error)),
        }
    }

    pub(crate) fn new(place: Place, found: impl Into<Found>) -> Self {
        let Found { mut content, mut tree, has_comments, left_out, .. } = found.into();
        if let Content::Game(record) = &mut content {
            record.defuse();
        }
        if let Some(tree) = &mut tree {
            tree.header.defuse();
        }
        Self { file: None, place, content, tree, has_comments, left_out }
    }

    /// What the user should be told before it is written again, if its record had markup that no
    /// format here keeps, such as SGF's labels.
    pub fn left_out(&self) -> Option<String> {
        let names = self.left_out.iter().join(", ");
        (!names.is_empty()).then(|| format!("not kept from the record: {names}"))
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

    /// The same item turned or reflected, with its variations and answers.
    pub fn turned(self, turning: Turning) -> Result<Self, ParseError> {
        let (content, symmetry) = self.content.turned(turning)?;
        Ok(Self { content, tree: self.tree.map(|tree| Box::new(tree.turned(symmetry))), ..self })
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
#[derive(Clone)]
pub(crate) struct Found {
    is_side_assumed: bool,
    content: Content,
    tree: Option<Box<GameTree>>,
    has_comments: bool,
    left_out: Vec<String>,
}

impl Found {
    pub(crate) fn without(self, left_out: Vec<String>) -> Self {
        Self { left_out, ..self }
    }

    /// If this is a board: its side to move, and whether nothing stated that.
    pub(crate) fn side_of_board(&self) -> Option<(Color, bool)> {
        let Content::Problem(problem) = &self.content else { return None };
        Some((problem.position.side_to_move(), self.is_side_assumed))
    }

    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    pub(crate) fn with_assumed_side(self, is_side_assumed: bool) -> Self {
        Self { is_side_assumed, ..self }
    }

    pub(crate) fn with_comments(self, has_comments: bool) -> Self {
        Self { has_comments, ..self }
    }
}

impl<T: Into<Content>> From<T> for Found {
    fn from(content: T) -> Self {
        Self {
            content: content.into(),
            tree: None,
            has_comments: false,
            left_out: Vec::new(),
            is_side_assumed: false,
        }
    }
}

impl From<GameTree> for Found {
    fn from(tree: GameTree) -> Self {
        let found = Self::from(tree.main_line());
        Self { tree: Some(Box::new(tree)), ..found }
    }
}

/// What an [`Item`] holds.
#[derive(Clone, Debug, PartialEq, derive_more::From)]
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
