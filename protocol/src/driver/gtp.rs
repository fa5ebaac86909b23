//! Driving a GTP engine, in the spelling that all of them accept: `play black f5`, and no passes.

use std::time::Duration;

use outflank_engine::{Clock, Color, Move, Position, Square, TimeControl};

use super::process::Process;
use super::{Dialogue, Fault, Reply};

#[derive(Default)]
pub(super) struct Gtp {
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
    /// One of the game's squares as the engine sees it, or the other way round.
    fn translate(&self, square: Square) -> Square {
        Square::at(7 - square.column(), square.row()).filter(|_| self.is_mirrored).unwrap_or(square)
    }

    /// Sends `play` or `genmove`. An engine that refuses it after a pass is told of the pass.
    fn advance(
        &mut self,
        engine: &mut Process,
        command: &str,
        thinking_time: Option<Duration>,
    ) -> Result<Response, Fault> {
        let mut response = exchange(engine, command, thinking_time)?;
        if let Some(passer) = self.silent_pass.take()
            && !response.accepted
        {
            suggest(engine, &format!("play {} pass", name(passer)))?;
            response = exchange(engine, command, thinking_time)?;
        }
        response.or_fault(command)
    }
}

impl Dialogue for Gtp {
    fn greet(&mut self, engine: &mut Process) -> Result<(), Fault> {
        // Some engines print a banner, although the protocol forbids it.
        let mut request = engine.request("protocol_version", None)?;
        while !engine.receive(&mut request)?.starts_with(['=', '?']) {}
        while !engine.receive(&mut request)?.is_empty() {}
        suggest(engine, "set_game Othello")?;
        suggest(engine, "boardsize 8")
    }

    fn new_game(
        &mut self,
        engine: &mut Process,
        start: Position,
        control: Option<TimeControl>,
    ) -> Result<(), Fault> {
        if ![Position::START, Position::MIRRORED].contains(&start) {
            return Err(Fault::Unsupported("GTP cannot set up a position"));
        }
        *self = Self { is_mirrored: start == Position::MIRRORED, ..Self::default() };
        exchange(engine, "clear_board", None)?.or_fault("clear_board")?;
        // GTP has no increment, and its usual stand-in means "no limit" to most engines. The
        // increment shows in `time_left` instead.
        control.map_or(Ok(()), |control| {
            suggest(engine, &format!("time_settings {} 0 0", control.main().as_secs().max(1)))
        })
    }

    fn observe(
        &mut self,
        engine: &mut Process,
        color: Color,
        turn: Move,
        _: Duration,
    ) -> Result<(), Fault> {
        if std::mem::take(&mut self.awaits_echo) {
            return Ok(());
        }
        match turn {
            Move::Pass => self.silent_pass = Some(color),
            Move::Place(square) => {
                let square = self.translate(square);
                self.advance(engine, &format!("play {} {square}", name(color)), None)?;
            }
        }
        Ok(())
    }

    fn request_move(
        &mut self,
        engine: &mut Process,
        color: Color,
        clock: Option<Clock>,
        limit: Duration,
    ) -> Result<Reply, Fault> {
        if let Some(clock) = clock {
            let seconds = clock.main_left().as_secs();
            suggest(engine, &format!("time_left {} {seconds} 0", name(color)))?;
        }
        let command = format!("genmove {}", name(color));
        let Response { text, time, .. } = self.advance(engine, &command, Some(limit))?;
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

/// Sends a command that an engine is free not to know.
fn suggest(engine: &mut Process, command: &str) -> Result<(), Fault> {
    exchange(engine, command, None).map(drop)
}

fn exchange(
    engine: &mut Process,
    command: &str,
    thinking_time: Option<Duration>,
) -> Result<Response, Fault> {
    let mut request = engine.request(command, thinking_time)?;
    let mut line = String::new();
    while line.is_empty() {
        line = engine.receive(&mut request)?;
    }
    let text = line.strip_prefix(['=', '?']).ok_or_else(|| Fault::garbage(command, &line))?;
    let response = Response {
        accepted: line.starts_with('='),
        text: text.trim().into(),
        time: request.elapsed,
    };
    while !engine.receive(&mut request)?.is_empty() {}
    Ok(response)
}

fn name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}
