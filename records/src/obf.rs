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
    if is_from_ntest(line, rest) {
        // Its score gives empty squares to nobody, so it is no answer under our rules.
        return Ok(Some(Problem::new(Position::from_board(
            position.board().swapped(),
            Color::White,
        ))));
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

/// NTest's test boards are 64 of `b`, `w` and `.`, then a score. White is to move.
fn is_from_ntest(line: &str, rest: &str) -> bool {
    let squares = line[..line.len() - rest.len()].trim();
    squares.len() == 64
        && squares.chars().all(|c| "bw.".contains(c.to_ascii_lowercase()))
        && rest.trim().parse::<i32>().is_ok()
}
