//! The engine as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use outflank_engine::Game;
use outflank_records::transcript;

/// Turns a hang into a failure. No test depends on speed.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A small engine with no book, whatever the environment says.
pub fn outflank(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("OUTFLANK_") {
            command.env_remove(name);
        }
    }
    let small = [("OUTFLANK_THREADS", "1"), ("OUTFLANK_HASH", "4"), ("OUTFLANK_NO_BOOK", "1")];
    // Each console has a folder of its own for unsaved games, and none has the user's.
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    let (tests, number) = (std::process::id(), STARTED.fetch_add(1, Ordering::Relaxed));
    let data = format!("{}/{tests}-{number}", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments).envs(small).env("OUTFLANK_DATA", data);
    command
}

/// Every line that the engine prints when `input` is all that it gets.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start(arguments);
    client.send_bytes(input.as_ref());
    client.finish()
}

pub fn game(moves: &str) -> Game {
    transcript::parse(moves).unwrap()
}

pub struct Client {
    child: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        Self::spawn(outflank(arguments))
    }

    /// Standard error is merged into the output, as NBoard does.
    pub fn spawn(mut command: Command) -> Self {
        let (output, end) = std::io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(end.try_clone().unwrap()).stderr(end);
        let child = command.spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            lines.push(self.line().unwrap_or_else(|| panic!("no {prefix:?} after {lines:?}")));
        }
        lines
    }

    /// The next line that starts with `prefix`.
    pub fn expect(&mut self, prefix: &str) -> String {
        self.until(prefix).pop().unwrap()
    }

    /// Sends a GTP command, and returns the reply without its last blanks.
    pub fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.reply()
    }

    pub fn reply(&mut self) -> String {
        let lines = std::iter::from_fn(|| self.line().filter(|line| !line.is_empty()));
        lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    /// Ends the input, and returns the rest of the output.
    pub fn finish(mut self) -> Vec<String> {
        self.child.stdin.take();
        self.await_exit()
    }

    /// Returns the rest of the output of an engine that must end by itself, and succeed.
    pub fn await_exit(mut self) -> Vec<String> {
        let lines: Vec<String> = std::iter::from_fn(|| self.line()).collect();
        assert!(self.child.wait().unwrap().success(), "{lines:?}");
        lines
    }

    fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine is silent");
        line.ok()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
