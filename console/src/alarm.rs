//! News that cannot wait for the next line, such as a fallen flag.

use std::io;
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender, bounded};

/// An action that another thread takes after a while, unless it is cancelled first.
pub(super) struct Alarm {
    /// Dropping it wakes the thread.
    cancel: Sender<()>,
    thread: JoinHandle<bool>,
}

impl Alarm {
    pub fn set(delay: Duration, ring: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let (cancel, cancelled) = bounded(0);
        let thread = Builder::new().name("alarm".into()).spawn(move || {
            let is_due = cancelled.recv_timeout(delay) == Err(RecvTimeoutError::Timeout);
            is_due.then(ring).is_some()
        })?;
        Ok(Self { cancel, thread })
    }

    /// Says whether it has already rung.
    pub fn cancel(self) -> bool {
        drop(self.cancel);
        self.thread.join().unwrap_or(false)
    }
}
