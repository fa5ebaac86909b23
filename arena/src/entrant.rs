//! An engine of a match, and how it is started.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use outflank_engine::{Position, TimeControl};

use crate::error::require;
use crate::{Error, Openings};

const MAX_DEPTH: u32 = 60;

/// A protocol in which an engine can be driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// NBoard, version 2.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
}

/// An engine as it takes part in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Its name in the games and the report.
    pub name: String,
    /// The protocol that it speaks.
    pub protocol: Protocol,
    /// The program to run. No shell reads it.
    pub program: String,
    /// The program's arguments.
    pub args: Vec<String>,
    /// The folder to run it in, where a relative program is looked for first.
    pub dir: Option<String>,
    /// Variables added to its environment.
    pub env: Vec<(String, String)>,
    /// A depth limit. Only NBoard has one.
    pub depth: Option<u32>,
    /// Its time for each game, or `None` to leave it untimed.
    pub clock: Option<TimeControl>,
}

impl Entrant {
    /// An engine with no arguments, no depth limit and 30 minutes a game.
    pub fn new(name: impl Into<String>, protocol: Protocol, program: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            protocol,
            program: program.into(),
            args: Vec::new(),
            dir: None,
            env: Vec::new(),
            depth: None,
            clock: Some(TimeControl::default()),
        }
    }

    pub(crate) fn command(&self) -> io::Result<Command> {
        if self.dir.as_ref().is_some_and(|dir| !Path::new(dir).is_dir()) {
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
    pub(crate) fn resolved_program(&self) -> io::Result<PathBuf> {
        let exists =
            |path: &Path| path.is_file() || cfg!(windows) && path.with_extension("exe").is_file();
        let program = Path::new(&self.program);
        match self.dir.as_ref().map(|dir| Path::new(dir).join(program)) {
            Some(inside) if exists(&inside) => path::absolute(inside),
            Some(_) if program.components().count() > 1 => path::absolute(program),
            _ => Ok(program.to_owned()),
        }
    }

    /// The program and its folder, for a message.
    pub(crate) fn describe(&self) -> String {
        match &self.dir {
            Some(dir) => format!("{} in {dir}", self.program),
            None => self.program.clone(),
        }
    }

    pub(crate) fn validate(&self, openings: &Openings) -> Result<(), Error> {
        let name = &self.name;
        let is_printable = !name.trim().is_empty() && !name.contains(char::is_control);
        require(is_printable, format!("{name:?} will not do as an engine's name"))?;
        let require = |holds, why: &str| require(holds, format!("engine {name}: {why}"));
        require(
            self.depth.is_none_or(|depth| (1..=MAX_DEPTH).contains(&depth)),
            &format!("the depth must be from 1 to {MAX_DEPTH}"),
        )?;
        require(
            self.clock.is_none_or(|clock| clock.period().is_none() && clock.main().as_millis() > 0),
            "a clock must be a main time of 1 ms or more, with an optional increment",
        )?;
        if self.protocol == Protocol::Gtp {
            require(
                openings.all_start_among(&[Position::START, Position::MIRRORED]),
                "GTP cannot set up a board, so the openings must be moves from the standard start or the mirrored one",
            )?;
        }
        Ok(())
    }
}
