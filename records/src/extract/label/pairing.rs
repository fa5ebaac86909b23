//! Two players and their score on one line: `Ada vs Bo`, `Ada 34-30 Bo`, `Bo (W) - Ada (B)`.

use std::ops::Range;

use outflank_engine::Color;

use super::words;
use crate::typing;

const VERSUS: [&str; 9] =
    [" vs ", " vs. ", " VS ", " VS. ", " Vs ", " v ", " v. ", " versus ", "対"];
const DASHES: [&str; 3] = [" - ", " – ", " — "];
const PARTICLES: [&str; 9] = ["van", "von", "de", "den", "der", "da", "di", "la", "le"];
/// With a number, these may head a pairing.
const HEADINGS: [&str; 5] = ["round", "game", "match", "board", "table"];
/// A name has none of these, so the line is a title or a sentence.
const NOT_NAMES: &[&str] = &[
    "round",
    "game",
    "games",
    "match",
    "board",
    "table",
    "final",
    "finals",
    "semifinal",
    "open",
    "cup",
    "championship",
    "tournament",
    "league",
    "opening",
    "variation",
    "line",
    "score",
    "result",
    "time",
    "accuracy",
    "win",
    "wins",
    "won",
    "beat",
    "beats",
    "def",
    "lost",
    "loses",
    "lose",
    "draw",
    "i",
    "thanks",
    "page",
    "pages",
    "chapter",
    "move",
    "moves",
];

/// Two players or two numbers, as they stand on the line.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Pairing {
    pub(super) names: Option<[String; 2]>,
    /// Whether marks gave the colours. Both pairs are then Black's first.
    pub(super) is_marked: bool,
    /// Whether only a score that fits the game shows that the names are players.
    pub(super) needs_score: bool,
    pub(super) score: Option<[u8; 2]>,
    /// Whether each number stands beside its player.
    pub(super) is_score_between: bool,
    /// `14:50` is a score only if the board bears it out.
    pub(super) may_be_a_time: bool,
}

/// The pairing that `text` is, after any heading such as `Round 3:`.
pub(super) fn read(text: &str) -> Option<Pairing> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    let text = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text);
    let (has_heading, text) = match split_at_colon(text) {
        Some((heading, rest)) if is_heading(heading) => (true, rest),
        _ => (false, text),
    };
    let (leads_to_moves, text) = match split_at_colon(text) {
        Some((names, "")) => (true, names),
        _ => (false, text),
    };
    let dated = text.split_once(", ").filter(|(_, rest)| rest.starts_with(char::is_numeric));
    let text = dated.filter(|(_, rest)| find_score(rest).is_none()).map_or(text, |it| it.0);

    let score = find_score(text);
    let (before, after) =
        score.as_ref().map_or((text, ""), |(span, _)| (&text[..span.start], &text[span.end..]));
    let is_blank = |text: &str| !text.contains(char::is_alphanumeric);
    let split = |separators: &[&str]| {
        let names = [(before, after), (after, before)].into_iter().find(|it| is_blank(it.1))?.0;
        separators.iter().find_map(|separator| names.split_once(separator))
    };
    let (versus, dashed) = (split(&VERSUS), split(&DASHES));
    let are_marked =
        |&(left, right): &(&str, &str)| split_mark(left).0.and(split_mark(right).0).is_some();
    let dashed = dashed.or_else(|| split(&[", "]).filter(are_marked));
    let (left, right) = versus.or(dashed).or(score.as_ref().map(|_| (before, after)))?;
    let ((left_mark, left), (right_mark, right)) = (split_mark(left), split_mark(right));
    let is_marked = left_mark != right_mark;
    let names = name(&left).zip(name(&right)).map(<[String; 2]>::from);
    // One capital, as in `See 30-34 below`, starts a sentence.
    let is_capital = |name: &String| name.starts_with(char::is_uppercase);
    let names = names.filter(|[one, other]| {
        versus.or(dashed).is_some() || is_marked || is_capital(one) == is_capital(other)
    });
    let is_score_alone = score.is_some() && is_blank(&left) && is_blank(&right);
    if (names.is_none() && !is_score_alone) || (left_mark.is_some() && !is_marked) {
        return None;
    }
    let mut pairing = Pairing {
        names,
        is_marked,
        needs_score: versus.is_none()
            && !is_marked
            && !(dashed.is_some() && (has_heading || leads_to_moves)),
        score: score.as_ref().map(|&(_, discs)| discs),
        is_score_between: versus.or(dashed).is_none(),
        may_be_a_time: score.as_ref().is_some_and(|(span, _)| text[span.clone()].contains(':')),
    };
    if left_mark == Some(Color::White) || right_mark == Some(Color::Black) {
        pairing.names.iter_mut().for_each(|names| names.reverse());
        // After both names, the score could be in their order or in Black's and White's.
        let is_between = pairing.is_score_between;
        pairing.score = pairing.score.filter(|_| is_between).map(|[left, right]| [right, left]);
    }
    (pairing.score.is_some() || !pairing.needs_score).then_some(pairing)
}

/// The text around the first colon that is not in a time or a score.
fn split_at_colon(text: &str) -> Option<(&str, &str)> {
    let is_in_number = |at: usize| {
        text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric)
    };
    let (at, _) = text.match_indices(':').find(|&(at, _)| !is_in_number(at))?;
    Some((&text[..at], text[at + 1..].trim()))
}

/// Whether `text` is a number, or ends like `Round 3`.
pub(super) fn is_heading(text: &str) -> bool {
    match &words::split(text)[..] {
        [word] => word.parse::<u32>().is_ok(),
        [.., word, number] => HEADINGS.contains(&word.as_str()) && number.parse::<u32>().is_ok(),
        [] => false,
    }
}

/// The last pair of numbers that is no part of a date or a longer time.
fn find_score(text: &str) -> Option<(Range<usize>, [u8; 2])> {
    fn goes_on(mut chars: impl Iterator<Item = char>) -> bool {
        match chars.next() {
            Some('-' | ':' | '.' | '/') => chars.next().is_some_and(|c| c.is_ascii_digit()),
            next => next.is_some_and(|c| c.is_ascii_alphabetic() || c == '%'),
        }
    }
    text.rmatch_indices(['-', '–', ':']).find_map(|(at, sign)| {
        let (left, right) = (text[..at].trim_end(), text[at + sign.len()..].trim_start());
        let before = left.trim_end_matches(|c: char| c.is_ascii_digit());
        let after = right.trim_start_matches(|c: char| c.is_ascii_digit());
        let black: u8 = left[before.len()..].parse().ok()?;
        let white: u8 = right[..right.len() - after.len()].parse().ok()?;
        let is_whole = !goes_on(before.chars().rev()) && !goes_on(after.chars());
        (is_whole && black.saturating_add(white) <= 64)
            .then_some((before.len()..text.len() - after.len(), [black, white]))
    })
}

/// The side that a mark such as `(B)` or `●` at either end of `text` gives, and the rest of it.
fn split_mark(text: &str) -> (Option<Color>, String) {
    let text = text.trim();
    let opens = |c: char| "([（".contains(c);
    let closes = |c: char| ")]）".contains(c);
    let leading = match text.chars().next() {
        Some(first) if opens(first) => text.split_inclusive(closes).next(),
        first => first.filter(|c| !c.is_ascii()).map(|c| &text[..c.len_utf8()]),
    };
    let trailing = match text.char_indices().next_back() {
        Some((_, last)) if closes(last) => text.rfind(opens).map(|at| &text[at..]),
        last => last.filter(|(_, c)| !c.is_ascii()).map(|(at, _)| &text[at..]),
    };
    // A name may start or end with the character for black or white.
    let color =
        |mark: &str| words::bare_side(mark).filter(|_| !mark.chars().all(char::is_alphabetic));
    let leading = leading.and_then(|mark| Some((color(mark)?, &text[mark.len()..])));
    let trailing = trailing.and_then(|mark| Some((color(mark)?, &text[..text.len() - mark.len()])));
    let (color, rest) =
        leading.or(trailing).map_or((None, text), |(color, rest)| (Some(color), rest));
    (color, rest.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// `text` if it looks like a name and nothing more: one word, or a few with capitals.
fn name(text: &str) -> Option<String> {
    let name = text.trim_matches(|c: char| " .,*\"\u{fe0f}".contains(c));
    let parts: Vec<&str> = name.split(' ').collect();
    let is_proper = |part: &&str| {
        part.starts_with(|c: char| c.is_alphabetic() && (parts.len() == 1 || !c.is_lowercase()))
            || PARTICLES.contains(part)
    };
    let is_in_name =
        |c: char| c.is_alphanumeric() || " .-_'’・".contains(c) || typing::is_invisible(c);
    let is_other_word = |part: &&str| {
        let part = part.to_lowercase();
        NOT_NAMES.contains(&part.as_str()) || words::color_name(&part).is_some()
    };
    let is_name = parts.len() <= 4
        && parts.iter().all(is_proper)
        && name.chars().all(is_in_name)
        && !parts.iter().any(is_other_word)
        && words::bare_side(name).is_none();
    is_name.then(|| name.to_string())
}
