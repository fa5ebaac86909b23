//! Boards that are written in numbers or other symbols than the usual ones.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use crate::ParseError;
use crate::formats::board::Cell;
use crate::options::{Symbol, Symbols};
use crate::typing::offset_in;

const USUAL: [char; 3] = ['.', 'X', 'O'];
/// A longer line holds no single row or board.
const MAX_BYTES: usize = 4096;

/// `text` with its row or its board in the usual symbols.
pub(super) fn translate(text: &str, symbols: Option<Symbols>) -> Cow<'_, str> {
    match symbols {
        _ if text.len() > MAX_BYTES => text.into(),
        Some(symbols) => translate_from(text, symbols).into(),
        None => plain_row_of_numbers(text).map_or(text.into(), Cow::from),
    }
}

fn translate_from(text: &str, Symbols(symbols): Symbols) -> String {
    let usual = |word: &str| {
        let symbol = Symbol::parse(word)?;
        symbols.iter().position(|&known| known == symbol).map(|at| USUAL[at])
    };
    let cells = |word: &str| match usual(word) {
        Some(cell) => Some(String::from(cell)),
        None if word.chars().count() < 8 => None,
        None => word.chars().map(|c| usual(c.encode_utf8(&mut [0; 4]))).collect(),
    };
    let words: Vec<(&str, Option<String>)> = words(text).map(|word| (word, cells(word))).collect();
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    for run in words.split(|(_, cells)| cells.is_none()).filter(|run| !run.is_empty()) {
        let squares = squares_among(text, run);
        for (at, (word, cells)) in run.iter().enumerate() {
            let span = offset_in(text, word)..offset_in(text, word) + word.len();
            let cells = cells.clone().unwrap_or_default();
            // `X to move` follows the symbols too, where they give X to White.
            let is_side = word.chars().exactly_one().is_ok_and(|c| {
                !c.is_ascii_digit() && matches!(Cell::from_symbol(c), Some(Cell::Disc(_)))
            });
            match changes.last_mut() {
                Some((whole, text)) if squares.contains(&at) && at > squares.start => {
                    whole.end = span.end;
                    text.push_str(&cells);
                }
                _ if squares.contains(&at) || is_side => changes.push((span, cells)),
                _ => {}
            }
        }
    }
    let mut text = text.to_string();
    for (span, cells) in changes.into_iter().rev() {
        let start = if cells.len() == 8 && text[..span.start].trim_end().ends_with('[') {
            0
        } else {
            span.start
        };
        text.replace_range(start..span.end, &cells);
    }
    text
}

/// The words of `run` that are a row or a board, without a row's number or a board's label.
fn squares_among(text: &str, run: &[(&str, Option<String>)]) -> Range<usize> {
    let size = |at: usize| run[at].1.as_ref().map_or(0, String::len);
    if let Some(packed) = (0..run.len()).find(|&at| size(at) >= 64) {
        return packed..packed + 1;
    }
    let gap = |at: usize| {
        let ((before, _), (after, _)) = (&run[at - 1], &run[at]);
        &text[offset_in(text, before) + before.len()..offset_in(text, after)]
    };
    let is_edge = |at: usize| at == 0 || at == run.len() || gap(at).contains(['[', ']', '"']);
    match (0..run.len()).map(size).sum::<usize>() {
        8 | 64 => 0..run.len(),
        9 if size(0) == 1 => 1..run.len(),
        10 if size(0) == 1 && run[0].0 == run[run.len() - 1].0 => 1..run.len() - 1,
        // A list in brackets or quotes may have other numbers beside it.
        65.. if run.len() > 64 => (0..=run.len() - 64)
            .filter(|&at| is_edge(at) && is_edge(at + 64))
            .exactly_one()
            .map_or(0..0, |at| at..at + 64),
        _ => 0..0,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_sign = |c| matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'' | ':' | '=');
    let words = text.split(move |c: char| c.is_whitespace() || is_sign(c));
    words.filter(|word| !word.is_empty())
}

fn small_number(word: &str) -> Option<i16> {
    match Symbol::parse(word)? {
        Symbol::Number(number @ -1..=3) => Some(number),
        _ => None,
    }
}

/// A row of a printed array as plain numbers, so that it is known for a row and refused as one.
fn plain_row_of_numbers(text: &str) -> Option<String> {
    // A date such as 20220112 is no row.
    if text.trim().len() == 8 && is_packed_digits(text.trim()) && !text.trim().starts_with("20") {
        return Some(text.trim().chars().join(" "));
    }
    let row = text.rsplit_once('[').map_or(text, |(_, row)| row);
    let row =
        Some(row.split(']').next()?).filter(|row| row.len() < text.len() || row.contains("0."))?;
    let is_whole_line = text.matches(']').count() <= 2 && !text.contains("], [");
    let numbers: Vec<i16> = words(row).take(9).map(small_number).collect::<Option<_>>()?;
    (numbers.len() == 8 && is_whole_line).then(|| numbers.iter().join(" "))
}

/// Whether `word` is squares with no blanks between them, of which some are 2.
fn is_packed_digits(word: &str) -> bool {
    word.bytes().all(|byte| b"012.".contains(&byte)) && word.contains('2')
}

/// Whether `text` holds a board of numbers, which could mean anything.
pub(super) fn has_board_of_numbers(text: &str) -> bool {
    let is_board = |run: &[Option<i16>]| run.len() >= 64 && run.iter().unique().count() >= 3;
    let figures = || text.bytes().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    if text.len() > MAX_BYTES || figures() < 64 {
        return false;
    }
    let is_packed = |word: &str| (64..=65).contains(&word.len()) && is_packed_digits(word);
    (text.contains(['0', '.']) && words(text).any(is_packed))
        || words(text).map(small_number).collect_vec().split(Option::is_none).any(is_board)
}

/// The refusal of what [`has_bitboards`].
pub(super) fn bitboards_error() -> ParseError {
    ParseError::new(
        "hexadecimal bitboards are not read, since programs order the bits differently: \
         write the 64 squares",
    )
}

pub(super) fn has_bitboards(text: &str) -> bool {
    let mut runs = text.as_bytes().split(|byte| !byte.is_ascii_hexdigit());
    if text.len() > MAX_BYTES || !text.contains('0') || !runs.any(|run| run.len() >= 4) {
        return false;
    }
    let digits = |word: &str| {
        let word = word.trim_end_matches(['U', 'L', 'u', 'l']);
        let is_hexadecimal = word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'_');
        if is_hexadecimal { word.len() } else { 0 }
    };
    let is_marked = |word: &&str| {
        crate::board::strip_word(word, "0x").is_some_and(|rest| (7..=19).contains(&digits(rest)))
    };
    let is_bare = |word: &&str| digits(word) == 16 && word.contains('0');
    let is_other =
        |word: &str| ["hash", "id", "key", "seed"].contains(&word.to_lowercase().as_str());
    let words = words(text);
    (words.clone().any(|word| is_marked(&word)) || words.clone().filter(is_bare).count() >= 2)
        && !words.clone().any(is_other)
}
