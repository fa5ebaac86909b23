//! The work to do, read on its own thread so that Ctrl-C is heard while input waits.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use outflank_engine::Stop;
use outflank_engine::variant::Position;
use outflank_records::Item;

use crate::input::{self, Input};

const READ_AHEAD: usize = 256;
/// How often a wait for input looks at the stop signal.
const POLL: Duration = Duration::from_millis(5);
/// The wait for a second position on standard input, which decides the layout.
const LAYOUT_PATIENCE: Duration = Duration::from_millis(250);

/// A task or its result, or what must be said in its place.
pub enum Entry<T> {
    Task(T),
    Fault(String),
    Remark(String),
}

impl<T> Entry<T> {
    /// Turns a task into another entry or drops it, and lets faults and remarks through.
    pub fn and_then<U>(self, convert: impl FnOnce(T) -> Option<Entry<U>>) -> Option<Entry<U>> {
        match self {
            Self::Task(task) => convert(task),
            Self::Fault(fault) => Some(Entry::Fault(fault)),
            Self::Remark(remark) => Some(Entry::Remark(remark)),
        }
    }
}

/// A game or position as it was read.
pub struct Numbered {
    /// Its place in the input, from 1. Bad inputs are counted, so shards agree on it.
    pub index: u64,
    /// Its file and line, for messages.
    pub origin: String,
    pub item: Item,
}

pub struct Queue<Task> {
    incoming: Receiver<Entry<Task>>,
    seen: VecDeque<Entry<Task>>,
    /// The writer of standard input may be waiting for our answer before it sends more.
    is_live: bool,
    has_ended: bool,
    stop: Stop,
}

impl<Task: Send + 'static> Queue<Task> {
    /// A queue of `entries`, which come from `arguments`.
    pub fn new(
        arguments: &[PathBuf],
        mut entries: impl Iterator<Item = Entry<Task>> + Send + 'static,
        stop: &Stop,
    ) -> Self {
        let is_live = arguments.iter().any(|path| input::is_stream(path));
        let (sender, incoming) = crossbeam_channel::bounded(READ_AHEAD);
        thread::spawn(move || entries.try_for_each(|entry| sender.send(entry).ok()));
        Self { incoming, seen: VecDeque::new(), is_live, has_ended: false, stop: stop.clone() }
    }

    /// Ends every search and wait, as Ctrl-C does.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Takes the next entry, unless it is a task that `accept` turns down. `None` also at the end
    /// of input and after a stop.
    pub fn next_if(&mut self, accept: impl Fn(&Task) -> bool) -> Option<Entry<Task>> {
        self.read_ahead(1, None);
        match self.seen.front()? {
            _ if self.stop.is_raised() => None,
            Entry::Task(task) if !accept(task) => None,
            _ => self.seen.pop_front(),
        }
    }

    /// Whether the next `count` entries are at hand, and `accept` takes every task among them.
    pub fn has_run_of(&mut self, count: usize, accept: impl Fn(&Task) -> bool) -> bool {
        let is_accepted =
            |entry: &Entry<Task>| !matches!(entry, Entry::Task(task) if !accept(task));
        self.read_ahead(1, None);
        if self.seen.front().is_some_and(is_accepted) {
            self.read_ahead(count, self.is_live.then_some(POLL));
        }
        let accepted = self.seen.iter().take(count).filter(|entry| is_accepted(entry));
        accepted.count() == count && !self.stop.is_raised()
    }

    pub fn has_only_one_task(&mut self) -> bool {
        self.read_ahead(1, None);
        self.read_ahead(READ_AHEAD, self.is_live.then_some(LAYOUT_PATIENCE));
        self.has_ended
            && self.seen.iter().filter(|entry| matches!(entry, Entry::Task(_))).count() == 1
    }

    fn read_ahead(&mut self, count: usize, patience: Option<Duration>) {
        let deadline = patience.map(|patience| Instant::now() + patience);
        while self.seen.len() < count && !self.has_ended && !self.stop.is_raised() {
            match self.incoming.recv_timeout(POLL) {
                Ok(entry) => self.seen.push_back(entry),
                Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
                Err(_) if deadline.is_some_and(|deadline| Instant::now() >= deadline) => break,
                Err(_) => {}
            }
        }
    }
}

/// Everything in `arguments`. Text given as an argument is called `noun` in messages.
pub fn read(
    arguments: &[PathBuf],
    start: Position,
    noun: &'static str,
) -> impl Iterator<Item = Entry<Numbered>> + use<> {
    let mut index = 0;
    input::read(arguments.to_vec(), start).map(move |input| {
        index += u64::from(!matches!(input, Input::Remark(_)));
        match input {
            Input::Remark(remark) => Entry::Remark(remark),
            Input::Fault(fault) => Entry::Fault(fault),
            Input::Item(source, item) => {
                let origin = match source {
                    Some(source) => format!("{source}: {}", item.place),
                    None => format!("{noun} {index}"),
                };
                Entry::Task(Numbered { index, origin, item })
            }
        }
    })
}
