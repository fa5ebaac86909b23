//! The text around a game or a board, and what it states in one of a closed list of forms.
//!
//! Text in no known form states nothing. It can only make a board that has no side be refused.

mod field;
mod forms;
mod game;
mod keys;
mod line;
mod pairing;
mod turn;
mod words;

use outflank_engine::Color;

use crate::formats::claim::Claim;
use forms::Clause;
pub(crate) use keys::{ASIDES, Key, Promise, is_about_turn};
use pairing::Pairing;
pub(crate) use turn::{Settled, Turn};
pub(crate) use words::side;

/// Text past this on one line, or a longer value, states nothing.
const MAX_LINE_CHARS: usize = 1000;
/// The tag for a result that is in no known form.
const STATED_RESULT: &str = "StatedResult";

#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) turn: Turn,
    names: [Option<Name>; 2],
    /// Players who are not labelled with their colours, or a score. `Some(None)` if two differ.
    pairing: Option<Option<Pairing>>,
    discs: [Option<u8>; 2],
    /// Whether keys such as `Black discs` gave those, so that they may be a final score.
    are_discs_keyed: bool,
    /// What `Black score` and `White score` give, which may be discs or points.
    scores: [Option<u8>; 2],
    empties: Option<u8>,
    claim: Option<Claim>,
    mentions_forfeit: bool,
    tags: Vec<(&'static str, String)>,
    /// How the counts contradict each other.
    conflict: Option<String>,
    swaps_symbols: bool,
    swaps_digits: bool,
    counts_discs_left: bool,
    pub(crate) has_comments: bool,
}

#[derive(Clone)]
struct Name {
    /// Empty if two labels differ.
    text: String,
    /// Whether its key says that it is a name. Under a bare `Black` it may be a count.
    is_explicit: bool,
}

impl Label {
    /// Adds what `other` says.
    pub(crate) fn merge(&mut self, other: Self) {
        self.turn.merge(other.turn);
        for (color, name) in Color::ALL.into_iter().zip(other.names) {
            let at = color as usize;
            name.into_iter().for_each(|name| self.add_name(color, name));
            self.add_discs(color, other.discs[at]);
            self.scores[at] = self.scores[at].or(other.scores[at]);
        }
        other.pairing.into_iter().for_each(|pairing| self.merge_pairing(pairing));
        other.tags.iter().for_each(|(key, value)| self.add_tag(key, value));
        self.conflict = self.conflict.take().or(other.conflict);
        self.empties = self.empties.or(other.empties);
        self.claim = self.claim.or(other.claim);
        self.are_discs_keyed |= other.are_discs_keyed;
        self.mentions_forfeit |= other.mentions_forfeit;
        self.swaps_symbols |= other.swaps_symbols;
        self.swaps_digits |= other.swaps_digits;
        self.counts_discs_left |= other.counts_discs_left;
        self.has_comments |= other.has_comments;
    }

    /// Adds what an object around this one says, except for names that this one has.
    pub(crate) fn inherit(&mut self, outer: &Self) {
        let mut outer = outer.clone();
        if self.has_names() {
            (outer.names, outer.pairing) = Default::default();
        }
        self.merge(outer);
    }

    /// What it means for a board that it may or may not be about.
    pub(crate) fn as_doubt(&self) -> Self {
        let Self { swaps_symbols, swaps_digits, .. } = *self;
        Self { turn: self.turn.as_doubt(), swaps_symbols, swaps_digits, ..Self::default() }
    }

    pub(crate) fn without_counts(&self) -> Self {
        Self { discs: [None; 2], empties: None, conflict: None, ..self.clone() }
    }

    /// Only its legend, which holds for all the boards of a text.
    pub(crate) fn legend(&self) -> Self {
        Self { turn: Turn::default(), ..self.as_doubt() }
    }

    /// Whether both state a fact of the same kind, and so are about different items.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.kinds().into_iter().zip(other.kinds()).any(|(one, other)| one && other)
            || self.tags.iter().any(|(key, _)| other.has_tag(key))
    }

    /// Whether any of it is in a known form.
    pub(crate) fn states_anything(&self) -> bool {
        self.kinds().contains(&true)
            || !self.tags.is_empty()
            || (self.swaps_symbols || self.counts_discs_left || self.has_comments)
    }

    /// Whether it can change nothing.
    pub(crate) fn is_empty(&self) -> bool {
        !self.states_anything() && !self.turn.has_doubt() && !self.swaps_digits
    }

    pub(crate) fn has_side(&self) -> bool {
        self.turn.side().is_some()
    }

    fn kinds(&self) -> [bool; 8] {
        let pairing = self.pairing.as_ref().and_then(Option::as_ref);
        let has_pair = pairing.is_some_and(|it| it.names.is_some());
        let has_score = pairing.is_some_and(|it| it.score.is_some()) || self.scores != [None; 2];
        let [black, white] = [0, 1].map(|at| self.names[at].is_some() || has_pair);
        let [black_discs, white_discs] = self.discs.map(|discs| discs.is_some());
        let (empties, claim) = (self.empties.is_some(), self.claim.is_some());
        [black, white, black_discs, white_discs, self.has_side(), empties, claim, has_score]
    }

    fn has_names(&self) -> bool {
        self.kinds()[..2].contains(&true)
    }

    fn has_tag(&self, key: &str) -> bool {
        self.tags.iter().any(|(known, _)| *known == key)
    }

    fn add_tag(&mut self, key: &'static str, value: &str) {
        if !value.is_empty() && !self.has_tag(key) {
            self.tags.push((key, value.into()));
        }
    }

    fn add_name(&mut self, color: Color, name: Name) {
        match &mut self.names[color as usize] {
            Some(known) if known.is_explicit && !name.is_explicit => {}
            Some(known) if known.is_explicit == name.is_explicit => {
                if known.text != name.text {
                    known.text.clear();
                }
            }
            slot => *slot = Some(name),
        }
    }

    fn add_discs(&mut self, color: Color, discs: Option<u8>) {
        match (self.discs[color as usize], discs) {
            (Some(one), Some(other)) if one != other => {
                self.conflict =
                    Some(format!("the text gives {color} both {one} and {other} discs"));
            }
            (known, discs) => self.discs[color as usize] = known.or(discs),
        }
    }

    fn add_legend(&mut self, clause: &Clause) {
        self.swaps_symbols |= clause.swaps_symbols;
        self.swaps_digits |= clause.swaps_digits();
    }

    /// Names and a score may be on two lines. Two different pairs of either cancel out.
    fn merge_pairing(&mut self, other: Option<Pairing>) {
        self.pairing = Some(match (self.pairing.take(), other) {
            (None, other) => other,
            (Some(Some(one)), Some(other)) => {
                [(&one, &other), (&other, &one)].into_iter().find_map(|(named, scored)| {
                    let is_time = named.may_be_a_time && named.names.is_none();
                    if one == other || is_time {
                        return Some(scored.clone());
                    }
                    let (names, needs_score) = (named.names.clone(), named.needs_score);
                    (named.score.is_none() && scored.names.is_none()).then(|| Pairing {
                        names,
                        needs_score,
                        is_score_between: false,
                        ..scored.clone()
                    })
                })
            }
            _ => None,
        });
    }
}
