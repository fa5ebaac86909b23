//! Moves written as numbers. Only the rules can tell how the squares were numbered.

use outflank_engine::Square;

use super::{Lead, Moves, reach};
use crate::ParseError;
use crate::formats::replay::{Replay, Start};
use crate::typing::offset_in;

/// So many legal moves show that numbers are squares.
const SURE_PLIES: usize = 3;
/// A line of so many numbers and nothing else is meant as a game, legal or not.
const SURE_NUMBERS: usize = 10;
/// Past this a list is padding, or has had its fault.
const MAX_NUMBERS: usize = 256;
const FIELD_ENDS: [char; 11] = ['[', ']', '(', ')', '{', '}', ':', '=', '"', '|', '\n'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// As in OpenSpiel, where 64 is a pass.
    FromZero,
    FromOne,
    /// As in WTHOR.
    RowAndColumn,
}

impl Numbering {
    const ALL: [Self; 3] = [Self::FromZero, Self::FromOne, Self::RowAndColumn];

    /// The moves in `line`, if it is the next line of a list of numbers.
    pub(crate) fn sequel(self, line: &str) -> Option<Moves> {
        let list = line.split([']', ')']).next().filter(|list| !list.contains(['[', '.']))?;
        let is_list = entries(list).any(is_number)
            && entries(list).all(|it| {
                it.len() <= "pass".len() && (it.contains(char::is_numeric) || it == "pass")
            });
        is_list.then(|| Moves { span: 0..list.len(), ..self.moves(list) })
    }

    fn moves(self, list: &str) -> Moves {
        let names: Vec<String> =
            entries(list).take(MAX_NUMBERS).map(|entry| self.name(entry)).collect();
        Moves {
            text: names.join(" "),
            squares: names.len(),
            numbering: Some(self),
            ..Moves::default()
        }
    }

    /// The move that `entry` stands for, or else text that no transcript accepts.
    fn name(self, entry: &str) -> String {
        let square = match (self, entry.parse::<isize>()) {
            // Lists are padded with negative numbers.
            (_, Ok(..0)) => return "-".into(),
            (Self::FromZero, Ok(64)) | (Self::FromOne | Self::RowAndColumn, Ok(0)) => {
                return "pass".into();
            }
            (Self::FromZero, Ok(number)) => Square::new(number as usize),
            (Self::FromOne, Ok(number)) => Square::new(number as usize - 1),
            (Self::RowAndColumn, Ok(number @ 11..)) if number % 10 > 0 => {
                Square::at(number as usize % 10 - 1, number as usize / 10 - 1)
            }
            _ if entry.eq_ignore_ascii_case("pass") => return entry.into(),
            _ => None,
        };
        square.map_or_else(|| format!("?{entry}"), |square| square.to_string())
    }

    fn description(self) -> &'static str {
        match self {
            Self::FromZero => "0 for a1",
            Self::FromOne => "1 for a1",
            Self::RowAndColumn => "11 for a1",
        }
    }
}

/// The list of numbered squares in `line`.
pub(crate) fn find_numbers(line: &str, start: Start) -> Option<Moves> {
    if start.othello().is_none() || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_bracketed = line.starts_with('[') && line.trim_end_matches(',').ends_with(']');
    let mut found = lists(line).filter_map(|list| {
        let is_alone = line.trim_matches(['[', ']', ',', ' ']) == list;
        let count = entries(list).count();
        if count < SURE_PLIES && !(is_alone && is_bracketed) {
            return None;
        }
        let (moves, plies, is_legal) = best_reading(list, start);
        let is_list = is_bracketed || count >= SURE_NUMBERS;
        let starts_well = count >= SURE_NUMBERS && plies > 0;
        let is_meant = ((is_alone && is_list) || starts_well) && entries(list).all(is_number);
        let at = offset_in(line, list);
        let is_set_off = line[..at].contains(|c: char| c == '[' || c.is_alphanumeric());
        let lead = if is_set_off { Lead::Heading } else { Lead::Nothing };
        let is_doubtful = plies < SURE_PLIES && !is_legal;
        (!is_doubtful || is_meant).then_some(Moves {
            span: at..at + list.len(),
            lead,
            is_doubtful,
            ..moves
        })
    });
    let mut moves = found.next()?;
    if found.next().is_some() {
        moves.rival = Some(ParseError::new("this line has two lists of moves: give one a line"));
    }
    Some(moves)
}

/// The parts of `line` that run from a number to a number.
fn lists(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split(FIELD_ENDS).flat_map(|field| {
        // In `7,37 43 34` the commas part columns, and in `37,43,34` they part moves.
        let has_blanks =
            |part: &str| part.split_whitespace().filter(|it| is_number(it)).count() > 2;
        let are_columns = field.split([',', ';', '\t']).any(has_blanks);
        field.split(move |c| are_columns && matches!(c, ',' | ';' | '\t'))
    });
    fields.filter_map(|field| {
        let is_kept =
            |entry: &&str| entry.contains(|c: char| c.is_ascii_digit()) && entry.len() <= 4;
        let mut kept = entries(field).filter(is_kept).filter(|entry| !entry.ends_with('.'));
        let first = kept.next()?;
        let is_score = |entry: &&str| entry.get(1..).is_some_and(|rest| rest.contains('-'));
        let last = kept.filter(|entry| !is_score(entry)).last().unwrap_or(first);
        let offset = |entry: &str| offset_in(field, entry);
        Some(&field[offset(first)..offset(last) + last.len()])
    })
}

/// The reading that gets furthest, how far, and whether that is to the end.
fn best_reading(list: &str, start: Start) -> (Moves, usize, bool) {
    let mut readings = Numbering::ALL.map(|numbering| {
        let moves = numbering.moves(list);
        // A game from the mirrored start is rare, and a shift of one column often makes one.
        let is_shifted =
            numbering != Numbering::FromZero && Replay::suiting(&moves.text, start).is_mirrored();
        let (plies, is_legal) = if is_shifted { (0, false) } else { reach(&moves.text, start) };
        (moves, plies, is_legal && plies > 0, numbering.description())
    });
    readings.sort_by_key(|&(_, plies, ..)| std::cmp::Reverse(plies));
    let [(mut moves, plies, is_legal, one), (_, _, is_rival_legal, other), _] = readings;
    if is_legal && is_rival_legal {
        let reason = format!("these numbers make one game with {one} and another with {other}");
        moves.rival = Some(ParseError::new(reason + ": write the squares as f5"));
    }
    (moves, plies, is_legal)
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', ',', ';', '\t']).filter(|entry| !entry.is_empty())
}

fn is_number(entry: &str) -> bool {
    entry.parse::<i8>().is_ok()
}
