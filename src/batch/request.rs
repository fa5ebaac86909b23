//! A request line: a JSON object with a position, limits of its own, and an `id` for the answer.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use outflank_book::Opening;
use outflank_records::{Reader, time};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::goal::{self, Bounds, Goal, MAX_DEPTH};

const ID: &str = "id";
const POSITION_FIELDS: [&str; 2] = ["board", "moves"];
const GOAL_FIELDS: [&str; 6] = ["depth", "nodes", "time", "top", "wld", "explain"];
/// What `outflank positions --json` adds to its requests.
const LABELS: [&str; 3] = ["empties", "played", "result"];
/// Words that are one letter from a field, and that files of games use for things of their own.
const NOT_MISSPELT: [&str; 5] = ["move", "mover", "notes", "node", "to"];

const NO_POSITION: &str = "a request needs \"board\" or \"moves\"";

pub struct Request(Map<String, Value>);

impl Request {
    /// The request in `line`, or why it is a broken one. `None` if it is not meant as one: other
    /// JSON, such as a saved game or a result of ours, is input like any other.
    pub fn parse(line: &str) -> Option<Result<Self, String>> {
        let inside = line.trim_start().strip_prefix('{')?;
        let mut objects = Deserializer::from_str(line).into_iter().map(|it| it.map(Self));
        match objects.next()? {
            Ok(request) if !request.is_meant() => None,
            Ok(_) if objects.next().is_some() => Some(Err("more follows the request".into())),
            Ok(request) => Some(Ok(request)),
            Err(error) => {
                let starts_with_id = inside.trim_start().starts_with("\"id\"");
                let goes_on = error.is_eof() && !starts_with_id;
                let is_comment = inside.contains('}') && !inside.contains(':');
                let is_input =
                    goes_on || is_comment || Reader::from_text(line).any(|item| item.is_ok());
                (!is_input).then(|| Err(format!("this is not a JSON object: {error}")))
            }
        }
    }

    /// Apps' saved games have objects inside them, and no `board`.
    fn is_meant(&self) -> bool {
        let has = |field| self.0.contains_key(field);
        let is_nested = |value: &Value| value.is_object() || value[0].is_object();
        let is_game = !has("board") && self.0.iter().any(|(key, it)| key != ID && is_nested(it));
        let is_result = has("index") && has("kind");
        let asks = [ID, "depth", "nodes", "top"].into_iter().any(has);
        !is_game && !is_result && (asks || self.other_fields().next().is_none())
    }

    /// The fields that a request does not have.
    fn other_fields(&self) -> impl Iterator<Item = &str> {
        let is_known = |key: &str| fields().chain(LABELS).any(|field| field == key);
        self.0.keys().map(String::as_str).filter(move |key| !is_known(key))
    }

    /// The other fields that may have been meant as options. Text is more likely a label.
    pub fn unknown_options(&self) -> impl Iterator<Item = &str> {
        self.other_fields().filter(|&key| self.0[key].is_number() || self.0[key].is_boolean())
    }

    /// The position, as text for a [`Reader`].
    pub fn position(&self) -> Result<String, String> {
        let given = || POSITION_FIELDS.into_iter().filter_map(|it| Some((it, self.get(it)?)));
        let texts: Option<Vec<String>> = given().map(|(_, value)| words(value)).collect();
        let text = texts.map(|texts| texts.join(" ").trim().to_string());
        let has_others = self.other_fields().next().is_some();
        match text.as_deref() {
            Some("") if given().map(|(field, _)| field).eq(["moves"]) => Ok("start".into()),
            Some("") if !has_others => Err(NO_POSITION.into()),
            Some(text) if !has_others => Ok(text.into()),
            // The reader knows other forms of a board, and checks a stated side or disc count.
            _ => {
                let given = given().map(|(field, value)| (field, spelt_out(value)));
                let others = self.other_fields().map(|key| (key, self.0[key].clone()));
                let object = given.chain(others).collect::<Value>().to_string();
                let has_position = text.is_none_or(|text| !text.is_empty())
                    || Reader::from_text(&object).any(|item| item.is_ok());
                has_position.then_some(object).ok_or(NO_POSITION.into())
            }
        }
    }

    /// `usual` with the request's changes. Any limit of its own replaces all the usual ones.
    pub fn goal(&self, usual: Goal) -> Result<Goal, String> {
        if let Some((key, meant)) = self.other_fields().find_map(|it| Some((it, meant_by(it)?))) {
            return Err(format!("a request has no {key:?}: did you mean {meant:?}?"));
        }
        let own = Bounds {
            depth: self.read("depth", |it| number(it, 1..=MAX_DEPTH.into()))?.map(|it| it as u32),
            nodes: self.read("nodes", |it| number(it, 1..=u64::MAX))?,
            time: self.read("time", time::parse)?,
        };
        let flag = |text: &str| text.parse().map_err(|_| "expected true or false");
        Ok(Goal {
            bounds: if own == Bounds::default() { usual.bounds } else { own },
            top: self.read("top", goal::parse_top)?.unwrap_or(usual.top),
            win_loss_draw: self.read("wld", flag)?.unwrap_or(usual.win_loss_draw),
            explains: self.read("explain", flag)?.unwrap_or(usual.explains),
            ..usual
        })
    }

    /// Many languages write a value that is not set as `null`.
    fn get(&self, field: &str) -> Option<&Value> {
        self.0.get(field).filter(|value| !value.is_null())
    }

    /// Reads a field as its option would be read, whether it is a string, a number or a flag.
    fn read<T, E: Display>(
        &self,
        field: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, String> {
        let Some(value) = self.get(field) else { return Ok(None) };
        let text = match value {
            Value::String(text) => text.clone(),
            // Some languages have only floats, and write twelve as 12.0.
            Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or(0.0).to_string(),
            _ => value.to_string(),
        };
        parse(&text).map(Some).map_err(|why| format!("{field:?}: {why}"))
    }
}

/// The `id` in `line` as it was written, since a number of over 64 bits would not survive parsing.
pub fn id(line: &str) -> Option<String> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(line).ok()?;
    fields.get(ID).map(ToString::to_string)
}

fn fields() -> impl Iterator<Item = &'static str> {
    [ID].into_iter().chain(POSITION_FIELDS).chain(GOAL_FIELDS)
}

/// A string, or a list of strings.
fn words(value: &Value) -> Option<String> {
    let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    list.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|words| words.join(" "))
}

/// `value`, with an opening's name replaced by its moves.
fn spelt_out(value: &Value) -> Value {
    let text = value.as_str().and_then(|text| Opening::spell_out(text).ok());
    text.map_or_else(|| value.clone(), Value::from)
}

/// The field that `key` is a slip for.
fn meant_by(key: &str) -> Option<&'static str> {
    let key = key.to_lowercase();
    let is_near = |field: &&str| *field != ID && strsim::osa_distance(&key, field) <= 1;
    (key.len() < 9 && !NOT_MISSPELT.contains(&key.as_str())).then(|| fields().find(is_near))?
}

fn number(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
        u64::MAX => format!("expected a whole number from {}", range.start()),
        end => format!("expected a whole number from {} to {end}", range.start()),
    })
}
