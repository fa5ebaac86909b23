//! An engine's process: lines in, timed lines out, and no wait without an end.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, select_biased};
use outflank_engine::Stop;
use outflank_protocol::Log;
use outflank_records::lines::{self, Message};

use super::Fault;
use super::fault::excerpt;
use super::process_group::ProcessGroup;
use crate::Entrant;

/// An engine that is this far ahead of the driver waits, so that a flood cannot fill memory.
const QUEUED_LINES: usize = 256;
/// How often a wait wakes to see that the engine and the driver itself have kept running.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// A wait that oversleeps by this much means that the driver was suspended, as by Ctrl-Z.
const SUSPENSION: Duration = Duration::from_millis(250);
/// How long an engine gets to save its files after `quit`.
const QUIT_TIME: Duration = Duration::from_secs(2);
/// How long the exit status and the last words of a dying engine are waited for.
const LAST_WORDS_TIME: Duration = Duration::from_millis(250);

/// A command that awaits its answer.
pub(super) struct Request<'a> {
    pub command: &'a str,
    /// `None` unless the engine may think.
    thinking_time: Option<Duration>,
    sent: Instant,
    last_awake: Instant,
    /// How long the line last received took.
    pub elapsed: Duration,
}

impl Request<'_> {
    /// Leaves out of the time any long stretch in which the driver itself did not run.
    fn wake_after(&mut self, sleep: Duration) {
        let now = Instant::now();
        let overslept = (now - self.last_awake).saturating_sub(sleep);
        if overslept > SUSPENSION {
            self.sent += overslept;
        }
        self.last_awake = now;
    }
}

pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Message>,
    /// Gets the last line of standard error when that closes.
    last_error: Receiver<String>,
    last_output: String,
    patience: Duration,
    stop: Stop,
    /// Whether the engine is worth asking to quit.
    responsive: bool,
    pub log: Log,
    _group: ProcessGroup,
}

impl Process {
    pub(super) fn spawn(
        entrant: &Entrant,
        patience: Duration,
        stop: &Stop,
        log: &Log,
    ) -> io::Result<Self> {
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let mut command = entrant.command()?;
        command.stdin(Stdio::piped()).stdout(stdout_end).stderr(stderr_end);
        let (mut child, group) = ProcessGroup::spawn(&mut command)?;
        // One engine may be running several times at once.
        let log = log.labelled(&format!("{}[{}]", entrant.name, child.id()));
        log.note(format_args!("started as {}", entrant.describe()));

        let (line_sender, output) = bounded(QUEUED_LINES);
        let (error_sender, last_error) = bounded(1);
        let (of_output, of_errors) = (log.clone(), log.clone());
        thread::Builder::new().spawn(move || forward_lines(stdout, &line_sender, &of_output))?;
        thread::Builder::new().spawn(move || error_sender.send(last_line(stderr, &of_errors)))?;
        Ok(Self {
            input: child.stdin.take(),
            child,
            output,
            last_error,
            last_output: String::new(),
            patience,
            stop: stop.clone(),
            responsive: true,
            log,
            _group: group,
        })
    }

    /// Sends a line. It cannot block: an answer is awaited long before the pipe could fill.
    pub(super) fn send(&mut self, command: &str) -> Result<(), Fault> {
        self.log.sent(command);
        self.write(command)
    }

    fn write(&mut self, command: &str) -> Result<(), Fault> {
        let line = format!("{command}\n");
        match self.input.as_mut().map(|input| input.write_all(line.as_bytes())) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.cause_of_death()),
        }
    }

    /// Sends a command and starts timing its answer.
    pub(super) fn request<'a>(
        &mut self,
        command: &'a str,
        thinking_time: Option<Duration>,
    ) -> Result<Request<'a>, Fault> {
        self.log.sent(command);
        let sent = Instant::now();
        self.write(command)?;
        Ok(Request { command, thinking_time, sent, last_awake: sent, elapsed: Duration::ZERO })
    }

    /// The next line, trimmed, if it comes in the time that `request` allows.
    pub(super) fn receive(&mut self, request: &mut Request) -> Result<String, Fault> {
        let line = self.next_line(request).inspect_err(|_| self.responsive = false)?;
        if line.too_long {
            self.responsive = false;
            return Err(Fault::garbage(request.command, "a line of over 1 MiB"));
        }
        if !line.text.is_empty() {
            self.last_output.clone_from(&line.text);
        }
        Ok(line.text)
    }

    fn next_line(&mut self, request: &mut Request) -> Result<Message, Fault> {
        let limit = request.thinking_time.unwrap_or(self.patience);
        let mut has_exited = false;
        loop {
            let sleep = limit.saturating_sub(request.last_awake - request.sent).min(HEARTBEAT);
            let received = select_biased! {
                recv(self.stop.channel()) -> _ => return Err(Fault::Stopped),
                recv(self.output) -> line => line.map_err(RecvTimeoutError::from),
                default(sleep) => Err(RecvTimeoutError::Timeout),
            };
            request.wake_after(sleep);
            match received {
                Ok(line) => {
                    let elapsed = line.arrived.saturating_duration_since(request.sent);
                    request.elapsed =
                        Duration::new(elapsed.as_secs(), elapsed.subsec_micros() * 1000);
                    if request.elapsed <= limit {
                        return Ok(line);
                    }
                    break;
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.cause_of_death()),
                // A child of the engine can keep the pipe open after the engine is gone.
                Err(RecvTimeoutError::Timeout) if has_exited => return Err(self.cause_of_death()),
                Err(RecvTimeoutError::Timeout) if sleep.is_zero() => break,
                Err(RecvTimeoutError::Timeout) => {
                    has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
                }
            }
        }
        Err(match request.thinking_time {
            Some(_) => Fault::OutOfTime(limit),
            None => Fault::Silent { command: excerpt(request.command), limit },
        })
    }

    /// Finds out how the engine ended and what it said last.
    fn cause_of_death(&mut self) -> Fault {
        self.responsive = false;
        let deadline = Instant::now() + LAST_WORDS_TIME;
        let mut last_words = self.last_error.recv_deadline(deadline).unwrap_or_default();
        if last_words.is_empty() {
            last_words = self.last_output_before(deadline);
        }
        let ending = loop {
            match self.child.try_wait() {
                Ok(Some(status)) => break format!("ended ({status})"),
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                _ => break "closed its pipe".to_string(),
            }
        };
        Fault::Died(match excerpt(&last_words).as_str() {
            "" => ending,
            words => format!("{ending} after saying {words:?}"),
        })
    }

    /// Reads on until the output ends or `deadline` passes.
    fn last_output_before(&mut self, deadline: Instant) -> String {
        while let Ok(line) = self.output.recv_deadline(deadline)
            && line.arrived < deadline
        {
            if !line.text.is_empty() {
                self.last_output = line.text;
            }
        }
        std::mem::take(&mut self.last_output)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both protocols have `quit`.
        if self.responsive && self.send("quit").is_ok() {
            self.input = None;
            self.last_output_before(Instant::now() + QUIT_TIME);
        }
        let _ = self.child.kill();
        if let Ok(status) = self.child.wait() {
            self.log.note(format_args!("ended ({status})"));
        }
    }
}

fn forward_lines(stream: impl Read, sender: &Sender<Message>, log: &Log) {
    let mut lines =
        lines::read(stream).map_while(Result::ok).inspect(|line| log.received(&line.text));
    let _ = lines.try_for_each(|line| sender.send(line));
}

/// Drains `stream`. Rust's panics end with a note on backtraces, which would hide the cause.
fn last_line(stream: impl Read, log: &Log) -> String {
    let lines = lines::read(stream).map_while(Result::ok).map(|line| line.text);
    let lines = lines.inspect(|text| log.note(format_args!("stderr: {text}")));
    lines.filter(|text| !text.is_empty() && !text.starts_with("note: ")).last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspended_driver_does_not_charge_the_engine() {
        let sent = Instant::now();
        let elapsed = Duration::ZERO;
        let mut request =
            Request { command: "go", thinking_time: None, sent, last_awake: sent, elapsed };
        thread::sleep(HEARTBEAT + 2 * SUSPENSION);
        request.wake_after(HEARTBEAT);
        assert_eq!(request.last_awake - request.sent, HEARTBEAT);
    }

    #[test]
    fn last_words_survive_bad_bytes_and_blank_lines() {
        assert_eq!(
            last_line(&b"loading\r\nno \xff weights\r\n\r\n"[..], &Log::default()),
            "no \u{fffd} weights"
        );
    }
}
