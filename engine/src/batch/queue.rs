//! Tasks that are fetched on a thread of their own, so that a stop is heard while the source waits.

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, after, bounded, never, select_biased};

use crate::Stop;

/// The most tasks that are fetched before anybody asks for them.
const READ_AHEAD: usize = 256;

/// An iterator that ends as soon as a stop is raised, even if its source is waiting for input.
#[derive(Debug)]
pub struct Queue<Task> {
    incoming: Receiver<Task>,
    seen: VecDeque<Task>,
    /// `None` once the source has ended.
    fetcher: Option<JoinHandle<()>>,
    is_live: bool,
    halt: Stop,
}

impl<Task: Send + 'static> Queue<Task> {
    /// Starts fetching `tasks`.
    pub fn new(mut tasks: impl Iterator<Item = Task> + Send + 'static, stop: &Stop) -> Self {
        let (sender, incoming) = bounded(READ_AHEAD);
        let fetcher = Some(thread::spawn(move || _ = tasks.try_for_each(|it| sender.send(it))));
        Self { incoming, seen: VecDeque::new(), fetcher, is_live: false, halt: stop.child() }
    }
}

impl<Task> Queue<Task> {
    /// Says whether the source may wait for an answer before it gives another task, as the far end
    /// of a pipe may.
    #[must_use]
    pub fn live(self, is_live: bool) -> Self {
        Self { is_live, ..self }
    }

    /// The signal for searches to watch. It follows the stop that the queue was made with, and is
    /// also raised when [`run`](super::run) fails.
    pub fn halt(&self) -> &Stop {
        &self.halt
    }

    /// The next `count` tasks, or as many as there are. A live source is waited for until it gives
    /// one, and after that for no longer than `patience`.
    pub fn peek(&mut self, count: usize, patience: Duration) -> impl Iterator<Item = &Task> {
        self.fetch(count.min(1), None);
        self.fetch(count, self.is_live.then_some(patience));
        self.seen.iter().take(if self.halt.is_raised() { 0 } else { count })
    }

    /// Whether the source has been seen to end. Tasks that were peeked at may still be left.
    pub fn has_ended(&self) -> bool {
        self.fetcher.is_none()
    }

    /// Takes the next task if `accept` does.
    pub fn next_if(&mut self, accept: impl FnOnce(&Task) -> bool) -> Option<Task> {
        self.fetch(1, None);
        self.seen.front().filter(|task| !self.halt.is_raised() && accept(task))?;
        self.seen.pop_front()
    }

    fn fetch(&mut self, count: usize, patience: Option<Duration>) {
        let timeout = patience.map_or_else(never, after);
        while self.seen.len() < count && !self.has_ended() {
            select_biased! {
                recv(self.halt.channel()) -> _ => return,
                recv(self.incoming) -> task => match task {
                    Ok(task) => self.seen.push_back(task),
                    Err(_) => self.end(),
                },
                recv(timeout) -> _ => return,
            }
        }
    }

    /// A source that has panicked must not pass for one that has ended.
    fn end(&mut self) {
        if let Some(Err(panic)) = self.fetcher.take().map(JoinHandle::join) {
            resume_unwind(panic);
        }
    }
}

impl<Task> Iterator for Queue<Task> {
    type Item = Task;

    fn next(&mut self) -> Option<Task> {
        self.next_if(|_| true)
    }
}
