//! The game itself: squares, moves, boards and whole games.

mod board;
mod game;
mod position;
mod square;
mod symmetry;

pub use board::Board;
pub use game::Game;
pub use position::{Color, IllegalMove, Position};
pub use square::{Move, ParseMoveError, Square, SquareSet};
pub use symmetry::Symmetry;
