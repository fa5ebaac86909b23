//! The game itself: squares, moves, boards and whole games.

mod board;
mod game;
mod position;
mod square;
mod square_set;
mod symmetry;

pub use board::Board;
pub use game::Game;
pub use position::{Color, IllegalMove, ParsePositionError, Position};
pub use square::{Move, ParseMoveError, Square};
pub use square_set::{SquareSet, Squares};
pub use symmetry::Symmetry;
