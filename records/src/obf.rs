//! Problems: a position with the known scores of its moves, as in OBF files and Zebra scripts.

use outflank_engine::{Color, Move, Position};

use crate::error::quoted;
use crate::{Note, ParseError, board, ggf, transcript};

/// The score with which some files pad a list of answers.
const FILLER: i32 = -127;

/// A position to solve, and any answers that came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The position, exactly as it was given.
    pub position: Position,
    /// Legal moves with their exact scores for the side to move, as the file states them.
    pub answers: Vec<(Move, i32)>,
}

impl Problem {
    /// A problem with no answers.
    pub fn new(position: Position) -> Self {
        Self { position, answers: Vec::new() }
    }
}

/// Writes `BOARD X; G8:+18; H1:+12;`.
pub(crate) fn write(position: Position, answers: &[(Move, i32)]) -> String {
    let mut text = format!("{position};");
    for &(turn, score) in answers {
        text += &format!(" {}:{score:+};", ggf::write_move(turn, Note::default()));
    }
    text
}

/// Reads a line that starts with a board, or gives `None` if a game's moves follow the board.
pub(crate) fn parse(line: &str) -> Result<Option<Problem>, ParseError> {
    let (position, rest) = board::split(line)?;
    let squares = line[..line.len() - rest.len()].trim();
    let with_white_to_move = Position::from_board(position.board().swapped(), Color::White);
    if is_spelt_with(squares, "bw.") && rest.trim().parse::<i32>().is_ok() {
        // NTest's test boards have no side, and a score that gives empty squares to nobody.
        return Ok(Some(Problem::new(with_white_to_move)));
    }
    if is_spelt_with(squares, "01.") && is_name(rest) {
        // Egaroucid's named openings have no side either, but no opening has a pass.
        let is_black = position.board().empties() % 2 == 0;
        return Ok(Some(Problem::new(if is_black { position } else { with_white_to_move })));
    }
    let words = rest.replace(": ", ":");
    let mut words = words
        .split(|c: char| c.is_whitespace() || c == ';' || c == ',')
        .filter(|word| !word.is_empty())
        .peekable();
    if words.peek().is_some_and(|word| !word.contains(':')) {
        return Ok(None);
    }
    let mut problem = Problem::new(position);
    for word in words {
        let (turn, score) = parse_answer(word).ok_or_else(|| {
            ParseError::new(format!("{} is not an answer such as G8:+18", quoted(word)))
        })?;
        if score == FILLER || (turn == Move::Pass && position.board().is_over()) {
            continue;
        }
        if let Err(why) = position.play(turn) {
            return Err(ParseError::new(format!("the answer {word} is illegal: {why}")));
        }
        problem.answers.push((turn, score));
    }
    Ok(Some(problem))
}

fn parse_answer(word: &str) -> Option<(Move, i32)> {
    let (turn, score) = word.split_once(':')?;
    let score =
        score.parse().ok().filter(|&score| (-64..=64).contains(&score) || score == FILLER)?;
    Some((transcript::parse_move(turn).ok()?, score))
}

/// Whether `board` is 64 of these symbols, and so names no side.
fn is_spelt_with(board: &str, symbols: &str) -> bool {
    board.len() == 64 && board.chars().all(|c| symbols.contains(c.to_ascii_lowercase()))
}

/// Whether `text` is neither moves nor answers, and does not start like them.
fn is_name(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| !word.contains(char::is_numeric))
        && transcript::tokens(text).any(|token| token.is_err())
}
