//! Finds the games and boards in JSON, under any names and however they are wrapped.

use serde_json::{Map, Value};

use super::fields::{Field, Fields};
use crate::ParseError;
use crate::extract::label::{Key, Label, Promise};
use crate::formats::replay::Start;
use crate::formats::{egaroucid, quest, transcript};
use crate::item::Found;

/// Far more than any game has. It bounds the work of comparing them.
const MAX_FIELDS: usize = 1000;
/// A longer name means nothing, and would be copied for each value under it.
const MAX_NAME_BYTES: usize = 100;

/// Everything in the JSON `text`. There is at least one result.
pub(crate) fn parse(text: &str, start: Start) -> Vec<Result<Found, ParseError>> {
    let json: Value = match serde_json::from_str(text) {
        Ok(json) => json,
        Err(error) => return vec![Err(syntax_error(text, &error))],
    };
    search(&json, start)
}

pub(crate) fn search(json: &Value, start: Start) -> Vec<Result<Found, ParseError>> {
    let mut search = Search { start, found: Vec::new() };
    search.value("moves", json, &Label::default());
    if search.found.is_empty() {
        search.found.push(Err(match json.get("losses") {
            Some(_) => ParseError::unsupported("these are a player's totals"),
            None => ParseError::of_kind(
                crate::error::Kind::NoItem,
                "this JSON has no game or board in it",
            ),
        }));
    }
    search.found
}

fn syntax_error(text: &str, error: &serde_json::Error) -> ParseError {
    // The error's own line number counts from the start of the record, not of the file.
    let offset =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let reason = match error.is_eof() {
        true => "it is cut short",
        false => message.split(" at line").next().unwrap_or_default(),
    };
    ParseError::new(format!("bad JSON: {reason}")).at(offset)
}

struct Search {
    start: Start,
    found: Vec<Result<Found, ParseError>>,
}

impl Search {
    /// `outer` is what the objects around `value` say.
    fn value(&mut self, name: &str, value: &Value, outer: &Label) {
        if let Some(game) = quest::parse(value) {
            return self.found.push(game.map(Found::from));
        }
        match value {
            Value::Object(object) => self.object(value, object, outer),
            Value::Array(values) => match flat(value).or_else(|| played_moves(value)) {
                Some(text) => _ = self.take(&[(name.into(), text)], outer),
                None => values.iter().for_each(|value| self.value(name, value, outer)),
            },
            Value::String(text) => _ = self.take(&[(String::new(), text.clone())], outer),
            _ => {}
        }
    }

    fn object(&mut self, json: &Value, object: &Map<String, Value>, outer: &Label) {
        let fields = || {
            object.iter().map(|(name, it)| {
                (if name.len() <= MAX_NAME_BYTES { name.as_str() } else { "" }, it)
            })
        };
        let mut texts = Vec::new();
        for (name, value) in fields() {
            add_texts(name, value, &mut texts);
        }
        if texts.len() > MAX_FIELDS {
            let reason = format!("this JSON object is over the limit of {MAX_FIELDS} fields");
            return self.found.push(Err(ParseError::new(reason)));
        }
        let Some(label) = self.take(&texts, outer) else { return };
        if let Some(record) = egaroucid::parse(json) {
            let content = record.and_then(|record| label.describe(record.into()));
            return self
                .found
                .push(content.map(|it| Found::from(it).with_comments(label.has_comments)));
        }
        for (name, value) in fields() {
            let is_aside = Key::named(name) == Key::Content(Promise::Aside);
            if (value.is_object() || (value.is_array() && flat(value).is_none())) && !is_aside {
                self.value(name, value, &label);
            }
        }
    }

    /// Takes the game or board among `texts`, or else gives back their label.
    fn take(&mut self, texts: &[(String, String)], outer: &Label) -> Option<Label> {
        let fields = texts.iter().map(|(name, value)| Field { name, key: Key::named(name), value });
        let mut fields = Fields::new(&fields.collect::<Vec<_>>(), self.start);
        fields.label.merge(outer.clone());
        if !fields.has_content() {
            return Some(fields.label);
        }
        self.found.extend(fields.content());
        None
    }
}

/// Adds `value` as text, and of an object such as `"black": {"name": "Ada"}` what describes a game.
fn add_texts(name: &str, value: &Value, texts: &mut Vec<(String, String)>) {
    match value {
        Value::Object(_) if Key::named(name) == Key::DiscsLeft => {
            texts.push((name.into(), value.to_string()));
        }
        Value::Object(inner) => {
            for (key, value) in inner {
                let path = format!("{name} {key}");
                let keys = [&path, key].map(|name| (name, Key::named(name)));
                let is_header =
                    ["meta", "metadata", "header", "headers", "info", "tags"].contains(&name);
                let mut known = keys.into_iter().take(1 + usize::from(is_header));
                if let Some((name, _)) = known.find(|(_, key)| !matches!(key, Key::Content(_))) {
                    texts.extend(flat(value).map(|text| (name.clone(), text)));
                }
            }
        }
        Value::Array(players) if name == "players" && players.iter().all(Value::is_string) => {
            let names = players.iter().filter_map(flat).filter(|_| players.len() == 2);
            texts.extend(["black", "white"].map(String::from).into_iter().zip(names));
        }
        _ => texts.extend(flat(value).map(|text| (name.into(), text))),
    }
}

/// A plain value as text, or a list that is the moves of one game or the squares of one board.
fn flat(value: &Value) -> Option<String> {
    const ROW: usize = 8;
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(values) if values.iter().all(Value::is_number) => Some(value.to_string()),
        Value::Array(values) => {
            let is_square =
                |value: &Value| value.as_str().is_some_and(|it| it.chars().count() <= 1);
            let square =
                |value: &Value| flat(value).filter(|it| !it.is_empty()).unwrap_or("-".into());
            let part = |value: &Value| match value {
                Value::Array(row) if row.len() == ROW && row.iter().all(is_square) => {
                    Some(row.iter().map(square).collect())
                }
                Value::Null => Some("-".into()),
                Value::String(text) if text.chars().count() <= ROW || values.len() == ROW => {
                    let is_game = transcript::parse(text).is_ok_and(|it| it.moves().len() > 1);
                    (!is_game).then(|| square(value))
                }
                _ => None,
            };
            Some(values.iter().map(part).collect::<Option<Vec<String>>>()?.join(" "))
        }
        Value::Null | Value::Object(_) => None,
    }
}

/// The moves of a list such as `[{"move": "f5"}, {"move": "d6"}]`, unless each is of its own board.
fn played_moves(list: &Value) -> Option<String> {
    let entries = list.as_array()?;
    let first = entries.first()?.as_object()?;
    let is_move =
        |value: &Value| value.as_str().is_some_and(|it| transcript::parse_move(it).is_ok());
    let is_named = |name: &str| ["move", "square", "pos", "position", "coord"].contains(&name);
    let (name, _) = first.iter().find(|(name, value)| is_named(name) && is_move(value))?;
    let moves = entries.iter().map(|entry| entry[name].as_str().unwrap_or("?"));
    (!first.contains_key("board")).then(|| moves.collect::<Vec<_>>().join(" "))
}
