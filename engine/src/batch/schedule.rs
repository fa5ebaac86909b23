//! Keeping every core busy: a big task gets all the threads, and a run of small ones gets an engine
//! on each thread. Only one of the two holds the table's memory at a time.

use std::iter;
use std::time::Duration;

use super::{Queue, side_by_side};
use crate::{Engine, EngineError, Options};

/// What to do with each task, on whichever thread has an engine free.
pub trait Work: Sync {
    /// What is asked.
    type Task: Send;
    /// What comes of it.
    type Answer: Send;

    /// How many small tasks in a row repay a change to this many engines of one thread each.
    fn shortest_run(&self, threads: usize) -> usize {
        4 * threads
    }

    /// Whether a task is better given one thread, while the others do its neighbours.
    fn is_small(&self, task: &Self::Task) -> bool;

    /// Does a task. The engine's table holds what earlier tasks left there, since clearing it would
    /// take longer than a small solve.
    fn answer(&self, engine: &mut Engine, task: Self::Task) -> Self::Answer;

    /// Does a task while no other is under way, so that it may show its progress.
    fn answer_alone(&self, engine: &mut Engine, task: Self::Task) -> Self::Answer {
        self.answer(engine, task)
    }
}

/// Does every task in `queue` with the threads and memory of `options`, and calls `take` on this
/// thread with each answer in turn. It ends at the first error, and after a stop.
pub fn run<W: Work, Error: From<EngineError>>(
    queue: &mut Queue<W::Task>,
    work: &W,
    options: Options,
    mut take: impl FnMut(W::Answer) -> Result<(), Error>,
) -> Result<(), Error> {
    let halt = queue.halt().clone();
    let can_split = options.threads > 1 && options.most_hash_mb() >= options.threads;
    let shortest_run = work.shortest_run(options.threads).max(1);
    let is_small = |task: &W::Task| work.is_small(task);
    let mut whole: Option<Engine> = None;
    loop {
        if can_split
            && queue.peek(1, Duration::ZERO).all(is_small)
            && queue.peek(shortest_run, Duration::ZERO).filter(|it| is_small(it)).count()
                == shortest_run
        {
            whole = None;
            let tasks = iter::from_fn(|| queue.next_if(is_small));
            let answer = |engine: &mut Engine, task| work.answer(engine, task);
            side_by_side(&mut options.engine_per_thread()?, tasks, &halt, answer, &mut take)?;
        } else if let Some(task) = queue.next() {
            let engine = match &mut whole {
                Some(engine) => engine,
                None => whole.insert(Engine::new(options)?),
            };
            take(work.answer_alone(engine, task))?;
        } else {
            return Ok(());
        }
    }
}

impl Options {
    /// Engines of one thread each that share these threads and this memory, with at least 1 MB
    /// apiece.
    pub fn engine_per_thread(self) -> Result<Vec<Engine>, EngineError> {
        let count = self.threads.min(self.most_hash_mb()).max(1);
        let each = self.threads(self.threads.min(1)).hash_mb(self.most_hash_mb() / count);
        (0..count).map(|_| Engine::new(each)).collect()
    }
}
