//! `--log`. A GUI hides standard error and the command that it ran, so both go into the log too.

use std::env::{self, consts};
use std::fmt::Display;
use std::panic;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::Context;
use outflank_protocol::Log;
use outflank_save::Appender;

static LOG: OnceLock<Log> = OnceLock::new();

/// Starts appending to the file at `path`, with how the program was started.
pub fn open(path: &Path) -> anyhow::Result<()> {
    let file = Appender::open(path, "a log", Log::is_start_of_log);
    let file = file.with_context(|| format!("cannot open the log {}", path.display()))?;
    LOG.get_or_init(|| Log::new(file.into_file()));

    let arguments: Vec<_> = env::args_os().collect();
    note(format_args!("{arguments:?} on {} {}", consts::OS, consts::ARCH));
    for (name, value) in env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"OUTFLANK_")
            && name != crate::ggs::PASSWORD_VARIABLE
        {
            note(format_args!("{}={}", name.display(), value.display()));
        }
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        note(panic);
        report(panic);
    }));
    Ok(())
}

/// The log, which records nothing unless one was opened.
pub fn get() -> Log {
    LOG.get().cloned().unwrap_or_default()
}

pub fn note(text: impl Display) {
    get().note(text);
}
