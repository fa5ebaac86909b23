//! The search thread, and the queue of its jobs.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use crossbeam_channel::{Sender, unbounded};
use outflank_engine::{EngineError, Stop};

use crate::{News, Player, Request, Task};

/// The stack for a thread that searches. The search recurses once a ply, and some systems give a
/// new thread very little.
pub const SEARCH_STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce(&mut Player) + Send>;

/// The handle of the search thread, which does one job after another.
pub(crate) struct Worker {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    /// The requests that have been neither stopped nor dropped.
    open: Vec<(Task, Stop)>,
}

impl Worker {
    pub fn spawn(mut player: Player) -> Result<Self, EngineError> {
        let (jobs, inbox) = unbounded::<Job>();
        let builder = thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK_BYTES);
        let thread = builder.spawn(move || inbox.into_iter().for_each(|job| job(&mut player)));
        let thread = thread.map_err(EngineError::Spawn)?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread), open: Vec::new() })
    }

    /// Queues `work`, which returns the request's last news.
    pub fn start(
        &mut self,
        task: Task,
        work: impl FnOnce(&mut Player, &Stop, &dyn Fn(News)) -> News + Send + 'static,
    ) -> Request {
        for (earlier, stop) in &self.open {
            if earlier.is_background() && !task.is_background() {
                stop.raise();
            }
        }
        self.open.retain(|(_, stop)| !stop.is_raised());

        let (sender, news) = unbounded();
        let stop = Stop::new();
        let request = Request { task, since: Instant::now(), stop: stop.clone(), news };
        self.open.push((task, stop.clone()));
        self.run(move |player| {
            // Whoever has dropped the request wants no more news.
            let report = |news| _ = sender.send(news);
            report(work(player, &stop, &report));
        });
        request
    }

    /// Queues a job that has no news.
    pub fn run(&self, job: impl FnOnce(&mut Player) + Send + 'static) {
        // If the thread has died the job is dropped, and with it the sending end of its news.
        self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job)).ok());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.open.iter().for_each(|(_, stop)| stop.raise());
        self.jobs = None;
        // A thread that panicked has already said so.
        self.thread.take().map(JoinHandle::join);
    }
}
