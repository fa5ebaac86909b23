//! The positions to search, read on their own thread so that Ctrl-C is heard while input waits.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use outflank_engine::{Move, Position, Stop};
use outflank_records::Content;

use crate::input::{self, Input};
use crate::shard::Shard;

const READ_AHEAD: usize = 256;
/// How often a wait for input looks at the stop signal.
const POLL: Duration = Duration::from_millis(5);
/// The wait for a second position on standard input, which decides the layout.
const LAYOUT_PATIENCE: Duration = Duration::from_millis(250);

/// A position to search.
pub struct Task {
    /// Its place in the input, from 1. Bad inputs are counted, so shards agree on it.
    pub index: u64,
    /// Its file and line, for messages.
    pub origin: String,
    pub position: Position,
    /// Whether the position follows a forced pass that the input left out.
    pub after_pass: bool,
    pub answers: Vec<(Move, i32)>,
}

/// A task or its result, or what must be said in its place.
pub enum Entry<T> {
    Task(T),
    Fault(String),
    Remark(String),
}

pub struct Queue {
    incoming: Receiver<Entry<Task>>,
    seen: VecDeque<Entry<Task>>,
    /// The writer of standard input may be waiting for our answer before it sends more.
    is_live: bool,
    has_ended: bool,
    stop: Stop,
}

impl Queue {
    pub fn new(arguments: Vec<PathBuf>, shard: Shard, stop: &Stop) -> Self {
        let is_live = arguments.iter().any(|path| input::is_stream(path));
        let (sender, incoming) = crossbeam_channel::bounded(READ_AHEAD);
        thread::spawn(move || {
            entries(arguments, shard).try_for_each(|entry| sender.send(entry).ok())
        });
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

/// The entries of one shard. Every shard reports every fault: it may have cost each of them work.
fn entries(arguments: Vec<PathBuf>, shard: Shard) -> impl Iterator<Item = Entry<Task>> {
    let mut index = 0;
    input::read(arguments).filter_map(move |input| {
        index += u64::from(!matches!(input, Input::Remark(_)));
        match input {
            Input::Remark(remark) => Some(Entry::Remark(remark)),
            Input::Fault(fault) => Some(Entry::Fault(fault)),
            Input::Item(source, item) => shard.contains(index).then(|| {
                let origin = match source {
                    Some(source) => format!("{source}: {}", item.place),
                    None => format!("position {index}"),
                };
                let position = item.position();
                let (after_pass, answers) = match item.content {
                    Content::Problem(problem) => (false, problem.answers),
                    Content::Game(record) => (record.game.position() != position, Vec::new()),
                    _ => (false, Vec::new()),
                };
                Entry::Task(Task { index, origin, position, after_pass, answers })
            }),
        }
    })
}
