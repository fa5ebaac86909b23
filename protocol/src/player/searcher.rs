//! The engine on a thread of its own, so that the command loop never waits for a search.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};
use outflank_engine::{Analysis, Board, Engine, Event, Limits, SolveProgress};

/// One search.
pub(super) struct Job {
    pub board: Board,
    pub limits: Limits,
    /// The book's answer. It comes back at once, by the same way as a search's.
    pub known: Option<Analysis>,
    /// Progress made sooner is not sent: in a fast game, waking the loop for each iteration
    /// would cost more than the search.
    pub quiet_for: Duration,
}

/// What the search thread sends back. Every job ends with one `Finished`.
pub(crate) enum News {
    Iteration(Analysis),
    Solving(Effort),
    Finished(Analysis),
}

/// What a search has cost so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn of(analysis: &Analysis) -> Self {
        Self { nodes: analysis.nodes, time: analysis.elapsed }
    }
}

enum Order {
    Search(Box<Job>),
    Forget,
    End,
}

/// The handle of the search thread, which lives as long as the player.
pub(super) struct Searcher {
    orders: Sender<Order>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

impl Searcher {
    /// The search recurses once a ply, and some systems give a new thread very little stack.
    const STACK_BYTES: usize = 16 << 20;

    pub fn spawn(mut engine: Engine) -> io::Result<Self> {
        let (orders, inbox) = unbounded();
        let (outbox, news) = unbounded();
        let builder = thread::Builder::new().name("search".into()).stack_size(Self::STACK_BYTES);
        let thread = builder.spawn(move || {
            for order in inbox {
                match order {
                    Order::Search(job) => run(&mut engine, &job, &outbox),
                    Order::Forget => engine.clear(),
                    Order::End => return,
                }
            }
        })?;
        Ok(Self { orders, news, thread: Some(thread) })
    }

    pub fn start(&self, job: Job) {
        // If the thread has died, `news` is closed too, and that is where it gets noticed.
        self.orders.send(Order::Search(Box::new(job))).ok();
    }

    pub fn forget(&self) {
        self.orders.send(Order::Forget).ok();
    }

    pub fn news(&self) -> &Receiver<News> {
        &self.news
    }
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.orders.send(Order::End).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn run(engine: &mut Engine, job: &Job, outbox: &Sender<News>) {
    let search = || {
        engine.search_with(job.board, &job.limits, &mut |event| {
            let (elapsed, news) = match event {
                Event::Iteration(analysis) => (analysis.elapsed, News::Iteration(analysis)),
                Event::Solving(SolveProgress { nodes, elapsed, .. }) => {
                    (elapsed, News::Solving(Effort { nodes, time: elapsed }))
                }
                _ => return,
            };
            if elapsed >= job.quiet_for {
                outbox.send(news).ok();
            }
        })
    };
    outbox.send(News::Finished(job.known.clone().unwrap_or_else(search))).ok();
}
