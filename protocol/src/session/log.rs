//! A timed record of both directions, for reporting a fault between a GUI and the engine.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

type Sink = Mutex<Box<dyn Write + Send>>;

/// A handle on the log. The default one records nothing.
#[derive(Clone, Default)]
pub(crate) struct Log(Option<(Arc<Sink>, Instant)>);

impl Log {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        let log = Self(Some((Arc::new(Mutex::new(Box::new(sink))), Instant::now())));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        log.note(&format!("Outflank {} started at Unix time {now}", crate::VERSION));
        log
    }

    pub fn received(&self, line: &str) {
        self.record('>', line);
    }

    pub fn sent(&self, lines: &str) {
        lines.lines().for_each(|line| self.record('<', line));
    }

    pub fn note(&self, text: &str) {
        self.record('#', text);
    }

    fn record(&self, mark: char, text: &str) {
        let Some((sink, start)) = &self.0 else { return };
        let mut sink = sink.lock().unwrap_or_else(PoisonError::into_inner);
        // A GUI may start several engines on one file: so the process id, and one write a line.
        let (process, seconds) = (std::process::id(), start.elapsed().as_secs_f64());
        let line = format!("{process} {seconds:10.4} {mark} {text}\n");
        // A full disk is no reason to lose the game.
        sink.write_all(line.as_bytes()).and_then(|()| sink.flush()).ok();
    }
}
