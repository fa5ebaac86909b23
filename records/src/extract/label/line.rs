//! What a line of text states.

use outflank_engine::Color;

use super::field::flag;
use super::forms::{self, Clause, Fact};
use super::turn::Strength;
use super::{Key, Label, MAX_LINE_CHARS, Name, keys, pairing, words};
use crate::formats::transcript;
use crate::{tag, typing};

impl Label {
    /// Reads a line of text that holds no game or board.
    pub(crate) fn of_line(text: &str) -> Self {
        let mut label = Self::read(text);
        if let number @ Some(_) = words::side_number(text.trim()) {
            label.turn.state_number(number);
        }
        label
    }

    /// Reads text that is beside a game or a board on its line.
    pub(crate) fn read(text: &str) -> Self {
        let mut label = Self::default();
        if text.chars().all(|c| c.is_whitespace() || ",;.".contains(c)) {
            return label;
        }
        let blank = |c: char| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c };
        let line = &text.chars().take(MAX_LINE_CHARS).map(blank).collect::<String>();
        if text.chars().nth(MAX_LINE_CHARS).is_some() {
            label.turn.doubt(line);
        }
        let mut rest = line.to_string();
        for (key, value, span) in keys::pairs(line) {
            let is_taken = match key {
                Key::Color(_) | Key::Player(_) => value.is_empty() || is_name(value),
                Key::HasTurn(_) => flag(value).is_some(),
                key => !matches!(key, Key::Content(_)) || value.is_empty(),
            };
            if is_taken {
                let heading = line[span.clone()].split([':', '=', '：']).next().unwrap_or_default();
                // `Black: Ada, 34 discs`
                let figure = value
                    .match_indices(", ")
                    .find(|&(at, _)| value[at + 2..].starts_with(char::is_numeric));
                let figure = figure.filter(|_| matches!(key, Key::Color(_) | Key::Player(_)));
                label.add_field(heading.trim(), key, figure.map_or(value, |(at, _)| &value[..at]));
                rest.replace_range(span.clone(), &" ".repeat(span.len()));
            }
        }
        if !label.add_pairing(&rest) {
            label.add_phrases(&rest);
        }
        let round = crate::board::strip_word(rest.trim_start(), "round ")
            .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
        label.add_tag(tag::ROUND, round.unwrap_or_default());
        label
    }

    /// Reads a comment, of which only what it says of the turn and the symbols counts.
    pub(crate) fn of_comment(text: &str) -> Self {
        let Self { turn, swaps_symbols, swaps_digits, .. } = Self::read(text);
        Self { turn: turn.weakened(), swaps_symbols, swaps_digits, ..Self::default() }
    }

    /// Whether `line` is a known key with no value.
    pub(crate) fn is_empty_field(line: &str) -> bool {
        line.trim_end().strip_suffix(':').is_some_and(|key| Key::named(key) != Key::UNKNOWN)
    }

    /// Whether `line` starts with a key whose value is text, even if that looks like moves.
    pub(crate) fn starts_with_text_key(line: &str) -> bool {
        let key = line.split_once([':', '=']).map(|(key, _)| Key::named(key));
        matches!(
            key,
            Some(Key::Color(_) | Key::Player(_) | Key::Tag(_) | Key::Winner | Key::Result)
        )
    }

    /// Takes `text` if it is two players or a score.
    pub(super) fn add_pairing(&mut self, text: &str) -> bool {
        const FORFEITS: [&str; 4] = ["time", "resign", "forfeit", "default"];
        let lower = text.to_lowercase();
        self.mentions_forfeit |= FORFEITS.iter().any(|word| lower.contains(word));
        let remark = text.trim_end().strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let remark = remark.filter(|(_, remark)| Self::read(remark).is_empty());
        let Some(mut pairing) = pairing::read(text).or_else(|| pairing::read(remark?.0)) else {
            return false;
        };
        let is_marked = pairing.is_marked;
        if let Some(names) = pairing.names.take_if(|_| is_marked) {
            for (color, text) in Color::ALL.into_iter().zip(names) {
                self.add_name(color, Name { text, is_explicit: false });
            }
        }
        self.merge_pairing(Some(pairing));
        true
    }

    fn add_phrases(&mut self, text: &str) {
        let lower = text.to_lowercase();
        self.counts_discs_left |= lower.contains("discs left") || lower.contains("left to play");
        let mut unknown: Vec<Clause> = Vec::new();
        for sentence in forms::sentences(text) {
            let (mut facts, known) = (Vec::new(), unknown.len());
            for text in sentence {
                let clause = Clause::new(text);
                self.add_legend(&clause);
                match clause.facts() {
                    Some(found) => facts.extend(found),
                    None => {
                        // The turn may follow a title, as in `Corner fight: White to move`.
                        let parts =
                            text.split([':', '：']).filter_map(|it| Clause::new(it).facts());
                        facts.extend(parts.flatten());
                        unknown.push(clause);
                    }
                }
            }
            // Beside other words, as after `Accuracy:`, numbers count something else.
            self.add_facts(&facts, unknown.len() == known, text);
        }
        self.add_unknown(&unknown, text);
    }

    fn add_facts(&mut self, facts: &[Fact], are_counts: bool, text: &str) {
        let counts = facts.iter().filter_map(|fact| match *fact {
            Fact::Discs(_, discs) => Some(u32::from(discs)),
            _ => None,
        });
        // No board has so few discs, so `0 = Black, 1 = White` is a legend.
        let is_legend = counts.clone().count() == 2 && counts.sum::<u32>() < 4;
        for &fact in facts {
            match fact {
                Fact::Turn(color) => self.turn.state(color, Strength::Always),
                Fact::ForEveryBoard => self.turn.is_for_every_board = true,
                Fact::Discs(..) if is_legend => {}
                // Alone, `1 Black` is an entry in a list or a legend.
                Fact::Discs(_, ..=2)
                    if facts.len() == 1 && text.trim_start().starts_with(char::is_numeric) =>
                {
                    self.turn.doubt(text);
                }
                Fact::Discs(color, discs) if are_counts => self.add_discs(color, Some(discs)),
                Fact::Discs(..) => self.turn.doubt(text),
                Fact::Empties(empties) if are_counts => {
                    self.empties = self.empties.or(Some(empties))
                }
                Fact::Empties(_) | Fact::Nothing => {}
            }
        }
    }

    /// Takes the `clauses` of `text` that are in no form.
    fn add_unknown(&mut self, clauses: &[Clause], text: &str) {
        let is_legend = |clause: &&Clause| clause.has_legend && clause.words().len() <= 2;
        let legends = clauses.iter().filter(is_legend).flat_map(Clause::words);
        let has_legend = legends.filter(|word| words::side(word).is_some()).count() == 2;
        let others = clauses.iter().filter(|clause| !(has_legend && is_legend(clause)));
        let words: Vec<&str> = others.flat_map(Clause::words).map(String::as_str).collect();
        let bare = match words[..] {
            // `B` also heads the second entry of a list.
            [word] if !["b", "*"].contains(&word) && !clauses[0].has_legend => words::side(word),
            _ => None,
        };
        // `1.` and `1)` number the entries of a list, but a lone `1` may be a side.
        let mut fields = text.split([' ', ',', ';', '\t', '|', '"', '[', ']']);
        let is_lone_number = !text.contains(char::is_alphabetic)
            && fields.any(|field| {
                words::side_number(
                    field.strip_prefix('(').map_or(field, |it| it.trim_end_matches(')')),
                )
                .is_some()
            });
        if let Some(color) = bare {
            self.turn.state(color, Strength::Bare);
        } else if is_lone_number || words.iter().any(|word| words::is_about_turn(word)) {
            self.turn.doubt(text);
        } else if words.iter().any(|word| !word.is_ascii()) {
            self.turn.doubt_foreign(text);
        }
    }
}

/// Whether the value after `Black:` in a line of text is a player, and not a count, a clock, a
/// symbol, a move or what that side does.
fn is_name(value: &str) -> bool {
    const NOT_NAMES: &str =
        "to wins won loses lost resigns resigned passes passed pass plays moves";
    let value = typing::ascii(value).to_lowercase();
    let first = value.split_whitespace().next().unwrap_or_default();
    let unit = first.trim_start_matches(|c: char| !c.is_alphabetic());
    let is_figure = unit.len() < first.len() && ["", "s", "m", "ms", "min", "sec"].contains(&unit);
    !is_figure
        && !NOT_NAMES.split(' ').any(|word| word == first)
        && words::bare_side(&value).is_none()
        && transcript::parse_move(&value).is_err()
}
