//! One engine's part of a log that several engines share.

use std::fmt::{self, Debug, Display};

use crate::Log;

#[derive(Clone, Default)]
pub(super) struct Traffic {
    log: Log,
    label: String,
}

impl Traffic {
    pub fn new(log: &Log, name: &str) -> Self {
        Self { log: log.clone(), label: name.into() }
    }

    /// One engine may be running several times at once.
    pub fn of_process(&self, id: u32) -> Self {
        Self::new(&self.log, &format!("{}[{id}]", self.label))
    }

    pub fn sent(&self, line: &str) {
        self.log.sent(&format!("{} {line}", self.label));
    }

    pub fn received(&self, line: &str) {
        self.log.received(&format!("{} {line}", self.label));
    }

    pub fn note(&self, text: impl Display) {
        self.log.note(format_args!("{} {text}", self.label));
    }
}

impl Debug for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Traffic").field(&self.label).finish()
    }
}
