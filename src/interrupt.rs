//! Ctrl-C, and the signals by which a scheduler or a closed terminal stops a job. Each asks the
//! command to keep what is finished, and a second Ctrl-C ends it at once.

use std::process;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use outflank_engine::Stop;

use crate::exit::INTERRUPTED;

/// Set once the command has work to keep.
static STOP: OnceLock<Stop> = OnceLock::new();

/// Has Ctrl-C, SIGTERM and SIGHUP end the program at once, with no unfinished save left behind.
pub fn exit_on_ctrl_c() -> anyhow::Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if !IS_LISTENING.swap(true, Ordering::Relaxed) {
        listen().context("cannot catch Ctrl-C")?;
    }
    Ok(())
}

/// From now on they raise the stop that is returned.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = STOP.get_or_init(Stop::new).clone();
    exit_on_ctrl_c().map(|()| stop)
}

/// A command that `may_wait` for a pipe would not see a stop. It prints each answer at once, and so
/// loses nothing by an exit.
pub fn stop_unless_waiting(may_wait: bool) -> anyhow::Result<Stop> {
    if may_wait { exit_on_ctrl_c().map(|()| Stop::new()) } else { stop_on_ctrl_c() }
}

fn interrupt(is_repeated: bool) {
    match STOP.get() {
        Some(stop) if !is_repeated => stop.raise(),
        _ => {
            outflank_save::discard_drafts();
            process::exit(INTERRUPTED.into());
        }
    }
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    /// `timeout` signals a process and then its group, which is one request and not two.
    const ECHO: Duration = Duration::from_millis(50);

    // Whoever starts a job with `nohup` wants it to outlive the terminal.
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let listener = move || {
        let mut first = None;
        for signal in &mut signals {
            interrupt(first.get_or_insert_with(Instant::now).elapsed() > ECHO && signal == SIGINT);
        }
    };
    std::thread::Builder::new().spawn(listener).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| interrupt(STOP.get().is_some_and(Stop::is_raised)))
}
