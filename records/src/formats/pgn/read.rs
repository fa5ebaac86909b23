//! One PGN game, a line at a time. Nothing need mark its end but the start of the next.

use std::ops::ControlFlow::{self, Break, Continue};

use outflank_engine::{Game, Position};

use super::annotations;
use super::tags::{Heading, Tag, split_name, starts_with_tag};
use crate::formats::annotator::Annotations;
use crate::formats::claim::Claim;
use crate::formats::replay::mirrored_start;
use crate::formats::{board, transcript, variant};
use crate::{Note, ParseError, Record, typing};

/// No game has two of these, so a second one belongs to the next game. Edax repeats `Date`.
const UNIQUE_TAGS: [&str; 3] = ["Event", "Black", "White"];

#[derive(Default)]
pub(crate) struct GameReader {
    heading: Heading,
    length: usize,
    /// Where the last tag ends.
    tags_end: usize,
    at_line_start: bool,
    has_unique_tag: [bool; UNIQUE_TAGS.len()],
    has_moves: bool,
    /// Where the open `{` is.
    comment: Option<usize>,
    /// Where a comment that quotes a tag is known to be closed.
    comment_end: usize,
    /// How many `(` are open, and where the first of them is.
    variations: (usize, usize),
    /// The first fault. The rest of the game is still read, to find its end.
    fault: Option<ParseError>,
}

impl GameReader {
    /// A game that is played from `start` unless a tag sets up another.
    pub(crate) fn new(start: Position) -> Self {
        let record = Record::new(Game::from_position(start));
        Self { heading: Heading { record, ..Heading::default() }, ..Self::default() }
    }

    /// The bytes taken so far.
    pub(crate) fn length(&self) -> usize {
        self.length
    }

    /// Takes a tag or a line of moves from the start of `text`, and breaks once the game is whole.
    /// The first call must start with a tag.
    pub(crate) fn read_on(&mut self, text: &str) -> ControlFlow<()> {
        if text.is_empty() {
            Break(())
        } else if self.length < self.comment_end {
            self.read_moves(text)
        } else if let Some((name, ..)) = split_name(text) {
            self.read_tag(name, text)
        } else if self.at_line_start && self.has_moves && self.is_outside() && starts_anew(text) {
            Break(())
        } else {
            self.read_moves(text)
        }
    }

    /// Whether the text so far ends inside a comment.
    pub(crate) fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// Takes the text up to `end` as part of the open comment, even if it has tags in it.
    pub(crate) fn extend_comment(&mut self, end: usize) {
        self.comment_end = end;
    }

    /// The game, whose whole text is `text`.
    pub(crate) fn finish(self, text: &str) -> Result<(Record, Option<Annotations>), ParseError> {
        let Heading { mut record, claim, forfeit, .. } = self.heading;
        record.check_variant()?;
        let unclosed = |what, at| ParseError::new(format!("this {what} is never closed")).at(at);
        match (self.fault, self.comment, self.variations) {
            (Some(fault), _, _) => Err(fault),
            (_, Some(at), _) => Err(unclosed("{ comment", at)),
            (_, _, (1.., at)) => Err(unclosed("( variation", at)),
            _ => {
                let claim = claim.map(|claim| forfeit.map_or(claim, |forfeit| claim.by(forfeit)));
                record.result = claim.map(|claim| claim.settle(&record));
                record.notes.resize(record.game.moves().len(), Note::default());
                let moves = text.get(self.tags_end..).unwrap_or_default();
                let annotations = (moves.contains(annotations::OPENERS))
                    .then(|| annotations::read(text, self.tags_end, &record));
                Ok((record, annotations))
            }
        }
    }

    fn is_outside(&self) -> bool {
        self.comment.is_none() && self.variations.0 == 0
    }

    fn read_tag(&mut self, name: &str, text: &str) -> ControlFlow<()> {
        let unique = UNIQUE_TAGS.iter().position(|unique| unique.eq_ignore_ascii_case(name));
        let is_repeated =
            unique.is_some_and(|at| std::mem::replace(&mut self.has_unique_tag[at], true));
        if is_repeated || self.has_moves || !self.is_outside() {
            return Break(());
        }
        let (result, rest) = match Tag::split(text) {
            Some((tag, rest)) => (self.heading.apply(tag), rest),
            None => {
                let rest = text.trim_start_matches(|c| c != '\n');
                (Err(ParseError::new("this PGN tag does not end with \"]")), rest)
            }
        };
        self.advance(&text[..text.len() - rest.len()], result);
        self.tags_end = self.length;
        Continue(())
    }

    fn read_moves(&mut self, text: &str) -> ControlFlow<()> {
        let (moves, length) = self.without_asides(text);
        let moves = typing::ascii(&moves);
        let last_word = moves.split_whitespace().next_back().unwrap_or_default();
        let is_result = is_result(last_word);
        let moves = moves.trim_end();
        let moves = if is_result { &moves[..moves.len() - last_word.len()] } else { moves };
        self.has_moves |= !moves.is_empty();
        let record = &mut self.heading.record;
        if record.game.moves().is_empty()
            && !self.heading.is_set_up
            && let Some(start) = mirrored_start(moves, record.game.start())
        {
            (record.game, record.read_as_mirrored) = (Game::from_position(start), true);
        }
        let result = transcript::extend(&mut record.game, moves);
        self.advance(&text[..length], result);
        if !is_result {
            return Continue(());
        }
        self.heading.claim = self.heading.claim.or(Claim::parse(last_word));
        Break(())
    }

    fn advance(&mut self, taken: &str, result: Result<(), ParseError>) {
        self.fault = self.fault.take().or(result.err().map(|fault| fault.at(self.length)));
        self.at_line_start = taken.ends_with('\n');
        self.length += taken.len();
    }

    /// The first line of `text`, up to any tag, without its comments and variations; and how many
    /// bytes that took.
    fn without_asides(&mut self, text: &str) -> (String, usize) {
        let mut moves = String::new();
        let mut is_commented_out = false;
        for (at, c) in text.char_indices() {
            let (depth, first) = self.variations;
            match c {
                '\n' => return (moves, at + 1),
                _ if is_commented_out => {}
                _ if self.length + at < self.comment_end => {}
                '}' if self.comment.is_some() => self.comment = None,
                _ if self.comment.is_some() => {}
                '[' if starts_with_tag(&text[at..]) => return (moves, at),
                '%' | '#' if !transcript::opens_comment(text, at) => {}
                ';' | '%' | '#' => is_commented_out = true,
                '{' => self.comment = Some(self.length + at),
                '(' if depth == 0 => self.variations = (1, self.length + at),
                '(' => self.variations = (depth + 1, first),
                ')' => self.variations = (depth.saturating_sub(1), first),
                _ if depth == 0 => {
                    moves.push(c);
                    continue;
                }
                _ => {}
            }
            moves.push(' ');
        }
        (moves, text.len())
    }
}

pub(super) fn is_result(word: &str) -> bool {
    let is_points =
        |side: &str| side.starts_with(char::is_numeric) && !side.contains(char::is_alphabetic);
    word == "*"
        || word.split_once('-').is_some_and(|(black, white)| is_points(black) && is_points(white))
}

/// Whether `text` starts with something that is not PGN, or with a game that has no tags.
fn starts_anew(text: &str) -> bool {
    /// Fewer unnumbered moves than this could be legal from the start by chance.
    const SURE_MOVES: usize = 8;
    let line = text.lines().next().unwrap_or_default().trim_start();
    let has_moves = |count| transcript::parse(line).is_ok_and(|game| game.moves().len() >= count);
    line.starts_with("(;")
        || line.starts_with("{\"")
        || board::is_at_start(line)
        || variant::split_name(line).is_some()
        || (line.starts_with("1. ") && has_moves(1))
        || (line.starts_with(char::is_alphabetic) && has_moves(SURE_MOVES))
}
