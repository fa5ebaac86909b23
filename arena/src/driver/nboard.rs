//! Driving an NBoard engine.

use std::time::Duration;

use outflank_engine::{Clock, Color, Move, Position, Score, TimeControl};
use outflank_records::{Note, Record, ggf};

use super::process::Process;
use super::{Client, Fault, Reply};

/// The protocol's greatest depth, which leaves the clock as the only limit.
const FULL_DEPTH: u32 = 60;

pub(super) struct NBoard {
    engine: Process,
    depth: Option<u32>,
    pings: u64,
}

impl NBoard {
    pub(super) fn greet(mut engine: Process, depth: Option<u32>) -> Result<Self, Fault> {
        engine.send("nboard 2")?;
        let mut dialogue = Self { engine, depth, pings: 0 };
        dialogue.synchronize().map(|()| dialogue)
    }

    /// Waits until the engine has caught up, and discards what it said before.
    fn synchronize(&mut self) -> Result<(), Fault> {
        self.pings += 1;
        let number = self.pings.to_string();
        let ping = format!("ping {number}");
        let mut request = self.engine.request(&ping, None)?;
        loop {
            let line = self.engine.receive(&mut request)?;
            if line.split_whitespace().eq(["pong", &number]) {
                return Ok(());
            }
            // A GTP engine refuses the greeting, and would never send the pong.
            if self.pings == 1 && line.starts_with('?') {
                return Err(Fault::garbage("nboard 2", &line));
            }
        }
    }
}

impl Client for NBoard {
    fn engine(&self) -> &Process {
        &self.engine
    }

    fn new_game(&mut self, start: Position, control: Option<TimeControl>) -> Result<(), Fault> {
        if let Some(depth) = self.depth.or(control.map(|_| FULL_DEPTH)) {
            self.engine.send(&format!("set depth {depth}"))?;
        }
        self.engine.send(&format!("set game {}", empty_game(start, control)))
    }

    fn observe(&mut self, _: Color, turn: Move, time: Duration) -> Result<(), Fault> {
        self.engine.send(&format!("move {}", ggf::write_move(turn, Note::new(None, Some(time)))))
    }

    fn go(&mut self, _: Color, _: Option<Clock>, limit: Duration) -> Result<Reply, Fault> {
        self.synchronize()?;
        let mut request = self.engine.request("go", Some(limit))?;
        loop {
            let line = self.engine.receive(&mut request)?;
            if let Some(answer) = line.strip_prefix("===") {
                let (turn, score) =
                    parse_answer(answer).ok_or_else(|| Fault::garbage("go", &line))?;
                return Ok(Reply { turn, score, time: request.elapsed });
            }
        }
    }
}

/// A GGF game with no moves. The clock has all three fields, so that no engine assumes a grace time
/// of its own, and `0` means none at all.
fn empty_game(start: Position, control: Option<TimeControl>) -> String {
    let clock = control.map_or("0".into(), |control| {
        format!("{}/{}/0", seconds(control.main()), seconds(control.increment()))
    });
    let mut record = Record::new(start.into());
    (record.black.name, record.white.name) = (Color::Black.to_string(), Color::White.to_string());
    record.tags = vec![("PC".into(), "Outflank".into()), ("TI".into(), clock)];
    ggf::write(&record)
}

/// Rust prints the shortest decimal that reads back the same, and never an exponent.
fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// Reads `F5/-1.25/0.5`, where blanks may replace the slashes and all but the move is optional.
fn parse_answer(answer: &str) -> Option<(Move, Option<Score>)> {
    ggf::parse_move(answer).ok().map(|(turn, note)| (turn, note.eval.map(Score::from_f64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_of_answer() {
        let f5: Move = "f5".parse().unwrap();
        let score = Some(Score::from_f64(-1.25));
        for answer in [" F5/-1.25/0.5", " f5 -1.25 0.5", " F5/-1,25", "F5 / -1.25 / x"] {
            assert_eq!(parse_answer(answer), Some((f5, score)), "{answer}");
        }
        for answer in [" F5", " F5//2.4", " F5/NaN/1"] {
            assert_eq!(parse_answer(answer), Some((f5, None)), "{answer}");
        }
        for answer in [" PA", " pass", " --"] {
            assert_eq!(parse_answer(answer), Some((Move::Pass, None)), "{answer}");
        }
        for answer in ["", " Z9", " /1/2", " F55"] {
            assert_eq!(parse_answer(answer), None, "{answer}");
        }
    }

    #[test]
    fn short_times_keep_their_digits() {
        let control = TimeControl::sudden_death(Duration::from_millis(300))
            .with_increment(Duration::from_micros(7));
        assert!(empty_game(Position::START, Some(control)).contains("TI[0.3/0.000007/0]"));
    }
}
