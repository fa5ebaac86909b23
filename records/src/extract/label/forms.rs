//! The closed list of phrases that state the side to move or count the discs.
//!
//! A clause counts only if it is made wholly of these, so `White's move was a blunder` states
//! nothing. `docs/formats.md` has the same list.

use outflank_engine::Color;

use super::words::{self, color_name, side};

/// What a phrase states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fact {
    Turn(Color),
    /// The turn holds for all boards below.
    ForEveryBoard,
    Discs(Color, u8),
    Empties(u8),
    Nothing,
}

#[derive(Clone, Copy)]
enum Meaning {
    Turn,
    ForEveryBoard,
    Discs,
    Empties,
    Nothing,
}

/// `S` is a side and `N` a number. Punctuation is left out.
const FORMS: [(Meaning, &[&str]); 5] = [
    (
        Meaning::Turn,
        &[
            "S to move",
            "S to play",
            "S to go",
            "S is to move",
            "S moves next",
            "S plays next",
            "S s turn",
            "S s move",
            "it is S s turn",
            "it s S s turn",
            "player S to move",
            "player S s turn",
            "next player is S",
            "trait aux S",
            "S am zug",
            "S 番",
            "S の 番",
            "S の 手 番",
            "S 先",
            "轮 到 S 棋",
            "轮 到 S 方",
        ],
    ),
    (Meaning::ForEveryBoard, &["in each", "in all", "in each position", "in all positions"]),
    (Meaning::Discs, &["S N", "S discs N", "S N discs", "S has N discs", "N S", "N S discs"]),
    (Meaning::Empties, &["empty N", "empties N", "N empties", "N empty squares"]),
    // The last three stand beside Edax's counts.
    (
        Meaning::Nothing,
        &["and win", "and draw", "problem N", "puzzle N", "moves N", "N moves", "ply N"],
    ),
];

/// Words that may stand between a symbol and its colour in a legend.
const LINKS: [&str; 7] = ["is", "are", "for", "as", "means", "plays", "has"];
/// No run of forms is longer.
const MAX_WORDS: usize = 16;

/// The words between two marks of punctuation.
pub(super) struct Clause {
    /// With a symbol beside its own colour, as in `White (O)`, left out.
    words: Vec<String>,
    /// Whether it gives a side its own symbol.
    pub(super) has_legend: bool,
    /// Whether it gives a side the other's symbol, as in `O = Black`.
    pub(super) swaps_symbols: bool,
}

impl Clause {
    pub(super) fn new(text: &str) -> Self {
        let mut clause = Self { words: Vec::new(), has_legend: false, swaps_symbols: false };
        let all = words::split(text);
        let mut rest = &all[..];
        while let [first, after @ ..] = rest {
            let links = usize::from(after.first().is_some_and(|it| LINKS.contains(&it.as_str())));
            match after.get(links).and_then(|second| legend(first, second)) {
                Some((name, agrees)) => {
                    clause.has_legend |= agrees;
                    clause.swaps_symbols |= !agrees;
                    clause.words.push(name.to_string());
                    rest = &after[links + 1..];
                }
                None => {
                    clause.words.push(first.clone());
                    rest = after;
                }
            }
        }
        clause
    }

    pub(super) fn words(&self) -> &[String] {
        &self.words
    }

    /// What it states, if all of it is in known forms, after any number that it has in a list.
    pub(super) fn facts(&self) -> Option<Vec<Fact>> {
        let words = Some(&self.words[..]).filter(|words| words.len() <= MAX_WORDS)?;
        // Every form has a side, a number, `in` or `and`, and most titles and names have none.
        let is_in_a_form = |word: &String| {
            side(word).is_some()
                || word.starts_with(char::is_numeric)
                || word == "in"
                || word == "and"
        };
        if !words.is_empty() && !words.iter().any(is_in_a_form) {
            return None;
        }
        let unnumbered = words.split_first().filter(|(first, _)| first.parse::<u32>().is_ok());
        facts(words).or_else(|| facts(unnumbered?.1))
    }

    /// Whether it is a legend that gives Black 1 or White 0, against Egaroucid's use of them.
    pub(super) fn swaps_digits(&self) -> bool {
        let words: Vec<&str> =
            self.words.iter().map(String::as_str).filter(|word| !LINKS.contains(word)).collect();
        let pair = |pair: &[&str]| match *pair {
            [one, other] => [(one, other), (other, one)]
                .into_iter()
                .find_map(|(name, number)| Some(side(name)? as i16 != words::side_number(number)?)),
            _ => None,
        };
        words.chunks(2).map_while(pair).any(|is_swapped| is_swapped)
    }
}

/// The colour's name and whether the symbol is its own, if these words are one of each.
fn legend<'a>(one: &'a str, other: &'a str) -> Option<(&'a str, bool)> {
    let (name, symbol) = if color_name(one).is_some() { (one, other) } else { (other, one) };
    let agrees = color_name(name)? == side(symbol).filter(|_| color_name(symbol).is_none())?;
    // `Plan B: White to move` is no legend.
    (agrees || symbol != "b").then_some((name, agrees))
}

fn facts(words: &[String]) -> Option<Vec<Fact>> {
    if words.is_empty() {
        return Some(Vec::new());
    }
    let mut forms =
        FORMS.iter().flat_map(|&(meaning, forms)| forms.iter().map(move |it| (meaning, it)));
    forms.find_map(|(meaning, form)| {
        let (fact, rest) = strip_form(words, meaning, form)?;
        let mut facts = facts(rest)?;
        facts.push(fact);
        Some(facts)
    })
}

/// The fact, if `words` start with `form`, and the words after it.
fn strip_form<'a>(
    words: &'a [String],
    meaning: Meaning,
    form: &str,
) -> Option<(Fact, &'a [String])> {
    let (mut color, mut number, mut words) = (None, None, words.iter());
    for part in form.split(' ') {
        let word = words.next()?.as_str();
        match part {
            "S" => color = Some(side(word)?),
            "N" => number = Some(word.parse::<u32>().ok()?),
            "discs" if ["disks", "stones", "pieces"].contains(&word) => {}
            _ if part == word => {}
            _ => return None,
        }
    }
    let count = number.filter(|&number| number <= 64).map(|number| number as u8);
    let fact = match meaning {
        Meaning::Turn => Fact::Turn(color?),
        Meaning::ForEveryBoard => Fact::ForEveryBoard,
        Meaning::Discs => Fact::Discs(color?, count?),
        Meaning::Empties => Fact::Empties(count?),
        Meaning::Nothing => Fact::Nothing,
    };
    Some((fact, words.as_slice()))
}

/// The sentences of a line, each as its clauses.
pub(super) fn sentences(line: &str) -> Vec<Vec<&str>> {
    let (mut sentences, mut clauses, mut start) = (Vec::new(), Vec::new(), 0);
    let encloses_side = |inside: &str| words::bare_side(inside).is_some();
    for (at, c) in line.char_indices().chain([(line.len(), '.')]) {
        let (before, after) = (&line[..at], line.get(at + c.len_utf8()..).unwrap_or_default());
        let ends_sentence = "!。".contains(c) || (c == '.' && !after.starts_with(char::is_numeric));
        let ends_clause = match c {
            ',' | ';' | '|' | '\t' | '&' | '、' | '，' => true,
            '?' => after.starts_with(char::is_alphanumeric),
            '-' | '–' | '—' => before.ends_with(' ') && after.starts_with(' '),
            '(' | '（' => !after.split([')', '）']).next().is_some_and(encloses_side),
            ')' | '）' => !before.rsplit(['(', '（']).next().is_some_and(encloses_side),
            _ => false,
        };
        if ends_sentence || ends_clause {
            clauses.push(&line[start..at]);
            start = line.len() - after.len();
        }
        if ends_sentence {
            sentences.push(std::mem::take(&mut clauses));
        }
    }
    sentences
}
