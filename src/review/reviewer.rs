//! The searches that one game needs.

use indicatif::ProgressBar;
use outflank_engine::batch::Work;
use outflank_engine::{Engine, Limits, Stop};
use outflank_records::Problem;
use outflank_study::Review;

use super::games::Game;
use super::{Args, puzzles};
use crate::input::Input;

/// Before `--exact`, scoring every move of a puzzle is given up after this many nodes.
const PUZZLE_NODES: u64 = 100_000_000;
/// With more empty squares it is not tried: a wipe-out is proved long before any other move can be.
const PUZZLE_EMPTIES: u32 = 26;

pub struct ReviewedGame {
    pub game: Game,
    pub review: Review,
    pub puzzles: Vec<Problem>,
}

pub struct Reviewer<'a> {
    pub args: &'a Args,
    pub stop: &'a Stop,
    pub bar: &'a ProgressBar,
}

impl Work for Reviewer<'_> {
    type Task = Input<Game>;
    type Answer = Input<ReviewedGame>;

    fn shortest_run(&self, threads: usize) -> usize {
        2 * threads
    }

    /// A review's searches are short, and threads that share them spend much of the time waiting.
    fn is_small(&self, _: &Input<Game>) -> bool {
        true
    }

    fn answer(&self, engine: &mut Engine, entry: Input<Game>) -> Self::Answer {
        entry.map(|game| {
            let review = self.review(engine, &game);
            let puzzles = self.puzzles(engine, &game, &review);
            ReviewedGame { game, review, puzzles }
        })
    }
}

impl Reviewer<'_> {
    fn review(&self, engine: &mut Engine, game: &Game) -> Review {
        let review = Review::new(&game.record.game).exact(self.args.exact).skip(game.skipped);
        let mut review = self.args.depth.into_iter().fold(review, Review::depth);
        let mut done = 0;
        review.run(engine, self.stop, &mut |review| {
            self.bar.inc((review.moves().len() - done) as u64);
            done = review.moves().len();
        });
        review
    }

    fn puzzles(&self, engine: &mut Engine, game: &Game, review: &Review) -> Vec<Problem> {
        let moves = review.moves().iter().filter(|_| self.args.puzzles.is_some());
        moves
            .filter(|it| it.is_proved_miss() && self.args.is_about(&game.player(it.side())))
            .map(|miss| {
                let board = miss.position.board();
                let limits = Limits::new().top(usize::MAX).until(self.stop);
                let limits = match board.empties() {
                    empties if empties <= self.args.exact => limits,
                    ..=PUZZLE_EMPTIES => limits.nodes(PUZZLE_NODES),
                    _ => limits.depth(1),
                };
                puzzles::problem(miss, &engine.search(board, &limits))
            })
            .collect()
    }
}
