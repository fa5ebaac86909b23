//! Keeping every core busy: a big search gets all the threads, and a run of small ones gets an
//! engine on each thread. Only one of the two holds the `--hash` memory at a time.
//!
//! Tables are never cleared between positions: that would take longer than a small solve.

use std::sync::Mutex;
use std::thread;

use crossbeam_channel::{Receiver, Sender};
use outflank_engine::variant::Move;
use outflank_engine::{Engine, Event};

use super::queue::{Entry, Queue};
use crate::options::EngineOptions;

/// How far the workers may run ahead of a slow search, which bounds the results held back.
const MAX_PENDING: usize = 4096;

/// What to do with each task, on whichever thread has an engine free.
pub trait Work: Sync {
    type Task: Send + 'static;
    type Answer: Send;

    /// A run of this many small tasks for each thread repays the change of engines.
    const RUN_PER_THREAD: usize;

    /// Whether a task is better given one thread, while the others do its neighbours.
    fn is_small(&self, task: &Self::Task) -> bool;

    fn answer(
        &self,
        engine: &mut Engine,
        task: &Self::Task,
        observer: &mut dyn FnMut(Event<Move>),
    ) -> anyhow::Result<Self::Answer>;
}

/// Where the answers go, in input order.
pub trait Sink<Task, Answer> {
    /// Takes news of a task that has all the threads.
    fn show(&self, _: &Task, _: &Event<Move>) {}

    fn add(&mut self, entry: Entry<(Task, Answer)>) -> anyhow::Result<()>;
}

type Outcome<W> = anyhow::Result<Entry<(<W as Work>::Task, <W as Work>::Answer)>>;

pub fn run<W: Work>(
    queue: &mut Queue<W::Task>,
    plan: &W,
    options: &EngineOptions,
    report: &mut impl Sink<W::Task, W::Answer>,
) -> anyhow::Result<()> {
    let threads = options.threads();
    let can_split = threads > 1 && options.hash >= threads;
    let mut whole: Option<Engine> = None;
    loop {
        if can_split && queue.has_run_of(W::RUN_PER_THREAD * threads, |task| plan.is_small(task)) {
            whole = None;
            side_by_side(queue, plan, options, report)?;
        } else if let Some(entry) = queue.next_if(|_| true) {
            let engine = match &mut whole {
                Some(engine) => engine,
                None => whole.insert(Engine::new(options.options())?),
            };
            let outcome = search(engine, plan, entry, &mut |task, event| report.show(task, &event));
            report.add(outcome?)?;
        } else {
            return Ok(());
        }
    }
}

/// Does small tasks, one on each thread, until a big one or the end of input.
fn side_by_side<W: Work>(
    queue: &mut Queue<W::Task>,
    plan: &W,
    options: &EngineOptions,
    report: &mut impl Sink<W::Task, W::Answer>,
) -> anyhow::Result<()> {
    let engines = options.one_engine_per_thread()?;
    let stop = queue.stop().clone();
    let queue = Mutex::new(queue);
    thread::scope(|scope| {
        let (pending, in_order) = crossbeam_channel::bounded(MAX_PENDING);
        for engine in engines {
            let (queue, pending) = (&queue, pending.clone());
            scope.spawn(move || work(engine, plan, queue, &pending));
        }
        drop(pending);
        let mut outcomes = in_order.into_iter().filter_map(|outcome| outcome.recv().ok());
        outcomes.try_for_each(|outcome| report.add(outcome?)).inspect_err(|_| stop.raise())
    })
}

fn work<W: Work>(
    mut engine: Engine,
    plan: &W,
    queue: &Mutex<&mut Queue<W::Task>>,
    pending: &Sender<Receiver<Outcome<W>>>,
) -> Option<()> {
    loop {
        let (outcome, slot) = crossbeam_channel::bounded(1);
        let entry = {
            // The slot is queued under the lock, so slots are in input order.
            let mut queue = queue.lock().ok()?;
            let entry = queue.next_if(|task| plan.is_small(task))?;
            pending.send(slot).ok()?;
            entry
        };
        outcome.send(search(&mut engine, plan, entry, &mut |_, _| {})).ok()?;
    }
}

fn search<W: Work>(
    engine: &mut Engine,
    plan: &W,
    entry: Entry<W::Task>,
    observer: &mut dyn FnMut(&W::Task, Event<Move>),
) -> Outcome<W> {
    Ok(match entry {
        Entry::Fault(fault) => Entry::Fault(fault),
        Entry::Remark(remark) => Entry::Remark(remark),
        Entry::Task(task) => {
            let answer = plan.answer(engine, &task, &mut |event| observer(&task, event))?;
            Entry::Task((task, answer))
        }
    })
}
