//! Runs the searches of one game, on whichever engine is free.

use indicatif::ProgressBar;
use outflank_engine::batch::Work;
use outflank_engine::{Engine, Stop};
use outflank_records::Problem;
use outflank_study::{ReviewedGame, puzzles};

use crate::input::Input;

/// A game after its review, and the puzzles in it if they are wanted.
pub type Answer = Input<(ReviewedGame, Vec<Problem>)>;

pub struct Reviewer<'a> {
    pub finds_puzzles: bool,
    pub stop: &'a Stop,
    pub bar: &'a ProgressBar,
}

impl Work for Reviewer<'_> {
    type Task = Input<ReviewedGame>;
    type Answer = Answer;

    fn shortest_run(&self, threads: usize) -> usize {
        2 * threads
    }

    /// A review's searches are short, and threads that share them spend much of the time waiting.
    fn is_small(&self, _: &Self::Task) -> bool {
        true
    }

    fn answer(&self, engine: &mut Engine, task: Self::Task) -> Answer {
        task.map(|mut game| {
            for review in game.reviews_mut() {
                let mut done = 0;
                review.run(engine, self.stop, &mut |review| {
                    self.bar.inc((review.moves().len() - done) as u64);
                    done = review.moves().len();
                });
            }
            let puzzles = self.finds_puzzles.then(|| puzzles::find(&game, engine, self.stop));
            (game, puzzles.unwrap_or_default())
        })
    }
}
