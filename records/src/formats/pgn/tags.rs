//! PGN's `[Name "value"]` pairs: how they are spelt and what they mean.

use outflank_engine::Game;

use crate::formats::board;
use crate::formats::claim::Claim;
use crate::{Ending, ParseError, Record, escape, tag, time};

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
}

pub(crate) fn starts_with_tag(text: &str) -> bool {
    split_name(text).is_some()
}

/// The name, the quote that will close the value, and the text from the value on.
pub(super) fn split_name(text: &str) -> Option<(&str, char, &str)> {
    const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];
    let text = text.trim_start_matches(BLANKS).strip_prefix('[')?.trim_start_matches(BLANKS);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let mut rest = rest.trim_start_matches(BLANKS).chars();
    let closer = match rest.next()? {
        '"' => '"',
        '“' => '”',
        _ => return None,
    };
    name.starts_with(char::is_alphabetic).then_some((name, closer, rest.as_str()))
}

impl Tag {
    /// The tag at the start of `text` and what follows it, unless the line ends first. Not every
    /// program escapes a quote, so only one before `]` ends the value.
    pub(super) fn split(text: &str) -> Option<(Self, &str)> {
        let (name, closer, rest) = split_name(text)?;
        let (mut value, mut rest) = (String::new(), rest.chars());
        loop {
            let c = rest.next().filter(|&c| c != '\n')?;
            if c == closer
                && let Some(after) = rest.as_str().trim_start_matches(' ').strip_prefix(']')
            {
                return Some((Self { name: name.into(), value: escape::decode(&value) }, after));
            }
            let is_escape = c == '\\' && rest.as_str().starts_with(['\\', '"']);
            value.push(if is_escape { rest.next()? } else { c });
        }
    }
}

/// What the tags of a game have said so far.
#[derive(Default)]
pub(super) struct Heading {
    pub(super) record: Record,
    pub(super) is_set_up: bool,
    pub(super) claim: Option<Claim>,
    pub(super) forfeit: Option<Ending>,
}

impl Heading {
    pub(super) fn apply(&mut self, Tag { name, value }: Tag) -> Result<(), ParseError> {
        let record = &mut self.record;
        let says = |word| value.to_lowercase().contains(word);
        match name.to_ascii_lowercase().as_str() {
            _ if value == "?" => {}
            "black" => record.black.name = value,
            "white" => record.white.name = value,
            _ if value.chars().all(|c| "?.-".contains(c)) => {}
            "result" => self.claim = Claim::parse(&value),
            "termination" if says("time") => self.forfeit = Some(Ending::Timeout),
            "termination" if says("resign") => self.forfeit = Some(Ending::Resigned),
            "setup" => {}
            "fen" => {
                (record.game, self.is_set_up) = (Game::from_position(board::parse(&value)?), true)
            }
            "timecontrol" => record.share_time_control(time::parse_clock(&value).ok()),
            _ => record.add_tag(&key_for(name), &value),
        }
        Ok(())
    }
}

fn key_for(name: String) -> String {
    match tag::SHARED.iter().find(|names| names.pgn.eq_ignore_ascii_case(&name)) {
        Some(names) => names.key.to_string(),
        // In capitals it would pass for one of GGF's keys.
        None if tag::is_ggf_key(&name) => name.to_ascii_lowercase(),
        None => name,
    }
}
