//! The Generic Game Format of the GGS server and NBoard.
//!
//! GGF has no escapes, so `]` and line breaks in a value are written as `&#93;` and the like,
//! which other readers take for plain text.
//!
//! ```
//! use outflank_records::ggf;
//!
//! let record = ggf::parse("(;GM[Othello]PB[Ada]TI[5:00]B[F5//2.5]W[d6/-1.25];)")?;
//! assert_eq!(record.black.time_control.unwrap().main().as_secs(), 300);
//! assert_eq!(record.notes[1].eval, Some(-1.25));
//! # Ok::<(), outflank_records::ParseError>(())
//! ```

use std::time::Duration;

use outflank_engine::{Color, Game, Move, Position, Square, TimeControl};

use crate::error::quoted;
use crate::time::{self, decimal};
use crate::{Ending, Note, Outcome, ParseError, Record, Side, board, escape, tag, transcript};

const ENDINGS: [(&str, Ending); 3] =
    [("r", Ending::Resigned), ("t", Ending::Timeout), ("s", Ending::Agreed)];

/// Keys that the game itself is written under, which a tag must not stand in for.
const GAME_KEYS: [&str; 6] = ["GM", "PB", "PW", "BO", "B", "W"];

/// Reads one game, from `(;` to `;)`. Forced passes may be left out. A clock or result that
/// cannot be read is kept in [`Record::tags`] and does not fail the game. The replay of a game
/// that was played out overrules its stated score.
pub fn parse(text: &str) -> Result<Record, ParseError> {
    let items = items(text)?;
    for item in &items {
        check_supported(item).map_err(|error| error.after(item.offset))?;
    }
    let start = match items.iter().find(|item| item.key == "BO") {
        Some(item) => board::parse(item.value).map_err(|error| error.after(item.offset))?,
        None => Position::START,
    };
    let mut record = Record::new(Game::from_position(start));
    // A side's own clock overrides `TI`, wherever it stands.
    let (shared_clock, others): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.key == "TI");
    for item in shared_clock.into_iter().chain(others) {
        apply(&mut record, item).map_err(|error| error.after(item.offset))?;
    }
    // Edax may give a result for White. The last decimals of one with komi are left as stated.
    if let (Some(stated), Some(replayed)) = (record.result, record.replayed_outcome())
        && stated.ending == Ending::Played
        && (stated.margin - replayed.margin).abs() >= 1.0
    {
        record.result = Some(replayed);
    }
    Ok(record)
}

/// Reads `move[/eval[/seconds]]`, with slashes or blanks. An eval or time that cannot be read is
/// left out: the move is what matters.
pub fn parse_move(text: &str) -> Result<(Move, Note), ParseError> {
    let fields: Vec<&str> = match text.contains('/') {
        true => text.split('/').take(3).collect(),
        false => text.split_whitespace().take(3).collect(),
    };
    let turn = transcript::parse_move(fields.first().unwrap_or(&""))?;
    let eval = fields.get(1).and_then(|eval| decimal(eval));
    let time = fields.get(2).and_then(|time| time::parse(time).ok());
    Ok((turn, Note::new(eval, time)))
}

/// Writes a game on one line. GGF has no overtime periods, so a period is added to the main time
/// and, spread over its moves, to the increment. It has no event or variant either, so they join
/// the place.
pub fn write(record: &Record) -> String {
    let mut text = String::from("(;GM[Othello]");
    let mut item = |key: &str, value: &str| {
        text.extend([key, "[", &escape::encode(value, &[']']), "]"]);
    };
    item("PB", &record.black.name);
    item("PW", &record.white.name);
    let place = [tag::PLACE, tag::EVENT, tag::VARIANT].map(|key| record.tag(key));
    if place.iter().any(Option::is_some) {
        item(tag::PLACE, &place.into_iter().flatten().collect::<Vec<_>>().join(", "));
    }
    for (key, value) in &record.tags {
        if tag::is_ggf_key(key) && key != tag::PLACE && !GAME_KEYS.contains(&key.as_str()) {
            item(key, value);
        }
    }
    let mut unless_tagged = |key, value: &str| {
        if record.tag(key).is_none() {
            item(key, value);
        }
    };
    unless_tagged("RE", &write_result(record.outcome()));
    match (write_clock(&record.black), write_clock(&record.white)) {
        (black, white) if black == white => unless_tagged("TI", &black),
        (black, white) => {
            unless_tagged("TB", &black);
            unless_tagged("TW", &white);
        }
    }
    unless_tagged("TY", "8");
    item("BO", &write_board(record.game.start()));
    for (color, turn, note) in record.turns() {
        item(if color == Color::Black { "B" } else { "W" }, &write_move(turn, note));
    }
    text + ";)"
}

/// Writes `F5`, `F5/-1.25`, `F5//0.500` or `F5/-1.25/0.500`, and `PA` for a pass.
pub fn write_move(turn: Move, note: Note) -> String {
    let mut text = String::new();
    transcript::push_move(&mut text, turn, "PA");
    text.make_ascii_uppercase();
    if note != Note::default() {
        let eval = note.eval.map_or(String::new(), |eval| format!("{eval:.2}"));
        let time = note.time.map_or(String::new(), |time| format!("/{:.3}", time.as_secs_f64()));
        text.extend(["/", &eval, &time]);
    }
    text
}

/// One `KEY[value]`.
struct Item<'a> {
    key: String,
    value: &'a str,
    offset: usize,
}

fn items(text: &str) -> Result<Vec<Item<'_>>, ParseError> {
    let fail = |reason: String, rest: &str| ParseError::new(reason).after(text.len() - rest.len());
    let Some(mut rest) = text.trim_start().strip_prefix("(;") else {
        return Err(fail(format!("a GGF game starts with \"(;\", not {}", quoted(text)), text));
    };
    let mut items = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        match rest.strip_prefix(')').map(str::trim) {
            Some("") => return Ok(items),
            Some(extra) => return Err(fail(format!("{} follows the game", quoted(extra)), rest)),
            None => {}
        }
        let (key, after) =
            rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let value = after.trim_start().strip_prefix('[').filter(|_| !key.is_empty());
        let Some((value, after)) = value.and_then(|value| value.split_once(']')) else {
            let reason = match after.is_empty() || value.is_some() {
                true => "the GGF game is cut short: it does not end with \";)\"".to_string(),
                false => format!("expected a GGF KEY[value], found {}", quoted(rest)),
            };
            return Err(fail(reason, rest));
        };
        items.push(Item { key: key.to_ascii_uppercase(), value, offset: text.len() - rest.len() });
        rest = after;
    }
}

fn check_supported(item: &Item) -> Result<(), ParseError> {
    let value = item.value.trim().to_ascii_lowercase();
    let size = value.trim_start_matches('s').split(|c: char| !c.is_ascii_digit()).next();
    let size = size.filter(|size| (1..=2).contains(&size.len()) && *size != "8");
    Err(ParseError::unsupported(match (item.key.as_str(), size) {
        ("GM", _) if !["othello", "reversi", ""].contains(&value.as_str()) => {
            format!("the game is {}, not Othello", quoted(item.value))
        }
        ("TY" | "BO", Some(size)) => format!("the board is of size {size}, not 8"),
        ("TY", _) if value.contains('a') => "the game is anti-Othello".to_string(),
        _ => return Ok(()),
    }))
}

fn apply(record: &mut Record, item: &Item) -> Result<(), ParseError> {
    let text = || escape::decode(item.value);
    match item.key.as_str() {
        "B" => play(record, Color::Black, item.value)?,
        "W" => play(record, Color::White, item.value)?,
        "PB" => record.black.name = text(),
        "PW" => record.white.name = text(),
        "GM" | "BO" => {}
        "TY" if item.value == "8" => {}
        "RE" => match parse_result(item.value) {
            Some(result) => record.result = result,
            None => record.tags.push((item.key.clone(), text())),
        },
        key @ ("TI" | "TB" | "TW") => match parse_clock(item.value) {
            Some(clock) => {
                for (side, own_key) in [(&mut record.black, "TB"), (&mut record.white, "TW")] {
                    if key == "TI" || key == own_key {
                        (side.time_control, side.extension) = clock;
                    }
                }
            }
            None => record.tags.push((item.key.clone(), text())),
        },
        _ => record.tags.push((item.key.clone(), text())),
    }
    Ok(())
}

fn play(record: &mut Record, color: Color, value: &str) -> Result<(), ParseError> {
    let (turn, note) = parse_move(value).map_err(|why| ParseError::at_move(&record.game, why))?;
    record.play_as(color, turn, note)
}

/// `None` if the value cannot be read, and `Some(None)` for an open game.
fn parse_result(value: &str) -> Option<Option<Outcome>> {
    const EDAX_OPEN_GAME: f64 = -127.0;
    if matches!(value.trim(), "" | "?") {
        return Some(None);
    }
    let (margin, ending) = match value.split_once(':') {
        None => (value, Ending::Played),
        Some((margin, suffix)) => {
            (margin, ENDINGS.iter().find(|(known, _)| suffix.eq_ignore_ascii_case(known))?.1)
        }
    };
    let margin = decimal(margin)?;
    Some((margin != EDAX_OPEN_GAME).then_some(Outcome::new(margin, ending)))
}

fn write_result(result: Option<Outcome>) -> String {
    let Some(Outcome { margin, ending }) = result else { return "?".to_string() };
    match ENDINGS.iter().find(|&&(_, known)| known == ending) {
        Some((suffix, _)) => format!("{margin:+.3}:{suffix}"),
        None => format!("{margin:+.3}"),
    }
}

/// Reads `main/increment/extension`. A clock with no time at all is NBoard's unset one.
fn parse_clock(value: &str) -> Option<(Option<TimeControl>, Option<Duration>)> {
    let mut times = [None; 3];
    for (time, field) in times.iter_mut().zip(value.split('/')) {
        // GGS may add `,N` and a count of moves.
        let field = field.split(",N").next().unwrap_or(field).trim();
        if !field.is_empty() {
            *time = Some(time::parse(field).ok()?);
        }
    }
    let control = match (times[0].unwrap_or_default(), times[1].unwrap_or_default()) {
        (Duration::ZERO, Duration::ZERO) => None,
        (Duration::ZERO, increment) => Some(TimeControl::per_move(increment)),
        (main, increment) => Some(TimeControl::sudden_death(main).with_increment(increment)),
    };
    Some((control, times[2]))
}

fn write_clock(side: &Side) -> String {
    let Some(control) = side.time_control else { return "0".to_string() };
    let (period, moves) = control.period().unwrap_or((Duration::ZERO, 1));
    let increment = Some(control.increment() + period / moves).filter(|time| !time.is_zero());
    let fields = [Some(control.main() + period), increment, side.extension];
    let fields = fields.map(|field| field.map(time::write).unwrap_or_default());
    fields.join("/").trim_end_matches('/').to_string()
}

fn write_board(position: Position) -> String {
    let symbol = |color| if color == Color::Black { '*' } else { 'O' };
    let squares: String =
        Square::all().map(|at| position.disc_at(at).map_or('-', symbol)).collect();
    format!("8 {squares} {}", symbol(position.side_to_move()))
}
