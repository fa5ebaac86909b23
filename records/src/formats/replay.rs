//! Playing a transcript through, under the rules that it names or that it is read with.

use std::fmt::Display;
use std::mem;

use outflank_engine::{Color, Game, Position, variant};

use crate::error::quoted;
use crate::formats::board;
use crate::formats::transcript::{self, Token};
use crate::{Content, ParseError, Record};

/// Where moves that name no start are played from. The readers only hand it on, and so need not
/// know the variants.
#[derive(Clone, Copy, derive_more::From)]
pub(crate) enum Start {
    #[from]
    Othello(Position),
    Variant(variant::Position),
}

impl Start {
    /// The position, if its rules are Othello's.
    pub(crate) fn othello(self) -> Option<Position> {
        if let Self::Othello(position) = self { Some(position) } else { None }
    }
}

impl From<variant::Position> for Start {
    fn from(position: variant::Position) -> Self {
        position.othello().map_or(Self::Variant(position), Self::Othello)
    }
}

/// The game so far. Othello keeps to its own types, which are faster.
#[derive(Clone)]
pub(crate) enum Replay {
    Othello { game: Game, read_as_mirrored: bool },
    Variant(variant::Game),
}

impl Replay {
    /// A game at `start`.
    pub(crate) fn new(start: Start) -> Self {
        match start {
            Start::Othello(start) => {
                Self::Othello { game: Game::from_position(start), read_as_mirrored: false }
            }
            Start::Variant(start) => Self::Variant(variant::Game::new(start)),
        }
    }

    /// A game at `start`, or at its mirror image if the first of `moves` is played from there.
    pub(crate) fn suiting(moves: &str, start: Start) -> Self {
        match start.othello().and_then(|start| mirrored_start(moves, start)) {
            Some(start) => {
                Self::Othello { game: Game::from_position(start), read_as_mirrored: true }
            }
            None => Self::new(start),
        }
    }

    /// Reads a whole transcript, from `start` unless it begins with a board or a variant's name.
    pub(crate) fn read(text: &str, start: Start) -> Result<Self, ParseError> {
        let (mut replay, moves) =
            if let Some((variant, moves)) = crate::formats::variant::split_name(text) {
                (Self::new(variant.start().into()), moves)
            } else if board::is_at_start(text) {
                let (position, moves) = board::split(text)?;
                (Self::new(position.into()), moves)
            } else {
                (Self::suiting(text, start), text)
            };
        replay.extend(moves).map_err(|error| error.after(text.len() - moves.len()))?;
        if moves.len() == text.len() && replay.plies() == 0 && !text.trim().is_empty() {
            return Err(ParseError::new(format!("no moves in {}", quoted(text.trim()))));
        }
        Ok(replay)
    }

    /// Plays the moves in `text`. On an error, those before it stay played.
    pub(crate) fn extend(&mut self, text: &str) -> Result<(), ParseError> {
        match self {
            Self::Othello { game, .. } => transcript::extend(game, text),
            Self::Variant(game) => crate::formats::variant::extend(game, text),
        }
    }

    /// Refuses a side that did not make its move. Each is given with the count of discs placed
    /// before that move and after the first `plies`.
    pub(crate) fn check_movers(
        &self,
        plies: usize,
        movers: &[(usize, Color)],
    ) -> Result<(), ParseError> {
        let Self::Othello { game, .. } = self else { return Ok(()) };
        for &(before, color) in movers {
            let turns = game.moves().iter().zip(game.positions()).skip(plies);
            if let Some((turn, position)) =
                turns.filter(|(turn, _)| turn.square().is_some()).nth(before)
                && position.side_to_move() != color
            {
                let number = game.start().board().empties() - position.board().empties() + 1;
                let why = format!("{color} plays {turn}, but {} is to move", color.other());
                return Err(ParseError::new(format!("move {number}: {why}")));
            }
        }
        Ok(())
    }

    pub(crate) fn plies(&self) -> usize {
        match self {
            Self::Othello { game, .. } => game.moves().len(),
            Self::Variant(game) => game.moves().len(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        match self {
            Self::Othello { game, .. } => game.position().board().is_over(),
            Self::Variant(game) => game.position().is_over(),
        }
    }

    /// Whether this game is `opening`, or goes on from it.
    pub(crate) fn extends(&self, opening: &Self) -> bool {
        let (whole, part) = (self.game(), opening.game());
        whole.start() == part.start() && whole.moves().take(opening.plies()).eq(part.moves())
    }

    /// Whether the game ever has the discs of `position`.
    pub(crate) fn passes_through(&self, position: Position) -> bool {
        let discs = |it: &Position| [Color::Black, Color::White].map(|color| it.discs(color));
        matches!(self, Self::Othello { game, .. } if game.positions().iter().any(|it| discs(it) == discs(&position)))
    }

    pub(crate) fn legal_moves(&self) -> Vec<variant::Square> {
        self.game().position().after_forced_pass().moves().collect()
    }

    /// The error for a next move that cannot be played.
    pub(crate) fn error(&self, why: impl Display) -> ParseError {
        ParseError::at_any_move(&self.game(), why)
    }

    fn game(&self) -> variant::Game {
        match self {
            Self::Othello { game, .. } => game.into(),
            Self::Variant(game) => game.clone(),
        }
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        matches!(self, Self::Othello { read_as_mirrored: true, .. })
    }

    /// Whether both games are of a variant, or both mirrored, or both neither.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        mem::discriminant(self) == mem::discriminant(other)
            && self.is_mirrored() == other.is_mirrored()
    }

    pub(crate) fn into_record(self) -> Result<Record, ParseError> {
        Content::from(self).into_record()
    }
}

impl From<Replay> for Content {
    fn from(replay: Replay) -> Self {
        match replay {
            Replay::Othello { game, read_as_mirrored } => {
                Record { read_as_mirrored, ..Record::new(game) }.into()
            }
            Replay::Variant(game) => Self::Variant(game),
        }
    }
}

/// `start` with its centre mirrored and any handicap kept, if the first of `moves` calls for that.
pub(crate) fn mirrored_start(moves: &str, start: Position) -> Option<Position> {
    let first =
        transcript::tokens(moves).map_while(Result::ok).find_map(|(_, token)| match token {
            Token::Move(turn) => Some(turn),
            _ => None,
        })?;
    Position::MIRRORED.board().play(first)?;
    let corners = (0..=4).find(|&corners| Position::START.with_handicap(corners) == Some(start))?;
    Position::MIRRORED.with_handicap(corners)
}
