//! Ctrl-C, and the signals by which a scheduler or a closed terminal stops a job. Each asks the
//! command to keep what is finished, and a second Ctrl-C ends it at once.

use std::process;

use anyhow::Context;
use outflank_engine::Stop;

use crate::exit::INTERRUPTED;

/// A signal that Ctrl-C, SIGTERM and SIGHUP raise. A process can have only one.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    listen(stop.clone()).context("cannot catch Ctrl-C")?;
    Ok(stop)
}

#[cfg(unix)]
fn listen(stop: Stop) -> std::io::Result<()> {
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
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO && signal == SIGINT {
                process::exit(INTERRUPTED.into());
            }
            stop.raise();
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
fn listen(stop: Stop) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(move || match stop.is_raised() {
        false => stop.raise(),
        true => process::exit(INTERRUPTED.into()),
    })
}
