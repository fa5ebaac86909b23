//! A timed record of both directions, for reporting a fault between a GUI and the engine.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

type Sink = Mutex<Box<dyn Write + Send>>;

/// A log whose lines each have the process id, the seconds since it was opened, and `>` for a line
/// received, `<` for one sent or `#` for a note. Clones share it, and the default one records nothing.
#[derive(Clone, Default, derive_more::Debug)]
pub struct Log {
    #[debug(skip)]
    sink: Option<(Arc<Sink>, Instant)>,
    /// Whose lines these are, where several engines share the log.
    label: String,
}

impl Log {
    /// A log that writes to `sink`, starting with the version and the time of day.
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        let sink: Arc<Sink> = Arc::new(Mutex::new(Box::new(sink)));
        let log = Self { sink: Some((sink, Instant::now())), label: String::new() };
        let now = humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        log.note(format_args!("{} {} started at {now}", crate::NAME, crate::VERSION));
        log
    }

    /// Whether a file that starts with these bytes is a log.
    pub fn is_start_of_log(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        let first_words: Vec<_> = start.split_whitespace().take(3).collect();
        matches!(first_words[..], [process, seconds, "#" | "<" | ">"]
            if process.parse::<u32>().is_ok() && seconds.parse::<f64>().is_ok())
    }

    /// Records something that is not part of the talk.
    pub fn note(&self, text: impl Display) {
        text.to_string().lines().for_each(|line| self.record('#', line));
    }

    /// The same log, with `label` before each line.
    pub fn labelled(&self, label: &str) -> Self {
        Self { sink: self.sink.clone(), label: format!("{label} ") }
    }

    /// Records a line that came in.
    pub fn received(&self, line: &str) {
        self.record('>', line);
    }

    /// Records lines that went out.
    pub fn sent(&self, lines: &str) {
        lines.lines().for_each(|line| self.record('<', line));
    }

    fn record(&self, mark: char, text: &str) {
        let Some((sink, start)) = &self.sink else { return };
        let mut sink = sink.lock().unwrap_or_else(PoisonError::into_inner);
        // A GUI may start several engines on one file: so the process id, and one write a line.
        let (process, seconds) = (std::process::id(), start.elapsed().as_secs_f64());
        let line = format!("{process} {seconds:10.4} {mark} {}{text}\n", self.label);
        // A full disk is no reason to lose the game.
        sink.write_all(line.as_bytes()).and_then(|()| sink.flush()).ok();
    }
}
