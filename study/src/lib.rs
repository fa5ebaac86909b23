//! Studying Othello: what each move of a game lost and why.

mod explain;
pub mod json;
mod review;

pub use explain::{Explanation, Features, Sides};
pub use outflank_player as player;
pub use review::{Grade, Losses, Phase, Review, ReviewedMove};
