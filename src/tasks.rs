//! Runs the tasks of a study side by side, one on each thread, with a progress bar.

use std::convert::Infallible;

use outflank_engine::batch::side_by_side;
use outflank_engine::{Engine, EngineError, Stop};
use outflank_study::Task;

use crate::options::EngineOptions;

pub struct Workers<'a> {
    engines: Vec<Engine>,
    stop: &'a Stop,
}

impl<'a> Workers<'a> {
    pub fn new(options: &EngineOptions, stop: &'a Stop) -> Result<Self, EngineError> {
        Ok(Self { engines: options.options().engine_per_thread()?, stop })
    }

    pub fn run(&mut self, step: &'static str, tasks: Vec<&mut dyn Task>) {
        let bar =
            crate::progress::bar("{msg} {wide_bar} {pos}/{len}, {eta} left ").with_message(step);
        bar.set_length(tasks.len() as u64);
        let run = |engine: &mut Engine, task: &mut dyn Task| task.run(engine, self.stop);
        let Ok(()) = side_by_side(&mut self.engines, tasks, self.stop, run, |()| {
            bar.inc(1);
            Ok::<(), Infallible>(())
        });
    }
}
