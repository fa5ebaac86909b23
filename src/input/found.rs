//! What comes of reading: items, with faults and remarks in their places among them.

use std::fmt::Display;
use std::sync::Arc;

use outflank_records::{Item, Place, Record};

use crate::exit;

/// Something that was read or has been made of it, or else what must be said in its place.
pub enum Input<T = Found> {
    Item(T),
    /// A bad game or position, or a source that cannot be read. It is numbered like an item, so
    /// that shards agree on the numbers.
    Fault(String),
    /// Something that was passed over or assumed, which is no fault.
    Remark(String),
}

impl<T> Input<T> {
    pub fn item(&self) -> Option<&T> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }

    /// Turns an item into another input, and lets faults and remarks through.
    pub fn and_then<U>(self, convert: impl FnOnce(T) -> Input<U>) -> Input<U> {
        match self {
            Self::Item(item) => convert(item),
            Self::Fault(fault) => Input::Fault(fault),
            Self::Remark(remark) => Input::Remark(remark),
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Input<U> {
        self.and_then(|item| Input::Item(convert(item)))
    }

    /// The item or the fault. A remark is printed instead.
    pub fn or_remark(self) -> Option<Result<T, String>> {
        match self {
            Self::Item(item) => return Some(Ok(item)),
            Self::Fault(fault) => return Some(Err(fault)),
            Self::Remark(remark) => exit::warn(remark),
        }
        None
    }
}

/// A game or position, and the name of its source: none for text given as an argument.
pub struct Found {
    pub source: Option<Arc<str>>,
    pub item: Item,
}

impl Found {
    /// Its file and line for messages, or else `noun` and its `index` in the input.
    pub fn origin(&self, noun: &str, index: u64) -> String {
        let in_file = |source| format!("{source}: {}", self.item.place);
        self.source.as_ref().map_or_else(|| format!("{noun} {index}"), in_file)
    }
}

/// The games among `inputs`, a board being a game with no moves. Remarks are printed on the way.
pub fn records(
    inputs: impl Iterator<Item = Input>,
) -> impl Iterator<Item = Result<Record, String>> {
    inputs.filter_map(Input::or_remark).map(|found| {
        let Found { source, item } = found?;
        item.content.into_record().map_err(|why| locate(&source, item.place, why))
    })
}

/// A message about an item, after its file and place if it came from a file.
pub fn locate(source: &Option<Arc<str>>, place: Place, message: impl Display) -> String {
    match source {
        Some(source) => format!("{source}: {place}: {message}"),
        None => message.to_string(),
    }
}
