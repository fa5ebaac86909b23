//! What standard Othello and its variants have in common.

use std::fmt::{Debug, Display};

use outflank_engine::{
    Analysis, Color, Engine, Event, IllegalMove, Limits, Move, Position, variant,
};

/// A type of position, which brings its rules with it.
///
/// [`Position`] is standard Othello and the default everywhere. Only a front end that also offers
/// Reversi and Annexation needs [`variant::Position`].
pub trait Rules:
    Copy + Eq + Debug + Display + Send + From<Position> + Into<variant::Position> + 'static
{
    /// A turn under these rules.
    type Move: Copy + Eq + Debug + Display + Send + From<Move> + 'static;
    /// Why a turn cannot be played.
    type IllegalMove: std::error::Error;

    /// Whose turn it is, even if that side must pass.
    fn side_to_move(self) -> Color;

    /// The position after `turn`.
    fn play(self, turn: Self::Move) -> Result<Self, Self::IllegalMove>;

    /// The same position in the standard type, if its rules are Othello's.
    fn othello(self) -> Option<Position>;

    /// Searches with `engine`, or with the variants' own search if the engine does not know the rules.
    fn search(
        self,
        engine: &mut Engine,
        limits: &Limits,
        observer: &mut dyn FnMut(Event<Self::Move>),
    ) -> Analysis<Self::Move>;
}

impl Rules for Position {
    type Move = Move;
    type IllegalMove = IllegalMove;

    fn side_to_move(self) -> Color {
        self.side_to_move()
    }

    fn play(self, turn: Move) -> Result<Self, IllegalMove> {
        self.play(turn)
    }

    fn othello(self) -> Option<Position> {
        Some(self)
    }

    fn search(
        self,
        engine: &mut Engine,
        limits: &Limits,
        observer: &mut dyn FnMut(Event),
    ) -> Analysis {
        engine.search_with(self.board(), limits, observer)
    }
}

impl Rules for variant::Position {
    type Move = variant::Move;
    type IllegalMove = variant::IllegalMove;

    fn side_to_move(self) -> Color {
        self.side_to_move()
    }

    fn play(self, turn: variant::Move) -> Result<Self, variant::IllegalMove> {
        self.play(turn)
    }

    fn othello(self) -> Option<Position> {
        self.othello()
    }

    fn search(
        self,
        engine: &mut Engine,
        limits: &Limits,
        observer: &mut dyn FnMut(Event<variant::Move>),
    ) -> Analysis<variant::Move> {
        let Some(position) = self.othello() else { return variant::search(self, limits, observer) };
        position
            .search(engine, limits, &mut |event| observer(event.map(Into::into)))
            .map(Into::into)
    }
}
