//! Exit codes: 0 all done, 1 something failed, 2 wrong usage (which clap reports).
//!
//! Subcommands print with `writeln!(...)?`, never `println!`, which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use clap::error::ErrorKind;
use outflank_engine::Stop;

/// The shell's convention for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// How a subcommand that ran to its end has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Done,
    /// Some input failed and was reported, and the rest was still done.
    Failed,
    /// Ctrl-C cut the work short, and what was finished has been printed or saved.
    Interrupted,
}

impl Status {
    /// Reports a fault, after which the work goes on.
    pub fn fail(&mut self, fault: impl Display) {
        warn(fault);
        *self = Self::Failed;
    }

    /// What `result` holds, unless that is a fault, which is reported.
    pub fn keep<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|fault| self.fail(fault)).ok()
    }

    pub fn unless_stopped(self, stop: &Stop) -> Self {
        if stop.is_raised() { Self::Interrupted } else { self }
    }
}

/// Reports a subcommand's error, if it has one, and gives the exit code.
pub fn code(result: anyhow::Result<Status>) -> u8 {
    match result {
        Ok(Status::Done) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::Interrupted) => INTERRUPTED,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            warn(format_args!("{error:#}"));
            1
        }
    }
}

/// Ends the program as clap's own complaints do.
pub fn wrong_usage(why: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{why}\n")).exit()
}

/// Logs a line and prints it on standard error. If that is closed there is nobody left to tell.
pub fn warn(message: impl Display) {
    crate::log::note(&message);
    let _ = writeln!(io::stderr(), "outflank: {message}");
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
