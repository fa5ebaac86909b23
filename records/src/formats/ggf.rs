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

use itertools::Itertools;
use outflank_engine::{Color, Game, Move, Position, Square, TimeControl};

use crate::error::quoted;
use crate::formats::{board, transcript};
use crate::time::{self, decimal};
use crate::{Ending, Note, Outcome, ParseError, Record, Side, escape, tag};

const ENDINGS: [(&str, Ending); 3] =
    [("r", Ending::Resigned), ("t", Ending::Timeout), ("s", Ending::Agreed)];

/// NBoard fails on a key that it does not know, and on a rating that is no number, and it misreads
/// a fraction of a second. It skips `CO`, so such a value is kept there, as in `CO[RB=1d]`.
const ASIDE: &str = "CO";
const ASIDE_KEYS: [&str; 5] = [tag::BLACK_RATING, tag::WHITE_RATING, "TI", "TB", "TW"];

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
    // See `write_result`.
    if !record.game.position().board().is_over()
        && let Some(Outcome { ending: ending @ Ending::Played, .. }) = &mut record.result
    {
        *ending = Ending::Agreed;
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
///
/// Clocks are exact. [`Format::Ggf`](crate::Format::Ggf) writes them as NBoard can read them.
pub fn write(record: &Record) -> String {
    write_with(record, |time| time)
}

/// Like [`write`], with clocks in whole seconds and any fractions aside.
pub(crate) fn write_for_nboard(record: &Record) -> String {
    write_with(record, |time| Duration::from_secs(time.as_millis().div_ceil(1000) as u64))
}

fn write_with(record: &Record, round: fn(Duration) -> Duration) -> String {
    let mut text = String::from("(;GM[Othello]");
    let mut item = |key: &str, value: &str| {
        text.extend([key, "[", &escape::encode(value, &[']']), "]"]);
    };
    item("PB", &record.black.name);
    item("PW", &record.white.name);
    let place = [tag::PLACE, tag::EVENT, tag::VARIANT].map(|key| record.tag(key));
    if place.iter().any(Option::is_some) {
        item(tag::PLACE, &place.into_iter().flatten().join(", "));
    }
    for (key, value) in &record.tags {
        let is_rating = [tag::BLACK_RATING, tag::WHITE_RATING].contains(&key.as_str());
        if is_rating && !is_plain_number(value) {
            item(ASIDE, &format!("{key}={value}"));
        } else if tag::is_ggf_key(key) && key != tag::PLACE && !GAME_KEYS.contains(&key.as_str()) {
            item(key, value);
        }
    }
    if record.tag("RE").is_none() {
        item("RE", &write_result(record));
    }
    let clocks = [&record.black, &record.white]
        .map(|side| (write_clock(side, round), write_clock(side, |time| time)));
    let keys: &[&str] = if clocks[0] == clocks[1] { &["TI"] } else { &["TB", "TW"] };
    for (key, (rounded, exact)) in keys.iter().zip(&clocks) {
        if record.tag(key).is_none() {
            item(key, rounded);
            if rounded != exact {
                item(ASIDE, &format!("{key}={exact}"));
            }
        }
    }
    if record.tag("TY").is_none() {
        item("TY", "8");
    }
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
struct Property<'a> {
    key: String,
    value: &'a str,
    offset: usize,
}

fn items(text: &str) -> Result<Vec<Property<'_>>, ParseError> {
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
        let aside =
            value.split_once('=').filter(|(own, _)| key == ASIDE && ASIDE_KEYS.contains(own));
        let (key, value) = aside.unwrap_or((key, value));
        items.push(Property {
            key: key.to_ascii_uppercase(),
            value,
            offset: text.len() - rest.len(),
        });
        rest = after;
    }
}

fn check_supported(item: &Property) -> Result<(), ParseError> {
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

fn apply(record: &mut Record, item: &Property) -> Result<(), ParseError> {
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

/// NBoard fails on `:s`. It goes without saying in a game that stops before its end.
fn write_result(record: &Record) -> String {
    let Some(Outcome { margin, ending }) = record.outcome() else { return "?".to_string() };
    let is_implied = ending == Ending::Agreed
        && record.replayed_outcome().is_none_or(|replayed| replayed.margin == margin);
    match ENDINGS.iter().find(|&&(_, known)| known == ending && !is_implied) {
        Some((suffix, _)) => format!("{margin:+.3}:{suffix}"),
        None => format!("{margin:+.3}"),
    }
}

fn is_plain_number(text: &str) -> bool {
    !text.contains(char::is_alphabetic) && text.parse::<f64>().is_ok()
}

/// Reads `main/increment/extension`. A clock with no time at all is NBoard's unset one.
///
/// Each part may end in a comma and a count of moves. An increment is shared among that many.
/// The other counts say when more time comes, which is safe to leave out of a budget.
fn parse_clock(value: &str) -> Option<(Option<TimeControl>, Option<Duration>)> {
    let mut times = [None; 3];
    for (part, field) in value.split('/').enumerate().take(times.len()) {
        let (time, count) = field.split_once(',').unwrap_or((field, ""));
        let count = count.trim().trim_start_matches(['N', 'n']);
        let moves: u32 = if count.is_empty() { 1 } else { count.parse().ok()? };
        if !time.trim().is_empty() {
            times[part] = Some(parse_days(time)? / if part == 1 { moves.max(1) } else { 1 });
        }
    }
    let control = match (times[0].unwrap_or_default(), times[1].unwrap_or_default()) {
        (Duration::ZERO, Duration::ZERO) => None,
        (Duration::ZERO, increment) => Some(TimeControl::per_move(increment)),
        (main, increment) => Some(TimeControl::sudden_death(main).with_increment(increment)),
    };
    Some((control, times[2]))
}

/// A point before the first colon ends a number of days, as in `1.00:00:00`.
fn parse_days(text: &str) -> Option<Duration> {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    match text.split_once('.').filter(|(_, rest)| rest.contains(':')) {
        Some((days, rest)) => {
            Some(DAY * days.trim().parse::<u8>().ok()?.into() + time::parse(rest).ok()?)
        }
        None => time::parse(text).ok(),
    }
}

fn write_clock(side: &Side, round: fn(Duration) -> Duration) -> String {
    let Some(control) = side.time_control else { return "0".to_string() };
    let (period, moves) = control.period().unwrap_or((Duration::ZERO, 1));
    let increment = Some(control.increment() + period / moves).filter(|time| !time.is_zero());
    let fields = [Some(control.main() + period), increment, side.extension];
    let fields = fields.map(|field| field.map(round).map(time::write).unwrap_or_default());
    fields.join("/").trim_end_matches('/').to_string()
}

fn write_board(position: Position) -> String {
    let symbol = |color| if color == Color::Black { '*' } else { 'O' };
    let squares: String =
        Square::all().map(|at| position.disc_at(at).map_or('-', symbol)).collect();
    format!("8 {squares} {}", symbol(position.side_to_move()))
}
