//! The text around a game or a board, and the facts that it plainly states.

mod apply;
mod keys;
mod pairing;
mod phrases;

use outflank_engine::Color;

use crate::error::quoted;
use crate::formats::claim::Claim;
use crate::{tag, time, typing};
pub(crate) use keys::{ASIDES, Key, Promise};
use pairing::Score;
use phrases::Phrase;

/// Text past this on one line, or a longer value, is no label.
const MAX_LINE_CHARS: usize = 1000;
const STATED_RESULT: &str = "StatedResult";

#[derive(Clone, Default)]
pub(crate) struct Label {
    names: [Option<String>; 2],
    /// What stood under a bare `Black` and `White`, which any other name wins over.
    spare_names: [Option<String>; 2],
    side: Option<(Color, Force)>,
    /// The sides that the text speaks of without saying that they are to move.
    suggested: [bool; 2],
    /// Text that may give the side to move, in a way that is not understood.
    unclear: Option<String>,
    is_for_every_board: bool,
    discs: [Option<u8>; 2],
    empties: Option<u8>,
    score: Score,
    claim: Option<Claim>,
    is_forfeit: bool,
    tags: Vec<(&'static str, String)>,
    /// How the text contradicts itself.
    conflict: Option<String>,
    /// Why a board with this label cannot be read.
    objection: Option<&'static str>,
    pub(crate) has_comments: bool,
}

/// How far a stated side binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Force {
    /// It stands in where a board has no side.
    Hint,
    /// It is a board's side to move. Beside a game it may be the winner, or the writer's colour.
    Boards,
    Always,
}

impl Label {
    /// Reads a line of text, or the part of one that is beside a game or a board.
    pub(crate) fn read(text: &str) -> Self {
        let mut label = Self::default();
        if text.chars().all(|c| c.is_whitespace() || ",;.".contains(c)) {
            return label;
        }
        let blank = |c: char| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c };
        let text = &text.chars().take(MAX_LINE_CHARS).map(blank).collect::<String>();
        let mut rest = text.to_string();
        for (key, value, span) in keys::pairs(text) {
            let is_name = matches!(key, Key::Color(_) | Key::Player(_));
            // `Black: 18` is a count and `Black: X` a legend.
            let is_phrase = !value.contains(char::is_alphabetic)
                || value.starts_with(char::is_numeric)
                || Phrase::new(value).bare_side().is_some();
            if !(is_name && is_phrase) {
                label.add_field(key, value);
                if is_name || matches!(key, Key::Tag(_) | Key::Comment | Key::Winner) {
                    rest.replace_range(span.clone(), &" ".repeat(span.len()));
                }
            }
        }
        label.add_sentence(&rest);
        label.add_pairing(&rest);
        label
    }

    /// Reads a comment, of which only a side to move counts, and only where none is given.
    pub(crate) fn of_comment(text: &str) -> Self {
        let said = Self::read(text);
        let side = said.side.map(|(color, _)| (color, Force::Hint));
        Self { side, is_for_every_board: said.is_for_every_board, ..Self::default() }
    }

    /// Takes a cell of a table, a field of JSON or a `Key: value` pair.
    pub(crate) fn add_field(&mut self, key: Key, value: &str) {
        if value.is_empty() || (value.len() > MAX_LINE_CHARS && key != Key::Comment) {
            return;
        }
        let count = || value.trim_end_matches(".0").parse().ok().filter(|&count| count <= 64);
        match key {
            Key::Player(color) => self.names[color as usize] = Some(value.into()),
            Key::Color(color) => {
                self.spare_names[color as usize] = Some(value.into());
                self.score.discs[color as usize] = count().or(self.score.discs[color as usize]);
            }
            Key::Score(color) => self.score.discs[color as usize] = count(),
            Key::Discs(color) => self.state_discs(color, count()),
            Key::Scores => self.add_pairing(value),
            Key::Empties => self.empties = count(),
            Key::DiscsLeft => self.objection = Some(apply::NOT_OTHELLO),
            Key::HasTurn(color) => match value.to_lowercase().as_str() {
                "true" | "yes" | "1" => self.state_side(color, Force::Always),
                "false" | "no" | "0" => self.state_side(color.other(), Force::Always),
                _ => {}
            },
            Key::Side => self.add_side(value, Force::Boards),
            Key::Turn => self.add_side(value, Force::Always),
            Key::Winner | Key::Result => match claim(key, value) {
                Some(claim) => self.claim = Some(claim),
                None => self.add_tag(STATED_RESULT, value),
            },
            Key::Tag(key) => self.add_tag(key, value),
            Key::Comment => self.has_comments = true,
            Key::Content(Promise::Unknown) if value.len() <= "blancas".len() => {
                self.hint(Phrase::new(value).bare_side());
            }
            Key::Content(_) => {}
        }
    }

    /// Adds what `other` says.
    pub(crate) fn merge(&mut self, other: Self) {
        if let Some((color, force)) = other.side {
            self.state_side(color, force);
        }
        for color in [Color::Black, Color::White] {
            let at = color as usize;
            self.state_discs(color, other.discs[at]);
            self.suggested[at] |= other.suggested[at];
            self.names[at] = self.names[at].take().or_else(|| other.names[at].clone());
            self.spare_names[at] =
                self.spare_names[at].take().or_else(|| other.spare_names[at].clone());
        }
        if !self.has_score() || (self.score.may_be_a_time && other.has_score()) {
            self.score = other.score;
        }
        other.tags.iter().for_each(|(key, value)| self.add_tag(key, value));
        self.unclear = self.unclear.take().or(other.unclear);
        self.conflict = self.conflict.take().or(other.conflict);
        self.empties = self.empties.or(other.empties);
        self.claim = self.claim.or(other.claim);
        self.objection = self.objection.or(other.objection);
        self.is_for_every_board |= other.is_for_every_board;
        self.is_forfeit |= other.is_forfeit;
        self.has_comments |= other.has_comments;
    }

    /// Whether both state a fact of the same kind, and so are about different items.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.kinds().into_iter().zip(other.kinds()).any(|(one, other)| one && other)
            || self.tags.iter().any(|(key, _)| other.has_tag(key))
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.kinds().contains(&true)
            && self.tags.is_empty()
            && self.suggested == [false; 2]
            && (self.unclear.is_none() && self.objection.is_none() && !self.has_comments)
    }

    pub(crate) fn has_side(&self) -> bool {
        self.side.is_some()
    }

    /// What later boards inherit from a heading such as `White to move in each`.
    pub(crate) fn standing(&self) -> Option<Self> {
        let (color, _) = self.side.filter(|_| self.is_for_every_board)?;
        Some(Self { side: Some((color, Force::Hint)), ..Self::default() })
    }

    fn kinds(&self) -> [bool; 8] {
        let has_name = |at: usize| {
            self.names[at].is_some()
                || self.spare_names[at].is_some()
                || self.score.flanks.is_some()
        };
        let [black, white] = self.discs.map(|discs| discs.is_some());
        let (side, empties, claim) =
            (self.has_side(), self.empties.is_some(), self.claim.is_some());
        [has_name(0), has_name(1), black, white, side, empties, claim, self.has_score()]
    }

    fn has_score(&self) -> bool {
        self.score.discs != [None; 2]
    }

    fn has_tag(&self, key: &str) -> bool {
        self.tags.iter().any(|(known, _)| *known == key)
    }

    fn add_tag(&mut self, key: &'static str, value: &str) {
        if !value.is_empty() && !self.has_tag(key) {
            self.tags.push((key, value.into()));
        }
    }

    fn add_side(&mut self, value: &str, force: Force) {
        let phrase = Phrase::new(value);
        match phrase.bare_side().or(phrase.movers().next()) {
            Some(color) => self.state_side(color, force),
            // Programs number the sides in every way. A larger number counts the turns.
            None if value.parse::<u32>().is_ok_and(|number| number > 2) => {}
            None => self.unclear = Some(quoted(value)),
        }
    }

    fn add_sentence(&mut self, text: &str) {
        let phrase = Phrase::new(text);
        for color in phrase.movers() {
            let is_explicit = phrase.has(&["to", "turn"]);
            self.state_side(color, if is_explicit { Force::Always } else { Force::Boards });
        }
        match phrase.bare_side() {
            // These two also head the entries of a list, and `X Black` is a legend.
            Some(color) if phrase.has(&["*", "b"]) || phrase.sides().count() > 1 => {
                self.hint(Some(color))
            }
            Some(color) => self.state_side(color, Force::Boards),
            None => self.hint(lone_side(text, &phrase)),
        }
        phrase.suggested_sides().for_each(|color| self.suggested[color as usize] = true);
        let [black, white] = phrase.discs();
        self.state_discs(Color::Black, black);
        self.state_discs(Color::White, white);
        self.empties = self.empties.or(phrase.empties());
        self.is_for_every_board = phrase.has(&["all", "each", "every"]);
        self.is_forfeit = phrase.has(&["time", "timeout", "resigned", "resigns", "forfeit"]);
        if phrase.swaps_symbols() {
            self.objection = Some(apply::SWAPPED_SYMBOLS);
        } else if phrase.has_run(&["discs", "left"]) || phrase.has_run(&["left", "to", "play"]) {
            self.objection = Some(apply::NOT_OTHELLO);
        }
    }

    fn add_pairing(&mut self, text: &str) {
        let (names, score) = pairing::read(text);
        if let Some(names) = names {
            self.names = names.map(Some);
        }
        if let Some(score) = score {
            self.score = score;
        }
        let round = crate::formats::board::strip_word(text.trim_start(), "round ")
            .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
        self.add_tag(tag::ROUND, round.unwrap_or_default());
    }

    fn hint(&mut self, side: Option<Color>) {
        side.into_iter().for_each(|color| self.state_side(color, Force::Hint));
    }

    fn state_side(&mut self, color: Color, force: Force) {
        match self.side {
            Some((known, bound)) if known != color && force.min(bound) > Force::Hint => {
                self.objection = Some(apply::BOTH_TO_MOVE);
            }
            Some((known, Force::Hint)) if known != color && force == Force::Hint => {
                self.side = None;
            }
            Some((_, bound)) if bound >= force => {}
            _ => self.side = Some((color, force)),
        }
    }

    fn state_discs(&mut self, color: Color, discs: Option<u8>) {
        match (self.discs[color as usize], discs) {
            (Some(one), Some(other)) if one != other => {
                self.conflict =
                    Some(format!("the text gives {color} both {one} and {other} discs"));
            }
            (known, discs) => self.discs[color as usize] = known.or(discs),
        }
    }
}

/// A side that is a whole field of a row, or the value of a key that is not known.
fn lone_side(text: &str, phrase: &Phrase) -> Option<Color> {
    let fields = text.split([',', ';', '\t', '|', ':', '=']).skip(1);
    let first = text.split([',', ';', '\t', '|']).next();
    let mut sides = fields.chain(first).filter_map(|field| Phrase::new(field).bare_side());
    let is_legend = phrase.sides().count() > 1 && text.contains([':', '=']);
    let is_other_role = is_legend || phrase.has(&["last", "previous", "winner", "won", "you"]);
    sides.next().filter(|_| sides.next().is_none() && !is_other_role)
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
