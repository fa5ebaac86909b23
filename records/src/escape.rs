//! Characters that a format has no way to quote, written as `&#10;` and the like.
//!
//! Other programs take these for plain text, so a name can never end its value or its line.

use std::borrow::Cow;

/// `text` with its control characters and those in `also` replaced.
pub(crate) fn encode<'a>(text: &'a str, also: &[char]) -> Cow<'a, str> {
    let is_unsafe = |c: char| c.is_control() || also.contains(&c);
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
