//! What the table, the tree and the thread pool synchronise with: the standard types, or for the tests that try
//! every order of events, loom's.

#[cfg(not(all(test, feature = "loom")))]
use std as source;

#[cfg(all(test, feature = "loom"))]
use loom as source;
pub(crate) use source::sync::{Condvar, Mutex, MutexGuard, atomic};
pub(crate) use source::thread::yield_now;

/// A fence between atomic accesses. WebAssembly has those in order already, and its only fence is
/// a full one, which cost 5% of a search.
#[inline(always)]
pub(crate) fn fence(order: atomic::Ordering) {
    if cfg!(not(target_family = "wasm")) {
        atomic::fence(order);
    }
}

/// Nothing is left half-changed by a panic, so a poisoned lock is still good.
#[inline(always)]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
