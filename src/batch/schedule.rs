//! Keeping every core busy: a big search gets all the threads, and a run of small ones gets an
//! engine on each thread. Only one of the two holds the `--hash` memory at a time.
//!
//! Tables are never cleared between positions: that would take longer than a small solve.

use std::sync::Mutex;
use std::thread;

use crossbeam_channel::{Receiver, Sender};
use outflank_engine::{Analysis, Engine, Event};

use super::Plan;
use super::queue::{Entry, Queue, Task};
use super::report::Report;
use crate::options::EngineOptions;

/// A run of this many small searches for each thread repays the change of engines.
const RUN_PER_THREAD: usize = 4;
/// How far the workers may run ahead of a slow search, which bounds the results held back.
const MAX_PENDING: usize = 4096;

type Outcome = anyhow::Result<Entry<(Task, Analysis)>>;

pub fn run(
    queue: &mut Queue,
    plan: &Plan,
    options: &EngineOptions,
    report: &mut Report,
) -> anyhow::Result<()> {
    let threads = options.threads();
    let can_split = threads > 1 && options.hash >= threads;
    let mut whole: Option<Engine> = None;
    loop {
        if can_split && queue.has_run_of(RUN_PER_THREAD * threads, |task| is_small(plan, task)) {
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

/// Searches small positions, one on each thread, until a big one or the end of input.
fn side_by_side(
    queue: &mut Queue,
    plan: &Plan,
    options: &EngineOptions,
    report: &mut Report,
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

fn work(
    mut engine: Engine,
    plan: &Plan,
    queue: &Mutex<&mut Queue>,
    pending: &Sender<Receiver<Outcome>>,
) -> Option<()> {
    loop {
        let (outcome, slot) = crossbeam_channel::bounded(1);
        let entry = {
            // The slot is queued under the lock, so slots are in input order.
            let mut queue = queue.lock().ok()?;
            let entry = queue.next_if(|task| is_small(plan, task))?;
            pending.send(slot).ok()?;
            entry
        };
        outcome.send(search(&mut engine, plan, entry, &mut |_, _| {})).ok()?;
    }
}

fn is_small(plan: &Plan, task: &Task) -> bool {
    (plan.is_small)(task.position.board())
}

fn search(
    engine: &mut Engine,
    plan: &Plan,
    entry: Entry<Task>,
    observer: &mut dyn FnMut(&Task, Event),
) -> Outcome {
    Ok(match entry {
        Entry::Fault(fault) => Entry::Fault(fault),
        Entry::Remark(remark) => Entry::Remark(remark),
        Entry::Task(task) => {
            let analysis =
                plan.analyze(engine, task.position.board(), &mut |event| observer(&task, event))?;
            Entry::Task((task, analysis))
        }
    })
}
