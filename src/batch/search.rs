//! Answering one task, on whichever engine is free.

use crossbeam_channel::{Receiver, Sender, unbounded};
use outflank_book::Book;
use outflank_engine::batch::Work;
use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Engine, EngineError, Event, Options, Stop};

use super::progress::Progress;
use super::task::{Job, Refusal, Task};
use crate::book_file::{self, InFile};
use crate::input::Input;
use crate::options::EngineOptions;

/// An error here, such as a damaged book, ends the command.
type Searched = anyhow::Result<(Task, Analysis<Move>)>;
pub type Answer = Input<Result<Searched, Refusal>>;

pub struct Searcher {
    pub book: Option<Book>,
    /// What does the searches if they must be repeatable.
    pub fresh_engines: Option<FreshEngines>,
    /// Whether each depth stays on the screen.
    pub keeps_depths: bool,
    pub halt: Stop,
}

impl Work for Searcher {
    type Task = Job;
    type Answer = Answer;

    fn shortest_run(&self, threads: usize) -> usize {
        if self.is_repeatable() { 2 } else { 4 * threads }
    }

    /// A repeatable search, like one of the other variants, can use only one thread.
    fn is_small(&self, job: &Job) -> bool {
        let task = job.item().and_then(|job| job.as_ref().ok());
        task.is_none_or(|Task { position, goal, .. }| {
            self.is_repeatable()
                || position.othello().is_none()
                || goal.is_small(position.empties())
        })
    }

    fn answer(&self, engine: &mut Engine, job: Job) -> Answer {
        job.map(|job| job.map(|task| self.search(engine, task, &mut |_| {})))
    }

    fn answer_alone(&self, engine: &mut Engine, job: Job) -> Answer {
        let search = |task: Task| {
            let (progress, index) = (Progress::new(), task.index);
            self.search(engine, task, &mut |event| progress.show(index, &event, self.keeps_depths))
        };
        job.map(|job| job.map(search))
    }
}

impl Searcher {
    fn is_repeatable(&self) -> bool {
        self.fresh_engines.is_some()
    }

    fn search(
        &self,
        engine: &mut Engine,
        task: Task,
        show: &mut dyn FnMut(Event<Move>),
    ) -> Searched {
        let Task { position, goal, .. } = task;
        let (book, limits) = (self.book.as_ref(), goal.limits().until(&self.halt));
        let analyze = |engine: &mut Engine| {
            outflank_player::analyze(engine, book, position, goal.top, limits, show)
        };
        let found = match &self.fresh_engines {
            Some(engines) => engines.lend(goal.own_table_mb(position.empties()), analyze)?,
            None => analyze(engine),
        };
        Ok((task, found.in_file(book.map_or("".as_ref(), book_file::name))?))
    }
}

/// Engines of one thread that remember no earlier search.
pub struct FreshEngines {
    options: Options,
    largest_mb: usize,
    /// Those with the smallest table are used again: making one takes longer than their searches.
    spare: (Sender<Engine>, Receiver<Engine>),
}

impl FreshEngines {
    pub fn new(options: &EngineOptions) -> Self {
        Self { options: options.options().threads(1), largest_mb: options.hash, spare: unbounded() }
    }

    fn lend<T>(
        &self,
        table_mb: usize,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, EngineError> {
        let new = || Engine::new(self.options.hash_mb(table_mb.min(self.largest_mb)));
        if table_mb > 1 {
            return Ok(work(&mut new()?));
        }
        let mut engine = self.spare.1.try_recv().or_else(|_| new())?;
        let result = work(&mut engine);
        engine.clear();
        _ = self.spare.0.send(engine);
        Ok(result)
    }
}
