//! Driving a GTP engine, in the spelling that all of them accept: `play black f5`, and no passes.

use std::time::Duration;

use outflank_engine::{Clock, Color, Move, Position, Square, TimeControl};

use super::process::Process;
use super::{Client, Fault, Reply};

pub(super) struct Gtp {
    engine: Process,
    /// The engine has played its last answer already, and must not be told of it.
    awaits_echo: bool,
    /// The side whose pass has just been left out.
    silent_pass: Option<Color>,
    /// The game has the mirrored start, so the engine plays its mirror image from the standard one.
    is_mirrored: bool,
}

/// The first line of a response, without its `=` or `?`.
struct Response {
    accepted: bool,
    text: String,
    time: Duration,
}

impl Response {
    fn or_fault(self, command: &str) -> Result<Self, Fault> {
        match self.accepted {
            true => Ok(self),
            false => Err(Fault::garbage(command, &format!("? {}", self.text))),
        }
    }
}

impl Gtp {
    pub(super) fn greet(mut engine: Process) -> Result<Self, Fault> {
        // Some engines print a banner, although the protocol forbids it.
        let mut request = engine.request("protocol_version", None)?;
        while !engine.receive(&mut request)?.starts_with(['=', '?']) {}
        while !engine.receive(&mut request)?.is_empty() {}
        let mut dialogue =
            Self { engine, awaits_echo: false, silent_pass: None, is_mirrored: false };
        dialogue.suggest("set_game Othello")?;
        dialogue.suggest("boardsize 8").map(|()| dialogue)
    }

    /// One of the game's squares as the engine sees it, or the other way round.
    fn translate(&self, square: Square) -> Square {
        Square::at(7 - square.column(), square.row()).filter(|_| self.is_mirrored).unwrap_or(square)
    }

    /// Sends `play` or `genmove`. An engine that refuses it after a pass is told of the pass.
    fn advance(
        &mut self,
        command: &str,
        thinking_time: Option<Duration>,
    ) -> Result<Response, Fault> {
        let mut response = self.exchange(command, thinking_time)?;
        if let Some(passer) = self.silent_pass.take()
            && !response.accepted
        {
            self.suggest(&format!("play {} pass", name(passer)))?;
            response = self.exchange(command, thinking_time)?;
        }
        response.or_fault(command)
    }

    /// Sends a command that an engine is free not to know.
    fn suggest(&mut self, command: &str) -> Result<(), Fault> {
        self.exchange(command, None).map(drop)
    }

    fn exchange(
        &mut self,
        command: &str,
        thinking_time: Option<Duration>,
    ) -> Result<Response, Fault> {
        let mut request = self.engine.request(command, thinking_time)?;
        let mut line = String::new();
        while line.is_empty() {
            line = self.engine.receive(&mut request)?;
        }
        let text = line.strip_prefix(['=', '?']).ok_or_else(|| Fault::garbage(command, &line))?;
        let response = Response {
            accepted: line.starts_with('='),
            text: text.trim().into(),
            time: request.elapsed,
        };
        while !self.engine.receive(&mut request)?.is_empty() {}
        Ok(response)
    }
}

impl Client for Gtp {
    fn engine(&self) -> &Process {
        &self.engine
    }

    fn new_game(&mut self, start: Position, control: Option<TimeControl>) -> Result<(), Fault> {
        if ![Position::START, Position::MIRRORED].contains(&start) {
            return Err(Fault::Unsupported("GTP cannot set up a position"));
        }
        (self.awaits_echo, self.silent_pass) = (false, None);
        self.is_mirrored = start == Position::MIRRORED;
        self.exchange("clear_board", None)?.or_fault("clear_board")?;
        // GTP has no increment, and its usual stand-in means "no limit" to most engines. The
        // increment shows in `time_left` instead.
        control.map_or(Ok(()), |control| {
            self.suggest(&format!("time_settings {} 0 0", control.main().as_secs().max(1)))
        })
    }

    fn observe(&mut self, color: Color, turn: Move, _: Duration) -> Result<(), Fault> {
        if std::mem::take(&mut self.awaits_echo) {
            return Ok(());
        }
        match turn {
            Move::Pass => self.silent_pass = Some(color),
            Move::Place(square) => {
                let square = self.translate(square);
                self.advance(&format!("play {} {square}", name(color)), None)?;
            }
        }
        Ok(())
    }

    fn go(&mut self, color: Color, clock: Option<Clock>, limit: Duration) -> Result<Reply, Fault> {
        if let Some(clock) = clock {
            let seconds = clock.main_left().as_secs();
            self.suggest(&format!("time_left {} {seconds} 0", name(color)))?;
        }
        let command = format!("genmove {}", name(color));
        let Response { text, time, .. } = self.advance(&command, Some(limit))?;
        if text.eq_ignore_ascii_case("resign") {
            return Err(Fault::Resigned);
        }
        let turn: Move =
            text.parse().map_err(|_| Fault::garbage(&command, &format!("= {text}")))?;
        let turn = turn.square().map_or(turn, |square| self.translate(square).into());
        self.awaits_echo = true;
        Ok(Reply { turn, score: None, time })
    }
}

fn name(color: Color) -> String {
    color.to_string().to_lowercase()
}
