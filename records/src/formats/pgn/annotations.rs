//! The comments, marks and variations among PGN's moves.

use super::read::is_result;
use crate::formats::annotator::{Annotations, Annotator};
use crate::formats::transcript;
use crate::{Mark, Record, escape, time, typing};

/// What starts anything but a move or its number.
pub(super) const OPENERS: [char; 12] =
    ['{', '(', ')', ';', '%', '#', '$', '!', '?', '！', '？', '}'];

/// Reads the moves that start at `offset` in `text` again, and this time all that is among them.
pub(super) fn read(text: &str, mut offset: usize, main_line: &Record) -> Annotations {
    let mut annotator = Annotator::new(main_line);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let up_to = |end: fn(char) -> bool| {
            let after_first = &rest[first.len_utf8()..];
            &rest[..first.len_utf8() + after_first.find(end).unwrap_or(after_first.len())]
        };
        let piece = match first {
            '{' => up_to(|c| c == '}'),
            '%' | '#' if !transcript::opens_comment(text, offset) => &rest[..1],
            ';' | '%' | '#' => up_to(|c| c == '\n'),
            '$' => up_to(|c| !c.is_ascii_digit()),
            '!' | '?' | '！' | '？' => up_to(|c| !"!?！？".contains(c)),
            '(' | ')' | '}' => &rest[..1],
            _ => up_to(|c| OPENERS.contains(&c)),
        };
        match first {
            '{' | ';' => comment(&mut annotator, &piece[1..]),
            '$' | '!' | '?' | '！' | '？' => match mark(&typing::ascii(piece)) {
                mark @ Some(_) => annotator.annotate(|node| node.mark = mark),
                None if piece == "$0" => {}
                None => annotator.leave_out(piece),
            },
            '(' => annotator.open_instead(offset),
            ')' => annotator.close(),
            '%' | '#' | '}' => {}
            _ => annotator.play(|line| {
                let moves = typing::ascii(piece);
                let mut words = moves.split_whitespace().filter(|word| !is_result(word));
                words.try_for_each(|word| transcript::extend(line, word)).map_err(|e| e.at(offset))
            }),
        }
        offset += piece.len();
    }
    annotator.finish()
}

/// A score stands in the comment as `[%eval +2.00]`, as it does in chess.
fn comment(annotator: &mut Annotator, text: &str) {
    let scored = text.split_once("[%eval").and_then(|(before, rest)| {
        let (score, after) = rest.split_once(']')?;
        Some((before, time::decimal(score)?, after))
    });
    let (before, after) = scored.map_or((text, ""), |(before, _, after)| (before, after));
    if let Some((_, score, _)) = scored {
        annotator.score(score);
    }
    let words: Vec<&str> = before.split_whitespace().chain(after.split_whitespace()).collect();
    annotator.comment(escape::decode(&words.join(" ")));
}

fn mark(text: &str) -> Option<Mark> {
    let number = text.strip_prefix('$').and_then(|number| number.parse().ok());
    let mut marks = Mark::ALL.into_iter().zip(1..);
    marks.find(|&(mark, at)| mark.symbol() == text || number == Some(at)).map(|(mark, _)| mark)
}
