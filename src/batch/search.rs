//! Answering one task, on whichever engine is free.

use outflank_book::Book;
use outflank_engine::batch::Work;
use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Engine, Event, Stop};

use super::progress::Progress;
use super::queue::Entry;
use super::task::{Job, Refusal, Task};
use crate::book_file::{self, InFile};
use crate::options::EngineOptions;

/// An error here, such as a damaged book, ends the command.
type Searched = anyhow::Result<(Task, Analysis<Move>)>;
pub type Answer = Entry<Result<Searched, Refusal>>;

pub struct Searcher<'a> {
    pub book: Option<Book>,
    pub options: &'a EngineOptions,
    pub repeatable: bool,
    /// Whether each depth stays on the screen.
    pub keeps_depths: bool,
    pub halt: Stop,
}

impl Work for Searcher<'_> {
    type Task = Job;
    type Answer = Answer;

    fn shortest_run(&self, threads: usize) -> usize {
        if self.repeatable { 2 } else { 4 * threads }
    }

    /// A repeatable search, like one of the other variants, can use only one thread.
    fn is_small(&self, job: &Job) -> bool {
        let task = job.task().and_then(|job| job.as_ref().ok());
        task.is_none_or(|Task { position, goal, .. }| {
            self.repeatable || position.othello().is_none() || goal.is_small(position.empties())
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

impl Searcher<'_> {
    fn search(
        &self,
        engine: &mut Engine,
        task: Task,
        show: &mut dyn FnMut(Event<Move>),
    ) -> Searched {
        let Task { position, goal, .. } = task;
        let table_mb = goal.own_table_mb(position.empties()).min(self.options.hash);
        let new_engine = || Engine::new(self.options.options().threads(1).hash_mb(table_mb));
        let mut fresh = self.repeatable.then(new_engine).transpose()?;
        let (engine, book) = (fresh.as_mut().unwrap_or(engine), self.book.as_ref());
        let limits = goal.limits().until(&self.halt);
        let found = outflank_player::analyze(engine, book, position, goal.top, limits, show);
        Ok((task, found.in_file(book.map_or("".as_ref(), book_file::name))?))
    }
}
