//! An engine with its own constants and weights, beside others in one process.

use std::path::Path;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use outflank_engine::tuning::{Network, apply_environment, engine_with, ideal_time, tunable};
use outflank_engine::{Analysis, Board, Engine, Limits, Options};

use crate::files;

/// How a variant differs from the defaults.
#[derive(Clone, Default)]
pub struct Settings {
    pub constants: Vec<(&'static AtomicI32, i32)>,
    network: Option<&'static Network>,
}

impl Settings {
    /// Reads `name=value,name=value`. The name `weights` takes a file.
    pub fn parse(text: &str) -> Result<Self> {
        let mut settings = Self::default();
        for setting in text.split_terminator(',') {
            match setting.split_once('=').context("a setting is name=value")? {
                ("weights", path) => {
                    let weights = files::read_weights(Path::new(path))?;
                    settings.network = Some(Box::leak(Box::new(Network::new(&weights))));
                }
                (name, value) => settings.constants.push((
                    tunable(name).with_context(|| format!("no constant is called {name}"))?,
                    value.parse().with_context(|| format!("{name} takes a whole number"))?,
                )),
            }
        }
        Ok(settings)
    }

    /// Does `work` with the constants in force. They are global, so variants must take turns.
    fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        let swap = |&(constant, value): &(&AtomicI32, i32)| constant.swap(value, Relaxed);
        let defaults: Vec<i32> = self.constants.iter().map(swap).collect();
        let result = work();
        for (&(constant, _), default) in self.constants.iter().zip(defaults).rev() {
            constant.store(default, Relaxed);
        }
        result
    }
}

pub struct Variant {
    settings: Settings,
    engine: Engine,
    /// What its searches have taken so far. The time is the processor's, so other jobs matter less.
    pub nodes: u64,
    pub seconds: f64,
}

impl Variant {
    pub fn new(settings: &Settings, options: Options) -> Result<Self> {
        // First, or OUTFLANK_TUNE would be undone along with the variant's own settings.
        let network = settings.network.unwrap_or(apply_environment());
        let engine = settings.apply(|| engine_with(options, network))?;
        Ok(Self { settings: settings.clone(), engine, nodes: 0, seconds: 0.0 })
    }

    /// The mean number of threads that had work, over time, if there are more than cores.
    pub fn busy_threads(&self) -> Option<f64> {
        ideal_time(&self.engine).map(|time| self.nodes as f64 / time)
    }

    pub fn search(&mut self, board: Board, limits: &Limits) -> Analysis {
        let start = ProcessTime::now();
        let analysis = self.settings.apply(|| self.engine.search(board, limits));
        self.seconds += start.elapsed().as_secs_f64();
        self.nodes += analysis.nodes;
        analysis
    }
}
