//! Finds the games and boards in JSON, under any names and however they are wrapped.
//!
//! Parsed JSON takes many times the memory of its text, so a large record is walked as text and
//! only one small part of it is parsed at a time.

mod search;

use std::collections::VecDeque;
use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::Context;
use super::label::Label;
use crate::ParseError;
use crate::error::Kind;
use crate::item::Found;
use crate::reader::Numbered;
use search::{Descent, Search};

/// Several times the size of a game that has an object for each move.
const SMALL_BYTES: usize = 128 << 10;
/// Each level of large values is scanned again.
const MAX_DEPTH: usize = 16;

/// Everything in a value that is already parsed. There is at least one result.
pub(crate) fn search(json: &Value, context: Context) -> Vec<Result<Found, ParseError>> {
    let mut search = Search::new(context);
    search.value("moves", json, &Label::default());
    if search.found.is_empty() {
        search.found.push(Err(match json.get("losses") {
            Some(_) => ParseError::unsupported("these are a player's totals"),
            None => no_item(),
        }));
    }
    search.found
}

/// The results of one record, each with its line. There is at least one.
pub(crate) struct Walk {
    text: String,
    context: Context,
    /// The large arrays and objects that are being read, outermost first.
    open: Vec<Container>,
    ready: VecDeque<Numbered>,
    has_results: bool,
    /// An offset in the text, and the number of its line.
    line: (usize, u64),
}

struct Container {
    /// The members that have not been read.
    rest: Range<usize>,
    /// An array's name, which its members share.
    name: Option<String>,
    label: Label,
    descent: Descent,
}

impl Walk {
    /// `text` starts on the line with this number.
    pub(crate) fn new(text: &str, line: u64, context: Context) -> Self {
        let (open, ready) = (Vec::new(), VecDeque::new());
        let text = without_python_numbers(text);
        let mut walk = Self { text, context, open, ready, has_results: false, line: (0, line) };
        let results = match walk.text.len() <= SMALL_BYTES {
            true => serde_json::from_str(&walk.text).map(|json| search(&json, context)),
            false => serde_json::from_str::<&RawValue>(&walk.text).map(|_| Vec::new()),
        };
        match results {
            Ok(results) if results.is_empty() => {
                walk.enter("moves", 0..walk.text.len(), &Label::default())
            }
            Ok(results) => walk.add(0, results),
            Err(error) => {
                let line = line + error.line().saturating_sub(1) as u64;
                walk.ready.push_back((line, Err(syntax_error(&error))));
            }
        }
        walk
    }

    fn add(&mut self, offset: usize, results: Vec<Result<Found, ParseError>>) {
        let (from, line) = self.line;
        let breaks = self.text.as_bytes()[from..offset].iter().filter(|&&byte| byte == b'\n');
        self.line = (offset, line + breaks.count() as u64);
        self.ready.extend(results.into_iter().map(|result| (self.line.1, result)));
    }

    /// Starts on a large value.
    fn enter(&mut self, name: &str, span: Range<usize>, outer: &Label) {
        let rest = span.start + 1..span.end;
        let mut search = Search::new(self.context);
        let container = match self.text.as_bytes()[span.start] {
            b'[' | b'{' if self.open.len() == MAX_DEPTH => {
                let reason = format!("large JSON nests deeper than the limit of {MAX_DEPTH}");
                return self.add(span.start, vec![Err(ParseError::new(reason))]);
            }
            b'[' => Some((Some(name.into()), outer.clone(), Descent::All)),
            b'{' => {
                let own = search.own_fields(&self.small_members(rest.clone()), outer);
                own.map(|(label, descent)| (None, label, descent))
            }
            _ => None,
        };
        self.add(span.start, search.found);
        self.open.extend(container.map(|(name, label, descent)| Container {
            rest,
            name,
            label,
            descent,
        }));
    }

    /// The members of a large object that may describe a game or a board, or be one.
    fn small_members(&self, mut rest: Range<usize>) -> Value {
        let (mut members, mut room) = (Map::new(), SMALL_BYTES);
        while let Some((name, span)) = next_member(&self.text, &mut rest, true) {
            let text = &self.text[span];
            let is_plain = !text.starts_with(['[', '{']) && members.len() <= 2 * search::MAX_FIELDS;
            let value = match text.len() {
                length if length <= room || (is_plain && length <= 1000) => {
                    room = room.saturating_sub(length);
                    serde_json::from_str(text).unwrap_or_default()
                }
                // Its start is enough to show a comment, or moves that are too many for a game.
                _ if is_plain => text.chars().skip(1).take(1000).collect::<String>().into(),
                _ => continue,
            };
            members.insert(name, value);
        }
        members.into()
    }

    fn step(&mut self, mut container: Container) {
        let is_object = container.name.is_none();
        let Some((key, span)) = next_member(&self.text, &mut container.rest, is_object) else {
            return;
        };
        let name = container.name.clone().unwrap_or(key);
        let (label, descent) = (container.label.clone(), container.descent);
        self.open.push(container);
        let text = &self.text[span.clone()];
        if text.len() > SMALL_BYTES {
            if descent.takes(&name, text.starts_with('[')) {
                self.enter(&name, span, &label);
            }
            return;
        }
        let mut search = Search::new(self.context);
        match serde_json::from_str(text) {
            Ok(value) if is_object => search.member(&name, &value, &label, descent),
            Ok(value) => search.value(&name, &value, &label),
            Err(error) => search.found.push(Err(syntax_error(&error))),
        }
        self.add(span.start, search.found);
    }
}

impl Iterator for Walk {
    type Item = Numbered;

    fn next(&mut self) -> Option<Numbered> {
        while self.ready.is_empty()
            && let Some(container) = self.open.pop()
        {
            self.step(container);
        }
        let is_first = !std::mem::replace(&mut self.has_results, true);
        self.ready.pop_front().or_else(|| is_first.then(|| (self.line.1, Err(no_item()))))
    }
}

/// Takes a member off the `rest` of a sound array or object, and gives its name and its span.
fn next_member(
    text: &str,
    rest: &mut Range<usize>,
    has_name: bool,
) -> Option<(String, Range<usize>)> {
    let mut next = || {
        let ahead = text[rest.clone()].trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        let value: &RawValue = Deserializer::from_str(ahead).into_iter().next()?.ok()?;
        let start = rest.end - ahead.len();
        rest.start = start + value.get().len();
        Some(start..rest.start)
    };
    let name = if has_name {
        serde_json::from_str(&text[next()?]).unwrap_or_default()
    } else {
        String::new()
    };
    Some((name, next()?))
}

/// `text` with `null` for the `NaN` and `Infinity` that Python writes, which are not JSON.
fn without_python_numbers(text: &str) -> String {
    const WORDS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];
    if !WORDS[..2].iter().any(|word| text.contains(word)) {
        return text.into();
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    let (mut is_in_string, mut is_escaped) = (false, false);
    while let Some(c) = rest.chars().next() {
        if !is_in_string && let Some(after) = WORDS.iter().find_map(|word| rest.strip_prefix(word))
        {
            plain.push_str("null");
            rest = after;
            continue;
        }
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        plain.push(c);
        rest = &rest[c.len_utf8()..];
    }
    plain
}

fn no_item() -> ParseError {
    ParseError::of_kind(Kind::NoItem, "this JSON has no game or board in it")
}

fn syntax_error(error: &serde_json::Error) -> ParseError {
    // The error's own line number counts from the start of the record, not of the file.
    let message = error.to_string();
    let reason = match error.is_eof() {
        true => "it is cut short",
        false => message.split(" at line").next().unwrap_or_default(),
    };
    ParseError::new(format!("bad JSON: {reason}"))
}
