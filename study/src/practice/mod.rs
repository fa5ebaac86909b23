//! Practice, in which Outflank asks for moves and a person answers.
//!
//! An [`Exercise`] is a state machine. It never waits: a front end shows its remarks and its
//! question, and hands it the answer whenever that comes.
//!
//! ```
//! use outflank_study::player::engine::{Random, variant};
//! use outflank_study::player::{Color, Player, Scoresheet, Stop};
//! use outflank_study::practice::{Drill, Exercise, Repertoire, Schedule};
//!
//! let game: Scoresheet = "f5d6c3".parse()?;
//! let mut repertoire = Repertoire::new(Color::Black);
//! repertoire.add_game(Scoresheet::from_tree(game.tree(), Default::default()))?;
//!
//! let mut drill = Drill::new(repertoire, Schedule::default(), &mut Random::new(1));
//! let mut player = Player::standard()?;
//! for answer in ["f5", "c3"] {
//!     drill.answer(Some(answer.parse()?), &mut player, &Stop::new())?;
//! }
//! assert!(drill.question().is_none());
//! assert_eq!(drill.summary().to_string(), "Lines known: 1 of 1. Mistakes: 0.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drill;
mod progress;
mod quiz;
mod remark;
mod repertoire;

pub use drill::Drill;
use outflank_engine::Stop;
use outflank_engine::variant::{IllegalMove, Move, Position};
use outflank_player::{Player, Scoresheet};
pub use progress::{BadProgress, Progress, Tally};
pub use quiz::Quiz;
pub use remark::{Remark, Summary};
pub use repertoire::{Repertoire, TooManyLines};

/// What an exercise asks about.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// The answers of earlier exercises.
    pub progress: Progress,
    /// Whether to ask everything, and not only what is new or due.
    pub asks_all: bool,
}

/// A [`Quiz`] or a [`Drill`].
pub trait Exercise: Send {
    /// What has happened since this was last asked, to be told before the next question.
    fn take_remarks(&mut self) -> Vec<Remark>;

    /// The game in whose position a move is wanted, or `None` at the end.
    fn question(&self) -> Option<&Scoresheet<Position>>;

    /// Takes the person's move, or `None` for one who wants to be told, and goes on to the next
    /// question. `player` searches if the answer is not known. An illegal move changes nothing.
    fn answer(
        &mut self,
        attempt: Option<Move>,
        player: &mut Player,
        stop: &Stop,
    ) -> Result<(), IllegalMove>;

    /// How it has gone so far.
    fn summary(&self) -> Summary;

    /// The progress that it began with, and the answers since. Merge it into what is stored.
    fn progress(&self) -> &Progress;
}

/// Refuses an `attempt` that cannot be played in answer to `question`.
fn check(
    attempt: Option<Move>,
    question: Option<&Scoresheet<Position>>,
) -> Result<(), IllegalMove> {
    let position = question.ok_or(IllegalMove::GameOver)?.position();
    attempt.map_or(Ok(()), |turn| position.play(turn).map(drop))
}
