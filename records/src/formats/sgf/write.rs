//! SGF with squares as `f5` and a pass as `PA`, which is what Othello programs write.

use std::fmt::Write;

use outflank_engine::{Color, Move, Position};

use super::annotations::spelling;
use crate::date::Date;
use crate::formats::transcript::push_move;
use crate::tree::for_black;
use crate::{Ending, GameTree, Node, Outcome, Record, escape, tag};

/// Writes a game on one line.
pub(crate) fn write(record: &Record) -> String {
    let mut text = root(record);
    for (color, turn, _) in record.turns() {
        push_node(&mut text, color, turn);
    }
    text + ")"
}

/// Writes a game with its variations.
pub(crate) fn write_tree(tree: &GameTree) -> String {
    let mut text = root(&tree.main_line());
    push_comment(&mut text, &tree.root().comment);
    push_replies(&mut text, tree.root(), tree.start().side_to_move());
    text + ")"
}

fn push_replies(text: &mut String, node: &Node, mover: Color) {
    let (open, close) = if node.replies().len() > 1 { ("(", ")") } else { ("", "") };
    for (turn, reply) in node.replies() {
        text.push_str(open);
        push_node(text, mover, turn);
        if let Some((key, value)) = reply.mark.map(spelling) {
            text.extend([key, "[", value, "]"]);
        }
        if let Some(score) = reply.note.eval {
            _ = write!(text, "V[{:.2}]", for_black(score, mover));
        }
        push_comment(text, &reply.comment);
        push_replies(text, reply, mover.other());
        text.push_str(close);
    }
}

fn push_node(text: &mut String, mover: Color, turn: Move) {
    text.extend([";", letter(mover), "["]);
    push_move(text, turn, "PA");
    text.push(']');
}

fn push_comment(text: &mut String, comment: &str) {
    if !comment.is_empty() {
        // A line that opens a game would be taken for the next one.
        let line_break = if comment.contains("(;") { "&#10;" } else { "\n" };
        let lines: Vec<_> = comment.split('\n').map(|at| escape::encode_between(at, ']')).collect();
        text.extend(["C[", &lines.join(line_break), "]"]);
    }
}

/// The opening bracket and the first node.
fn root(record: &Record) -> String {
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
    text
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
