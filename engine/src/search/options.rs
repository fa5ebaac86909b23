//! The resources that an engine takes.

use once_cell::sync::Lazy;

use crate::InstructionSet;
use crate::memory::megabytes_available;

/// One thread fills about this much in under a minute.
const HASH_MB_PER_THREAD: usize = 512;
pub(super) const MAX_THREADS: usize = 256;
pub(super) const MAX_HASH_MB: usize = 1 << 19;

/// The threads, memory and instruction set of an [`Engine`](crate::Engine).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) threads: usize,
    hash_mb: Option<usize>,
    pub(super) instructions: InstructionSet,
}

impl Options {
    /// Every core, the fastest instruction set, and a table that may grow to 512 MB for each thread
    /// or a quarter of the memory, whichever is less.
    pub fn new() -> Self {
        Self { threads: cores(), hash_mb: None, instructions: InstructionSet::best() }
    }

    /// Searches on `threads` threads, the caller's included.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Lets the transposition table and the best-first tree grow to `hash_mb` mebibytes together.
    pub fn hash_mb(self, hash_mb: usize) -> Self {
        Self { hash_mb: Some(hash_mb), ..self }
    }

    /// The mebibytes that they may grow to.
    pub(crate) fn most_hash_mb(self) -> usize {
        // Asking the system reads several files.
        static MEMORY_MB: Lazy<usize> = Lazy::new(megabytes_available);
        let by_threads = self.threads.saturating_mul(HASH_MB_PER_THREAD);
        self.hash_mb.unwrap_or_else(|| by_threads.min(*MEMORY_MB / 4).max(1))
    }

    /// Uses this instruction set.
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// The cores that this process may use, up to the most threads that an engine can have.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

/// Why an [`Engine`](crate::Engine) could not be made.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The thread count is out of range.
    #[error("cannot search on {0} threads: the range is 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The table size is out of range.
    #[error("cannot use a {0} MB table: the range is 1 to {MAX_HASH_MB}")]
    HashSize(usize),
    /// The system refused the table's memory.
    #[error("not enough memory for a {0} MB table")]
    OutOfMemory(usize),
    /// The system refused a thread.
    #[error("cannot start a search thread: {0}")]
    Spawn(std::io::Error),
}
