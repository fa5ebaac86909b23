//! PGN with discs for the result, a pass as `--`, and Edax's `FEN` for a set-up start.

use std::fmt::Write;

use outflank_engine::{Color, Move, Position};

use crate::date::Date;
use crate::formats::board;
use crate::formats::transcript::push_move;
use crate::tree::for_black;
use crate::{Ending, GameTree, Mark, Node, Outcome, Record, escape, tag};

/// Five numbered pairs stay under PGN's 80 columns.
const PAIRS_A_LINE: usize = 5;

/// Tags that the game itself is written under, which no other may stand in for.
const GAME_TAGS: [&str; 5] = ["Black", "White", "Result", "SetUp", "FEN"];

/// Writes the tags, a blank line and the moves, and ends that line.
pub(crate) fn write(record: &Record) -> String {
    let result = result(record);
    let mut text = String::new();
    push_tags(&mut text, record, &result);
    text.push('\n');
    let mut pairs = 0;
    for (color, turn, _) in record.turns() {
        if color == Color::Black || pairs == 0 {
            if pairs > 0 && pairs % PAIRS_A_LINE == 0 {
                text.pop();
                text.push('\n');
            }
            pairs += 1;
            _ = write!(text, "{pairs}{} ", if color == Color::Black { "." } else { "..." });
        }
        push_move(&mut text, turn, "--");
        text.push(' ');
    }
    text + &result + "\n"
}

/// Like [`write`], with the variations, comments, marks and scores.
pub(crate) fn write_tree(tree: &GameTree) -> String {
    let record = tree.main_line();
    let result = result(&record);
    let mut moves = MoveText::default();
    moves.comment(None, &tree.root().comment);
    let first_ply = usize::from(tree.start().side_to_move() == Color::White);
    moves.replies(tree.root(), first_ply);
    moves.word(&result);
    let mut text = String::new();
    push_tags(&mut text, &record, &result);
    text + "\n" + &moves.text + "\n"
}

/// Moves with what is said of them. A ply counts from Black's first move.
#[derive(Default)]
struct MoveText {
    text: String,
    line_start: usize,
    /// Whether the last word was a move, so that White's reply needs no number.
    follows_move: bool,
}

impl MoveText {
    fn replies(&mut self, node: &Node, ply: usize) {
        let mut replies = node.replies();
        let Some((turn, main)) = replies.next() else { return };
        self.turn("", turn, main, ply);
        for (turn, variation) in replies {
            self.follows_move = false;
            self.turn("(", turn, variation, ply);
            self.replies(variation, ply + 1);
            self.text.push(')');
            self.follows_move = false;
        }
        self.replies(main, ply + 1);
    }

    fn turn(&mut self, opener: &str, turn: Move, node: &Node, ply: usize) {
        let mover = if ply.is_multiple_of(2) { Color::Black } else { Color::White };
        let mut word = match mover {
            Color::Black => format!("{opener}{}. ", ply / 2 + 1),
            Color::White if self.follows_move => String::new(),
            Color::White => format!("{opener}{}... ", ply / 2 + 1),
        };
        push_move(&mut word, turn, "--");
        self.word(&(word + node.mark.map_or("", Mark::symbol)));
        self.follows_move = true;
        self.comment(node.note.eval.map(|score| for_black(score, mover)), &node.comment);
    }

    fn comment(&mut self, score: Option<f64>, comment: &str) {
        let score = score.map(|score| format!("[%eval {score:+.2}]"));
        let words = comment.split_whitespace().map(|word| escape::encode(word, &['}']));
        let words: Vec<_> = score.map(Into::into).into_iter().chain(words).collect();
        if !words.is_empty() {
            self.word(&format!("{{ {} }}", words.join(" ")));
            self.follows_move = false;
        }
    }

    fn word(&mut self, word: &str) {
        const WIDTH: usize = 78;
        // A line that starts with a bare move, or with the first one, could pass for another game.
        let may_start_line = !word.starts_with(char::is_alphabetic) && !word.starts_with("1. ");
        if !self.text.is_empty() {
            let is_full = self.text.len() - self.line_start + word.len() >= WIDTH;
            self.text.push(if is_full && may_start_line { '\n' } else { ' ' });
            if self.text.ends_with('\n') {
                self.line_start = self.text.len();
            }
        }
        self.text.push_str(word);
    }
}

fn push_tags(text: &mut String, record: &Record, result: &str) {
    let mut push = |name: &str, value: &str| {
        let value = if value.is_empty() { "?" } else { value };
        text.extend(["[", name, " \"", &escape::encode_between(value, '"'), "\"]\n"]);
    };
    let known = |key| record.tag(key).unwrap_or_default();
    let date = record.tag(tag::DATE).unwrap_or("????.??.??");
    // PGN wants these seven first, even when they are unknown.
    push("Event", known(tag::EVENT));
    push("Site", known(tag::PLACE));
    push("Date", &Date::parse(date).map_or(date.to_string(), |date| date.for_pgn()));
    push("Round", known(tag::ROUND));
    push("Black", &record.black.name);
    push("White", &record.white.name);
    push("Result", result);
    let termination = match record.result.map(|result| result.ending) {
        Some(Ending::Resigned) => Some("resignation"),
        Some(Ending::Timeout) => Some("time forfeit"),
        _ => None,
    };
    if let Some(termination) = termination.filter(|_| record.tag("Termination").is_none()) {
        push("Termination", termination);
    }
    if let Some(control) = record.shared_time_control().filter(|clock| !clock.main().is_zero()) {
        let clock =
            format!("{}+{}", control.main().as_secs_f64(), control.increment().as_secs_f64());
        push("TimeControl", clock.trim_end_matches("+0"));
    }
    for (key, value) in &record.tags {
        let is_written = [tag::EVENT, tag::PLACE, tag::DATE, tag::ROUND].contains(&key.as_str());
        match tag::SHARED.iter().find(|names| names.key == key) {
            Some(names) if !is_written => push(names.pgn, value),
            None if is_free_name(key) => push(key, value),
            _ => {}
        }
    }
    if record.game.start() != Position::START {
        push("SetUp", "1");
        push("FEN", &board::write_fen(record.game.start()));
    }
}

fn is_free_name(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !tag::is_ggf_key(key)
        && !GAME_TAGS.iter().any(|name| name.eq_ignore_ascii_case(key))
}

/// Black's discs and White's, or `*`. Points are avoided: in chess `1-0` is a win for White.
fn result(record: &Record) -> String {
    let Some(Outcome { margin, ending }) = record.outcome() else { return "*".to_string() };
    let end = record.game.position();
    let margin = match ending {
        Ending::Played if end.board().is_over() => end.final_score(Color::Black),
        _ => margin.abs().ceil().min(64.0).copysign(margin) as i32,
    };
    let black = (64 + margin) / 2;
    format!("{black}-{}", black - margin)
}
