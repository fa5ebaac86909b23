//! What an object keeps between calls, safely across threads and forks.

use std::sync::{Mutex, PoisonError};
use std::{mem, process};

use pyo3::prelude::*;

/// A value that one call at a time takes out. A call that finds none makes its own, so no call ever
/// waits. The mutex is held only with the interpreter's lock, and so never during a fork.
pub struct Slot<T>(Mutex<Option<Owned<T>>>);

/// A value and the process that made it.
struct Owned<T>(Option<T>, u32);

impl<T> Slot<T> {
    pub fn new(value: Option<T>) -> Self {
        Self(Mutex::new(Some(Owned(value, process::id()))))
    }

    /// Leaves `value` here, and returns what this process had left before.
    pub fn replace(&self, _: Python, value: Option<T>) -> Option<T> {
        let new = Owned(value, process::id());
        let old = self.0.lock().unwrap_or_else(PoisonError::into_inner).replace(new);
        old.filter(|old| old.1 == process::id())?.0.take()
    }

    /// Gives `work` the value, or else the one that `make` makes, and keeps it afterwards.
    pub fn lend<R>(
        &self,
        py: Python,
        make: impl FnOnce() -> PyResult<T>,
        work: impl FnOnce(&mut T) -> PyResult<R>,
    ) -> PyResult<R> {
        let mut value = self.replace(py, None).map_or_else(make, Ok)?;
        let result = work(&mut value);
        self.replace(py, Some(value));
        result
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // A fork copies no threads, so the child would wait for ever for an engine's to end.
        if self.1 != process::id() {
            mem::forget(self.0.take());
        }
    }
}
