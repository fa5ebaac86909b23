//! The engine on a thread of its own, so that the command loop never waits for a search.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use outflank_engine::{Analysis, Board, Engine, Event, Limits};

/// One search.
pub(super) struct Job {
    pub board: Board,
    pub limits: Limits,
    /// The book's answer. It comes back at once, by the same way as a search's.
    pub known: Option<Analysis>,
    /// Iterations that end sooner are not sent: in a fast game, waking the loop for each one
    /// would cost more than the search.
    pub quiet_for: Duration,
}

/// What the search thread sends back. Every job ends with one `Finished`.
pub(crate) enum News {
    Iteration(Analysis),
    Finished(Analysis),
}

/// The handle of the search thread, which lives as long as the player.
pub(super) struct Searcher {
    /// `None` is the word to end.
    jobs: Sender<Option<Job>>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

impl Searcher {
    /// The search recurses once a ply, and some systems give a new thread very little stack.
    const STACK_BYTES: usize = 16 << 20;

    pub fn spawn(mut engine: Engine) -> io::Result<Self> {
        let (jobs, inbox) = unbounded();
        let (outbox, news) = unbounded();
        let builder = thread::Builder::new().name("search".into()).stack_size(Self::STACK_BYTES);
        let thread = builder.spawn(move || {
            while let Ok(Some(job)) = inbox.recv() {
                run(&mut engine, &job, &outbox);
            }
        })?;
        Ok(Self { jobs, news, thread: Some(thread) })
    }

    pub fn start(&self, job: Job) {
        // If the thread has died, `news` is closed too, and that is where it gets noticed.
        self.jobs.send(Some(job)).ok();
    }

    pub fn news(&self) -> &Receiver<News> {
        &self.news
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.jobs.send(None).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn run(engine: &mut Engine, job: &Job, outbox: &Sender<News>) {
    let search = || {
        engine.search_with(job.board, &job.limits, &mut |event| {
            if let Event::Iteration(analysis) = event
                && analysis.elapsed >= job.quiet_for
            {
                outbox.send(News::Iteration(analysis)).ok();
            }
        })
    };
    outbox.send(News::Finished(job.known.clone().unwrap_or_else(search))).ok();
}
