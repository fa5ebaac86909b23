//! SGF with squares as `f5` and a pass as `PA`, which is what Othello programs write.

use outflank_engine::{Color, Position};

use crate::date::Date;
use crate::transcript::push_move;
use crate::{Ending, Outcome, Record, escape, tag};

/// Writes a game on one line.
pub(crate) fn write(record: &Record) -> String {
    let mut text = String::from("(;FF[4]GM[2]CA[UTF-8]SZ[8]");
    let mut property = |key: &str, value: &str| {
        if !value.is_empty() {
            text.extend([key, "[", &escape::encode_between(value, ']'), "]"]);
        }
    };
    property("PB", &record.black.name);
    property("PW", &record.white.name);
    for names in &tag::SHARED {
        let value = record.tag(names.key).unwrap_or_default();
        match (names.key == tag::DATE).then(|| Date::parse(value)).flatten() {
            Some(date) => property(names.sgf, &date.for_sgf()),
            None => property(names.sgf, value),
        }
    }
    if let Some(control) = record.shared_time_control().filter(|clock| !clock.main().is_zero()) {
        property("TM", &control.main().as_secs_f64().to_string());
    }
    property("RE", &record.outcome().map(result).unwrap_or_default());
    push_setup(&mut text, record.game.start());
    for (color, turn, _) in record.turns() {
        text.extend([";", letter(color), "["]);
        push_move(&mut text, turn, "PA");
        text.push(']');
    }
    text + ")"
}

fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

fn result(Outcome { margin, ending }: Outcome) -> String {
    let winner = letter(if margin > 0.0 { Color::Black } else { Color::White });
    match ending {
        _ if margin == 0.0 => "0".to_string(),
        Ending::Resigned => format!("{winner}+R"),
        Ending::Timeout => format!("{winner}+T"),
        Ending::Played | Ending::Agreed => format!("{winner}+{}", margin.abs()),
    }
}

/// Some readers start from an empty board and some from the four discs. This suits both.
fn push_setup(text: &mut String, start: Position) {
    let cleared = start.board().empty_squares() & !Position::START.board().empty_squares();
    let (black, white) = (start.discs(Color::Black), start.discs(Color::White));
    for (key, squares) in [("AB", black), ("AW", white), ("AE", cleared)] {
        if !squares.is_empty() {
            text.push_str(key);
        }
        for square in squares {
            text.push('[');
            push_move(text, square.into(), "");
            text.push(']');
        }
    }
    text.extend(["PL[", letter(start.side_to_move()), "]"]);
}
