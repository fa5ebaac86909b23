//! SGF's brackets, nodes and properties.

use std::borrow::Cow;

use outflank_engine::Color;

use crate::error::quoted;
use crate::formats::annotator::check_nesting;
use crate::{ParseError, escape};

pub(super) enum Token<'a> {
    /// The start of a variation, with its offset.
    Open(usize),
    Close,
    Node,
    Property(Property<'a>),
}

impl<'a> Token<'a> {
    pub(super) fn property(&self) -> Option<&Property<'a>> {
        if let Self::Property(property) = self { Some(property) } else { None }
    }
}

/// One `KEY[value]`. A key with a list of values gives one for each.
pub(super) struct Property<'a> {
    pub(super) key: Cow<'a, str>,
    pub(super) value: &'a str,
    pub(super) offset: usize,
}

impl Property<'_> {
    /// Whose move this is, if it is a move.
    pub(super) fn mover(&self) -> Option<Color> {
        match &*self.key {
            "B" => Some(Color::Black),
            "W" => Some(Color::White),
            _ => None,
        }
    }

    /// The value as one line of text.
    pub(super) fn text(&self) -> String {
        self.unquoted(' ')
    }

    /// The value with its line breaks.
    pub(super) fn lines(&self) -> String {
        self.unquoted('\n')
    }

    /// A backslash quotes the next character or joins two lines.
    fn unquoted(&self, line_break: char) -> String {
        let mut text = String::new();
        let mut characters = self.value.chars();
        while let Some(c) = characters.next() {
            match c {
                '\\' => text.extend(characters.next().filter(|&quoted| quoted != '\n')),
                '\n' => text.push(line_break),
                '\t' => text.push(' '),
                _ => text.push(c),
            }
        }
        escape::decode(&text)
    }
}

/// Old SGF pads its keys with small letters, as in `AddBlack`.
fn capitals(key: &str) -> Cow<'_, str> {
    match (key.contains(char::is_uppercase), key.contains(char::is_lowercase)) {
        (_, false) => key.into(),
        (true, true) => key.replace(char::is_lowercase, "").into(),
        (false, true) => key.to_uppercase().into(),
    }
}

/// What stands between the outer brackets of a game.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, ParseError> {
    let cut_short = || ParseError::new("the SGF game is cut short: it does not end with \")\"");
    let mut tokens = Vec::new();
    let (mut rest, mut key, mut depth) = (text, "", 0);
    loop {
        rest = rest.trim_start();
        let offset = text.len() - rest.len();
        let length = match rest.as_bytes().first() {
            None => return Err(cut_short().at(offset)),
            Some(b')') if depth <= 1 => return Ok(tokens),
            Some(&mark @ (b'(' | b')' | b';')) => {
                depth = depth + usize::from(mark == b'(') - usize::from(mark == b')');
                check_nesting(depth).map_err(|why| why.at(offset))?;
                tokens.push(match mark {
                    b'(' if depth > 1 => Token::Open(offset),
                    b')' => Token::Close,
                    _ => Token::Node,
                });
                key = "";
                1
            }
            Some(b'[') if !key.is_empty() => {
                let end = value_end(rest).ok_or_else(|| cut_short().at(offset))?;
                let (key, value) = (capitals(key), &rest[1..end]);
                tokens.push(Token::Property(Property { key, value, offset }));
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
