//! Tells which fields of parsed JSON are a game or a board, and which describe it.

use serde_json::Value;

use crate::ParseError;
use crate::error::quoted;
use crate::extract::fields::{Field, Fields};
use crate::extract::label::{self, Key, Label, Promise};
use crate::extract::{Context, scan, symbols};
use crate::formats::{egaroucid, quest, transcript};
use crate::item::Found;

/// Far more than any game has. It bounds the work of comparing them.
pub(super) const MAX_FIELDS: usize = 1000;
/// A longer name means nothing, and would be copied for each value under it.
const MAX_NAME_BYTES: usize = 100;
/// The fields of an object with one of these names count as those of the object around it.
const WRAPPERS: [&str; 7] = ["meta", "metadata", "header", "headers", "info", "tags", "state"];

pub(super) struct Search {
    context: Context,
    pub(super) found: Vec<Result<Found, ParseError>>,
}

/// Which members of an object may hold more games or boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Descent {
    All,
    /// The object had one under a name that promises nothing, so a list may be its real content.
    ListsOfObjects,
}

impl Descent {
    pub(super) fn takes(self, name: &str, is_list: bool) -> bool {
        (self == Self::All || is_list)
            && !matches!(Key::named(name), Key::Content(Promise::Aside) | Key::Comment)
    }
}

impl Search {
    pub(super) fn new(context: Context) -> Self {
        Self { context, found: Vec::new() }
    }

    /// `outer` is what the objects around `value` say.
    pub(super) fn value(&mut self, name: &str, value: &Value, outer: &Label) {
        match value {
            Value::Object(object) => {
                let Some((label, descent)) = self.own_fields(value, outer) else { return };
                object.iter().for_each(|(name, it)| self.member(name, it, &label, descent));
            }
            Value::Array(values) => match quest::parse(value) {
                Some(game) => self.found.push(game.map(Found::from)),
                None => match flat(value).or_else(|| played_moves(value)) {
                    Some(text) => self.text(name, &text, outer),
                    None => {
                        let label = beside_boards(values, outer);
                        values.iter().for_each(|value| self.value(name, value, &label));
                    }
                },
            },
            // With no name, one square is not a game.
            Value::String(text) if text.len() > "f5".len() => self.text("", text, outer),
            _ => {}
        }
    }

    /// Takes the game or board that the object `json` is. If its members may hold more, gives the
    /// label for those.
    pub(super) fn own_fields(&mut self, json: &Value, outer: &Label) -> Option<(Label, Descent)> {
        if let Some(game) = quest::parse(json) {
            self.found.push(game.map(Found::from));
            return None;
        }
        let object = json.as_object()?;
        let mut texts = Vec::new();
        object.iter().for_each(|(name, value)| add_texts(short(name), value, &mut texts));
        if texts.len() > MAX_FIELDS {
            let reason = format!("this JSON object is over the limit of {MAX_FIELDS} fields");
            self.found.push(Err(ParseError::new(reason)));
            return None;
        }
        let fields = texts.iter().map(|(name, value)| Field { name, key: Key::named(name), value });
        let mut fields = Fields::new(&fields.collect::<Vec<_>>(), self.context);
        // What is said deeper down may be about this object's board, or about one beside it.
        let (has_board, has_content) = (fields.has_board(), fields.has_content());
        for (name, value) in object {
            if has_board || (!has_content && value.is_object() && !holds_board(value)) {
                add_doubts(short(name), value, true, &mut fields.label);
            }
        }
        fields.label.inherit(outer);
        let label = fields.label.clone();
        if !fields.has_content() {
            let Some(record) = egaroucid::parse(json) else { return Some((label, Descent::All)) };
            let content = record.and_then(|record| label.describe(record.into()));
            self.found.push(content.map(|it| Found::from(it).with_comments(label.has_comments)));
            return None;
        }
        let is_promised = fields.is_promised();
        let has_members =
            || object.values().any(|it| it.is_object() || (it.is_array() && flat(it).is_none()));
        match fields.sentence().filter(|_| has_members()) {
            Some(sentence) => {
                self.skip(sentence);
                return Some((label, Descent::All));
            }
            None => self.found.extend(fields.content()),
        }
        (!is_promised).then_some((label, Descent::ListsOfObjects))
    }

    /// Searches a member of an object, unless it was one of that object's own fields.
    pub(super) fn member(&mut self, name: &str, value: &Value, label: &Label, descent: Descent) {
        let is_wanted = match descent {
            Descent::All => value.is_object() || (value.is_array() && flat(value).is_none()),
            Descent::ListsOfObjects => value[0].is_object() && played_moves(value).is_none(),
        };
        if is_wanted && descent.takes(short(name), true) {
            self.value(short(name), value, label);
        }
    }

    fn text(&mut self, name: &str, value: &str, outer: &Label) {
        let mut fields = Fields::new(&[Field { name, key: Key::named(name), value }], self.context);
        fields.label.inherit(outer);
        match fields.sentence() {
            Some(sentence) => self.skip(sentence),
            None => self.found.extend(fields.content()),
        }
    }

    /// A sentence beside the data may quote a game or a board as an example.
    fn skip(&mut self, sentence: &str) {
        let reason = format!("{} is a sentence, not a game or a position", quoted(sentence));
        self.found.push(Err(ParseError::unsupported(reason)));
    }
}

fn short(name: &str) -> &str {
    if name.len() <= MAX_NAME_BYTES { name } else { "" }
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
                let mut known = keys.into_iter().take(1 + usize::from(WRAPPERS.contains(&name)));
                if let Some((name, _)) = known.find(|(_, key)| !matches!(key, Key::Content(_))) {
                    texts.extend(flat(value).map(|text| (name.clone(), text)));
                }
            }
        }
        Value::Array(lines) if lines.iter().all(Value::is_string) => {
            let joined = || lines.iter().filter_map(flat).collect::<Vec<_>>().join("\n");
            let is_text = matches!(Key::named(name), Key::Comment | Key::Players);
            texts.extend(
                if is_text { Some(joined()) } else { flat(value) }.map(|it| (name.into(), it)),
            );
        }
        _ => texts.extend(flat(value).map(|text| (name.into(), text))),
    }
}

/// Lets the values deeper in an object cast doubt on a board's side, which they cannot state.
fn add_doubts(name: &str, value: &Value, is_own_field: bool, label: &mut Label) {
    match value {
        Value::Object(inner) => {
            for (key, value) in inner {
                let path = format!("{} {}", name.rsplit(' ').next().unwrap_or(name), short(key));
                add_doubts(&path, value, false, label);
            }
        }
        Value::Array(values) if flat(value).is_none() || !is_own_field => {
            values.iter().for_each(|value| add_doubts(name, value, false, label));
        }
        _ if is_own_field => {}
        _ => {
            let mut said = Label::default();
            said.add_field(name, Key::UNKNOWN, &flat(value).unwrap_or_default());
            label.merge(said.as_doubt());
        }
    }
}

/// `outer`, with the doubt that a list such as `["BOARD", "O"]` casts on its board's side.
fn beside_boards(values: &[Value], outer: &Label) -> Label {
    let mut label = outer.clone();
    let is_plain = |value: &&Value| !value.is_object() && flat(value).is_some();
    let (boards, others): (Vec<_>, Vec<_>) =
        values.iter().filter(is_plain).partition(|value| holds_board(value));
    if !boards.is_empty() {
        others.into_iter().for_each(|value| add_doubts("list", value, false, &mut label));
    }
    label
}

fn holds_board(value: &Value) -> bool {
    match (flat(value), value) {
        (Some(text), _) => {
            symbols::has_board_of_numbers(&text) || scan::find_board(&text).is_some()
        }
        (None, Value::Object(object)) => object.values().any(holds_board),
        (None, _) => value.as_array().is_some_and(|values| values.iter().any(holds_board)),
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
            let is_cell = |value: &Value| value.as_f64().is_some_and(|it| it.abs() < 10.0);
            let square =
                |value: &Value| flat(value).filter(|it| !it.is_empty()).unwrap_or("-".into());
            let part = |value: &Value| match value {
                Value::Array(row) if row.len() == ROW && row.iter().all(is_square) => {
                    Some(row.iter().map(square).collect())
                }
                Value::Array(row)
                    if row.len() == ROW && values.len() == ROW && row.iter().all(is_cell) =>
                {
                    Some(value.to_string())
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
    let moves = entries.iter().map(|entry| {
        let mut sides =
            ["color", "colour", "player", "side"].iter().filter_map(|key| entry[key].as_str());
        let side = sides.find_map(|side| label::side(&side.to_lowercase()));
        let turn = entry[name].as_str().unwrap_or("?");
        side.map_or(turn.into(), |side| format!("{side} {turn}"))
    });
    (!first.contains_key("board")).then(|| moves.collect::<Vec<_>>().join(" "))
}
