//! Positions as text. [`Position`]'s `Display` writes the usual board string.
//!
//! ```
//! use outflank_engine::Position;
//! use outflank_records::board;
//!
//! let server = "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
//! assert_eq!(board::parse(server)?, Position::START);
//! assert_eq!(board::parse("8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1")?, Position::START);
//! assert_eq!(board::parse(&Position::START.to_string())?, Position::START);
//! # Ok::<(), outflank_records::ParseError>(())
//! ```

mod fen;
mod layout;

use itertools::Itertools;
use outflank_engine::{Color, Position, Square};

use crate::ParseError;
use crate::error::quoted;
pub(crate) use fen::write as write_fen;
pub(crate) use layout::{Cell, Layout};

/// After a symbol, these show that it is not the side to move.
const NOT_TO_MOVE: [&str; 9] =
    ["wins", "won", "loses", "lost", "has", "just", "moved", "played", "passed"];

/// Reads 64 squares from a1 to h8 and the side to move; or the same as
/// a GGF `BO` value; or FEN, as Edax writes it or with PlayStrategy's pocket.
///
/// Black is `X`, `*` or `B`, White is `O`, `W` or `1`, and an empty square is `-` or `.`, in either
/// case. `0` is whichever colour has no other symbol on the board.
///
/// With no side, an even number of discs is Black's turn, and an odd number is refused unless only
/// one side can move.
pub fn parse(text: &str) -> Result<Position, ParseError> {
    let (position, rest) = split(text)?;
    match rest.trim_matches(|c: char| c == ';' || c.is_whitespace()) {
        "" => Ok(position),
        extra => Err(ParseError::new(format!("unexpected {} after the board", quoted(extra)))),
    }
}

/// Whether `text` starts with what can only be meant as a board, sound or not.
pub(crate) fn is_at_start(text: &str) -> bool {
    let squares = without_frame(text).chars().filter(|c| !c.is_whitespace());
    // It is 16 squares in a row, or 56 among 64 symbols. Most text is neither within a few letters.
    let (mut cells, mut others) = (0, 0);
    for symbol in squares {
        *if Cell::from_symbol(symbol).is_some() { &mut cells } else { &mut others } += 1;
        if cells == 56 || (cells, others) == (16, 0) {
            return true;
        } else if others > 64 - 56 {
            break;
        }
    }
    fen::is_at_start(text)
}

/// Reads the position at the start of `text`, and returns what follows it.
pub(crate) fn split(text: &str) -> Result<(Position, &str), ParseError> {
    let (layout, rest) = split_layout(text)?;
    let side = layout.own_side()?.or_else(|| layout.marked_side());
    Ok((
        layout.position(side.map_or_else(|| layout.usual_side("write X or O after it"), Ok)?)?,
        rest,
    ))
}

/// The refusal of a board of numbers.
pub(crate) fn needs_symbols() -> ParseError {
    ParseError::new(
        "programs give the numbers on a board different meanings: \
         give --symbols EMPTY,BLACK,WHITE, such as 0,1,-1 or 0,1,2",
    )
}

/// [`split`] for a board whose side to move may be stated elsewhere.
pub(crate) fn split_layout(text: &str) -> Result<(Layout, &str), ParseError> {
    if fen::is_at_start(text) {
        return fen::split(text.trim_start());
    }
    let (cells, rest) = split_cells(without_frame(text))?;
    let (side, rest) = split_side(rest, cells.contains(&Cell::Zero));
    let rest = rest.trim_start().strip_prefix(']').unwrap_or(rest);
    Ok((Layout { cells, side }, rest))
}

/// `text` without the `BO[8` that a game server puts before the squares.
fn without_frame(text: &str) -> &str {
    let text = text.trim_start();
    let text = ["BO[", "["].iter().find_map(|frame| text.strip_prefix(frame)).unwrap_or(text);
    text.trim_start().strip_prefix('8').unwrap_or(text).trim_start()
}

fn split_cells(text: &str) -> Result<(Vec<Cell>, &str), ParseError> {
    let miscounted = |count| ParseError::new(format!("the board has {count} squares, not 64"));
    // A blank inside a row ends the board, or 63 squares and a side would pass for 64 squares.
    let spaced = text.chars().nth(1).is_some_and(char::is_whitespace);
    let ends_board = |c: char| c.is_whitespace() || matches!(c, ';' | ']' | ',' | '"');
    let mut cells = Vec::with_capacity(64);
    let mut rest = text;
    while cells.len() < 64 {
        if spaced || cells.len() % 8 == 0 {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '/');
        }
        let symbol = rest.chars().next().filter(|&c| !ends_board(c));
        let symbol = symbol.ok_or_else(|| miscounted(cells.len()))?;
        cells.push(Cell::from_symbol(symbol).ok_or_else(|| {
            let square = Square::new(cells.len()).expect("fewer than 64 cells");
            match symbol.is_ascii_digit() && cells.contains(&Cell::Zero) {
                true => needs_symbols(),
                false => ParseError::new(format!(
                    "{symbol:?} on {square} is not X (Black), O (White) or -"
                )),
            }
        })?);
        rest = &rest[symbol.len_utf8()..];
    }
    // One more disc with a break after it is the side to move; anything else is too many squares.
    let extra: Vec<Cell> = rest.chars().map_while(Cell::from_symbol).collect();
    let second_side = rest
        .split_whitespace()
        .nth(1)
        .is_some_and(|word| matches!(word.trim_end_matches(';'), "X" | "O" | "x" | "o" | "*"));
    let is_side = extra.len() == 1 && !extra[0].is_empty() && !second_side;
    if !extra.is_empty() && !is_side && !rest.get(1..).is_some_and(starts_with_square) {
        return Err(miscounted(64 + extra.len()));
    }
    // Between blanks, a spare square could pass for the side, or for a dash before it.
    let single = |word: &str| word.trim_end_matches([';', ']']).chars().exactly_one().ok();
    let spare = rest.split_whitespace().map_while(|word| Cell::from_symbol(single(word)?));
    let is_number = |cell: &Cell| *cell == Cell::Zero && !cells.contains(cell);
    let spare: Vec<Cell> = spare.take_while(|cell| !is_number(cell)).take(3).collect();
    let has_digit = rest.split_whitespace().take(2).any(|word| word == "1");
    match spare[..] {
        [first, ..] if spaced && first.is_empty() => Err(too_many_squares()),
        [_, second, ..] if (spaced || !second.is_empty()) && !has_digit => Err(too_many_squares()),
        _ => Ok((cells, rest)),
    }
}

pub(crate) fn too_many_squares() -> ParseError {
    ParseError::new("the board has more than 64 squares, or there are two on a line")
}

/// Reads the side to move, as a word or a symbol, if `text` starts with one.
fn split_side(text: &str, has_digits: bool) -> (Option<Cell>, &str) {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    // With more words after it, as in `White wins` or `Black 18`, a colour is not the side.
    let stands_alone = |rest: &str| {
        let rest = rest.trim_start_matches(' ');
        let is_prose = rest.starts_with(|c: char| c.is_alphanumeric() || ":='(".contains(c));
        !is_prose || starts_with_square(rest)
    };
    let word = [("black", Color::Black), ("white", Color::White)]
        .into_iter()
        .find_map(|(word, color)| Some((Cell::Disc(color), strip_word(start, word)?)))
        .map(|(side, rest)| (side, strip_word(rest, " to move").unwrap_or(rest)))
        .filter(|(_, rest)| stands_alone(rest));
    let symbol = start.chars().next().and_then(|symbol| {
        let cell = Cell::from_symbol(symbol).filter(|cell| !cell.is_empty())?;
        let rest = &start[symbol.len_utf8()..];
        let stands_alone = !rest.starts_with(char::is_alphanumeric) || starts_with_square(rest);
        let is_number = symbol.is_ascii_digit() && (!has_digits || rest.starts_with('.'));
        let starts_name = rest.strip_prefix('-').is_some_and(starts_with_word);
        // `B+4`, `X: 18` and `O wins` are about a side, and do not give it the turn.
        let is_subject = start.len() < text.len()
            && (rest.starts_with(['+', ':', '=', '\''])
                || NOT_TO_MOVE.iter().any(|word| strip_word(rest.trim_start(), word).is_some()));
        (stands_alone && !is_number && !starts_name && !is_subject).then_some((cell, rest))
    });
    match word.or(symbol) {
        Some((side, rest)) => (Some(side), strip_word(rest, " to move").unwrap_or(rest)),
        None => (None, text),
    }
}

/// Whether `text` goes on as a name does, such as the opening called `X-square`.
fn starts_with_word(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_alphabetic).count() >= 3
        && strip_word(text, "pa").is_none()
}

fn starts_with_square(text: &str) -> bool {
    text.get(..2).is_some_and(|name| name.parse::<Square>().is_ok())
}

/// `text` after `word`, which it must start with, in any letter case.
pub(crate) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}
