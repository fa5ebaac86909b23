//! Searches that may be done in any order, by whoever has engines to spare.

use outflank_engine::{Engine, Stop};

use crate::{Review, ReviewedGame};

/// Work that keeps its own result. If it is stopped or never run, it has none.
pub trait Task: Send {
    /// Does the work.
    fn run(&mut self, engine: &mut Engine, stop: &Stop);
}

impl Task for Review {
    fn run(&mut self, engine: &mut Engine, stop: &Stop) {
        Review::run(self, engine, stop, &mut |_| {});
    }
}

impl Task for ReviewedGame {
    fn run(&mut self, engine: &mut Engine, stop: &Stop) {
        self.reviews_mut().for_each(|review| Task::run(review, engine, stop));
    }
}

/// Runs the tasks of one step, one after another or side by side. The text says what they do.
pub type Runner<'a> = dyn FnMut(&'static str, Vec<&mut dyn Task>) + 'a;

pub(crate) fn run_all<'a, T: Task + 'a>(
    runner: &mut Runner,
    step: &'static str,
    tasks: impl IntoIterator<Item = &'a mut T>,
) {
    runner(step, tasks.into_iter().map(|task| task as &mut dyn Task).collect());
}
