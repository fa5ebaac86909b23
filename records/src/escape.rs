//! Characters that a format has no way to quote, written as `&#10;` and the like.
//!
//! Other programs take these for plain text, so a name can never end its value or its line.

use std::borrow::Cow;

/// `text` with its control characters and those in `also` replaced.
pub(crate) fn encode<'a>(text: &'a str, also: &[char]) -> Cow<'a, str> {
    let is_unsafe = |c: char| is_hazard(c) || also.contains(&c);
    if !text.contains(|c| c == '&' || is_unsafe(c)) {
        return text.into();
    }
    let mut encoded = String::new();
    for (at, c) in text.char_indices() {
        match is_unsafe(c) || text[at..].starts_with("&#") {
            true => encoded += &format!("&#{};", u32::from(c)),
            false => encoded.push(c),
        }
    }
    encoded.into()
}

/// `text` with whatever could steer a terminal, or reorder what it shows, spelt as `<U+202E>`.
///
/// ```
/// assert_eq!(outflank_records::printable("Zoé\u{202e}\n"), "Zoé<U+202E><U+000A>");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    spelt_out(text, is_hazard)
}

/// [`printable`] for all but ASCII's own controls, which every format and JSON have an escape for.
pub(crate) fn defuse(text: &mut String) {
    if !text.is_ascii() {
        *text = spelt_out(text, |c| !c.is_ascii() && is_hazard(c)).into_owned();
    }
}

fn spelt_out(text: &str, is_spelt: fn(char) -> bool) -> Cow<'_, str> {
    let spell = |c| if is_spelt(c) { format!("<U+{:04X}>", u32::from(c)) } else { c.into() };
    if text.contains(is_spelt) { text.chars().map(spell).collect() } else { text.into() }
}

/// A control character, or one that overrides the direction of the text after it.
fn is_hazard(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// [`encode`], and then a backslash before each backslash and `closer`, as in SGF and PGN.
pub(crate) fn encode_between(text: &str, closer: char) -> String {
    let mut quoted = String::with_capacity(text.len());
    for c in encode(text, &[]).chars() {
        if c == '\\' || c == closer {
            quoted.push('\\');
        }
        quoted.push(c);
    }
    quoted
}

/// Undoes [`encode`].
pub(crate) fn decode(text: &str) -> String {
    let mut pieces = text.split("&#");
    let mut decoded = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (code, rest) = piece.split_once(';').unwrap_or_default();
        match code.parse().ok().and_then(char::from_u32) {
            Some(c) => decoded.extend([c].into_iter().chain(rest.chars())),
            None => decoded.extend(["&#", piece]),
        }
    }
    decoded
}
