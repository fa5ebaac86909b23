//! The signal that ends searches and waits.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

/// A signal that ends a search or a wait from another thread. Clones share it, and it is never
/// lowered.
///
/// ```
/// use outflank_engine::Stop;
///
/// let everything = Stop::new();
/// let one_search = everything.child();
/// std::thread::spawn(move || everything.raise());
/// one_search.wait();
/// assert!(one_search.is_raised());
/// ```
#[derive(Clone, Debug)]
pub struct Stop(Arc<Signal>);

#[derive(Debug)]
struct Signal {
    /// Searches read only this, so that they never take a lock.
    is_raised: AtomicBool,
    #[cfg(target_family = "wasm")]
    poll: Option<fn() -> bool>,
    channel: Receiver<Infallible>,
    /// Taken when the signal is raised.
    listeners: Mutex<Option<Listeners>>,
}

#[derive(Debug)]
struct Listeners {
    /// Dropping it wakes everyone who waits on the channel.
    _sender: Sender<Infallible>,
    children: Vec<Weak<Signal>>,
}

impl Stop {
    /// A signal that is not raised.
    pub fn new() -> Self {
        let (_sender, channel) = crossbeam_channel::bounded(0);
        let listeners = Mutex::new(Some(Listeners { _sender, children: Vec::new() }));
        Self(Arc::new(Signal {
            is_raised: AtomicBool::new(false),
            #[cfg(target_family = "wasm")]
            poll: None,
            channel,
            listeners,
        }))
    }

    /// A signal for a browser's worker that shares no memory, and so has no other thread to raise
    /// it. It is raised once `poll` says so, which is asked very often.
    #[cfg(target_family = "wasm")]
    pub fn polling(poll: fn() -> bool) -> Self {
        let mut stop = Self::new();
        Arc::get_mut(&mut stop.0).expect("it has no clone yet").poll = Some(poll);
        stop
    }

    /// A signal that is raised whenever this one is, and that can also be raised by itself.
    pub fn child(&self) -> Self {
        let child = Self::new();
        match &mut *self.listeners() {
            Some(Listeners { children, .. }) => {
                children.retain(|other| other.strong_count() > 0);
                children.push(Arc::downgrade(&child.0));
            }
            None => child.raise(),
        }
        child
    }

    /// Ends every search that watches this signal, now or later, with its best result so far.
    pub fn raise(&self) {
        self.0.is_raised.store(true, Ordering::Release);
        if let Some(listeners) = self.listeners().take() {
            listeners.children.iter().filter_map(Weak::upgrade).for_each(|it| Self(it).raise());
        }
    }

    /// Whether the signal has been raised.
    pub fn is_raised(&self) -> bool {
        #[cfg(target_family = "wasm")]
        if self.0.poll.is_some_and(|poll| poll()) {
            self.raise();
        }
        self.0.is_raised.load(Ordering::Acquire)
    }

    /// Sleeps until the signal is raised.
    pub fn wait(&self) {
        let Err(_) = self.channel().recv();
    }

    /// Sleeps for `time` or until the signal is raised, and says whether it is.
    pub fn wait_timeout(&self, time: Duration) -> bool {
        self.channel().recv_timeout(time).is_err_and(|why| why.is_disconnected())
    }

    /// A channel that carries nothing and closes when the signal is raised. With it,
    /// [`crossbeam_channel::select!`] can wait for a message or a stop, whichever comes first.
    pub fn channel(&self) -> &Receiver<Infallible> {
        &self.0.channel
    }

    fn listeners(&self) -> MutexGuard<'_, Option<Listeners>> {
        self.0.listeners.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Stop {
    fn default() -> Self {
        Self::new()
    }
}
