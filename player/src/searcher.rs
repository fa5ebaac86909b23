//! The engine on a thread of its own, so that whoever asks never has to wait for a search.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use crossbeam_channel::{Sender, unbounded};
use outflank_engine::{Engine, EngineError, Stop};

use crate::{News, Request, Task};

type Job = Box<dyn FnOnce(&mut Engine) + Send>;

/// The handle of the search thread, which does one job after another.
pub(crate) struct Searcher {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    /// The requests that have been neither stopped nor dropped.
    open: Vec<(Task, Stop)>,
}

/// What a job has to work with.
pub(crate) struct Workshop<'a, M> {
    pub engine: &'a mut Engine,
    pub stop: &'a Stop,
    pub tell: &'a dyn Fn(News<M>),
}

impl Searcher {
    /// The search recurses once a ply, and some systems give a new thread very little stack.
    const STACK_BYTES: usize = 16 << 20;

    pub fn spawn(mut engine: Engine) -> Result<Self, EngineError> {
        let (jobs, inbox) = unbounded::<Job>();
        let builder = thread::Builder::new().name("search".into()).stack_size(Self::STACK_BYTES);
        let thread = builder.spawn(move || inbox.into_iter().for_each(|job| job(&mut engine)));
        let thread = thread.map_err(EngineError::Spawn)?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread), open: Vec::new() })
    }

    /// Queues `work`, which returns the request's last news.
    pub fn start<M: Send + 'static>(
        &mut self,
        task: Task,
        since: Instant,
        work: impl FnOnce(Workshop<M>) -> News<M> + Send + 'static,
    ) -> Request<M> {
        for (earlier, stop) in &self.open {
            if earlier.is_pastime() && !task.is_pastime() {
                stop.raise();
            }
        }
        self.open.retain(|(_, stop)| !stop.is_raised());

        let (sender, news) = unbounded();
        let stop = Stop::new();
        let request = Request { task, since, stop: stop.clone(), news };
        self.open.push((task, stop.clone()));
        self.run(move |engine| {
            // Whoever has dropped the request wants no more news.
            let tell = |news| _ = sender.send(news);
            tell(work(Workshop { engine, stop: &stop, tell: &tell }));
        });
        request
    }

    /// Queues a job that has no news.
    pub fn run(&self, job: impl FnOnce(&mut Engine) + Send + 'static) {
        // If the thread has died the job is dropped, and with it the sending end of its news.
        self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job)).ok());
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.open.iter().for_each(|(_, stop)| stop.raise());
        self.jobs = None;
        // A thread that panicked has already said so.
        self.thread.take().map(JoinHandle::join);
    }
}
