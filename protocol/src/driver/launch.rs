//! How an engine is started.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use outflank_engine::Stop;

use crate::Log;

/// A protocol in which an engine can be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// NBoard, version 2.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
}

/// An engine's command, and how to treat the engine once it runs. No shell reads the command.
///
/// ```
/// use outflank_protocol::driver::{Launch, Protocol};
///
/// let ntest = Launch::new(Protocol::NBoard, "./ntest").args(["x"]).dir("../ntest").depth(14);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Launch {
    pub(super) protocol: Protocol,
    program: PathBuf,
    args: Vec<OsString>,
    dir: Option<PathBuf>,
    env: Vec<(OsString, OsString)>,
    pub(super) depth: Option<u32>,
    pub(super) patience: Duration,
    pub(super) stop: Stop,
    pub(super) log: Log,
}

impl Launch {
    /// Runs `program` with no arguments, in this process's folder and environment.
    pub fn new(protocol: Protocol, program: impl Into<PathBuf>) -> Self {
        Self {
            protocol,
            program: program.into(),
            args: Vec::new(),
            dir: None,
            env: Vec::new(),
            depth: None,
            patience: Duration::from_secs(30),
            stop: Stop::new(),
            log: Log::default(),
        }
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Runs the engine in `dir`. A relative program is looked for there first.
    pub fn dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), ..self }
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Limits the engine's depth. Only NBoard can.
    pub fn depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Allows `time`, in place of 30 s, for starting and for each answer that is not a move.
    pub fn patience(self, time: Duration) -> Self {
        Self { patience: time, ..self }
    }

    /// Ends any wait for the engine with [`Fault::Stopped`](super::Fault) once `stop` is raised.
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Records in `log` every line to and from the engine, its standard error included, under
    /// `name` and its process id.
    pub fn logged(self, log: &Log, name: &str) -> Self {
        Self { log: log.labelled(name), ..self }
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        if self.dir.as_ref().is_some_and(|dir| !dir.is_dir()) {
            return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such folder"));
        }
        let mut command = Command::new(self.resolved_program()?);
        command.args(&self.args).envs(self.env.iter().cloned());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// Systems disagree on what a relative path means once the folder changes, so it is settled here.
    fn resolved_program(&self) -> io::Result<PathBuf> {
        let exists =
            |path: &Path| path.is_file() || cfg!(windows) && path.with_extension("exe").is_file();
        match self.dir.as_ref().map(|dir| dir.join(&self.program)) {
            Some(inside) if exists(&inside) => path::absolute(inside),
            Some(_) if self.program.components().count() > 1 => path::absolute(&self.program),
            _ => Ok(self.program.clone()),
        }
    }

    pub(super) fn describe(&self) -> String {
        match &self.dir {
            Some(dir) => format!("{} in {}", self.program.display(), dir.display()),
            None => self.program.display().to_string(),
        }
    }
}
