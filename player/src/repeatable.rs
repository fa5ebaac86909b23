//! Searches whose results depend on nothing that came before.

use crossbeam_channel::{Receiver, Sender, unbounded};
use outflank_engine::{Engine, EngineError, Options};

use crate::Goal;

/// Engines of one thread that remember no earlier search. Any number of threads can borrow one.
pub struct FreshEngines {
    options: Options,
    largest_mb: usize,
    /// Those with the smallest table are used again: making one takes longer than their searches.
    spare: (Sender<Engine>, Receiver<Engine>),
}

impl FreshEngines {
    /// Engines with the instruction set of `options`, and tables of at most `largest_mb`.
    pub fn new(options: Options, largest_mb: usize) -> Self {
        Self { options: options.threads(1), largest_mb, spare: unbounded() }
    }

    /// Gives `work` an engine whose table suits `goal` in a position with so many `empties`.
    pub fn lend<T>(
        &self,
        goal: &Goal,
        empties: u32,
        work: impl FnOnce(&mut Engine) -> T,
    ) -> Result<T, EngineError> {
        let table_mb = goal.own_table_mb(empties);
        let new = || Engine::new(self.options.hash_mb(table_mb.min(self.largest_mb)));
        if table_mb > 1 {
            return Ok(work(&mut new()?));
        }
        let mut engine = self.spare.1.try_recv().or_else(|_| new())?;
        let result = work(&mut engine);
        engine.clear();
        _ = self.spare.0.send(engine);
        Ok(result)
    }
}
