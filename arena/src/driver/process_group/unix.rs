//! The engine joins the process group of a watchdog, which kills the group when its input ends.
//!
//! Linux's parent-death signal would miss an engine behind a wrapper script, and macOS has none.
//! A group of its own also keeps the terminal's Ctrl-C from the engine, where it would look like a
//! crash.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A constant: nothing of the engine's command ever reaches this shell.
const WATCHDOG: &str = "trap '' HUP INT TERM; read line; kill -s KILL 0";

/// Kills the engine's process group when dropped.
pub(crate) struct ProcessGroup {
    watchdog: Child,
}

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|cause| io::Error::other(format!("no watchdog (/bin/sh): {cause}")))?;
        let group = Self { watchdog };
        let engine = command.process_group(group.watchdog.id() as i32).spawn()?;
        Ok((engine, group))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the watchdog's input first.
        let _ = self.watchdog.wait();
    }
}
