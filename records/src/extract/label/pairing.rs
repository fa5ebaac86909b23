//! Two players and their score on one line: `Ada - Bo`, `Ada 34-30 Bo`, `Bo (W) vs Ada (B)`.

use std::ops::Range;

use outflank_engine::Color;

use super::phrases::Phrase;
use crate::typing;

const VERSUS: [&str; 11] =
    [" vs ", " vs. ", " VS ", " Vs ", " v ", " v. ", " versus ", "対", " - ", " – ", " — "];
const PARTICLES: [&str; 9] = ["van", "von", "de", "den", "der", "da", "di", "la", "le"];

/// Two numbers that may be the sides' discs, Black's first.
#[derive(Clone, Default)]
pub(super) struct Score {
    pub(super) discs: [Option<u8>; 2],
    /// `14:50` is a score only if the board bears it out.
    pub(super) may_be_a_time: bool,
    /// What stands on either side, which is the players if this is a score.
    pub(super) flanks: Option<[String; 2]>,
}

/// The players, Black first, and the score, as far as `text` plainly gives them.
pub(super) fn read(text: &str) -> (Option<[String; 2]>, Option<Score>) {
    let Some((span, mut discs)) = find_score(text) else { return (opponents(text), None) };
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let names = opponents(before).or_else(|| opponents(after));
    let (left, right) = match versus(before).or(versus(after)) {
        Some(sides) => sides,
        None => (before, after),
    };
    let sides = [left, right].map(|text| split_mark(text).0);
    if is_white_first(sides) {
        discs.reverse();
    }
    let may_be_a_time = text[span].contains(':') && sides == [None; 2];
    let flanks = if names.is_none() { players(before, after) } else { None };
    (names, Some(Score { discs: discs.map(Some), may_be_a_time, flanks }))
}

/// The last pair of numbers that is no part of a date or a longer time.
fn find_score(text: &str) -> Option<(Range<usize>, [u8; 2])> {
    text.rmatch_indices(['-', '–', ':']).find_map(|(at, sign)| {
        let (left, right) = (text[..at].trim_end(), text[at + sign.len()..].trim_start());
        let before = left.trim_end_matches(|c: char| c.is_ascii_digit());
        let after = right.trim_start_matches(|c: char| c.is_ascii_digit());
        let black: u8 = left[before.len()..].parse().ok()?;
        let white: u8 = right[..right.len() - after.len()].parse().ok()?;
        let goes_on = |mut chars: Box<dyn Iterator<Item = char> + '_>| match chars.next() {
            Some('-' | ':' | '.' | '/') => chars.next().is_some_and(|c| c.is_ascii_digit()),
            next => next.is_some_and(|c| c.is_ascii_alphabetic()),
        };
        let is_whole =
            !goes_on(Box::new(before.chars().rev())) && !goes_on(Box::new(after.chars()));
        (is_whole && black.saturating_add(white) <= 64)
            .then_some((before.len()..text.len() - after.len(), [black, white]))
    })
}

fn versus(text: &str) -> Option<(&str, &str)> {
    VERSUS.iter().find_map(|word| text.split_once(word))
}

fn opponents(text: &str) -> Option<[String; 2]> {
    versus(text).and_then(|(left, right)| players(left, right))
}

fn players(left: &str, right: &str) -> Option<[String; 2]> {
    // `Round 1: Ada - Bo, 2024`
    let left = left.rsplit([':', '\t', '|']).find(|part| !part.trim().is_empty())?;
    let right = right.split([':', '\t', '|']).find(|part| !part.trim().is_empty())?;
    let dated = right.split_once(", ").filter(|(_, rest)| rest.starts_with(char::is_numeric));
    let [(one, left), (other, right)] = [left, dated.map_or(right, |it| it.0)].map(split_mark);
    let mut names = [name(&left)?, name(&right)?];
    if is_white_first([one, other]) {
        names.reverse();
    }
    Some(names)
}

fn is_white_first([left, right]: [Option<Color>; 2]) -> bool {
    left == Some(Color::White) || right == Some(Color::Black)
}

/// The side that a mark such as `(B)` or `●` gives, and `text` without it.
fn split_mark(text: &str) -> (Option<Color>, String) {
    let is_marked = |word: &&str| {
        (word.starts_with(['(', '[']) || !word.contains(char::is_alphabetic))
            && !word.contains('*')
            && Phrase::new(word).bare_side().is_some()
    };
    let (marks, words): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(is_marked);
    (marks.first().and_then(|mark| Phrase::new(mark).bare_side()), words.join(" "))
}

/// `text` if it looks like a name and nothing more: one word, or a few with capitals.
fn name(text: &str) -> Option<String> {
    let name = text.trim_matches(|c: char| !c.is_alphanumeric() && !typing::is_invisible(c));
    let words: Vec<&str> = name.split(' ').collect();
    let is_proper = |word: &&str| {
        word.starts_with(|c: char| c.is_alphabetic() && (words.len() == 1 || !c.is_lowercase()))
            || PARTICLES.contains(word)
    };
    let is_plain = words.len() <= 4
        && words.iter().all(is_proper)
        && !name.contains([',', ';', '(', '/', '='])
        && Phrase::new(name).bare_side().is_none();
    is_plain.then(|| name.to_string())
}
