//! Long work, which runs on another thread while the caller's listens for Ctrl-C.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use outflank_engine::Stop;
use outflank_player::SEARCH_STACK_BYTES;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// The time between two looks at the signals, and between two reports of progress.
const INTERVAL: Duration = Duration::from_millis(50);

/// A Python function that takes the rows done and the rows in all.
pub type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// What the work shares with the thread that watches it.
#[derive(Default)]
pub struct Job {
    pub stop: Stop,
    done: AtomicUsize,
}

impl Job {
    pub fn advance(&self, rows: usize) {
        self.done.fetch_add(rows, Ordering::Relaxed);
    }
}

/// Tells the watcher that the work has ended, even by a panic.
struct RaiseOnDrop<'a>(&'a Stop);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Does `work` without the interpreter's lock. An exception from a signal's handler or from
/// `progress` stops it, and is raised when it has ended.
pub fn watch<T: Send>(
    py: Python,
    progress: Progress,
    total: usize,
    work: impl FnOnce(&Job) -> PyResult<T> + Send,
) -> PyResult<T> {
    if progress.is_some_and(|progress| !progress.is_callable()) {
        return Err(PyTypeError::new_err("progress must be a function of done and total"));
    }
    let (job, ended) = (Job::default(), Stop::new());
    let report = || match progress {
        Some(progress) => progress.call1((job.done.load(Ordering::Relaxed), total)).map(drop),
        None => Ok(()),
    };
    let result = thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, || {
                let _ended = RaiseOnDrop(&ended);
                work(&job)
            })?;
        let mut watched = Ok(());
        while watched.is_ok() && !py.detach(|| ended.wait_timeout(INTERVAL)) {
            watched = py.check_signals().and_then(|()| report());
        }
        job.stop.raise();
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        watched.and(result)
    })?;
    report().map(|()| result)
}
