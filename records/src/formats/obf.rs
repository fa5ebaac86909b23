//! Problems: a position with the known scores of its moves, as in OBF files and Zebra scripts.

use outflank_engine::{Move, Position};

use crate::error::quoted;
use crate::formats::{ggf, transcript};
use crate::{Note, ParseError};

/// The score with which some files pad a list of answers.
const FILLER: i32 = -127;

/// A position to solve, and any answers that came with it.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Reads `G8:+18; H1:+12;`. Scores with decimals, as in `G8:+1.50; H1:+2;`, are estimates, and give
/// no answers.
pub(crate) fn parse_answers(
    text: &str,
    position: Position,
) -> Result<Vec<(Move, i32)>, ParseError> {
    let text = text.replace(": ", ":");
    let words = text.split(|c: char| c.is_whitespace() || c == ';' || c == ',');
    let mut answers = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let (turn, score) = parse_answer(word).ok_or_else(|| {
            ParseError::new(format!("{} is not an answer such as G8:+18", quoted(word)))
        })?;
        if score == FILLER || (turn == Move::Pass && position.board().is_over()) {
            continue;
        }
        if let Err(why) = position.play(turn) {
            return Err(ParseError::new(format!("the answer {word} is illegal: {why}")));
        }
        answers.push((turn, score));
    }
    Ok(if text.contains('.') { Vec::new() } else { answers })
}

fn parse_answer(word: &str) -> Option<(Move, i32)> {
    let (turn, score) = word.split_once(':')?;
    let is_fraction =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    let score = score.split_once('.').filter(|it| is_fraction(it.1)).map_or(score, |it| it.0);
    let score =
        score.parse().ok().filter(|&score| (-64..=64).contains(&score) || score == FILLER)?;
    Some((transcript::parse_move(turn).ok()?, score))
}
