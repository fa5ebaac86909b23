//! An engine with its own constants and weights, beside others in one process.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use outflank_engine::tuning::{Network, apply_environment, engine_with, ideal_time, tunable};
use outflank_engine::{Analysis, Board, Engine, Limits, Options};
use rayon::prelude::*;

use crate::files;

const HASH_MB: usize = 512;

/// How a variant differs from the defaults.
#[derive(Clone, Default)]
pub struct Settings {
    pub constants: Vec<(&'static AtomicI32, i32)>,
    network: Option<&'static Network>,
    threads: Option<usize>,
}

impl Settings {
    /// Reads `name=value,name=value`. Besides the constants there are `threads`, and `weights`, a file.
    pub fn parse(text: &str) -> Result<Self> {
        let mut settings = Self::default();
        for setting in text.split_terminator(',') {
            match setting.split_once('=').context("a setting is name=value")? {
                ("weights", path) => {
                    let weights = files::read_weights(Path::new(path))?;
                    settings.network = Some(Box::leak(Box::new(Network::new(&weights))));
                }
                ("threads", count) => settings.threads = Some(count.parse()?),
                (name, value) => settings.constants.push((
                    tunable(name).with_context(|| format!("no constant is called {name}"))?,
                    value.parse().with_context(|| format!("{name} takes a whole number"))?,
                )),
            }
        }
        Ok(settings)
    }

    /// Does `work` with the constants in force. They are global, so variants must take turns.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        // First, or OUTFLANK_TUNE would be undone along with the variant's own settings.
        apply_environment();
        let swap = |&(constant, value): &(&AtomicI32, i32)| constant.swap(value, Relaxed);
        let defaults: Vec<i32> = self.constants.iter().map(swap).collect();
        let result = work();
        for (&(constant, _), default) in self.constants.iter().zip(defaults).rev() {
            constant.store(default, Relaxed);
        }
        result
    }

    fn engine(&self, options: Options) -> Result<Engine> {
        let options = self.threads.into_iter().fold(options, Options::threads);
        Ok(engine_with(options, self.network.unwrap_or(apply_environment()))?)
    }

    /// Does `work` on each board with an engine as good as new, on every core.
    pub fn map_each<T: Send>(
        &self,
        boards: &[Board],
        work: impl Fn(&mut Engine, Board) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.apply(|| {
            let engines = (0..rayon::current_num_threads())
                .map(|_| self.engine(Options::new().threads(1).hash_mb(HASH_MB)).map(Mutex::new))
                .collect::<Result<Vec<_>>>()?;
            let each = |&board: &Board| {
                let own = &engines[rayon::current_thread_index().unwrap_or(0)];
                let mut engine = own.lock().expect("no search panics");
                engine.clear();
                work(&mut engine, board)
            };
            Ok(boards.par_iter().with_max_len(1).map(each).collect())
        })
    }
}

pub struct Variant {
    settings: Settings,
    engine: Engine,
    /// What its searches have taken so far. `seconds` are the processor's, so other jobs matter less.
    pub nodes: u64,
    pub seconds: f64,
    pub wall_seconds: f64,
}

impl Variant {
    pub fn new(settings: &Settings, options: Options) -> Result<Self> {
        let engine = settings.apply(|| settings.engine(options))?;
        Ok(Self { settings: settings.clone(), engine, nodes: 0, seconds: 0.0, wall_seconds: 0.0 })
    }

    /// The mean number of threads that had work, over time, if there are more than cores.
    pub fn busy_threads(&self) -> Option<f64> {
        ideal_time(&self.engine).map(|time| self.nodes as f64 / time)
    }

    pub fn search(&mut self, board: Board, limits: &Limits) -> Analysis {
        let (start, wall) = (ProcessTime::now(), Instant::now());
        let analysis = self.settings.apply(|| self.engine.search(board, limits));
        self.seconds += start.elapsed().as_secs_f64();
        self.wall_seconds += wall.elapsed().as_secs_f64();
        self.nodes += analysis.nodes;
        analysis
    }
}
