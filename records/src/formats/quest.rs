//! The JSON of the Othello Quest app.
//!
//! ```text
//! {"gtype":"reversi","players":[{"name":"Ada","oldR":1500},{"name":"Bob"}],
//!  "position":{"moves":[{"m":"f5","t":900},{"m":"d6"},{"s":"LOSE:RESIGN"}]}}
//! ```

use std::time::Duration;

use outflank_engine::{Color, TimeControl};
use serde_json::Value;

use crate::error::quoted;
use crate::formats::claim::Claim;
use crate::formats::transcript;
use crate::{Ending, Note, Outcome, ParseError, Record, tag, time, typing};

/// The game in `json`, if that is of this form or is such a list of moves.
pub(crate) fn parse(json: &Value) -> Option<Result<Record, ParseError>> {
    // Other JSON has "moves" too, so away from its usual place the list must show a move.
    let has_move = |list: &&Vec<Value>| list.iter().any(|entry| entry["m"].is_string());
    let loose = || json["moves"].as_array().or(json.as_array()).filter(has_move);
    let usual =
        json["position"]["moves"].as_array().filter(|it| it.first().is_none_or(Value::is_object));
    Some(game(json, usual.or_else(loose)?))
}

fn game(json: &Value, entries: &[Value]) -> Result<Record, ParseError> {
    // Its sister apps for Go and shogi write the same JSON.
    if let Some(kind) = json["gtype"].as_str().filter(|kind| !is_othello(kind)) {
        return Err(ParseError::unsupported(format!("the game is {}, not Othello", quoted(kind))));
    }
    let start = json["position"]["startPos"].as_str().unwrap_or_default();
    let mut record = Record::new(transcript::parse(start).map_err(|error| error.at(0))?);
    describe(&mut record, json);
    let (mut status, mut subject) = (None, record.game.position().side_to_move());
    for entry in entries {
        let at_move = |why| ParseError::at_move(&record.game, why);
        let position = record.game.position();
        let name = match &entry["m"] {
            Value::String(name) => name,
            Value::Null if entry.is_object() => {
                let stated = entry["s"].as_str().or(json["finalStatus"].as_str());
                (status, subject) = (stated.or(Some("LOSE")), position.side_to_move());
                continue;
            }
            _ => return Err(at_move(format!("{} is not a move", quoted(&entry.to_string())))),
        };
        let turn = transcript::parse_move(name).map_err(|why| at_move(why.to_string()))?;
        let mover = turn.square().map_or(position, |_| position.after_forced_pass()).side_to_move();
        record.play_as(mover, turn, Note::new(None, milliseconds(&entry["t"])))?;
        (status, subject) = (entry["s"].as_str(), mover);
    }
    // A resignation counts in `length` as an entry, also where the list leaves it out.
    if status.is_none() && json["length"] != entries.len() {
        subject = record.game.position().side_to_move();
    }
    let status = status.or(json["finalStatus"].as_str());
    record.result = status.and_then(|status| outcome(&record, status, subject));
    Ok(record)
}

fn is_othello(kind: &str) -> bool {
    let kind = typing::ascii(kind).to_lowercase();
    ["reversi", "othello"].iter().any(|name| kind.trim().starts_with(name))
}

fn describe(record: &mut Record, json: &Value) {
    let [black, white] = [0, 1].map(|index| &json["players"][index]);
    let name = |player: &Value| {
        [&player["name"], &player["id"], player]
            .into_iter()
            .find_map(Value::as_str)
            .map(String::from)
    };
    record.black.name = name(black).unwrap_or_default();
    record.white.name = name(white).unwrap_or_default();
    record.add_tag(tag::PLACE, "Othello Quest");
    record.add_tag(tag::DATE, json["created"].as_str().unwrap_or_default());
    for (key, player) in [(tag::BLACK_RATING, black), (tag::WHITE_RATING, white)] {
        if let Some(rating) = number(&player["oldR"]) {
            record.add_tag(key, &format!("{rating:.0}"));
        }
    }
    let clock = milliseconds(&json["tcb"]).filter(|time| !time.is_zero());
    record.share_time_control(clock.map(TimeControl::sudden_death));
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| time::decimal(value.as_str()?))
}

fn milliseconds(value: &Value) -> Option<Duration> {
    time::parse(&format!("{}ms", number(value)?)).ok()
}

/// Reads a status such as `LOSE:RESIGN` or `WIN:TIMEUP`. It speaks for `subject`, the side of the
/// last entry.
fn outcome(record: &Record, status: &str, subject: Color) -> Option<Outcome> {
    let status = status.to_uppercase();
    let claim = match status.split(':').next()? {
        "WIN" => Claim::win(subject),
        "LOSE" => Claim::win(subject.other()),
        "DRAW" => Claim::DRAW,
        _ => return record.replayed_outcome(),
    };
    Some(if status.contains("TIME") { claim.by(Ending::Timeout) } else { claim }.settle(record))
}
