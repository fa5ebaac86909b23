//! SGF's trees, reduced to the properties along the main line.

use crate::error::quoted;
use crate::{ParseError, escape};

const MAX_NESTING: usize = 1000;

/// One `KEY[value]`. A key with a list of values gives one for each.
pub(super) struct Property<'a> {
    key: &'a str,
    pub(super) value: &'a str,
    pub(super) offset: usize,
}

impl Property<'_> {
    /// Old SGF pads its keys with small letters, as in `AddBlack`.
    pub(super) fn key(&self) -> String {
        match self.key.replace(char::is_lowercase, "") {
            capitals if capitals.is_empty() => self.key.to_uppercase(),
            capitals => capitals,
        }
    }

    /// The value as one line of text: a backslash quotes the next character or joins two lines.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        let mut characters = self.value.chars();
        while let Some(c) = characters.next() {
            match c {
                '\\' => text.extend(characters.next().filter(|&quoted| quoted != '\n')),
                '\n' | '\t' => text.push(' '),
                _ => text.push(c),
            }
        }
        escape::decode(&text)
    }
}

/// The main line takes the first variation at each fork, so it is all that comes before the
/// first `)`. The other variations need only be well formed.
pub(super) fn main_line(text: &str) -> Result<Vec<Property<'_>>, ParseError> {
    let cut_short = || ParseError::new("the SGF game is cut short: it does not end with \")\"");
    let mut properties = Vec::new();
    let (mut rest, mut key, mut depth, mut is_main_line) = (text, "", 0, true);
    loop {
        rest = rest.trim_start();
        let offset = text.len() - rest.len();
        let length = match rest.as_bytes().first() {
            None => return Err(cut_short().at(offset)),
            Some(b'(') if depth == MAX_NESTING => {
                let reason = format!("variations nest deeper than the limit of {MAX_NESTING}");
                return Err(ParseError::new(reason).at(offset));
            }
            Some(b')') if depth <= 1 => return Ok(properties),
            Some(&mark @ (b'(' | b')' | b';')) => {
                depth = depth + usize::from(mark == b'(') - usize::from(mark == b')');
                is_main_line &= mark != b')';
                key = "";
                1
            }
            Some(b'[') if !key.is_empty() => {
                let end = value_end(rest).ok_or_else(|| cut_short().at(offset))?;
                properties.extend(is_main_line.then(|| Property {
                    key,
                    value: &rest[1..end],
                    offset,
                }));
                end + 1
            }
            Some(_) => {
                key = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
                let after = rest[key.len()..].trim_start();
                if key.is_empty() || !(after.starts_with('[') || after.is_empty()) {
                    let reason = format!("expected an SGF KEY[value], found {}", quoted(rest));
                    return Err(ParseError::new(reason).at(offset));
                }
                key.len()
            }
        };
        rest = &rest[length..];
    }
}

/// The offset of the first `]` that no backslash quotes.
fn value_end(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let is_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })
}
