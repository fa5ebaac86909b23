//! The request lines of `outflank analyze -` and `outflank solve -`: a JSON object with a position,
//! limits of its own, and an `id` for the answer.
//!
//! They come among other input, from scripts in any language, so they are read more generously than
//! a [`Command`](crate::Command) is.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use outflank_book::Opening;
use outflank_player::{Bounds, Goal, Method, Settings, read};
use outflank_records::{Picked, ReadOptions, Reader, spelling, time};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use crate::analysis::Analysis;
use crate::commands::to_json;
use crate::values::Seconds;

const ID: &str = "id";
const POSITION_FIELDS: [&str; 2] = ["board", "moves"];
const OPTIONS: [&str; 9] =
    ["depth", "nodes", "time", "top", "wld", "explain", "level", "book", "static"];
/// What `outflank positions --json` adds to its requests.
const LABELS: [&str; 3] = ["empties", "played", "result"];
/// Words that are one letter from a field, and that files of games use for things of their own.
const NOT_MISSPELT: [&str; 5] = ["move", "mover", "notes", "node", "to"];

const NO_POSITION: &str = "a request needs \"board\" or \"moves\"";

/// What is wanted for a position, by the command's options or by a request.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The search.
    pub goal: Goal,
    /// Whether to say what each move does.
    pub explains: bool,
    /// Whether only a proved score is an answer.
    pub needs_proof: bool,
}

/// One request line.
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

    /// `usual` with the request's changes. Any limit of its own replaces all the usual ones.
    /// The random choices of a level follow from `seed`.
    pub fn question(&self, usual: Question, seed: u64) -> Result<Question, String> {
        if let Some((key, meant)) = self.other_fields().find_map(|it| Some((it, meant_by(it)?))) {
            return Err(format!("a request has no {key:?}: did you mean {meant:?}?"));
        }
        let own = Bounds {
            depth: self.read("depth", |it| small_number(it, 1..=Goal::MAX_DEPTH))?,
            nodes: self.read("nodes", |it| number(it, 1..=u64::MAX))?,
            time: self.read("time", duration)?,
        };
        let level = self.read("level", |it| small_number(it, Settings::LEVELS))?;
        let method = match (level, self.read("static", flag)?) {
            (Some(_), Some(true)) => return Err("give either \"level\" or \"static\"".into()),
            (Some(level), _) => Method::Level { level, seed },
            (None, Some(true)) => Method::Static,
            (None, _) => Method::Search,
        };
        let has_own_limit = own != Bounds::default() || method != Method::Search;
        let goal = Goal {
            bounds: if has_own_limit { own } else { usual.goal.bounds },
            top: self.read("top", top)?.unwrap_or(usual.goal.top),
            win_loss_draw: self.read("wld", flag)?.unwrap_or(usual.goal.win_loss_draw),
            uses_book: self.read("book", flag)?.unwrap_or(usual.goal.uses_book),
            method,
            ..usual.goal
        };
        if usual.needs_proof && (goal.uses_book || method != Method::Search) {
            return Err("\"level\", \"book\" and \"static\" prove nothing: ask analyze".into());
        }
        Ok(Question {
            goal,
            explains: self.read("explain", flag)?.unwrap_or(usual.explains),
            ..usual
        })
    }

    /// The game or board that it asks about, with the reader's notes.
    pub fn item(&self, options: ReadOptions) -> Result<Picked, String> {
        let given = || POSITION_FIELDS.into_iter().filter_map(|it| Some((it, self.get(it)?)));
        let texts: Option<Vec<String>> = given().map(|(_, value)| words(value)).collect();
        let text = texts.map(|texts| texts.join(" ").trim().to_string());
        let has_others = self.other_fields().next().is_some();
        match text.as_deref() {
            Some("") if given().map(|(field, _)| field).eq(["moves"]) => {
                read::one("start", options)
            }
            Some("") if !has_others => Err(NO_POSITION.into()),
            Some(text) if !has_others => read::one(text, options),
            // The reader knows other forms of a board, and checks a stated side or disc count.
            _ => {
                let given = given().map(|(field, value)| (field, spelt_out(value)));
                let others = self.other_fields().map(|key| (key, self.0[key].clone()));
                let reader = Reader::from_json(given.chain(others).collect()).with(options);
                let item = read::only_item(reader, options.start);
                item.map_err(
                    |why| if text.as_deref() == Some("") { NO_POSITION.into() } else { why },
                )
            }
        }
    }

    /// The unknown fields that may have been meant as options. Text is more likely a label.
    pub fn unknown_options(&self) -> impl Iterator<Item = &str> {
        self.other_fields().filter(|&key| self.0[key].is_number() || self.0[key].is_boolean())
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

    /// Many languages write a value that is not set as `null`.
    fn get(&self, field: &str) -> Option<&Value> {
        self.0.get(field).filter(|value| !value.is_null())
    }

    fn read<T>(
        &self,
        field: &str,
        convert: impl Fn(&Value) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        self.get(field).map(convert).transpose().map_err(|why| format!("{field:?}: {why}"))
    }
}

/// A request's `id` as it was written, since a number of over 64 bits would not survive parsing.
#[derive(Clone, Debug, Serialize)]
pub struct Id(Box<RawValue>);

impl Id {
    /// The `id` in `line`, if that is a JSON object with one.
    pub fn of(line: &str) -> Option<Self> {
        let mut fields: HashMap<String, &RawValue> = serde_json::from_str(line).ok()?;
        Some(Self(fields.remove(ID)?.to_owned()))
    }
}

/// The line that answers a request, or any other input with `--json`.
pub fn answer(id: Option<&Id>, index: u64, mut analysis: Analysis) -> String {
    #[derive(Serialize)]
    struct Answer<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a Id>,
        index: u64,
        #[serde(flatten)]
        analysis: Analysis,
    }
    analysis.moves.iter_mut().for_each(|scored| scored.pv.clear());
    to_json(&Answer { id, index, analysis }) + "\n"
}

/// The line that stands in for the answer to a bad request.
pub fn refusal(id: Option<&Id>, error: &str) -> String {
    #[derive(Serialize)]
    struct Refusal<'a> {
        id: Option<&'a Id>,
        error: &'a str,
    }
    to_json(&Refusal { id, error }) + "\n"
}

/// Reads how many moves to score: a number, or `all`.
pub fn parse_top(text: &str) -> Result<usize, String> {
    top(&text.into())
}

fn fields() -> impl Iterator<Item = &'static str> {
    [ID].into_iter().chain(POSITION_FIELDS).chain(OPTIONS)
}

/// The field that `key` is a slip for.
fn meant_by(key: &str) -> Option<&'static str> {
    let key = key.to_lowercase();
    let is_near = |field: &&str| *field != ID && spelling::is_within_a_slip(&key, field);
    fields().find(is_near).filter(|_| !NOT_MISSPELT.contains(&key.as_str()))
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

fn number(value: &Value, range: RangeInclusive<u64>) -> Result<u64, String> {
    // Some languages have only floats, and write twelve as 12.0. A shell has only text.
    let whole =
        value.as_f64().filter(|it| it.fract() == 0.0 && (0.0..u64::MAX as f64).contains(it));
    let number = value.as_u64().or(whole.map(|it| it as u64));
    let number = number.or_else(|| value.as_str()?.parse().ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
        u64::MAX => format!("expected a whole number from {}", range.start()),
        end => format!("expected a whole number from {} to {end}", range.start()),
    })
}

fn small_number(value: &Value, range: RangeInclusive<u32>) -> Result<u32, String> {
    number(value, (*range.start()).into()..=(*range.end()).into()).map(|number| number as u32)
}

fn top(value: &Value) -> Result<usize, String> {
    match number(value, 1..=u64::MAX) {
        Ok(moves) => Ok(moves.try_into().unwrap_or(usize::MAX)),
        _ if value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("all")) => Ok(usize::MAX),
        _ => Err("expected a number from 1, or all".into()),
    }
}

fn flag(value: &Value) -> Result<bool, String> {
    let flag = value.as_bool().or_else(|| value.as_str()?.parse().ok());
    flag.ok_or_else(|| "expected true or false".into())
}

fn duration(value: &Value) -> Result<Duration, String> {
    match value.as_f64() {
        Some(seconds) => {
            Seconds::try_from(seconds).map(|time| time.0).map_err(|why| why.to_string())
        }
        None => time::parse(value.as_str().unwrap_or_default()).map_err(|why| why.to_string()),
    }
}
