//! Reversi and Annexation, on a grid of up to 10x10 with a small search of their own.
//!
//! The types here can hold a game of Othello too, so that code which only shows or stores games
//! needs one path for all three. Othello is searched by an [`Engine`](crate::Engine), which is far
//! stronger: [`Position::othello`] leads back to its types.
//!
//! ```
//! use outflank_engine::Limits;
//! use outflank_engine::variant::{self, Game, Variant};
//!
//! let mut game = Game::new(Variant::Annexation.start());
//! for square in ["e5", "f5", "e6", "f6"] {
//!     game.follow(square.parse()?)?;
//! }
//! let analysis = variant::search(game.position(), &Limits::new().depth(4), &mut |_| {});
//! game.follow(analysis.best_move().expect("the game is not over"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod evaluation;
mod game;
mod looks;
mod position;
mod search;
mod shape;
mod square;
mod table;
mod tree;

pub use board::perft;
pub use game::Game;
pub(crate) use looks::Looks;
pub use position::{IllegalMove, Position};
pub use search::search;
use shape::Shape;
pub use square::{Move, ParseMoveError, Square};

/// A set of rules. It displays with a capital, as in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Variant {
    /// The standard game.
    Othello,
    /// The game of the 1880s. The first four moves fill the centre and capture nothing, and a side
    /// that has placed its 32 discs has no more moves.
    Reversi,
    /// Reversi's rules on a cross: a 10x10 grid without its four 3x3 corners.
    Annexation,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[Self::Othello, Self::Reversi, Self::Annexation];

    /// The lower-case name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Othello => "othello",
            Self::Reversi => "reversi",
            Self::Annexation => "annexation",
        }
    }

    /// The variant with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }

    /// The position before the first move.
    pub fn start(self) -> Position {
        match self {
            Self::Othello => crate::Position::START.into(),
            _ => Position::empty(self),
        }
    }

    /// The number of rows in the grid, and of columns.
    pub const fn size(self) -> usize {
        self.shape().size
    }

    /// One row of the grid, counted from 0, with `None` where the board has no square.
    pub fn row(self, row: usize) -> impl Iterator<Item = Option<Square>> {
        (0..self.size()).map(move |column| Square::at(column, row).filter(|&at| self.has(at)))
    }

    const fn has(self, square: Square) -> bool {
        self.shape().squares & square.bit() != 0
    }

    /// Whether the board starts empty, and each side has only half of the discs.
    const fn has_old_rules(self) -> bool {
        !matches!(self, Self::Othello)
    }

    const fn shape(self) -> &'static Shape {
        match self {
            Self::Othello | Self::Reversi => &Shape::SQUARE,
            Self::Annexation => &Shape::CROSS,
        }
    }
}
