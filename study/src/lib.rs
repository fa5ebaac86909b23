//! Studying Othello: reviews, explanations, puzzles, bases of games, scouting, quizzes and drills.
//!
//! Nothing here needs a thread, a file or a terminal. Results are data, and a [`Sentence`] is made
//! of them only when a front end asks for one.
//!
//! ```
//! use outflank_study::player::{Engine, Options, Scoresheet, Stop};
//! use outflank_study::{Grade, Review};
//!
//! let game: Scoresheet = "f5f6e6f4g7".parse()?;
//! let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
//! let mut review = Review::new(&game.game()).depth(6);
//! review.run(&mut engine, &Stop::new(), &mut |_| {});
//!
//! let x_square = &review.moves()[4];
//! assert!(x_square.grade() >= Grade::Mistake);
//! println!("{x_square}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod base;
mod explain;
mod gaps;
mod mean;
pub mod practice;
pub mod puzzles;
mod review;
pub mod scout;
mod sentence;
mod task;

pub use explain::{Explanation, Fault, Features, Sides};
pub use gaps::{Coverage, Gap};
pub use mean::Mean;
pub use outflank_player as player;
pub use review::{
    GameChoice, Grade, Losses, NameError, Period, Phase, Recurrence, Review, ReviewSettings,
    ReviewedGame, ReviewedMove, Total, Totals, Trends,
};
pub use sentence::Sentence;
pub use task::{Runner, Task};
