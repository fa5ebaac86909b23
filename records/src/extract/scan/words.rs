//! Sorts the words of a line by how much they look like moves.

use std::ops::Range;

use outflank_engine::{Move, variant};

use crate::formats::transcript::{self, Spelt, Token};
use crate::typing;

/// Words that may stand between the moves of a game.
const FILLER: [&str; 17] = [
    "black",
    "white",
    "b",
    "w",
    "x",
    "o",
    "move",
    "moves",
    "plays",
    "passes",
    "then",
    "sequence",
    "transcript",
    "kifu",
    "黒",
    "白",
    "手目",
];
/// No more words of a line are looked at.
pub(super) const MAX_WORDS: usize = 100_000;
/// This many squares in a row are not found in names, nor in ids in hexadecimal.
const UNMISTAKABLE_SQUARES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// One or more squares, such as `f5` or `f5d6c3`, perhaps with a slip among them.
    Moves,
    /// Nearly a square: `z9`, `5f`, `f55`.
    Slip,
    Pass,
    /// A number, or a word such as `Black`.
    Filler,
    Text,
}

#[derive(Clone)]
pub(super) struct Word {
    pub(super) span: Range<usize>,
    pub(super) kind: Kind,
    pub(super) squares: usize,
}

/// The words of `line`. Squares go up to j10 if it `is_wide`.
pub(super) fn words(line: &str, is_wide: bool) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut from = 0;
    while words.len() < MAX_WORDS
        && let Some((skipped, first)) =
            line[from..].char_indices().find(|it| it.1.is_alphanumeric())
    {
        let start = from + skipped;
        let ends = |c: char| {
            !c.is_alphanumeric() || typing::is_ideograph(c) != typing::is_ideograph(first)
        };
        from = line[start..].find(ends).map_or(line.len(), |length| start + length);
        // `a12.` is a1 and a move number.
        let with_point = &line[start..from + usize::from(line[from..].starts_with('.'))];
        let (kind, squares) = classify(&line[start..from], with_point, is_wide);
        words.push(Word { span: start..from, kind, squares });
    }
    // A last word such as `c` or `cc` is a move cut short. Anywhere else it ends a run of moves.
    if let Some(last) = words.last_mut()
        && last.kind == Kind::Text
        && let [b'a'..=b'h'] | [b'a'..=b'h', b'a'..=b'z'] | [b'A'..=b'H', b'A'..=b'Z'] =
            line[last.span.clone()].as_bytes()
    {
        last.kind = Kind::Slip;
    }
    words
}

fn classify(word: &str, with_point: &str, is_wide: bool) -> (Kind, usize) {
    if is_packed(word.as_bytes()) {
        return (Kind::Moves, word.len() / 2);
    }
    if word.bytes().all(|byte| byte.is_ascii_digit())
        || FILLER.iter().any(|filler| word.eq_ignore_ascii_case(filler))
    {
        return (Kind::Filler, 0);
    }
    let count = if is_wide { count_squares::<variant::Move> } else { count_squares::<Move> };
    match count(with_point) {
        Some(0) => (Kind::Pass, 0),
        Some(squares) => (Kind::Moves, squares),
        None => classify_unsound(word),
    }
}

fn count_squares<M: Spelt + PartialEq>(word: &str) -> Option<usize> {
    transcript::tokens_of::<M>(word).try_fold(0, |count, token| {
        Some(count + usize::from(matches!(token.ok()?.1, Token::Move(turn) if turn != M::PASS)))
    })
}

fn classify_unsound(word: &str) -> (Kind, usize) {
    let (bytes, length) = (word.as_bytes(), word.chars().count());
    let squares = bytes.windows(2).filter(|pair| is_square(pair)).count();
    let leading = bytes.chunks(2).take_while(|pair| is_square(pair)).count();
    let is_hexadecimal = bytes.iter().all(u8::is_ascii_hexdigit);
    let is_mostly_squares = squares >= 2 && squares * 3 >= length;
    let has_long_run = bytes.windows(2 * UNMISTAKABLE_SQUARES).any(is_packed);
    let opens_a_game = || leading >= 2 && transcript::parse(&word[..4]).is_ok();
    let has_one_slip = length <= 2 * squares + 2 && squares >= 2;
    if (is_mostly_squares && !is_hexadecimal) || has_one_slip || has_long_run || opens_a_game() {
        return (Kind::Moves, squares);
    }
    let is_ordinal = ["st", "nd", "rd", "th"].iter().any(|end| word.ends_with(end));
    let is_short = length <= 3 + leading && word.contains(|c: char| c.is_ascii_digit());
    (if is_short && !is_ordinal { Kind::Slip } else { Kind::Text }, 0)
}

/// Whether `text` is squares and nothing else.
pub(super) fn is_packed(text: &[u8]) -> bool {
    !text.is_empty() && text.chunks(2).all(is_square)
}

pub(super) fn is_square(pair: &[u8]) -> bool {
    matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])
}
