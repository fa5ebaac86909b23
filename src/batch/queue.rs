//! The work to do, read on its own thread so that Ctrl-C is heard while input waits.

use std::path::PathBuf;
use std::sync::Arc;

use outflank_engine::Stop;
use outflank_engine::batch::Queue;
use outflank_engine::variant::Position;
use outflank_records::Item;

use crate::input::{self, Input};

/// A task or its result, or what must be said in its place.
pub enum Queued<T> {
    Task(T),
    Fault(String),
    Remark(String),
}

impl<T> Queued<T> {
    pub fn task(&self) -> Option<&T> {
        if let Self::Task(task) = self { Some(task) } else { None }
    }

    /// Turns a task into its result, and lets faults and remarks through.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Queued<U> {
        match self {
            Self::Task(task) => Queued::Task(convert(task)),
            Self::Fault(fault) => Queued::Fault(fault),
            Self::Remark(remark) => Queued::Remark(remark),
        }
    }

    /// Turns a task into another entry or drops it, and lets faults and remarks through.
    pub fn and_then<U>(self, convert: impl FnOnce(T) -> Option<Queued<U>>) -> Option<Queued<U>> {
        match self {
            Self::Task(task) => convert(task),
            Self::Fault(fault) => Some(Queued::Fault(fault)),
            Self::Remark(remark) => Some(Queued::Remark(remark)),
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

impl Numbered {
    /// An item with no `source` is called `noun` in messages.
    pub fn new(index: u64, source: Option<Arc<str>>, item: Item, noun: &str) -> Self {
        let origin = match source {
            Some(source) => format!("{source}: {}", item.place),
            None => format!("{noun} {index}"),
        };
        Self { index, origin, item }
    }
}

/// A queue of `entries`, which come from `arguments`.
pub fn new<T: Send + 'static>(
    arguments: &[PathBuf],
    entries: impl Iterator<Item = T> + Send + 'static,
    stop: &Stop,
) -> Queue<T> {
    Queue::new(entries, stop).live(arguments.iter().any(|path| input::is_stream(path)))
}

/// Everything in `arguments`. Text given as an argument is called `noun` in messages.
pub fn read(
    arguments: &[PathBuf],
    start: Position,
    noun: &'static str,
) -> impl Iterator<Item = Queued<Numbered>> + use<> {
    let mut index = 0;
    input::read(arguments.to_vec(), start).map(move |input| {
        index += u64::from(!matches!(input, Input::Remark(_)));
        match input {
            Input::Remark(remark) => Queued::Remark(remark),
            Input::Fault(fault) => Queued::Fault(fault),
            Input::Item(source, item) => Queued::Task(Numbered::new(index, source, item, noun)),
        }
    })
}
