//! What a sentence says of the sides: who is to move, and how many discs each has.

use outflank_engine::Color;

use super::keys::COLOR_NAMES;
use crate::typing;

const DISC_WORDS: [&str; 8] = ["discs", "disks", "stones", "pieces", "count", "has", "石", "子"];
/// Other things that a sentence may count for each side.
const OTHER_COUNTS: [&str; 12] = [
    "mobility", "corner", "corners", "frontier", "stable", "lost", "left", "games", "level",
    "depth", "minutes", "seconds",
];
/// With one of these, a sentence is about the side that has moved or has won.
const PAST_WORDS: [&str; 8] =
    ["last", "previous", "played", "moved", "passed", "after", "winner", "won"];

/// A line of text as lower-case words, numbers and single marks.
pub(super) struct Phrase(Vec<String>);

impl Phrase {
    pub(super) fn new(text: &str) -> Self {
        let text = typing::ascii(text).to_lowercase();
        let is_in_word = |c: char| c.is_alphanumeric() && !typing::is_ideograph(c);
        let (mut words, mut rest) = (Vec::new(), text.trim_start());
        while let Some(first) = rest.chars().next() {
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            words.push(rest[..length].to_string());
            rest = rest[length..].trim_start();
        }
        Self(words)
    }

    pub(super) fn has(&self, words: &[&str]) -> bool {
        self.0.iter().any(|word| words.contains(&word.as_str()))
    }

    pub(super) fn has_run(&self, run: &[&str]) -> bool {
        self.0.windows(run.len()).any(|words| words == run)
    }

    /// The side, if nothing else is said: `White`, `(O)`, `White (O)`.
    pub(super) fn bare_side(&self) -> Option<Color> {
        let words = self.0.iter().filter(|word| side(word).is_some() || is_word(word));
        let mut sides = words.map(|word| side(word));
        sides.next()?.filter(|&first| sides.all(|other| other == Some(first)))
    }

    /// Each side that is said to be the one to move.
    pub(super) fn movers(&self) -> impl Iterator<Item = Color> {
        let is_mover =
            |&(at, _): &(usize, Color)| self.is_cued_after(at) || self.is_cued_before(at);
        self.sides().filter(is_mover).map(|(_, color)| color)
    }

    /// The sides that are named, or their opponents if the sentence is about a move already made.
    pub(super) fn suggested_sides(&self) -> impl Iterator<Item = Color> {
        let is_past = self.has(&PAST_WORDS);
        let is_initial = |at: usize| self.word(at + 1) == "'" && self.word(at + 2) != "s";
        let is_named = move |at| !["b", "w", "*"].contains(&self.word(at)) && !is_initial(at);
        let named = self.sides().filter(move |&(at, _)| is_named(at));
        named.map(move |(_, color)| if is_past { color.other() } else { color })
    }

    /// Black's and White's discs, as in `Black 18, White 27` or `18 black, 27 white`.
    pub(super) fn discs(&self) -> [Option<u8>; 2] {
        if self.has(&OTHER_COUNTS) || (self.has(&["moves"]) && !self.has(&["discs"])) {
            return [None; 2];
        }
        let counts = |count: &dyn Fn(usize) -> Option<u8>| {
            [Color::Black, Color::White].map(|color| {
                self.sides().filter(|&(_, side)| side == color).find_map(|(at, _)| count(at))
            })
        };
        let after = counts(&|at| self.count_at(self.past_filler(at + 1)));
        let before = counts(&|at| self.count_at(at.checked_sub(1)?));
        // With one side alone, as in `after White 32`, the number may be a move's.
        let alone = counts(&|at| {
            let number = self.past_filler(at + 1);
            let next = self.word(number + 1);
            let ends = !is_word(next) || next == "moves" || DISC_WORDS.contains(&next);
            let is_clear = at == 0 && ends && (number > 1 || !is_symbol(self.word(0)));
            self.count_at(number).filter(|_| is_clear)
        });
        [after, before].into_iter().find(|both| !both.contains(&None)).unwrap_or(alone)
    }

    /// The number in `Empty 58`.
    pub(super) fn empties(&self) -> Option<u8> {
        self.count_at(self.past_filler(1)).filter(|_| ["empty", "empties"].contains(&self.word(0)))
    }

    /// Whether this is a legend that gives a side the symbol of the other, as in `O = Black`.
    pub(super) fn swaps_symbols(&self) -> bool {
        let sides: Vec<_> = self.sides().filter(|&(at, _)| self.word(at) != "*").collect();
        let is_swapped = |pair: &[(usize, Color)]| match *pair {
            [(first, one), (second, other)] => {
                let between = &self.0[first + 1..second];
                one != other
                    && is_symbol(self.word(first)) != is_symbol(self.word(second))
                    && between.iter().all(|word| ["=", ":", "(", "is"].contains(&word.as_str()))
            }
            _ => false,
        };
        !sides.is_empty() && sides.chunks(2).all(is_swapped)
    }

    pub(super) fn sides(&self) -> impl Iterator<Item = (usize, Color)> {
        self.0.iter().enumerate().filter_map(|(at, word)| Some((at, side(word)?)))
    }

    fn word(&self, at: usize) -> &str {
        self.0.get(at).map_or("", String::as_str)
    }

    /// The place of the number in `Black (X) discs = 3`, from just after the side.
    fn past_filler(&self, mut at: usize) -> usize {
        if self.word(at) == "(" && is_symbol(self.word(at + 1)) {
            at += 2;
        }
        while ["(", ")", ":", "="].contains(&self.word(at)) || DISC_WORDS.contains(&self.word(at)) {
            at += 1;
        }
        at
    }

    /// A number of discs, unless it is part of a time, a decimal or a score such as `34-30`.
    fn count_at(&self, at: usize) -> Option<u8> {
        let is_number = |at| self.word(at).parse::<u32>().is_ok();
        let joins = |at| [":", "-", ".", "/"].contains(&self.word(at));
        let is_part =
            (joins(at + 1) && is_number(at + 2)) || (at >= 2 && joins(at - 1) && is_number(at - 2));
        self.word(at).parse().ok().filter(|&count| count <= 64 && !is_part)
    }

    /// `White to move`, `X's turn`, `白番`, `Weiß am Zug`.
    fn is_cued_after(&self, at: usize) -> bool {
        const FILLER: [&str; 10] = ["(", ")", "'", "s", "is", "player", "の", "方", "棋", "am"];
        const CUES: [&str; 15] = [
            "turn", "move", "moves", "plays", "next", "番", "先", "手", "走", "行", "zug", "joue",
            "jouent", "juegan", "muove",
        ];
        let is_filler =
            |at: &usize| FILLER.contains(&self.word(*at)) || self.is_in_brackets_as_symbol(*at);
        let cue = (at + 1..).find(|at| !is_filler(at)).unwrap_or(at);
        if self.word(cue) == "to" {
            return ["move", "play", "go", "win", "draw"].contains(&self.word(cue + 1));
        }
        // `Black moves: 4` and `Black plays f5` say nothing of the turn.
        let object = self.word(self.past_filler(cue + 1));
        CUES.contains(&self.word(cue))
            && !object.contains(|c: char| c.is_ascii_digit())
            && !self.has(&PAST_WORDS)
    }

    fn is_in_brackets_as_symbol(&self, at: usize) -> bool {
        self.word(at - 1) == "(" && is_symbol(self.word(at))
    }

    /// `To move: O`, `the next player is White`, `Trait aux blancs`.
    fn is_cued_before(&self, at: usize) -> bool {
        const FILLER: [&str; 12] =
            [":", "=", "-", ">", "is", "of", "for", "player", "au", "aux", "de", "は"];
        const CUES: [&str; 12] = [
            "turn", "move", "play", "next", "current", "side", "番", "次", "到", "zug", "trait",
            "juegan",
        ];
        let cue = self.0[..at].iter().rfind(|word| !FILLER.contains(&word.as_str()));
        // In `Black to move: White is ahead` the cue is taken.
        let is_only_side = self.sides().all(|(other, _)| other >= at);
        cue.is_some_and(|cue| CUES.contains(&cue.as_str()))
            && is_only_side
            && self.count_at(self.past_filler(at + 1)).is_none()
            && !self.has(&PAST_WORDS)
    }
}

fn side(word: &str) -> Option<Color> {
    match word {
        "x" | "b" | "*" | "●" | "⚫" => Some(Color::Black),
        "o" | "w" | "○" | "◯" | "〇" | "⚪" => Some(Color::White),
        _ => COLOR_NAMES.iter().find(|(_, names)| names.contains(&word)).map(|&(color, _)| color),
    }
}

fn is_symbol(word: &str) -> bool {
    side(word).is_some() && !COLOR_NAMES.iter().any(|(_, names)| names.contains(&word))
}

fn is_word(word: &str) -> bool {
    word.starts_with(char::is_alphanumeric)
}
