//! Answering one task, on whichever engine is free.

use outflank_book::Book;
use outflank_engine::batch::Work;
use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Engine, Event, Stop};
use outflank_player::FreshEngines;

use super::progress::Progress;
use super::task::{Job, Refusal, Task};
use crate::book_file::{self, InFile};
use crate::input::Input;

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
        task.is_none_or(|Task { position, question, .. }| {
            self.is_repeatable()
                || position.othello().is_none()
                || question.goal.is_small(position.empties())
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
        let (position, goal, book) = (task.position, task.question.goal, self.book.as_ref());
        let mut analyze =
            |engine: &mut Engine| goal.search(engine, book, position, &self.halt, show);
        let found = match &self.fresh_engines {
            Some(engines) => engines.lend(&goal, position.empties(), analyze)?,
            None => analyze(engine),
        };
        Ok((task, found.in_file(book.map_or("".as_ref(), book_file::name))?))
    }
}
