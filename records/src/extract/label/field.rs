//! What a named value states: a cell of a table, a field of JSON, or `Key: value` in text.

use outflank_engine::Color;

use super::forms::Clause;
use super::pairing::Pairing;
use super::turn::Strength;
use super::{Key, Label, MAX_LINE_CHARS, Name, STATED_RESULT, is_about_turn, keys, words};
use crate::date::Date;
use crate::formats::claim::Claim;
use crate::{tag, time, typing};

impl Label {
    /// Takes a cell of a table, a field of JSON or a `Key: value` pair.
    pub(crate) fn add_field(&mut self, heading: &str, key: Key, value: &str) {
        if value.is_empty() {
            return;
        }
        if value.len() > MAX_LINE_CHARS && !matches!(key, Key::Comment | Key::Content(_)) {
            return self.turn.doubt(heading);
        }
        let count = || value.trim_end_matches(".0").parse().ok().filter(|&count| count <= 64);
        match key {
            Key::Player(color) | Key::Color(color) => {
                if value.chars().count() <= 2 {
                    self.add_legend(&Clause::new(&format!("{color} {value}")));
                }
                let is_explicit = matches!(key, Key::Player(_));
                self.add_name(color, Name { text: value.into(), is_explicit });
            }
            Key::Score(color) => self.scores[color as usize] = count(),
            Key::Discs(color) => {
                self.add_discs(color, count());
                self.are_discs_keyed = true;
            }
            Key::Players => match value.split_once('\n').filter(|(_, rest)| !rest.contains('\n')) {
                Some((black, white)) => {
                    let names = Some([black, white].map(String::from));
                    self.merge_pairing(Some(Pairing { names, ..Pairing::default() }));
                }
                None => _ = self.add_pairing(&format!("{value}:")),
            },
            Key::Scores => _ = self.add_pairing(value),
            Key::Empties => self.empties = count(),
            Key::DiscsLeft => self.counts_discs_left = true,
            Key::HasTurn(color) => match flag(value) {
                Some(has_turn) => {
                    self.turn.state(if has_turn { color } else { !color }, Strength::Always)
                }
                None => self.turn.doubt(&format!("{heading}: {value}")),
            },
            Key::Side => self.add_side(heading, value, Strength::BoardsOnly),
            Key::Turn => self.add_side(heading, value, Strength::Always),
            Key::Winner | Key::Result => match claim(key, value) {
                Some(claim) => self.claim = Some(claim),
                None => self.add_tag(STATED_RESULT, value),
            },
            Key::Date => {
                let date = Date::of_spreadsheet(value).map(|date| date.for_sgf());
                self.add_tag(tag::DATE, date.as_deref().unwrap_or(value));
            }
            Key::Tag(key) => self.add_tag(key, value),
            Key::Comment => {
                self.merge(Self::of_comment(value));
                self.has_comments = true;
            }
            Key::Content(_) => self.add_unknown_field(heading, value),
        }
    }

    fn add_side(&mut self, heading: &str, value: &str, strength: Strength) {
        let stated = || Self::read(value).turn.side();
        match (words::bare_side(value).or_else(stated), words::side_number(value)) {
            (Some(color), _) => return self.turn.state(color, strength),
            (None, number @ Some(_)) => self.turn.state_number(number),
            (None, None) => {}
        }
        self.turn.doubt(&format!("{heading}: {value}"));
    }

    fn add_unknown_field(&mut self, heading: &str, value: &str) {
        let is_code = flag(value).is_some() || words::side_number(value).is_some();
        let is_code = is_code && !keys::is_figure(heading);
        if is_code || is_about_turn(heading) {
            self.turn.doubt(&format!("{heading}: {value}"));
        }
        if value.contains(|c: char| c.is_alphabetic() || !c.is_ascii()) {
            self.merge(Self::of_comment(value));
            // A legend may be an object, such as `{"X": "white"}`.
            let symbol = heading.rsplit(' ').next().filter(|symbol| symbol.chars().count() == 1);
            if let Some((symbol, color)) = symbol.zip(words::bare_side(value)) {
                self.add_legend(&Clause::new(&format!("{symbol} {color}")));
            }
            if words::bare_side(value).is_some() {
                self.turn.doubt(&format!("{heading}: {value}"));
            }
        }
    }
}

pub(super) fn flag(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

fn claim(key: Key, value: &str) -> Option<Claim> {
    let value = typing::ascii(value);
    match time::decimal(&value).filter(|_| key == Key::Winner) {
        Some(1.0) => Some(Claim::win(Color::Black)),
        Some(-1.0) => Some(Claim::win(Color::White)),
        Some(0.0) => Some(Claim::DRAW),
        _ => Claim::parse(&value),
    }
}
