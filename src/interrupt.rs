//! Ctrl-C. The first asks the command to keep what is finished, and a second ends it at once.

use anyhow::Context;
use outflank_engine::Stop;

use crate::exit::INTERRUPTED;

/// A signal that Ctrl-C raises. A process can have only one.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::new();
    let signal = stop.clone();
    let handler = move || match signal.is_raised() {
        false => signal.raise(),
        true => std::process::exit(INTERRUPTED.into()),
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")?;
    Ok(stop)
}
